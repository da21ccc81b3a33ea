"""Building a save: its modifier part by part, and its Disadvantage."""

from typing import Literal

from malady.model.affliction import KINDS, Affliction, Save
from malady.model.house_rules import HouseRules
from malady.model.names import fold
from malady.rules.checks import Check, Part
from malady.rules.conditions import worst_penalty
from malady.rules.creature import Creature
from malady.rules.running import Boost
from malady.rules.scene import Rulebook


def modifier_parts(
    book: Rulebook, creature: Creature, save: Save, affliction: Affliction | None, *, hidden: bool = False
) -> list[Part]:
    """The save, the best timed boost, the best one-use boost, every negative boost, and the worst condition."""
    parts = [(save.capitalize(), creature.sheet.save(save))]
    if creature.boosts:
        fitting = [boost for boost in creature.boosts if _fits(boost, save, affliction, hidden)]
        for once in (False, True):
            bonuses = [boost for boost in fitting if boost.amount > 0 and (boost.ends_at is None) == once]
            if best := max(bonuses, key=lambda boost: boost.amount, default=None):
                parts.append((best.label, best.amount))
        parts += [(boost.label, boost.amount) for boost in fitting if boost.amount < 0]
    if book.rules.conditions_affect_saves and (penalty := worst_penalty(book, creature, save)):
        parts.append(penalty)
    return parts


def _fits(boost: Boost, save: Save, affliction: Affliction | None, hidden: bool) -> bool:
    if hidden and boost.ends_at is None:
        # Its player would notice that a one-use boost had gone, unless it was given against this very case.
        return affliction is not None and fold(boost.against or "") == affliction.key
    if boost.against is None or boost.against == save:
        return True
    return affliction is not None and (boost.against in affliction.traits or fold(boost.against) == affliction.key)


def spend_boosts(creature: Creature, save: Save, affliction: Affliction | None, *, hidden: bool = False) -> None:
    """A save spends every one-use boost that fits it, even those too small to count."""
    if creature.boosts:
        creature.boosts = [
            b for b in creature.boosts if b.ends_at is not None or not _fits(b, save, affliction, hidden)
        ]


def disadvantage_levels(rules: HouseRules, earlier_checks: int) -> int:
    return earlier_checks if rules.max_disadvantage is None else min(earlier_checks, rules.max_disadvantage)


def disadvantage(rules: HouseRules, earlier_checks: int) -> tuple[int, int]:
    """The extra d20s, and the penalty, that a stay's earlier checks bring. The house rules pick one of the two."""
    levels = disadvantage_levels(rules, earlier_checks)
    return (levels, 0) if rules.disadvantage == "dice" else (0, -levels)


def save_against(
    book: Rulebook,
    creature: Creature,
    kind: Literal["initial", "interval"],
    affliction: Affliction,
    dc: int,
    worn: int,
    *,
    hidden: bool,
) -> Check:
    """`worn` is the number of earlier zone checks that count against it."""
    parts = modifier_parts(book, creature, affliction.save, affliction, hidden=hidden)
    extra_dice, penalty = disadvantage(book.rules, worn)
    if penalty:
        parts.append(("Disadvantage", penalty))
    riders, outranks = affliction.riders, False
    if (creature.sheet.immune or creature.boosts) and not any(kind in affliction.traits for kind in KINDS):
        riders += ("It is not marked as a poison, disease or curse, so no immunity or boost against those applies.",)
    if "incapacitation" in affliction.traits:
        if affliction.level is None:
            riders += ("Incapacitation: its level is not given, so no result is improved for a stronger victim.",)
        else:
            outranks = creature.sheet.level > affliction.level * (2 if affliction.spell else 1)
    return Check(
        kind=kind,
        against=affliction.name,
        dc=dc,
        save=affliction.save,
        parts=tuple(parts),
        disadvantage=extra_dice,
        outranks=outranks,
        riders=riders,
        outcomes=affliction.outcomes if kind == "initial" else None,
    )
