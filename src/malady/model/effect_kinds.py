"""Every kind of effect that an affliction can have, as data. `rules/afflictions/effects.py` carries them out.

An effect says what happens. One that holds other effects says when they happen, or on what condition.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec.structs import asdict, force_setattr, replace

from malady.model import limits
from malady.model.definition import Record
from malady.model.duration import Duration, at_least_a_second
from malady.model.errors import InvalidInputError
from malady.model.harm import Condition, Damage, Lock
from malady.model.names import checked, counted, listed, term
from malady.model.saves import SAVES, USUAL_STAGE, BonusType, DegreeName, Save
from malady.model.voice import PLAIN, Voice

Healing = Literal["halved", "blocked"]
Trigger = Literal[
    "damage", "turn start", "turn end", "initiative", "rest", "condition", "death", "failed save", "control"
]
TimeOfDay = Literal["midnight", "dawn", "noon", "dusk"]

_ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ITSELF = "itself"
"""What a modifier is against if it counts only on saves against its own affliction, the initial save included."""

_FEW_PERIODS = 6
"""With more possible lengths than this, a repeating timer has too many phases to be worth trying to solve."""


class Moment(Enum):
    """When an effect acts. On entering a stage, the first three come in this order."""

    ENTERING = auto()
    """Before the stage is announced, so that the announcement can list it."""
    ENTERED = auto()
    AFTERMATH = auto()
    """Once the stage's damage is dealt and its Drained has taken its hit points."""
    THROUGHOUT = auto()
    """For as long as the stage lasts. The rules that it bears on ask for it with `Creature.in_force`."""
    EXPOSURE = auto()
    """On exposure, before there is a case. It belongs to the affliction and not to a stage."""
    BRANCH = auto()
    """It only picks which of its own effects apply, and they act at their own moments."""


class BaseEffect(Record, frozen=True, kw_only=True, tag_field="kind"):
    """What each kind of effect must say about itself. None of it has a default, so that none can be forgotten."""

    moment: ClassVar[Moment]

    @property
    def exact(self) -> bool:
        """Whether the exact solver can take it. If not, odds that involve it are sampled from the real engine."""
        raise NotImplementedError

    def words(self, voice: Voice) -> str:
        """What it does, in words that the grammar reads back."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.words(PLAIN)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        """The effects that it holds."""
        return ()


class Solvable(BaseEffect, frozen=True, kw_only=True):
    """An effect that reads and changes only what is in the odds' key."""

    @property
    def exact(self) -> bool:
        return True


# What happens at once


class GiveCondition(Solvable, frozen=True, kw_only=True, tag="condition"):
    moment = Moment.ENTERING

    condition: Condition
    permanent: bool = False

    def words(self, voice: Voice) -> str:
        name = self.condition.name
        return f"{'permanently ' * self.permanent}{voice.own(name, 'condition')}{str(self.condition)[len(name) :]}"


class DealDamage(Solvable, frozen=True, kw_only=True, tag="damage"):
    moment = Moment.ENTERED

    damage: Damage

    def words(self, voice: Voice) -> str:
        return f"{str(self.damage).removesuffix(self.damage.type)}{voice.own(self.damage.type, 'type')} damage"


class Kill(Solvable, frozen=True, kw_only=True, tag="dead"):
    moment = Moment.AFTERMATH

    def words(self, voice: Voice) -> str:
        return "dies"


class MoveStage(Solvable, frozen=True, kw_only=True, tag="move"):
    """Send the case `to` a stage, or up or down `by` some. Stage 0 or below ends it."""

    moment = Moment.AFTERMATH

    to: int | None = None
    by: int = 0

    def __post_init__(self) -> None:
        limits.within("A stage", self.to, 0, limits.STAGES)
        limits.within("A move between stages", self.by, -limits.STAGES, limits.STAGES)
        if (self.to is None) == (not self.by):
            raise InvalidInputError("A move needs either a stage to go to or a number to move by. Give one of the two")

    def words(self, voice: Voice) -> str:
        if self.to is None:
            return f"the stage {'rises' if self.by > 0 else 'falls'} by {abs(self.by)}"
        return f"goes to stage {self.to}" if self.to else "the affliction ends"


