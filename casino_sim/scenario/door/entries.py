"""The rows of a log as times and counts, with every row that is skipped accounted for."""

import functools
import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from casino_sim.basics import limits, values
from casino_sim.basics.errors import brief
from casino_sim.basics.values import MINUTES_A_DAY, counted
from casino_sim.scenario.door.columns import BLANK, DOOR, END, PARTY, SERIAL, Roles
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.door.table import LogTable
from casino_sim.scenario.logs.dates import Moment, is_clock, read_moment
from casino_sim.scenario.logs.file import quoted
from casino_sim.scenario.logs.table import (
    TIME,
    Column,
    Row,
    folded,
    has_decimal_commas,
    mark_in,
    reason_to_skip,
)

_QUARTER = 15
_NEARLY_ALL = 0.75
_ROWS_CHECKED = 2000
_TICKET_MINUTES = 5
_PARTS_OF_A_TIME = {"min", "minute", "minutes", "sec", "second", "seconds"}


class Entry(NamedTuple):
    row: Row
    moment: Moment
    date: str  # As written; empty if the log has none.
    night: str
    arrivals: float | None  # None where nothing was recorded.

    def stretch(self, reading: Reading) -> object:
        """Return a key that two rows share only if they are surely of the same night."""
        return self.date, self.night, self.moment.minute < reading.hours.opens


class Log(NamedTuple):
    table: LogTable
    roles: Roles
    entries: list[Entry]
    # Rows that `where` left out. They still show that their night was recorded.
    witnesses: list[Entry]
    skipped: Counter[str]  # The rows that were skipped, counted by the reason.

    @property
    def left_out(self) -> str:
        """Return the end of a warning, which says that time not covered is left out."""
        cure = "a count of 0" if self.roles.count else "a time outside the opening hours"
        return f"left out of the mean. If it was open and nobody came, add a row with {cure}."

    @property
    def writes_zeros(self) -> bool:
        """Whether it has rows of zero, as a counter's log does for its quiet nights."""
        return any(entry.arrivals == 0 for entry in self.entries)


def read_entries(table: LogTable, roles: Roles, reading: Reading) -> Log:
    moment_of = functools.cache(read_moment)
    count_of = _count_reader(table, roles, reading)
    kept = {column: _kept(column, wanted, table, reading) for column, wanted in roles.where.items()}
    marks = _marks(table, roles)
    log = Log(table, roles, [], [], Counter())
    date_cells = [""] * len(roles.date)
    date = ""
    night = ""
    for row in table.rows:
        moment = moment_of(row.cell(roles.time.place))
        if reason := marks.get(row.cells[0]) if moment else reason_to_skip(row, table.header):
            log.skipped[reason] += 1
            continue
        # A spreadsheet's merged cells give the date only on a night's first row.
        for part, column in enumerate(roles.date):
            date_cells[part] = row.cell(column.place) or date_cells[part]
        date = " ".join(date_cells).strip() or (moment and moment.date) or date
        night = (roles.night and row.cell(roles.night.place)) or night
        if kept and not all(row.cell(column.place) in kept[column] for column in kept):
            log.skipped["left out by `where`"] += 1
            if moment:
                log.witnesses.append(Entry(row, moment, date, night, 0))
        elif not moment or (moment.is_bare and not roles.count):
            raise reading.refusal(_why_no_time(row, table, roles, reading), row.line)
        else:
            if roles.end and (end := moment_of(row.cell(roles.end.place))):
                moment = moment.until(end)
            log.entries.append(Entry(row, moment, date, night, count_of(row)))
    if not log.entries:
        raise reading.refusal("no row meets all of `where`" if kept else "there are no rows")
    first = log.entries[0]
    if (date or night) and not (first.date or first.night):
        raise reading.refusal("the first row has no date or night; write one", first.row.line)
    return log._replace(witnesses=_true_witnesses(log, kept, reading))


def _marks(table: LogTable, roles: Roles) -> dict[str, str | None]:
    """Map each cell of the first column to any reason for skipping its row, such as `Total`."""
    column = table.columns[0]
    is_strict = column in (roles.time, roles.night, *roles.date, *roles.count)
    cells = {row.cells[0] for row in table.rows} if column not in roles.where else ()
    return {cell: mark_in(cell, is_strict) for cell in cells}


