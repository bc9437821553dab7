"""A door log as headings and rows of text, whatever its separator and title."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.errors import brief
from casino_sim.basics.textfile import read_text
from casino_sim.scenario.door import words
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.door.times import read_moment

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_HEADINGS_TRIED = 100
_ROWS_SAMPLED = 200
_KNOWN_HEADINGS = (words.TIME, words.DATE | words.NIGHT, words.COUNT)


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # Without the empty ones at its end.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    headings: list[str]  # All different, and one for every column.
    header: tuple[str, ...]  # As written.
    rows: list[Row]
    separator: str

    def sample(self, column: int) -> list[str]:
        """Cells from all down the column, but none that is empty or repeats the heading."""
        rows = self.rows[:: len(self.rows) // _ROWS_SAMPLED + 1]
        return [cell for row in rows if (cell := row.cell(column)) and row.cells != self.header]


def is_clock(cell: str) -> bool:
    """Whether it is a time that could be nothing else, as `20` or `12.50` could."""
    return read_moment(cell) is not None and bool(re.search(r":|\dh\d|\d ?[ap]\.?m", cell.lower()))


def read_table(reading: Reading) -> Table:
    text = read_text(reading.path, limits.DOOR_LOG_BYTES)
    try:
        line, separator = _find_header(text, reading)
        header, *rows = _rows(text.split("\n", line - 1)[-1], separator, line)
    except csv.Error as error:
        cure = "look for a quotation mark that is never closed"
        raise reading.refusal(f"this cannot be read as CSV ({error}); {cure}") from None
    if not rows:
        raise reading.refusal("there are no rows below the header")
    width = max(len(row.cells) for row in (header, *rows))
    if width > limits.DOOR_LOG_COLUMNS:
        raise reading.refusal(f"it is over the limit of {limits.DOOR_LOG_COLUMNS:,} columns")
    headings: dict[str, str] = {}
    for column in range(width):
        heading = header.cell(column)[: limits.NAME_LENGTH]
        heading = heading if heading.isprintable() else ""
        while not heading or words.folded(heading) in headings:
            heading = f"{heading} column {column + 1}".strip()
        headings[words.folded(heading)] = heading
    return Table(list(headings.values()), header.cells, rows, separator)


def _rows(text: str, separator: str, first_line: int) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = first_line
    for written in reader:
        last_line = first_line + reader.line_num - 1
        if last_line > line and any(map(_holds_rows, written)):
            raise csv.Error(f"a cell on line {line} runs on over the rows below it")
        cells = [" ".join(cell.split()) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, tuple(cells))
        line = last_line + 1


def _holds_rows(cell: str) -> bool:
    """A note may run over several lines, but a stray quotation mark swallows whole rows."""
    below = cell.partition("\n")[2]
    return any(is_clock(part.strip()) for part in re.split(f"[{_SEPARATORS}\n]", below))


def _find_header(text: str, reading: Reading) -> tuple[int, str]:
    """The line and separator that best give headings with times below them."""
    lines = text.split("\n", 2 * _TITLE_ROWS)[: 2 * _TITLE_ROWS]
    found = []
    for separator in _SEPARATORS:
        split = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        )
        rows = [
            Row(number, tuple(cell.strip() for cell in cells[:_HEADINGS_TRIED]))
            for number, cells in enumerate(split, 1)
            if any(cells)
        ]
        for place, row in enumerate(rows[:_TITLE_ROWS]):
            if merit := _merit(row, rows[place + 1 : place + 4], reading.request.time):
                found.append((merit, -row.line, separator))
    if not found:
        top = f"; it starts {brief(first)}" if (first := text.lstrip().partition("\n")[0]) else ""
        cure = (
            "give it a first row of headings, such as date,time,count, or name the column, as in "
            + reading.request.cure(time="HEADING")
        )
        raise reading.refusal(f"there is no header with a column of times{top}; {cure}")
    _, line, separator = max(found, key=lambda header: header[:2])
    return -line, separator


def _merit(row: Row, below: list[Row], named: str | None) -> tuple[int, ...] | None:
    """How like a header the row is; None if it cannot be one."""
    if any(map(is_clock, row.cells)):
        return None
    in_headings = [words.of(cell) for cell in row.cells]
    time_columns = [
        column
        for column, cell in enumerate(row.cells)
        if in_headings[column] & words.TIME or (named and words.folded(cell) == words.folded(named))
    ]
    over_times = any(
        read_moment(other.cell(column)) for other, column in itertools.product(below, time_columns)
    )
    over_clocks = any(
        any(map(str.isalpha, heading)) and is_clock(cell)
        for other in below[:1]
        for heading, cell in zip(row.cells, other.cells, strict=False)
    )
    if not time_columns and not over_clocks:
        return None
    known = sum(any(heading & kind for heading in in_headings) for kind in _KNOWN_HEADINGS)
    known_apart = min(known, len(row.cells))
    return (
        over_times or over_clocks,
        known_apart,
        over_times,
        sum(map(bool, row.cells)),
        over_clocks,
    )
