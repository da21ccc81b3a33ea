"""Lines of the log as one chat message, in which no name can mention anyone, link anywhere or change the type."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from malady.model import limits
from malady.model.duration import ROUND, timestamp
from malady.model.names import counted
from malady.views.log.narration import Line

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)](?!\S))")
# No escape stops a mention, a link or an emoji, so a space of no width is put inside each.
_STARTS_A_WORD = re.compile(r"[@#]|[:.](?=[^\s\d])")
_NO_WIDTH = "\u200b"


def message(lines: Sequence[Line], owed: Mapping[str, str]) -> str:
    """The rolls that are owed come before all else, and then the newest lines."""

    def cut(dropped: int) -> str:
        results, asked = lines[dropped:], len(owed) - max(dropped - len(lines), 0)
        return "\n".join([*["…"] * bool(dropped and results), *_results(results), *_asking(owed, asked)]).strip()

    fewest = bisect_left(range(len(lines) + len(owed)), True, key=lambda dropped: _fits(cut(dropped)))
    return cut(fewest) or "Nothing has happened yet."


def _fits(text: str) -> bool:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le", "replace")) // 2 <= limits.CHAT_LENGTH


def _results(lines: Sequence[Line]) -> Iterator[str]:
    is_timed = bool(lines) and lines[-1].at - lines[0].at > ROUND
    for at, moment in groupby(lines, lambda line: line.at * is_timed):
        if is_timed:
            yield f"\n_{timestamp(at).capitalize()}_"
        for who, theirs in groupby(moment, lambda line: line.who):
            yield f"**{_as_text(who or '')}**"
            yield from (_as_text(line.text) for line in theirs)


def _asking(owed: Mapping[str, str], most: int) -> Iterator[str]:
    if owed:
        yield "\n**To roll**"
    for who, check in [*owed.items()][:most]:
        yield f"**{_as_text(who)}**: {_as_text(check)}"
    if most < len(owed):
        yield f"And {counted(len(owed) - most, 'other')}."


def _as_text(words: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    escaped = _NUMBERED.sub(r"\1\\\2", escaped)
    return _STARTS_A_WORD.sub(rf"\g<0>{_NO_WIDTH}", escaped)
