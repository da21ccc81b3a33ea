"""The clock: it jumps from one due moment to the next, waits for pending checks, and stops short when it must."""

from heapq import heapify, heappop, heappush

from malady.model import limits
from malady.model.duration import YEAR
from malady.model.errors import IllegalActionError, LimitError
from malady.model.names import listed
from malady.rules import encounter, resolve, resting
from malady.rules.checks import Check, PoolCheck
from malady.rules.creature import Creature
from malady.rules.events import ClockMoved, ClockStopped
from malady.rules.play import Play
from malady.rules.running import Step
from malady.rules.schedule import Due, next_due, skip_idle
from malady.rules.world import Advance, Pace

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
                creature.before_check = None
    world.advance = Advance(began=world.clock, target=world.clock + seconds, auto=auto, watch=watch, pace=pace)


def next_event(play: Play) -> int | None:
    """Seconds until something next falls due for anyone."""
    return min((at - play.world.clock for at, _ in _agenda(play)), default=None)


def run(play: Play, *, auto: bool = False) -> None:
    """Resolve all that is due, and go on towards the target until someone must roll."""
    world = play.world
    auto = auto or bool(world.advance and world.advance.auto)
    agenda, waiting = _agenda(play), set()
    while True:
        while agenda and agenda[0][0] <= world.clock:
            _, index = heappop(agenda)
            creature = world.creatures[index]
            if due := _catch_up(play, creature, auto):
                if due.at <= world.time_of(creature):
                    waiting.add(creature.id)
                else:
                    heappush(agenda, (due.at - creature.ahead, index))
        if _stop_short(play) or encounter.next_round(play):
            agenda, waiting = _agenda(play), set()
        elif waiting or world.advance is None:
            break
        elif world.clock < world.advance.target:
            world.clock = min(agenda[0][0], world.advance.target) if agenda else world.advance.target
        else:
            play.tell(None, ClockMoved(seconds=world.clock - world.advance.began, how=world.advance.pace))
            world.advance = None
    encounter.note_turn(world)
    for creature in world.creatures:
        if creature.id not in waiting:
            creature.pending_check = None
            if not creature.dead:
                skip_idle(creature, world.time_of(creature), Step.DONE)


def _agenda(play: Play) -> list[tuple[int, int]]:
    """A heap of each creature's next due moment, in the clock's time."""
    dues = ((next_due(play, creature), creature.ahead) for creature in play.world.creatures)
    agenda = [(due.at - ahead, index) for index, (due, ahead) in enumerate(dues) if due]
    heapify(agenda)
    return agenda


def _catch_up(play: Play, creature: Creature, auto: bool) -> Due | None:
    """Resolve the creature's steps up to its own time, or to a check it must answer. Returns what is left first."""
    now = play.world.time_of(creature)
    while (due := next_due(play, creature)) and due.at <= now:
        play.steps += 1
        if play.steps > 2 * _STEPS_PER_COMMAND:
            raise LimitError(f"{creature.name} has too much to catch up on in one command. Undo back to it instead.")
        check = resolve.check_for(play, creature, due)
        if check is None:
            resolve.resolve(play, creature, due, None)
        elif auto or not _waits(play, creature, due, check):
            play.settle(creature, due, check, play.counters.roller.check(check))
        else:
            _ask(play, creature, due, check)
            break
    return due


def _waits(play: Play, creature: Creature, due: Due, check: Check | PoolCheck) -> bool:
    if not creature.own_dice or (isinstance(check, PoolCheck) and not check.dice):
        return False
    cause = resolve.cause_of(creature, due)
    return not (cause and cause.hidden) or play.rules.hidden_checks == "gm"


def _ask(play: Play, creature: Creature, due: Due, check: Check | PoolCheck) -> None:
    """Give the check an id. It keeps that id while only its modifier changes."""
    skip_idle(creature, due.at, due.step)
    what = f"{due.at} {due.step.name} {check.dc if isinstance(check, Check) else check.tn} {check.against}"
    if creature.pending_check is None or creature.pending_check[1] != what:
        creature.pending_check = (play.counters.new_id(), what)


def _stop_short(play: Play) -> bool:
    """Drop the rest of the advance if this instant calls for it."""
    why, play.alarms = listed(dict.fromkeys(play.alarms)), []
    if play.checks >= limits.CHECKS_PER_COMMAND or play.steps >= _STEPS_PER_COMMAND:
        why = why or f"one command makes at most {limits.CHECKS_PER_COMMAND:,} checks"
    elif play.counters.roller.draws - play.first_draw >= limits.DICE_PER_COMMAND:
        why = why or f"one command rolls at most {limits.DICE_PER_COMMAND:,} dice"
    world = play.world
    if not (why and world.advance and world.clock < world.advance.target):
        return False
    play.tell(None, ClockStopped(why=why, dropped=world.advance.target - world.clock))
    world.advance.target = world.clock
    for creature in world.creatures:
        for version in (creature, creature.before_check):
            if version and version.rest:
                version.rest.until = min(version.rest.until, world.clock)
    return True
