"""Takes values out of JSON that may not have the shape it should."""

import re
from typing import Any


def at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def words(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    return re.sub("[\x00\ud800-\udfff]", "", str(value)).strip()


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def members(value: Any) -> list[Any]:
    """The items of a list, or of a map that stands for one."""
    return list(value.values()) if isinstance(value, dict) else items(value)


def number(value: Any) -> int | None:
    return int(value) if re.fullmatch(r"-?[0-9]{1,9}", words(value)) else None
