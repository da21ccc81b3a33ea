"""Takes out what a printed page puts in the middle of a block: its number, running head, watermark and footnote marks.

A paste does not say which lines these are. Where a line could be either furniture or the block's own words, or taking
it out could change how the lines around it are read, the block gets a warning that quotes it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from malady import data
from malady.formats.scanner.ledger import Ledger
from malady.formats.scanner.names import trait_line
from malady.formats.scanner.titles import is_title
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
_FOOTNOTE_MARK = re.compile("[⁰¹²³⁴-⁹†‡]+")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹†‡](?<=[a-zA-Z).,].)[⁰¹²³⁴-⁹†‡]*")
_NEEDS_A_NUMBER = re.compile(r"\b(?:(?i:dc|tn|stages?|recurrence)|Level|Item|ITEM|Creature|CREATURE|Spell|SPELL):?$")
_MAY_TAKE_A_NUMBER = re.compile(
    r"(?i)\b(?:level|rank|onset|duration|interval|fort(?:itude)?|reflex|will|disease|curse|of):?$"
)
_COUNTED = re.compile(rf"(?i)(?:{any_of(DAMAGE_TYPES)}|persistent|{any_of(SPELLINGS)}|feet|hit points)\b")
_STARTS_WITH_A_VALUE = re.compile(rf"(?i)(?!{TIME})[0-9]+(?![0-9]|d[0-9])")
_STARTS_WITH_A_LABEL = re.compile(rf"(?=[A-Z])(?i:{LABEL})")
_LIST_ITEM = re.compile(r"[0-9]{1,2}[.):](?: |$)")
_STAGE_LABEL = re.compile(r"(?i)stage [0-9]+$")
_LATER_STAGE = re.compile(r"Stage (?:[2-9]|1[0-9])\b")
_FIELD_LINE = re.compile(r"(?i)\bDC:? ?[0-9]|saving|\bstage|\bTN\b")
_OUT_OF_PLACE = ("how it is bought or used", "before the block", "after the end of the block")
_NEAR = 200
_SHORT_LINE = 10
_SELDOM_A_VALUE = 5
_LONGEST = 120
_SURELY_A_PAGE = 100


class Furniture(Struct, frozen=True):
    words: str
    line: int
    from_end: int
    """How far before the end of that line it stood."""
    doubtful: bool = False
    kept: bool = False
    """It was left in, as a value."""

    @property
    def kind(self) -> str:
        if _NUMBER.fullmatch(self.words):
            return "a page number"
        return "a footnote mark" if _FOOTNOTE_MARK.fullmatch(self.words) else "a running head"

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


class _Page:
    """The lines that are kept, built up one at a time."""

    def __init__(self) -> None:
        self._lines: list[list[str]] = [[]]
        """Each line as its parts, since page breaks may cut one into very many."""
        self._length = 0
        self._ending = ""
        self._joins = False
        self._taken: list[tuple[int, int, str, bool, bool]] = []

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
            self._take(mark)

    def interrupt(self, run: list[str], after: str) -> None:
        """Deal with some blank lines, numbers and short titles that stand between two other lines."""
        first = next((index for index, line in enumerate(run) if _is_surely_furniture(line)), None)
        if first is None:
            self._unnumbered(run, after)
            return
        # Short lines above the page's number may be the start of a name.
        named = max((index + 1 for index, line in enumerate(run[:first]) if line), default=0)
        if named and not (self._ending and after and _goes_on(self._ending, run, after) and run[named - 1].isupper()):
            for line in run[:named]:
                self.add(line)
            run = run[named:]
        if (value := _value_among(self._ending, run, after)) is None:
            self._page_break(run, after)
        else:
            self._wrapped_value(run, value, after)

    def finished(self) -> tuple[list[str], list[Furniture]]:
        lines = ["".join(parts) for parts in self._lines]
        return lines, [
            Furniture(words, line, len(lines[line]) - column, doubtful, kept)
            for line, column, words, doubtful, kept in self._taken
        ]

    def _unnumbered(self, run: list[str], after: str) -> None:
        """A gap between columns or a bare running head is taken out only from the middle of a sentence."""
        before, heads = self._ending, [line for line in run if line]
        if heads:
            inside = bool(before and after) and must_continue(before, after) and all(map(_may_be_a_head, heads))
            inside = inside and (starts_mid_sentence(after) or before.endswith(("Saving", "Maximum")))
            inside = inside and not trait_line(after)
        else:
            inside = before.endswith((" and", " plus")) or (
                after.startswith(("and ", "plus ")) and before[-1:].isalnum()
            )
        if inside and after and not (before.startswith("# ") or after.startswith("# ")):
            for line in heads:
                self._take(line, doubtful=True)
            self._joins = True
        else:
            for line in run:
                self.add(line)

    def _wrapped_value(self, run: list[str], value: int, after: str) -> None:
        others = [line for index, line in enumerate(run) if line and index != value]
        sure = not any(map(_is_surely_furniture, others)) and not _STARTS_WITH_A_VALUE.match(after)
        usual = _SURELY_A_PAGE if _NEEDS_A_NUMBER.search(self._ending[-12:]) else _SELDOM_A_VALUE
        sure = sure and int(run[value]) < usual
        for line in filter(None, run[:value]):
            self._take(line, doubtful=True)
        self._joins = True
        self.add(run[value])
        if not sure:
            self._take(run[value], doubtful=True, kept=True)
        if any(map(_is_surely_furniture, run[value + 1 :])):
            self._page_break(run[value + 1 :], after)
        elif run[value + 1 :]:
            self._unnumbered(run[value + 1 :], after)

    def _page_break(self, run: list[str], after: str) -> None:
        """A page's number or stamp always goes. Short titles beside it go too if it falls inside a block."""
        before = self._ending
        inside = bool(before and after) and _goes_on(before, run, after)
        gone = [line for line in run if _is_surely_furniture(line) or (line and inside and _may_be_a_head(line))]
        left = [line for line in run if line and line not in gone]
        if not inside and (name := _numbered_name(before, run, after)):
            gone, left = [line for line in gone if line != name], [*left, name]
        plain = all(line.isupper() or _is_surely_furniture(line) for line in gone)
        harmless = not (before and (after or left)) or (
            plain and _is_harmless(before, left[0] if left else after, inside=inside)
        )
        for line in gone:
            self._take(line, doubtful=not harmless or (inside and bool(left)))
        if inside:
            self._joins = not (ends_in_a_hyphen(before, after) or (before[-1] in ".)" and after[0].isupper()))
        elif before and not left and _ends_a_name(before, after):
            self._joins = True
        elif not all(run) and before[-1:] in ".)":
            self.add("")
        for line in left:
            self.add(line)
            self._joins = inside

    def _take(self, words: str, *, doubtful: bool = False, kept: bool = False) -> None:
        self._taken.append((len(self._lines) - 1, self._length, words, doubtful, kept))


