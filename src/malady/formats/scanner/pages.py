"""Takes the furniture out of pasted pages, and mends the sentences that it interrupted."""

import re
from itertools import groupby

from malady import data
from malady.formats.scanner.furniture import (
    COUNTED,
    FIELD_LINE,
    HEAD,
    LONGEST,
    NEEDS_A_NUMBER,
    NUMBER,
    SHORT_LINE,
    SURELY_A_PAGE,
    Furniture,
    is_a_few_words,
    is_own_line,
    is_set_as_a_title,
    is_surely_furniture,
    may_be_a_head,
    may_be_furniture,
)
from malady.formats.scanner.names import trait_line
from malady.formats.scanner.titles import is_title
from malady.formats.scanner.words import LABEL, TIME
from malady.formats.scanner.wrapping import (
    continues,
    ends_in_a_hyphen,
    goes_on_listing,
    must_continue,
    starts_mid_sentence,
)
from malady.model.effects import DAMAGE_TYPES

_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹†‡](?<=[a-zA-Z).,].)[⁰¹²³⁴-⁹†‡]*")
_NEEDS_A_NUMBER = re.compile(rf"\b{NEEDS_A_NUMBER}:?$")
_MAY_TAKE_A_NUMBER = re.compile(
    r"(?i)\b(?:level|rank|onset|duration|interval|fort(?:itude)?|reflex|will|disease|curse|of):?$"
)
_STARTS_WITH_A_VALUE = re.compile(rf"(?i)(?!{TIME})[0-9]+(?![0-9]|d[0-9])")
_STARTS_WITH_A_LABEL = re.compile(rf"(?=[A-Z])(?i:{LABEL})")
_HALF_A_LABEL = re.compile(r"\b(?:Saving|Maximum|Stage|DC|pg\.)\n|\nActions? |DC [0-9]+\n(?:Fortitude|Reflex|Will)\b")
_TRAITS_OR_A_LABEL = re.compile(rf"(?i)\([a-z, ]*(?:poison|disease|curse)|{LABEL} ?(?:[:0-9]|dc)")
_CLOSES_A_BRACKET = re.compile(r"[^(]*[a-z]{3}\)")
_SIGNED = re.compile("[-+–−][0-9]")
_MORE_STAGES = re.compile(rf"\({TIME}\)|; Stage [0-9]")
_LIST_ITEM = re.compile(r"[0-9]{1,2}[.):](?: |$)")
_STAGE_LABEL = re.compile(r"(?i)stage [0-9]+$")
_LATER_STAGE = re.compile(r"Stage (?:[2-9]|1[0-9])\b")
_SELDOM_A_VALUE = 5
_MOST_STAGES = 10
_SHARE_OF_A_COLUMN = 0.75


def without_furniture(lines: list[str]) -> tuple[list[str], list[Furniture]]:
    """The lines with each interrupted sentence made whole, and what was taken out of them."""
    page, cutting = _Page(), _cutting_in(lines)
    runs = [(spare, list(run)) for spare, run in groupby(lines, key=may_be_furniture)]
    for index, (spare, run) in enumerate(runs):
        if spare:
            page.interrupt(run, runs[index + 1][1][0] if index + 1 < len(runs) else "")
        else:
            for line in run:
                page.add(line, doubtful=line in cutting)
    return page.finished()


def _cutting_in(lines: list[str]) -> set[str]:
    """The lines of a few plain words that break into a sentence, and are too short to be part of its wrapping."""
    lines = [line for line in lines if line]
    return {
        line
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False)
        if is_a_few_words(line)
        and len(line) + len(after.partition(" ")[0]) < max(len(before), len(after)) * _SHARE_OF_A_COLUMN
        and not is_own_line(line)
        and _is_interrupted(before, after)
    }


