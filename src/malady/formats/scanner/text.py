"""Tidies pasted text, and hides quoted words from the patterns that would act on them."""

import re
import unicodedata

from malady.formats.scanner.pages import without_furniture
from malady.formats.scanner.tables import untabbed
from malady.formats.scanner.words import LABEL, any_of, end_of, known_conditions
from malady.model.effects import DAMAGE_TYPES

_GLYPHS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-", "‑": "-"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
)
# A terminal's colours and a chat's spoiler bars.
_DECORATION = re.compile(r"\x1b\[[0-9;]{0,40}m|\|\|")
_BULLET = re.compile(r"(?:[-*+–—>] |[•·◦▪●→] ?|[\u2300-\u23ff\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? )+")
_RULE = re.compile(r"[-=_*~—─]{3,}")
_DANGLING = re.compile(
    r"(?:\b(?:and|or|plus|the|a|an|of|to|at|as|by|for|with|from|below|DC|Stage|Saving|Throw|Maximum|Duration|Onset)|&)$"
)
_STANDS_ALONE = re.compile(
    rf"(?i:{LABEL})|[0-9]+[.):] |[^()]{{1,40}}(?:\(| [-–—] )(?:[a-z]+, )*(?:poison|disease|curse)"
)
_AFTER_A_NUMBER = re.compile(rf"(?:{any_of(DAMAGE_TYPES)}) (?!\()|persistent|(?:round|minute|hour|day)s?\b|\([0-9]")
_WRAPPED_AT = 24
_NEAR = 200
_LEADING = re.compile(r"(?:[\s,;:|.—]|[-–](?![0-9]))+")
_NUMBERED = re.compile(r"(?:(?:s|st|stg)\.? ?([0-9]{1,2})\b[.):]?|([0-9]{1,2})(?:[.):]| [-–—])) ", re.IGNORECASE)
_SHORT_STAGE = re.compile(r"\s(?:(as|like) )?[Ss](?:[Tt][Gg]?\.? ?)?([0-9]{1,2})\b(?(1)|[.):]?(?= ))")
_OPENS_AN_EFFECT = re.compile(rf"[0-9]*d[0-9]|[0-9]+ (?:{any_of(DAMAGE_TYPES)}|d)|carrier|no(?:thing| \w* ?effect)")
_SAVE_NEAR = re.compile(r"(?i)\b(?:dc|fort\w*|will|reflex):? ?[0-9]")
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
    text = _DECORATION.sub("", text)
    text = _spelled_out(untabbed(text) if "\t" in text else text)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    lines = [line[end_of(_BULLET, line) :] for line in lines]
    lines = _numbered(without_furniture([line for line in lines if not _RULE.fullmatch(line)]))
    return re.sub(r"\n{3,}", "\n\n", _unwrapped(lines)).strip()


def _spelled_out(text: str) -> str:
    """`S1 …, S2 …` as stages. They must count up from 1 after a save, since rooms on a map are keyed alike."""
    expected, reached = 0, 0

    def spell(match: re.Match[str]) -> str:
        nonlocal expected, reached
        start, number = match.start(), int(match[2])
        if match[1]:
            return f"{match[0][0]}{match[1]} stage {number}" if number < expected else match[0]
        opens = number == 1 and _SAVE_NEAR.search(text, max(start - _NEAR, 0), start) and _an_effect(text, match.end())
        if re.search(r"(?i)\b(?:room|area|in|to|at|see|of)$", text[max(start - 5, 0) : start]) or not (
            opens or (number == expected and start - reached < _NEAR)
        ):
            return match[0]
        expected, reached = number + 1, match.end()
        return f"{match[0][0]}Stage {number}:"

    return _SHORT_STAGE.sub(spell, text)


def _an_effect(text: str, position: int) -> bool:
    words = text[position : position + 30].lower().lstrip(" -–—=>")
    return bool(_OPENS_AN_EFFECT.match(words) or known_conditions(frozenset()).mention.match(words))


def _numbered(lines: list[str]) -> list[str]:
    """A list numbered from 1 under a save is a list of stages."""
    if not any(_NUMBERED.match(line) or _ORDINAL.match(line) for line in lines):
        return lines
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
    return words[end_of(_LEADING, words) :].rstrip(" \n,;:|–—").removesuffix(" -").removesuffix(" /")
