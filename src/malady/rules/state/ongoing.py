"""The things that run on a creature: cases, stays, doses, conditions, boosts and the like."""

from collections.abc import Hashable
from typing import ClassVar, Literal, TypedDict

from malady.model.affliction import Affliction, Stage
from malady.model.definition import Record
from malady.model.dice import Dice
from malady.model.duration import DAY, HOUR, ROUND
from malady.model.effect_kinds import Attempt, Effect, Every, Later, Temporary, When, levels_in_words
from malady.model.harm import Damage
from malady.model.saves import BonusType, Save
from malady.model.toxin import Toxin
from malady.model.zone import Zone
from malady.rules.afflictions.branches import Decision, words_of
from malady.rules.state.timers import Running, Step, Timer, beat

DYING, DOOMED, UNCONSCIOUS = "dying", "doomed", "unconscious"
TREATMENT = "treatment"
"""The label of a boost that ends with the case it is against."""

Chain = tuple[Effect, ...]
"""The effects that have led to something within one instant, so that none of them sets itself off."""


class Cause(Record, frozen=True, kw_only=True):
    """The case, dose or stay that something is due to, and whether the victim's player may know of it."""

    id: int | None = None
    """With `about`, unique among one creature's causes. None for an exposure that came to nothing."""
    about: str
    """The name of the affliction or toxin."""
    hidden: bool = False
    deadly: bool = False
    """The affliction has the death trait."""

    @property
    def key(self) -> tuple[int | None, str]:
        return self.id, self.about


class FromAffliction(Running, kw_only=True):
    """Something that keeps the definition it began with, so that later edits to the compendium pass it by."""

    affliction: Affliction
    cause: Cause

    @property
    def about(self) -> str:
        return self.affliction.name


class FromHarm(Running, kw_only=True):
    """As `FromAffliction`, for something that can as well be of a toxin. It has one of the two."""

    affliction: Affliction | None = None
    toxin: Toxin | None = None
    cause: Cause

    @property
    def harm(self) -> Affliction | Toxin:
        harm = self.affliction or self.toxin
        assert harm
        return harm

    @property
    def about(self) -> str:
        return self.harm.name


class OfHarm(TypedDict, total=False):
    affliction: Affliction
    toxin: Toxin


def of_harm(harm: Affliction | Toxin) -> OfHarm:
    """The keyword under which a `FromHarm` takes it."""
    return {"affliction": harm} if isinstance(harm, Affliction) else {"toxin": harm}


class Case(FromAffliction, kw_only=True):
    """One affliction on one creature."""

    timers = {"next_at": Timer.RESTARTED, "ends_at": Timer.DEADLINE, "relieved_until": Timer.RESTARTED}
    # The odds do not heal, cleanse or treat along the way.
    unkeyed = ("cause", "unhealed", "cleansed", "treated", "peak")

    dc: int
    stage: int
    """During onset, the stage that is waiting."""
    onset: bool = False
    next_at: int | None = None
    ends_at: int | None = None
    peak: int = 0
    """The highest stage that it has entered, which a standing order of quarantine goes by."""
    streak: int = 0
    """Successes in a row, which a virulent affliction counts."""
    conditions: dict[str, int | None] = {}
    """Those that end with the stage. Replaced on entry, never changed in place."""
    unhealed: int = 0
    cleansed: bool = False
    treated: bool = False
    """It has been treated since its last save, and cannot be again until the next."""
    lifted: bool = False
    """Counteracting has lifted its floors and locks."""
    cap: int | None = None
    """The highest stage that the outcome of its initial save allows."""
    arriving: bool = False
    """A new stage's damage is being dealt, which comes before its weaknesses and resistances."""
    answers: dict[str, int] = {}
    """The option that applies for each question or choice, by its words. Replaced, never changed in place."""
    relieved_until: int | None = None
    """A dose of its drug holds an addiction's conditions off until then."""
    stopped: tuple[Every, ...] = ()
    """The recurring effects that the GM has stopped. A stage's own are forgotten when the case leaves it."""

    def key(self) -> Hashable:
        flags = self.onset, self.lifted, self.cap, self.arriving, self.stopped
        return (
            id(self.affliction),
            self.dc,
            self.stage,
            self.streak,
            flags,
            *self.conditions.items(),
            (*self.answers.items(),),
        )

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return (
            (self.ends_at, Step.EXPIRY),
            (self.relieved_until, Step.RELIEF_ENDS),
            (self.next_at, Step.ONSET if self.onset else Step.INTERVAL),
        )

    @property
    def present_stage(self) -> int:
        """0 during onset."""
        return 0 if self.onset else self.stage

    @property
    def current(self) -> Stage:
        return self.affliction.track[self.stage - 1]

    def answer_to(self, decision: Decision) -> int:
        """The option that applies, which is the first until another is picked."""
        return self.answers.get(words_of(decision), 0)


