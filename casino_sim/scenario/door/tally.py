"""The arrivals of each night in each period, and how often each was watched."""

import itertools
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.values import MINUTES_A_DAY, clock_text, counted
from casino_sim.scenario.door.columns import BLANK, DOOR, is_number
from casino_sim.scenario.door.entries import Entry, Log
from casino_sim.scenario.door.nights import Nights
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.logs.dates import is_weekday, weekday_of
from casino_sim.scenario.logs.file import listed, quoted
from casino_sim.scenario.logs.nights import Place
from casino_sim.scenario.logs.table import TOTAL, Column, folded

_HOURS_OF_CHANGE = range(4)  # The hours of the day in which the clocks may change.
# The months in which the clocks may go forward, in either hemisphere.
_MONTHS_OF_CHANGE = ("03", "04", "09", "10")
_DAYS_BETWEEN_CHANGES = 300
_TOO_RARE = 0.001
_RISES_OF_A_RUNNING_TOTAL = 5
_ALL_DOORS = {"all", "all doors", "both", "combined", "overall"}

Cells = NDArray[np.bool_]  # By night and period.
Slots = dict[tuple[int, Place], list[Entry]]  # The rows of each night and interval.


class Tally(NamedTuple):
    edges: list[int]  # The times between periods, in minutes after the midnight before opening.
    nights: list[int]
    arrivals: NDArray[np.float64]  # By night and period.
    # How often each period was watched: once, never, or twice if the clocks went back.
    exposure: NDArray[np.int8]


def _empty(cuts: set[int], nights: Nights, reading: Reading) -> Tally:
    hours = reading.hours
    edges = [hours.opens + cut for cut in sorted({0, hours.minutes_open, *cuts})]
    rows = sorted({*nights.of_rows, *nights.whole_dates, *(day - 1 for day in nights.whole_dates)})
    shape = (len(rows), len(edges) - 1)
    if shape[0] * shape[1] > limits.DOOR_LOG_CELLS:
        raise reading.refusal(
            f"{shape[0]:,} nights of {shape[1]:,} periods are over the limit of "
            f"{limits.DOOR_LOG_CELLS:,} in all; use a shorter log"
        )
    return Tally(edges, rows, np.zeros(shape), np.zeros(shape, np.int8))


