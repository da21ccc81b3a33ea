"""The live part of the GM screen: the clock, the waiting checks, the cards and the log."""

from collections.abc import Iterable

from malady.views.narration import Line, narrate
from malady.web.render import render
from malady.web.table import Table

LOG_EVENTS = 50


def page(table: Table) -> str:
    campaign = table.campaign
    if not table.founded:
        return render("board/welcome", file=campaign.path.name)
    status, events = campaign.status(), campaign.log(LOG_EVENTS)
    latest = table.latest if table.latest and table.latest.version == status.version else None
    if latest and latest.outcome.events and not latest.outcome.summarised:
        events = events[: -len(latest.outcome.events)]
    return render(
        "board/board", title=campaign.path.stem, status=status, latest=latest, moments=moments(narrate(events))
    )


def moments(lines: Iterable[Line]) -> list[tuple[int, list[Line]]]:
    """Lines under their times. Whoever has had their turn is a round ahead, but the headings never go back."""
    found: list[tuple[int, list[Line]]] = []
    for line in lines:
        if not found or line.at > found[-1][0]:
            found.append((line.at, []))
        found[-1][1].append(line)
    return found