class Stay(FromHarm, kw_only=True):
    """A creature's time in the zones of one affliction or toxin."""

    unkeyed = ("cause",)

    zone: Zone
    checks: int = 0
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), id(self.toxin), id(self.zone), self.checks

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.ZONE),)

    def keep_beat(self, at: int, step: Step) -> None:
        if self.next_at <= at:
            period = self.zone.period
            self.next_at = beat(self.next_at, period.seconds(int(period.amount.mean)), at, passed=step > Step.ZONE)


class FurtherDoses(FromHarm, kw_only=True):
    """Exposures that are still to come at a steady interval, in a question about several doses."""

    unkeyed = ("cause",)

    dc: Dice | None = None
    left: int
    every: int
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), id(self.toxin), self.dc, self.left, self.every

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.NEXT_DOSE),)


class Exposure(FromAffliction, kw_only=True, tag="exposure"):
    """An initial save that is still to be made."""

    unkeyed = ("cause",)

    dc: int
    next_at: int
    willing: bool = False
    """The victim takes it willingly, which is a failed save."""
    stage: int | None = None
    """It is caught at this stage with no save."""
    infused: bool = False
    """It ignores immunity to poison."""
    chain: Chain = ()

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.willing, self.stage, self.infused, self.chain


class CureSave(FromAffliction, kw_only=True, tag="cure save"):
    """The save that a major antidote or antiplague allows, which is still to be made."""

    unkeyed = ("cause",)

    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction)


class FromEffect(FromAffliction, kw_only=True):
    """Something that one of an affliction's effects set going. It may outlast the case."""

    unkeyed: ClassVar[tuple[str, ...]] = ("cause",)

    dc: int
    next_at: int


class Triggered(FromEffect, kw_only=True):
    """An effect that has been set off, and acts as soon as the present step is over."""

    effect: When
    chain: Chain = ()

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.effect, self.chain

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.TRIGGERED),)


class Attempting(FromEffect, kw_only=True, tag="attempt"):
    """An effect's own check, which is still to be made."""

    effect: Attempt
    chain: Chain = ()

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.effect, self.chain


class Recurrence(FromEffect, kw_only=True):
    """An effect that comes round by the clock, or with each turn."""

    effect: Every | When
    stage: int | None = None
    """The stage that it belongs to. None is all of them."""

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.effect, self.stage

    @property
    def step(self) -> Step:
        return (
            Step.TURN_START if isinstance(self.effect, When) and self.effect.trigger == "turn start" else Step.RECURRING
        )

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, self.step),)

    def keep_beat(self, at: int, step: Step) -> None:
        if isinstance(self.effect, When):
            self.next_at = beat(self.next_at, ROUND, at, passed=step > self.step)


class Reminder(FromEffect, kw_only=True):
    """Something that happens later, even to the dead."""

    timers = {"next_at": Timer.DEADLINE}
    unkeyed = ("cause", "after_death")

    effect: Later
    after_death: bool = False
    """It follows from the creature's death, so reviving it calls this off."""

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.effect

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.LATER),)


class Lasting(Running, kw_only=True):
    """Modifiers and the like that hold for a time of their own."""

    timers = {"ends_at": Timer.RESTARTED}
    unkeyed = ("cause",)

    effect: Temporary
    cause: Cause
    ends_at: int

    def key(self) -> Hashable:
        return self.effect

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.ends_at, Step.EXPIRY),)


class Immune(Running, kw_only=True):
    """The immunity that an affliction has left."""

    timers = {"ends_at": Timer.DEADLINE}

    to: str
    ends_at: int | None = None

    def key(self) -> Hashable:
        return self.to

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.ends_at, Step.EXPIRY),)


class Moving(FromHarm, kw_only=True, tag="moving"):
    """A step into a zone, or with no zone out of the one it is in, to be taken once earlier checks are made."""

    unkeyed = ("cause",)

    zone: Zone | None
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), id(self.toxin), id(self.zone)


class Retching(Running, kw_only=True, tag="retching"):
    """A save to ease a condition, which is still to be made."""

    unkeyed = ("cause",)

    condition: str
    dc: int
    next_at: int
    cause: Cause | None = None

    def key(self) -> Hashable:
        return self.condition, self.dc


class Delay(Running, kw_only=True, tag="delay"):
    """The last of the steps that a creature takes as it delays. It puts all that is still to come a round later."""

    unkeyed = ("cause",)

    next_at: int
    cause: None = None

    def key(self) -> Hashable:
        return ()


class Dose(Running, kw_only=True, tag="dose"):
    """One dose of a toxin, with attacks still to come."""

    unkeyed = ("cause",)

    toxin: Toxin
    cause: Cause
    attacks: int
    """How many are left."""
    next_at: int

    def key(self) -> Hashable:
        return id(self.toxin), self.attacks

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.ATTACK),)

    @property
    def about(self) -> str:
        return self.toxin.name


