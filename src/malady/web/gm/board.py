"""The live part of the GM screen: the clock, the waiting checks, the cards and the log."""

from collections.abc import Iterable
from typing import NamedTuple

from malady.rules.events import Announced, Event
from malady.views.moments import moments
from malady.views.narration import narrate
from malady.web.render import render
from malady.web.seating import cards_and_crowds
from malady.web.table import Table

LOG_EVENTS = 50


class Announcement(NamedTuple):
    at: int
    who: list[str]
    text: str


def page(table: Table) -> str:
    campaign = table.campaign
    if not table.founded:
        return render("board/welcome", file=campaign.path.name)
    status, events = campaign.status(), campaign.log(LOG_EVENTS)
    latest = table.latest if table.latest and table.latest.version == status.version else None
    announced = announcements([*(latest.outcome.events if latest else ()), *events])
    if latest and latest.outcome.events and not latest.outcome.summarised:
        events = events[: -len(latest.outcome.events)]
    carded, crowds = cards_and_crowds(status)
    return render(
        "board/board",
        title=campaign.path.stem,
        status=status,
        rules=campaign.rules(),
        crowds=crowds,
        carded=carded,
        latest=latest,
        announcements=announced,
        moments=moments(narrate(events)),
    )


def announcements(events: Iterable[Event]) -> list[Announcement]:
    """Each thing that was announced, once, with all whom it concerns and the last time that it came.

    What a card goes on saying is left to the card, where it cannot go stale.
    """
    alike: dict[str, list[Event]] = {}
    for event in events:
        if isinstance(event.detail, Announced) and not event.detail.on_card:
            alike.setdefault(event.detail.text, []).append(event)
    return [
        Announcement(max(each.at for each in told), [*dict.fromkeys(each.who for each in told if each.who)], text)
        for text, told in alike.items()
    ]
