"""Warns of the lines that could be either a page's or a block's. A paste does not say which they are.

A running head with no number looks like any heading, so one that was left in is judged by what the block made of it.
It is quoted unless it is plainly the block's name, or a heading that stands clear of the words that were read.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from malady.formats.scanner.blocks import Block
from malady.formats.scanner.furniture import (
    FIELD_LINE,
    LONGEST,
    holds_a_size,
    is_a_list,
    is_set_as_a_title,
    may_be_a_head,
    may_be_furniture,
)
from malady.formats.scanner.headings import last_heading
from malady.formats.scanner.names import (
    COMMON_ENDINGS,
    NOT_A_NAME,
    could_be_a_name,
    heads_rules,
    is_section,
    lists_affliction_traits,
    trait_line,
)
from malady.formats.scanner.text import Tidied
from malady.formats.scanner.titles import is_title
from malady.formats.scanner.words import LABEL, METADATA, SMALL_WORDS, TIME, any_of
from malady.formats.scanner.wrapping import goes_on_listing, must_continue
from malady.model.explanation import Fate
from malady.model.names import quoted

_NEAR = 200
_FAR = 2_000
_TYPED_NAME_WORDS = 3
_JUST_ABOVE = 3
"""A head that has cut a name in two ends this close to the start of its block."""
_CHAPTER = re.compile(r"(?i)\b(?:poisons|diseases|curses|afflictions|toxins|venoms|drugs|hazards|items|notes)\b")
_TELLING_WORD = re.compile(r"\b(?!poison|disease|curse|afflict|creature|damage|alchem)[^\W\d]{4,6}")
_A_FIRST_FIELD = re.compile(
    r"(?i)(?:sav(?:e|ing)|fort(?:itude)?|reflex|will|dc|onset|max(?:imum)?)\b(?!.*(?:stage|[-+][0-9]))"
)
_RESUMES = re.compile(r"\s+[-+–−]?[a-z0-9(]")
_AFTER_A_NAME = re.compile(rf"(?: \([A-Za-z, ]*\)|,| [–—]|(?: (?:{any_of(SMALL_WORDS)})){{1,2}})$")
_LABELLED = re.compile(rf"(?i){LABEL}|{METADATA}")
_BESIDE_THE_BLOCK = re.compile(rf"Source\b|(?i:{METADATA})")
_STAGE_LINE = re.compile(r"Stage [0-9]|\bEffect\b|(?i:toxicity) ?:? [0-9]")
_EMPTY_STAGE = re.compile(r"\n(?:Stage [0-9]+|Effect):?\s+\Z")
_ENDS_A_STAGE = re.compile(rf"\s*(?:\(?{TIME}|Stage [0-9]|\Z)")
_AS_PROSE = frozenset(("description", "rider", "stage note"))
_READ = "was read as part of the block"


def furniture_warnings(block: Block, tidied: Tidied) -> Iterator[str]:
    """Warnings of the furniture that may have changed how a block was read."""
    account = _Account(block, tidied.text)
    for place, each in tidied.furniture_in(block.start - _JUST_ABOVE, block.end):
        start = each.start_from(place)
        if each.doubtful:
            # At the very end of a block, a page break has cut nothing off.
            cuts = each.kept or tidied.text[place : min(place + _NEAR, block.end)].strip()
            if cuts and account.is_near(start):
                yield each.warning
        elif each.kept and (doubt := account.doubt(start, place)):
            yield f"{quoted(each.words)} {doubt}. If it is a page's running head, remove it."


def refusal_warnings(block: Block, tidied: Tidied) -> list[str]:
    """A warning of the first furniture that may be why a block was refused."""
    return [
        each.warning
        for place, each in tidied.furniture_in(block.start, block.end + LONGEST)
        if each.doubtful or (each.kept and may_be_furniture(each.words) and _RESUMES.match(tidied.text, place))
    ][:1]


def statistics_warnings(tidied: Tidied, start: int, traits_end: int, end: int) -> Iterator[str]:
    """Warnings of the furniture among a monster's statistics, which run from its title at `start` to `end`."""
    text = tidied.text
    for place, each in tidied.furniture_in(start - _JUST_ABOVE, end):
        begins = each.start_from(place)
        if not (each.kept and may_be_a_head(each.words) and may_be_furniture(each.words)):
            suspect = False
        elif begins <= start:
            suspect = _is_under_a_name(text, begins) and not _is_mentioned(text, begins, place)
        elif place < traits_end:
            suspect = not _is_one_of_a_column(text[start : min(traits_end, start + _FAR)], each.words)
        else:
            suspect = _breaks_in(text, begins, place)
        if suspect or each.doubtful:
            yield each.warning


