"""Recognises page furniture: the numbers, running heads, watermarks and footnote marks that a printed page adds.

A paste does not say which lines these are. Where a line could be either furniture or the block's own words, or taking
it out could change how the lines around it are read, the block gets a warning that quotes it.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from malady.formats.scanner.ledger import Ledger
from malady.formats.scanner.names import trait_line
from malady.formats.scanner.titles import is_title
from malady.formats.scanner.words import CREATURE_LINE, LABEL, METADATA, any_of, known_conditions
from malady.model.duration import SPELLINGS
from malady.model.effects import DAMAGE_TYPES
from malady.model.names import quoted

_STAMP = re.compile(
    r"(?i:(?:page|p\.|pg\.) ?[0-9]+(?: (?:of|/) [0-9]+)?|chapter [0-9]+(?: ?[:|–—-][^.;()]+)?|[-–—] [0-9]+ [-–—]"
    r"|[^<]*+<[\w.+-]++@[\w.-]++>.*|[^(]*+\(order #[0-9]+\)|©.*)"
)
NUMBER = re.compile("[0-9]{1,4}")
_BOOK = r"[A-Z][\w'’]++(?::? (?:of|the|and|&|\||[A-Z][\w'’]++|#?[0-9](?![0-9]))){0,7}"
HEAD = re.compile(
    rf"(?!(?i:{LABEL}|{METADATA}|dead|death|carrier)|{CREATURE_LINE}|Hardness|Damage|Activate|Critical|Success|Failure)"
    rf"(?:(?P<before>[0-9]{{2,3}})(?: [|•·–—-])? )?{_BOOK}(?:(?: [•·–—-])? (?P<after>[0-9]{{2,3}}))?"
)
_FOOTNOTE_MARK = re.compile("[⁰¹²³⁴-⁹†‡]+")
COUNTED = re.compile(rf"(?i)(?:{any_of(DAMAGE_TYPES)}|persistent|{any_of(SPELLINGS)}|feet|hit points)\b")
FIELD_LINE = re.compile(r"(?i)\bDC:? ?[0-9]|saving|\bstage|\bTN\b")
_OUT_OF_PLACE = ("how it is bought or used", "before the block", "after the end of the block")
_NEAR = 200
SHORT_LINE = 10
LONGEST = 120
SURELY_A_PAGE = 100


class Furniture(Struct, frozen=True):
    """Some words that were taken out of a text, and where they stood."""

    words: str
    line: int
    from_end: int
    """How far before the end of that line it stood."""
    doubtful: bool = False
    kept: bool = False
    """It was left in, as a value."""

    @property
    def kind(self) -> str:
        if NUMBER.fullmatch(self.words):
            return "a page number"
        return "a footnote mark" if _FOOTNOTE_MARK.fullmatch(self.words) else "a running head"

    @property
    def warning(self) -> str:
        if self.kept:
            return f"{quoted(self.words)} stands on a line by itself and was read. If it is a page number, remove it."
        return f"{quoted(self.words)} was left out as {self.kind}. Check the words on either side of it."


def may_be_furniture(line: str) -> bool:
    if len(line) >= LONGEST or line.startswith(("Stage ", "# ")):
        return False
    return not line or bool(NUMBER.fullmatch(line) or _STAMP.fullmatch(line) or _as_a_head(line))


def _as_a_head(line: str) -> re.Match[str] | None:
    head = HEAD.fullmatch(line) if line[-1:].isalnum() and line[0] != "#" else None
    if not head or (":" in line and not (head["before"] or head["after"] or line.isupper())):
        return None
    if FIELD_LINE.search(line) or is_title(line) or trait_line(line):
        return None
    low = line.lower()
    is_an_effect = known_conditions(frozenset()).mention.match(low) or COUNTED.match(low.lstrip("0123456789 "))
    return None if is_an_effect else head


def is_surely_furniture(line: str) -> bool:
    head = HEAD.fullmatch(line)
    page = int(head["before"] or head["after"] or 0) if head else 0
    return page >= SURELY_A_PAGE or bool(NUMBER.fullmatch(line) or _STAMP.fullmatch(line))


def may_be_a_head(line: str) -> bool:
    """One word with a capital is more likely to be the start of a sentence that the page cut short."""
    return " " in line or (line.isupper() and len(line) > 3)


def furniture_warnings(ledger: Ledger, furniture: Sequence[tuple[int, Furniture]]) -> Iterator[str]:
    """Warnings of the doubtful furniture near the words of a block that were read, and of any left in there."""
    doubtful = [(place, each) for place, each in furniture if each.doubtful]
    heads = list(_heads_left_in(ledger.text))
    if not (doubtful or heads):
        return
    fates = ledger.fates()

    def near_the_reading(start: int, end: int) -> bool:
        return any(fate and fate[0] != "ignored" for fate in fates[max(start - _NEAR, 0) : end + _NEAR])

    for place, each in doubtful:
        # At the very end of a block, a page break has cut nothing off.
        if near_the_reading(place, place) and (each.kept or ledger.text[place : place + _NEAR].strip()):
            yield each.warning
    for start, head in heads:
        fate, reason = fates[start] or ("ignored", "")
        # Without a page number, it is suspect only where it made no sense.
        made_no_sense = fate in ("note", "flavour") or (head[0].isupper() and reason in _OUT_OF_PLACE)
        if (head["before"] or head["after"] or made_no_sense) and near_the_reading(start, start + len(head[0])):
            yield f"{quoted(head[0])} looks like a page's running head, but was left in. If it is one, remove it."


def _heads_left_in(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each line shaped like a running head, unless it stands where a heading would."""
    start, before = 0, ""
    for line in text.split("\n"):
        if before and len(line) < LONGEST and (head := _as_a_head(line)):
            cuts_a_sentence = len(before) > SHORT_LINE and before[-1] not in ".)"
            out_of_place = cuts_a_sentence or (line.isupper() and not before.isupper())
            if (out_of_place and may_be_a_head(line)) or head["before"] or head["after"]:
                yield start, head
        start, before = start + len(line) + 1, line
