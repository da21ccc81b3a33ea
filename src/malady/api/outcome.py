"""What a command hands back."""

from msgspec import Struct

from malady.campaign import summary
from malady.campaign.narration import Line, narrate
from malady.campaign.views import PendingView
from malady.rules.events import Event


class Outcome(Struct, frozen=True, kw_only=True):
    label: str
    """The command in a few words, as undo names it."""
    events: list[Event]
    clock: int
    pending: dict[str, PendingView]
    """Every check now waiting, by creature."""
    turn: str | None
    round: int | None

    @property
    def summarised(self) -> bool:
        return summary.is_long(self.events)

    @property
    def lines(self) -> list[Line]:
        """What happened, in words: a summary after a long skip, otherwise every event."""
        return summary.summarise(self.events) if self.summarised else narrate(self.events)

    def __str__(self) -> str:
        return "\n".join(f"{line.who}: {line.text}" if line.who else line.text for line in self.lines)
