"""Makes the changes that follow "as stage N": a new amount, an effect left out, or one put in another's place."""

import re
from functools import lru_cache

from msgspec.structs import replace

from malady.formats.scanner.clauses import QUALIFIER, Clause, clauses
from malady.formats.scanner.words import DICE, Conditions, any_of
from malady.model.affliction import Stage
from malady.model.dice import Dice
from malady.model.effects import DAMAGE_TYPES, Condition, Damage

_LEAD = re.compile(r"(?:(?:but|except)(?: that)? )?(?:with )?")
_LOOSE_JOINT = re.compile(r"(?i)\A(?:[\s,;.&]|(?:and|plus)(?: also)?\b)+")
_UP = r"(?:increase[sd]?|raise[sd]?|rises?|goes up|worsens?)"
_EITHER_WAY = rf"(?:{_UP}|decrease[sd]?|reduce[sd]?|lower(?:s|ed)?|drops?|change[sd]?)"
_EXTRA = re.compile(rf"(?:(?:it )?takes )?an (?:additional|extra) ({DICE}) ([a-z]+ )?damage")
_LONGEST = 120
_MOST = 20
"""Each change goes through all the stage's effects, so only this many clauses are tried."""


def changed(stage: Stage, words: str, known: Conditions) -> tuple[Stage, str]:
    """The stage with each plain change made, and the words that are left to read as its further effects."""
    found, left, position, removing = clauses(words, known), [], 0, False
    for clause, following in zip(found[:_MOST], [*found[1:], None], strict=False):
        # A change that may not happen is not made, and nor is any that might hang on the same "if".
        if QUALIFIER.search(clause.text.replace("instead", "").removeprefix("except")):
            break
        if following and following.joint.strip() == "," and QUALIFIER.match(following.text.removeprefix("except")):
            break
        text = _spelled_out(clause)
        # "No longer blinded and deafened" takes both away.
        text = f"no {text}" if removing and not re.search("[0-9]", text) and _targets(stage, text, known) else text
        change = _change(stage, text, known) if len(text) < _LONGEST else None
        removing = bool(change and _patterns(known)[1].fullmatch(text))
        if change:
            stage, substitute = change
            left += [words[position : clause.start], substitute]
            position = clause.end
    return stage, _LOOSE_JOINT.sub("", "".join([*left, words[position:]]))


def _spelled_out(clause: Clause) -> str:
    """A change that leaves unsaid what it changes, in words that say it."""
    text = _LEAD.sub("", clause.text, count=1)
    if extra := _EXTRA.fullmatch(text):
        return f"increase {extra[2] or ''}damage by {extra[1]}"
    if text.endswith(" instead"):
        return f"{text} of {'damage' if re.match('[0-9]', text) else text.split()[0]}"
    return text


def _change(stage: Stage, text: str, known: Conditions) -> tuple[Stage, str] | None:
    """The stage after one change, with the words for any effect that takes an old one's place."""
    for pattern in _patterns(known)[1:]:
        match = pattern.fullmatch(text)
        old = _targets(stage, match["old"], known) if match else []
        if not (match and old):
            continue
        parts = match.groupdict()
        if amount := parts.get("amount"):
            new = _resized(old[0], amount, parts["type"], adds=pattern is _patterns(known)[2])
            return (_swapped(stage, old, new), "") if new and len(old) == 1 else None
        substitute = parts.get("new") or ""
        if len(old) == 1 and isinstance(old[0], Damage) and substitute:  # "2d6 damage instead" keeps the type.
            substitute = re.sub(rf"^({DICE})(?: damage)?$", rf"\1 {old[0].type} damage", substitute)
        if all(clause.applies for clause in clauses(substitute, known)):
            return _swapped(stage, old, None), substitute
    return None


def _targets(stage: Stage, words: str, known: Conditions) -> list[Damage | Condition]:
    """The stage's effects that words like "the poison damage" or "its clumsy value" refer to."""
    if not (match := _patterns(known)[0].fullmatch(words)):
        return []
    if match["name"]:
        name = known.names[match["name"]]
        return [condition for condition in stage.conditions if condition.name == name and not condition.cumulative]
    return [
        damage
        for damage in stage.damage
        if match["type"] in (None, damage.type) and (damage.persistent or not match["persistent"])
    ]


def _resized(old: Damage | Condition, amount: str, type: str | None, *, adds: bool) -> Damage | Condition | None:
    if isinstance(old, Damage):
        dice = Dice.parse(f"{old.dice}+{amount}" if adds else amount)
        return None if adds and type not in (None, old.type) else Damage(dice, type or old.type, old.persistent)
    if type or not re.fullmatch("[1-9][0-9]?", amount):
        return None
    return Condition(old.name, int(amount) + (old.value or 0) * adds, old.duration)


def _swapped(stage: Stage, old: list[Damage | Condition], new: Damage | Condition | None) -> Stage:
    effects = [new if effect in old else effect for effect in (*stage.damage, *stage.conditions)]
    return replace(
        stage,
        damage=tuple(effect for effect in effects if isinstance(effect, Damage)),
        conditions=tuple(effect for effect in effects if isinstance(effect, Condition)),
    )


@lru_cache(maxsize=16)
def _patterns(known: Conditions) -> tuple[re.Pattern[str], ...]:
    """What a change refers to; then a removal, an increase, a new amount, and the ways to word a replacement."""
    types = any_of(DAMAGE_TYPES)
    amount = rf"(?:{known.pattern} )?(?P<amount>{DICE})(?: (?P<type>{types}))?(?: damage)?"
    old, new = "(?P<old>.+?)", "(?P<new>.+)"
    return tuple(
        re.compile(pattern)
        for pattern in (
            rf"(?:(?:the|its|their|your|any) )?(?:(?P<name>{known.pattern})(?: [0-9]+)?(?: condition| value){{0,2}}"
            rf"|(?:{DICE} )?(?P<persistent>persistent )?(?:(?P<type>{types})(?: damage)?|damage(?: dealt)?))",
            r"(?:(?:the )?(?:target|victim|creature|it|you|they) )?(?:(?:is|are|takes?|deals?) )?"
            rf"(?:without|no longer|no|not|minus) {old}",
            rf"(?=.*\b{_UP} )(?:{_UP} )?{old}(?: (?:is )?{_UP})? by {amount}",
            rf"(?:{_EITHER_WAY} )?{old} (?:(?:(?:is )?{_EITHER_WAY} )?to|is(?: now)?|becomes) {amount}",
            rf"{new} (?:instead of|rather than|in place of|replaces) {old}",
            rf"replac(?:e|ing) {old} with {new}",
            rf"{old} (?:is replaced (?:by|with)|becomes) {new}",
        )
    )
