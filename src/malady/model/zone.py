"""Places that expose whoever stays in them."""

from malady.model import limits
from malady.model.definition import MALADY, Definition
from malady.model.duration import Duration, at_least_a_second


class Zone(Definition, frozen=True, kw_only=True):
    affliction: str
    dc: int
    period: Duration

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.within("A DC", self.dc)
        at_least_a_second("A zone's period", self.period)

    @property
    def terms(self) -> str:
        """Its numbers, labelled if they are not the rulebook's or the user's."""
        default = " (Malady's default)" if self.source == MALADY else ""
        return f"DC {self.dc} every {str(self.period).removeprefix('1 ')}{default}"
