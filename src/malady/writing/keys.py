"""Writes any record's keys in a line that reads back exactly: `level 3; immune: poison, sleep; resist: (fire 5)`."""

import re
from typing import Any

from malady.writing.exact_words import quoted

_BARE = re.compile(r"[\w+-](?:[\w '’+-]*[\w'’+-])?")
_SIGNED = ("fortitude", "reflex", "will", "con_modifier", "channeling", "medicine", "bonus", "amount")
_LABELS = {"hp": "HP"} | {
    key: key.capitalize() for key in ("fortitude", "reflex", "will", "channeling", "medicine", "endurance")
}
_FREE_KEYS = ("resist", "weak", "flat_dc", "rest_eases", "together", "effect_from")


def in_a_line(table: dict[str, Any], *, are_fields: bool = True) -> str:
    pairs = []
    for key, value in table.items():
        label = _LABELS.get(key, key.replace("_", " ")) if are_fields else _words(key)
        if isinstance(value, int | float) and not isinstance(value, bool) and not label.startswith("“"):
            pairs.append(f"{label} {value:+}" if are_fields and key in _SIGNED else f"{label} {value}")
        else:
            pairs.append(f"{label}: {_value(value, are_fields=key not in _FREE_KEYS)}")
    return "; ".join(pairs)


def _value(value: Any, *, are_fields: bool) -> str:
    if isinstance(value, dict):
        return f"({in_a_line(value, are_fields=are_fields)})"
    if isinstance(value, list | tuple):
        return ", ".join(_value(each, are_fields=are_fields) for each in value)
    return ("yes" if value else "no") if isinstance(value, bool) else _words(str(value))


def _words(words: str) -> str:
    return words if _BARE.fullmatch(words) and " and " not in words else quoted(" ".join(words.split()))