def _may_be_furniture(line: str) -> bool:
    if len(line) >= _LONGEST:
        return False
    return not line or bool(_NUMBER.fullmatch(line) or _STAMP.fullmatch(line) or _as_a_head(line))


def _as_a_head(line: str) -> re.Match[str] | None:
    head = _HEAD.fullmatch(line)
    if not head or (":" in line and not (head["before"] or head["after"] or line.isupper())):
        return None
    if _FIELD_LINE.search(line) or is_title(line) or trait_line(line):
        return None
    low = line.lower()
    return (
        None if known_conditions(frozenset()).mention.match(low) or _COUNTED.match(low.lstrip("0123456789 ")) else head
    )


def _is_surely_furniture(line: str) -> bool:
    head = _HEAD.fullmatch(line)
    page = int(head["before"] or head["after"] or 0) if head else 0
    return page >= _SURELY_A_PAGE or bool(_NUMBER.fullmatch(line) or _STAMP.fullmatch(line))


def _may_be_a_head(line: str) -> bool:
    """One word with a capital is more likely to be the start of a sentence that the page cut short."""
    return " " in line or (line.isupper() and len(line) > 3)


def _value_among(before: str, run: list[str], after: str) -> int | None:
    """Which of the lines is a number that belongs to the words before it. Of two, the smaller is the likelier."""
    numbers = [index for index, line in enumerate(run) if _NUMBER.fullmatch(line)]
    value = min(numbers, key=lambda index: int(run[index]), default=None)
    return value if value is not None and before and _is_a_value(before, run[value], after) else None


