"""Malady's TOML, laid out for a person to edit: one table an entry, and one line a stage where it fits."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from malady.formats.scanner.lint import lint
from malady.model.notation import to_text
from malady.model.pack import Pack

_WIDTH = 120


def as_toml(pack: Pack) -> str:
    document = msgspec.to_builtins(pack, enc_hook=to_text, str_keys=True)
    for affliction, table in zip(pack.afflictions, document.get("afflictions", ()), strict=True):
        if not affliction.warnings and lint(affliction, [rule.name for rule in pack.conditions]):
            table["warnings"] = []  # Otherwise reading it would add some.
    tables = []
    for section, content in document.items():
        if isinstance(content, dict):
            tables.append("\n".join([f"[{section}]", *_lines(content)]))
        else:
            tables += ["\n".join([f"[[{section}]]", *_lines(entry)]) for entry in content]
    return "\n\n".join(tables) + "\n"


def _lines(table: dict[str, Any]) -> Iterator[str]:
    # Stages go last, as in a stat block.
    for key, value in sorted(table.items(), key=lambda item: item[0] in ("stages", "effect")):
        line = f"{_key(key)} = {_inline(value)}"
        if isinstance(value, list | tuple) and value and (len(line) > _WIDTH or isinstance(value[0], dict)):
            yield from (f"{_key(key)} = [", *(f"    {_inline(item)}," for item in value), "]")
        else:
            yield line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_inline(item)}' for key, item in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    # TOML's strings, numbers and booleans are JSON's, except that it has no null and forbids a raw DEL.
    return json.dumps("none" if value is None else value, ensure_ascii=False).replace("\x7f", "\\u007f")
