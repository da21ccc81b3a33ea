"""Takes out what a printed page puts in the middle of a block: its number, running head and watermark."""

import re
from itertools import groupby

from malady.formats.scanner.words import LABEL, known_conditions

_STAMP = re.compile(
    r"(?i:page [0-9]+(?: of [0-9]+)?|chapter [0-9]+(?: ?[:|–—-][^.;()]+)?|[-–—] [0-9]+ [-–—]"
    r"|[^<]*+<[\w.+-]++@[\w.-]++>.*|[^(]*+\(order #[0-9]+\)|©.*)"
)
_BOOK = r"[A-Z][a-z'’]++(?: (?:of|the|and|&|[A-Z][a-z'’]++)){1,6}"
_RUNNING_HEAD = (
    rf"(?!(?i:{LABEL}))(?:(?:[0-9]{{1,3}} )?[A-Z][A-Z&'’:| -]{{3,50}}+[0-9]{{0,3}}"
    rf"|{_BOOK} [0-9]{{3}}|[0-9]{{3}} {_BOOK})"
)
_SPARE = re.compile(rf"|[0-9]{{2,3}}|{_RUNNING_HEAD}|{_STAMP.pattern}")
_WANTS_A_NUMBER = re.compile(r"(?i)\b(?:dc|tn|level|stage|onset|duration|interval|fort(?:itude)?|reflex|will):?$")
_LONGEST = 120


def without_furniture(lines: list[str]) -> list[str]:
    runs = [(spare, list(run)) for spare, run in groupby(lines, key=_may_be_furniture)]
    kept: list[str] = []
    for index, (spare, run) in enumerate(runs):
        if not spare:
            kept += run
        elif not (kept and index + 1 < len(runs) and _interrupts(kept[-1], run, runs[index + 1][1][0])):
            kept += [line for line in run if not _STAMP.fullmatch(line)]
    return kept


def _may_be_furniture(line: str) -> bool:
    is_spare = len(line) < _LONGEST and _SPARE.fullmatch(line)
    return bool(is_spare) and not known_conditions(frozenset()).mention.match(line.lower())


def _interrupts(before: str, run: list[str], after: str) -> bool:
    """Whether the run is a page break inside a sentence. A number alone between two lines may be a wrapped value."""
    if not any(run):  # The gap between two columns.
        return before.endswith((" and", " plus")) or (after.startswith(("and ", "plus ")) and before[-1].isalnum())
    numbered = len(run) > 1 and any(line[:1].isdigit() or line[-1:].isdigit() for line in run)
    is_break = any(map(_STAMP.fullmatch, run)) or (numbered and not _WANTS_A_NUMBER.search(before[-12:]))
    goes_on = before[-1] in ";," or (before[-1] not in ".!?)" and (after[0].islower() or after[0] in "0123456789("))
    return is_break and goes_on and not before.isupper()
