"""Turns the rows of a table into lines, whether it came from a page or from a spreadsheet with tabs between cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from malady.formats.scanner.words import LABEL

_LABEL = re.compile(rf"(?i){LABEL}[a-z .]{{0,12}}[0-9]{{0,2}}:?")
_RUNS_ON = re.compile(r"(?:\band|\bplus|[,;&+])$")
_NAMES = ("name", "poison", "disease", "curse", "affliction", "toxin")


def headed_lines(rows: Sequence[Sequence[str]]) -> list[str] | None:
    """The lines of a table whose top row says that each row is a stage, or a whole entry. None for any other."""
    labels = [cell.lower() for cell in rows[0]] if rows else []
    if labels[:1] == ["stage"] and not any(label[:1].isdigit() for label in labels):
        return list(_stages(labels, rows[1:]))
    if len(labels) > 2 and labels[0] in _NAMES and sum(bool(_LABEL.fullmatch(label)) for label in labels[1:]) > 1:
        return [line for row in rows[1:] for line in _entry(rows[0], row)]
    return None


def untabbed(text: str) -> str:
    lines: list[str] = []
    for tabbed, run in groupby(text.split("\n"), key=lambda line: "\t" in line.strip()):
        if not tabbed:
            lines += run
            continue
        rows = [[cell.strip() for cell in line.split("\t")] for line in run]
        # Rows of labelled fields may stand above the top row of the stages.
        top = next((index for index, row in enumerate(rows) if row[0].lower() == "stage"), 0)
        lines += map(_labelled, rows[:top])
        lines += headed_lines(rows[top:]) or map(_labelled, rows[top:])
    return "\n".join(lines)


def _stages(labels: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    timed = [bool(re.search("interval|duration|time|length", label)) for label in labels]
    for first, *cells in rows:
        filled = [(cell, time) for cell, time in zip(cells, timed[1:], strict=False) if _filled(cell)]
        effects = ", ".join(cell for cell, time in filled if not time)
        interval = "".join(f" ({cell})" for cell, time in filled if time)
        yield f"Stage {re.sub('(?i)stages? ?', '', first)}: {effects}{interval}"


def _entry(labels: Sequence[str], row: Sequence[str]) -> list[str]:
    fields = [f"{label}: {cell}" for label, cell in zip(labels[1:], row[1:], strict=False) if _filled(cell)]
    # Columns after the stages would otherwise be taken for the last stage's words.
    fields.sort(key=lambda field: field.lower().startswith("stage"))
    kind = [f"Traits: {labels[0]}"] * (labels[0].lower() not in ("name", "affliction"))
    return ["", f"Name: {row[0]}", *kind, *fields]


def _labelled(row: Sequence[str]) -> str:
    first, *cells = filter(None, row)
    if not _LABEL.fullmatch(first):
        return " ".join(row)
    return f"{first.rstrip(':')}: " + "".join(
        cell + (" " if _RUNS_ON.search(cell[-5:]) else ", ") for cell in cells
    ).rstrip(", ")


def _filled(cell: str) -> bool:
    return bool(cell.strip("-–— "))
