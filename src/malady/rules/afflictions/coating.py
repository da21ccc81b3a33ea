"""Poison on a weapon: one dose, which a hit delivers."""

import msgspec

from malady.model.affliction import KINDS, Affliction
from malady.model.duration import spoken
from malady.model.errors import IllegalActionError
from malady.model.harm import Damage
from malady.model.names import listed
from malady.model.notation import Notation, from_text, to_text
from malady.model.toxin import TOXIN_TYPES, Toxin
from malady.rules.checks import features
from malady.rules.health import damage
from malady.rules.state.creature import Coating, Creature
from malady.rules.state.events import Remark
from malady.rules.state.ongoing import of_harm
from malady.rules.state.scene import Rulebook, Scene


def unfit(harm: Affliction | Toxin) -> list[str]:
    """The traits that keep it off a weapon, if any do."""
    for wanted, family in (("injury", TOXIN_TYPES), ("poison", KINDS)):
        others = [trait for trait in harm.traits if trait in family]
        if others and wanted not in others and not (wanted == "poison" and isinstance(harm, Toxin)):
            return others
    return []


def coat(
    scene: Scene, creature: Creature, harm: Affliction | Toxin, dc: int | None, by: Creature, lasts: int | None
) -> None:
    if traits := unfit(harm):
        raise IllegalActionError(
            f"Only an injury poison can coat a weapon, and {harm.name} is marked {listed(traits)}. "
            "Expose the victim to it instead."
        )
    replaced = f", in place of {old.harm.name}" if (old := on_weapon(creature, scene.now)) else ""
    ends_at = None if lasts is None else scene.now + lasts
    creature.coating = Coating(**of_harm(harm), dc=dc, features=by.sheet.features, ends_at=ends_at)
    how = "Coats a weapon" if by is creature else f"Has a weapon coated by {by.name}"
    until = f", good for {spoken(lasts)}" if lasts else ""
    scene.tell(creature, Remark(text=f"{how} with {harm.name}{replaced}{until}.", public=True))


def on_weapon(creature: Creature, now: int) -> Coating | None:
    dose = creature.coating
    return dose if dose and (dose.ends_at is None or now < dose.ends_at) else None


def infuser(book: Rulebook, dose: Coating) -> str | None:
    """The feature by which a coating is infused, if whoever applied it had one."""
    return next((name for name, feature in features.named(book, dose.features).items() if feature.infuses), None)


def infused(book: Rulebook, affliction: Affliction, victim: Creature) -> Affliction:
    """The affliction with acid in place of its poison damage, wherever that hurts this victim more."""

    def worse(kind: type[Notation], text: object) -> Notation:
        value = from_text(kind, text)
        if not (isinstance(value, Damage) and value.type == "poison"):
            return value
        acid, typical = Damage(value.dice, "acid", value.persistent), round(value.dice.mean)
        return max((value, acid), key=lambda each: damage.defence(book, victim, each).dealt(typical))

    return msgspec.convert(msgspec.to_builtins(affliction, enc_hook=to_text), Affliction, dec_hook=worse)