def _is_a_value(before: str, number: str, after: str) -> bool:
    """Whether a number on a line by itself was only wrapped there, as in "DC" and "19"."""
    last_word = before[-30:].rpartition(" ")[2].lower()
    if _STARTS_WITH_A_VALUE.match(after):
        return last_word == "stage" and len(number) == 1 and bool(_COUNTED.match(after.partition(" ")[2]))
    if _NEEDS_A_NUMBER.search(before[-12:]):
        return True
    has_its_amount = last_word in DAMAGE_TYPES or (before[-1].isdigit() and not _STAGE_LABEL.search(before[-12:]))
    counts_something = _COUNTED.match(after) and not has_its_amount
    rule = data.conditions().get(last_word)
    wants_one = (rule and rule.valued != "never") or (_MAY_TAKE_A_NUMBER.search(before[-12:]) and after[:1] > "9")
    return int(number) < _SURELY_A_PAGE and bool(counts_something or wants_one)


def _goes_on(before: str, run: list[str], after: str) -> bool:
    """Whether a page break falls inside a sentence, or between two stages."""
    if before.startswith("# ") or after.startswith("# ") or _LIST_ITEM.match(after):
        return False
    if before[-1] in ";," or _LIST_ITEM.fullmatch(before) or must_continue(before, after) or _LATER_STAGE.match(after):
        return True
    may_hold_a_name = any(line and not _is_surely_furniture(line) for line in run)
    named_above = may_hold_a_name and bool(trait_line(after) or _FIELD_LINE.search(after[:12]))
    return before[-1] not in ".!?)" and starts_mid_sentence(after) and not (before.isupper() or named_above)


def _is_harmless(before: str, after: str, *, inside: bool) -> bool:
    """Whether two lines are read alike, be it a space or a line break that the page break has replaced."""
    if inside and continues(before, after) and (len(after) > _SHORT_LINE or after[0] == "("):
        return not (_STARTS_WITH_A_VALUE.match(after) or (_COUNTED.match(after) and not before[-1].isalnum()))
    return before[-1] in ";,.)" and bool(_STARTS_WITH_A_LABEL.match(after) or is_title(after))


def _numbered_name(before: str, run: list[str], after: str) -> str | None:
    """A line like "Formula 409" that stands where only a name would: after a gap, and over a field or traits."""
    line = run[-1]
    after_a_gap = not before or (len(run) > 1 and not run[-2])
    over_its_block = trait_line(after) or _FIELD_LINE.search(after[:12])
    return line if after_a_gap and over_its_block and _HEAD.fullmatch(line) and not line.isupper() else None


def _ends_a_name(before: str, line: str) -> bool:
    """Whether two lines are the halves of a name, such as "Giant Wasp" and "Oil (poison)"."""
    named = re.match(r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,4} (?:\(|[–—] )", line) or is_title(line)
    return bool(
        named and len(before) < _LONGEST and _HEAD.fullmatch(before) and not trait_line(before)
    ) and not line.startswith("# ")


def _heads_left_in(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each line shaped like a running head, unless it stands where a heading would."""
    start, before = 0, ""
    for line in text.split("\n"):
        if before and len(line) < _LONGEST and (head := _as_a_head(line)):
            cuts_a_sentence = len(before) > _SHORT_LINE and before[-1] not in ".)"
            out_of_place = cuts_a_sentence or (line.isupper() and not before.isupper())
            if (out_of_place and _may_be_a_head(line)) or head["before"] or head["after"]:
                yield start, head
        start, before = start + len(line) + 1, line
