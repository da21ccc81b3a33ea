"""The remarks beside a monster's saves, such as "+2 status to all saves vs. poison"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from malady.model.defences import meaning
from malady.model.feature import SaveBenefit
from malady.model.saves import BonusType
from malady.model.sheet import Sheet

_ABOUT = ("poison", "disease", "curse", "affliction", "inhaled", "ingested", "venom", "toxin")
_TRAITS = ("poison", "disease", "curse", "inhaled", "ingested")
_TYPES: tuple[BonusType, ...] = ("status", "circumstance", "item")
_ALL_SAVES = re.compile(
    rf"\+(\d{{1,2}}) ({'|'.join(_TYPES)})(?: bonus)? (?:to|on) (?:all )?(?:saves|saving throws) (?:vs\.?|against) (.+)"
)


def noted(sheet: Sheet, notes: Iterable[str]) -> Sheet:
    """The sheet with each remark that bears on afflictions applied, or if that cannot be done, warned of."""
    benefits, warnings = [], []
    for note in notes:
        words = note.lower().strip(" .")
        if not any(word in words for word in _ABOUT):
            continue
        found = _ALL_SAVES.fullmatch(words)
        against = [meaning(each) for each in re.split(r",|\band\b|\bor\b", found[3]) if each.strip()] if found else []
        # "Inhaled poisons" is narrower than either trait, so a phrase that is not one whole trait is left to the GM.
        if found and all(each in _TRAITS or not any(word in each for word in _ABOUT) for each in against):
            type = next(each for each in _TYPES if each == found[2])
            benefits.append(SaveBenefit(against=tuple(against), bonus=int(found[1]), type=type))
        else:
            warnings.append(
                f'Its saves are marked "{note}", which is not applied. Give it as a permanent bonus or a feature.'
            )
    return replace(sheet, benefits=tuple(benefits), warnings=(*sheet.warnings, *warnings))
