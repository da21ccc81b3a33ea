"""Undoes the line breaks and split words of a printed column."""

import re

from malady.formats.scanner.words import LABEL, any_of
from malady.model.effects import DAMAGE_TYPES

_DANGLING = re.compile(
    r"(?:\b(?:and|or|plus|the|a|an|of|to|at|as|by|for|with|from|below|DC|Stage|Saving|Throw|Maximum|Duration|Onset)|&)$"
)
_STANDS_ALONE = re.compile(
    rf"(?i:{LABEL})|[0-9]+[.):] |[^()]{{1,40}}(?:\(| [-–—] )(?:[a-z]+, )*(?:poison|disease|curse)"
)
_AFTER_A_NUMBER = re.compile(rf"(?:{any_of(DAMAGE_TYPES)}) (?!\()|persistent|(?:round|minute|hour|day)s?\b|\([0-9]")
_WRAPPED_AT = 24
_LOOKED_AT = 400


def unwrapped(lines: list[str]) -> tuple[str, list[int]]:
    """The lines as one text, and the place in it where each ends."""
    parts: list[str] = []
    ends, length, before, gap = [], 0, "", False
    for line in lines:
        if line and parts:
            joint = "\n\n" if gap else _joint(before, line)
            if not joint and _splits_a_word(before, line):
                parts[-1], length = parts[-1][:-1], length - 1
            parts.append(joint)
            length += len(joint)
        if line:
            parts.append(line)
            before, length = line, length + len(line)
        gap = not line
        ends.append(length)
    return "".join(parts), ends


def continues(before: str, line: str) -> bool:
    """Whether a line carries on the sentence of the line before it."""
    if must_continue(before, line):
        return True
    if before[-1] in ".!?)" or before.startswith("# ") or _STANDS_ALONE.match(line):
        return False
    return len(before) >= _WRAPPED_AT and starts_mid_sentence(line)


def must_continue(before: str, line: str) -> bool:
    """Whether one of two lines makes no sense without the other."""
    if before.startswith("# ") or line.startswith("# "):
        return False
    ending = before[-_LOOKED_AT:]
    if ending.rfind("(") > ending.rfind(")"):
        return not re.match(r"(?i)stage ?[0-9]", line)
    return bool(
        _DANGLING.search(before[-10:])
        or (before[-1].isdigit() and _AFTER_A_NUMBER.match(line))
        or line.startswith(("and ", "plus ", "damage"))
    )


def starts_mid_sentence(line: str) -> bool:
    return line[0].islower() or line[0] in "0123456789("


def ends_in_a_hyphen(before: str, line: str) -> bool:
    return before[-1] == "-" and before[-2:-1].isalnum() and line[0].isalpha() and not before.startswith("# ")


def _joint(before: str, line: str) -> str:
    if ends_in_a_hyphen(before, line):
        return ""
    return " " if continues(before, line) else "\n"


def _splits_a_word(before: str, line: str) -> bool:
    return before[-2].isalpha() and line[0].islower() and not before[-5:].lower().endswith(("flat-", "off-"))
