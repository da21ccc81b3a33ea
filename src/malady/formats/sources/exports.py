"""Finds the entries in another tool's JSON, whichever tool it is and however they are wrapped."""

from collections.abc import Iterator

from malady.formats.scanner import Passage
from malady.formats.sources import foundry, pf2etools


def passages(value: object) -> Iterator[Passage]:
    if isinstance(value, dict) and foundry.recognises(value):
        yield from foundry.passages(value)
    elif isinstance(value, dict) and pf2etools.recognises(value):
        yield from pf2etools.passages(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from passages(inner)
