"""Arrival rates fitted to a door log, with an account of how it was read."""

import functools
import itertools
import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from casino_sim.basics.values import WEEKDAYS, clock_text, counted
from casino_sim.scenario.door import entries
from casino_sim.scenario.door.columns import check_unused, find_roles
from casino_sim.scenario.door.entries import Log
from casino_sim.scenario.door.nights import Nights, find_nights
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.door.table import read_table
from casino_sim.scenario.door.tally import Tally, find_doors, tally_intervals, tally_moments
from casino_sim.scenario.logs.dates import weekday_of
from casino_sim.scenario.logs.file import listed
from casino_sim.scenario.logs.nights import Place, place_of

_FAR_MORE_THAN_POISSON = 1.5  # Counts get a warning if their variance is this many times Poisson's.
_UNLIKELY = 0.01  # The warning also needs the chance of such counts by luck to be below this.


@dataclass(frozen=True)
class Rates:
    """The fit to some of a log's nights."""

    edges: list[int]  # The times between periods, in minutes after the midnight before opening.
    # The arrivals by night and period, with NaN where the door was not watched.
    counts: NDArray[np.float64]
    # The maximum likelihood estimate of the arrivals an hour, in each period.
    rates: NDArray[np.float64]

    @property
    def per_hour(self) -> dict[str, float]:
        return dict(zip(map(clock_text, self.edges), self.rates.tolist(), strict=False))


@dataclass(frozen=True)
class DoorFit:
    file: str  # The file's name.
    overall: Rates
    weekdays: dict[str, Rates]  # With `by_weekday`, the fit to each weekday that the log has.
    columns: dict[str, list[str]]  # The headings that were used, by their role.
    unused_columns: list[str]
    rows_read: int
    rows_skipped: dict[str, int]  # The rows that were skipped, counted by the reason.
    nights: int
    period: str  # The dates of the first night and the last. It is empty if they have none.
    notes: list[str]
    warnings: list[str]

    @property
    def account(self) -> str:
        """Say what was read, in sentences."""
        skipped = [f"{rows:,} {reason}" for reason, rows in self.rows_skipped.items()]
        roles = [f"{role} = {' + '.join(names)}" for role, names in self.columns.items()]
        period = f" ({self.period})" if self.period else ""
        return (
            f"Read {counted(self.rows_read, 'row')} of {self.file}, over "
            f"{counted(self.nights, 'night')}{period}; skipped {', '.join(skipped) or 'none'}. "
            f"Columns used: {'; '.join(roles)}. Not used: {listed(self.unused_columns) or 'none'}. "
            + " ".join(self.notes)
        )

    def fields(self) -> dict[str, object]:
        """Say what was read, as the fields of a JSON object."""
        return {
            "file": self.file,
            "columns": self.columns,
            "unused_columns": self.unused_columns,
            "rows_read": self.rows_read,
            "rows_skipped": self.rows_skipped,
            "nights": self.nights,
            "notes": self.notes,
        }


def fit_door_log(reading: Reading) -> DoorFit:
    """Fit arrival rates to a door log.

    A log that could be read in two ways raises an InputError, with the cause and its cure.
    """
    table = read_table(reading)
    log = entries.read_entries(table, find_roles(table, reading), reading)
    unused = entries.unused_cells(log)
    is_even = _are_times_even(log)
    if not log.roles.once_per and not (is_even and log.roles.count):
        unused = {c: unused[c] for c in unused if not entries.warn_of_repeats(log, c, reading)}
    check_unused(unused, log.roles, is_even, reading)
    _warn_of_zones(log, reading)
    place = functools.cache(functools.partial(place_of, hours=reading.hours))
    places = list(itertools.starmap(place, entries.find_intervals(log, reading)))
    _account_for_closed_hours(log, places, reading)
    nights = find_nights(log, places, reading)
    roles = log.roles.by_name
    roles.pop("night" if nights.source == "date" else "date", None)
    slots = defaultdict(list)
    for entry, night, at in zip(log.entries, nights.of_rows, places, strict=False):
        if at.is_open:
            slots[night, at].append(entry)
    if places[0].length:
        if doors := find_doors(log, slots, unused, reading):
            roles["door"] = doors
        tally = tally_intervals(log, slots, doors, nights, reading)
    else:
        tally = tally_moments(log, slots, nights, reading)

    overall = _rates(tally, list(range(len(tally.nights))), 0)
    weekdays = _by_weekday(tally, nights, overall, reading) if reading.request.by_weekday else {}
    _warn_of_spread(list(weekdays.values()) or [overall], nights, reading)
    used = set(itertools.chain(*roles.values()))
    watched = np.compress(tally.exposure.any(axis=1), tally.nights).tolist()
    covered = sorted(nights.whole_dates.intersection(watched)) or watched
    ends = sorted({covered[0], covered[-1]}) if nights.days.kind == "dates" else []
    return DoorFit(
        file=reading.path.name,
        overall=overall,
        weekdays=weekdays,
        columns={role: [column.heading for column in columns] for role, columns in roles.items()},
        unused_columns=[column.heading for column in table.columns if column not in used],
        rows_read=len(table.rows) - log.skipped.total(),
        rows_skipped=dict(log.skipped),
        nights=len(covered),
        period=" to ".join(map(nights.days.name, ends)),
        notes=list(dict.fromkeys(reading.notes)),
        warnings=list(dict.fromkeys(reading.warnings)),
    )


