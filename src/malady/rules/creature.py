"""A creature and everything that is running on it. Times are seconds on the campaign's clock."""

from copy import copy
from typing import Protocol

from msgspec import Struct, field

from malady.model.affliction import Affliction, Save, Stage
from malady.model.dice import Pool
from malady.model.effects import Damage, Lock
from malady.model.names import fold
from malady.model.pack import Pack
from malady.model.toxin import Toxin
from malady.model.zone import Zone


class Cause(Protocol):
    """What something is due to, and whether the victim's player may know."""

    @property
    def about(self) -> str | None: ...

    @property
    def hidden(self) -> bool: ...


class State(Struct, kw_only=True, omit_defaults=True):
    pass


class Afflicting(State, kw_only=True):
    """Something that carries its own copy of an affliction, so that later edits to the compendium pass it by."""

    affliction: Affliction
    hidden: bool = False

    @property
    def about(self) -> str:
        return self.affliction.name


class Case(Afflicting, kw_only=True):
    """One affliction on one creature."""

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

    @property
    def current(self) -> Stage:
        return self.affliction.track[self.stage - 1]

    @property
    def locks(self) -> tuple[Lock, ...]:
        """Those in force now."""
        return () if self.onset else (*self.affliction.locks, *self.current.locks)


class Stay(Afflicting, kw_only=True):
    """A creature's time in the zones of one affliction."""

    zone: Zone
    checks: int = 0
    next_at: int


class Exposure(Afflicting, kw_only=True, tag=True):
    """An initial save that is still to be made."""

    dc: int
    next_at: int


class Moving(Afflicting, kw_only=True, tag=True):
    """A step into a zone, or with no zone out of the one it is in, to be taken once earlier checks are made."""

    zone: Zone | None
    next_at: int


class Retching(State, kw_only=True, tag=True):
    condition: str
    dc: int
    next_at: int
    about: str | None = None
    hidden: bool = False


class Dose(State, kw_only=True, tag=True):
    toxin: Toxin
    attacks: int
    """How many are left."""
    next_at: int
    hidden: bool = False

    @property
    def about(self) -> str:
        return self.toxin.name


class HeldCondition(State, kw_only=True):
    """A condition that belongs to the creature, not to a stage: timed if it has an end, otherwise lingering."""

    name: str
    value: int | None = None
    ends_at: int | None = None
    next_at: int | None = None
    """When it next counts down, if it does so by the round."""
    dc: int | None = None
    about: str | None = None
    hidden: bool = False


class Persistent(State, kw_only=True):
    damage: Damage
    next_at: int
    dealt: bool = False
    """This round's damage is done, and its flat check is next."""
    about: str | None = None
    hidden: bool = False


TREATMENT = "treatment"
"""The label of a boost that ends with the case it is against."""


class Boost(State, kw_only=True):
    amount: int
    label: str = "boost"
    against: str | None = None
    """A trait, a save or an affliction's name. None is every save."""
    ends_at: int | None = None
    """None is one use."""


class Rest(State, kw_only=True):
    began: int
    until: int
    next_at: int
    """The next full hour since it began."""
    nightly: bool = False
    """Travel: only the last 8 hours of each day are rest."""


class Hit(State, kw_only=True):
    """Rolled damage, remembered so that the GM can overtype it."""

    at: int
    damage: Damage
    dealt: int
    about: str | None = None
    hidden: bool = False


Queued = Exposure | Moving | Retching | Dose


