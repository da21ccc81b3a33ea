"""The things that run on a creature: cases, stays, doses, conditions, boosts and the like.

Each one names its own timers and gives its own key, which is all that the clock and the odds need to know of it.
Times are seconds on the campaign's clock.
"""

from collections.abc import Hashable, Mapping
from enum import Enum, IntEnum, auto
from typing import ClassVar, TypeVar

from msgspec import Struct

from malady.model.affliction import Affliction, Stage
from malady.model.definition import Record
from malady.model.duration import DAY, HOUR, ROUND
from malady.model.effect_kinds import Effect
from malady.model.effects import Damage
from malady.model.feature import BonusType
from malady.model.toxin import Toxin
from malady.model.zone import Zone

E = TypeVar("E", bound=Effect)

TREATMENT = "treatment"
"""The label of a boost that ends with the case it is against."""


class Step(IntEnum):
    """The order of things at one instant."""

    PERSISTENT = auto()
    EXPIRY = auto()
    ONSET = auto()
    ZONE = auto()
    INTERVAL = auto()
    ATTACK = auto()
    HEALING = auto()
    REST = auto()
    COUNTDOWN = auto()
    QUEUED = auto()
    DONE = auto()


class Timer(Enum):
    """How the rules use a timer, which tells the odds how much about it they can forget."""

    RESTARTED = auto()
    """A step may set it afresh, and none reads it."""
    DEADLINE = auto()
    """It is set once, and none reads it."""
    COMPARED = auto()
    """A step may read its value."""


class Cause(Record, frozen=True, kw_only=True):
    """The case, dose or stay that something is due to, and whether the victim's player may know of it."""

    id: int | None = None
    """Unique among one creature's causes. None for an exposure that came to nothing."""
    about: str
    """The name of the affliction or toxin."""
    hidden: bool = False


class State(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that play changes and the campaign file stores. A change to its fields needs a migration."""


class Running(State, kw_only=True):
    """Something on a creature that time acts on.

    Every field must be in `timers`, in `unkeyed`, or change what `key` gives. A test fails on one that is not.
    """

    timers: ClassVar[Mapping[str, Timer]] = {"next_at": Timer.RESTARTED}
    unkeyed: ClassVar[tuple[str, ...]] = ()
    """The fields that cannot change the odds."""

    def key(self) -> Hashable:
        """Two of a kind with equal keys and equal timers have the same future, so the odds treat them as one."""
        raise NotImplementedError

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        """When each of its steps falls due, or None for one that is not coming. A queued thing has none of its own."""
        return ()

    def keep_beat(self, at: int, step: Step) -> None:
        """Carry a repeating timer that had nothing to do past this point, so that it is ready to matter again."""


def _beat(start: int, period: int, at: int, *, passed: bool) -> int:
    """The first beat from `at` on, or just after it if that instant's step has `passed`."""
    earliest = at + 1 if passed else at
    return start if start >= earliest else earliest + (start - earliest) % period


class FromAffliction(Running, kw_only=True):
    """Something that keeps the definition it began with, so that later edits to the compendium pass it by."""

    affliction: Affliction
    cause: Cause

    @property
    def about(self) -> str:
        return self.affliction.name


class Case(FromAffliction, kw_only=True):
    """One affliction on one creature."""

    timers = {"next_at": Timer.RESTARTED, "ends_at": Timer.DEADLINE}
    # The odds neither heal nor cleanse.
    unkeyed = ("cause", "unhealed", "cleansed")

    dc: int
    stage: int
    """During onset, the stage that is waiting."""
    onset: bool = False
    next_at: int | None = None
    ends_at: int | None = None
    streak: int = 0
    """Successes in a row, which a virulent affliction counts."""
    conditions: dict[str, int | None] = {}
    """Those that end with the stage. Replaced on entry, never changed in place."""
    unhealed: int = 0
    cleansed: bool = False

    def key(self) -> Hashable:
        return id(self.affliction), self.dc, self.stage, self.onset, self.streak, *self.conditions.items()

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return (self.ends_at, Step.EXPIRY), (self.next_at, Step.ONSET if self.onset else Step.INTERVAL)

    @property
    def current(self) -> Stage:
        return self.affliction.track[self.stage - 1]

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All that the affliction does at its present stage, which is nothing during onset."""
        return () if self.onset else self.affliction.effects_by_stage[self.stage - 1]

    def in_force(self, kind: type[E]) -> list[E]:
        """Its present effects of one kind."""
        return [effect for effect in self.effects if isinstance(effect, kind)]


class Stay(FromAffliction, kw_only=True):
    """A creature's time in the zones of one affliction."""

    unkeyed = ("cause",)

    zone: Zone
    checks: int = 0
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), id(self.zone), self.checks

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.ZONE),)

    def keep_beat(self, at: int, step: Step) -> None:
        if self.next_at <= at:
            period = self.zone.period
            self.next_at = _beat(self.next_at, period.seconds(int(period.amount.mean)), at, passed=step > Step.ZONE)


class Exposure(FromAffliction, kw_only=True, tag="exposure"):
    """An initial save that is still to be made."""

    unkeyed = ("cause",)

    dc: int
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), self.dc


class Moving(FromAffliction, kw_only=True, tag="moving"):
    """A step into a zone, or with no zone out of the one it is in, to be taken once earlier checks are made."""

    unkeyed = ("cause",)

    zone: Zone | None
    next_at: int

    def key(self) -> Hashable:
        return id(self.affliction), id(self.zone)


class Retching(Running, kw_only=True, tag="retching"):
    """A save to ease a condition, which is still to be made."""

    unkeyed = ("cause",)

    condition: str
    dc: int
    next_at: int
    cause: Cause | None = None

    def key(self) -> Hashable:
        return self.condition, self.dc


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
    """When it next counts down, if it does so by the round."""
    dc: int | None = None
    cause: Cause | None = None

    def key(self) -> Hashable:
        return self.name, self.value

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.COUNTDOWN),) if self.ends_at is None else ((self.ends_at, Step.EXPIRY),)

    def keep_beat(self, at: int, step: Step) -> None:
        if self.next_at is not None:
            self.next_at = _beat(self.next_at, ROUND, at, passed=step > Step.COUNTDOWN)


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


class Boost(Running, kw_only=True):
    """A bonus or penalty to saves."""

    timers = {"ends_at": Timer.DEADLINE}

    amount: int
    label: str = "boost"
    type: BonusType | None = None
    against: str | None = None
    """A trait, a save or an affliction's name. None is every save."""
    ends_at: int | None = None
    """None is one use."""

    def key(self) -> Hashable:
        return self.amount, self.label, self.type, self.against

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.ends_at, Step.EXPIRY),)


class DailyHealing(Running, kw_only=True):
    """The body's own healing of toxicity, which runs while it has any."""

    next_at: int

    def key(self) -> Hashable:
        return ()

    def due(self) -> tuple[tuple[int | None, Step], ...]:
        return ((self.next_at, Step.HEALING),)

    def keep_beat(self, at: int, step: Step) -> None:
        self.next_at = _beat(self.next_at, DAY, at, passed=step > Step.HEALING)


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
        self.next_at = _beat(self.next_at, HOUR, at, passed=step > Step.REST)


Queued = Exposure | Moving | Retching | Dose
"""What waits its turn behind everything else that is due at its instant."""
Caused = Case | Stay | Queued | HeldCondition | Persistent
"""What can be due to an affliction or a toxin."""
Subject = Caused | Boost | DailyHealing | Rest
"""Every kind of running thing."""
