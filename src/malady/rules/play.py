"""The scene as it is played: dice are rolled, events are kept, and checks wait for the people who roll them."""

from typing import NamedTuple

from msgspec import Struct

from malady.model.duration import Duration
from malady.model.effects import Damage
from malady.model.errors import IllegalActionError
from malady.rules import damage, resolve
from malady.rules.checks import Check, PoolCheck, Roll
from malady.rules.creature import Creature
from malady.rules.events import Detail, DurationRolled, Event, Fell, Remark, Rolled, StageEntered
from malady.rules.rolling import Answer, Roller
from malady.rules.running import Cause
from malady.rules.scene import Rulebook, Scene
from malady.rules.schedule import Due, next_due, skip_idle
from malady.rules.world import World


class Counters(Struct, forbid_unknown_fields=True):
    """What undo leaves alone, so that a roll taken back is rolled afresh and an id is never given twice."""

    roller: Roller
    ids: int = 0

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
        rolled, faces = self.counters.roller.dice(duration.amount)
        seconds = duration.seconds(rolled)
        self.tell(creature, DurationRolled(what=what, duration=duration, faces=faces, seconds=seconds), cause)
        return seconds

    def hurt(self, creature: Creature, dice: Damage, cause: Cause | None) -> None:
        hit = damage.take(self, creature, dice, *self.counters.roller.dice(dice.dice), cause)
        together = [old for old in creature.hits if old.at == hit.at]
        creature.hits = (*(old for old in together if (old.about, old.damage.type) != (hit.about, dice.type)), hit)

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
        if creature.foe:
            return
        if isinstance(detail, Fell):
            self.alarms.append(f"{creature.name} {'died' if detail.dead else detail.why}")
        elif isinstance(detail, StageEntered) and detail.stage > detail.previous and self._watching:
            self.alarms.append(f"{creature.name} reached stage {detail.stage} of {about}")

    @property
    def _watching(self) -> bool:
        return self.world.advance is not None and self.world.advance.watch

    def turn_to(self, creature: Creature) -> Creature:
        """Set the scene at the creature's own time, ready for something done to it by hand."""
        self.now = self.world.time_of(creature)
        return creature

    def pending(self, creature: Creature) -> Pending | None:
        """The check that is holding this creature up, if any."""
        due = next_due(self, creature)
        check = resolve.check_for(self, creature, due) if due and due.at <= self.world.time_of(creature) else None
        if not (due and check):
            return None
        cause = resolve.cause_of(creature, due)
        return Pending(due, check, bool(cause and cause.hidden))

    def answer(self, creature: Creature, answer: Answer | None) -> None:
        """Settle the creature's pending check; with no answer, roll for it."""
        pending = self.pending(creature)
        if pending is None:
            raise IllegalActionError(f"{creature.name} has no check waiting. Check who does.")
        roll = answer.roll_for(pending.check) if answer else self.counters.roller.check(pending.check)
        self.settle(creature, pending.due, pending.check, roll)

    def settle(self, creature: Creature, due: Due, check: Check | PoolCheck, roll: Roll) -> None:
        creature.pending_check = None
        skip_idle(creature, due.at, due.step)
        creature.before_check = creature.copy()
        self.checks += 1
        self.now = due.at
        self.tell(creature, Rolled(check=check, roll=roll), resolve.cause_of(creature, due))
        resolve.resolve(self, creature, due, roll.degree)

    def reroll(self, creature: Creature, answer: Answer | None) -> None:
        """Put the creature back as it was before its latest check, and answer that check again.

        No creature's steps touch another's, so everyone else's rolls stand. The clock catches it up afterwards.
        """
        before = creature.before_check
        if before is None:
            raise IllegalActionError(
                f"{creature.name} has made no save or Endurance check since the last thing done by hand. "
                "Undo back to the check instead."
            )
        before.ahead, before.initiative, before.own_dice = creature.ahead, creature.initiative, creature.own_dice
        before.causes = creature.causes
        creatures = self.world.creatures
        creatures[[other.id for other in creatures].index(creature.id)] = before
        pending = self.pending(before)
        self.now = pending.due.at if pending else self.now
        restored = "" if before.hp == creature.hp else f" Back to {before.hp}/{before.max_hp} HP."
        taken_back = Remark(
            text=f"Rerolls: the last check and all that followed are taken back.{restored}", public=True
        )
        self.tell(before, taken_back, resolve.cause_of(before, pending.due) if pending else None)
        self.answer(before, answer)