class Expose(Solvable, frozen=True, kw_only=True, tag="expose"):
    """Expose the victim to another affliction, found by name. With a `stage`, it is caught there with no save."""

    moment = Moment.AFTERMATH

    affliction: str
    dc: int | None = None
    """If neither this nor the other affliction gives a DC, the case's is used."""
    stage: int | None = None

    def __post_init__(self) -> None:
        checked(self.affliction)
        limits.within("A DC", self.dc)
        limits.within("A stage", self.stage, 1, limits.STAGES)

    def words(self, voice: Voice) -> str:
        name, dc = voice.own(self.affliction, "name"), "" if self.dc is None else f" (DC {self.dc})"
        return f"catches {name} at stage {self.stage}{dc}" if self.stage else f"is exposed to {name}{dc}"


class Attempt(Solvable, frozen=True, kw_only=True, tag="check"):
    """A save or flat check of the effect's own. A critical result with no effects of its own has the plain one's."""

    moment = Moment.ENTERED

    save: Save | Literal["flat"]
    dc: int | None = None
    """None is the case's."""
    failure: "tuple[Effect, ...]" = ()
    critical_failure: "tuple[Effect, ...]" = ()
    success: "tuple[Effect, ...]" = ()
    basic: bool = False
    """A failure's damage is doubled by a critical failure and halved by a success. A critical success avoids it."""

    def __post_init__(self) -> None:
        limits.within("A DC", self.dc)
        if self.basic and (self.save == "flat" or not self.damage or any(hit.damage.persistent for hit in self.damage)):
            raise InvalidInputError("A basic save needs a save, and damage on a failure that is not persistent")
        if self.save == "flat" and self.dc is None:
            raise InvalidInputError("A flat check needs a DC. Give one")
        _require_momentary("A check", self.inner)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return (*self.failure, *self.critical_failure, *self.success)

    @property
    def damage(self) -> tuple[DealDamage, ...]:
        return tuple(effect for effect in self.failure if isinstance(effect, DealDamage))

    def stakes(self, voice: Voice = PLAIN) -> str:
        results = {"failure": self.failure, "critical failure": self.critical_failure, "success": self.success}
        return "; ".join(f"on a {degree}, {voice.after(effects)}" for degree, effects in results.items() if effects)

    def words(self, voice: Voice) -> str:
        check = "flat check" if self.save == "flat" else f"{'basic ' * self.basic}{self.save.capitalize()} save"
        return f"a {'' if self.dc is None else f'DC {self.dc} '}{check} ({self.stakes(voice)})"


class Temporary(Solvable, frozen=True, kw_only=True, tag="temporary"):
    """Modifiers, weaknesses and the like that hold for a time of their own, whatever becomes of the stage."""

    moment = Moment.ENTERED

    duration: Duration
    effects: "tuple[Modifier | Advantage | Disadvantage | Weakness | Resistant | Cannot, ...]"

    def __post_init__(self) -> None:
        at_least_a_second("A temporary effect", self.duration)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return self.effects

    def words(self, voice: Voice) -> str:
        return f"{voice.before(self.effects)} for {self.duration}"


class Announce(Solvable, frozen=True, kw_only=True, tag="announce"):
    """Something for the GM to tell, such as "turns into a wolf". It comes for the dead too."""

    moment = Moment.ENTERED

    text: str

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InvalidInputError("An announcement needs some words. Give them")

    def words(self, voice: Voice) -> str:
        return voice.announcement(self.text)


