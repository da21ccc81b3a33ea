"""Splits a stage's words into clauses, and finds the damage, conditions or death that each opens with."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from malady.formats.scanner.words import DICE, TIME, Conditions, any_of, end_of, lowered, word_set
from malady.model.dice import Dice
from malady.model.duration import Duration
from malady.model.effects import DAMAGE_TYPES, UNTYPED, Condition, Damage

Effect = Damage | Condition | Literal["dead"]

_JOINT = re.compile(
    r"[()\[\]]|(?:[,;.\n] ?| )(?:and|plus|&|as well as|along with)(?: also)? |[,;\n] ?"
    r"|\.(?<!\bp\.)(?<!\bpg\.)(?: |$)| / "
    r"|(?<![0-9]) \+ | \+ (?![0-9])"  # but not the plus of "2d6 + 3"
    r"|(?<=[a-z] [0-9]) \+ "
)
_SUBJECT = re.compile(
    r"(?:but )?"
    r"(?:(?:the |an? )?(?:affected |afflicted |infected |poisoned )?(?:target|victim|creature|host|you|it|they)"
    r"(?:'re|'s)? )?(?:also )?"
    r"(?:(?:is|are|becom(?:es?|ing)|tak(?:es?|ing)|fall(?:s|ing)?|gains?|suffers?|remains?|goes|deals?) )?"
    r"(?:also |knocked |rendered )?"
)
_TYPE = any_of(DAMAGE_TYPES)
_NOT_A_TYPE = any_of(
    word_set(
        "splash extra additional more less bonus ability str dex con int wis cha strength dexterity constitution "
        "intelligence wisdom charisma"
    )
)
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE})(?: (?:points? )?of)?(?: persistent)?"
    rf"(?: (?P<type>(?:{_TYPE})\b|(?!(?:{_NOT_A_TYPE}) )[^\W\d_]+(?= (?:damage|dmg)\b)))?(?: energy| persistent)?"
    r"(?P<said> (?:damage|dmg)\b)?(?: \(persistent\))?(?![\w-])"
)
_TYPE_FIRST = re.compile(rf"(?:persistent |(?=.{{,30}}d[0-9]))(?P<type>{_TYPE})(?: damage)?:? (?P<dice>{DICE})$")
_DEATH = re.compile(
    r"(?:instant )?(?:dead|death|dies|die|killed|slain)(?: instantly| immediately)?"
    r"(?=$| (?:as|from|with)\b| ?[(:–—])"
)
_VALUE = re.compile(
    r"(?: (?:condition|value)){0,2}(?:(?P<plus> \+| (?:increases )?by )|: |-(?=[0-9]+$)| ?(?P<open>\()?)"
    rf"(?!{TIME})(?P<value>[0-9]{{1,9}})(?![0-9]|d[0-9]| (?:{_TYPE}|persistent|damage)\b)(?(open)\))"
    r"(?: (?:feet|ft)\b)?(?P<cumulative> \(cumulative\))?(?P<failure> on failure)?"
    r"(?: \(?(?:up to|to a maximum of|maximum|max) (?:[a-z]+ )?(?P<cap>[0-9]{1,9})\)?)?(?: condition)?"
)
_CALLED_ONE = re.compile(" condition")
_FOR = re.compile(rf" for ({TIME})| \(for ({TIME})\)")
_BETWEEN = re.compile(" (?:with )?")
_DECLARED = re.compile(r"the ([^\W\d_](?:[^\W\d_]|[-' ]){0,60}?) condition")
_SHAPED = re.compile(r"([^\W\d_]{3,30}(?:-[^\W\d_]{2,30})?)(?= [0-9]{1,2}(?:$| for )|$)")
_NOT_A_CONDITION = DAMAGE_TYPES | word_set(
    "stage page level speed weakness resistance carrier round day hardness cured unaffected infected afflicted "
    "recovered minus plus rank range see the lose heal regeneration bulk undead none nothing otherwise instead after"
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
_LOOKS_BACK = re.compile(
    r"(?:once )?(?:every|each|per) (?:\S+ )?\S+$|(?:or|unless|only|but only|instead)\b|(?:if|when|while)(?: \S+){1,5}$"
)


class Clause(Struct):
    start: int
    text: str
    """Its words in lower case."""
    joint: str
    """What joins it to the clause before."""
    effects: list[Effect] = field(default_factory=list)
    rest: str = ""
    """The words after its effects."""
    applies: bool = False
    """It has effects, and no words near them say that they may not happen."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def has_subject(self) -> bool:
        return end_of(_SUBJECT, self.text) > 0

    def opens_with(self, kind: type) -> bool:
        return bool(self.effects) and isinstance(self.effects[0], kind)


