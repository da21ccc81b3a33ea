"""Bonuses and penalties to saves that the GM gives: for one save, for a time, or for good."""

from malady.model.affliction import KINDS
from malady.model.duration import Duration
from malady.model.saves import SAVES
from malady.rules.creature import Creature
from malady.rules.events import Remark
from malady.rules.running import Boost, Cause
from malady.rules.scene import Scene


def give(scene: Scene, creature: Creature, boost: Boost, lasts: Duration | None, cause: Cause | None = None) -> None:
    """With no duration, the boost is for one save unless it is for always."""
    if lasts:
        boost.ends_at = scene.now + scene.span(creature, boost.label.capitalize(), lasts, cause)
    creature.boosts.append(boost)
    against = f" against {boost.against}" if boost.against else ""
    saves = f"the next save{against}" if boost.one_use else f"saves{against}" + (f" for {lasts}" if lasts else "")
    # What it is against could be the name of something that the player has not been told about.
    public = cause is not None or boost.against in (None, *KINDS, *SAVES)
    scene.tell(creature, Remark(text=f"{boost.label.capitalize()}: {boost.amount:+} to {saves}.", public=public), cause)
    if (creature.doses or creature.toxicity) and not creature.threats():
        text = "That helps only d20 saves. It does nothing against toxins, which call for Endurance."
        scene.tell(creature, Remark(text=text))


def end(scene: Scene, creature: Creature, boost: Boost, how: str = "wears off") -> None:
    creature.boosts.remove(boost)
    scene.tell(creature, Remark(text=f"The {boost.label} ({boost.amount:+}) {how}."))
