"""Rebuilds the cells of a printed table of stages or afflictions from where its words stand."""

from malady.formats.sources import tables
from malady.formats.sources.pdf.layout import Line, Run

_GAP_UNDER_A_TABLE = 3.2


def table_at(lines: list[Line], start: int) -> tuple[list[str], int]:
    """The text of the table whose header is at `start`, and the index of the line after it. No header, no text."""
    header = lines[start]
    cells = [[run.text for run in header.runs]]
    if len(header.runs) < 2 or not tables.is_header(cells[0]):
        return [], start
    end = start + 1
    while end < len(lines) and _is_in_the_table(lines[end], lines[end - 1], header):
        end += 1
    # A file lists a table cell by cell, which keeps the lines of a wrapped cell together.
    pages = {id(line.page): index for index, line in enumerate(lines[start:end])}
    body = [(line, run) for line in lines[start + 1 : end] if line.text != header.text for run in line.runs]
    last = len(header.runs)
    for line, run in sorted(body, key=lambda pair: (pages[id(pair[0].page)], pair[1].order)):
        column = _column(run, line, header)
        is_another_row = column < last or (column == last == 0 and run.text.isdigit())
        if (is_another_row and column == 0) or len(cells) == 1:
            cells.append([""] * len(header.runs))
        cells[-1][column], last = f"{cells[-1][column]} {run.text}".strip(), column
    return tables.headed_lines(cells) or [], end


def _is_in_the_table(line: Line, above: Line, header: Line) -> bool:
    """Prose under a table starts in its first column and runs on through the second."""
    first, shift = line.runs[0], line.column.left - header.column.left
    is_prose = first.left - shift < header.runs[0].right and first.right - shift > header.runs[1].left
    is_a_heading = line.style.size > header.style.size
    return not (is_a_heading or (is_prose and len(line.runs) == 1) or (line.drop_from(above) or 0) > _GAP_UNDER_A_TABLE)


def _column(run: Run, line: Line, header: Line) -> int:
    """The heading that a run lies most nearly under, whether the two are set flush left or centred."""
    shift = line.column.left - header.column.left
    left, right = run.left - shift, run.right - shift

    def distance(index: int) -> float:
        heading = header.runs[index]
        return min(abs(left - heading.left), max(heading.left - right, left - heading.right, 0) + run.style.size)

    return min(range(len(header.runs)), key=distance)
