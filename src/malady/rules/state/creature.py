"""A creature in play: its sheet, the harm it has taken, and everything that is running on it."""

from collections.abc import Hashable, Sequence
from copy import copy
from typing import ClassVar, Literal, TypeVar

from malady.model.affliction import Affliction
from malady.model.definition import Record
from malady.model.effect_kinds import BaseEffect, Cap, Effect, Restriction
from malady.model.harm import Damage
from malady.model.names import fold
from malady.model.pack import Pack
from malady.model.sheet import Sheet
from malady.model.toxin import Toxin
from malady.rules.afflictions.branches import applying
from malady.rules.state.ongoing import (
    Blow,
    Boost,
    Case,
    Cause,
    Caused,
    DailyHealing,
    Dose,
    Exposure,
    FromAffliction,
    FromHarm,
    FurtherDoses,
    HeldCondition,
    Immune,
    Lasting,
    Persistent,
    Queued,
    Recurrence,
    Reminder,
    Rest,
    Stay,
    Subject,
    Triggered,
)
from malady.rules.state.timers import State
from malady.rules.state.trail import ByHand, CheckRolled, Die, Stretch, unpacked

_LISTS = (
    "cases",
    "stays",
    "doses",
    "held",
    "persistent",
    "boosts",
    "recurring",
    "reminders",
    "lasting",
    "immunities",
    "triggered",
    "queue",
)
E = TypeVar("E", bound=BaseEffect)


class Hit(State, kw_only=True):
    """Rolled damage, remembered so that the GM can overtype it."""

    at: int
    damage: Damage
    dealt: int
    cause: Cause | None = None

    @property
    def about(self) -> str | None:
        return self.cause.about if self.cause else None


class Coating(State, kw_only=True):
    """The one dose of poison on a creature's weapon."""

    affliction: Affliction | None = None
    toxin: Toxin | None = None
    dc: int | None = None
    features: tuple[str, ...] = ()
    """Those of whoever applied it."""
    ends_at: int | None = None

    @property
    def harm(self) -> Affliction | Toxin:
        harm = self.affliction or self.toxin
        assert harm
        return harm


Grade = Literal["lesser", "moderate", "greater", "major"]
Use = Literal["elixir", "potion", "drug", "coating", "other"]


class Supply(Record, frozen=True, kw_only=True):
    """Doses of one thing from one maker. The last of a name stays at a count of 0, since no count is no limit."""

    name: str
    use: Use
    count: int = 0
    dc: int | None = None
    grade: Grade | None = None

    @property
    def label(self) -> str:
        return self.name + f" ({self.grade})" * bool(self.grade) + f" (DC {self.dc})" * (self.dc is not None)


class Checkpoint(State, kw_only=True):
    """A creature as it was just before a step, and the moves from there to the next checkpoint."""

    at: int
    before: "Creature"
    packed: tuple[Stretch, ...] = ()
    """The earlier moves, if there are many."""
    moves: list[Die | ByHand] = []


class Trail(State, kw_only=True):
    """How a creature came to be as it is, since it was last changed by hand in a way that cannot be played again."""

    checkpoints: list[Checkpoint] = []
    since: int = 0
    """The earliest time that it can be taken back to. This moves on as old checkpoints are dropped."""
    kept: list[Die] = []
    """Results that a correction took back, in order of time, to be used if the same rolls come round again."""
    kept_packed: tuple[Stretch, ...] = ()
    """The later of those, if there are many."""

    @property
    def moves(self) -> list[Die | ByHand]:
        return [move for point in self.checkpoints for move in (*unpacked(point.packed), *point.moves)]

    @property
    def latest_moves(self) -> list[Die | ByHand]:
        """Enough of the moves to find the last of each sort, with nothing unpacked."""
        moves: list[Die | ByHand] = []
        for point in self.checkpoints:
            moves += [*(die for stretch in point.packed for die in stretch.latest), *point.moves]
        return moves

    def latest_check(self) -> CheckRolled | None:
        """The check that a reroll means unless told otherwise: the last that someone rolled or was to roll."""
        checks = [move for move in self.latest_moves if isinstance(move, CheckRolled)]
        return next((check for check in reversed(checks) if check.own), checks[-1] if checks else None)


