"""What the GM must not miss. A player's roll can replace the latest result at any moment, so these are kept apart."""

from typing import NamedTuple

from malady.api.outcome import Outcome
from malady.rules.events import Announced, Event


class Announcement(NamedTuple):
    text: str
    who: list[str]
    at: int
    """When it last came."""


class Announcements:
    """Those made at this table that the GM has not yet noted."""

    def __init__(self) -> None:
        self._heard: list[tuple[str, Event]] = []

    def hear(self, outcome: Outcome) -> None:
        """What a card goes on saying is left to the card, where it cannot go stale."""
        self._heard += [
            (event.detail.text, event)
            for event in outcome.events
            if isinstance(event.detail, Announced) and not event.detail.on_card
        ]

    def note(self, text: str) -> None:
        self._heard = [(told, event) for told, event in self._heard if told != text]

    def take_back(self, undone: Outcome | None, clock: int) -> None:
        """Drop what an undone command announced, and whatever now lies in the future."""
        gone = {id(event) for event in undone.events} if undone else set()
        self._heard = [(text, event) for text, event in self._heard if id(event) not in gone and event.at <= clock]

    def waiting(self) -> list[Announcement]:
        """Each once, with all whom it concerns."""
        alike: dict[str, list[Event]] = {}
        for text, event in self._heard:
            alike.setdefault(text, []).append(event)
        return [
            Announcement(text, [*dict.fromkeys(event.who for event in events if event.who)], events[-1].at)
            for text, events in alike.items()
        ]
