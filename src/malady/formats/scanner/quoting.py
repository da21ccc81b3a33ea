"""Quoted words are kept exactly and never acted on, which lets any note be written in a stat block.

While a block is read they stand in a private plane of Unicode, where no pattern matches them.
"""

import re

HIDDEN = "\U000f0000-\U000fffff"

_HIDE = {code: 0xF0000 + code for code in (*range(32, 127), *map(ord, "–—“”•·"))}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}
_QUOTED = re.compile(
    r"\b((?:[Nn]ote|Special|Name|Description|Source|From|[Ss]uccess|[Ff]ailure): )“((?:[^“”\\\n]|\\.){1,20000}+)”"
)


def quote(words: str) -> str:
    """Words as they are written after a label to be kept exactly."""
    return "“" + re.sub(r"([“”\\])", r"\\\1", words) + "”"


def hide(text: str) -> str:
    return _QUOTED.sub(lambda match: match[1] + re.sub(r"\\(.)", r"\1", match[2]).translate(_HIDE), text)


def is_hidden(text: str) -> bool:
    return bool(text) and not re.search("[ -~]", text)


def reveal(text: str) -> str:
    return text if text.isascii() else text.translate(_REVEAL)
