"""One victim's chain, looked at only when a period ends. That is all of a case that bears on the spread."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from malady.chances import sizes
from malady.chances.exact.chain import Chain, Node
from malady.rules.state.outbreak import Contagion

RECOVERED, DEAD = 0, 1
"""The first two states of every course. The rest are those of the sick."""
_FAINT = 1e-10
_GRID = 24
_MOST_STATES = 2_000
_MOST_STEPS = 2_000_000
_ADVICE = "Try a longer period, or fewer dice in its onset and intervals"

Row = dict[int, float]
"""The chance of each state."""


class _Place(NamedTuple):
    node: Node
    wait: int
    """Seconds until its next step."""
    confined: bool


class Course:
    def __init__(self, chain: Chain, name: str, contagion: Contagion) -> None:
        self._chain, self._name, self._contagion = chain, name, contagion
        self._places: list[_Place] = []
        self._numbers: dict[_Place, int] = {}
        self._steps = 0

    def start(self, number: int, seconds: int, *, confined: bool = False) -> Row:
        """Where one of the chain's starts is after this long. One who has no case then counts as recovered."""
        edges = self._chain.starts[number].edges
        return self._after([(chance, self._at(node, wait, confined)) for chance, _, wait, node in edges], seconds)

    def onward(self, row: Row, seconds: int) -> Row:
        later = self._after(
            [(chance, self._places[state - 2]) for state, chance in row.items() if state > DEAD], seconds
        )
        for state in (RECOVERED, DEAD):
            later[state] += row.get(state, 0.0)
        return later

    def rows(self) -> list[Row]:
        """For each state that the starts so far can lead to, where it is a period later."""
        rows: list[Row] = [{RECOVERED: 1.0}, {DEAD: 1.0}]
        while len(rows) < len(self._places) + 2:
            rows.append(self._after([(1.0, self._places[len(rows) - 2])], self._contagion.every))
        return rows

    def confined(self) -> list[bool]:
        return [False, False, *(place.confined for place in self._places)]

    def sources(self) -> list[bool]:
        spreading = (not each.confined and self._contagion.spreads_at(self._stage(each.node)) for each in self._places)
        return [False, False, *spreading]

    def _stage(self, node: Node) -> int:
        case = node.shape.creature.case(self._name)
        return case.present_stage if case else 0

    def _at(self, node: Node, wait: int, confined: bool) -> _Place:
        return _Place(node, wait, confined or self._contagion.confines_at(self._stage(node)))

    def _after(self, begun: Sequence[tuple[float, _Place]], seconds: int) -> Row:
        row: Row = defaultdict(float)
        masses: dict[_Place, float] = {}
        due, order = list[tuple[int, int, _Place]](), count()

        def reach(mass: float, place: _Place) -> None:
            creature = place.node.shape.creature
            if creature.dead or not (creature.queue or creature.case(self._name)):
                row[DEAD if creature.dead else RECOVERED] += mass
            elif place.node.slot is None or not place.node.edges:
                row[self._number(place._replace(wait=0))] += mass
            elif place.wait > seconds:
                for wait, share in _on_the_grid(place.wait - seconds, self._contagion.every):
                    row[self._number(place._replace(wait=wait))] += mass * share
            elif mass > _FAINT:
                if place not in masses:
                    heappush(due, (place.wait, next(order), place))
                masses[place] = masses.get(place, 0.0) + mass

        for mass, place in begun:
            reach(mass, place)
        while due:
            place = heappop(due)[2]
            mass, self._steps = masses.pop(place), self._steps + 1
            if self._steps > _MOST_STEPS:
                raise sizes.TooLargeError(_MOST_STEPS, "steps", _ADVICE)
            for chance, _, wait, node in place.node.edges:
                reach(mass * chance, self._at(node, place.wait + wait, place.confined))
        return row

    def _number(self, place: _Place) -> int:
        if place not in self._numbers:
            if len(self._places) == _MOST_STATES:
                raise sizes.TooLargeError(_MOST_STATES, "states of one victim", _ADVICE)
            self._numbers[place] = len(self._places) + 2
            self._places.append(place)
        return self._numbers[place]


def _on_the_grid(wait: int, period: int) -> list[tuple[int, float]]:
    """A wait shared between the two nearest of a few, with the same average and ending in the same period.

    Otherwise a stage of a minute beside one of a day would give a state for every minute of the day.
    """
    step, (periods, rest) = max(period // _GRID, 1), divmod(wait - 1, period)
    start, rest = periods * period, rest + 1
    low = max(rest // step * step, 1)
    high = min(rest // step * step + step, period)
    if rest in (low, high):
        return [(wait, 1.0)]
    share = (rest - low) / (high - low)
    return [(start + low, 1 - share), (start + high, share)]
