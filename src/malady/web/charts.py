"""The geometry of charts, in percentages. The templates draw them as SVG."""

from typing import NamedTuple

from malady.chances.reports import Distribution, quantile
from malady.views.schema import CreatureView

_COLUMNS = 12
_BANDS = 8


class Column(NamedTuple):
    label: str
    chance: float
    height: float


class Gauge(NamedTuple):
    """Toxicity against the marks at which wounds are taken."""

    filled: float
    marks: dict[int, float]


def histogram(distribution: Distribution, tail: float = 0.0) -> list[Column]:
    """Zero by itself, then equal bins from the lowest value to the 99th percentile, then the rest."""
    top = quantile(distribution, 0.99) or max(distribution, default=0)
    width = max(-(-top // (_COLUMNS - 2)), 1)
    bins = [0.0] * (-(-top // width) + 1)
    for value, chance in distribution.items():
        if (index := -(-value // width)) < len(bins):
            bins[index] += chance
        else:
            tail += chance
    bars = {_span(index * width, width): chance for index, chance in enumerate(bins) if any(bins[: index + 1])}
    if tail:
        bars[f"{(len(bins) - 1) * width + 1}+"] = tail
    tallest = max(bars.values())
    return [Column(label, chance, round(100 * chance / tallest, 1)) for label, chance in bars.items()]


def _span(high: int, width: int) -> str:
    return f"{high - width + 1}–{high}" if high and width > 1 else str(high)


def gauge(creature: CreatureView) -> Gauge | None:
    if creature.toxic is None:
        return None
    wounds_at = [*(at + 1 for at in creature.toxic.healable_at[-_BANDS:]), creature.toxic.next_wound_at]
    scale = 1.12 * max(wounds_at[-1], creature.toxicity)
    return Gauge(round(100 * creature.toxicity / scale, 1), {at: round(100 * at / scale, 1) for at in wounds_at})