class Later(BaseEffect, frozen=True, kw_only=True, tag="later"):
    """Something put on the clock, for the dead too, `after` a time or `at` the next such time of day."""

    moment = Moment.ENTERED

    after: Duration | None = None
    at: TimeOfDay | None = None
    announce: str | None = None
    """What the GM is told then."""
    effects: "tuple[Effect, ...]" = ()

    def __post_init__(self) -> None:
        if (self.after is None) == (self.at is None) or not (self.announce or self.effects):
            raise InvalidInputError("A later effect needs one of after and at, and something to announce or do")
        at_least_a_second("A later effect", self.after)
        _require_momentary("A later effect", self.effects)

    @property
    def exact(self) -> bool:
        # The solver's states do not know the time of day.
        return not (self.at and self.effects)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return self.effects

    def words(self, voice: Voice) -> str:
        what = voice.timed(self.announce, self.effects)
        return f"{what} after {self.after}" if self.after else f"{what} at the next {self.at}"


# What holds while the stage does


class _OnRolls(Solvable, frozen=True, kw_only=True):
    moment = Moment.THROUGHOUT

    if TYPE_CHECKING:
        to: str
        against: str | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "to", term(checked(self.to, "What a modifier is to")))

    def covers(self, statistic: str) -> bool:
        if self.to == "checks":
            return statistic not in ("ac", "speed", "damage", "dcs")
        return self.to == statistic or (self.to == "saves" and statistic in SAVES)

    def _rolls(self, voice: Voice) -> str:
        words = voice.own(statistic_name(self.to), "statistic")
        if not self.against:
            return words
        return f"{words} against {'this affliction' if self.against == ITSELF else voice.own(self.against, 'against')}"


class Modifier(_OnRolls, frozen=True, kw_only=True, tag="modifier"):
    """A bonus or penalty. One to saves is added to them, and any other is totalled and shown."""

    amount: int
    type: BonusType | None = None
    to: str
    """`checks` (all of them), `saves`, one save, `attacks`, `perception`, `skills`, `ac`, `speed`, or other words."""
    against: str | None = None
    """It holds only against this. Saves against an affliction get it if this is one of its traits, or its name."""

    def __post_init__(self) -> None:
        limits.within("A modifier", self.amount, -limits.MODIFIER, limits.MODIFIER)
        super().__post_init__()

    def words(self, voice: Voice) -> str:
        size = f"{self.amount:+}"
        if self.type:
            size += f"{'-foot' * (self.to == 'speed')} {self.type} {'penalty' if self.amount < 0 else 'bonus'}"
        return f"{size} to {self._rolls(voice)}"


class _Levels(_OnRolls, frozen=True, kw_only=True):
    """Levels of Advantage or Disadvantage. `to` and `against` are as in a `Modifier`."""

    sign: ClassVar[int]

    levels: int = 1
    to: str = "saves"
    against: str | None = None
    twice: bool = False
    """It is worded "roll twice", which is one level however many sources say so."""

    def __post_init__(self) -> None:
        limits.within("A number of levels", self.levels, 1, 1 if self.twice else limits.MODIFIER)
        super().__post_init__()

    @property
    def amount(self) -> int:
        """Its levels, counting Disadvantage below 0."""
        return self.sign * self.levels

    def words(self, voice: Voice) -> str:
        if self.twice:
            return f"rolls twice and takes the {'better' if self.sign > 0 else 'worse'} on {self._rolls(voice)}"
        return f"{levels_in_words(self.amount)} on {self._rolls(voice)}"


class Advantage(_Levels, frozen=True, kw_only=True, tag="advantage"):
    sign = 1


class Disadvantage(_Levels, frozen=True, kw_only=True, tag="disadvantage"):
    sign = -1


def levels_in_words(amount: int) -> str:
    """`Advantage`, or for -2, `2 levels of Disadvantage`."""
    name = "Advantage" if amount > 0 else "Disadvantage"
    return name if abs(amount) == 1 else f"{counted(abs(amount), 'level')} of {name}"


class _Defence(Solvable, frozen=True, kw_only=True):
    moment = Moment.THROUGHOUT

    type: str
    amount: int

    def __post_init__(self) -> None:
        limits.within("A resistance or weakness", self.amount, 1)
        force_setattr(self, "type", term(checked(self.type, "A damage type")))


