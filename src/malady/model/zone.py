"""Places that expose whoever stays in them."""

from malady.model import limits
from malady.model.definition import Definition
from malady.model.duration import Duration, at_least_a_second


class Zone(Definition, frozen=True, kw_only=True):
    affliction: str
    dc: int
    period: Duration

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.within("A DC", self.dc)
        at_least_a_second("A zone's period", self.period)
