"""The rows of a log as times and counts, with every row that is skipped accounted for."""

import functools
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits, values
from casino_sim.basics.errors import brief
from casino_sim.scenario.door import dates, words
from casino_sim.scenario.door.columns import Columns
from casino_sim.scenario.door.request import Reading, listed
from casino_sim.scenario.door.table import Row, Table
from casino_sim.scenario.door.times import Moment, minutes_between, read_moment

_ONLY_A_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum):?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(\d\d?|\d{4,})")


class Entry(NamedTuple):
    row: Row
    moment: Moment
    date: str  # As written; empty if the log has none.
    night: str
    arrivals: float | None  # None where nothing was recorded.


@dataclass(frozen=True)
class Log:
    table: Table
    columns: Columns
    entries: list[Entry]
    filtered: list[Entry]  # Left out by `where`, but still a sign that their night was recorded.
    skipped: Counter[str]  # Rows, by the reason.

    def heading(self, column: int) -> str:
        return self.table.headings[column]


def read_entries(table: Table, columns: Columns, reading: Reading) -> Log:
    moment_of = _moment_reader(table, columns)
    count_of = _count_reader(table, columns, reading)
    is_kept = _filter(table, columns, reading)
    log = Log(table, columns, [], [], Counter())
    last_timed = next((row.line for row in reversed(table.rows) if moment_of(row)), 0)
    total_columns = _total_columns(table, columns)
    date_cells = [""] * len(columns.date)
    night = ""
    for row in table.rows:
        moment = moment_of(row)
        if reason := _reason_to_skip(row, moment, log, total_columns, last_timed):
            log.skipped[reason] += 1
            continue
        # A spreadsheet's merged cells give the date only on a night's first row.
        date_cells = [
            row.cell(c) or above for c, above in zip(columns.date, date_cells, strict=True)
        ]
        night = (row.cell(columns.night[0]) or night) if columns.night else ""
        if not moment and _is_only_a_label(row, columns):
            log.skipped["with only a date"] += 1
        elif not is_kept(row):
            log.skipped["left out by `where`"] += 1
            if moment:
                log.filtered.append(
                    Entry(row, moment, " ".join(date_cells) or moment.date, night, 0)
                )
        elif not moment or (moment.is_bare and not columns.count):
            raise reading.refusal(_why_no_time(row, log, reading), row.line)
        else:
            above = log.entries[-1].date if log.entries else ""
            date = " ".join(date_cells) or moment.date or above
            log.entries.append(Entry(row, moment, date, night, count_of(row)))
    if not log.entries:
        cause = "no row meets all of `where`" if log.filtered else "there are no rows with a time"
        raise reading.refusal(cause)
    first = log.entries[0]
    if (log.entries[-1].date or log.entries[-1].night) and not (first.date or first.night):
        raise reading.refusal("the first row has no date or night; write one", first.row.line)
    return log


def _moment_reader(table: Table, columns: Columns) -> Callable[[Row], Moment | None]:
    read = functools.lru_cache(maxsize=4096)(read_moment)
    time = columns.time[0]
    numbers = [cell for cell in table.sample(time) if cell.isdecimal()]
    has_lost_zeros = any(len(cell) in (3, 4) for cell in numbers)  # Beside 2330, 15 is 00:15.

    def text(row: Row, column: int) -> str:
        cell = row.cell(column)
        return cell.zfill(4) if has_lost_zeros and cell.isdecimal() else cell

    def moment_of(row: Row) -> Moment | None:
        if len(columns.time) > 1:
            return read(f"{row.cell(time)}:{row.cell(columns.time[1]).zfill(2)}")
        start = read(text(row, time))
        if start and columns.end and (end := read(text(row, columns.end[0]))):
            return start._replace(length=minutes_between(start.minute, end.minute))
        return start

    return moment_of