class Weakness(_Defence, frozen=True, kw_only=True, tag="weakness"):
    def words(self, voice: Voice) -> str:
        return f"weakness {self.amount} to {voice.own(self.type, 'defence')}"


class Resistant(_Defence, frozen=True, kw_only=True, tag="resistance"):
    def words(self, voice: Voice) -> str:
        return f"resistance {self.amount} to {voice.own(self.type, 'defence')}"


class Cannot(Solvable, frozen=True, kw_only=True, tag="cannot"):
    """Something that the victim cannot do, such as `speak` or `be woken`. It is listed with all else in force."""

    moment = Moment.THROUGHOUT

    do: str

    def __post_init__(self) -> None:
        checked(self.do, "What the victim cannot do")

    def words(self, voice: Voice) -> str:
        return f"cannot {voice.own(self.do, 'deed')}"


class LockCondition(Solvable, frozen=True, kw_only=True, tag="lock"):
    moment = Moment.THROUGHOUT

    lock: Lock

    def words(self, voice: Voice) -> str:
        below = f" below {self.lock.floor}" if self.lock.floor else ""
        return f"{voice.own(self.lock.condition, 'condition')} cannot be reduced{below}"


class Floor(Solvable, frozen=True, kw_only=True, tag="floor"):
    """Saves cannot take the case below this stage once it is here or higher."""

    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "saves cannot take it below this stage"


class HinderHealing(Solvable, frozen=True, kw_only=True, tag="healing"):
    moment = Moment.THROUGHOUT

    healing: Healing

    def words(self, voice: Voice) -> str:
        return f"healing is {self.healing}"


class Unhealable(Solvable, frozen=True, kw_only=True, tag="unhealable"):
    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "its damage cannot be healed until it ends"


class Outlast(Solvable, frozen=True, kw_only=True, tag="outlast"):
    """A condition that the case is giving when it ends stays for a `duration`, or with none, for good."""

    moment = Moment.THROUGHOUT

    condition: str
    duration: Duration | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "condition", term(checked(self.condition, "A condition")))
        at_least_a_second("A condition's duration", self.duration)

    def words(self, voice: Voice) -> str:
        return f"{voice.own(self.condition, 'condition')} lasts {self.duration or 'for good'} after it ends"


class Tied(Solvable, frozen=True, kw_only=True, tag="tied"):
    """The stage stops giving a condition once the victim no longer has the one that it is tied `to`."""

    moment = Moment.THROUGHOUT

    condition: str
    to: str

    def __post_init__(self) -> None:
        force_setattr(self, "condition", term(checked(self.condition, "A condition")))
        force_setattr(self, "to", term(checked(self.to, "A condition")))

    def words(self, voice: Voice) -> str:
        return f"{voice.own(self.condition, 'condition')} lasts only while it is {voice.own(self.to, 'condition')}"


class Every(BaseEffect, frozen=True, kw_only=True, tag="every"):
    """Effects that recur, first one period after the stage is entered."""

    moment = Moment.THROUGHOUT

    period: Duration
    effects: "tuple[Effect, ...]"
    until: str | None = None
    """The words of a control that stops it: "it drinks broth"."""

    def __post_init__(self) -> None:
        at_least_a_second("A period", self.period)
        if self.until is not None:
            checked(self.until, "What stops a recurring effect")
        _require_momentary("A recurring effect", self.effects)

    @property
    def exact(self) -> bool:
        return self.period.amount.highest - self.period.amount.lowest < _FEW_PERIODS

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return self.effects

    def words(self, voice: Voice) -> str:
        until = f" until {voice.own(self.until, 'control')}" if self.until else ""
        return f"{voice.before(self.effects)} every {str(self.period).removeprefix('1 ')}{until}"


