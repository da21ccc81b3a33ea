"""Works out the arithmetic in Foundry's rolls, such as `(max(4, @item.rank - 1))d6`, at the item's own level."""

import math
import re
from collections.abc import Callable

_LEVEL = re.compile(r"@(?:item|spell)\.(?:rank|level)\b|@castLevel\b|@castRank\b")
_ACTOR_LEVEL = re.compile(r"@actor\.(?:(?:system\.)?details\.)?level(?:\.value)?\b")
_INNERMOST = re.compile(r"(max|min|floor|ceil)?\(([-+*/0-9., ]+)\)")
_TERM = re.compile(r"([-+]*)([0-9]+(?:\.[0-9]+)?(?:[*/][0-9]+(?:\.[0-9]+)?)*)")
_DICE_AND_BONUS = re.compile(r"((?:\+?[0-9]*+d[0-9]++)*+)([-+]?[0-9]{1,9})?")
_FUNCTIONS: dict[str | None, Callable[[list[float]], float]] = {
    "max": max,
    "min": min,
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    None: lambda values: values[0],
}
_LONGEST = 200


def worked_out(formula: str, level: int | None, actor_level: int | None = None) -> str:
    """The formula as plain dice, or as far as it can be taken: the scanner warns of the rest."""
    if len(formula) > _LONGEST:
        return formula
    if level is not None:
        formula = _LEVEL.sub(str(level), formula)
    if actor_level is not None:
        formula = _ACTOR_LEVEL.sub(str(actor_level), formula)
    while (simpler := _INNERMOST.sub(_value, formula)) != formula:
        formula = simpler
    return re.sub(r"^\(*([-+0-9d ]+)\)*$", r"\1", formula)


def plus(dice: str, change: int) -> str:
    """Dice with a number added. Damage that has no dice is at least 1."""
    if not change or not (parts := _DICE_AND_BONUS.fullmatch(dice.replace(" ", ""))):
        return dice
    bonus = int(parts[2] or 0) + change
    if not parts[1]:
        return str(max(bonus, 1))
    return f"{parts[1]}{bonus:+}" if bonus else parts[1]


def _value(match: re.Match[str]) -> str:
    arguments = match[2].replace(" ", "").split(",")
    if any(
        not argument or _TERM.sub("", argument) or re.search(r"/0(?!\.)|/0\.0*(?![0-9])", argument)
        for argument in arguments
    ):
        return match[0]
    value = _FUNCTIONS[match[1]]([_sum(argument) for argument in arguments])
    return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value) < 1e9 else match[0]


def _sum(expression: str) -> float:
    total = 0.0
    for signs, term in _TERM.findall(expression):
        first, *factors = re.split(r"(?=[*/])", term)
        product = float(first)
        for factor in factors:
            product = product * float(factor[1:]) if factor[0] == "*" else product / float(factor[1:])
        total += -product if signs.count("-") % 2 else product
    return total
