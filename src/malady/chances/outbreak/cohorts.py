"""Those of a town who make the same saves, as head counts in many runs at once."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from malady.chances.exact.chain import Chain
from malady.chances.exact.start import Start
from malady.chances.exact.state_space import Space, running_timers
from malady.chances.outbreak.course import DEAD, RECOVERED, Course, Row
from malady.chances.outbreak.reports import People, Setting
from malady.model.duration import Duration
from malady.rules.afflictions import exposure, immunities
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Boost, Exposure
from malady.rules.state.scene import Scene

Counts = NDArray[Any]
"""One for each run, or a row of them."""


def grouped(people: Sequence[People]) -> list[list[People]]:
    groups: dict[str, list[People]] = defaultdict(list)
    for each in people:
        groups[repr(replace(each.creature.sheet, name="Anyone", description=None, hp=None))].append(each)
    return [*groups.values()]


class Cohort:
    def __init__(self, setting: Setting, people: Sequence[People], aid: Boost | None, runs: int) -> None:
        """`aid` helps them all throughout."""
        affliction, self._every = setting.affliction, setting.contagion.every
        self.people = sum(each.heads for each in people)
        self.returning: dict[int, Counts] = defaultdict(lambda: np.zeros(runs, dtype=np.int64))
        """Those whose immunity will have ended, by the period."""
        self._immune_for = {
            after: self._periods(immunity.duration) if (immunity := immunities.left_by(affliction, after)) else 0
            for after in ("recovery", "success")
        }
        sick = self._sort(setting, people, runs)
        healthy, aids = Creature.healthy(people[0].creature.sheet), (aid,) if aid else ()
        exposed = Start(healthy, partial(_expose, setting), aids)
        starts = [exposed, *(Start(each.creature, _as_it_is, aids) for each in sick)]
        course = Course(Chain(Space(setting.book, *starts, damage=False)), affliction.name, setting.contagion)
        at_once = course.start(0, 0)
        self.catching = max(1 - at_once.pop(RECOVERED, 0.0), 0.0)
        caught = course.onward(at_once, self._every)
        first = [course.start(place, setting.first_in, confined=each.confined) for place, each in enumerate(sick, 1)]
        rows = course.rows()
        self._size = len(rows)
        self._first = [(each.heads, self._dense(row)) for each, row in zip(sick, first, strict=True)]
        self._caught, steps = self._dense(caught), np.array([*map(self._dense, rows)])
        # Each state leads to few others, so only those are rolled for.
        self._targets = np.argsort(steps, axis=1)[:, -int((steps > 0).sum(axis=1).max()) :]
        self._chances = np.take_along_axis(steps, self._targets, axis=1)
        self.is_source, self._is_free = np.array(course.sources()), ~np.array(course.confined())
        self.states = np.zeros((runs, self._size), dtype=np.int64)
        self.dead = np.full(runs, sum(each.heads for each in people if each.creature.dead))
        self.sick_at_first = sum(each.heads for each in sick)

    def _periods(self, lasts: Duration | None) -> float:
        return math.ceil(lasts.seconds(round(lasts.amount.mean)) / self._every) if lasts else math.inf

    def _sort(self, setting: Setting, people: Sequence[People], runs: int) -> list[People]:
        """Count the well, the immune and those shut away, and return the sick with their cases alone."""
        name, well, self._away = setting.affliction.name, 0, 0
        sick: dict[Hashable, People] = {}
        counts: Counter[Hashable] = Counter()
        for creature, count, confined in (each for each in people if not each.creature.dead):
            bare, whole = Creature.healthy(creature.sheet), creature.copy()
            bare.cases = [case for case in whole.cases if case.about == name]
            bare.queue = [each for each in whole.queue if isinstance(each, Exposure) and each.about == name]
            immune = next((each for each in creature.immunities if each.to == name), None)
            if bare.cases or bare.queue:
                bare.held = [held for held in whole.held if held.cause and held.cause.about == name]
                bare.recurring = [each for each in whole.recurring if each.about == name]
                bare.shift(-setting.now - creature.ahead)
                key = bare.key(), tuple(running_timers(bare)), confined
                counts[key] += count
                sick[key] = People(bare, counts[key], confined)
            elif confined:
                self._away += count
            elif immune is None:
                well += count
            elif immune.ends_at is not None:
                self.returning[max(math.ceil((immune.ends_at - setting.now - setting.first_in) / self._every), 0)] += (
                    count
                )
        self.well = np.full(runs, well)
        return [*sick.values()]

    def _dense(self, row: Row) -> NDArray[Any]:
        chances = np.zeros(self._size)
        chances[[*row]] = [*row.values()]
        chances[RECOVERED] += not chances.any()
        return np.asarray(chances / chances.sum())

    def periods_as_a_source(self, periods: int) -> float:
        """How many periods, of this many, one who catches it can expect to end as a source."""
        total, chances = 0.0, self._caught
        for _ in range(periods):
            total += chances[self.is_source].sum()
            chances = np.bincount(self._targets.ravel(), (chances[:, None] * self._chances).ravel(), self._size)
        return float(total)

    @property
    def sick(self) -> Counts:
        return np.asarray(self.states.sum(axis=1))

    @property
    def at_large(self) -> Counts:
        return np.asarray(self.people - self._away - self.dead - self.states[:, ~self._is_free].sum(axis=1))

    def begin(self, dice: np.random.Generator) -> None:
        """Bring everyone to the end of the first period."""
        for count, chances in self._first:
            self.states += dice.multinomial(count, chances, len(self.states))
        self._settle(0)

    def advance(self, dice: np.random.Generator, met: Counts, period: int) -> Counts:
        """Expose those who were met, go on to the end of this period, and return how many caught it."""
        caught = dice.binomial(met, self.catching)
        self.well = self.well - met
        self._make_immune(met - caught, period - 1, "success")
        runs, states = np.nonzero(self.states)
        moved = dice.multinomial(self.states[runs, states], self._chances[states])
        cells = (runs[:, None] * self._size + self._targets[states]).ravel()
        landed = np.bincount(cells, moved.ravel(), self.states.size).astype(np.int64)
        self.states = landed.reshape(self.states.shape) + dice.multinomial(caught, self._caught)
        self._settle(period)
        return caught

    def _settle(self, period: int) -> None:
        self.dead = self.dead + self.states[:, DEAD]
        self._make_immune(self.states[:, RECOVERED], period, "recovery")
        self.states[:, : DEAD + 1] = 0
        for ended in (period - 1, period):
            self.well = self.well + self.returning.pop(ended, 0)

    def _make_immune(self, counts: Counts, period: int, after: str) -> None:
        if (periods := self._immune_for[after]) != math.inf:
            self.returning[period + int(periods)] += counts


def _expose(setting: Setting, scene: Scene, creature: Creature) -> None:
    exposure.expose(scene, creature, setting.affliction, dc=setting.dc)


def _as_it_is(scene: Scene, creature: Creature) -> None:
    pass
