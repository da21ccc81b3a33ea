"""The clock: it jumps from one due moment to the next, waits for pending checks, and stops short when it must."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush

from malady.model import limits
from malady.model.duration import YEAR
from malady.model.errors import IllegalActionError, LimitError
from malady.model.names import listed
from malady.rules.checks.check import Check
from malady.rules.corrections import checkpoints
from malady.rules.health import resting
from malady.rules.state.creature import Creature
from malady.rules.state.events import ClockMoved, ClockStopped
from malady.rules.state.timers import Step
from malady.rules.state.world import Advance, Pace, World
from malady.rules.time import encounter, resolve, spread
from malady.rules.time.play import Play
from malady.rules.time.schedule import Due, next_due, next_news, skip_idle

# Not every step is a check, and a command must end even if none is.
_STEPS_PER_COMMAND = 4 * limits.CHECKS_PER_COMMAND


def require_no_pending(play: Play) -> None:
    if waiting := [creature.name for creature in play.world.creatures if creature.pending_check]:
        raise IllegalActionError(
            f"The clock is waiting for {listed(waiting)} to roll. Answer first, or have Malady roll the rest.",
            to_type="roll --all",
        )


def start(play: Play, seconds: int, pace: Pace = "passed", *, auto: bool = False, watch: bool = False) -> None:
    """Set the clock's target; `run` then moves it."""
    require_no_pending(play)
    world = play.world
    if world.clock + seconds > limits.YEARS * YEAR:
        raise LimitError(f"A campaign's clock cannot pass {limits.YEARS:,} years. Give a shorter time.")
    if pace != "passed":
        if world.encounter:
            encounter.end(play)
        for creature in world.creatures:
            if not creature.dead:
                resting.begin(creature, world.clock, seconds, nightly=pace == "travelled")
                creature.trail = None
    now = world.clock
    world.advance = Advance(began=now, target=now + seconds, auto=auto, watch=watch, pace=pace, rewinds_to=now + 1)


def note_change_by_hand(world: World) -> None:
    """Keep any correction from winding the clock back past now, or from going on with an advance that has stopped."""
    world.last_advance = None
    if world.advance:
        world.advance.dropped, world.advance.rewinds_to = 0, max(world.clock, world.advance.rewinds_to)


def next_event(play: Play) -> int | None:
    """Seconds until something next falls due for anyone."""
    world = play.world
    spreading = (each for each in world.outbreaks if each.census(world.creatures, world.clock).sick)
    dues = ((next_news(play, creature), creature.ahead) for creature in world.creatures)
    times = [*(due.at - ahead for due, ahead in dues if due), *(each.spread_from(each.next_at) for each in spreading)]
    return min(times) - world.clock if times else None


def run(play: Play, *, auto: bool = False) -> None:
    """Resolve all that is due, and go on towards the target until someone must roll."""
    from malady.model import progress

    with progress.job() as report:
        _run(play, report, auto=auto)


def _run(play: Play, report: Callable[[float, str], object], *, auto: bool) -> None:
    world = play.world
    if world.advance:
        auto = world.advance.auto = auto or world.advance.auto
    agenda, waiting = _agenda(play), set()
    while True:
        while agenda and agenda[0][0] <= world.clock:
            _, index = heappop(agenda)
            creature = world.creatures[index]
            if due := catch_up(play, creature, world.time_of(creature), auto=auto):
                if due.at <= world.time_of(creature):
                    _ask(play, creature)
                    waiting.add(creature.id)
                else:
                    heappush(agenda, (due.at - creature.ahead, index))
        if not world.advance:
            encounter.move_fallen(play)
        if (
            _stop_short(play)
            or (not waiting and spread.step(play))
            or encounter.next_round(play)
            or encounter.begin_turn(play)
        ):
            agenda, waiting = _agenda(play), set()
        elif waiting or world.advance is None:
            break
        elif world.clock < world.advance.target:
            since, target = world.advance.began, world.advance.target
            world.clock = spread.next_stop(world, min(agenda[0][0], target) if agenda else target)
            report((world.clock - since) / max(target - since, 1), "Moving the clock")
        else:
            play.tell(None, ClockMoved(seconds=world.clock - world.advance.began, how=world.advance.pace))
            world.advance, world.last_advance = None, world.advance
    encounter.note_turn(world)
    for creature in world.creatures:
        now, began = world.time_of(creature), world.advance_began(creature)
        checkpoints.prune(creature, now if began is None else began, 0 if creature.id in waiting else now)
        if creature.id not in waiting:
            creature.pending_check = None
            if not creature.dead:
                skip_idle(creature, now, Step.DONE)


def _agenda(play: Play) -> list[tuple[int, int]]:
    """A heap of each creature's next due moment, in the clock's time."""
    dues = ((next_due(play, creature), creature.ahead) for creature in play.world.creatures)
    agenda = [(due.at - ahead, index) for index, (due, ahead) in enumerate(dues) if due]
    heapify(agenda)
    return agenda


def catch_up(play: Play, creature: Creature, until: int, *, auto: bool) -> Due | None:
    """Resolve the creature's steps up to a time, or to a check that it must answer. Returns what is left first."""
    while (due := next_due(play, creature)) and due.at <= until:
        play.steps += 1
        if play.steps > 2 * _STEPS_PER_COMMAND:
            raise LimitError(f"{creature.name} has too much to catch up on in one command. Undo back to it instead.")
        check = resolve.check_for(play, creature, due)
        if check is None:
            play.proceed(creature, due)
        elif roll := play.kept_roll(creature, due, check):
            play.settle(creature, due, check, roll)
        elif auto or not play.waits(creature, due, check):
            play.settle(creature, due, check, play.counters.roller.check(check))
        else:
            break
    return due


def _ask(play: Play, creature: Creature) -> None:
    """Give the pending check an id. It keeps that id while only its modifier changes."""
    if not (pending := play.pending(creature)):
        return
    due, check, hidden = pending
    skip_idle(creature, due.at, due.step)
    what = f"{due.at} {due.step.name} {check.dc if isinstance(check, Check) else check.tn} {check.against}"
    if creature.pending_check is None or creature.pending_check[1] != what:
        creature.pending_check = (play.counters.new_hidden_id() if hidden else play.counters.new_id(), what)


def _stop_short(play: Play) -> bool:
    """Drop the rest of the advance if this instant calls for it."""
    alarmed = why = listed(dict.fromkeys(play.alarms))
    play.alarms = []
    if play.checks >= limits.CHECKS_PER_COMMAND or play.steps >= _STEPS_PER_COMMAND:
        why = why or f"one command makes at most {limits.CHECKS_PER_COMMAND:,} checks"
    elif play.counters.roller.draws - play.first_draw >= limits.DICE_PER_COMMAND:
        why = why or f"one command rolls at most {limits.DICE_PER_COMMAND:,} dice"
    world = play.world
    if not (why and world.advance and world.clock < world.advance.target):
        return False
    play.tell(None, ClockStopped(why=why, dropped=world.advance.target - world.clock))
    world.advance.dropped = world.advance.target - world.clock if alarmed else 0
    world.advance.target = world.clock
    for creature in world.creatures:
        for version in creature.versions():
            if version.rest:
                version.rest.until = min(version.rest.until, world.clock)
    return True
