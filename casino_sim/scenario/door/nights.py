"""Which night each row belongs to, and which nights the log covers."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from casino_sim.basics.errors import brief
from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.scenario.door import dates, words
from casino_sim.scenario.door.dates import Days
from casino_sim.scenario.door.entries import Entry, Log
from casino_sim.scenario.door.intervals import Interval
from casino_sim.scenario.door.request import Hours, Reading, counted, listed

_STRAGGLERS = 120  # Minutes after closing in which a row is still of the night that has ended.
_ORDER_NAMES = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


class Place(NamedTuple):
    """Where in a night a row falls."""

    minute: int  # After opening; negative before it.
    days_late: int  # 1 if the date has turned since the night began.
    is_open: bool


@dataclass(frozen=True)
class Nights:
    of_entries: list[int]
    covered: list[int]  # In order, the quiet ones too.
    days: Days
    source: str  # The key that names their column: `date` or `night`.
    whole_dates: frozenset[int] = frozenset()  # Of a log that runs from midnight to midnight.
    is_sure: bool = True  # Of which is the day and which the month.

    @property
    def knows_weekdays(self) -> bool:
        return self.days.knows_weekdays and self.is_sure


def place_of(interval: Interval, hours: Hours) -> Place:
    minute = hours.since_opening(interval.start)
    if minute >= hours.length:
        reaches_opening = minute + interval.length > MINUTES_A_DAY
        has_just_closed = minute < min(
            hours.length + _STRAGGLERS, (hours.length + MINUTES_A_DAY) / 2
        )
        if reaches_opening or not has_just_closed:
            minute -= MINUTES_A_DAY
    is_open = minute < hours.length and (minute >= 0 or minute + interval.length > 0)
    return Place(minute, (hours.opens + minute - interval.start) // MINUTES_A_DAY, is_open)


def find_nights(log: Log, places: list[Place], reading: Reading) -> Nights:
    """`places` has one for each entry."""
    witnesses = _witnesses(log, reading.hours)
    entries = log.entries + witnesses
    outside = [
        place_of(Interval(entry.moment.minute, 0), reading.hours)._replace(is_open=False)
        for entry in witnesses
    ]
    found = []
    if log.columns.night:
        found.append(_by_night(entries, places + outside, log, reading))
    if any(entry.date for entry in entries) and not reading.request.night:
        found.append(_by_date(entries, places + outside, log, reading))
    if not found:
        return _one_night(log, places, reading)
    # A `Night` column may hold a weekday or a theme, which many nights share.
    nights = max(
        found,
        key=lambda each: (
            reading.request.by_weekday and each.knows_weekdays,
            len(each.whole_dates or each.covered),
        ),
    )
    _warn_of_gaps(nights, log, reading)
    return replace(nights, of_entries=nights.of_entries[: len(log.entries)])


def _witnesses(log: Log, hours: Hours) -> list[Entry]:
    """Rows left out by `where` that show a night to have been recorded, as an exit does.

    A filter on what is the same all evening, such as the weekday, chooses the nights themselves.
    And a counter writes its own zeros, so it needs no witness.
    """
    witnesses = [] if log.columns.count and _is_counter(log) else log.filtered
    for column, wanted in log.columns.where.items():
        seen = defaultdict(set)
        for entry in log.entries + witnesses if witnesses else ():
            is_late = entry.moment.minute < hours.opens
            seen[entry.date, entry.night, is_late].add(words.folded(entry.row.cell(column)))
        chooses_nights = all(len(cells) == 1 for cells in seen.values())
        if chooses_nights and not words.of(log.heading(column)) & (words.DIRECTION | words.DOOR):
            kept = set(map(words.folded, wanted))
            witnesses = [e for e in witnesses if words.folded(e.row.cell(column)) in kept]
    return witnesses


def _is_counter(log: Log) -> bool:
    return any(entry.arrivals == 0 for entry in log.entries)


def _one_night(log: Log, places: list[Place], reading: Reading) -> Nights:
    minutes = [place.minute for place in places if place.is_open]
    steps = [later - earlier for earlier, later in itertools.pairwise(minutes)]
    if not log.columns.count and min(steps, default=0) < -60 and max(steps) > 0:
        reading.warn(
            "it is taken as one night, though its times go back. If it covers several, add a "
            "`date` or `night` column."
        )
    return Nights([0] * len(places), [0], Days({"": 0}, "names"), "date")


def _as_names(labels: Sequence[str]) -> Days:
    numbers: dict[str, int] = {}
    return Days(
        {label: numbers.setdefault(label.casefold(), len(numbers)) for label in labels}, "names"
    )


def _read_days(labels: list[str], log: Log, reading: Reading) -> tuple[Days, bool]:
    """And whether that is surely the way to read them."""
    distinct = list(dict.fromkeys(labels))
    best, *others = dates.readings(distinct, reading.request.date_order) or [_as_names(distinct)]
    # Three dates in a fortnight are not the 8th of three months.
    is_sure = all(len(distinct) > 2 and 4 * best.span < other.span for other in others)
    if others and is_sure:
        reading.notes.append(
            f"Dates are read {_ORDER_NAMES[best.order]}, which keeps them closest."
        )
    if not is_sure and reading.request.by_weekday:
        ways = [
            f"{reading.request.cure(date_order=days.order)} for {days.name(days.of[distinct[0]])}"
            for days in (best, *others)
        ]
        raise reading.refusal(
            f"the weekday of {brief(distinct[0])} is unclear; write {', or '.join(ways)}"
        )
    return best, is_sure


def _by_night(entries: list[Entry], places: list[Place], log: Log, reading: Reading) -> Nights:
    labels = [entry.night for entry in entries]
    days, is_sure = _read_days(labels, log, reading)
    numbers = [days.of[label] for label in labels]
    if days.kind == "weekdays" and not entries[0].date:
        numbers = _weeks_told_apart(numbers, places, log, reading)
    return Nights(numbers, sorted(set(numbers)), days, "night", is_sure=is_sure)


def _by_date(entries: list[Entry], places: list[Place], log: Log, reading: Reading) -> Nights:
    labels = [entry.date for entry in entries]
    days, is_sure = _read_days(labels, log, reading)
    written = [days.of[label] for label in labels]
    if days.kind == "weekdays":
        written = _weeks_told_apart(written, places, log, reading)
    as_written = Nights(written, sorted(set(written)), days, "date", is_sure=is_sure)
    if days.kind == "names":
        _refuse_if_dates_may_turn(entries, places, log, reading)
        return as_written
    turned = [day - place.days_late for day, place in zip(written, places, strict=True)]
    if turned == written:
        return as_written

    # After midnight, most logs turn the date, but some keep the evening's. The order of the rows
    # tells which; failing that, the wrong reading splits nights in two, and so has more of them.
    kept = len(log.entries)
    disorder_as_written = _disorder(written[:kept], places)
    disorder_turned = _disorder(turned[:kept], places)
    dates_open = {day for day, place in zip(written, places, strict=True) if place.is_open}
    nights_open = {day for day, place in zip(turned, places, strict=True) if place.is_open}
    is_in_better_order = 2 * disorder_as_written < disorder_turned
    if is_in_better_order and (not disorder_as_written or len(dates_open) <= len(nights_open)):
        reading.notes.append("Times past midnight carry the date of their evening.")
        return as_written
    reading.notes.append("Times past midnight belong to the evening of the date before.")
    nights = replace(as_written, of_entries=turned, covered=sorted(set(turned)))
    whole_dates = frozenset(written)
    if len(whole_dates) >= len(nights.covered):
        return nights
    if min(turned) < min(written) or disorder_turned:
        covered = whole_dates | {day - 1 for day in whole_dates} | set(turned)
        return replace(nights, covered=sorted(covered), whole_dates=whole_dates)
    if log.columns.date:
        cure = reading.request.cure(date=None, night=log.heading(log.columns.date[-1]))
        reading.warn(
            "times past midnight are given to the evening before their date, which makes more "
            f"nights than dates. If they carry the date of their evening, write {cure}."
        )
    return nights


def _disorder(nights: list[int], places: list[Place]) -> int:
    """How many rows go against the flow of the log, which may have the newest first."""
    moments = [(night, place.minute) for night, place in zip(nights, places, strict=False)]
    back = sum(later < earlier for earlier, later in itertools.pairwise(moments))
    forward = sum(later > earlier for earlier, later in itertools.pairwise(moments))
    return back if len(moments) < 3 else min(back, forward)


def _refuse_if_dates_may_turn(
    entries: list[Entry], places: list[Place], log: Log, reading: Reading
) -> None:
    """Labels that cannot be read as dates can still name nights, if each starts in the evening."""
    labels = list(dict.fromkeys(entry.date for entry in entries))
    seen = set()
    for entry, place in zip(entries, places, strict=True):
        if place.is_open and place.days_late and entry.date not in seen and len(labels) > 1:
            unread = next((label for label in labels if not dates.is_date(label)), None)
            cause = (
                f"{brief(unread)} is not a date"
                if unread is not None
                else (
                    "the dates do not all have their day and month in one order"
                    + (", that of `date_order`" if reading.request.date_order else "")
                )
            )
            names = [log.heading(column) for column in log.columns.date]
            cure = reading.request.cure(date=None, night=names[0]) if names else "a `night` column"
            raise reading.refusal(
                f"{cause}, so times past midnight cannot be given their evening; write dates as "
                f"1894-08-03 or, if each names a whole night, {cure}",
                next((each.row.line for each in entries if each.date == unread), None),
            )
        if place.is_open:
            seen.add(entry.date)


def _weeks_told_apart(
    days: list[int], places: list[Place], log: Log, reading: Reading
) -> list[int]:
    """A weekday that comes round again, from an earlier hour, is of the next week."""
    rows = list(zip(days, places[: len(log.entries)], strict=False))
    runs = [
        (day, [row[1] for row in run]) for day, run in itertools.groupby(rows, lambda row: row[0])
    ]
    latest: dict[int, int] = {}
    comes_again = False
    for day, run in runs:
        comes_again |= day in latest and run[0].minute < latest[day]
        latest[day] = run[-1].minute
    if not comes_again:
        return days
    has_doors = any(words.of(heading) & words.DOOR for heading in log.table.headings)
    is_ordered = len(runs) * 2 <= len(rows) and all(_is_in_order(run) for _, run in runs)
    if has_doors or not is_ordered or len(days) > len(rows):
        reading.warn(
            "all rows of one weekday are taken as one night. If they are not, add a `date` column."
        )
        return days
    reading.warn(
        "a weekday that comes round again is taken as the next week's. "
        "A `date` column would be surer."
    )
    numbers: list[int] = []
    for day, run in runs:
        number = numbers[-1] + (day - numbers[-1]) % 7 if numbers else day
        numbers += [number] * len(run)
    return numbers


def _is_in_order(run: list[Place]) -> bool:
    by_night = [place.minute for place in run]
    by_clock = [place.minute - MINUTES_A_DAY * place.days_late for place in run]
    return by_night == sorted(by_night) or by_clock == sorted(by_clock)


def _warn_of_gaps(nights: Nights, log: Log, reading: Reading) -> None:
    days = nights.days
    covered = sorted(nights.whole_dates) or nights.covered
    gaps = [range(one + 1, other) for one, other in itertools.pairwise(covered) if other > one + 1]
    if not gaps or days.kind in ("names", "weekdays"):
        return
    if days.kind != "numbers" and covered[-1] - covered[0] >= 7:
        weekdays = {day % 7 for day in covered}
        if not any(day % 7 in weekdays for gap in gaps for day in gap[:7]):
            reading.notes.append(f"It covers {counted(len(weekdays), 'night')} of each week.")
            return
    named = [
        days.name(gap[0])
        + (f" {'and' if len(gap) == 2 else 'to'} {days.name(gap[-1])}") * (len(gap) > 1)
        for gap in gaps
    ]
    cure = "a count of 0" if log.columns.count else "a time outside the opening hours"
    reading.warn(
        f"there are no rows for {counted(sum(map(len, gaps)), 'night')} ({listed(named)}). Such "
        "nights are taken as closed or not recorded, and left out of the mean. If one was open "
        f"and nobody came, add a row for it with {cure}."
    )