def _line_above(text: str, start: int) -> str:
    return text[max(start - _NEAR, 0) : start].rstrip().rpartition("\n")[2]


def _may_cut_a_labelled_line(text: str, start: int, end: int) -> bool:
    """Whether a line stands under one such as a price or a source, and over words with no label of their own."""
    return bool(_BESIDE_THE_BLOCK.match(_line_above(text, start))) and not _opens_a_part(text[end : end + _NEAR])


def _opens_a_part(below: str) -> bool:
    line = below.lstrip().partition("\n")[0]
    return bool(_LABELLED.match(line) or trait_line(line))


def _is_a_whole_stage(text: str, start: int, end: int) -> bool:
    return bool(_EMPTY_STAGE.search(text, max(start - _NEAR, 0), start) and _ENDS_A_STAGE.match(text, end))


def _breaks_in(text: str, start: int, end: int) -> bool:
    """Whether a sentence goes on after a line, which is not the next few names of a list."""
    above = _line_above(text, start)
    is_in_a_list = is_a_list(text[start:end]) or goes_on_listing(above)
    is_unfinished = bool(above) and must_continue(above, text[start:end])
    return (is_unfinished or bool(_RESUMES.match(text, end))) and not is_in_a_list


def _is_one_of_a_column(head: str, line: str) -> bool:
    """Whether a line is among traits that have a line each, as a web page gives them."""
    traits = [trait for trait in head.partition("\nSource")[0].split("\n")[1:] if not is_title(trait)]
    return line in traits and not any(" " in trait for trait in traits)


def _is_under_a_name(text: str, start: int) -> bool:
    name = _AFTER_A_NAME.sub("", _line_above(text, start))
    is_typed_as_one = name.islower() and name.count(" ") < _TYPED_NAME_WORDS and could_be_a_name(name)
    return (is_set_as_a_title(name) or is_typed_as_one) and not (_CHAPTER.search(name) or NOT_A_NAME.match(name))


def _since_the_stages(text: str, start: int) -> str:
    return _STAGE_LINE.split(text[max(start - _FAR, 0) : start])[-1]


def _is_under_a_title(text: str, start: int) -> bool:
    return any(is_title(line) for line in _since_the_stages(text, start).split("\n") if not line.startswith("# "))


def _is_in_an_open_block(text: str, start: int) -> bool:
    """Whether a field, or a name with traits, has come since the last stages. A sentence may only mention a name."""
    above = _since_the_stages(text, start)
    if "\n" in above.strip() and _A_FIRST_FIELD.match(_line_above(text, start)):
        return True
    heading = last_heading(above, 0, len(above))
    return bool(heading and heading.traits and not above[heading.end :].lstrip(" ")[:1].islower())


def _is_mentioned(text: str, start: int, end: int) -> bool:
    """Whether the prose around a name uses it again, as it would not a book's or a chapter's."""
    name, lines = text[start:end].lower(), f"{text[max(start - _FAR, 0) : start]}\n{text[end : end + _FAR]}".lower()
    mentions = (name in line and name != line and not line.startswith("source") for line in lines.split("\n"))
    return any(mentions) and not _CHAPTER.search(name)


