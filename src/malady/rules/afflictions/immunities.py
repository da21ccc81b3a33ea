"""The immunity that an affliction leaves in one who recovers from it, or who resists it."""

from malady.model.affliction import Affliction
from malady.model.effect_kinds import Immunity
from malady.rules.state.creature import Creature
from malady.rules.state.events import Remark
from malady.rules.state.ongoing import Cause, Immune
from malady.rules.state.scene import Scene


def left_by(affliction: Affliction, after: str) -> Immunity | None:
    return next((each for each in affliction.having(Immunity) if each.after == after), None)


def gain(scene: Scene, creature: Creature, affliction: Affliction, after: str, cause: Cause) -> None:
    if not (affliction.effects and (immunity := left_by(affliction, after))):
        return
    lasts = immunity.duration
    ends_at = scene.now + scene.span(creature, "Immunity", lasts, cause) if lasts else None
    others = (each for each in creature.immunities if each.to != affliction.name)
    creature.immunities = [*others, Immune(to=affliction.name, ends_at=ends_at)]
    text = f"Is immune to {affliction.name} {f'for {lasts}' if lasts else 'for good'}."
    scene.tell(creature, Remark(text=text, public=True), cause)


def end(scene: Scene, creature: Creature, immune: Immune) -> None:
    creature.immunities.remove(immune)
    scene.tell(creature, Remark(text=f"Is no longer immune to {immune.to}."), Cause(about=immune.to))
