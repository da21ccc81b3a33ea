"""What an outbreak's forecast is asked, and what it answers."""

from typing import NamedTuple

from msgspec import Struct

from malady.model.affliction import Affliction
from malady.rules.state.creature import Creature
from malady.rules.state.outbreak import Contagion
from malady.rules.state.scene import Rulebook


class People(NamedTuple):
    """One creature, or many who are just like it."""

    creature: Creature
    heads: int = 1
    confined: bool = False


class Setting(NamedTuple):
    book: Rulebook
    affliction: Affliction
    dc: int
    contagion: Contagion
    now: int
    first_in: int
    """Seconds until the first period ends."""
    periods: int


class Range(Struct, frozen=True, kw_only=True):
    """A count over all the runs. Luck keeps it from `low` to `high` four times in five."""

    mean: float
    margin: float
    """The 95% margin of the mean."""
    low: int
    median: int
    high: int


class Plan(Struct, frozen=True, kw_only=True):
    """How an outbreak goes if one thing is done about it."""

    label: str
    infects: float
    """How many others one case infects while everyone else is well."""
    dies_out: float
    """The chance that it ends with new cases numbering a tenth of the people or fewer."""
    goes_on: float
    """The chance that someone is still sick when the forecast ends."""
    cases: Range
    """New ones. A creature that catches it twice counts twice."""
    peak: Range
    """The most who are sick at the end of one period."""
    peak_in: int
    """The median seconds until then, over the runs in which it does not die out."""
    dead: Range


class OutbreakOdds(Struct, frozen=True, kw_only=True):
    name: str
    dc: int
    people: int
    contagion: Contagion
    within: int
    plans: list[Plan]
    """The first is to do nothing more."""
    runs: int
    margin: float
    """The 95% margin of each chance."""
    left_out: list[str]