class Creature(State, kw_only=True):
    id: int = 0
    name: str
    fortitude: int = 0
    reflex: int = 0
    will: int = 0
    level: int = 1
    full_hp: int | None = None
    """Maximum hit points before Drained."""
    own_dice: bool = False
    foe: bool = False
    immune: tuple[str, ...] = ()
    resist: dict[str, int] = {}
    weak: dict[str, int] = {}
    con: int | None = None
    endurance: Pool | None = None
    max_wounds: int = 1
    max_fatigue: int | None = None
    venom: Pack | None = None
    """What its bite carries: one affliction or toxin, in a pack so that a saved file can tell which."""

    hp: int | None = None
    damage: int = 0
    drained: int = 0
    """The points of Drained that its hit points already account for."""
    died_at: int | None = None
    toxicity: int = 0
    fatigue: int = 0
    held_fatigue: int = 0
    """The part of its Fatigue that rest leaves alone while it has toxicity."""
    wounds: int = 0
    heals_at: int | None = None

    # Each list is in the order things began, which is the order they take within a step.
    cases: list[Case] = []
    stays: list[Stay] = []
    doses: list[Dose] = []
    held: list[HeldCondition] = []
    persistent: list[Persistent] = []
    boosts: list[Boost] = []
    queue: list[Queued] = []
    rest: Rest | None = None

    initiative: int | None = None
    ahead: int = field(default=0, name="lead")
    """How far its own time runs ahead of the clock: a round once its turn has ended, otherwise nothing."""
    pending_check: tuple[int, str] | None = field(default=None, name="asked")
    """The id of its pending check, and what that check was when the id was given."""
    hits: tuple[Hit, ...] = ()
    """Forgotten once its hit points have been healed or edited."""
    overkill: int = 0
    """The damage and Drained that found it with no hit points left to lose."""
    before_check: "Creature | None" = None
    """Itself just before its latest check, for a reroll."""

    @property
    def dead(self) -> bool:
        return self.died_at is not None

    @property
    def carried(self) -> Affliction | Toxin | None:
        return (self.venom.afflictions or self.venom.toxins)[0] if self.venom else None

    @property
    def hp_per_level(self) -> int:
        return max(self.level, 1)

    @property
    def max_hp(self) -> int | None:
        return None if self.full_hp is None else max(self.full_hp - self.drained * self.hp_per_level, 0)

    def lose_hp(self, amount: int) -> int:
        """Returns how many it had to lose."""
        if self.hp is None:
            return 0
        lost = min(amount, self.hp)
        self.hp -= lost
        self.overkill += amount - lost
        return lost

    def forget_hits(self) -> None:
        self.hits, self.overkill = (), 0

    def save(self, save: Save) -> int:
        return self.fortitude if save == "fortitude" else self.reflex if save == "reflex" else self.will

    def case(self, name: str) -> Case | None:
        key = fold(name)
        for case in self.cases:
            if case.affliction.key == key:
                return case
        return None

    def stay(self, name: str) -> Stay | None:
        """Its stay in the zones of the named affliction."""
        key = fold(name)
        for stay in self.stays:
            if stay.affliction.key == key:
                return stay
        return None

    def copy(self) -> "Creature":
        """A twin that steps can change without touching this one. It has no reroll of its own."""
        twin = copy(self)
        twin.before_check = None
        twin.cases = [copy(case) for case in self.cases]
        twin.stays = [copy(stay) for stay in self.stays]
        twin.doses = [copy(dose) for dose in self.doses]
        twin.held = [copy(held) for held in self.held]
        twin.persistent = [copy(persistent) for persistent in self.persistent]
        twin.boosts = [copy(boost) for boost in self.boosts]
        twin.queue = [copy(queued) for queued in self.queue]
        twin.rest = self.rest and copy(self.rest)
        return twin

    def shift(self, seconds: int) -> None:
        """Move everything that is due by the same amount."""
        for timer in (*self.cases, *self.stays, *self.doses, *self.held, *self.persistent, *self.queue):
            if timer.next_at is not None:
                timer.next_at += seconds
        endings: list[Case | HeldCondition | Boost] = [*self.cases, *self.held, *self.boosts]
        for ending in endings:
            if ending.ends_at is not None:
                ending.ends_at += seconds
        if self.heals_at is not None:
            self.heals_at += seconds
        if self.rest:
            self.rest.began += seconds
            self.rest.until += seconds
            self.rest.next_at += seconds