class HeldCondition(Running, kw_only=True):
    """A condition that belongs to the creature, not to a stage: timed if it has an end, otherwise lingering."""

    timers = {"next_at": Timer.RESTARTED, "ends_at": Timer.COMPARED}
    # The DC is read only when someone decides to retch.
    unkeyed = ("cause", "dc")

    name: str
    value: int | None = None
    ends_at: int | None = None
    next_at: int | None = None
    """When it next counts down, if it does so by the round; or calls for a recovery check; or lets a hero wake."""
    permanent: bool = False
    """Only the GM can remove it."""
    dc: int | None = None
    cause: Cause | None = None

    def key(self) -> Hashable:
        return self.name, self.value, self.permanent

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, self.step),) if self.ends_at is None else ((self.ends_at, Step.EXPIRY),)

    @property
    def step(self) -> Step:
        return Step.RECOVERY if self.name == DYING else Step.LATER if self.name == UNCONSCIOUS else Step.COUNTDOWN

    def keep_beat(self, at: int, step: Step) -> None:
        if self.next_at is not None:
            self.next_at = beat(self.next_at, ROUND, at, passed=step > self.step)


class Persistent(Running, kw_only=True):
    """Damage that comes each round until a flat check ends it."""

    damage: Damage
    next_at: int
    dealt: bool = False
    """This round's damage is done, and its flat check is next."""
    cause: Cause | None = None

    def key(self) -> Hashable:
        # The affliction behind it may forbid the flat check.
        return self.damage, self.dealt, self.cause and self.cause.about

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.PERSISTENT),)


BoostUnit = Literal["points", "levels", "dice"]


class Boost(Running, kw_only=True):
    """A bonus or penalty to saves, levels of Advantage or Disadvantage on them, or dice for Endurance."""

    timers = {"ends_at": Timer.DEADLINE}

    amount: int
    unit: BoostUnit = "points"
    label: str = "boost"
    type: BonusType | None = None
    against: str | None = None
    """A trait or a save. With neither this nor an `affliction`, it is for every save."""
    affliction: str | None = None
    """The name of the one affliction that it is against."""
    save: Save | None = None
    """The only save that it helps, if there is one."""
    ends_at: int | None = None
    always: bool = False

    def key(self) -> Hashable:
        return self.amount, self.unit, self.label, self.type, self.against, self.affliction, self.save, self.always

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.ends_at, Step.BOOST_ENDS),)

    @property
    def one_use(self) -> bool:
        return self.ends_at is None and not self.always

    @property
    def title(self) -> str:
        return self.label[:1].upper() + self.label[1:]

    @property
    def size(self) -> str:
        """`+2`, `Advantage` or `+3D`."""
        return (
            levels_in_words(self.amount) if self.unit == "levels" else f"{self.amount:+}{'D' * (self.unit == 'dice')}"
        )


class Blow(Running, kw_only=True):
    """Damage that counts as one hit on the dying track. Only one of persistent damage outlasts a step."""

    next_at: int = 0
    critical: bool = False
    dealt: int = 0
    struck: bool = False
    """It has already raised Dying."""
    halves: int = 2
    """How many halves of the damage rolled a basic save lets through."""

    def key(self) -> Hashable:
        return self.critical, self.dealt, self.struck, self.halves

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.BLOW_ENDS),)


class DailyHealing(Running, kw_only=True):
    """The body's own healing of toxicity, which runs while it has any."""

    next_at: int

    def key(self) -> Hashable:
        return ()

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.HEALING),)

    def keep_beat(self, at: int, step: Step) -> None:
        self.next_at = beat(self.next_at, DAY, at, passed=step > Step.HEALING)


class Rest(Running, kw_only=True):
    """A rest or a journey that is under way."""

    timers = dict.fromkeys(("began", "until", "next_at"), Timer.COMPARED)

    began: int
    until: int
    next_at: int
    """The next full hour since it began."""
    nightly: bool = False
    """Travel: only the last 8 hours of each day are rest."""

    def key(self) -> Hashable:
        return self.nightly

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((min(self.next_at, self.until), Step.REST),)

    def keep_beat(self, at: int, step: Step) -> None:
        self.next_at = beat(self.next_at, HOUR, at, passed=step > Step.REST)


Queued = Exposure | Moving | Retching | Dose | Attempting | CureSave | Delay
"""What waits its turn behind everything else that is due at its instant."""
Caused = Case | Stay | FurtherDoses | Queued | HeldCondition | Persistent | Triggered | Recurrence | Reminder | Lasting
"""What can be due to an affliction or a toxin."""
Subject = Caused | Immune | Boost | Blow | DailyHealing | Rest
"""Every kind of running thing."""
