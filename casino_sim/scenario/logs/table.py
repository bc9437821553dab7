"""A log as columns and rows of text, whatever its separator and title."""

import csv
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.errors import brief
from casino_sim.scenario.logs.dates import is_clock, read_moment
from casino_sim.scenario.logs.file import LogFile, listed

TIME = {"time", "hour", "timestamp", "datetime", "arrived", "clock"}
DATE = {"date", "day", "night", "weekday", "datum", "fecha"}
TOTAL = re.compile(r"\b(grand )?((sub-?)?total\w?|sum|summ[ae]|summary|average|mean)\b:?", re.I)
ROWS_SAMPLED = 200

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50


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
        """Say whether at least half of the cells pass a test. Others may be totals or slips."""
        return 2 * sum(bool(is_such(cell)) for cell in self.sample) >= len(self.sample) > 0


class Header(NamedTuple):
    row: Row
    separator: str
    is_over_times: bool  # If not, it only has a heading such as `time`.


def words_of(text: str) -> set[str]:
    """Split a heading into words, however they are joined: as `InCount` or as `in_count`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text).lower()
    return set(re.findall("[a-z]+", re.sub(r"\b(in|out)(?=count)", r"\1 ", parted)))


def folded(text: str) -> str:
    """Fold text, so that what a user wrote can be compared with what a file holds."""
    return " ".join(text.casefold().replace("_", " ").split())


def columns_of(header: Row, rows: Sequence[Row], log: LogFile) -> list[Column]:
    """Describe each column, by its heading and a sample of these rows. The headings all differ."""
    if not rows:
        raise log.refusal("there are no rows below the header")
    width = max(len(row.cells) for row in (header, *rows))
    if width > limits.LOG_COLUMNS:
        raise log.refusal(f"it is over the limit of {limits.LOG_COLUMNS:,} columns")
    sampled = [row for row in rows[:: len(rows) // ROWS_SAMPLED + 1] if row.cells != header.cells]
    columns: dict[str, Column] = {}
    for place in range(width):
        heading = header.cell(place)[: limits.NAME_LENGTH]
        heading = heading if heading.isprintable() else ""
        while not heading or folded(heading) in columns:
            heading = f"{heading} column {place + 1}".strip()
        sample = [cell for row in sampled if (cell := row.cell(place))]
        columns[folded(heading)] = Column(place, heading, words_of(heading), sample)
    return list(columns.values())


def column_named(name: str, key: str, columns: list[Column], log: LogFile) -> Column:
    """Find the column that the user named, under the setting or option `key`."""
    for column in columns:
        if folded(column.heading) == folded(name):
            return column
    choices = listed([column.heading for column in columns])
    raise log.refusal(
        f"`{key}` names {brief(name)}, but there is no such column; choose from {choices}"
    )


def reason_to_skip(row: Row, header: Row) -> str | None:
    """Say why a row that has no time may be skipped, if it may."""
    if list(map(folded, row.cells)) == list(map(folded, header.cells)):
        return "repeating the header"
    if row.cells[0].startswith("#"):
        return "of comment"
    return "of totals" if TOTAL.search(folded(" ".join(row.cells))) else None


def mark_in(cell: str, is_strict: bool) -> str | None:
    """Say why a row that starts with this cell is skipped though it has a time, if it is.

    Ticket #12 and Total Wine are real rows. `is_strict` says that the cell should be a date, a
    time or a number, which cannot start so.
    """
    if re.match("#" if is_strict else r"# \D", cell):
        return "of comment"
    return "of totals" if (TOTAL.match if is_strict else TOTAL.fullmatch)(cell) else None


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """Whether some of a column's numbers have a comma that cannot part thousands."""
    return any(re.search(r"(?<![\d.,])0,\d|\d,(\d\d?|\d{4,})(?![\d,.])", cell) for cell in cells)


def rows_below(header: Header, text: str, log: LogFile) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    start = header.row.line
    rows = _rows(itertools.islice(lines, start - 1, None), header.separator, start, log)
    return itertools.islice(rows, 1, None)


@functools.lru_cache(maxsize=1 << 14)  # So that most equal cells are kept only once.
def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def _rows(lines: Iterable[str], separator: str, first_line: int, log: LogFile) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for written in reader:
            next_line = first_line + reader.line_num
            # A note may run over several lines, but a stray quotation mark swallows whole rows.
            for cell in written if next_line > line + 1 else ():
                parts = re.split(f"[{_SEPARATORS}\n]", cell.partition("\n")[2])
                if any(is_clock(part.strip()) for part in parts):
                    raise csv.Error(f"a cell on line {line} runs on over the rows below it")
            cells = list(map(_tidy, written))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, tuple(cells))
            line = next_line
    except csv.Error as error:
        cure = "look for a quotation mark that is never closed"
        raise log.refusal(f"this cannot be read as CSV ({error}); {cure}") from None


def first_rows(text: str, log: LogFile) -> dict[str, list[Row]]:
    """Return the rows among which a header may be, as each separator would split them."""
    lines = [line[0] for line in itertools.islice(re.finditer(r".*\n|.+", text), _TITLE_ROWS)]
    return {
        separator: [row for n, x in enumerate(lines, 1) for row in _rows([x], separator, n, log)]
        for separator in _SEPARATORS
    }


def find_header(
    candidates: dict[str, list[Row]], is_time: Callable[[str], object], kinds: Sequence[set[str]]
) -> Header | None:
    """Find the row and separator that best give headings with times below them.

    `is_time` says whether a heading is of times. `kinds` are the words of other expected headings.
    """
    found = []
    for separator, rows in candidates.items():
        for place, row in enumerate(rows):
            below = [other for other in rows[place + 1 :] if not other.cells[0].startswith("# ")]
            if merit := _merit(row, below[:3], is_time, kinds):
                found.append(((merit, -row.line), Header(row, separator, bool(merit[0]))))
    return max(found, key=lambda each: each[0])[1] if found else None


def _merit(
    row: Row, below: list[Row], is_time: Callable[[str], object], kinds: Sequence[set[str]]
) -> tuple[int, ...] | None:
    """Rate how like a header the row is, or return None if it cannot be one."""
    cells = row.cells[: limits.LOG_COLUMNS]
    if any(map(is_clock, cells)):
        return None
    words = [words_of(cell) for cell in cells]
    times = [place for place, cell in enumerate(cells) if is_time(cell)]
    over_times = any(read_moment(other.cell(place)) for other in below for place in times)
    next_cells = below[0].cells if below else ()
    over_clocks = any(map(is_clock, itertools.compress(next_cells, words)))
    if not times and not over_clocks:
        return None
    known = sum(any(heading & kind for heading in words) for kind in (TIME, DATE, *kinds))
    return over_times or over_clocks, min(known, len(cells)), over_times, len(cells), over_clocks
