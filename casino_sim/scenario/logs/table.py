"""A door log as columns and rows of text, whatever its separator and title."""

import csv
import functools
import io
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.textfile import read_text
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.logs.dates import is_clock, is_date, is_weekday, read_moment

TIME = {"time", "hour", "timestamp", "datetime", "arrived", "clock"}
DATE = {"date", "day", "night", "weekday", "datum", "fecha"}
COUNT = {"count", "counts", "arrivals", "people", "guests", "visitors", "gamblers"}

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_ROWS_SAMPLED = 200
_RUN_ACROSS = "run across the columns; write a row for each hour of each night: date,time,count"


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # Without the empty ones at its end.

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    heading: str
    words: set[str]  # Of the heading.
    sample: list[str]  # Cells from all down it, none of them empty.

    def holds(self, is_such: Callable[[str], object]) -> bool:
        """Whether half its cells are such, since some are totals, notes or slips."""
        return 2 * sum(bool(is_such(cell)) for cell in self.sample) >= len(self.sample) > 0


class LogTable(NamedTuple):
    columns: list[Column]  # Their headings all differ.
    header: Row
    rows: list[Row]
    separator: str


def words_of(text: str) -> set[str]:
    """Split a heading into words, however they are joined: as `InCount` or as `in_count`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text).lower()
    return set(re.findall("[a-z]+", re.sub(r"\b(in|out)(?=count)", r"\1 ", parted)))


def folded(text: str) -> str:
    """Fold text, so that what a user wrote can be compared with what a file holds."""
    return " ".join(text.casefold().replace("_", " ").split())


def read_table(reading: Reading) -> LogTable:
    text = read_text(reading.path, limits.DOOR_LOG_BYTES)
    try:
        line, separator = _find_header(text, reading)
        header, *rows = _rows(text.split("\n", line - 1)[-1], separator, line)
    except csv.Error as error:
        cure = "look for a quotation mark that is never closed"
        raise reading.refusal(f"this cannot be read as CSV ({error}); {cure}") from None
    if not rows:
        raise reading.refusal("there are no rows below the header")
    days = [cell for cell in header.cells[:_TITLE_ROWS] if is_date(cell) or is_weekday(cell)]
    if len(days) > 1 and not reading.request.count:
        raise reading.refusal(f"its days {_RUN_ACROSS}")
    width = max(len(row.cells) for row in (header, *rows))
    if width > limits.DOOR_LOG_COLUMNS:
        raise reading.refusal(f"it is over the limit of {limits.DOOR_LOG_COLUMNS:,} columns")
    sampled = [row for row in rows[:: len(rows) // _ROWS_SAMPLED + 1] if row.cells != header.cells]
    columns: dict[str, Column] = {}
    for place in range(width):
        heading = header.cell(place)[: limits.NAME_LENGTH]
        heading = heading if heading.isprintable() else ""
        while not heading or folded(heading) in columns:
            heading = f"{heading} column {place + 1}".strip()
        sample = [cell for row in sampled if (cell := row.cell(place))]
        columns[folded(heading)] = Column(place, heading, words_of(heading), sample)
    return LogTable(list(columns.values()), header, rows, separator)


def _rows(text: str, separator: str, first_line: int) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    tidy = functools.cache(lambda cell: " ".join(cell.split()))  # So equal cells are kept once.
    line = first_line
    for written in reader:
        next_line = first_line + reader.line_num
        # A note may run over several lines, but a stray quotation mark swallows whole rows.
        for cell in written if next_line > line + 1 else ():
            parts = re.split(f"[{_SEPARATORS}\n]", cell.partition("\n")[2])
            if any(is_clock(part.strip()) for part in parts):
                raise csv.Error(f"a cell on line {line} runs on over the rows below it")
        cells = list(map(tidy, written))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, tuple(cells))
        line = next_line


def _find_header(text: str, reading: Reading) -> tuple[int, str]:
    """The line and separator that best give headings with times below them."""
    lines = text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
    named = folded(reading.request.time) if reading.request.time else None
    found = []
    has_hours_across = False
    for separator in _SEPARATORS:
        rows = [row for n, line in enumerate(lines, 1) for row in _rows(line, separator, n)]
        for place, row in enumerate(rows):
            below = [other for other in rows[place + 1 :] if not other.cells[0].startswith("# ")]
            if merit := _merit(row, below[:3], named):
                found.append((merit, -row.line, separator))
            elif below and (not place or len(rows[place - 1].cells) < len(row.cells)):
                cells = zip(row.cells[1:], below[0].cells[1:], strict=False)
                heads = (read_moment(head) for head, count in cells if count.isdecimal())
                hours = [moment.minute // 60 for moment in heads if moment]
                has_hours_across |= len(hours) > 1 and (hours[1] - hours[0]) % 24 <= 2
    if has_hours_across and not any(is_over_times for (is_over_times, *_), *_ in found):
        raise reading.refusal(f"its hours {_RUN_ACROSS}")
    if not found:
        raise reading.refusal(
            "there is no header with a column of times; give it a first row of headings, such as "
            f"date,time,count, or name the column, as in {reading.cure(time='HEADING')}"
        )
    _, line, separator = max(found, key=lambda header: header[:2])
    return -line, separator


def _merit(row: Row, below: list[Row], named: str | None) -> tuple[int, ...] | None:
    """How like a header the row is; None if it cannot be one."""
    cells = row.cells[: limits.DOOR_LOG_COLUMNS]
    if any(map(is_clock, cells)):
        return None
    words = [words_of(cell) for cell in cells]
    times = [p for p, cell in enumerate(cells) if words[p] & TIME or folded(cell) == named]
    over_times = any(read_moment(other.cell(place)) for other in below for place in times)
    next_cells = below[0].cells if below else ()
    over_clocks = any(map(is_clock, itertools.compress(next_cells, words)))
    if not times and not over_clocks:
        return None
    known = sum(any(heading & kind for heading in words) for kind in (TIME, DATE, COUNT))
    return over_times or over_clocks, min(known, len(cells)), over_times, len(cells), over_clocks