class _Account:
    """What became of a block's words, by their places in the whole text."""

    def __init__(self, block: Block, text: str) -> None:
        self._block, self._text = block, text

    def is_near(self, place: int) -> bool:
        """Whether a place is close to words that were read, or in the paragraph after them."""
        last = self._extent.stop
        in_the_next_paragraph = last <= place < last + _FAR and "\n" not in self._text[last:place].strip(" \n).;")
        return in_the_next_paragraph or self._is_read(place - _NEAR, place + _NEAR)

    def doubt(self, start: int, end: int) -> str | None:
        """What was made of a line that is set like a running head, if it may be one that has changed the reading."""
        text, line = self._text, self._text[start:end]
        reasons = {fate[1] for fate in self._fates[self._own(start) : self._own(end)] if fate}
        if heads_rules(line) or _is_a_whole_stage(text, start, end):
            return None
        if not may_be_furniture(line):
            return None if reasons.isdisjoint(_AS_PROSE) or FIELD_LINE.search(line) else _READ
        if reasons & {"name", "owner"}:
            return "was taken for a name" if self._has_a_rival(start, end) else None
        if self._is_read(start, end):
            return _READ
        if end >= self._extent.stop and self._is_a_typed_heading(start, end):
            return None
        if end >= self._extent.stop and self._may_cut_the_end(start, end):
            return "was taken for a heading, and what is under it was not read"
        return "was passed over" if self._may_part_words(start, end, reasons) else None

    @cached_property
    def _fates(self) -> list[tuple[Fate, str] | None]:
        return self._block.ledger.fates()

    @cached_property
    def _read(self) -> bytes:
        return bytes(bool(fate and fate[0] != "ignored") for fate in self._fates)

    @cached_property
    def _extent(self) -> range:
        """From the first word that was read to the last."""
        return range(self._block.start + self._read.find(1), self._block.start + self._read.rfind(1) + 1)

    def _own(self, place: int) -> int:
        return max(place - self._block.start, 0)

    def _is_read(self, start: int, end: int) -> bool:
        return 1 in self._read[self._own(start) : self._own(end)]

    def _is_a_typed_heading(self, start: int, end: int) -> bool:
        """Whether a line has a gap above it and none below, beside a block that is not laid out as a book's are."""
        block, text = self._block, self._text
        above = _line_above(text, start)
        is_spaced = text.endswith("\n\n", 0, start) and bool(re.match("\n[A-Z0-9]", text[end : end + 2]))
        is_clear = bool(re.search(r"(?:[a-z]\.|\)\.?)$", above)) or is_set_as_a_title(above)
        return is_spaced and is_clear and not (block.title.pathfinder or "Saving Throw" in block.ledger.text)

    def _may_part_words(self, start: int, end: int, reasons: set[str]) -> bool:
        """Whether a line that was ignored stands between words that belong together."""
        text = self._text
        if _breaks_in(text, start, end) and self.is_near(start):
            return True
        if end >= self._extent.stop:
            return self.is_near(start) and _line_above(text, start).endswith(":")
        if reasons == {"how it is bought or used"} and _opens_a_part(text[end : end + _NEAR]):
            return False
        if start > self._extent.start and "the rest of the creature" not in reasons:
            return not is_section(text[start:end]) or _may_cut_a_labelled_line(text, start, end)
        is_beside_a_name = self._is_read(start - _JUST_ABOVE, end + _JUST_ABOVE)
        return is_beside_a_name and _is_under_a_name(text, start) and not holds_a_size(text[start:end])

    def _has_a_rival(self, start: int, end: int) -> bool:
        """Whether something else would have been the name, and nothing shows this line to be the true one."""
        block, text = self._block, self._text
        if text[start:end].lower().rpartition(" ")[2] in COMMON_ENDINGS:
            return False
        is_its_own = block.heading is not None and block.heading.start <= start
        is_under_a_title = is_its_own and block.title.kind != "creature" and _is_under_a_title(text, start)
        is_over_traits = lists_affliction_traits(text[end + 1 : end + _NEAR].partition("\n")[0])
        is_under_a_name = _is_under_a_name(text, start) and not (
            is_over_traits and self._is_a_typed_heading(start, end)
        )
        is_under_an_ability = is_its_own and block.title.kind == "creature" and _line_above(text, start).endswith(".")
        if is_under_an_ability and _A_FIRST_FIELD.match(text[end : end + _NEAR].lstrip()[:20]):
            return not _is_mentioned(text, start, end)
        has_a_rival = is_under_a_title or is_under_a_name or _is_in_an_open_block(text, start)
        return has_a_rival and not _is_mentioned(text, start, end)

    def _may_cut_the_end(self, start: int, end: int) -> bool:
        """Whether the words under a line may be the block's last, and not what the line is a heading for."""
        text, last = self._text, self._extent.stop
        below = text[end : min(end + 2 * _NEAR, self._block.end)].strip().lower()
        # Where one ability's name has a line to itself, so has the next one's.
        names_stand_alone = self._block.title.kind == "creature" and self._block.head.text.startswith("\n")
        if not below or start - last > _NEAR or names_stand_alone:
            return False
        # Another short line may stand between, such as a label of the block's own.
        if not may_be_furniture(text[last:start].strip(" \n).;,!?")):
            return False
        if _line_above(text, start).endswith((",", ";")):
            return True
        return not any(word in below for word in _TELLING_WORD.findall(text[start:end].lower()))
