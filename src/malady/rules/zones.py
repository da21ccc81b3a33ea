"""Stays in radiation, bad air, and any other zone."""

from malady.model.affliction import Affliction, Degree
from malady.model.zone import Zone
from malady.rules import staged
from malady.rules.checks import Check
from malady.rules.creature import Creature, Entering, Stay
from malady.rules.events import Remark
from malady.rules.saves import save_against
from malady.rules.scene import Rulebook, Scene


def enter(scene: Scene, creature: Creature, zone: Zone, affliction: Affliction, *, hidden: bool = False) -> None:
    """Start a stay, or carry one over from another zone of the same affliction. A check falls at once."""
    stay = creature.stay(affliction.name)
    if stay and stay.zone.key == zone.key:
        scene.tell(creature, Remark(text=f"Is already in {zone.name}; nothing changes."), stay)
        return
    if stay is None:
        stay = Stay(affliction=affliction, zone=zone, hidden=hidden)
        creature.stays.append(stay)
    _drop_entering(creature, stay)
    stay.zone, stay.next_at, stay.hidden = zone, None, stay.hidden or hidden
    creature.queue.append(Entering(about=stay.about, next_at=scene.now, hidden=stay.hidden))
    text = f"Enters {zone.name}: {zone.terms}."
    if reason := staged.exempt(creature, affliction):
        text = f"Enters {zone.name} and makes no saves against {stay.about}: {reason}."
    scene.tell(creature, Remark(text=text), stay)


def leave(scene: Scene, creature: Creature, stay: Stay) -> None:
    creature.stays.remove(stay)
    _drop_entering(creature, stay)
    goes_on = f" {stay.about} goes on, with no Disadvantage." if creature.case(stay.about) else ""
    scene.tell(creature, Remark(text=f"Leaves {stay.zone.name}.{goes_on}"), stay)


def _drop_entering(creature: Creature, stay: Stay) -> None:
    creature.queue = [item for item in creature.queue if not (isinstance(item, Entering) and item.about == stay.about)]


def zone_check(book: Rulebook, creature: Creature, stay: Stay) -> Check | None:
    if staged.exempt(creature, stay.affliction):
        return None
    return save_against(book, creature, "initial", stay.affliction, stay.zone.dc, stay.checks)


def zone_save(scene: Scene, creature: Creature, stay: Stay, degree: Degree | None) -> None:
    """`degree` is None for a creature that needed no check."""
    stay.next_at = scene.now + scene.span(creature, "Time to the next check", stay.zone.period, stay)
    if degree is not None:
        stay.checks += 1
        staged.initial_save(scene, creature, stay, stay.zone.dc, degree, restart=False)