class _Page:
    """The lines that are kept, built up one at a time."""

    def __init__(self) -> None:
        self._lines: list[list[str]] = [[]]
        """Each line as its parts, since page breaks may cut one into very many."""
        self._length = 0
        self._ending = ""
        self._joins = False
        self._taken: list[tuple[int, int, str, bool, bool]] = []

    def add(self, line: str, *, doubtful: bool = False) -> None:
        marks = [] if line.isascii() else _FOOTNOTE.findall(line)
        line = _FOOTNOTE.sub("", line) if marks else line
        if self._joins:
            self._lines[-1].append(f" {line}")
            self._length, self._ending = self._length + len(line) + 1, f"{self._ending[-LONGEST:]} {line}"
        else:
            self._lines.append([line])
            self._length, self._ending = len(line), line
        self._joins = False
        for mark in marks:
            self._take(mark)
        if doubtful or is_set_as_a_title(line):
            self._take(line, doubtful=doubtful, kept=True)

    def interrupt(self, run: list[str], after: str) -> None:
        """Deal with some blank lines, numbers and short titles that stand between two other lines."""
        if self._ending.startswith("Source ") and run[0].startswith("pg. "):
            self._joins = True
            self.add(run.pop(0))
        first = next((index for index, line in enumerate(run) if is_surely_furniture(line)), None)
        if first is None:
            self._unnumbered(run, after)
            return
        if (value := _value_among(self._ending, run, after)) is not None:
            self._wrapped_value(run, value, after)
            return
        # Short lines above the page's number may be the start of a name.
        named = max((index + 1 for index, line in enumerate(run[:first]) if line), default=0)
        if named and not (self._ending and after and _goes_on(self._ending, run, after) and run[named - 1].isupper()):
            for line in run[:named]:
                self.add(line)
            self.interrupt(run[named:], after)
        else:
            self._page_break(run, after)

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
            inside = bool(before and after) and all(map(may_be_a_head, heads)) and _is_interrupted(before, after)
        else:
            resumes = after.startswith(("and ", "plus ")) and before[-1:].isalnum()
            inside = resumes or before.endswith((" and", " plus"))
        if inside and after and not (before.startswith("# ") or after.startswith("# ")):
            for line in heads:
                self._take(line, doubtful=True)
            self._joins = True
        else:
            for line in run:
                self.add(line)

    def _wrapped_value(self, run: list[str], value: int, after: str) -> None:
        others = [line for index, line in enumerate(run) if line and index != value]
        sure = not any(map(is_surely_furniture, others)) and not _STARTS_WITH_A_VALUE.match(after)
        usual = SURELY_A_PAGE if _NEEDS_A_NUMBER.search(self._ending[-16:]) else _SELDOM_A_VALUE
        sure = sure and int(run[value]) < (_MOST_STAGES if self._ending.lower().endswith("stage") else usual)
        for line in filter(None, run[:value]):
            self._take(line, doubtful=True)
        self._joins = True
        self.add(run[value])
        if not sure:
            self._take(run[value], doubtful=True, kept=True)
        if any(map(is_surely_furniture, run[value + 1 :])):
            self._page_break(run[value + 1 :], after)
        elif run[value + 1 :]:
            self._unnumbered(run[value + 1 :], after)

    def _page_break(self, run: list[str], after: str) -> None:
        """A page's number or stamp always goes. Short titles beside it go too if it falls inside a block."""
        before = self._ending
        inside = bool(before and after) and _goes_on(before, run, after)
        gone = [line for line in run if is_surely_furniture(line) or (line and inside and may_be_a_head(line))]
        taken = {"", *gone}
        left = [line for line in run if line not in taken]
        if not inside and (name := _numbered_name(before, run, after)):
            gone, left = [line for line in gone if line != name], [*left, name]
        plain = all(line.isupper() or is_surely_furniture(line) for line in gone)
        following = left[0] if left else after
        harmless = not (before and following) or (plain and _is_harmless(before, following, inside=inside))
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


