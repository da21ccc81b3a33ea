"""The one dispatcher that carries out effects. `model/effect_kinds.py` defines them."""

from typing import NamedTuple, assert_never

from malady.model.effect_kinds import (
    DealDamage,
    Effect,
    Floor,
    GiveCondition,
    HinderHealing,
    Kill,
    LockCondition,
    Moment,
    Unhealable,
)
from malady.rules import conditions, damage, dying
from malady.rules.creature import Creature
from malady.rules.running import Case
from malady.rules.scene import Scene


class Occasion(NamedTuple):
    """What an effect acts on, and how that came about."""

    scene: Scene
    creature: Creature
    case: Case
    failed: bool
    """A failed save led here."""
    before: dict[str, int | None]
    """The conditions that the case gave until now."""


def run(occasion: Occasion, moment: Moment) -> tuple[str, ...]:
    """Carry out the case's effects that act at this moment. Returns what they add to the stage's announcement."""
    said = []
    for effect in occasion.case.effects:
        if effect.moment is moment and not occasion.creature.dead and (words := _apply(occasion, effect)):
            said.append(words)
    return tuple(said)


def _apply(occasion: Occasion, effect: Effect) -> str | None:
    scene, creature, case, failed, before = occasion
    match effect:
        case GiveCondition(condition=condition):
            return conditions.give(scene, creature, case, condition, before.get(condition.name), failed=failed)
        case DealDamage():
            damage.inflict(scene, creature, effect.damage, case.cause)
        case Kill():
            dying.die(scene, creature, "reached a fatal stage", case.cause)
        case LockCondition() | Floor() | HinderHealing() | Unhealable():
            pass  # These hold throughout the stage, and the rules that they bear on ask for them.
        case _:
            assert_never(effect)
    return None