class When(Solvable, frozen=True, kw_only=True, tag="when"):
    """Effects that are set off by something that Malady sees, or by a control that the GM presses."""

    moment = Moment.THROUGHOUT

    trigger: Trigger
    of: str | None = None
    """The type of damage (None is any), the condition gained, `critical` if only a critically failed save counts, or a
    control's words: "the victim tells a lie"."""
    effects: "tuple[Effect, ...]"

    def __post_init__(self) -> None:
        if self.trigger in ("condition", "control"):
            checked(self.of or "", f"What a {self.trigger} trigger is of")
        if self.of and self.trigger != "control":
            force_setattr(self, "of", term(self.of))
        if self.trigger == "failed save" and self.of not in (None, "critical"):
            raise InvalidInputError('The only "of" that a failed save takes is "critical". Give that, or leave it out')
        _require_momentary("A triggered effect", self.effects)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return self.effects

    def occasion(self, voice: Voice = PLAIN) -> str:
        of = self.of or ""
        occasions = {
            "damage": f"on taking {voice.own(of, 'type') if of else 'any'} damage",
            "turn start": "at the start of its turn",
            "turn end": "at the end of its turn",
            "initiative": "on rolling initiative",
            "rest": "after a night's rest",
            "condition": f"on becoming {voice.own(of, 'condition')}",
            "death": "on its death",
            "failed save": f"on {'critically ' * bool(self.of)}failing a save against it",
            "control": f"when {voice.own(of, 'control')}",
        }
        return occasions[self.trigger]

    def words(self, voice: Voice) -> str:
        return f"{self.occasion(voice)}, {voice.after(self.effects)}"


class Cap(Solvable, frozen=True, kw_only=True, tag="cap"):
    """Saves and further doses cannot take the case above this stage."""

    moment = Moment.THROUGHOUT

    stage: int

    def __post_init__(self) -> None:
        limits.within("A cap on the stage", self.stage, 1, limits.STAGES)

    def words(self, voice: Voice) -> str:
        return f"it cannot go above stage {self.stage}"


class NoWorsening(Solvable, frozen=True, kw_only=True, tag="no worsening"):
    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "only another dose can raise its stage"


class NoImproving(Solvable, frozen=True, kw_only=True, tag="no improving"):
    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "successful saves cannot lower its stage"


class CounteractRank(Solvable, frozen=True, kw_only=True, tag="counteract rank"):
    """The rank that it is counteracted as, in place of its spell's or half its level."""

    moment = Moment.THROUGHOUT

    rank: int

    def __post_init__(self) -> None:
        limits.within("A counteract rank", self.rank)

    def words(self, voice: Voice) -> str:
        return f"its counteract rank is {self.rank}"


class SecretSaves(Solvable, frozen=True, kw_only=True, tag="secret saves"):
    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "its saves are made in secret"


class UntilTreated(Solvable, frozen=True, kw_only=True, tag="until treated"):
    """Counteracting lifts the affliction's floors, locks and limits on healing, and does not end the case."""

    moment = Moment.THROUGHOUT

    def words(self, voice: Voice) -> str:
        return "its limits on recovery last until it is counteracted"


# On what condition


class IfTraits(Solvable, frozen=True, kw_only=True, tag="if traits"):
    """`effects` apply to a victim with any of these traits, and `otherwise` to the rest."""

    moment = Moment.BRANCH

    traits: tuple[str, ...]
    effects: "tuple[Effect, ...]" = ()
    otherwise: "tuple[Effect, ...]" = ()

    def __post_init__(self) -> None:
        force_setattr(self, "traits", _traits(self.traits))

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return (*self.effects, *self.otherwise)

    def words(self, voice: Voice) -> str:
        return _either(f"it has the {_named(self.traits, 'or', voice)} trait", self, voice)


