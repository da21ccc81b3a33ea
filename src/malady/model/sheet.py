"""A creature's statistics: everything about it that play does not change."""

from typing import Literal

from msgspec.structs import force_setattr

from malady.model import limits
from malady.model.definition import Definition, Record
from malady.model.dice import Pool
from malady.model.feature import SaveBenefit
from malady.model.names import checked, term
from malady.model.saves import Save

Adjustment = Literal["elite", "weak"]


class Venom(Record, frozen=True, kw_only=True):
    """An affliction or toxin that a creature's attacks carry. It is looked up by name at each bite."""

    name: str
    dc: int | None = None
    """The carrier's own DC, in place of the affliction's."""
    level: int | None = None
    """The carrier's level, which an affliction with no level of its own takes."""
    adjustment: Adjustment | None = None
    """What has been made of the carrier, and so of the affliction's level and its stages' own saves."""

    def __post_init__(self) -> None:
        limits.within("A DC", self.dc)


class Sheet(Definition, frozen=True, kw_only=True):
    """The statistics that play, the odds and every front end read. Creatures of one kind can share a sheet."""

    level: int = 1
    hp: int | None = None
    """Maximum hit points, before Drained. With None, damage is only totalled."""
    fortitude: int = 0
    reflex: int = 0
    will: int = 0
    item_bonuses: dict[Save, int] = {}
    """The part of each save that is an item bonus, such as a resilient rune's, which an antidote does not add to."""
    benefits: tuple[SaveBenefit, ...] = ()
    """Those printed beside its saves, such as "+2 status vs. poison", or given by its file's own rules."""
    con_modifier: int | None = None
    """The Constitution modifier, which sets what a night's rest heals under Pathfinder's rules."""
    traits: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    """By name. They are looked up at each roll, so that correcting a feature corrects everyone who has it."""
    immune: tuple[str, ...] = ()
    """Defences are kept as they were printed, exceptions included: "all damage (except force)"."""
    resist: dict[str, int] = {}
    weak: dict[str, int] = {}
    carries: tuple[Venom, ...] = ()
    channeling: int | None = None
    """Its modifier on the check that sets the DC of its spells."""
    medicine: int | None = None
    """Its modifier on the checks to diagnose and to treat."""

    con: int | None = None
    """Constitution under the toxin rules, which sets the toxicity at which wounds are taken."""
    endurance: Pool | None = None
    max_wounds: int = 1
    max_fatigue: int | None = None

    character: bool = False
    """It is a player's character, and not a monster."""
    pathfinder: bool = False
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for modifier in (self.fortitude, self.reflex, self.will):
            limits.within("A save", modifier, -limits.MODIFIER, limits.MODIFIER)
        limits.within("A Constitution modifier", self.con_modifier, -limits.MODIFIER, limits.MODIFIER)
        limits.within("A Channeling modifier", self.channeling, -limits.MODIFIER, limits.MODIFIER)
        limits.within("A Medicine modifier", self.medicine, -limits.MODIFIER, limits.MODIFIER)
        force_setattr(self, "traits", tuple(term(checked(trait, "A trait")) for trait in self.traits))
        force_setattr(self, "features", tuple(checked(name, "A feature") for name in self.features))
        for bonus in self.item_bonuses.values():
            limits.within("An item bonus", bonus, 0, limits.MODIFIER)
        limits.within("A level", self.level, -1)
        limits.within("Hit points", self.hp, 1)
        limits.within("Constitution", self.con)
        limits.within("A wound limit", self.max_wounds, 1)
        limits.within("A Fatigue limit", self.max_fatigue, 1)
        force_setattr(self, "immune", tuple(term(checked(trait, "An immunity")) for trait in self.immune))
        force_setattr(self, "resist", _by_type(self.resist))
        force_setattr(self, "weak", _by_type(self.weak))

    def save(self, save: Save) -> int:
        return self.fortitude if save == "fortitude" else self.reflex if save == "reflex" else self.will

    @property
    def hp_per_level(self) -> int:
        """How much is meant by "a hit point for each level", which is never less than 1."""
        return max(self.level, 1)


def _by_type(amounts: dict[str, int]) -> dict[str, int]:
    for amount in amounts.values():
        limits.within("A resistance or weakness", amount)
    return {term(checked(type, "A damage type")): amount for type, amount in amounts.items() if amount}
