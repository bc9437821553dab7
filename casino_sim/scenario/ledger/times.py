"""When each deck of a ledger was played: its night, and the minutes since that night's opening."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import values
from casino_sim.basics.errors import brief
from casino_sim.basics.values import MINUTES_A_DAY, clock_text, counted
from casino_sim.scenario.ledger import columns
from casino_sim.scenario.ledger.cells import Sheet
from casino_sim.scenario.logs import dates
from casino_sim.scenario.logs.file import LogFile, listed
from casino_sim.scenario.logs.nights import disorder, place_of

_MOMENT = np.dtype([("minute", "f8"), ("days_late", "i1"), ("date", "i4")])
_NO_DATE = 0  # The code of the empty label.


class Times(NamedTuple):
    nights: NDArray[np.int64]  # The first is 1.
    starts: NDArray[np.float64]
    ends: NDArray[np.float64]  # NaN where the ledger does not say.
    first_weekday: str | None
    period: str  # From the first night to the last, if they have dates.


class _Clock:
    """Reads the cells of a column of times, and numbers the dates that it meets in them."""

    def __init__(self, log: LogFile) -> None:
        self.dates = {"": _NO_DATE}
        self.zones: set[str] = set()
        self._place = functools.cache(functools.partial(place_of, length=0, hours=log.hours))

    def read(self, cell: str) -> tuple[float, int, int]:
        moment = dates.read_moment(cell)
        if not moment or moment.is_bare:
            raise ValueError(f"{brief(cell)} is not a time of day; write it as 20:15 or 8:15pm")
        place = self._place(moment.minute)
        self.zones.add(moment.zone)
        date = self.dates.setdefault(moment.date, len(self.dates))
        return place.minute + moment.second / 60, place.days_late, date

    def read_end(self, cell: str) -> float:
        return self.read(cell)[0] if cell else np.nan


def _minutes(cell: str) -> float:
    try:
        minutes = float(cell)  # Far quicker than our own reader, which explains a mistake.
    except ValueError:
        minutes = np.nan
    return (
        minutes
        if abs(minutes) < MINUTES_A_DAY * 7
        else values.number(cell, -MINUTES_A_DAY, MINUTES_A_DAY * 7)
    )


def _days(
    labels: list[str], codes: NDArray[np.int32], sheet: Sheet, needs_weekdays: bool
) -> tuple[NDArray[np.int64], dates.Days]:
    """Number each row's date. A blank one is the date above it, as in merged cells."""
    log = sheet.log
    is_given = np.array(list(map(bool, labels)))[codes]
    if not is_given[0]:
        raise log.refusal("the first row has no date or night; write one", int(sheet.lines[0]))
    codes = codes[np.maximum.accumulate(np.arange(len(codes)) * is_given)]
    best, *others = dates.readings(list(filter(None, labels)), None)
    if best.kind in ("names", "weekdays"):
        raise log.refusal(
            f"its dates ({listed(best.of)}) cannot all be read in one way; write them as "
            "1894-08-03, or number the nights"
        )
    first = labels[codes[0]]
    if not best.is_surer_than(others):
        ways = " or ".join(days.name(days.of[first]) for days in (best, *others))
        if needs_weekdays:
            raise log.refusal(f"{brief(first)} could be {ways}; write the dates in that form")
        log.notes.append(f"{brief(first)} could be {ways}, and is read as the first.")
    return np.array([best.of.get(label, 0) for label in labels])[codes], best


def _evenings(
    days: NDArray[np.int64], moments: NDArray[np.void], log: LogFile
) -> NDArray[np.int64]:
    """Give a time past midnight to the evening before, unless it seems to carry that date."""
    turned: NDArray[np.int64] = days - moments["days_late"]
    if not moments["days_late"].any():
        return days
    if 2 * disorder(days, moments["minute"]) < disorder(turned, moments["minute"]):
        log.notes.append("Times past midnight carry the date of their evening.")
        return days
    log.notes.append("Times past midnight belong to the evening of the date before.")
    return turned


def _undated_nights(starts: NDArray[np.float64], log: LogFile) -> NDArray[np.int64]:
    steps = np.diff(starts, prepend=starts[0])
    flow = 1 if (steps > 0).sum() >= (steps < 0).sum() else -1
    nights = np.cumsum(flow * steps < -log.hours.minutes_open / 2)
    if nights[-1]:
        log.warn(
            "it has no dates, so a new night is taken to begin wherever the times go far back. "
            f"That gives {counted(nights[-1] + 1, 'night')}. If a column has the dates, name it, "
            f"as in {columns.cure('date')}."
        )
    return flow * nights


def _warn_of_closed_hours(starts: NDArray[np.float64], sheet: Sheet) -> None:
    log = sheet.log
    is_closed = ((starts < 0) | (starts >= log.hours.minutes_open)) & (not log.hours.never_closes)
    if is_closed.any():
        hours = f"{clock_text(log.hours.opens)} to {clock_text(log.hours.closes)}"
        log.warn(
            f"the scenario is open from {hours}, and {counted(is_closed.sum(), 'deck')} fall "
            f"outside that, first on line {sheet.lines[is_closed][0]}. Set house.opens and "
            "house.closes, or check for a missing am or pm."
        )


def read_times(sheet: Sheet, needs_weekdays: bool) -> Times:
    log = sheet.log
    cells = sheet.cells
    clock = _Clock(log)
    # casino-sim's own ledger counts minutes since opening.
    is_elapsed = {role: bool(cells[role].column.words & {"minute", "minutes"}) for role in cells}
    moments = np.zeros(len(sheet.lines), _MOMENT)
    if is_elapsed["time"]:
        moments["minute"] = sheet.read("time", _minutes, float)
        log.notes.append("Times are minutes since opening.")
    else:
        moments = sheet.read("time", clock.read, _MOMENT)
    starts = moments["minute"]
    _warn_of_closed_hours(starts, sheet)
    if clock.zones - {""}:
        log.notes.append("Times are taken as the house's clock, whatever their offset.")

    sources = {role: cells[role][1:] for role in ("night", "date") if role in cells}
    if moments["date"].any() and "date" not in sources:
        sources["date"] = list(clock.dates), moments["date"]
    # A night's number says nothing of its weekday, so a date is better.
    role = "date" if "date" in sources else "night"
    weekday, period = None, ""
    if role in sources:
        nights, days = _days(*sources[role], sheet, needs_weekdays)
        nights = nights if role == "night" else _evenings(nights, moments, log)
        if days.kind == "dates":
            ends = sorted({int(nights.min()), int(nights.max())})
            weekday, period = dates.weekday_of(ends[0]), " to ".join(map(days.name, ends))
        # A night's number gives its weekday in the scenario's calendar, so only whole weeks go.
        before = nights.min() - 1
        nights = nights - (max(before // 7 * 7, -1) if days.kind == "numbers" else before)
    else:
        nights = _undated_nights(starts, log)
        nights = nights - nights.min() + 1

    finishes = np.full(len(starts), np.nan)
    if "end" in cells:
        finishes = sheet.read("end", _minutes if is_elapsed["end"] else clock.read_end, float)
        finishes = starts + (finishes - starts) % MINUTES_A_DAY
    return Times(nights, starts, finishes, weekday, period)
