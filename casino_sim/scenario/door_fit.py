"""Hourly arrival rates fitted to a door log, and how well Poisson arrivals explain it."""

import bisect
import itertools
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray

from casino_sim.basics.errors import InputError
from casino_sim.basics.values import clock_text
from casino_sim.scenario.door_log import DoorLog, Entry, read_door_log
from casino_sim.scenario.door_nights import nights_of
from casino_sim.scenario.schema.house import House

_FAR_MORE_THAN_POISSON = 1.5  # Times its variance,
_UNLIKELY = 0.01  # and with less than this chance of being luck.


@dataclass(frozen=True)
class DoorFit:
    name: str  # Of the file.
    edges: list[int]  # Of the periods, in minutes after the midnight before opening.
    counts: NDArray[np.int64]  # By night and period.
    doubts: list[str]

    @property
    def rates(self) -> NDArray[np.float64]:
        """An hour, in each period. This is the maximum likelihood estimate."""
        rates: NDArray[np.float64] = self.counts.mean(axis=0) * 60 / np.diff(self.edges)
        return rates

    @property
    def per_hour(self) -> dict[str, float]:
        return dict(zip(map(clock_text, self.edges), self.rates.tolist(), strict=False))

    @property
    def warnings(self) -> list[str]:
        seen = self.counts[:, self.counts.any(axis=0)]
        freedom = (len(seen) - 1) * seen.shape[1]
        spread = float(((seen - seen.mean(axis=0)) ** 2 / seen.mean(axis=0)).sum())  # Chi-squared.
        if (
            spread <= _FAR_MORE_THAN_POISSON * freedom
            or scipy.special.chdtrc(freedom, spread) > _UNLIKELY
        ):
            return self.doubts
        return [
            *self.doubts,
            f"The counts in {self.name} vary {spread / freedom:.1f} times as much from night to "
            "night as Poisson arrivals would, so real queues will be worse than these. If some "
            "nights are always busier, give each its own counts under `calendar`.",
        ]


def _minute_of_night(entry: Entry, log: DoorLog, house: House) -> int:
    """An hour's count that starts a little before opening belongs to the first period."""
    starts_just_before = log.is_hourly and 0 < house.opens - entry.minute < 60
    minute = house.since_opening(entry.minute)
    return 0 if starts_just_before and minute >= house.minutes_open else minute


def _period_starts(log: DoorLog, minutes: list[int], house: House) -> list[int]:
    """The clock's hours or, for counts, the log's own. A count covers an hour at most."""
    if not log.is_hourly:
        return sorted({0, *range(-house.opens % 60, house.minutes_open, 60)})
    starts = sorted(set(minutes))
    ends = [
        start + 60
        for start, after in itertools.pairwise([*starts, house.minutes_open])
        if start + 60 < after
    ]
    return sorted({0, *starts, *ends})


def _doubts(
    log: DoorLog, minutes: list[int], cells: Counter[tuple[object, int]], name: str
) -> list[str]:
    nights, times = ({cell[side] for cell in cells} for side in (0, 1))
    if log.is_hourly and (missing := len(nights) * len(times) - len(cells)):
        return [f"{name} has no row for {missing:,} of its nights' hours; they count as 0."]
    if not log.is_hourly and len(times) > 2 and not any(entry.minute % 60 for entry in log.entries):
        cure = "If the rows are hours, add a `count` column."
        return [f"Every time in {name} is on the hour, and each is taken as one arrival. {cure}"]
    goes_back = any(later < earlier - 60 for earlier, later in itertools.pairwise(minutes))
    if not log.is_hourly and goes_back and not log.entries[-1].label:
        cure = "If it covers several, add a `date` or `night` column."
        return [f"{name} is taken as one night, though its times go back. {cure}"]
    return []


def fit_door_log(path: Path, house: House) -> DoorFit:
    whole = read_door_log(path)
    entries = [
        entry
        for entry in whole.entries
        if _minute_of_night(entry, whole, house) < house.minutes_open
    ]
    hours = f"{clock_text(house.opens)} to {clock_text(house.closes)}"
    if not entries:
        raise InputError(
            f"{path}: no time is within the opening hours, {hours}; are they missing am or pm?"
        )
    log = whole._replace(entries=entries)
    minutes, nights = (
        [_minute_of_night(entry, log, house) for entry in entries],
        nights_of(log, house),
    )
    starts = _period_starts(log, minutes, house)
    rows = {night: row for row, night in enumerate(dict.fromkeys(nights))}
    counts, cells = np.zeros((len(rows), len(starts)), np.int64), Counter[tuple[object, int]]()
    for entry, night, minute in zip(entries, nights, minutes, strict=True):
        cells[night, entry.minute] += 1
        if log.is_hourly and cells[night, entry.minute] > 1:
            cure = "give each night its own `date` or `night`"
            raise InputError(
                f"{path}:{entry.line}: {clock_text(entry.minute)} is counted twice; {cure}"
            )
        counts[rows[night], bisect.bisect(starts, minute) - 1] += entry.arrivals
    doubts = _doubts(log, minutes, cells, path.name)
    if outside := sum(entry.arrivals for entry in whole.entries) - int(counts.sum()):
        doubts.append(
            f"{outside:,} of the arrivals in {path.name} were left out: they are outside "
            f"the opening hours, {hours}."
        )
    edges = [house.opens + minute for minute in (*starts, house.minutes_open)]
    return DoorFit(path.name, edges, counts, doubts)
