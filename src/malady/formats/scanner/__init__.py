"""The one stat-block scanner. Every form of text is reduced to a `Passage` for it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from malady.formats.scanner.afflictions import read_affliction
from malady.formats.scanner.blocks import Block, blocks
from malady.formats.scanner.lint import lint
from malady.formats.scanner.passage import Passage, Title
from malady.formats.scanner.prose import own_tail
from malady.formats.scanner.text import reveal
from malady.formats.scanner.toxins import read_toxin
from malady.formats.scanner.words import Conditions, known_conditions
from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.names import checked, quoted, term
from malady.model.toxin import Toxin

__all__ = ["Passage", "Title", "scan"]

UNNAMED = "Unnamed affliction"


def scan(
    passage: Passage, conditions: Collection[str] = (), spare_name: str | None = None
) -> Iterator[Affliction | Toxin]:
    """Every affliction and toxin in the passage. A block with no name of its own gets the spare one."""
    known = known_conditions(frozenset(map(term, conditions)))
    unnamed = 0
    for block in blocks(passage):
        unnamed += not block.name
        name = checked(reveal(block.name or "") or f"{spare_name or UNNAMED}{f' {unnamed}' * (unnamed > 1)}")
        try:
            entry = _entry(block, name, known)
        except InvalidInputError as error:
            raise type(error)(str(error) if str(error).startswith(name) else f"{name}: {error}") from error
        if entry:
            warnings = [*passage.warnings, *[f"It has no name, so it is called {quoted(name)}."] * (not block.name)]
            warnings += [*entry.warnings, *(lint(entry, known.extra) if isinstance(entry, Affliction) else ())]
            yield replace(entry, warnings=tuple(warnings)) if warnings else entry


def _entry(block: Block, name: str, known: Conditions) -> Affliction | Toxin | None:
    if block.anchor.kind != "toxin":
        return read_affliction(block, name, known)
    length = block.anchor.end - block.anchor.start
    fields, tail = block.bodies[0][:length], block.bodies[0][length:].partition("\n\n")[0]
    traits = (*(block.heading.traits if block.heading else ()), *block.title.traits)
    return read_toxin(name, traits, f"{block.head}{fields}{own_tail(tail, known, closed=False)}")
