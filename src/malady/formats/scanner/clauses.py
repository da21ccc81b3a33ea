"""Splits a stage's words into clauses, and finds the effects that each one plainly gives."""

import re

from msgspec import Struct

from malady.formats.scanner.grammar import SUBJECT, Given, Grammar
from malady.formats.scanner.words import any_of, end_of, lowered
from malady.model.effects import DAMAGE_TYPES, UNTYPED

_JOINT = re.compile(
    r"[()\[\]]|(?:[,;.\n] ?| )(?:and|plus|&|as well as|along with)(?: also)? "
    r"|[;\n] ?"
    # The commas of "1,000" and "persistent,bleed" join nothing.
    rf"|,(?!(?<=[0-9],)[0-9]{{3}}\b|(?<=persistent,) ?(?:{any_of(DAMAGE_TYPES)})\b"
    r"|persistent(?: damage)?\b(?! [a-z]+ d)) ?"
    r"|[.;]\s(?:in addition|additionally|furthermore),? (?!to )|\.(?<!\bp\.)(?<!\bpg\.)(?:\s|$)| / "
    r"|(?<![0-9]) \+ | \+ (?![0-9])"  # but not the plus of "2d6 + 3"
    r"|(?<=[a-z] [0-9]) \+ "
)
QUALIFIER = re.compile(
    r"\b(?:if|when|whenever|unless|while|each|every|per|once|only|or|against|after|before|during|instead|except|save"
    r"|to (?:all|any|creatures|adjacent)|for (?:the purposes?|any|[a-z]+ing)|splash|on an?|at the|toward|in [0-9]\w*"
    r"|chance|negates|as long as(?![^,;]{0,60}?\b(?:remains? \w+ed|affect|afflict|curse|poison|disease|stage|lasts)))\b"
)
"""Words after an effect that make it happen only sometimes."""
_DESCRIBES = re.compile(
    r" ?(?:[(:–—]|- |(?:with|without|by|as|from|due to|until|but|that|which|permanently|for (?:the|as long))\b)"
)
_HOW_IT_ENDS = re.compile(r"\b(?:(?<!long )as(?! long)|until|with|that)\b")
_LOOKS_BACK = re.compile(
    r"(?:once )?(?:every|each|per) (?:\S+ )?\S+$|(?:or|unless|only|but only|instead)\b|(?:if|when|while)(?: \S+){1,5}$"
)


class Clause(Struct):
    start: int
    text: str
    """Its words in lower case."""
    joint: str
    """What joins it to the clause before."""
    given: tuple[Given, ...] = ()
    """The effects that it opens with. Their ends count from the clause's start."""
    applies: bool = False
    """It has effects, and no words near them say that they may not happen."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def rest(self) -> str:
        """The words after its effects."""
        return self.text[self.given[-1].end :] if self.given else self.text

    @property
    def has_subject(self) -> bool:
        return end_of(SUBJECT, self.text) > 0

    @property
    def opens_with_damage(self) -> bool:
        return bool(self.given and self.given[0].stage.damage)

    @property
    def opens_with_a_condition(self) -> bool:
        return bool(self.given and self.given[0].stage.conditions)


def clauses(words: str, grammar: Grammar) -> list[Clause]:
    low = lowered(words)
    parts = _split(low)
    ends = {part.end for part in parts}
    found: list[Clause] = []
    for part in parts:
        if found and part.start < found[-1].end:
            continue
        if whole := grammar.clause(low, part.start, ends):
            given = Given(whole.name, whole.stage, whole.end - part.start)
            found.append(Clause(part.start, low[part.start : whole.end], part.joint, (given,), applies=True))
        else:
            found.append(_opened(part, grammar))
    _withdraw_qualified(found)
    return found


def only_effects(words: str, grammar: Grammar) -> bool:
    """Whether the words are effects that all apply, and nothing else."""
    found = clauses(words, grammar)
    return bool(found) and all(clause.applies and not clause.rest for clause in found)


def _split(low: str) -> list[Clause]:
    """Split at commas, "and" and the like, but not inside brackets."""
    found, start, depth, joint = [], 0, 0, ""
    for match in _JOINT.finditer(low):
        if match[0] in "([":
            depth += 1
        elif match[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            if text := low[start : match.start()].rstrip():
                found.append(Clause(start, text, joint))
                joint = ""
            start, joint = match.end(), joint[-20:] + match[0]
    return [*found, Clause(start, low[start:], joint)] if low[start:].strip() else found


def _opened(clause: Clause, grammar: Grammar) -> Clause:
    clause.given = grammar.opening(clause.text)
    # In "2d6 poison 249 damage" the number has strayed in from somewhere, and is no second helping.
    for index, effect in enumerate(clause.given[1:], 1):
        if any(damage.type == UNTYPED and not damage.dice.terms for damage in effect.stage.damage):
            clause.given = clause.given[:index]
            break
    if clause.given:
        rest = clause.rest
        # A condition stands whatever is said of how it ends; damage must be free of any doubt.
        doubtful = rest if clause.opens_with_damage or not rest else _HOW_IT_ENDS.split(rest, maxsplit=1)[0]
        clause.applies = not rest or bool(_DESCRIBES.match(rest) and not QUALIFIER.search(doubtful))
    return clause


def _withdraw_qualified(found: list[Clause]) -> None:
    """A qualifier reaches back: "clumsy 1, drained 1, or dazzled", "1d6 fire and 1d6 acid each round"."""
    alternatives = False
    for before, clause in zip(found[-2::-1], found[:0:-1], strict=True):
        comma = clause.joint.strip() == ","
        a_list = before.opens_with_a_condition and clause.opens_with_a_condition
        if clause.text.startswith("or ") and re.search(r" (?:if|when|while) ", clause.text):
            alternatives = False
            continue  # "sickened 1, or sickened 2 if it has eaten" is a rule and its exception, not a choice.
        alternatives = comma and (clause.text.startswith("or ") or (alternatives and a_list))
        all_damage = before.opens_with_damage and clause.opens_with_damage and " and " in clause.joint
        repeats = all_damage and re.search(r"\b(?:each|every|per|whenever)\b", clause.rest)
        if alternatives or repeats or (comma and not clause.applies and _LOOKS_BACK.match(clause.text)):
            before.applies = False
        if ("weakness" in before.text or "resistance" in before.text) and re.fullmatch(r"[0-9]+ \w+", clause.text):
            clause.given, clause.applies = (), False