class Creature(State, kw_only=True):
    unkeyed: ClassVar[tuple[str, ...]] = (
        *("id", "name", "sheet", "own_dice", "foe", "own_venoms", "coating"),  # No step changes these,
        *("supplies", "quarantined", "examined", "survived"),  # or reads these.
        *("hp", "damage", "overkill"),  # The odds add damage up along the way, and keep it out of their states.
        *("causes", "concealed", "told", "notices", "noted", "pending_check", "hits", "trail"),  # No step reads these,
        *("initiative", "ahead", "fell_at", "turn_started_at"),  # and only an encounter reads these.
    )
    """The fields that `key` leaves out. A test fails on any other that it misses."""

    id: int = 0
    name: str
    sheet: Sheet
    own_dice: bool = False
    foe: bool = False
    own_venoms: Pack | None = None
    """Whatever its sheet says that it carries and the compendium does not hold."""

    coating: Coating | None = None
    supplies: tuple[Supply, ...] = ()
    quarantined: bool = False
    """By the GM's hand. An outbreak's standing order does not set this."""
    examined: tuple[tuple[int, int], ...] = ()
    """The id of each healer who has tried to diagnose it lately, and when."""
    survived: tuple[str, ...] = ()
    """The afflictions of which it has had a case that ended."""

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
    """Those that toxicity caused."""
    ordinary_wounds: int = 0
    addictions: dict[str, int] = {}
    """The highest stage that it ever had of each addiction. Replaced, never changed in place."""

    # Each list is in the order things began, which is the order they take within a step.
    cases: list[Case] = []
    stays: list[Stay] = []
    doses: list[Dose] = []
    held: list[HeldCondition] = []
    persistent: list[Persistent] = []
    boosts: list[Boost] = []
    recurring: list[Recurrence] = []
    reminders: list[Reminder] = []
    lasting: list[Lasting] = []
    immunities: list[Immune] = []
    triggered: list[Triggered] = []
    queue: list[Queued] = []
    blow: Blow | None = None
    daily_healing: DailyHealing | None = None
    further_doses: FurtherDoses | None = None
    rest: Rest | None = None

    causes: int = 0
    """The id of its latest case, dose or stay."""
    concealed: tuple[Cause, ...] = ()
    """The causes that were hidden after they began, whose earlier events its player may no longer see."""
    told: tuple[tuple[int | None, str], ...] = ()
    """The words of hidden cases that the GM has passed on to its player, each with its cause's id."""
    notices: dict[str, int] = {}
    """What the GM has still to act on, and when each last came. Replaced, never changed in place."""
    noted: dict[str, int] = {}
    """Those that the GM has seen to, so that a correction does not bring them back."""
    initiative: int | None = None
    ahead: int = 0
    """How far its own time runs ahead of the clock: a round once its turn has ended, otherwise nothing."""
    fell_at: int | None = None
    """It began dying then, during someone's turn, and is still to be moved in the turn order."""
    turn_started_at: int | None = None
    """When it last took a step that belongs to the start of a turn, such as a recovery check."""
    pending_check: tuple[int, str] | None = None
    """The id of the check that waits for its dice, and what that check was when the id was given."""
    hits: tuple[Hit, ...] = ()
    """Forgotten once its hit points have been healed or edited."""
    overkill: int = 0
    """The damage and Drained that found it with no hit points left to lose."""
    trail: Trail | None = None

    @classmethod
    def healthy(cls, sheet: Sheet) -> "Creature":
        return cls(name=sheet.name, sheet=sheet, hp=sheet.hp)

    @property
    def dead(self) -> bool:
        return self.died_at is not None

    @property
    def max_hp(self) -> int | None:
        sheet = self.sheet
        return None if sheet.hp is None else max(sheet.hp - self.drained * sheet.hp_per_level, 0)

    def lose_hp(self, amount: int) -> int:
        """Take hit points away, and return how many it had to lose."""
        if self.hp is None:
            return 0
        lost = min(amount, self.hp)
        self.hp -= lost
        self.overkill += amount - lost
        return lost

    def lose_condition(self, name: str) -> None:
        """Take it off, whatever gives it."""
        self.held = [held for held in self.held if held.name != name]
        for case in self.cases:
            case.conditions = {other: value for other, value in case.conditions.items() if other != name}

    def forget_hits(self) -> None:
        self.hits, self.overkill = (), 0

    def new_cause(self, harm: Affliction | Toxin, *, hidden: bool) -> Cause:
        self.causes += 1
        return Cause(id=self.causes, about=harm.name, hidden=hidden, deadly="death" in harm.traits)

    def case(self, name: str) -> Case | None:
        key = fold(name)
        for case in self.cases:
            if case.affliction.key == key:
                return case
        return None

    def own_venom(self, name: str) -> Affliction | Toxin | None:
        pack = self.own_venoms or Pack()
        own: list[Affliction | Toxin] = [*pack.afflictions, *pack.toxins]
        return next((harm for harm in own if harm.key == fold(name)), None)

    def stay(self, name: str) -> Stay | None:
        """Its stay in the zones of the named affliction or toxin."""
        key = fold(name)
        for stay in self.stays:
            if stay.harm.key == key:
                return stay
        return None

    @property
    def all_wounds(self) -> int:
        return self.wounds + self.ordinary_wounds

    def effects_of(self, case: Case) -> Sequence[Effect]:
        """All that a case does to this creature as things stand, which is nothing during onset."""
        effects: Sequence[Effect] = () if case.onset else case.affliction.effects_by_stage[case.stage - 1]
        if case.affliction.branches:
            effects = [*applying(effects, self.sheet.traits, case.answer_to)]
        if case.cap and not case.onset:
            effects = [*effects, Cap(stage=case.cap)]
        return [effect for effect in effects if not isinstance(effect, Restriction)] if case.lifted else effects

    def in_force(self, kind: type[E], case: Case) -> list[E]:
        """A case's present effects of one kind."""
        return [effect for effect in self.effects_of(case) if isinstance(effect, kind)]

    @property
    def has_effects(self) -> bool:
        """Whether anything on it has effects beyond the short fields, such as a modifier, weakness or trigger."""
        for case in self.cases:
            if not case.affliction.plain:
                return True
        return bool(self.lasting)

    def all_in_force(self, kind: type[E]) -> list[tuple[E, Case | Lasting]]:
        """Every present effect of a kind that has no short field, each with what is giving it."""
        if not self.has_effects:
            return []
        found: list[tuple[E, Case | Lasting]] = [
            (effect, case) for case in self.cases for effect in self.effects_of(case) if isinstance(effect, kind)
        ]
        return found + [
            (effect, held) for held in self.lasting for effect in held.effect.effects if isinstance(effect, kind)
        ]

    def running(self) -> list[Subject]:
        """Everything under way, the queue aside. The odds count on only persistent damage coming before stays."""
        things: list[Subject] = [*self.persistent, *self.stays, *self.cases, *self.doses, *self.held, *self.boosts]
        if self.recurring or self.reminders or self.lasting or self.triggered:
            things += [*self.recurring, *self.reminders, *self.lasting, *self.triggered]
        things += self.immunities
        if self.blow:
            things.append(self.blow)
        if self.daily_healing:
            things.append(self.daily_healing)
        if self.rest:
            things.append(self.rest)
        if self.further_doses:
            things.append(self.further_doses)
        return things

    def caused(self) -> list[Caused]:
        """Everything on it that can point back to an affliction or a toxin."""
        return [
            *self.cases,
            *self.stays,
            *self.doses,
            *self.queue,
            *self.held,
            *self.persistent,
            *self.recurring,
            *self.reminders,
            *self.lasting,
            *self.triggered,
            *filter(None, [self.further_doses]),
        ]

    def threats(self) -> list[Affliction]:
        """The staged afflictions that it has, or is about to make a save against."""
        things = (thing for thing in self.caused() if isinstance(thing, Case | Exposure | FromHarm))
        return [thing.affliction for thing in things if thing.affliction]

    def afflictions(self) -> list[Affliction]:
        """Those, and any whose effects outlast its case."""
        things = (thing for thing in self.caused() if isinstance(thing, FromAffliction | FromHarm))
        return [thing.affliction for thing in things if thing.affliction]

    def key(self) -> Hashable:
        """All that a step can change and a later step can read, but for the times on its timers.

        The odds tell states apart by it.
        """
        key: list[Hashable] = [self.died_at is None, len(self.queue), self.drained, self.toxicity, self.fatigue]
        key += self.held_fatigue, self.wounds, self.ordinary_wounds, (*self.addictions.items(),)
        for thing in self.running() + self.queue:
            key += type(thing), thing.key()
            for timer in thing.timers:
                key.append(getattr(thing, timer) is None)
        return tuple(key)

    def copy(self) -> "Creature":
        """Make a twin that steps can change without touching this one. It has no trail of its own."""
        twin = copy(self)
        twin.trail = None
        for name in _LISTS:
            things = getattr(self, name)
            setattr(twin, name, [*map(copy, things)] if things else [])
        if self.blow or self.daily_healing or self.rest:
            twin.blow, twin.daily_healing, twin.rest = copy(self.blow), copy(self.daily_healing), copy(self.rest)
        twin.further_doses = self.further_doses and copy(self.further_doses)
        return twin

    def versions(self) -> list["Creature"]:
        """Itself, and each earlier self that a correction could bring back."""
        return [self, *(point.before for point in self.trail.checkpoints)] if self.trail else [self]

    def shift(self, seconds: int) -> None:
        """Move every timer by the same amount."""
        for thing in (*self.running(), *self.queue):
            for timer in thing.timers:
                if (at := getattr(thing, timer)) is not None:
                    setattr(thing, timer, at + seconds)
