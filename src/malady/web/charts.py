"""The geometry of charts, in percentages. The templates draw them as SVG."""

from itertools import accumulate
from typing import NamedTuple

from malady.chances.reports import Distribution
from malady.views.odds.odds_tables import bands
from malady.views.schema import CreatureView
from malady.views.town import Town

_BANDS = 8


class Column(NamedTuple):
    label: str
    chance: float
    height: float


class Gauge(NamedTuple):
    """Toxicity against the marks at which wounds are taken."""

    filled: float
    marks: dict[int, float]


class Band(NamedTuple):
    label: str
    shade: str
    heads: int
    points: str


def town_bands(town: Town) -> list[Band]:
    """Areas from the top down, each to be drawn over the last: the well, the recovered, the dead, and the sick."""
    well, onset, *stages, recovered, dead = range(len(town.headings))
    shades = {well: "well", recovered: "recovered", dead: "dead", onset: "shade-0"}
    shades |= {column: f"shade-{1 + round(3 * place / max(len(stages) - 1, 1))}" for place, column in enumerate(stages)}
    days = town.days if town.days[1:] else town.days * 2
    counts = [[row[column] for column in reversed(shades)] for row in map(town.counts, days)]
    tops = [[*accumulate(row)][::-1] for row in counts]
    span, people = days[-1].at - days[0].at, max(max(row[0] for row in tops), 1)
    across = [100 * (census.at - days[0].at) / span for census in days] if span else [0, 100]
    bands = []
    for place, (column, shade) in enumerate(shades.items()):
        if any(row[-1 - place] for row in counts):
            edge = " ".join(
                f"{x:.1f},{100 - 100 * row[place] / people:.1f}" for x, row in zip(across, tops, strict=True)
            )
            bands.append(Band(town.headings[column], shade, counts[-1][-1 - place], f"0,100 {edge} 100,100"))
    return bands


def histogram(distribution: Distribution, tail: float = 0.0) -> list[Column]:
    bars = bands(distribution, tail)
    tallest = max(bars.values())
    return [Column(label, chance, round(100 * chance / tallest, 1)) for label, chance in bars.items()]


def gauge(creature: CreatureView) -> Gauge | None:
    if creature.toxic is None:
        return None
    wounds_at = [*(at + 1 for at in creature.toxic.healable_at[-_BANDS:]), creature.toxic.next_wound_at]
    scale = 1.12 * max(wounds_at[-1], creature.toxicity)
    return Gauge(round(100 * creature.toxicity / scale, 1), {at: round(100 * at / scale, 1) for at in wounds_at})
