"""What is asked of a creature, and how a roll becomes a degree of success."""

from typing import Literal

from malady.model.affliction import Degree, Outcomes, Save
from malady.model.definition import Record

_DEGREES = tuple(Degree)

CheckKind = Literal["initial", "interval", "flat", "retch", "endurance"]
Part = tuple[str, int]
"""One labelled part of a modifier."""


def degree_of(total: int, dc: int, face: int | None = None, steps: int = 0) -> Degree:
    """The degree for a total; a natural 20 or 1 moves it one step, and then `steps` move it further."""
    margin = total - dc
    rolled = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return _DEGREES[min(max(rolled, 0) + steps, 3)]


class Check(Record, frozen=True, kw_only=True, tag="Check"):
    """A d20 against a DC."""

    kind: Literal["initial", "interval", "flat", "retch"]
    against: str
    dc: int
    save: Save | None = None
    parts: tuple[Part, ...] = ()
    disadvantage: int = 0
    outranks: bool = False
    """The creature is too strong for an incapacitation effect, so its result is a degree better."""
    riders: tuple[str, ...] = ()
    outcomes: Outcomes | None = None
    secret_dc: bool = False
    """The player rolls it, but its DC is a hidden affliction's."""

    @property
    def modifier(self) -> int:
        return sum([amount for _, amount in self.parts])

    def degree(self, face: int) -> Degree:
        if self.kind == "flat":
            return Degree.SUCCESS if face >= self.dc else Degree.FAILURE
        return degree_of(face + self.modifier, self.dc, face, self.outranks)


class PoolCheck(Record, frozen=True, kw_only=True, tag="PoolCheck"):
    """A pool of dice against a TN. `dice` is what is left after the penalty."""

    against: str
    tn: int | None
    dice: int
    automatic: int = 0
    penalty: int = 0

    @property
    def kind(self) -> CheckKind:
        return "endurance"

    def degree(self, successes: int) -> Degree:
        return Degree.SUCCESS if successes + self.automatic >= (self.tn or 0) else Degree.FAILURE


class Roll(Record, frozen=True, kw_only=True):
    """How a check was answered."""

    degree: Degree
    shown: int | None = None
    """The d20 that counts, or the dice in a pool that succeeded. None if only a total or a degree was given."""
    total: int | None = None
    faces: tuple[int, ...] = ()
    """Each die that Malady rolled, if there were ten or fewer. In a pool, 1 is a success and 0 is not."""
    by_hand: bool = False
