"""Going down, dying, and coming back."""

from malady.model.errors import IllegalActionError
from malady.rules.creature import Creature
from malady.rules.events import Fell, Remark
from malady.rules.running import Cause
from malady.rules.scene import Scene


def die(scene: Scene, creature: Creature, why: str, cause: Cause | None = None) -> None:
    creature.died_at = scene.now
    creature.queue = []
    creature.rest = None
    scene.tell(creature, Fell(why=why, dead=True), cause)


def fall(scene: Scene, creature: Creature, why: str, cause: Cause | None = None) -> None:
    """The creature is out of hit points or wounds. A foe dies of it; a hero's fate is the table's to settle."""
    if creature.foe:
        die(scene, creature, why, cause)
    else:
        scene.tell(creature, Fell(why=why), cause)


def revive(scene: Scene, creature: Creature, hp: int) -> None:
    """What it suffered from resumes where it stopped, except what was killing it outright."""
    if creature.died_at is None:
        raise IllegalActionError(f"{creature.name} is not dead. To restore hit points, heal instead.")
    creature.shift(scene.now - creature.died_at)
    creature.died_at = None
    creature.cases = [case for case in creature.cases if case.onset or not case.current.dead]
    creature.forget_hits()
    if creature.hp is not None:
        creature.hp = min(max(creature.hp, hp), creature.max_hp or 0)
    scene.tell(creature, Remark(text="Is alive again.", public=True))
