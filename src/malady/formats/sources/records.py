"""Finds stat blocks in YAML or JSON of no particular tool, by what its keys mean and what its strings say."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from malady.formats.scanner import Passage, Title
from malady.formats.sources import markup
from malady.formats.sources.fields import STAGE_LINE, Fields, spoken
from malady.formats.sources.labels import label

_FIELD_NAME = re.compile(r"Saving Throw|Onset|Maximum Duration|Stage [0-9]+|Effect|Trigger|Requirements|Frequency")
_NOBODY = Title()


def passages(value: Any, around: Title = _NOBODY, key: str = "") -> Iterator[Passage]:
    """`around` is the named entry that the value is in, such as a creature. `key` may name a nameless block."""
    if isinstance(value, dict):
        yield from _in_a_map(value, around, key)
    elif isinstance(value, list) and not all(isinstance(item, str) for item in value):
        for item in _rejoined(value):
            yield from passages(item, around)
    elif STAGE_LINE.search(spoken(value)):
        entry = Fields([("description", value)], markup.plain)
        yield entry.passage(_within(entry.title(), around, key))


def _in_a_map(record: dict[str, Any], around: Title, key: str) -> Iterator[Passage]:
    inner = {name: value for name, value in record.items() if _may_hold_blocks(name, value)}
    entry = Fields(((name, value) for name, value in record.items() if name not in inner), markup.plain)
    # A creature's curse may have no stages, and then only its save shows what it is.
    has_a_save = "saving throw" in spoken(record.get("desc")).lower()
    if entry.is_a_block or has_a_save:
        yield entry.passage(_within(entry.title(), around, key))
    if inner and entry.has("name"):
        own = entry.title()
        around = replace(around, name=own.name, level=own.level, source=around.source or own.source)
    for name, value in inner.items():
        yield from passages(value, around, name)


def _may_hold_blocks(key: str, value: Any) -> bool:
    """Whether a value is more than one field of the map that it is in."""
    meaning = label(key).meaning
    if meaning in ("stages", "in a stage") or not value:
        return False
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return any(_may_hold_blocks(key, item) for item in value)
    if isinstance(value, dict):
        meanings = {label(name).meaning for name in value}
        is_entry = bool(meanings & {"stages", "in a stage", "toxin", "description", "effect"})
        return is_entry or any(_may_hold_blocks(name, inner) for name, inner in value.items())
    return meaning not in ("description", "effect") and bool(STAGE_LINE.search(spoken(value)))


def _within(title: Title, around: Title, key: str) -> Title:
    """The title of a block, filled out from what is around it."""
    named_by_key = label(key).meaning == "unknown" and key[:1].isupper()
    name = title.name or (key if named_by_key else None)
    owner = title.owner or (around.name if name else None)
    return replace(
        title,
        name=name or around.name,
        kind="ability" if around.name and name and title.kind != "spell" else title.kind,
        level=around.level if title.level is None else title.level,
        source=title.source or around.source,
        owner=owner,
        pathfinder=around.pathfinder,
    )


def _rejoined(abilities: list[Any]) -> list[Any]:
    """Some vaults list each field of an affliction as if it were another ability."""
    groups: list[list[Any]] = []
    for ability in abilities:
        if groups and _is_ability(groups[-1][0]) and _is_ability(ability) and _FIELD_NAME.fullmatch(ability["name"]):
            groups[-1].append(f"{ability['name']} {ability['desc']}")
        else:
            groups.append([ability])
    return [first | {"desc": "; ".join([first["desc"], *rest])} if rest else first for first, *rest in groups]


def _is_ability(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("name"), str) and isinstance(value.get("desc"), str)
