"""Cuts a passage into blocks, each with its name, the text above its stages and the text below them.

The blocks cover the whole passage between them. What stands outside any entry is ignored here, with the reason.
"""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from malady.formats.scanner import abilities
from malady.formats.scanner.anchors import Anchor, anchors
from malady.formats.scanner.header import FIELD_START
from malady.formats.scanner.headings import Heading, bare_name, last_heading, last_title, whole_name
from malady.formats.scanner.ledger import Ledger, Span
from malady.formats.scanner.other_games import OtherGame, other_game
from malady.formats.scanner.passage import Title
from malady.formats.scanner.words import CREATURE_LINE

_CREATURE = re.compile(rf"^{CREATURE_LINE}.{{0,30}}[0-9]", re.MULTILINE)


class Block(Struct, frozen=True, kw_only=True):
    start: int
    """Where its ledger begins in the passage."""
    ledger: Ledger
    anchor: Anchor
    title: Title
    heading: Heading | None
    lead: Span
    """The words of the item or spell around the block, up to the block's own heading."""
    head: Span
    bodies: tuple[Span, ...]
    """Each stage's words, or a toxin's fields. The last runs on to where the next block begins."""
    neighbour: OtherGame | None
    """Another game's block that stands just before or after it."""
    warnings: tuple[str, ...]

    @property
    def name(self) -> str | None:
        return self.heading.name if self.heading else self.title.name


class _Opening(Struct, frozen=True, kw_only=True):
    """The places of the parts above a block's stages."""

    start: int
    title: Title
    title_line: tuple[int, int] = (0, 0)
    heading: Heading | None = None
    lead: tuple[int, int] = (0, 0)
    head: int
    warnings: tuple[str, ...] = ()


def blocks(text: str, base: Title) -> Iterator[Block]:
    found = anchors(text, is_affliction=base.kind == "affliction")
    openings, title, position = [], base, 0
    for anchor in found:
        openings.append(_opening(text, position, anchor.start, title, base))
        # A creature may have several afflictions; anything else is over when its block is.
        title = openings[-1].title if openings[-1].title.kind == "creature" else base
        position = anchor.end
    edges = [0, *(opening.start for opening in openings[1:]), len(text)]
    for anchor, opening, start, end in zip(found, openings, edges, edges[1:], strict=False):
        yield _block(text[start:end], start, anchor, opening)


def _block(text: str, offset: int, anchor: Anchor, opening: _Opening) -> Block:
    ledger = Ledger(text)
    whole, heading = ledger.whole, opening.heading

    def part(start: int, end: int) -> Span:
        return whole[max(start - offset, 0) : max(end - offset, 0)]

    before = part(offset, opening.start)
    before.ignore("before the block")
    if heading and opening.lead == (0, 0):
        of_a_creature = opening.title.kind == "creature"
        part(opening.start, heading.start).ignore("the rest of the creature" if of_a_creature else "before the block")
    part(*opening.title_line).apply("owner" if heading else "name")
    if heading:
        part(heading.start, heading.end).apply("name")

    end, neighbour = _own_end(text, anchor.end - offset, anchor)
    whole[end:].ignore(f"from {neighbour.name}" if neighbour else "another ability")
    for marker in anchor.markers:
        part(marker.start, marker.end).apply(f"stage {marker.first}")
    if anchor.kind == "effect":
        part(anchor.start, anchor.end).apply("lasting effect")
    starts = [marker.end for marker in anchor.markers] or [anchor.start if anchor.kind == "toxin" else anchor.end]
    ends = [*(marker.start for marker in anchor.markers[1:]), end + offset]
    return Block(
        start=offset,
        ledger=ledger,
        anchor=anchor,
        title=opening.title,
        heading=heading,
        lead=part(*opening.lead),
        head=part(opening.head, anchor.start),
        bodies=tuple(map(part, starts, ends)),
        neighbour=neighbour or other_game(before.text),
        warnings=opening.warnings,
    )


def _own_end(text: str, last: int, anchor: Anchor) -> tuple[int, OtherGame | None]:
    """Where something that is plainly not this block begins, given that its last stage begins at `last`."""
    if anchor.kind not in ("stages", "effect"):
        return len(text), None
    start = len(text) - len(text[last:].lstrip())
    line = text[start:].partition("\n")[0]
    if (ability := abilities.next_on_the_line(line)) is not None:
        return start + ability, None
    below = text[start + len(line) :]
    # "Cure 2 saves" under our stages is still ours. A block from another game has a DC of its own.
    neighbour = other_game(below) if anchor.markers and re.search(r"(?i)\bdc:? ?[0-9]", below) else None
    return start + len(line) if neighbour else len(text), neighbour


def _opening(text: str, start: int, end: int, title: Title, base: Title) -> _Opening:
    """How the block whose stages begin at `end` opens, given that the one before it reached `start`."""
    begins, inside, title_line, warnings = None, start, (0, 0), list[str]()
    if titled := last_title(text, start, end, base):
        title, begins, inside, warnings = titled.title, titled.start, titled.end, [*titled.warnings]
        title_line = (begins, inside)
    elif start == 0 and title.name:
        begins = 0
    # A plain heading may hold the traits too: "# Name (poison)".
    heading = last_heading(text, begins if begins is not None and title.kind == "heading" else inside, end)
    if title.kind in ("heading", "creature") or begins is None:
        heading = _run_in(text, heading, inside, end) or bare_name(text, inside, end, capitals=begins is not None)
    if title.kind == "heading" and _CREATURE.search(text, inside, heading.start if heading else inside):
        # A creature with no "Creature 5" beside its name shows itself by its AC or Strikes, and its name is on top.
        top = None if titled or start else bare_name(text, 0, text.find("\n"), capitals=True)
        title, title_line = (replace(title, name=top.name), (top.start, top.end)) if top else (title, title_line)
        title, begins = replace(title, kind="creature"), top.start if top else begins
    if not heading:
        if begins is None:
            field = FIELD_START.search(text, text.find("\n", start, end) + 1 or end, end)
            inside = begins = (
                0 if start == 0 else max(text.rfind("\n", start, field.start()) + 1, start) if field else end
            )
        return _Opening(start=begins, title=title, title_line=title_line, head=inside, warnings=tuple(warnings))

    heading = whole_name(text, max(start, min(inside, heading.start)), heading)
    in_an_entry = begins is not None and title.kind not in ("creature", "heading")
    lead = text[inside : heading.start] if in_an_entry else ""
    if titled and lead.endswith("\n\n") and heading.name.split()[-1].lower() not in f"{title.name} {lead}".lower():
        # An entry that never mentions the affliction was only pasted above it.
        title, title_line, in_an_entry = base, (0, 0), False
    return _Opening(
        start=heading.start if begins is None else min(begins, heading.start),
        title=title,
        title_line=(0, 0) if title.kind == "heading" and title_line[1] < heading.start else title_line,
        heading=heading,
        lead=(inside, heading.start) if in_an_entry else (0, 0),
        head=heading.end,
    )


def _run_in(text: str, heading: Heading | None, start: int, end: int) -> Heading | None:
    """The name that opens the line of the stages, if it has no traits to mark it and no later name was found."""
    line = text.rfind("\n", start, end) + 1
    if (line or not start) and (not heading or heading.end <= line) and (name := abilities.run_in_name(text, line)):
        fields_above = heading and FIELD_START.search(text, heading.end, line) and "Saving Throw" not in text[line:end]
        if name.end() < end and not fields_above:
            return Heading(line, name.end(), name["name"])
    return heading
