"""The live part of the GM screen: the clock, the waiting checks, the cards and the log."""

from collections.abc import Iterable
from typing import NamedTuple

from malady.rules.events import Announced, Event
from malady.views.narration import Line, narrate
from malady.web.gm.crowds import crowds_in
from malady.web.render import render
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
    crowds = crowds_in(status)
    counted = {member.id for crowd in crowds for member in crowd.members if not member.pending}
    return render(
        "board/board",
        title=campaign.path.stem,
        status=status,
        rules=campaign.rules(),
        crowds=crowds,
        carded=[creature for creature in status.creatures.values() if creature.id not in counted],
        latest=latest,
        announcements=announced,
        moments=moments(narrate(events)),
    )


def announcements(events: Iterable[Event]) -> list[Announcement]:
    """Each thing that was announced, once, with all whom it concerns and the last time that it came."""
    alike: dict[str, list[Event]] = {}
    for event in events:
        if isinstance(event.detail, Announced):
            alike.setdefault(event.detail.text, []).append(event)
    return [
        Announcement(max(each.at for each in told), [*dict.fromkeys(each.who for each in told if each.who)], text)
        for text, told in alike.items()
    ]


def moments(lines: Iterable[Line]) -> list[tuple[int, list[Line]]]:
    """Lines under their times. Whoever has had their turn is a round ahead, but the headings never go back."""
    found: list[tuple[int, list[Line]]] = []
    for line in lines:
        if not found or line.at > found[-1][0]:
            found.append((line.at, []))
        found[-1][1].append(line)
    return found
