"""What falls due next for a creature. Everything is worked out from its state; nothing is kept in a calendar."""

from enum import IntEnum
from typing import NamedTuple

from malady.model.duration import DAY, HOUR, ROUND
from malady.rules import cases, conditions, resting
from malady.rules.creature import Boost, Case, Creature, Dose, HeldCondition, Persistent, Queued, Rest, Stay
from malady.rules.scene import Scene


class Step(IntEnum):
    """The order of things at one instant."""

    PERSISTENT = 1
    EXPIRY = 2
    ONSET = 3
    ZONE = 4
    INTERVAL = 5
    ATTACK = 6
    HEALING = 7
    REST = 8
    COUNTDOWN = 9
    QUEUED = 10
    DONE = 11


Subject = Persistent | Case | HeldCondition | Boost | Stay | Dose | Rest | Queued | None


class Due(NamedTuple):
    at: int
    step: Step
    subject: Subject


def upcoming(scene: Scene, creature: Creature) -> list[tuple[int, Step, Subject]]:
    """Everything that will need resolving. A timer that could do nothing is left out, so that the clock can jump."""
    if creature.died_at is not None:
        return []
    due: list[tuple[int, Step, Subject]] = []
    for persistent in creature.persistent:
        due.append((persistent.next_at, Step.PERSISTENT, persistent))
    for case in creature.cases:
        if case.ends_at is not None:
            due.append((case.ends_at, Step.EXPIRY, case))
        if case.next_at is not None:
            due.append((case.next_at, Step.ONSET if case.onset else Step.INTERVAL, case))
    for held in creature.held:
        if held.ends_at is not None:
            due.append((held.ends_at, Step.EXPIRY, held))
        elif held.next_at is not None and conditions.can_fall(creature, held):
            due.append((held.next_at, Step.COUNTDOWN, held))
    for boost in creature.boosts:
        if boost.ends_at is not None:
            due.append((boost.ends_at, Step.EXPIRY, boost))
    for stay in creature.stays:
        if not cases.exempt(creature, stay.affliction):
            due.append((stay.next_at, Step.ZONE, stay))
    for dose in creature.doses:
        due.append((dose.next_at, Step.ATTACK, dose))
    if creature.heals_at is not None and scene.rules.toxicity_healed_per_day:
        due.append((creature.heals_at, Step.HEALING, None))
    if creature.rest:
        due.append((resting.next_recovery(scene, creature, creature.rest), Step.REST, creature.rest))
    if creature.queue:
        due.append((creature.queue[0].next_at, Step.QUEUED, creature.queue[0]))
    return due


def next_due(scene: Scene, creature: Creature) -> Due | None:
    """The earliest; on a tie, the first in the order of steps, and then the one that began first."""
    first = None
    for due in upcoming(scene, creature):
        if first is None or due[0] < first[0] or (due[0] == first[0] and due[1] < first[1]):
            first = due
    return Due(*first) if first else None


def skip_idle(creature: Creature, at: int, step: Step) -> None:
    """Carry the timers that `upcoming` left out past this point, on their own beat, ready to matter again."""
    for stay in creature.stays:
        if stay.next_at <= at:
            period = stay.zone.period
            stay.next_at = _beat(stay.next_at, period.seconds(int(period.amount.mean)), at + (step > Step.ZONE))
    for held in creature.held:
        if held.next_at is not None:
            held.next_at = _beat(held.next_at, ROUND, at + (step > Step.COUNTDOWN))
    if creature.heals_at is not None:
        creature.heals_at = _beat(creature.heals_at, DAY, at + (step > Step.HEALING))
    if creature.rest:
        creature.rest.next_at = _beat(creature.rest.next_at, HOUR, at + (step > Step.REST))


def _beat(start: int, period: int, earliest: int) -> int:
    return start if start >= earliest else earliest + (start - earliest) % period
