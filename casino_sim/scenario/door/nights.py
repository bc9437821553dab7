"""Which night each row belongs to, and which nights the log covers."""

import itertools
import math
from typing import NamedTuple

from casino_sim.basics.errors import brief
from casino_sim.basics.values import MINUTES_A_DAY, counted
from casino_sim.scenario.door.columns import DOOR
from casino_sim.scenario.door.entries import Log
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.logs import dates
from casino_sim.scenario.logs.file import listed
from casino_sim.scenario.logs.nights import Place, disorder, place_of

_FEW_ROWS = 4  # A date with fewer rows than this may well have only rows past midnight.


class Nights(NamedTuple):
    of_rows: list[int]  # The night of each entry, and then of each filtered-out row.
    days: dates.Days
    source: str  # The key that names their column: `date` or `night`.
    # The dates that are covered, if the log runs from midnight to midnight.
    whole_dates: frozenset[int] = frozenset()
    # The log's first and last moments, in minutes since its first night opened.
    span: tuple[float, float] = (-math.inf, math.inf)

    @property
    def covered(self) -> list[int]:
        """List the nights that the log covers, in order, the quiet ones too."""
        return sorted(self.whole_dates or set(self.of_rows))


def find_nights(log: Log, kept: list[Place], reading: Reading) -> Nights:
    """Work out which night each row belongs to. `kept` has each entry's place in its night."""
    rows = log.entries + log.witnesses
    places = kept + [place_of(entry.moment.minute, 0, reading.hours) for entry in log.witnesses]
    found = []
    if log.roles.night:
        found.append(_numbered([entry.night for entry in rows], "night", reading))
    if not found or (rows[0].date and not reading.request.night):
        written = _numbered([entry.date for entry in rows], "date", reading)
        found.append(_past_midnight(written, kept, places, log, reading))
    # A `Night` column may hold a weekday or a theme, which many nights share.
    nights = max(
        found, key=lambda n: (reading.request.by_weekday and n.days.knows_weekdays, len(n.covered))
    )
    if nights.days.kind not in ("weekdays", "names"):
        _warn_of_gaps(nights, log, reading)
        starts = [n * MINUTES_A_DAY + p.minute for n, p in zip(nights.of_rows, places, strict=True)]
        ends = (start + max(p.length, 1) for start, p in zip(starts, places, strict=True))
        nights = nights._replace(span=(min(starts), max(ends)))
    elif not places[0].length and (nights.days.kind == "weekdays" or "" in nights.days.of):
        _check_for_more_nights(nights, kept, log, reading)
    return nights


def _numbered(labels: list[str], source: str, reading: Reading) -> Nights:
    best, *others = dates.readings(dict.fromkeys(labels), reading.request.date_order)
    if not best.is_surer_than(others) and reading.request.by_weekday:
        ways = [
            f"{reading.cure(date_order=days.order)} for {days.name(days.of[labels[0]])}"
            for days in (best, *others)
        ]
        raise reading.refusal(
            f"the weekday of {brief(labels[0])} is unclear; write {', or '.join(ways)}"
        )
    if others:
        reading.notes.append(f"Dates are read with `date_order: {best.order}`.")
    return Nights([best.of[label] for label in labels], best, source)


