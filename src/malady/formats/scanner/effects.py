"""Reads the words of one stage. Only what they plainly give is applied; the rest is kept as the stage's note."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from malady import data
from malady.formats.scanner.restrictions import Restrictions
from malady.formats.scanner.text import HIDDEN, trimmed
from malady.formats.scanner.words import DAMAGE_TYPES, DICE, TIME, Conditions, any_of, lowered, word_set
from malady.model.dice import Dice
from malady.model.duration import Duration
from malady.model.effects import UNTYPED, Condition, Damage
from malady.model.names import quoted

_JOINT = re.compile(
    r"[(\[]|[)\]]|(?:[,;.\n] ?| )(?:and|plus|&|as well as|along with)(?: also)? |[,;\n] ?|\.(?<!\bp\.)(?<!\bpg\.)(?: |$)"
    r"| (?:/|\+(?! [0-9]+(?:d[0-9]+)?(?![0-9d]))|(?<![0-9] )\+) "
)
_SUBJECT = re.compile(
    r"(?:(?:the |an? )?(?:affected |afflicted |infected |poisoned )?(?:target|victim|creature|host|character|you|it|they)"
    r"(?:'re|'s)? )?(?:also )?(?:(?:is|are|becomes?|takes?|falls?|gains?|suffers?|remains?|goes|deals?) )?"
    r"(?:also |knocked |rendered )?"
)
_TYPE = any_of(DAMAGE_TYPES)
_NOT_A_TYPE = (
    r"(?!(?:splash|extra|additional|more|less|bonus|ability|str|dex|con|int|wis|cha|strength|dexterity|constitution)\b)"
)
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE})(?: (?:points? )?of)?(?P<persistent> persistent)?"
    rf"(?: (?P<type>(?:{_TYPE})\b|{_NOT_A_TYPE}[^\W\d_]+(?= (?:damage|dmg)\b)))?(?P<after> persistent| \(persistent\))?"
    r"(?P<said> (?:damage|dmg)\b)?(?P<last> \(persistent\))?(?![\w-])"
)
_TYPE_FIRST = re.compile(rf"(?P<persistent>persistent )?(?P<type>{_TYPE})(?: damage)?:? (?P<dice>{DICE})$")
_DEATH = re.compile(
    r"(?:instant )?(?:dead|death|dies|die|killed|slain)(?: instantly| immediately)?(?=$| (?:as|from|with|in agony)\b| ?[(:–—])"
)
_NOTHING = re.compile(r"no effects?|none|nothing|[-–—]")
_TIMED_AS = re.compile(r"timed as stage ([0-9]{1,2})")
_DECLARED = re.compile(r"the (?P<name>[^\W\d_](?:[^\W\d_]|[-' ]){0,60}?) condition")
_SHAPED = re.compile(r"(?P<name>[^\W\d_]{3,30}(?:-[^\W\d_]{2,30})?)(?= [0-9]{1,2}(?:$| for )|$)")
_NOT_A_CONDITION = DAMAGE_TYPES | word_set(
    "stage page level speed weakness resistance carrier round day hardness cured unaffected infected afflicted "
    "recovered minus plus rank range see the lose heal regeneration bulk undead"
)

# Words after an effect that make it happen only sometimes, and words that merely say more about it.
_QUALIFIES = re.compile(
    r"\b(?:if|when|whenever|unless|while|each|every|per|once|only|or|against|after|before|during|instead|except|save"
    r"|to (?:all|any|creatures|adjacent)|for (?:the purposes?|any)|on an?|at the|toward|in [0-9])\b"
)
_DESCRIBES = re.compile(r" ?(?:[(:–—]|- |(?:with|without|by|as|from|due to|until|but|that|which|permanently|for)\b)")
# Words in a clause that is not understood which put the rest of the sentence in doubt.
_GOVERNS = re.compile(
    r"\b(?:if|when|whenever|unless|while|each time|every|must|either|following|random|randomly|immune|immunity|no longer"
    r"|chance|on an? (?:critical|fail|success)|after|upon|otherwise|instead|creatures|anyone|allies|loses? the|ends the"
    r"|at the (?:start|end|beginning)|first time|removes?|treated as|weakness|resistance|ignores?)\b"
    r"|^(?:not|or|but not|without|each|once)\b|:"
)
_LOOKS_BACK = re.compile(
    r"(?:(?:once )?(?:every|each|per) (?:\S+ )?\S+$|(?:or|unless|only|but only|instead)\b|(?:if|when|while)(?: \S+){1,5}$)"
)


class _Clause(Struct):
    start: int
    end: int
    joint: str
    """What joins it to the clause before."""
    effects: list[Damage | Condition | Literal["dead"]] = field(default_factory=list)
    rest: int = 0
    """Where the words after its effects begin."""
    applies: bool = False


class Effects(Struct):
    damage: list[Damage] = field(default_factory=list)
    conditions: dict[tuple[str, Duration | None], Condition] = field(default_factory=dict)
    dead: bool = False
    timed_as: int | None = None
    restrictions: Restrictions = field(default_factory=Restrictions)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_effects(words: str, known: Conditions) -> Effects:
    low = lowered(words)
    clauses = _clauses(low)
    for clause in clauses:
        _parse(clause, low, known)
    _withdraw_qualified(clauses, low)
    result = Effects()
    unread: list[list[int]] = []
    in_doubt = conditional = after_note = False
    for clause in clauses:
        text, said = low[clause.start : clause.end], words[clause.start : clause.end]
        if "." in clause.joint or (not conditional and re.search(r";|\n|plus", clause.joint)):
            in_doubt = conditional
        if not (in_doubt or after_note or clause.effects):
            _track_by_name(clause, text, said, known, result)
        start: int | None = clause.start
        if re.match(rf"note: [{HIDDEN}\x80-\U000effff]", text):
            start = clause.start + len("note: ")
            after_note = False
        elif in_doubt:
            if clause.applies and not conditional and _SUBJECT.match(text).end() == 0:  # type: ignore[union-attr]
                result.warnings.append(f"{quoted(said)} may depend on the words before it, so it was not applied.")
        elif clause.applies:
            _apply(clause, said, result)
            start = clause.rest if clause.rest < clause.end else None
            start = clause.start if "permanently" in text else start
            if start is not None and result.restrictions.take(
                low[start : clause.end].strip(" ()"), known, in_stage=True
            ):
                start = None
            after_note = False
        elif timed := _TIMED_AS.fullmatch(text):
            result.timed_as, start = int(timed[1]), None
        elif _NOTHING.fullmatch(text) or result.restrictions.take(text, known, in_stage=True):
            start = None
        elif not clause.effects:
            in_doubt = bool(_GOVERNS.search(text)) or _ends_in_a_condition(text, known)
            conditional |= bool(re.search(r"\b(?:if|when|whenever|first time|each time)\b", text))
            if re.match(r"[0-9]*d[0-9]+ ?\S*(?: damage)?$", text):
                result.warnings.append(f"Cannot read {quoted(said)} as damage, so it is only a note.")
        elif not _QUALIFIES.search(text) and clause.rest < clause.end:
            result.warnings.append(f"Cannot tell what {quoted(said)} gives, so it is only a note.")
        if start is not None and after_note and start == clause.start:
            unread[-1][1] = clause.end
        elif start is not None:
            unread.append([start, clause.end])
        after_note = start == clause.start
    result.notes = [note for start, end in unread if (note := _note(words[start:end]))]
    return result


def _clauses(low: str) -> list[_Clause]:
    """Split at commas, "and" and the like, but not inside brackets."""
    clauses, start, depth, joint = [], 0, 0, ""
    for match in _JOINT.finditer(low):
        if match[0] in "([":
            depth += 1
        elif match[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            if low[start : match.start()].strip():
                clauses.append(_Clause(start, start + len(low[start : match.start()].rstrip()), joint))
                joint = ""
            start, joint = match.end(), joint + match[0]
    return [*clauses, _Clause(start, len(low), joint)] if low[start:].strip() else clauses


def _parse(clause: _Clause, low: str, known: Conditions) -> None:
    """Find the effects that a clause opens with, and whether the words after them leave them standing."""
    text = low[clause.start : clause.end]
    subject = _SUBJECT.match(text)
    position = end = subject.end() if subject else 0
    while found := _effect(text, position, known):
        effect, end = found
        clause.effects.append(effect)
        position = end + len(re.match(" ?(?:with )?", text[end : end + 6])[0])  # type: ignore[index]
    rest = text[end:]
    clause.rest = clause.start + end
    described = _DESCRIBES.match(rest) and not _QUALIFIES.search(re.split(r"\b(?:as|until|with|that)\b", rest)[0])
    clause.applies = bool(clause.effects) and (not rest or bool(described))


def _effect(text: str, position: int, known: Conditions) -> tuple[Damage | Condition | Literal["dead"], int] | None:
    if match := _condition_pattern(known).match(text, position):
        return _condition(
            known.names[match["name"] or match["raised"]], text, match.end(), raised=bool(match["raised"])
        )
    if match := _DAMAGE.match(text, position):
        bare = "d" in match["dice"] and match.end() == len(text)
        if match["type"] or match["said"] or bare:
            persistent = bool(match["persistent"] or match["after"] or match["last"])
            return Damage(Dice.parse(match["dice"]), match["type"] or UNTYPED, persistent), match.end()
    if match := _TYPE_FIRST.match(text, position):
        return Damage(Dice.parse(match["dice"]), match["type"], bool(match["persistent"])), match.end()
    if match := _DEATH.match(text, position):
        return "dead", match.end()
    return None


@lru_cache(maxsize=16)
def _condition_pattern(known: Conditions) -> re.Pattern[str]:
    owner = r"(?:(?:the|its|their|your) )?"
    return re.compile(
        rf"(?:permanent(?:ly)? )?{owner}(?P<name>{known.pattern})|increases? {owner}(?P<raised>{known.pattern})(?=[a-z ]* by )"
    )


_VALUE = re.compile(
    r"(?: (?:condition|value)){0,2}(?:(?P<plus> \+| (?:increases )?by (?=[0-9]))| ?(?P<open>\()?)"
    rf"(?!{TIME})(?P<value>[0-9]{{1,9}})(?![0-9]|d[0-9]| (?:{_TYPE}|persistent|damage)\b)(?(open)\))"
    r"(?P<cumulative> \(cumulative\))?(?P<failure> on failure)?"
    r"(?: \(?(?:up to|to a maximum of|maximum|max) (?:[a-z]+ )?(?P<cap>[0-9]{1,9})\)?)?(?: condition)?| condition|"
)
_FOR = re.compile(rf" for ({TIME})| \(for ({TIME})\)|")


def _condition(name: str, text: str, position: int, *, raised: bool = False) -> tuple[Condition, int]:
    """A condition with whatever value and duration follow its name."""
    value = _VALUE.match(text, position)
    assert value
    lasts = _FOR.match(text, value.end())
    assert lasts
    adds = raised or value["plus"] or value["cumulative"]
    condition = Condition(
        name,
        int(value["value"]) if value["value"] else None,
        Duration.parse(lasts[1] or lasts[2]) if lasts[0] else None,
        ("failure" if value["failure"] else "entry") if adds else None,
        int(value["cap"]) if value["cap"] else None,
    )
    return condition, lasts.end()


def _withdraw_qualified(clauses: list[_Clause], low: str) -> None:
    """A qualifier reaches back: "clumsy 1, drained 1, or dazzled", "1d6 fire and 1d6 acid each round"."""
    alternatives = False
    for before, clause in zip(clauses[-2::-1], clauses[:0:-1], strict=True):
        text, comma = low[clause.start : clause.end], clause.joint.strip() == ","
        both_damage = all(each.effects and isinstance(each.effects[0], Damage) for each in (before, clause))
        both_conditions = all(each.effects and isinstance(each.effects[0], Condition) for each in (before, clause))
        alternatives = comma and (text.startswith("or ") or (alternatives and both_conditions))
        repeats = both_damage and not clause.applies and re.search(r"\b(?:each|every|per|whenever)\b", text)
        if alternatives or (comma and _LOOKS_BACK.match(text)) or (repeats and " and " in clause.joint):
            before.applies = False


def _track_by_name(clause: _Clause, text: str, said: str, known: Conditions, result: Effects) -> None:
    """Take a word that stands where a condition would, and is shaped like one, as a condition of that name."""
    match = _DECLARED.match(text) or _SHAPED.match(text)
    if not match or match["name"] in _NOT_A_CONDITION or _NOTHING.fullmatch(text) or _GOVERNS.search(match["name"]):
        return
    condition, end = _condition(match["name"], text, match.end())
    plainly = match.re is _DECLARED or condition.value or text.endswith("ed") or (clause.joint and said.istitle())
    if end == len(text) and plainly and "." not in clause.joint:
        from difflib import get_close_matches

        near = get_close_matches(condition.name, known.names, n=1, cutoff=0.8)
        hint = f" Did you mean {known.names[near[0]]}?" if near else ""
        result.warnings.append(f"{quoted(said)} is not a known condition, so it is only tracked by name.{hint}")
        clause.effects, clause.rest, clause.applies = [condition], clause.end, True


def _apply(clause: _Clause, said: str, result: Effects) -> None:
    for effect in clause.effects:
        if isinstance(effect, Damage):
            result.damage.append(effect)
            if effect.type not in DAMAGE_TYPES:
                result.warnings.append(f"{quoted(effect.type)} is not a known type of damage, and was kept as written.")
            elif effect.type == UNTYPED and not re.search("(?i)damage|dmg|untyped", said):
                result.warnings.append(f"{quoted(said)} names no type, and was read as untyped damage.")
        elif isinstance(effect, Condition):
            if result.conditions.setdefault((effect.name, effect.duration), effect) != effect:
                result.warnings.append(f"{effect.name} is given twice, so {quoted(said)} was left out.")
            rule = data.conditions().get(effect.name)
            if rule and rule.valued == "always" and effect.value is None:
                result.warnings.append(f"{quoted(said)} has no value. Add one, like {effect.name} 1.")
        else:
            result.dead = True


def _ends_in_a_condition(text: str, known: Conditions) -> bool:
    """Whether a list of conditions may have begun inside the clause: "can't become sickened, drained or…"."""
    return bool(known.mention.search(" ".join(text.rstrip("0123456789 ").split()[-1:])))


def _note(words: str) -> str:
    words = trimmed(words)
    return words[1:-1] if re.fullmatch(r"\([^()]*\)", words) else words
