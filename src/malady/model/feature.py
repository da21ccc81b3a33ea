"""Feats, heritages and class features that bear on afflictions, as data that a campaign can add to."""

from typing import Literal

from msgspec.structs import force_setattr

from malady.model import limits
from malady.model.definition import Definition, Record
from malady.model.names import checked, term
from malady.model.saves import BonusType, DegreeName, Save


class SaveBenefit(Record, frozen=True, kw_only=True):
    """What a feature does for some of a creature's saves."""

    save: Save | None = None
    """None is all three."""
    against: tuple[str, ...] = ()
    """An affliction needs one of these traits. With none, it is against everything."""
    only: Literal["initial", "interval"] | None = None
    bonus: int = 0
    type: BonusType = "circumstance"
    counts_as: dict[DegreeName, DegreeName] = {}
    recovery: int = 0
    """The further stages that a successful interval save takes off. Against a virulent case, one success is enough."""

    def __post_init__(self) -> None:
        force_setattr(self, "against", tuple(map(term, self.against)))
        limits.within("A bonus", self.bonus, -limits.MODIFIER, limits.MODIFIER)
        limits.within("Further recovery", self.recovery, 0, limits.STAGES)


class Resistance(Record, frozen=True, kw_only=True):
    """A resistance of `plus` and `per_level` for each level, rounded down, and never under `at_least`."""

    type: str
    per_level: float = 0.5
    plus: int = 0
    at_least: int = 0

    def __post_init__(self) -> None:
        force_setattr(self, "type", term(checked(self.type, "A damage type")))
        limits.within("A resistance", self.plus)
        limits.within("A resistance", self.at_least)
        if not 0 <= self.per_level <= limits.MODIFIER:
            raise ValueError(f"per_level cannot be {self.per_level}. Give a number such as 0.5 or 1")

    def at(self, level: int) -> int:
        return max(self.plus + int(self.per_level * level), self.at_least)


class Feature(Definition, frozen=True, kw_only=True):
    also: tuple[str, ...] = ()
    """Other names for the same feature, such as each class's own."""
    saves: tuple[SaveBenefit, ...] = ()
    resist: tuple[Resistance, ...] = ()
    immune: tuple[str, ...] = ()
    rest_healing: int = 1
    """What the hit points healed by a night's rest are multiplied by."""
    rest_eases: dict[str, int] = {}
    """How far a night's rest eases each of these conditions, in place of 1."""
    dies_later: int = 0
    """Added to the Dying value at which it dies."""
    recovery_dc: int = 0
    """Added to the DC of its recovery checks."""
    infuses: bool = False
    """A poison that it coats a weapon with ignores immunity to poison, and deals acid where that hurts more."""

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "immune", tuple(map(term, self.immune)))
        force_setattr(self, "rest_eases", {term(name): by for name, by in self.rest_eases.items()})
        for by in (self.rest_healing, *self.rest_eases.values()):
            limits.within("What a rest gives", by, 1, limits.MODIFIER)
        for change in (self.dies_later, self.recovery_dc):
            limits.within("A change to dying", change, -20, 20)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also)
