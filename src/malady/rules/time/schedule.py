"""What falls due next for a creature. Everything is worked out from its state; nothing is kept in a calendar."""

from typing import NamedTuple

from msgspec.structs import replace

from malady.model.duration import ROUND
from malady.rules.afflictions import recurring, zones
from malady.rules.health import conditions, resting
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import (
    DYING,
    DailyHealing,
    Delay,
    HeldCondition,
    Recurrence,
    Reminder,
    Rest,
    Stay,
    Subject,
    Triggered,
)
from malady.rules.state.scene import Scene
from malady.rules.state.timers import Step
from malady.rules.toxins import toxicity

_MAY_IDLE = frozenset(
    (Step.ZONE, Step.COUNTDOWN, Step.HEALING, Step.REST, Step.RECOVERY, Step.TURN_START, Step.RECURRING)
)
AS_A_TURN_STARTS = (Step.RECOVERY, Step.TURN_START)


class Due(NamedTuple):
    at: int
    step: Step
    subject: Subject


def upcoming(scene: Scene, creature: Creature) -> list[tuple[int, Step, Subject]]:
    """Everything that will need resolving. A timer that could do nothing is left out, so that the clock can jump."""
    if creature.died_at is not None:
        after_death: list[Reminder | Triggered] = [*creature.reminders, *creature.triggered]
        return [(thing.next_at, thing.due()[0][1], thing) for thing in after_death]
    due: list[tuple[int, Step, Subject]] = []
    for thing in creature.running():
        for at, step in thing.due():
            if at is not None and step in _MAY_IDLE:
                at = _when_it_matters(scene, creature, thing, at)
            if at is not None:
                due.append((at, step, thing))
    if creature.queue:
        due.append((creature.queue[0].next_at, Step.QUEUED, creature.queue[0]))
    return due


def _when_it_matters(scene: Scene, creature: Creature, thing: Subject, at: int) -> int | None:
    """When a repeating timer that is next due `at` can next do something, as things stand."""
    match thing:
        case Stay():
            return None if zones.exempt(scene.book, creature, thing) else at
        case Recurrence():
            return None if recurring.is_idle(scene, creature, thing) else at
        case HeldCondition() if thing.name == DYING:
            return at if scene.rules.dying else None
        case HeldCondition():
            return at if conditions.can_fall(creature, thing) else None
        case DailyHealing():
            return at if toxicity.can_heal_daily(scene.book, creature) else None
        case Rest():
            return resting.next_recovery(scene, creature, thing)
    return at


def next_due(scene: Scene, creature: Creature) -> Due | None:
    """The earliest; on a tie, the first in the order of steps, and then the one that began first."""
    first = None
    for due in upcoming(scene, creature):
        if first is None or due[0] < first[0] or (due[0] == first[0] and due[1] < first[1]):
            first = due
    return Due(*first) if first else None


def next_news(scene: Scene, creature: Creature) -> Due | None:
    """As `next_due`, less the end of an immunity, which nobody means to skip a year to see."""
    return next_due(scene, replace(creature, immunities=[]) if creature.immunities else creature)


def skip_idle(creature: Creature, at: int, step: Step) -> None:
    """Carry the timers that `upcoming` left out past this point, each on its own beat."""
    for thing in creature.running():
        thing.keep_beat(at, step)


def due_as_turn_starts(creature: Creature, now: int) -> list[HeldCondition | Recurrence]:
    """What belongs to the start of a turn, and would otherwise fall due by the end of one that starts now."""
    things: list[HeldCondition | Recurrence] = [*creature.held, *creature.recurring]
    return [
        thing
        for thing in things
        if thing.step in AS_A_TURN_STARTS and thing.next_at is not None and now < thing.next_at <= now + ROUND
    ]


def align_with_turn(creature: Creature, now: int, *, starts: bool) -> None:
    """Bring those steps forward as its turn starts. As it ends, put off any that have come up since to the next."""
    # However encounters start and end, they come only once in a round of the clock.
    if starts and creature.turn_started_at is not None and now - creature.turn_started_at < ROUND:
        return
    for thing in due_as_turn_starts(creature, now):
        thing.next_at = now if starts else now + 2 * ROUND


def take_turn_early(creature: Creature, now: int, *, moved_on: bool) -> None:
    """Have all that is due by the end of its turn happen now, and not again as that turn really ends."""
    if not moved_on:
        creature.shift(-ROUND)
    creature.queue.append(Delay(next_at=now + ROUND * moved_on))


def finish_early_turn(creature: Creature, delay: Delay) -> None:
    """What those steps set waiting belongs to them, so it goes first."""
    if creature.queue:
        creature.queue.append(delay)
    else:
        creature.shift(ROUND)
