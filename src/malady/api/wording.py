"""Gives the effects of a stage or an affliction as one line of stat-block words, and reads such a line back.

A stage's line holds all but its damage, conditions, death, interval and note. An affliction's holds what it does on
exposure and in every stage.
"""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from malady.formats.scanner.effects import Effects
from malady.formats.scanner.grammar import Grammar, combined
from malady.formats.scanner.ledger import Ledger
from malady.formats.scanner.phrases import grammar_for
from malady.formats.scanner.sentences import with_riders
from malady.formats.stat_blocks import affliction_phrases, stage_phrases
from malady.model.affliction import Affliction, Stage
from malady.model.names import term

Holder = TypeVar("Holder", Stage, Affliction)


def effects_line(holder: Stage | Affliction) -> str:
    """The effects in words, such as "-2 status penalty to saves; sickened can't be reduced"."""
    if isinstance(holder, Stage):
        return "; ".join(stage_phrases(replace(holder, damage=(), conditions=(), dead=False, same_as=None)))
    return "; ".join(affliction_phrases(holder))


def with_effects_line(holder: Holder, line: str, *, conditions: Collection[str] = ()) -> tuple[Holder, str | None]:
    """The stage or affliction with the line's effects in place of its own, and the words that were not acted on.

    Those words are not stored: add them to the note or the riders. `conditions` are the campaign's own.
    """
    line = " ".join(line.split())
    if line == effects_line(holder):
        return holder, None
    grammar = grammar_for(frozenset(map(term, conditions)))
    if isinstance(holder, Affliction):
        return _affliction(holder, line, grammar)
    return _stage(holder, line, grammar)


def _stage(stage: Stage, line: str, grammar: Grammar) -> tuple[Stage, str | None]:
    bare = replace(stage, locks=(), healing=None, unhealable=False, effects=())
    read = Effects(Ledger(line).whole, grammar)
    return combined([bare, read.stage]), "; ".join(read.notes) or None


def _affliction(affliction: Affliction, line: str, grammar: Grammar) -> tuple[Affliction, str | None]:
    bare = replace(
        affliction, locks=(), healing=None, unhealable=False, single_dose=False, starts_at_one=False, effects=()
    )
    read = with_riders(replace(bare, riders=()), [Ledger(line).whole] if line else [], grammar)
    return replace(read, riders=affliction.riders), " ".join(read.riders) or None
