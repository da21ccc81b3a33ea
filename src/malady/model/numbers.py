"""Numbers as people type them. The command line, the web table and the API all read them here."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from malady.model import limits
from malady.model.dice import Dice
from malady.model.errors import InvalidInputError
from malady.model.names import quoted

DC = int | str
"""A DC such as `20` or `"20"`, or a change to the usual one such as `"+4"` or `"-3"`, or dice such as `"1d20+7"`."""

_MINUS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_DIE = re.compile(r"D[0-9]")
_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,20})")


def _plain(text: str) -> str:
    """Text that was copied from a book has typeset signs."""
    return unicodedata.normalize("NFKC", text).translate(_MINUS).strip()


def sign_of(text: str) -> str:
    """The `+` or `-` that some text begins with, or else nothing."""
    return sign if (sign := _plain(text)[:1]) in ("+", "-") else ""


def is_whole_number(text: str) -> bool:
    return bool(_WHOLE.fullmatch(_plain(text)))


def whole_number(text: str, what: str) -> int:
    if not (match := _WHOLE.fullmatch(text := _plain(text))):
        raise InvalidInputError(f"{what} must be a whole number{f', not {quoted(text)}' if text else ''}.")
    return int(match[1] + match[2])


def dc_meant(given: DC, usual: Callable[[], int | Dice]) -> int | Dice:
    """The DC that was given, or if it has a sign, the `usual` one changed by that much. Dice are still to be rolled."""
    if isinstance(given, str):
        text = _plain(given).upper().removeprefix("DC")
        if _DIE.search(text) and not sign_of(text):
            return Dice.parse(text.lower())
        if not is_whole_number(text):
            raise InvalidInputError(
                f"Cannot read {quoted(given)} as a DC. Give one like 20, a change like +4, or dice like 1d20+7."
            )
        given, base = whole_number(text, "A DC"), usual() if sign_of(text) else 0
        if isinstance(base, Dice):
            return base.plus(given)
        given += base
    limits.within("A DC", given)
    return given


def fixed_dc(dc: int | Dice) -> int:
    if isinstance(dc, Dice):
        raise InvalidInputError(
            f"This needs a DC that is not rolled, and that is {dc}. Give one like 20.", to_type="--dc 20"
        )
    return dc


def chance(text: str) -> float:
    """`25%`, `25` and `0.25` are all one in four."""
    with suppress(ValueError):
        number = float((text := _plain(text)).removesuffix("%"))
        if 0 < number < 1 and not text.endswith("%"):
            return number
        if 0 <= number <= 100:
            return number / 100
    raise InvalidInputError(f"Cannot read {quoted(text)} as a chance. Write it like 25%, from 0 to 100.")


def stages_in(typed: str | None) -> list[int]:
    """`2,3` or `2-4`."""
    stages: list[int] = []
    for part in typed.split(",") if typed else ():
        span = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part)
        if not (span and (found := range(int(span[1]), int(span[2] or span[1]) + 1))):
            raise InvalidInputError(f"Cannot read {quoted(part)} as stages. Write them like 2,3 or 2-4.")
        stages += found
    return stages
