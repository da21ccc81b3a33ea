"""The scene as it is played: dice are rolled, events are kept, and checks wait for the people who roll them."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from malady.model.dice import Dice
from malady.model.duration import Duration
from malady.model.errors import IllegalActionError
from malady.model.harm import Damage
from malady.rules.afflictions import cases, exposure, hiding, notices
from malady.rules.checks.check import Check, PoolCheck, Roll
from malady.rules.checks.rolling import Answer, Roller, rejudged
from malady.rules.corrections import checkpoints
from malady.rules.health import damage
from malady.rules.state.creature import Creature
from malady.rules.state.crowds import gathered
from malady.rules.state.events import Announced, Detail, DurationRolled, Event, Fell, Remark, Rolled, StageEntered
from malady.rules.state.ongoing import Blow, Cause
from malady.rules.state.scene import Rulebook, Scene
from malady.rules.state.trail import (
    ByHand,
    CheckRolled,
    DamageRolled,
    HurtByHand,
    Met,
    StageSetByHand,
    TimeRolled,
    TurnDelayed,
    TurnTaken,
)
from malady.rules.state.world import World
from malady.rules.time import resolve, schedule
from malady.rules.time.schedule import Due, next_due

_FIRST_HIDDEN_ID = 10**8


class Counters(Struct, forbid_unknown_fields=True):
    """What undo leaves alone, so that a roll taken back is rolled afresh and an id is never given twice."""

    roller: Roller
    ids: int = 0
    hidden_ids: int = 0

    def new_hidden_id(self) -> int:
        """An id for a hidden check. Were it taken from the others, a player could tell by the gap."""
        self.hidden_ids += 1
        return _FIRST_HIDDEN_ID + self.hidden_ids

    def copy(self) -> "Counters":
        return replace(self, roller=replace(self.roller))

    def new_id(self) -> int:
        self.ids += 1
        return self.ids


class Pending(NamedTuple):
    due: Due
    check: Check | PoolCheck
    hidden: bool


class Play(Scene):
    def __init__(self, book: Rulebook, world: World, counters: Counters) -> None:
        super().__init__(book, world.clock)
        self.world = world
        self.counters = counters
        self.events: list[Event] = []
        self.checks = 0
        self.steps = 0
        self.first_draw = counters.roller.draws
        self.alarms: list[str] = []
        """Why the clock should stop after this instant."""

    def span(self, creature: Creature, what: str, duration: Duration, cause: Cause | None) -> int:
        if duration.fixed:
            return duration.longest
        die = self._rolled(creature, what, duration.amount, cause)
        seconds = duration.seconds(die.rolled)
        self.tell(creature, DurationRolled(what=what, duration=duration, faces=die.faces, seconds=seconds), cause)
        return seconds

    def roll(self, creature: Creature, what: str, dice: Dice, cause: Cause | None) -> int:
        if not dice.terms:
            return dice.bonus
        total = max(self._rolled(creature, what, dice, cause).rolled, 0)
        self.tell(creature, Remark(text=f"{what}: {dice} comes to {total}."), cause)
        return total

    def _rolled(self, creature: Creature, what: str, dice: Dice, cause: Cause | None) -> TimeRolled:
        about = cause.about if cause else None
        if not (die := checkpoints.recall(creature, TimeRolled, self.now, about, what)):
            rolled, faces = self.counters.roller.dice(dice)
            die = TimeRolled(at=self.now, about=about, what=what, rolled=rolled, faces=faces)
        checkpoints.note(creature, die)
        return die

    def choose(self, creature: Creature, what: str, options: int, cause: Cause | None) -> int:
        about = cause.about if cause else None
        die = checkpoints.recall(creature, TimeRolled, self.now, about, what)
        die = die or TimeRolled(at=self.now, about=about, what=what, rolled=self.counters.roller.die(options))
        checkpoints.note(creature, die)
        return die.rolled - 1

    def takes_turns(self, creature: Creature) -> bool:
        return self.world.takes_turns(creature)

    def hurt(self, creature: Creature, dice: Damage, cause: Cause | None, blow: Blow) -> None:
        about = cause.about if cause else None
        if not (die := checkpoints.recall(creature, DamageRolled, self.now, about, dice)):
            rolled, faces = self.counters.roller.dice(dice.dice)
            die = DamageRolled(at=self.now, about=about, damage=dice, rolled=rolled, faces=faces)
        checkpoints.note(creature, die)
        hit = damage.take(self, creature, dice, die.rolled, die.faces, cause, blow)
        together = [old for old in creature.hits if old.at == hit.at]
        creature.hits = (*(old for old in together if (old.about, old.damage.type) != (about, dice.type)), hit)

    def tell(self, creature: Creature | None, detail: Detail, cause: Cause | None = None) -> None:
        if creature is None:
            self.events.append(Event(at=self.world.clock, detail=detail))
            return
        id, about, hidden = (cause.id, cause.about, cause.hidden) if cause else (None, None, False)
        self.events.append(
            Event(
                at=self.now,
                detail=detail,
                creature=creature.id,
                who=creature.name,
                cause=id,
                about=about,
                hidden=hidden,
            )
        )
        if isinstance(detail, Announced) and not detail.on_card:
            notices.post(creature, detail.text, self.now)
        if not (isinstance(detail, Fell | StageEntered) and self.stops_for(creature)):
            return
        if isinstance(detail, Fell):
            self.alarms.append(f"{creature.name} {'died' if detail.dead else detail.why}")
        elif detail.stage > detail.previous and self._watching:
            self.alarms.append(f"{creature.name} reached stage {detail.stage} of {about}")

    def stops_for(self, creature: Creature) -> bool:
        """A plague could not be played if each villager who fell stopped the clock."""
        return not creature.foe and creature.id not in self._in_crowds

    @cached_property
    def _in_crowds(self) -> set[int]:
        crowds = gathered((creature.id, creature.name, creature) for creature in self.world.creatures)
        return {id for _, members in crowds for id in members}

    @property
    def _watching(self) -> bool:
        advance = self.world.latest_advance
        return advance is not None and advance.watch

    def turn_to(self, creature: Creature) -> Creature:
        """Set the scene at the creature's own time, ready for something done to it by hand."""
        self.now, self.chain, self.own_step = self.world.time_of(creature), (), False
        return creature

    def pending(self, creature: Creature) -> Pending | None:
        """The check that is holding this creature up, if any."""
        due = next_due(self, creature)
        check = resolve.check_for(self, creature, due) if due and due.at <= self.world.time_of(creature) else None
        if not (due and check):
            return None
        return Pending(due, check, resolve.is_secret(creature, due))

    def waits(self, creature: Creature, due: Due, check: Check | PoolCheck) -> bool:
        """Whether this is a check for someone at the table to roll."""
        if not creature.own_dice or (isinstance(check, PoolCheck) and not check.dice):
            return False
        return self.rules.hidden_checks == "gm" or not resolve.is_secret(creature, due)

    def answer(self, creature: Creature, answer: Answer | None) -> None:
        """Settle the creature's pending check; with no answer, roll for it."""
        pending = self.pending(creature)
        if pending is None:
            raise IllegalActionError(f"{creature.name} has no check waiting. The status shows who has one.")
        roller = self.counters.roller
        roll = answer.roll_for(pending.check, roller) if answer else roller.check(pending.check)
        self.settle(creature, pending.due, pending.check, roll)

    def kept_roll(self, creature: Creature, due: Due, check: Check | PoolCheck) -> Roll | None:
        """The result that this check had before a correction took it back, if that can still stand."""
        die = checkpoints.recall(creature, CheckRolled, due.at, check.kind, check.against)
        same_dice = die and die.dice == (check.dice if isinstance(check, PoolCheck) else None)
        return rejudged(die.roll, check, self.counters.roller) if die and same_dice else None

    def settle(self, creature: Creature, due: Due, check: Check | PoolCheck, roll: Roll) -> None:
        """Take a step whose check has been answered."""
        creature.pending_check = None
        self._mark(creature, due.at)
        save, dice = (None, check.dice) if isinstance(check, PoolCheck) else (check.save, None)
        own = roll.by_hand or self.waits(creature, due, check)
        checkpoints.note(
            creature,
            CheckRolled(at=due.at, kind=check.kind, against=check.against, save=save, dice=dice, roll=roll, own=own),
        )
        self.checks += 1
        self.now = due.at
        self.tell(creature, Rolled(check=check, roll=roll), resolve.cause_of(creature, due))
        resolve.resolve(self, creature, due, roll.result(check))

    def proceed(self, creature: Creature, due: Due) -> None:
        """Take a step that calls for no check."""
        self._mark(creature, due.at)
        resolve.resolve(self, creature, due, None)

    def by_hand(self, creature: Creature, move: ByHand) -> None:
        """Make a change by hand that a correction can play again, and that so does not stand in the way of one."""
        self.now, self.chain, self.own_step = move.at, (), False
        self._mark(creature, move.at)
        checkpoints.note(creature, move)
        match move:
            case HurtByHand():
                damage.take(self, creature, move.damage, move.rolled, move.faces, None, Blow(critical=move.critical))
            case TurnTaken():
                schedule.align_with_turn(creature, move.at, starts=move.starts)
            case TurnDelayed():
                schedule.take_turn_early(creature, move.at, moved_on=move.moved_on)
            case StageSetByHand():
                if case := creature.case(move.about):
                    cases.enter(self, creature, case, move.stage, why="set by the GM")
            case Met():
                if outbreak := self.world.outbreak(move.about):
                    hidden = move.hidden or hiding.is_hidden(creature, move.about)
                    met = Remark(text=f"Meets {move.sources}, and is exposed to {move.about}.")
                    self.tell(creature, met, Cause(about=move.about, hidden=hidden))
                    exposure.expose(self, creature, outbreak.affliction, dc=outbreak.dc, hidden=hidden)

    def _mark(self, creature: Creature, at: int) -> None:
        began = self.world.advance_began(creature)
        checkpoints.mark(creature, at, at if began is None else began)
