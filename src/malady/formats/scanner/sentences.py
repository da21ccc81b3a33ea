"""Finds the phrases that may stand anywhere in a sentence, such as a lock, and tells whether the GM is left anything.

A sentence that says more than its phrases is acted on and also shown. One that hangs on an "if" is only shown.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from malady.formats.scanner.grammar import Effect, Found, Grammar, Rule, combined
from malady.formats.scanner.ledger import Span
from malady.formats.scanner.phrases import restaged
from malady.formats.scanner.words import lowered, word_set
from malady.model import limits
from malady.model.affliction import Affliction, Stage

_PARTS = re.compile(r"[;.] |;|, (?=(?:and|but|even) (?:if|when))")
_WHILE_IT_LASTS = re.compile(
    r"(?:until|while|as long as) (?:[a-z' ]{0,40}? )?(?:cured|ends|lasts|persists|affected|afflicted|poisoned|infected"
    r"|diseased|cursed|at this stage|in this stage|has the (?:disease|curse|poison))(?: (?:by|with) [a-z' ]{1,40})?"
    r"|^if you have [a-z' ]{1,30}, (?=you )"
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|whenever|unless|while|as long as|once|after|during|other creatures"
    r"|(?:victim|creature|target)s? (?:in|within|near|outside|wearing)"
    r"|(?<!starts )(?<!begins )(?:at|in) stage)\b"
)
_AT_STAGE = re.compile(
    r"(?:while |when )?(?:at|in|during|(?P<from>from)) stage (?P<number>[1-9][0-9]?)"
    r"(?P<up> (?:or|and) (?:higher|above|later|worse|beyond)| on(?:wards?)?|\+)?,? "
)
_SAYS_MORE = re.compile(r"\b(?:is|are|and|but)\b")
_FILLER = word_set(
    "the this a its it you your their victim victims target targets creature affliction poison disease curse and"
)
_LONGEST = 1_000
_SHARED_FIELDS = [name for name in Stage.__struct_fields__ if name in Affliction.__struct_fields__]


class Statement(Struct, frozen=True):
    """One phrase in a sentence."""

    phrase: Effect | Rule
    found: Found
    words: Span


class Sentence(Struct, frozen=True):
    statements: list[Statement]
    complete: bool
    """The statements are all that it says."""


def read_sentence(words: Span, grammar: Grammar, *, in_stage: bool) -> Sentence:
    statements, complete = [], True
    for part in words.lower().stripped(" .").split(_PARTS):
        plain = part.stripped()
        plain = plain.without(_WHILE_IT_LASTS.finditer(plain.text[:_LONGEST])).stripped()
        found = list(_statements(plain, grammar, in_stage=in_stage))
        statements += found
        complete = complete and bool(found) and _says_nothing_else(plain.text, found)
    return Sentence(statements, complete)


def with_riders(affliction: Affliction, sentences: Sequence[Span], grammar: Grammar) -> Affliction:
    """The affliction with each sentence beside its stages acted on, kept as a rider, or both."""
    plain, riders = affliction, []
    for words in sentences:
        scope = _AT_STAGE.match(lowered(words.text))
        sentence = read_sentence(words[scope.end() :] if scope else words, grammar, in_stage=bool(scope))
        complete = sentence.complete
        for statement in sentence.statements:
            # A rule for a stage or a condition that is not there has done nothing, so the GM must still see it.
            if (made := _made(statement, plain, scope)) == plain:
                complete = False
                continue
            affliction = made if affliction is plain else _made(statement, affliction, scope)
            statement.words.apply(statement.phrase.name)
        if complete:
            words.apply(sentence.statements[0].phrase.name)
        else:
            riders.append(words.note("rider"))
    return replace(affliction, riders=tuple(dict.fromkeys(riders))) if riders else affliction


def in_all_stages(affliction: Affliction) -> Stage:
    """What the affliction says of all its stages at once, as a stage would say it."""
    return Stage(**_shared(affliction))


def _statements(plain: Span, grammar: Grammar, *, in_stage: bool) -> Iterator[Statement]:
    if len(plain) >= _LONGEST or _CONDITIONAL.search(plain.text.split(" until ")[0]):
        return
    for phrase, found in grammar.anywhere(plain.text):
        if phrase.builds(found) if isinstance(phrase, Effect) else (phrase.in_stage or not in_stage):
            yield Statement(phrase, found, plain.at(found.match))


def _says_nothing_else(plain: str, statements: list[Statement]) -> bool:
    for statement in statements:
        # Words between a subject and its verb may say more than where the condition came from.
        if _SAYS_MORE.search(statement.found["aside"]):
            return False
        start, end = statement.found.match.span()
        plain = f"{plain[:start]}{' ' * (end - start)}{plain[end:]}"
    return _FILLER.issuperset(re.findall(r"[^\s,]+", plain))


def _made(statement: Statement, affliction: Affliction, scope: re.Match[str] | None) -> Affliction:
    """The affliction with one statement made of it, or of the stages that "At stage 2 or higher" picks out."""
    phrase, found = statement.phrase, statement.found
    first = int(scope["number"]) if scope else 0
    if isinstance(phrase, Rule):
        ruled = phrase.builds(found, affliction)
        in_scope = not scope or ruled.track[first - 1 : first] != affliction.track[first - 1 : first]
        return ruled if in_scope else affliction
    added = phrase.builds(found) or Stage()
    if not scope:
        return replace(affliction, **_shared(combined([in_all_stages(affliction), added])))
    numbers = range(first, (limits.STAGES if scope["up"] or scope["from"] else first) + 1)
    return restaged(affliction, lambda number, stage: combined([added, stage]) if number in numbers else stage)


def _shared(holder: Affliction | Stage) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in _SHARED_FIELDS}
