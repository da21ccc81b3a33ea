"""Works out the arithmetic in Foundry's rolls, such as `(max(4, @item.rank - 1))d6`, at the item's own level."""

import math
import re
from collections.abc import Callable

_LEVEL = re.compile(r"@(?:item|spell|actor)\.(?:rank|level)\b")
_INNERMOST = re.compile(r"(max|min|floor|ceil)?\(([-+*/0-9., ]+)\)")
_TERM = re.compile(r"([-+]*)([0-9]+(?:\.[0-9]+)?(?:[*/][0-9]+(?:\.[0-9]+)?)*)")
_FUNCTIONS: dict[str | None, Callable[[list[float]], float]] = {
    "max": max,
    "min": min,
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    None: lambda values: values[0],
}
_LONGEST = 200


def worked_out(formula: str, level: int | None) -> str:
    """The formula as plain dice, or as far as it can be taken: the scanner warns of the rest."""
    if len(formula) > _LONGEST:
        return formula
    if level is not None:
        formula = _LEVEL.sub(str(level), formula)
    while (simpler := _INNERMOST.sub(_value, formula)) != formula:
        formula = simpler
    return re.sub(r"^\(*([-+0-9d ]+)\)*$", r"\1", formula)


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
