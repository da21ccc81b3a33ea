"""Takes out what a printed page puts in the middle of a block: its number, running head and watermark."""

import re
from itertools import groupby

from malady.formats.scanner.words import LABEL

_STAMP = re.compile(
    r"(?i)page [0-9]+(?: of [0-9]+)?|chapter [0-9]+(?: ?[:|–—-][^.;()]+)?|[-–—] [0-9]+ [-–—]"
    r"|[^<]*+<[\w.+-]++@[\w.-]++>.*|[^(]*+\(order #[0-9]+\)|©.*"
)
_NUMBER = re.compile(r"[0-9]{2,3}")
_BOOK = r"[A-Z][a-z'’]++(?: (?:of|the|and|&|[A-Z][a-z'’]++)){1,6}"
_RUNNING_HEAD = re.compile(
    rf"(?!(?i:{LABEL}))(?:(?:[0-9]{{1,3}} )?[A-Z][A-Z&'’:| -]{{3,50}}+[0-9]{{0,3}}"
    rf"|{_BOOK} [0-9]{{3}}|[0-9]{{3}} {_BOOK})"
)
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
    return len(line) < _LONGEST and bool(
        not line or _NUMBER.fullmatch(line) or _RUNNING_HEAD.fullmatch(line) or _STAMP.fullmatch(line)
    )


def _interrupts(before: str, run: list[str], after: str) -> bool:
    """Whether the run is a page break inside a sentence. A number alone between two lines may be a wrapped value."""
    if not any(run):  # The gap between two columns.
        return before.endswith((" and", " plus")) or (after.startswith(("and ", "plus ")) and before[-1].isalnum())
    numbered = len(run) > 1 and any(line[:1].isdigit() or line[-1:].isdigit() for line in run)
    is_break = any(map(_STAMP.fullmatch, run)) or (numbered and not _WANTS_A_NUMBER.search(before[-12:]))
    goes_on = before[-1] in ";," or (before[-1] not in ".!?)" and (after[0].islower() or after[0] in "0123456789("))
    return is_break and goes_on and not before.isupper()
