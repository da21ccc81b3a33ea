"""Takes out what a printed page puts in the middle of a block: its number, running head, watermark and footnote marks.

A paste does not say which lines these are. Where a line could be either furniture or the block's own words, or taking
it out could change how the lines around it are read, the block gets a warning that quotes it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from malady.formats.scanner.headings import is_title, trait_line
from malady.formats.scanner.ledger import Ledger
from malady.formats.scanner.words import CREATURE_LINE, LABEL, METADATA, TIME, any_of, known_conditions
from malady.formats.scanner.wrapping import continues, ends_in_a_hyphen, must_continue, starts_mid_sentence
from malady.model.duration import SPELLINGS
from malady.model.effects import DAMAGE_TYPES
from malady.model.names import quoted

_STAMP = re.compile(
    r"(?i:(?:page|p\.|pg\.) ?[0-9]+(?: (?:of|/) [0-9]+)?|chapter [0-9]+(?: ?[:|–—-][^.;()]+)?|[-–—] [0-9]+ [-–—]"
    r"|[^<]*+<[\w.+-]++@[\w.-]++>.*|[^(]*+\(order #[0-9]+\)|©.*)"
)
_NUMBER = re.compile("[0-9]{1,4}")
_BOOK = r"[A-Z][\w'’]++(?::? (?:of|the|and|&|\||[A-Z][\w'’]++|#?[0-9](?![0-9]))){0,7}"
_HEAD = re.compile(
    rf"(?!(?i:{LABEL}|{METADATA}|dead|death|carrier)|{CREATURE_LINE}|Hardness|Damage|Activate|Critical|Success|Failure)"
    rf"(?:(?P<before>[0-9]{{2,3}})(?: [|•·–—-])? )?{_BOOK}(?:(?: [•·–—-])? (?P<after>[0-9]{{2,3}}))?"
)
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹†‡](?<=[a-zA-Z).,].)[⁰¹²³⁴-⁹†‡]*")
_NEEDS_A_NUMBER = re.compile(r"(?i)\b(?:dc|tn|level|rank|stages?|recurrence|item|creature|hazard|spell):?$")
_MAY_TAKE_A_NUMBER = re.compile(r"(?i)\b(?:onset|duration|interval|fort(?:itude)?|reflex|will|disease|curse|of):?$")
_COUNTED = re.compile(rf"(?i)(?:{any_of(DAMAGE_TYPES)}|persistent|{any_of(SPELLINGS)}|feet|hit points)\b")
_STARTS_WITH_A_VALUE = re.compile(rf"(?i)(?!{TIME})[0-9]+(?![0-9]|d[0-9])")
_STARTS_WITH_A_LABEL = re.compile(rf"(?=[A-Z])(?i:{LABEL})")
_LATER_STAGE = re.compile(r"Stage (?:[2-9]|1[0-9])\b")
_FIELD_LINE = re.compile(r"(?i)\bDC:? ?[0-9]|saving|\bstage|\bTN\b")
_BESIDE = 4
"""Room for the punctuation between two words."""
_LONGEST = 120
_SURELY_A_PAGE = 100


class Furniture(Struct, frozen=True):
    words: str
    kind: str
    """What it was taken for, such as "a page number"."""
    line: int
    from_end: int
    """How far before the end of that line it stood."""
    doubtful: bool = False
    kept: bool = False
    """It was left in, as a value."""

    @property
    def warning(self) -> str:
        if self.kept:
            return f"{quoted(self.words)} stands on a line by itself and was read. If it is a page number, remove it."
        return f"{quoted(self.words)} was left out as {self.kind}. Check the words on either side of it."


def without_furniture(lines: list[str]) -> tuple[list[str], list[Furniture]]:
    """The lines with each interrupted sentence made whole, and what was taken out of them."""
    page = _Page()
    runs = [(spare, list(run)) for spare, run in groupby(lines, key=_may_be_furniture)]
    for index, (spare, run) in enumerate(runs):
        if spare:
            page.interrupt(run, runs[index + 1][1][0] if index + 1 < len(runs) else "")
        else:
            for line in run:
                page.add(line)
    return page.finished()


def warnings(ledger: Ledger, furniture: Sequence[tuple[int, Furniture]]) -> Iterator[str]:
    """Warnings of the doubtful furniture among the words of a block that were read, and of any left in there."""
    doubtful = [(place, each) for place, each in furniture if each.doubtful]
    heads = list(_heads_left_in(ledger.text))
    if not (doubtful or heads):
        return
    fates = ledger.fates()

    def was_read(start: int, end: int) -> bool:
        return any(fate and fate[0] != "ignored" for fate in fates[max(start, 0) : end])

    for place, each in doubtful:
        # At the very end of a block, a page break has cut nothing off.
        if was_read(place - _BESIDE, place + _BESIDE) and (each.kept or ledger.text[place : place + _BESIDE].strip()):
            yield each.warning
    for start, head, numbered in heads:
        fate, end = fates[start], start + len(head)
        if was_read(start - _BESIDE, end + _BESIDE) and (numbered or not fate or fate[0] not in ("applied", "ignored")):
            yield f"{quoted(head)} looks like a page's running head, but was left in. If it is one, remove it."


class _Page:
    """The lines that are kept, built up one at a time."""

    def __init__(self) -> None:
        self._lines: list[list[str]] = [[]]
        """Each line as its parts, since page breaks may cut one into very many."""
        self._length = 0
        self._ending = ""
        self._joins = False
        self._taken: list[tuple[int, int, str, str, bool, bool]] = []

    def add(self, line: str) -> None:
        marks = [] if line.isascii() else _FOOTNOTE.findall(line)
        line = _FOOTNOTE.sub("", line) if marks else line
        if self._joins:
            self._lines[-1].append(f" {line}")
            self._length, self._ending = self._length + len(line) + 1, f"{self._ending[-_LONGEST:]} {line}"
        else:
            self._lines.append([line])
            self._length, self._ending = len(line), line
        self._joins = False
        for mark in marks:
            self._take(mark, "a footnote mark")

    def interrupt(self, run: list[str], after: str) -> None:
        """Deal with some blank lines, numbers and short titles that stand between two other lines."""
        before, words = self._ending, [line for line in run if line]
        if len(words) == 1 and _NUMBER.fullmatch(words[0]) and _is_a_value(before, words[0], after):
            self._keep_value(run, words[0], after)
        elif before and after and _interrupts(before, words, after):
            sure = any(map(_is_surely_furniture, words))
            harmless = continues(before, after) or (before[-1] in ";,.)" and bool(_STARTS_WITH_A_LABEL.match(after)))
            for line in words:
                self._take(line, _kind(line), doubtful=not (sure and harmless))
            self._joins = not (ends_in_a_hyphen(before, after) or (before[-1] in ".)" and after[0].isupper()))
        else:
            for line, following in zip(run, [*run[1:], after], strict=True):
                self._take_or_add(line, following)

    def finished(self) -> tuple[list[str], list[Furniture]]:
        lines = ["".join(parts) for parts in self._lines]
        return lines, [
            Furniture(words, kind, line, len(lines[line]) - column, doubtful, kept)
            for line, column, words, kind, doubtful, kept in self._taken
        ]

    def _keep_value(self, run: list[str], number: str, after: str) -> None:
        sure = _NEEDS_A_NUMBER.search(self._ending[-12:]) and not _STARTS_WITH_A_VALUE.match(after)
        self._joins = True
        self.add(number)
        if not sure:
            self._take(number, "a value", doubtful=True, kept=True)
        if run[-1] != number:
            self.add("")

    def _take_or_add(self, line: str, following: str) -> None:
        before = self._ending
        if _NUMBER.fullmatch(line) and _is_a_value(before, line, following):
            self._keep_value([line], line, following)
        elif _STAMP.fullmatch(line) or _NUMBER.fullmatch(line):
            closed = not before or before[-1] in ".)"
            harmless = not following or (closed and _STARTS_WITH_A_LABEL.match(following))
            self._take(line, _kind(line), doubtful=not harmless)
            # The two halves of a name, such as "Giant Wasp" and "Oil (poison)".
            self._joins = bool(_HEAD.fullmatch(before)) and not trait_line(before) and _ends_a_name(following)
        else:
            self.add(line)

    def _take(self, words: str, kind: str, *, doubtful: bool = False, kept: bool = False) -> None:
        self._taken.append((len(self._lines) - 1, self._length, words, kind, doubtful, kept))


def _may_be_furniture(line: str) -> bool:
    if len(line) >= _LONGEST:
        return False
    return not line or bool(_NUMBER.fullmatch(line) or _STAMP.fullmatch(line) or _as_a_head(line))


def _as_a_head(line: str) -> re.Match[str] | None:
    head = _HEAD.fullmatch(line)
    low = line.lower()
    if not head or _FIELD_LINE.search(line) or is_title(line) or trait_line(line):
        return None
    return (
        None if known_conditions(frozenset()).mention.match(low) or _COUNTED.match(low.lstrip("0123456789 ")) else head
    )


def _is_surely_furniture(line: str) -> bool:
    head = _HEAD.fullmatch(line)
    page = int(head["before"] or head["after"] or 0) if head else 0
    return page >= _SURELY_A_PAGE or bool(_NUMBER.fullmatch(line) or _STAMP.fullmatch(line))


def _kind(line: str) -> str:
    return "a page number" if _NUMBER.fullmatch(line) else "a running head"


def _is_a_value(before: str, number: str, after: str) -> bool:
    """Whether a number on a line by itself was only wrapped there, as in "DC" and "19"."""
    last_word = before[-30:].rpartition(" ")[2].lower()
    rule = known_conditions(frozenset()).names.get(last_word)
    if _NEEDS_A_NUMBER.search(before[-12:]):
        return not _STARTS_WITH_A_VALUE.match(after) or (len(number) == 1 and last_word.startswith("stage"))
    if not before or int(number) >= _SURELY_A_PAGE or _STARTS_WITH_A_VALUE.match(after):
        return False
    counts_something = _COUNTED.match(after) and not before[-1].isdigit() and last_word not in DAMAGE_TYPES
    return bool(rule or counts_something or (_MAY_TAKE_A_NUMBER.search(before[-12:]) and not after[:1].isdigit()))


def _interrupts(before: str, words: list[str], after: str) -> bool:
    """Whether some lines stand inside a sentence, or between two stages."""
    if before.startswith("# ") or after.startswith("# "):
        return False
    if not words:  # The gap between two columns.
        return before.endswith((" and", " plus")) or (after.startswith(("and ", "plus ")) and before[-1].isalnum())
    if not any(map(_is_surely_furniture, words)):
        return must_continue(before, after) and starts_mid_sentence(after) and not trait_line(after)
    if before[-1] in ";," or must_continue(before, after) or _LATER_STAGE.match(after):
        return True
    named_below = not all(map(_is_surely_furniture, words)) and bool(
        trait_line(after) or _FIELD_LINE.search(after[:12])
    )
    return before[-1] not in ".!?)" and starts_mid_sentence(after) and not (before.isupper() or named_below)


def _ends_a_name(line: str) -> bool:
    return bool(re.match(r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,4} (?:\(|[–—] )", line)) or is_title(line)


def _heads_left_in(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line shaped like a running head that has a page number, or that stands below the block's first field."""
    field = _FIELD_LINE.search(text)
    start, before = 0, ""
    for line in text.split("\n"):
        if before and len(line) < _LONGEST and (head := _as_a_head(line)):
            numbered = bool(head["before"] or head["after"])
            in_running_text = field and field.start() < start and len(before) > 20 and before[-1] not in ".)"
            if numbered or (in_running_text and (" " in line or line.isupper())):
                yield start, line, numbered
        start, before = start + len(line) + 1, line
