"""Game time: durations as they are written, and seconds as people say them."""

import re
from functools import lru_cache

from malady.model import limits
from malady.model.dice import Dice
from malady.model.errors import InvalidInputError, LimitError
from malady.model.names import counted, quoted
from malady.model.notation import Notation

ROUND, MINUTE, HOUR, DAY = 6, 60, 3600, 86400
YEAR = 365 * DAY
UNITS = {
    "second": 1,
    "round": ROUND,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": YEAR,
}
_SHORT = {
    "second": "s sec secs",
    "round": "r rd rds rnd rnds",
    "minute": "m min mins",
    "hour": "h hr hrs",
    "day": "d",
    "week": "w wk wks",
    "month": "mo mos",
    "year": "y yr yrs",
}
SPELLINGS = {word: unit for unit, short in _SHORT.items() for word in (unit, f"{unit}s", *short.split())}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER_WORDS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}

_LONGEST = 100
_ROLLED = re.compile(r"([0-9]*d[0-9]+(?:\s*[-+−–]\s*[0-9]*d?[0-9]+)*)\s*([a-z]+)\.?")
_PART = re.compile(rf"(?:([0-9]+(?:\.[0-9]+)?)|(half an?|{'|'.join(NUMBER_WORDS)}) )?\s*([a-z]+)\.?(?:,? and |[, ]*)")


class Duration(Notation):
    """An amount, perhaps in dice, of the unit it was written in."""

    __slots__ = ("amount", "unit")

    def __init__(self, amount: Dice | int, unit: str) -> None:
        # A plain amount is held only to the limit in years: a script may well count a month in seconds.
        self.amount = Dice(bonus=amount, most=amount) if isinstance(amount, int) else amount
        self.unit = unit
        self._text = f"{self.amount} {unit}{'s' * (str(self.amount) != '1')}"
        if self.longest > limits.YEARS * YEAR:
            raise LimitError(f"{self} is over the limit of {limits.YEARS:,} years. Give a shorter time.")

    @classmethod
    @lru_cache(maxsize=4096)
    def parse(cls, text: str) -> "Duration":
        """Read `3 rounds`, `1d4+1 minutes`, `10m`, `1h30m`, `an hour` or `1.5 days`."""
        words = " ".join(text.lower().split())
        unreadable = InvalidInputError(
            f"Cannot read {quoted(text)} as a time. Write it like 3 rounds, 10m, 1h30m or 1d4 hours."
        )
        if not 0 < len(words) <= _LONGEST:
            raise unreadable
        if (rolled := _ROLLED.fullmatch(words)) and rolled[2] in SPELLINGS:
            unit = SPELLINGS[rolled[2]]
            if rolled[2] in ("h", "m", "s") and re.fullmatch("[0-9]+d[0-9]+[hms]", words):
                raise InvalidInputError(
                    f"{quoted(text)} could be dice, or days and {unit}s. "
                    f'Write "{rolled[1]} {unit}s" or "{rolled[1].replace("d", " days ")} {unit}s".'
                )
            return cls(Dice.parse(rolled[1]), unit)
        seconds, smallest, position = 0.0, YEAR, 0
        while position < len(words):
            part = _PART.match(words, position)
            # A unit may stand alone ("advance day"), but not after a number that has its own.
            if not part or part[3] not in SPELLINGS or (position and not (part[1] or part[2])):
                raise unreadable
            size = UNITS[SPELLINGS[part[3]]]
            seconds += size * (float(part[1]) if part[1] else NUMBER_WORDS.get(part[2] or "one", 0.5))
            smallest, position = min(smallest, size), part.end()
        whole = round(seconds)
        if abs(seconds - whole) > 1e-3:
            raise InvalidInputError(f"The clock counts whole seconds, so it cannot keep {quoted(text)}. Round it.")
        unit = next(unit for unit, size in reversed(UNITS.items()) if size <= smallest and whole % size == 0)
        return cls(whole // UNITS[unit], unit)

    @property
    def fixed(self) -> bool:
        return not self.amount.terms

    @property
    def shortest(self) -> int:
        return self.seconds(self.amount.lowest)

    @property
    def longest(self) -> int:
        return self.seconds(self.amount.highest)

    def seconds(self, rolled: int) -> int:
        """How long this lasts when its amount comes to `rolled`."""
        return max(rolled, 0) * UNITS[self.unit]


def at_least_a_second(what: str, duration: Duration | None) -> None:
    """Anything that repeats must take time, or the clock could never get past it."""
    if duration and duration.shortest < 1:
        raise InvalidInputError(f"{what} of {duration} could take no time at all. Make it at least 1 second.")


def spoken(seconds: int) -> str:
    """`3 rounds`, `1 hour 30 minutes`: exact, in the units a table would use."""
    parts, in_rounds = [], seconds < 10 * MINUTE and not seconds % ROUND
    for unit in ("year", "day", "hour", "minute"):
        count, seconds = divmod(seconds, UNITS[unit])
        if count:
            parts.append(counted(count, unit))
    if seconds:
        parts.append(counted(seconds // ROUND, "round") if in_rounds else counted(seconds, "second"))
    return " ".join(parts) or "no time"


def timestamp(seconds: int) -> str:
    """A moment on the campaign's clock: `day 2, 08:30:06`."""
    days, rest = divmod(seconds, DAY)
    return f"day {days + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"