def clauses(words: str, known: Conditions) -> list[Clause]:
    found = _split(lowered(words))
    for clause in found:
        _parse(clause, known)
    _withdraw_qualified(found)
    return found


def unknown_condition(clause: Clause, *, capitalised: bool) -> Condition | None:
    """A word that stands where a condition would and is shaped like one: "Itchy 2", "nauseated"."""
    match = _DECLARED.match(clause.text) or _SHAPED.match(clause.text)
    if not match or match[1] in _NOT_A_CONDITION or "." in clause.joint:
        return None
    condition, end = _condition(match[1], clause.text, match.end())
    plainly = match.re is _DECLARED or condition.value or clause.text.endswith("ed") or (clause.joint and capitalised)
    return condition if plainly and end == len(clause.text) else None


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


def _parse(clause: Clause, known: Conditions) -> None:
    position = end = end_of(_SUBJECT, clause.text)
    while found := _effect(clause.text, position, known):
        effect, end = found
        clause.effects.append(effect)
        position = end_of(_BETWEEN, clause.text, end)
    clause.rest = rest = clause.text[end:]
    # A condition stands whatever is said of how it ends; damage must be free of any doubt.
    doubtful = (
        rest
        if clause.opens_with(Damage)
        else re.split(r"\b(?:(?<!long )as(?! long)|until|with|that)\b", rest, maxsplit=1)[0]
    )
    clause.applies = bool(clause.effects and (not rest or (_DESCRIBES.match(rest) and not QUALIFIER.search(doubtful))))


def _effect(text: str, position: int, known: Conditions) -> tuple[Effect, int] | None:
    if match := _condition_name(known).match(text, position):
        return _condition(known.names[match[1] or match[2]], text, match.end())
    match = _DAMAGE.match(text, position)
    is_damage = match and (match["type"] or match["said"] or ("d" in match["dice"] and match.end() == len(text)))
    if match := match if is_damage else _TYPE_FIRST.match(text, position):
        return Damage(Dice.parse(match["dice"]), match["type"] or UNTYPED, "persistent" in match[0]), match.end()
    if match := _DEATH.match(text, position):
        return "dead", match.end()
    return None


@lru_cache(maxsize=16)
def _condition_name(known: Conditions) -> re.Pattern[str]:
    name = rf"(?:(?:the|its|their|your) )?({known.pattern})"
    return re.compile(rf"(?:permanent(?:ly)? )?{name}|increases? {name}(?=[a-z ]{{0,20}} by [0-9])")


def _condition(name: str, text: str, position: int) -> tuple[Condition, int]:
    """A condition with whatever value and duration follow its name."""
    value = _VALUE.match(text, position)
    position = value.end() if value else end_of(_CALLED_ONE, text, position)
    lasts = _FOR.match(text, position)
    duration, end = (Duration.parse(lasts[1] or lasts[2]), lasts.end()) if lasts else (None, position)
    if not value:
        return Condition(name, duration=duration), end
    adds, cap = value["plus"] or value["cumulative"], int(value["cap"]) if value["cap"] else None
    on: Literal["entry", "failure"] = "failure" if value["failure"] else "entry"
    if not adds and (value["failure"] or cap):
        return Condition(name, int(value["value"])), value.end("value")
    return Condition(name, int(value["value"]), duration, on if adds else None, cap), end


def _withdraw_qualified(found: list[Clause]) -> None:
    """A qualifier reaches back: "clumsy 1, drained 1, or dazzled", "1d6 fire and 1d6 acid each round"."""
    alternatives = False
    for before, clause in zip(found[-2::-1], found[:0:-1], strict=True):
        comma = clause.joint.strip() == ","
        a_list = before.opens_with(Condition) and clause.opens_with(Condition)
        if clause.text.startswith("or ") and re.search(r" (?:if|when|while) ", clause.text):
            alternatives = False
            continue  # "sickened 1, or sickened 2 if it has eaten" is a rule and its exception, not a choice.
        alternatives = comma and (clause.text.startswith("or ") or (alternatives and a_list))
        all_damage = before.opens_with(Damage) and clause.opens_with(Damage) and " and " in clause.joint
        repeats = all_damage and re.search(r"\b(?:each|every|per|whenever)\b", clause.rest)
        if alternatives or repeats or (comma and _LOOKS_BACK.match(clause.text)):
            before.applies = False
        if re.fullmatch(r"[0-9]+ \w+", clause.text) and re.search("weakness|resistance", before.text):
            clause.effects, clause.applies = [], False