def _why_no_time(row: Row, table: LogTable, roles: Roles, reading: Reading) -> str:
    cell = row.cell(roles.time.place)
    if not cell:
        cure = "write one, remove the row, or leave such rows out with `where`"
        return f"there is no time in {brief(roles.time.heading)}; {cure}"
    cause = f"{brief(cell)} is not a time of day; write it as 20:15 or 8:15pm"
    others = [c for c in table.columns if c is not roles.time and not c.words & _PARTS_OF_A_TIME]
    numeric = [column for column in others if column.holds(str.isdecimal)]
    if read_moment(cell) and numeric:
        cure = reading.cure(count=numeric[-1].heading)
        return f"{cause}, or if the rows are hours, name their counts, as in {cure}"
    return cause


def _count_reader(table: LogTable, roles: Roles, reading: Reading) -> Callable[[Row], float | None]:
    cells = {row.cell(column.place) for column in roles.count for row in table.rows}
    commas_are_points = has_decimal_commas(cells)
    dotted = [cell for cell in cells if "." in cell]
    may_be_thousands = all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in dotted) and (
        table.separator == ";"
        or any(len(cell) == 3 and cell.isdecimal() for cell in cells)
        or all(cell.endswith("0") for cell in dotted)
    )

    @functools.cache
    def read(cell: str) -> float | None:
        if cell.lower() in BLANK:
            return None
        if may_be_thousands and "." in cell:
            cure = f"write {cell.replace('.', '')}, or {cell}0 for a fraction"
            raise ValueError(f"{brief(cell)} could be in thousands; {cure}")
        number = cell.replace(",", ".") if commas_are_points else cell
        return values.number(number, 0, limits.ARRIVALS_A_NIGHT)

    def count_of(row: Row) -> float | None:
        if table.separator == "," and row.cell(len(table.header.cells)).isdecimal():
            cure = "if a number has a comma in it, put it in quotation marks"
            raise reading.refusal(f"the row has more cells than the header; {cure}", row.line)
        try:
            counts = [read(row.cell(column.place)) for column in roles.count]
        except ValueError as error:
            raise reading.refusal(f"the count {error}", row.line) from None
        return None if None in counts else sum(filter(None, counts))

    return count_of if roles.count else lambda row: 1


def _kept(column: Column, wanted: tuple[str, ...], table: LogTable, reading: Reading) -> set[str]:
    cells = dict.fromkeys(row.cell(column.place) for row in table.rows)
    present = set(map(folded, cells))
    for value in wanted:
        if folded(value) not in present:
            raise reading.refusal(
                f"`where` asks for {brief(value)} in {brief(column.heading)}, which no row has; "
                f"choose from {quoted(cells)}"
            )
    kept = set(map(folded, wanted))
    return {cell for cell in cells if folded(cell) in kept}


def _true_witnesses(log: Log, kept: dict[Column, set[str]], reading: Reading) -> list[Entry]:
    """Return the filtered-out rows that show a night to have been recorded.

    A filter on something that is the same all evening, such as the weekday, picks whole nights. The
    nights that it leaves out are not quiet ones, so their rows are dropped.
    """
    witnesses = [] if log.writes_zeros else log.witnesses
    for column, cells in kept.items():
        seen = defaultdict(set)
        for entry in log.entries + witnesses:
            seen[entry.stretch(reading)].add(entry.row.cell(column.place) in cells)
        if all(len(verdicts) == 1 for verdicts in seen.values()):
            witnesses = [entry for entry in witnesses if entry.row.cell(column.place) in cells]
    return witnesses


def unused_cells(log: Log) -> dict[Column, list[str]]:
    """Collect the different values in each unused column that is not empty."""
    used = {column.place for columns in log.roles.by_name.values() for column in columns}
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for entry in log.entries:
        for place, cell in enumerate(entry.row.cells):
            if cell and place not in used:
                found[place][cell] = None
    return {log.table.columns[place]: list(found[place]) for place in sorted(found)}


def warn_of_repeats(log: Log, column: Column, reading: Reading) -> bool:
    """Warn if a column seems to number tickets, and some have several rows. Return whether so."""
    tickets = defaultdict(list)
    for entry in log.entries[:_ROWS_CHECKED]:
        if (cell := entry.row.cell(column.place)).lower() not in BLANK:
            tickets[cell, entry.stretch(reading)].append(entry.moment.minute)
    repeated = [cell for (cell, _), minutes in tickets.items() if len(minutes) > 1]
    # Whatever their heading, a ticket's rows come together, where a door's go on all night.
    are_brief = all(max(minutes) - min(minutes) <= _TICKET_MINUTES for minutes in tickets.values())
    is_other = column.words & (DOOR | PARTY | TIME) or column.holds(is_clock) or len(repeated) < 3
    is_headed = set() < column.words <= SERIAL and re.search(r"\d", "".join(repeated))
    if is_ticket := bool(is_headed or (are_brief and not is_other)):
        reading.warn(
            f"{brief(column.heading)} repeats within a night, as {brief(repeated[0])} does, and "
            "each row is counted. If one ticket has several rows, write "
            f"{reading.cure(once_per=column.heading)}."
        )
    return is_ticket