def _is_interrupted(before: str, after: str) -> bool:
    """Whether what stands between two lines is in the middle of a sentence or of the stages, as no name could be."""
    if _LATER_STAGE.match(after) or _HALF_A_LABEL.search(f"{before[-12:]}\n{after[:12]}"):
        return True
    in_brackets = before.rfind("(") > before.rfind(")") or _CLOSES_A_BRACKET.match(after)
    if in_brackets or (before[-1] == ";" and _STARTS_WITH_A_LABEL.match(after)):
        return True
    if not starts_mid_sentence(after):
        return before[-1].isalpha() and bool(_SIGNED.match(after))
    if _LIST_ITEM.match(after) or trait_line(after) or goes_on_listing(before):
        return False
    if must_continue(before, after) or before[-1] == ";":
        return True
    if _TRAITS_OR_A_LABEL.match(after):
        return False
    if FIELD_LINE.search(before) or before[-1] == ")":
        # The last stage may be over, and the next block's description typed in lower case.
        return bool(_MORE_STAGES.search(after))
    return continues(before, after) and bool(re.search("[.;,]", after))


def _value_among(before: str, run: list[str], after: str) -> int | None:
    """Which of the lines is a number that belongs to the words before it. Of two, the smaller is the likelier."""
    numbers = [index for index, line in enumerate(run) if NUMBER.fullmatch(line)]
    value = min(numbers, key=lambda index: int(run[index]), default=None)
    return value if value is not None and before and _is_a_value(before, run[value], after) else None


def _is_a_value(before: str, number: str, after: str) -> bool:
    """Whether a number on a line by itself was only wrapped there, as in "DC" and "19"."""
    last_word = before[-30:].rpartition(" ")[2].lower()
    if _STARTS_WITH_A_VALUE.match(after):
        return last_word == "stage" and len(number) == 1 and bool(COUNTED.match(after.partition(" ")[2]))
    if _NEEDS_A_NUMBER.search(before[-16:]):
        return True
    has_its_amount = last_word in DAMAGE_TYPES or (before[-1].isdigit() and not _STAGE_LABEL.search(before[-12:]))
    counts_something = COUNTED.match(after) and not has_its_amount
    rule = data.conditions().get(last_word)
    wants_one = rule.valued != "never" if rule else _MAY_TAKE_A_NUMBER.search(before[-12:]) and not after[:1].isdigit()
    is_a_defence = before.startswith(("Weaknesses", "Resistances")) and before[-1].isalpha()
    return int(number) < SURELY_A_PAGE and bool(counts_something or wants_one or is_a_defence)


def _goes_on(before: str, run: list[str], after: str) -> bool:
    """Whether a page break falls inside a sentence, or between two stages."""
    if before.startswith("# ") or after.startswith("# ") or _LIST_ITEM.match(after):
        return False
    if before[-1] in ";," or _LIST_ITEM.fullmatch(before) or must_continue(before, after) or _LATER_STAGE.match(after):
        return True
    may_hold_a_name = any(line and not is_surely_furniture(line) for line in run)
    named_above = may_hold_a_name and bool(trait_line(after) or FIELD_LINE.search(after[:12]))
    return before[-1] not in ".!?)" and starts_mid_sentence(after) and not (before.isupper() or named_above)


def _is_harmless(before: str, after: str, *, inside: bool) -> bool:
    """Whether two lines are read alike, be it a space or a line break that the page break has replaced."""
    if inside and continues(before, after) and (len(after) > SHORT_LINE or after[0] == "("):
        return not (_STARTS_WITH_A_VALUE.match(after) or (COUNTED.match(after) and not before[-1].isalnum()))
    return before[-1] in ";,.)" and bool(_STARTS_WITH_A_LABEL.match(after) or is_title(after))


def _numbered_name(before: str, run: list[str], after: str) -> str | None:
    """A line like "Formula 409" that stands where only a name would: after a gap, and over a field or traits."""
    line = run[-1]
    after_a_gap = not before or (len(run) > 1 and not run[-2])
    over_its_block = trait_line(after) or FIELD_LINE.search(after[:12])
    return line if after_a_gap and over_its_block and HEAD.fullmatch(line) and not line.isupper() else None


def _ends_a_name(before: str, line: str) -> bool:
    """Whether two lines are the halves of a name, such as "Giant Wasp" and "Oil (poison)"."""
    named = re.match(r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,4} (?:\(|[–—] )", line) or is_title(line)
    first_half = len(before) < LONGEST and HEAD.fullmatch(before) and not trait_line(before)
    return bool(named and first_half) and not line.startswith("# ")