class Question(Solvable, frozen=True, kw_only=True, tag="question"):
    """`effects` apply if the GM says yes. Until they answer it is no, and `otherwise` applies."""

    moment = Moment.BRANCH

    ask: str
    """A statement to confirm: "it has eaten today"."""
    effects: "tuple[Effect, ...]" = ()
    otherwise: "tuple[Effect, ...]" = ()

    def __post_init__(self) -> None:
        checked(self.ask, "A question")

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return (*self.effects, *self.otherwise)

    def words(self, voice: Voice) -> str:
        return _either(voice.own(self.ask, "question"), self, voice)


class OneOf(Solvable, frozen=True, kw_only=True, tag="choice"):
    """One of several sets of effects: rolled if `random`, or else the GM's pick, and until then the first."""

    moment = Moment.BRANCH

    options: "tuple[tuple[Effect, ...], ...]"
    random: bool = False

    def __post_init__(self) -> None:
        limits.within("The number of options in a choice", len(self.options), 2, limits.STAGES)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return tuple(effect for option in self.options for effect in option)

    def words(self, voice: Voice) -> str:
        options = voice.options(self.options)
        return f"{options}, at random" if self.random else options


# What bears on exposure


class OnlyAffects(Solvable, frozen=True, kw_only=True, tag="only affects"):
    moment = Moment.EXPOSURE

    traits: tuple[str, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "traits", _traits(self.traits))

    def words(self, voice: Voice) -> str:
        return f"it affects only {_named(self.traits, 'or', voice)} creatures"


class Spares(Solvable, frozen=True, kw_only=True, tag="spares"):
    moment = Moment.EXPOSURE

    traits: tuple[str, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "traits", _traits(self.traits))

    def words(self, voice: Voice) -> str:
        return f"{_named(self.traits, 'and', voice)} creatures are immune"


class Immunity(Solvable, frozen=True, kw_only=True, tag="immunity"):
    """It cannot be caught again after a case of it ends, or after a successful initial save."""

    moment = Moment.EXPOSURE

    after: Literal["recovery", "success"] = "recovery"
    duration: Duration | None = None
    """None is for good."""

    def __post_init__(self) -> None:
        at_least_a_second("An immunity", self.duration)

    def words(self, voice: Voice) -> str:
        who = "recovers" if self.after == "recovery" else "succeeds at the initial save"
        return f"a creature that {who} is immune to it {f'for {self.duration}' if self.duration else 'permanently'}"


class OnInitialSave(Solvable, frozen=True, kw_only=True, tag="outcome"):
    """What one degree of the initial save gives, in place of the usual: a stage (0 is none), and effects of its own."""

    moment = Moment.EXPOSURE

    degree: DegreeName
    stage: int = 0
    effects: "tuple[Effect, ...]" = ()
    cap: int | None = None
    """A case that starts this way cannot go above this stage."""

    def __post_init__(self) -> None:
        limits.within("A stage", self.stage, 0, limits.STAGES)
        limits.within("A cap on the stage", self.cap, max(self.stage, 1), limits.STAGES)
        _require_momentary("An outcome", self.effects)

    @property
    def inner(self) -> "tuple[Effect, ...]":
        return self.effects

    def words(self, voice: Voice) -> str:
        stage = f"it is afflicted at stage {self.stage}" if self.stage else "it is not afflicted"
        parts = (
            voice.before(self.effects) if self.effects else "",
            "" if self.effects and self.stage == USUAL_STAGE[self.degree] else stage,
            str(Cap(stage=self.cap)) if self.cap else "",
        )
        return f"on a {self.degree} on the initial save, {listed(filter(None, parts))}"


class Addiction(Solvable, frozen=True, kw_only=True, tag="addiction"):
    """How a drug's addiction differs from the usual. Any affliction with the drug trait has the usual one."""

    moment = Moment.EXPOSURE

    dc: int | None = None
    virulent: bool = False
    cap: int | None = None

    def __post_init__(self) -> None:
        limits.within("A DC", self.dc)
        limits.within("A cap on the stage", self.cap, 1, limits.STAGES)

    def words(self, voice: Voice) -> str:
        terms = (
            self.dc is not None and f"DC {self.dc}",
            self.virulent and "virulent",
            self.cap and f"capped at stage {self.cap}",
        )
        return f"its addiction is {listed(term for term in terms if isinstance(term, str)) or 'the usual one'}"


