"""Tidies pasted text, and hides quoted words from the patterns that would act on them."""

import re
import unicodedata

from malady.formats.scanner.words import LABEL, any_of
from malady.model.effects import DAMAGE_TYPES

_GLYPHS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-", "‑": "-"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
)
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}m")
# A table copied from a page or a spreadsheet arrives with tabs between its cells.
_TABLE_TOP = re.compile(r"(?im)^stage\t[a-z].*\n")
_TABLE_ROW = re.compile(r"(?m)^([0-9]{1,2})\t(.*)")
_BULLET = re.compile(r"^(?:[-*+–—>] |[•·◦▪●] ?)+")
_RULE = re.compile(r"[-=_*~—─]{3,}")
_DANGLING = re.compile(
    r"(?:\b(?:and|or|plus|the|a|an|of|to|at|as|by|for|with|from|below|DC|Stage|Saving|Throw|Maximum|Duration|Onset)|&)$"
)
_STANDS_ALONE = re.compile(
    rf"(?i:{LABEL})|[0-9]+[.):] |[^()]{{1,40}}(?:\(| [-–—] )(?:[a-z]+, )*(?:poison|disease|curse)"
)
_AFTER_A_NUMBER = re.compile(rf"(?:{any_of(DAMAGE_TYPES)}) (?!\()|persistent|(?:round|minute|hour|day)s?\b|\([0-9]")
_WRAPPED_AT = 24
_LEADING = re.compile(r"\A(?:[\s,;:|.—]|[-–](?![0-9]))+")
_NUMBERED = re.compile(r"(?:(?:s|st|stg)\.? ?([0-9]{1,2})\b[.):]?|([0-9]{1,2})(?:[.):]| [-–—])) ", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL = re.compile(rf"(?:([0-9]{{1,2}})(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})) stage(?::| [-–—])", re.I | re.ASCII)
_BEFORE_A_LIST = re.compile(r"^(?:# )?stages?:?$|\bDC:? ?[0-9]|^(?:onset|max|duration|interval)", re.IGNORECASE)

# Quoted words move to a private plane of Unicode, where no pattern matches them, and come back at the end.
_HIDE = {code: 0xF0000 + code for code in (*range(32, 127), *map(ord, "–—“”•·"))}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}
_QUOTED = re.compile(
    r"\b((?:[Nn]ote|Special|Name|Description|Source|From|[Ss]uccess|[Ff]ailure): )“((?:[^“”\\\n]|\\.){1,20000}+)”"
)
HIDDEN = "\U000f0000-\U000fffff"


def quote(words: str) -> str:
    """Words as they are written after a label to be kept exactly, and never acted on."""
    return "“" + re.sub(r"([“”\\])", r"\\\1", words) + "”"


def hide(text: str) -> str:
    return _QUOTED.sub(lambda match: match[1] + re.sub(r"\\(.)", r"\1", match[2]).translate(_HIDE), text)


def is_hidden(text: str) -> bool:
    return bool(text) and not re.search("[ -~]", text)


def reveal(text: str) -> str:
    return text if text.isascii() else text.translate(_REVEAL)


def tidy(text: str) -> str:
    """One space between words, one line for each thing said, and at most one blank line in a row."""
    if not text.isascii():
        text = hide(unicodedata.normalize("NFC", text)).replace("\u00ad\n", "-\n").translate(_GLYPHS)
    text = _COLOURS.sub("", text)
    if _TABLE_TOP.search(text):
        text = _TABLE_ROW.sub(lambda row: f"Stage {row[1]}: " + row[2].replace("\t", ", "), _TABLE_TOP.sub("", text))
    lines = [_BULLET.sub("", " ".join(line.split())) for line in text.splitlines()]
    lines = _numbered([line for line in lines if not _RULE.fullmatch(line)])
    return re.sub(r"\n{3,}", "\n\n", _unwrapped(lines)).strip()


def _numbered(lines: list[str]) -> list[str]:
    """A list numbered from 1 under a save is a list of stages."""
    expected = 0
    for index, line in enumerate(lines):
        item = _NUMBERED.match(line)
        if ordinal := _ORDINAL.match(line):
            lines[index] = f"Stage {ordinal[1] or _ORDINALS.index(ordinal[2].lower()) + 1}:{line[ordinal.end() :]}"
        elif item and (item[1] or int(item[2]) == expected):
            number = int(item[1] or item[2])
            lines[index], expected = f"Stage {number}: {line[item.end() :]}", number + 1
        elif line:
            expected = 1 if len(line) < 120 and line[-1] != "?" and _BEFORE_A_LIST.search(line) else 0
    return lines


def _unwrapped(lines: list[str]) -> str:
    """Undo the line breaks and split words of a printed column."""
    parts: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        if not (before and line) or before.startswith("# "):
            parts.append("\n")
        elif before[-1] == "-" and before[-2:-1].isalnum() and line[0].isalpha():
            if before[-2].isalpha() and line[0].islower() and not before.lower().endswith(("flat-", "off-")):
                parts[-1] = parts[-1][:-1]
        else:
            parts.append(" " if _continues(before, line) else "\n")
        parts.append(line)
    return "".join(parts)


def _continues(before: str, line: str) -> bool:
    if before.rfind("(") > before.rfind(")"):
        return not re.match(r"(?i)stage ?[0-9]", line)
    if _DANGLING.search(before[-10:]) and not line.startswith("# "):
        return True
    if (before[-1].isdigit() and _AFTER_A_NUMBER.match(line)) or line.startswith(("and ", "plus ", "damage")):
        return True
    if before[-1] in ".!?" or _STANDS_ALONE.match(line):
        return False
    return len(before) >= _WRAPPED_AT and before[-1] != ")" and (line[0].islower() or line[0] in "0123456789(")


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\bp\.)(?<!\bpg\.)(?<!\bvs\.)(?<!\be\.g\.) (?=[A-Z])", text)


def trimmed(words: str) -> str:
    """Words without the punctuation that joined them to their neighbours."""
    return _LEADING.sub("", words).rstrip(" \n,;:|–—").removesuffix(" -")