def _are_times_even(log: Log) -> bool:
    """Whether the rows are evenly spaced in time, as those of counts are."""
    minutes = sorted({entry.moment.minute for entry in log.entries})
    gaps = [later - earlier for earlier, later in itertools.pairwise(minutes)]
    is_even = len(gaps) > 1 and gaps.count(min(gaps)) >= max(2, len(gaps) - 1)
    return not any(minute % (5 if is_even else 60) for minute in minutes)


def _warn_of_zones(log: Log, reading: Reading) -> None:
    zones = sorted({e.moment.zone.replace(":", "").upper() for e in log.entries if e.moment.zone})
    if any(re.fullmatch("Z|UTC|GMT|[+-]0+", zone) for zone in zones):
        reading.warn(
            "its times are in UTC (Z), and are taken as they stand. If that is not the house's "
            "clock, export them in local time."
        )
    elif zones:
        reading.notes.append("Times are taken as the house's clock, whatever their offset.")
    if len(zones) > 1:
        cause = f"its times have several offsets ({listed(zones)}), as when the clocks change"
        reading.warn(f"{cause}. Each is taken as the house's clock showed it.")


def _account_for_closed_hours(log: Log, places: list[Place], reading: Reading) -> None:
    closed = [entry for entry, place in zip(log.entries, places, strict=True) if not place.is_open]
    hours = f"{clock_text(reading.hours.opens)} to {clock_text(reading.hours.closes)}"
    if len(closed) == len(places):
        raise reading.refusal(
            f"no time is within the opening hours, {hours}; are they missing am or pm? "
            "If not, set house.opens and house.closes"
        )
    if closed:
        log.skipped["outside the opening hours"] += len(closed)
    if arrivals := sum(entry.arrivals or 0 for entry in closed):
        has_no_afternoon = all(60 <= entry.moment.minute < 13 * 60 for entry in log.entries)
        reading.warn(
            f"{arrivals:,.10g} of the arrivals were left out: they are outside the opening hours, "
            f"{hours}.{' Are the times missing am or pm?' if has_no_afternoon else ''}"
        )


def _rates(tally: Tally, rows: list[int], unwatched: NDArray[np.float64] | float) -> Rates:
    """Fit rates to some nights. A period that none of them watched takes `unwatched`'s rate."""
    arrivals = tally.arrivals[rows]
    exposure = tally.exposure[rows]
    watched = exposure.sum(axis=0)
    with np.errstate(invalid="ignore"):
        # The order of these steps sets the last bit of a rate, and so a stored scenario's books.
        rates = arrivals.sum(axis=0) / watched * 60 / np.diff(tally.edges)
        counts = arrivals / exposure
    return Rates(tally.edges, counts, np.where(watched > 0, rates, unwatched))


def _by_weekday(tally: Tally, nights: Nights, overall: Rates, reading: Reading) -> dict[str, Rates]:
    if not nights.days.knows_weekdays:
        label = next(iter(nights.days.of))
        has = f"{label[:40]!r} gives none" if label else "it has no dates"
        raise reading.refusal(
            f"`by_weekday` needs each night's weekday, and {has}; give it a `date` column with "
            f"dates such as 1894-08-03, or write {reading.cure(by_weekday=None)}"
        )
    fits = {}
    for weekday in WEEKDAYS:
        rows = [r for r, night in enumerate(tally.nights) if weekday_of(night) == weekday]
        if tally.exposure[rows].any():
            fits[weekday] = _rates(tally, rows, overall.rates)
            if np.isnan(fits[weekday].counts).all(axis=0).any():
                reading.warn(
                    f"part of the night was never recorded on a {weekday.title()}; it has the "
                    "rate of all the nights together."
                )
    each = [
        counted(np.isfinite(fit.counts).sum(axis=0).max(), weekday.title())
        for weekday, fit in fits.items()
    ]
    reading.notes.append(f"Each weekday is fitted by itself, from {', '.join(each)}.")
    return fits


def _warn_of_spread(fits: list[Rates], nights: Nights, reading: Reading) -> None:
    """Warn if the counts vary far more than Poisson arrivals would, by Pearson's test."""
    spread = 0.0
    freedom = 0
    for fit in fits:
        seen = fit.counts[:, np.nansum(fit.counts, axis=0) > 0]
        mean = np.nanmean(seen, axis=0)
        spread += float(np.nansum((seen - mean) ** 2 / mean))
        freedom += int(np.isfinite(seen).sum()) - seen.shape[1]
    is_near = spread <= _FAR_MORE_THAN_POISSON * freedom
    if is_near or scipy.special.chdtrc(freedom, spread) > _UNLIKELY:
        return
    cure = ""
    if not reading.request.by_weekday:
        cure = " If some nights are always busier, give each its own counts under `calendar`."
        if nights.days.knows_weekdays and len({night % 7 for night in nights.covered}) > 1:
            cure = f" If some weekdays are always busier, write {reading.cure(by_weekday=True)}."
    reading.warn(
        f"the counts vary {spread / freedom:.1f} times as much from night to night as Poisson "
        f"arrivals would, so real queues will be worse than these.{cure}"
    )
