"""Cuts a passage into blocks, each with its name, the text above its stages and the text below them."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from malady.formats.scanner.anchors import Anchor, anchors
from malady.formats.scanner.header import FIELD_START
from malady.formats.scanner.headings import Heading, bare_name, last_heading, last_title
from malady.formats.scanner.passage import Passage, Title
from malady.formats.scanner.text import tidy
from malady.formats.scanner.words import CREATURE_LINE

_CREATURE = re.compile(rf"^{CREATURE_LINE}.{{0,30}}[0-9]", re.MULTILINE)


class Block(Struct, frozen=True, kw_only=True):
    anchor: Anchor
    title: Title
    heading: Heading | None
    lead: str
    """The words of the item or spell around the block, up to the block's own heading."""
    head: str
    bodies: tuple[str, ...]
    """Each stage's words, or a toxin's fields. The last runs on to where the next block begins."""

    @property
    def name(self) -> str | None:
        return self.heading.name if self.heading else self.title.name


class _Opening(Struct, frozen=True):
    start: int
    title: Title
    heading: Heading | None
    lead: str
    head: str


def blocks(passage: Passage) -> Iterator[Block]:
    text = tidy(passage.text)
    found = anchors(text, is_affliction=passage.title.kind == "affliction")
    openings, title, position = [], passage.title, 0
    for anchor in found:
        openings.append(_opening(text, position, anchor.start, title, passage.title))
        # A creature may have several afflictions; anything else is over when its block is.
        title = openings[-1].title if openings[-1].title.kind == "creature" else passage.title
        position = anchor.end
    ends = [*(opening.start for opening in openings), len(text)][1:]
    for anchor, opening, end in zip(found, openings, ends, strict=True):
        if anchor.markers:
            stops = [*(marker.start for marker in anchor.markers[1:]), end]
            bodies = tuple(text[marker.end : stop] for marker, stop in zip(anchor.markers, stops, strict=True))
        else:
            bodies = (text[anchor.start if anchor.kind == "toxin" else anchor.end : end],)
        yield Block(
            anchor=anchor,
            title=opening.title,
            heading=opening.heading,
            lead=opening.lead,
            head=opening.head,
            bodies=bodies,
        )


def _opening(text: str, start: int, end: int, title: Title, base: Title) -> _Opening:
    """How the block whose stages begin at `end` opens, given that the one before it reached `start`."""
    begins, inside = None, start
    if titled := last_title(text, start, end, base):
        title, begins, inside = titled
    elif start == 0 and title.name:
        begins = 0
    # A plain heading may hold the traits too: "# Name (poison)".
    heading = last_heading(text, begins if begins is not None and title.kind == "heading" else inside, end)
    if not heading and (title.kind in ("heading", "creature") or begins is None):
        heading = bare_name(text, inside, end, capitals=begins is not None)
    if title.kind == "heading" and _CREATURE.search(text, inside, heading.start if heading else inside):
        # A creature with no "Creature 5" beside its name shows itself by its AC or Strikes, and its name is on top.
        top = None if titled or start else bare_name(text, 0, text.find("\n"), capitals=True)
        title = replace(title, kind="creature", name=top.name if top else title.name)
    if heading:
        lead = text[inside : heading.start] if begins is not None and title.kind not in ("creature", "heading") else ""
        if titled and lead.endswith("\n\n") and heading.name.split()[-1].lower() not in f"{title.name} {lead}".lower():
            title, lead = base, ""  # An entry that never mentions the affliction was only pasted above it.
        opens = heading.start if begins is None else min(begins, heading.start)
        return _Opening(opens, title, heading, lead, text[heading.end : end])
    if begins is None:
        field = FIELD_START.search(text, text.find("\n", start, end) + 1 or end, end)
        inside = begins = 0 if start == 0 else text.rfind("\n", start, field.start()) + 1 if field else end
    return _Opening(begins, title, None, "", text[inside:end])
