"""The live part of the GM screen: the clock, the waiting checks, the cards and the log."""

from malady.data import games
from malady.views.log.moments import moments
from malady.views.log.narration import narrate
from malady.web.board_layout import cards_and_crowds
from malady.web.render import render
from malady.web.table import Table

LOG_EVENTS = 50


def page(table: Table) -> str:
    campaign = table.campaign
    if not table.founded:
        return render("board/welcome", file=campaign.path.name, games=games.every().values(), storage=table.storage)
    status, events = campaign.status(), campaign.log(LOG_EVENTS)
    latest = table.latest if table.latest and table.latest.version == status.version else None
    if latest and latest.outcome.events and not latest.outcome.summarised:
        events = events[: -len(latest.outcome.events)]
    carded, crowds = cards_and_crowds(status)
    return render(
        "board/board",
        title=campaign.path.stem,
        status=status,
        rules=campaign.rules(),
        offer=campaign.offer(),
        crowds=crowds,
        carded=carded,
        latest=latest,
        trouble=table.trouble,
        storage=table.storage,
        moments=moments(narrate(events)),
    )
