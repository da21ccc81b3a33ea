"""The live part of the GM screen: the clock, the waiting checks, the cards and the log."""

from collections.abc import Iterable
from itertools import groupby

from malady.campaign.narration import Line, narrate
from malady.web.render import render
from malady.web.table import Table

LOG_EVENTS = 50


def page(table: Table) -> str:
    campaign = table.campaign
    if not table.founded:
        return render("board/welcome", file=campaign.path.name)
    status, events = campaign.status(), campaign.log(LOG_EVENTS)
    latest = table.latest if table.latest and table.latest.revision == status.revision else None
    if latest and latest.outcome.events and not latest.outcome.summarised:
        events = events[: -len(latest.outcome.events)]
    return render(
        "board/board", title=campaign.path.stem, status=status, latest=latest, moments=moments(narrate(events))[::-1]
    )


def moments(lines: Iterable[Line]) -> list[tuple[int, list[Line]]]:
    return [(at, list(together)) for at, together in groupby(lines, key=lambda line: line.at)]