def _count_reader(
    table: Table, columns: Columns, reading: Reading
) -> Callable[[Row], float | None]:
    cells = {row.cell(column) for row in table.rows for column in columns.count}
    has_decimal_commas = any(map(_DECIMAL_COMMA.fullmatch, cells))
    dotted = [cell for cell in cells if re.fullmatch(r"\d*\.\d+", cell)]
    has_hundreds = any(len(cell) == 3 and cell.isdecimal() for cell in cells)
    dots_are_unclear = all(map(_THOUSANDS_OR_DECIMALS.fullmatch, dotted)) and (
        table.separator == ";" or has_hundreds or all(cell.endswith("0") for cell in dotted)
    )

    @functools.lru_cache(maxsize=4096)
    def read(cell: str) -> float | None:
        if cell.lower() in words.NOT_COUNTED:
            return None
        if dots_are_unclear and _THOUSANDS_OR_DECIMALS.fullmatch(cell):
            cure = f"write {cell.replace('.', '')}, or {cell}0 for a fraction"
            raise ValueError(f"{brief(cell)} could be in thousands; {cure}")
        number = cell.lstrip("'").replace(",", ".") if has_decimal_commas else cell.lstrip("'")
        return values.number(number, 0, limits.ARRIVALS_A_NIGHT)

    def count_of(row: Row) -> float | None:
        if not columns.count:
            return 1
        try:
            counts = [count for c in columns.count if (count := read(row.cell(c))) is not None]
        except ValueError as error:
            raise reading.refusal(f"the count {error}", row.line) from None
        if table.separator == "," and row.cell(len(table.header)).isdecimal():
            cure = "if a number has a comma in it, put it in quotation marks"
            raise reading.refusal(f"the row has more cells than the header; {cure}", row.line)
        return sum(counts) if len(counts) == len(columns.count) else None

    return count_of


def _filter(table: Table, columns: Columns, reading: Reading) -> Callable[[Row], bool]:
    kept_cells = {}
    for column, wanted in columns.where.items():
        cells = dict.fromkeys(row.cell(column) for row in table.rows)
        kept = set(map(words.folded, wanted))
        present = set(map(words.folded, cells))
        for value in wanted:
            if words.folded(value) not in present:
                raise reading.refusal(
                    f"`where` asks for {brief(value)} in {brief(table.headings[column])}, which no "
                    f"row has; choose from {listed([brief(cell) for cell in cells])}"
                )
        kept_cells[column] = {cell for cell in cells if words.folded(cell) in kept}
    return lambda row: all(row.cell(column) in cells for column, cells in kept_cells.items())


def _total_columns(table: Table, columns: Columns) -> set[int]:
    """Those in which `Total` marks some rows out from others, as it does among doors."""
    marked = Counter(
        column
        for row in table.rows
        for column, cell in enumerate(row.cells)
        if _ONLY_A_TOTAL.fullmatch(cell) and row.cells != table.header
    )
    return {c for c, rows in marked.items() if rows < len(table.rows) and c not in columns.where}


def _reason_to_skip(
    row: Row, moment: Moment | None, log: Log, total_columns: set[int], last_timed: int
) -> str | None:
    first = row.cells[0]
    labels = log.columns.date + log.columns.night
    # A row that has its time is an arrival, though it is ticket #12 or the Summer house.
    if first.startswith("#") and (
        not moment or 0 in labels + log.columns.count or re.match(r"# \D", first)
    ):
        return "of comment"
    if moment:
        is_total = any(_ONLY_A_TOTAL.fullmatch(row.cell(column)) for column in total_columns)
        return "of totals" if is_total or (0 in labels and words.TOTAL.match(first)) else None
    if list(map(words.folded, row.cells)) == list(map(words.folded, log.table.header)):
        return "repeating the header"
    if words.TOTAL.search(" ".join(row.cells).replace("_", " ")):
        return "of totals"
    if row is log.table.rows[0] and not re.search(r"\d", "".join(row.cells)) and last_timed:
        return "of units, below the header"
    filled = [cell for cell in row.cells if cell]
    is_footer = row.line > last_timed > 0 and len(filled) == 1 < len(log.table.header)
    return "of notes at the end" if is_footer and not re.match(r"\d\d?:", filled[0]) else None


def _is_only_a_label(row: Row, columns: Columns) -> bool:
    filled = [column for column, cell in enumerate(row.cells) if cell]
    label = row.cells[-1]
    is_label = dates.is_date(label) or dates.named_weekday(label) is not None
    return len(filled) == 1 and filled[0] in columns.date + columns.night and is_label


def _why_no_time(row: Row, log: Log, reading: Reading) -> str:
    column = log.columns.time[0]
    cell = row.cell(column)
    if not cell:
        cure = "write one, remove the row, or leave such rows out with `where`"
        return f"there is no time in {brief(log.heading(column))}; {cure}"
    cause = f"{brief(cell)} is not a time of day; write it as 20:15 or 8:15pm"
    unused = [c for c in range(len(row.cells)) if c not in log.columns.used]
    numeric = [log.heading(c) for c in unused if row.cell(c).isdecimal()]
    numeric.sort(key=lambda heading: bool(words.of(heading) & (words.NO_HEADCOUNT | words.DOOR)))
    if read_moment(cell) and numeric:
        return f"{cause}, or if the rows are hours, write {reading.request.cure(count=numeric[0])}"
    return cause