def find_intervals(log: Log, reading: Reading) -> list[tuple[int, int]]:
    """Work out each entry's start and length, in minutes. An arrival or a party has no length."""
    lengths = _lengths(log, reading)
    starts = [entry.moment.minute for entry in log.entries]
    if not any(lengths):
        what = "a party, arriving at its time" if log.roles.count else "one arrival"
        reading.notes.append(f"Each row is {what}.")
        return list(zip(starts, lengths, strict=True))
    shortest = f"{min(lengths)} to " if min(lengths) < max(lengths) else ""
    reading.notes.append(f"Each row is the count of {shortest}{counted(max(lengths), 'minute')}.")
    if log.roles.time.words & END and not log.entries[0].moment.length:
        reading.notes.append(f"{brief(log.roles.time.heading)} is the end of each interval.")
        starts = [start - length for start, length in zip(starts, lengths, strict=True)]
    if all(start % 5 == 4 for start in starts):
        reading.warn("each time is taken as a start. If they are ends, put `end` in their heading.")
    return list(zip(starts, lengths, strict=True))


def _lengths(log: Log, reading: Reading) -> list[int]:
    entries = log.entries
    given = reading.request.interval_minutes
    if given and not log.roles.count:
        cure = reading.cure(count="HEADING")
        raise reading.refusal(f"`interval_minutes` needs a column of counts; write {cure}")
    given = 0 if log.roles.once_per else given
    if given is not None or not log.roles.count or log.roles.count[0].words & PARTY:
        return [given or 0] * len(entries)
    # Ranges that overlap are how long parties stayed, as in a book of bookings.
    spans = {(e.date, e.night, e.moment.minute, e.moment.length) for e in entries}
    for one, other in itertools.pairwise(sorted(spans)):
        if one[:2] == other[:2] and one[2] + one[3] > other[2]:
            return [0] * len(entries)
    rows_at = Counter(e.moment.minute % MINUTES_A_DAY for e in entries)
    spaced = {} if all(e.moment.length for e in entries) else _from_spacing(rows_at, reading)
    if 0 in spaced.values():
        return [0] * len(entries)
    return [e.moment.length or spaced[e.moment.minute % MINUTES_A_DAY] for e in entries]


def _from_spacing(rows_at: Counter[int], reading: Reading) -> dict[int, int]:
    """Infer from the rows' spacing how long the interval that starts at each time of day is.

    The length is 0 if the rows seem to be parties, and not counts.
    """
    starts = sorted(rows_at)
    until_next = {
        start: (later - start) % MINUTES_A_DAY
        for start, later in itertools.pairwise([*starts, starts[0]])
    }
    gaps = sorted(until_next.values())[:-1]  # The longest is the day between two nights.
    step = math.gcd(*gaps)
    hours = reading.hours
    fills_the_night = hours.opens in rows_at and step * len(starts) == hours.minutes_open
    if len(set(gaps)) == 1 and (len(gaps) > 1 or fills_the_night or step in (15, 20, 30)):
        if step > 60:
            reading.warn(
                f"the rows are {step} minutes apart, so each is taken to cover that long. "
                f"If each covers an hour, write {reading.cure(interval_minutes=60)}."
            )
        return dict.fromkeys(starts, step if _is_steady(rows_at, gaps, step) else 0)
    if not step % 60:
        if step > 60:
            reading.warn(
                f"each row is taken to cover an hour. If it covers {step} minutes, write "
                f"{reading.cure(interval_minutes=step)}."
            )
        return dict.fromkeys(starts, 60)
    step = math.gcd(60, *starts)
    if not _is_steady(rows_at, gaps, step):
        return dict.fromkeys(starts, 0)
    reading.warn(
        "the rows are unevenly spaced, so each is taken to last until the next, or to the end of "
        f"its hour. If each covers {step} minutes, write {reading.cure(interval_minutes=step)}."
    )
    return {start: min(until_next[start], 60 - start % 60) for start in starts}


def _is_steady(rows_at: Counter[int], gaps: list[int], step: int) -> bool:
    """Say whether each short interval has as many rows, as with a counter and not parties."""
    alike = max(Counter(rows_at.values()).values())
    is_regular = len(gaps) > 1 and min(alike, gaps.count(step)) >= _NEARLY_ALL * len(gaps)
    return step >= _QUARTER or is_regular