def _past_midnight(
    written: Nights, kept: list[Place], places: list[Place], log: Log, reading: Reading
) -> Nights:
    """Work out the nights of a log that has rows after midnight.

    Most logs turn the date at midnight, but some keep the evening's.

    The order of the rows tells which. Where it does not, the log may not tell how many nights it
    has, and that is said.
    """
    cure = "add a `night` column"
    if log.roles.date:
        setting = reading.cure(date=None, night=log.roles.date[-1].heading)
        cure = f"write {setting} if each date names a whole night, or else {cure}"
    if written.days.kind == "names":
        first_places = dict(reversed(list(zip(written.of_rows, kept, strict=False))))
        if len(first_places) > 1 and any(p.is_open and p.days_late for p in first_places.values()):
            raise reading.refusal(
                f"its dates ({listed(written.days.of)}) cannot all be read in one way, so times "
                f"past midnight have no evening; write them as 1894-08-03, or {cure}"
            )
        return written
    evenings = [day - place.days_late for day, place in zip(written.of_rows, places, strict=True)]
    if evenings == written.of_rows:
        return written
    turned = written._replace(of_rows=evenings)
    disorder_written, dates_open = _disorder_and_nights(written, kept)
    disorder_turned, nights_open = _disorder_and_nights(turned, kept)
    is_tidier = 2 * disorder_written < disorder_turned
    if is_tidier and (not disorder_written or dates_open <= nights_open):
        reading.notes.append("Times past midnight carry the date of their evening.")
        return written
    reading.notes.append("Times past midnight belong to the evening of the date before.")
    has_more_nights = len(turned.covered) > len(written.covered)
    if has_more_nights and (min(evenings) < min(written.of_rows) or disorder_turned):
        reading.notes.append("The log runs from midnight to midnight, so some nights are cut.")
        turned = turned._replace(whole_dates=frozenset(written.of_rows))
    is_sparse = len(kept) < _FEW_ROWS * dates_open
    could_keep_dates = log.roles.date and is_sparse and disorder_written <= disorder_turned
    is_unsure = has_more_nights or (could_keep_dates and dates_open != nights_open)
    if is_unsure and not log.writes_zeros and not log.roles.night:
        reading.warn(
            f"it is taken to cover {counted(len(turned.covered), 'night')}, but its times past "
            f"midnight leave that in doubt. To be sure, {cure}."
        )
    return turned


def _disorder_and_nights(nights: Nights, places: list[Place]) -> tuple[int, int]:
    """Count the rows that go against the log's flow, and the nights that have open rows."""
    open_nights = set(itertools.compress(nights.of_rows, (place.is_open for place in places)))
    minutes = [place.minute for place in places]
    return disorder(nights.of_rows[: len(places)], minutes), len(open_nights)


def _check_for_more_nights(nights: Nights, places: list[Place], log: Log, reading: Reading) -> None:
    """Check that a log without dates does not run several nights together."""
    rows = (row for row in zip(nights.of_rows, places, strict=False) if row[1].is_open)
    runs = [
        (night, [place.minute for _, place in run])
        for night, run in itertools.groupby(rows, lambda row: row[0])
    ]
    comes_again = len(runs) > len(dict(runs))
    steps = [later - earlier for _, run in runs for earlier, later in itertools.pairwise(run)]
    has_doors = any(column.words & DOOR for column in log.table.columns)
    if comes_again and len(steps) >= len(runs) and min(steps) >= 0 and not has_doors:
        raise reading.refusal("a weekday comes round again; add a `date` or `night` column")
    if comes_again or (min(steps, default=0) < -60 and max(steps) > 0):
        what = "all rows of a weekday are" if nights.days.kind == "weekdays" else "it is"
        cure = "If there are several, add a `date` or `night` column."
        reading.warn(f"{what} taken as one night, though the times go back. {cure}")


def _warn_of_gaps(nights: Nights, log: Log, reading: Reading) -> None:
    days = nights.days
    covered = nights.covered
    gaps = [range(one + 1, other) for one, other in itertools.pairwise(covered) if other > one + 1]
    if not gaps:
        return
    weekdays = {day % 7 for day in covered}
    is_weekly = days.kind != "numbers" and covered[-1] - covered[0] >= 7
    if is_weekly and not any(day % 7 in weekdays for gap in gaps for day in gap[:7]):
        reading.notes.append(f"It covers {counted(len(weekdays), 'night')} of each week.")
        return
    named = [" to ".join(map(days.name, sorted({gap[0], gap[-1]}))) for gap in gaps]
    missing = f"{counted(sum(map(len, gaps)), 'night')} ({listed(named)})"
    reading.warn(f"there are no rows for {missing}. Each is taken as closed, and {log.left_out}")
