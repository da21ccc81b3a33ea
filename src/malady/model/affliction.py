"""Staged afflictions: poisons, diseases, curses and radiation that are resisted with d20 saves."""

from enum import IntEnum
from functools import cached_property
from typing import Literal

from msgspec.structs import force_setattr

from malady.model import limits
from malady.model.definition import Definition, Record
from malady.model.duration import Duration, at_least_a_second
from malady.model.effect_kinds import (
    DealDamage,
    Effect,
    Floor,
    GiveCondition,
    HinderHealing,
    Kill,
    LockCondition,
    Unhealable,
)
from malady.model.effect_kinds import Healing as Healing
from malady.model.effects import Condition, Damage, Lock
from malady.model.errors import InvalidInputError
from malady.model.names import term

Save = Literal["fortitude", "reflex", "will"]
SAVES: tuple[Save, ...] = ("fortitude", "reflex", "will")
KINDS = ("poison", "disease", "curse", "radiation")


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


class Stage(Record, frozen=True, kw_only=True, dict=True):
    """One step of an affliction. Its fields are the short way to write its effects; the rules read `all_effects`."""

    damage: tuple[Damage, ...] = ()
    conditions: tuple[Condition, ...] = ()
    dead: bool = False
    interval: Duration | None = None
    note: str | None = None
    """The words that the engine does not act on. The GM sees them on entry."""
    same_as: int | None = None
    """The N of "as stage N". Its effects are already copied here; this only lends its interval."""
    locks: tuple[Lock, ...] = ()
    healing: Healing | None = None
    unhealable: bool = False
    floor: bool = False
    """Saves cannot take the case below this stage once it is here or higher."""

    def __post_init__(self) -> None:
        at_least_a_second("An interval", self.interval)

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        return (
            *(GiveCondition(condition=condition) for condition in self.conditions),
            *(DealDamage(damage=damage) for damage in self.damage),
            *([Kill()] if self.dead else []),
            *([Floor()] if self.floor else []),
            *_restrictions(self),
        )


class Outcomes(Record, frozen=True, kw_only=True):
    """A spell's own words for each degree of the initial save. They are shown, not acted on."""

    critical_success: str | None = None
    success: str | None = None
    failure: str | None = None
    critical_failure: str | None = None

    def of(self, degree: Degree) -> str | None:
        return (self.critical_failure, self.failure, self.success, self.critical_success)[degree]


class Affliction(Definition, frozen=True, kw_only=True, dict=True):
    traits: tuple[str, ...] = ()
    level: int | None = None
    save: Save = "fortitude"
    dc: int | None = None
    onset: Duration | None = None
    max_duration: Duration | None = None
    stages: tuple[Stage, ...] = ()
    effect: Stage | None = None
    """What a curse with no stages does."""

    locks: tuple[Lock, ...] = ()
    healing: Healing | None = None
    """What happens to all of the victim's healing, in every stage."""
    unhealable: bool = False
    """The damage it deals cannot be healed until it ends."""
    single_dose: bool = False
    """Further exposure has no effect, as for any curse or disease."""
    starts_at_one: bool = False
    """A critical failure that starts a case gives stage 1, not 2."""

    spell: bool = False
    """Its DC is the caster's, and its level is the spell's rank."""
    outcomes: Outcomes | None = None
    riders: tuple[str, ...] = ()
    """Rules text outside the stages that the engine does not act on. The GM sees it beside each save."""
    owner: str | None = None
    """The creature, item or spell whose stat block it came from."""
    pathfinder: bool = False
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "traits", tuple(map(term, self.traits)))
        if bool(self.stages) == bool(self.effect):
            raise InvalidInputError(f"{self.name} needs either stages or one effect. Give it one of the two.")
        limits.within("The number of stages", len(self.stages), 0, limits.STAGES)
        limits.within("A DC", self.dc)
        limits.within("A level", self.level, -1)
        at_least_a_second("A maximum duration", self.max_duration)
        for stage in self.track:
            limits.within('The N of "as stage N"', stage.same_as, 1, len(self.track))

    @property
    def track(self) -> tuple[Stage, ...]:
        """The stages as they are played: a lone effect is one stage."""
        return (self.effect,) if self.effect else self.stages

    @cached_property
    def effects_by_stage(self) -> tuple[tuple[Effect, ...], ...]:
        """For each stage of the track, what the affliction does in every stage and then what that stage does."""
        return tuple((*_restrictions(self), *stage.all_effects) for stage in self.track)

    @property
    def virulent(self) -> bool:
        return "virulent" in self.traits


def _restrictions(owner: Stage | Affliction) -> list[Effect]:
    """The effects that a stage and a whole affliction both have short fields for."""
    return [
        *(LockCondition(lock=lock) for lock in owner.locks),
        *([HinderHealing(healing=owner.healing)] if owner.healing else []),
        *([Unhealable()] if owner.unhealable else []),
    ]
