"""A creature's statistics as the text in a form, and back."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import asdict

from malady.api.stats import Stats, typed_amount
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
    "con": ("Constitution", None),
    "max_wounds": ("The wound limit", 1),
    "max_fatigue": ("The Fatigue limit", None),
    "venom_dc": ("The venom's DC", None),
}
"""Each number's name, and what leaving it empty means."""


def as_text(sheet: SheetView) -> dict[str, str]:
    values = asdict(sheet)
    return {key: _text(values.get(key)) for key in BLANK} | {"role": ",".join(key for key in _ROLE if values[key])}


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{type} {amount}" for type, amount in value.items())
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def changes(fields: Fields, before: Mapping[str, str]) -> Stats:
    """Only what the form has and what differs. A new venom takes the DC that the form shows beside it."""
    changed = {key: _value(fields, key) for key in BLANK if key in fields.values and fields.text(key) != before[key]}
    if changed.get("venom") and "venom_dc" in fields.values:
        changed["venom_dc"] = _value(fields, "venom_dc")
    role = {key: key in fields.items("role") for key in _ROLE if "role" in fields.values}
    return cast(Stats, changed | role)


def _value(fields: Fields, key: str) -> Any:
    if key in _NUMBERS:
        what, empty = _NUMBERS[key]
        return fields.number(key, what) if fields.text(key) else empty
    if key in ("resist", "weak"):
        return dict(map(typed_amount, fields.items(key)))
    return fields.items(key) if key == "immune" else fields.optional(key)