class Relapse(Solvable, frozen=True, kw_only=True, tag="relapse"):
    """An addiction's own rules. A failed initial save builds on the highest stage that the victim ever had of it.

    That holds during a case too, and its conditions never linger.
    """

    moment = Moment.EXPOSURE

    def words(self, voice: Voice) -> str:
        return "a relapse starts above the highest stage ever reached"


Momentary = GiveCondition | DealDamage | Kill | MoveStage | Expose | Attempt | Temporary | Announce | Later
Restriction = LockCondition | Floor | NoImproving | HinderHealing | Unhealable
"""What counteracting lifts, where it lasts only until treated."""
Levels = Advantage | Disadvantage
OnRolls = Modifier | Levels
Standing = (
    OnRolls
    | Weakness
    | Resistant
    | Cannot
    | Restriction
    | Outlast
    | Tied
    | Every
    | When
    | Cap
    | NoWorsening
    | CounteractRank
    | SecretSaves
    | UntilTreated
)
Branch = IfTraits | Question | OneOf
OfExposure = OnlyAffects | Spares | Immunity | OnInitialSave | Addiction | Relapse
OfTheCourse = Restriction | Cap | NoWorsening | SecretSaves | Outlast | Tied | UntilTreated | CounteractRank
"""What is about the affliction itself, and not about what its victim suffers."""
Effect = Momentary | Standing | Branch | OfExposure


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Each of these effects, and all that they hold."""
    for effect in effects:
        yield effect
        if inner := effect.inner:
            yield from walk(inner)


def rewritten(part: Any, change: Callable[[BaseEffect], BaseEffect | None]) -> Any:
    """An affliction, or any part of one, with a new effect wherever `change` gives one for an old."""
    if isinstance(part, BaseEffect) and (new := change(part)):
        return new
    if type(part) is tuple:
        return tuple(rewritten(each, change) for each in part)
    if isinstance(part, Record):
        return replace(part, **{name: rewritten(each, change) for name, each in asdict(part).items()})
    return part


def in_words(effects: Iterable[Effect]) -> str:
    return PLAIN.after(tuple(effects))


def statistic_name(statistic: str) -> str:
    """What a modifier is `to`, as a rulebook would print it."""
    if statistic in (*SAVES, "perception", "speed"):
        return statistic.capitalize()
    if statistic.partition(" ")[0] in _ATTRIBUTES:
        return statistic.capitalize()
    return {"ac": "AC", "dcs": "DCs", "checks": "all checks"}.get(statistic, statistic)


def _either(test: str, branch: IfTraits | Question, voice: Voice) -> str:
    if not branch.effects:
        return f"{voice.before(branch.otherwise)} unless {test}"
    words = f"{voice.before(branch.effects)} if {test}"
    return f"{words}, and otherwise {voice.before(branch.otherwise)}" if branch.otherwise else words


def _named(traits: Iterable[str], joint: str, voice: Voice) -> str:
    *others, last = (voice.own(trait, "trait") for trait in traits)
    return f"{', '.join(others)} {joint} {last}" if others else last


def _traits(traits: Iterable[str]) -> tuple[str, ...]:
    if not (spelt := tuple(term(checked(trait, "A trait")) for trait in traits)):
        raise InvalidInputError("This effect goes by traits, and names none. Give at least one")
    return spelt


def _require_momentary(what: str, effects: Iterable[Effect]) -> None:
    """Something that happens at a moment cannot hold what lasts as long as a stage, since nothing would end it."""
    for effect in effects:
        if isinstance(effect, Branch):
            _require_momentary(what, effect.inner)
        elif not isinstance(effect, Momentary):
            raise InvalidInputError(f'{what} cannot hold "{effect}", which lasts. Give that a duration of its own')