def _dates(tally: Tally) -> NDArray[np.int64]:
    """Return the day on which each period of each night falls."""
    return np.asarray(np.add.outer(tally.nights, np.array(tally.edges[:-1]) // MINUTES_A_DAY))


def _cover(
    tally: Tally, rows: Any, are_counts: bool, log: Log, nights: Nights, reading: Reading
) -> Cells:
    """Apply the rule that a log covers its dates from its first row to its last.

    A log that leaves no rows when nobody comes may only have been quiet at its ends. So those are
    cut only if its `rows`, by night and period, make the silence too long for chance. Returns the
    periods that are covered but have no row, though other nights have one.
    """
    edges = np.add.outer(np.array(tally.nights) * MINUTES_A_DAY - tally.edges[0], tally.edges)
    beyond = (edges[:, 1:] <= nights.span[0]) | (edges[:, :-1] >= nights.span[1])
    is_dated = np.isin(_dates(tally), list(nights.whole_dates)) | (not nights.whole_dates)
    covered = is_dated & ~(beyond | ~is_dated).all(axis=1, keepdims=True)
    silent = covered & (rows == 0) & rows.any(axis=0)
    writes_all = are_counts and (log.writes_zeros or not (silent & ~beyond).any())
    for night in np.flatnonzero((ends := silent & beyond).any(axis=1)):
        others = rows.sum() - np.arange(rows[night].sum())
        if writes_all or np.prod(1 - rows[:, ends[night]].sum() / others) < _TOO_RARE:
            covered[night, ends[night]] = False
            part = f"part of the night of {nights.days.name(tally.nights[night])}"
            reading.warn(f"{part} seems to be cut off, and is {log.left_out}")
    tally.exposure[:] = np.maximum(tally.exposure, covered | (rows > 0))
    return np.asarray(silent & covered)


def tally_moments(log: Log, slots: Slots, nights: Nights, reading: Reading) -> Tally:
    """Count arrivals and parties, by the clock's hours. A ticket's first row stands for it."""
    hours = reading.hours
    tally = _empty({edge - hours.opens for edge in hours.hour_edges}, nights, reading)
    arrivals: dict[object, tuple[int, int, float]] = {}
    for (night, place), entries in sorted(slots.items()):
        for entry in entries:
            if entry.arrivals is None:
                cause = "the count is empty; write the party's size, or 0"
                raise reading.refusal(cause, entry.row.line)
            ticket = entry.row.cell(log.roles.once_per.place).lower() if log.roles.once_per else ""
            if log.roles.once_per and ticket in BLANK:
                reading.warn("some rows have nothing under `once_per`, and each is an arrival.")
            key = entry.row.line if ticket in BLANK else (night, ticket)
            arrivals.setdefault(key, (night, hours.opens + place.minute, entry.arrivals))
    if repeats := sum(map(len, slots.values())) - len(arrivals):
        log.skipped["repeating a value of `once_per`"] = repeats
    of_nights, minutes, sizes = np.transpose(list(arrivals.values()))
    cells = np.searchsorted(tally.nights, of_nights), np.searchsorted(tally.edges, minutes + 1) - 1
    rows = np.zeros(tally.arrivals.shape, int)
    np.add.at(rows, cells, 1)
    np.add.at(tally.arrivals, cells, sizes)
    _cover(tally, rows, False, log, nights, reading)
    if not log.roles.count and not (minutes % 60).any() and len(set(minutes)) > 2:
        reading.warn(
            "every time is on the hour, and each is taken as one arrival. If the rows are hours, "
            "add a `count` column."
        )
    return tally


def tally_intervals(
    log: Log, slots: Slots, doors: list[Column], nights: Nights, reading: Reading
) -> Tally:
    """Add up the counts, by the log's own intervals."""
    spans = {place: _open_part(place, reading) for place in sorted({place for _, place in slots})}
    tally = _empty(set(itertools.chain(*spans.values())), nights, reading)
    row_of = {night: row for row, night in enumerate(tally.nights)}
    period_of = {edge - tally.edges[0]: period for period, edge in enumerate(tally.edges)}
    widths = np.diff(tally.edges)
    repeated = _repeated_by_the_clocks(slots, doors, nights, log, reading)
    is_rate = {"per", "hour"} <= log.roles.count[0].words
    for (night, place), entries in slots.items():
        begins, ends = spans[place]
        periods = slice(period_of[begins], period_of[ends])
        cells = (row_of[night], periods)
        count = sum(np.nan if e.arrivals is None else e.arrivals for e in entries)
        count *= place.length / 60 if is_rate else 1
        # Nobody gets in before opening, so an hour's count is of its open part alone.
        spread_over = ends - begins if place.length <= 60 else place.length
        tally.arrivals[cells] += count * (widths[periods] / spread_over)
        tally.exposure[cells] = 2 if (night, place) in repeated else 1
    has_row = tally.exposure > 0
    _warn_of_running_totals(tally, has_row, reading)
    missing = _cover(tally, has_row, True, log, nights, reading)
    _account_for_missing(tally, missing, nights, reading)
    if (is_blank := np.isnan(tally.arrivals)).any():
        _account_for_blanks(tally, is_blank, slots, reading)
    return tally


def _open_part(place: Place, reading: Reading) -> tuple[int, int]:
    begins = max(place.minute, 0)
    ends = min(place.minute + place.length, reading.hours.minutes_open)
    if ends - begins < place.length:
        clocks = [clock_text(reading.hours.opens + at) for at in (place.minute, begins, ends)]
        treated = "all of it is" if place.length <= 60 else "only its share is"
        reading.warn(
            f"the count from {clocks[0]} reaches outside the opening hours; {treated} put between "
            f"{clocks[1]} and {clocks[2]}."
        )
    return begins, ends


def _varying(entries: list[Entry], columns: list[Column]) -> list[Column]:
    return [c for c in columns if len({folded(entry.row.cell(c.place)) for entry in entries}) > 1]


def find_doors(
    log: Log, slots: Slots, unused: dict[Column, list[str]], reading: Reading
) -> list[Column]:
    """Find the columns that name a door. The doors' rows for one interval are added up."""
    fullest = max(slots.values(), key=len)
    varying = _varying(fullest, [*unused, *log.roles.where])
    doors = [column for column in varying if column in log.roles.where or column.words & DOOR]
    is_sure = bool(doors)
    # Without dates, what tells the rows apart may as well be the night.
    is_usual = 2 * sum(len(entries) > 1 for entries in slots.values()) > len(slots)
    if not doors and is_usual and (fullest[0].date or fullest[0].night):
        named = [c for c in varying if not is_number(unused[c][0]) or len(unused[c]) < len(slots)]
        doors = [column for column in named if len(unused[column]) == len(fullest)][:1]
    for column in doors:
        cells = unused.get(column) or log.roles.where[column]
        sums = [cell for cell in cells if folded(cell) in _ALL_DOORS or TOTAL.match(cell)]
        cure = reading.cure(where={column.heading: (sums or cells)[0]})
        if sums and column in unused:
            cause = f"{brief(sums[0])} in {brief(column.heading)} seems to be the sum of the others"
            raise reading.refusal(f"{cause}; write {cure}")
        added = f"rows for each {brief(column.heading)} ({quoted(cells)}) are added up."
        if is_sure:
            reading.notes.append(f"The {added}")
        else:
            reading.warn(f"the {added} To keep one, write {cure}.")
    return doors


def _repeated_by_the_clocks(
    slots: Slots, doors: list[Column], nights: Nights, log: Log, reading: Reading
) -> set[tuple[int, Place]]:
    """Find the intervals that come twice, and refuse any that the clocks cannot explain.

    When the clocks go back, an hour is repeated. Only then may a door have two rows for one
    interval.
    """
    rows_of_doors = {
        slot: Counter(tuple(e.row.cell(door.place).casefold() for door in doors) for e in entries)
        for slot, entries in slots.items()
        if len(entries) > 1
    }
    twice = sorted(slot for slot, rows in rows_of_doors.items() if max(rows.values()) > 1)
    hour_of = {slot: (slot[0], (reading.hours.opens + slot[1].minute) // 60) for slot in twice}
    hours = sorted(set(hour_of.values()))
    is_yearly = all(b[0] - a[0] > _DAYS_BETWEEN_CHANGES for a, b in itertools.pairwise(hours))
    could_be_clocks = is_yearly and nights.days.kind == "dates" and len(twice) < len(slots)
    for slot, (_, hour) in hour_of.items():
        is_double = max(rows_of_doors[slot].values()) == 2
        if not (could_be_clocks and is_double and hour % 24 in _HOURS_OF_CHANGE):
            raise _counted_twice(slots[slot], doors, log, reading)
    for night, hour in hours:
        reading.warn(
            f"the hour from {clock_text(hour * 60)} comes twice in the night of "
            f"{nights.days.name(night)}, as when the clocks go back. Both are used, as two hours."
        )
    most = max(map(len, rows_of_doors.values()), default=1)
    if short := sum(len(entries) < most for entries in slots.values()):
        reading.warn(f"a door has no row in {counted(short, 'interval')}; it counts as 0 there.")
    return set(twice)


def _counted_twice(
    entries: list[Entry], doors: list[Column], log: Log, reading: Reading
) -> InputError:
    first = entries[0]
    names_one_night = any(name and not is_weekday(name) for name in (first.date, first.night))
    cures = ["remove one" if names_one_night else "give each night its own `date`"]
    used = [*doors, log.roles.time, *log.roles.date, *log.roles.count]
    for column in _varying(entries, [c for c in log.table.columns if c not in used])[:1]:
        cells = list(dict.fromkeys(entry.row.cell(column.place) for entry in entries))
        heading = column.heading
        cures.append(f"if {brief(heading)} names the night, write {reading.cure(night=heading)}")
        cures.append(f"if it names rows to add up, {reading.cure(where={heading: cells[:20]})}")
    cures.append(f"if each row is a party, write {reading.cure(interval_minutes=0)}")
    cause = f"{clock_text(first.moment.minute)} is counted twice, here and on line {first.row.line}"
    return reading.refusal(f"{cause}; {'; '.join(cures)}", entries[1].row.line)


def _warn_of_running_totals(tally: Tally, has_row: Cells, reading: Reading) -> None:
    steps = np.diff(tally.arrivals)[has_row[:, 1:] & has_row[:, :-1]]
    if (steps > 0).sum() >= _RISES_OF_A_RUNNING_TOTAL and steps.min() >= 0:
        reading.warn(
            "the counts never fall during a night, but each is taken as new arrivals. If they are "
            "a running total, give the differences instead."
        )


def _account_for_missing(tally: Tally, missing: Cells, nights: Nights, reading: Reading) -> None:
    """Count a period with no row as having had nobody, unless the clocks skipped it."""
    days = _dates(tally)
    skipped = []
    for row in np.flatnonzero(missing.any(axis=1)):
        first, last = np.flatnonzero(missing[row])[[0, -1]]
        begins, day = tally.edges[first], int(days[row, first])
        date = nights.days.name(day) if nights.days.kind == "dates" else ""
        could_change = weekday_of(day) == "sunday" and date[5:7] in _MONTHS_OF_CHANGE
        is_that_hour = begins % MINUTES_A_DAY in (60, 120) and tally.edges[last + 1] == begins + 60
        if not (could_change and is_that_hour):
            return reading.warn(
                f"there is no row for {missing.sum():,} of its nights' intervals; they count as "
                "0. If nothing was recorded then, add them with an empty count."
            )
        skipped.append(f"{date} has no hour from {clock_text(begins)}")
    tally.exposure[missing] = 0
    if skipped:
        reading.warn(f"{listed(skipped)}, as when the clocks go forward. That time is left out.")


def _account_for_blanks(tally: Tally, is_blank: Cells, slots: Slots, reading: Reading) -> None:
    tally.arrivals[is_blank] = 0
    tally.exposure[is_blank] = 0
    lines = sorted(e.row.line for entries in slots.values() for e in entries if e.arrivals is None)
    for period in np.flatnonzero(~tally.exposure.any(axis=0) & is_blank.any(axis=0)):
        raise reading.refusal(
            f"the count is empty, and no night has a whole one for "
            f"{clock_text(tally.edges[period])}; write an estimate, or 0 if nobody came",
            lines[0] if len(lines) == 1 else None,
        )
    reading.warn(
        f"the count is blank in {counted(len(lines), 'row')} (line {listed(list(map(str, lines)))})"
        ". A blank is not a zero: that interval of that night is left out of the mean."
    )
