"""A creature's statistics as the text in a form, and back."""

from collections.abc import Iterable
from typing import Any, cast

from msgspec.structs import asdict

from malady.campaign.stats import Stats, typed_amount, typed_list
from malady.compendium.library import Harm, Library
from malady.model.names import fold
from malady.views.entries.sheets import stated
from malady.views.schema import SheetView
from malady.web.fields import Fields

_ROLE = ("own_dice", "foe")
"""The form has one field for both, which lists those that are true."""
BLANK = {key: "" for key in Stats.__annotations__ if key not in _ROLE}

_NUMBERS = {
    "fort": ("Fortitude", 0),
    "reflex": ("Reflex", 0),
    "will": ("Will", 0),
    "level": ("Level", 1),
    "hp": ("Hit points", None),
    "con_modifier": ("The Constitution modifier", None),
    "channeling": ("Channeling", None),
    "medicine": ("Medicine", None),
    "con": ("Constitution", None),
    "max_wounds": ("The wound limit", 1),
    "max_fatigue": ("The Fatigue limit", None),
}
"""Each number's name, and what leaving it empty means."""
_LISTS = ("immune", "traits", "features", "venom")


def known_names(library: Library) -> dict[str, list[str]]:
    """What the fields that list names can hold."""
    venoms = [entry.name for entry in library.search() if isinstance(entry, Harm)]
    return {"venom": venoms, "features": sorted(name for each in library.features() for name in each.names)}


def as_text(sheet: SheetView) -> dict[str, str]:
    values = asdict(sheet) | _held_names(sheet)
    return {key: _text(values.get(key)) for key in BLANK} | {"role": ",".join(key for key in _ROLE if values[key])}


def unedited(sheet: SheetView) -> list[str]:
    """What an imported sheet has that the form has no field for, and keeps."""
    return [stated(sheet, key) for key in ("item_bonuses", "benefits") if getattr(sheet, key)]


def _held_names(sheet: SheetView) -> dict[str, tuple[str, ...]]:
    return {"venom": tuple(venom.name for venom in sheet.carries), "features": sheet.features}


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(_as_printed(type, amount) for type, amount in value.items())
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def _as_printed(type: str, amount: int) -> str:
    """`all damage 5 (except force)`, with the amount where a stat block has it."""
    name, bracket, exceptions = type.partition(" (except")
    return f"{name} {amount}{bracket}{exceptions}"


def changes(fields: Fields, library: Library, sheet: SheetView | None = None) -> Stats:
    """Only what the form has and what differs. A new venom takes the DC that the form shows beside it."""
    before = as_text(sheet) if sheet else BLANK
    changed = {key: _value(fields, key) for key in BLANK if key in fields.values and fields.text(key) != before[key]}
    for key in changed.keys() & {"venom", "features"}:
        held = _held_names(sheet)[key] if sheet else ()
        changed[key] = _rejoined(changed[key], [*known_names(library)[key], *library.finder.features, *held])
    if changed.get("venom") and "venom_dc" in fields.values:
        changed["venom_dc"] = _value(fields, "venom_dc")
    return cast(Stats, {**changed, **role_in(fields)})


def role_in(fields: Fields) -> Stats:
    """Its side and who rolls for it, if the form asks."""
    return cast(Stats, {key: key in fields.items("role") for key in _ROLE if "role" in fields.values})


def _value(fields: Fields, key: str) -> Any:
    if key in _NUMBERS:
        what, empty = _NUMBERS[key]
        return fields.number(key, what) if fields.text(key) else empty
    if key in ("resist", "weak"):
        return dict(map(typed_amount, typed_list(fields.text(key))))
    return typed_list(fields.text(key)) if key in _LISTS else fields.optional(key)


def _rejoined(items: list[str], known: Iterable[str]) -> list[str]:
    """Put back together a name that has commas of its own, such as `Viper Venom, Greater`."""
    names = {tuple(map(fold, typed_list(name))): name for name in known}
    most = max(map(len, names), default=1)
    found, place = [], 0
    while place < len(items):
        runs = (tuple(map(fold, items[place : place + length])) for length in range(most, 1, -1))
        run = next((run for run in runs if run in names), None)
        found.append(names[run] if run else items[place])
        place += len(run) if run else 1
    return found
