"""What is asked: the kinds of night, the shifts allowed, and the target.

Times are in minutes since opening.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.values import MINUTES_A_DAY, WEEKDAYS, clock_text
from casino_sim.scenario.quantities import NightPlan, ShiftPeriod
from casino_sim.scenario.reach import nights_in_words
from casino_sim.scenario.schema.house import HouseSettings
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Counts, Floats

# For one kind of night. Round the clock, it also has the shifts that run on from the night before.
Roster = tuple[ShiftPeriod, ...]
Rosters = tuple[Roster, ...]  # For several kinds.


def own_shifts(roster: Sequence[ShiftPeriod]) -> list[ShiftPeriod]:
    """Pick the shifts that start on this night."""
    return [shift for shift in roster if shift.start >= 0]


def rostered_hours(roster: Sequence[ShiftPeriod]) -> float:
    return sum(shift.minutes for shift in own_shifts(roster)) / 60


class ServiceTarget(NamedTuple):
    """The share of each hour's arrivals who are to be seated within so many minutes."""

    share: float
    within: float


class NightKind(NamedTuple):
    key: str | int  # Its key in the calendar.
    plan: NightPlan
    nights: list[int]  # Its places in the season, from 0.
    names: Sequence[str | int]  # Its weekdays, or its number.


def kinds_of_night(settings: Settings) -> list[NightKind]:
    """List the kinds of night on which the house is open, in the order that they first come."""
    places = defaultdict(list)
    for place, key in enumerate(settings.calendar_keys):
        places[key].append(place)
    schedule = settings.schedule
    weekdays = settings.weekdays
    kinds = []
    for key, nights in places.items():
        days = sorted({weekdays[night] for night in nights}, key=WEEKDAYS.index)
        names: Sequence[str | int] = [key] if isinstance(key, int) else days
        kinds.append(NightKind(key, schedule[nights[0]], nights, names))
    return [kind for kind in kinds if kind.plan.is_open]


def allowed_shifts(
    house: HouseSettings, lengths: Sequence[int], starts_every: int
) -> list[tuple[int, int]]:
    """List the shifts that start in step with opening and, if need be, that end at closing."""
    closing = house.minutes_open
    if house.never_closes:  # A shift may run on into the next day.
        starts = range(0, closing, starts_every)
        return [(start, start + length) for start in starts for length in lengths]
    shifts = {
        (start, start + length)
        for length in lengths
        for start in range(0, closing - length + 1, starts_every)
    }
    if all(end < closing for _, end in shifts):
        shifts |= {(closing - length, closing) for length in lengths if length <= closing}
    return sorted(shifts)


@dataclass(frozen=True)
class Problem:
    settings: Settings
    shifts: list[tuple[int, int]]  # The start and end of each that is allowed.
    target: ServiceTarget | None  # Without one, the aim is profit.

    @property
    def within(self) -> float:
        return self.target.within if self.target else math.inf

    @cached_property
    def kinds(self) -> list[NightKind]:
        return kinds_of_night(self.settings)

    @cached_property
    def hour_edges(self) -> Counts:
        house = self.settings.house
        return np.array([edge - house.opens for edge in house.hour_edges])

    @property
    def hours(self) -> int:
        return len(self.hour_edges) - 1

    @cached_property
    def period_edges(self) -> Counts:
        """Return the times between periods.

        A period lies within one clock hour, and no shift begins or ends during it.
        """
        ends = (minute % MINUTES_A_DAY for minute in itertools.chain(*self.shifts))
        return np.array(sorted({*self.hour_edges.tolist(), *ends}))

    @cached_property
    def hour_of(self) -> NDArray[np.intp]:
        """The clock hour in which each period lies."""
        return np.searchsorted(self.hour_edges, self.period_edges[:-1], "right") - 1

    @cached_property
    def covers(self) -> Counts:
        """Return a table by period and allowed shift, with 1 where that shift is on duty."""
        starts, ends = np.array(self.shifts).T
        times = self.period_edges[:-1, None]
        return np.asarray((starts <= times) & (times < ends), np.int64)

    @cached_property
    def covers_next_day(self) -> Counts:
        """Return such a table for the shifts that began on the day before."""
        ends = np.array(self.shifts)[:, 1] - MINUTES_A_DAY
        return np.asarray(self.period_edges[:-1, None] < ends, np.int64)

    @cached_property
    def eves(self) -> list[set[int | None]]:
        """For each kind of night, the kinds that may come before it.

        None stands for one that is not being rostered, and so cannot be counted on for anyone.
        """
        places = {kind.key: place for place, kind in enumerate(self.kinds)}
        before = self.settings.calendar_keys_before
        return [{places.get(before[night]) for night in kind.nights} for kind in self.kinds]

    @cached_property
    def groups(self) -> list[list[int]]:
        """The kinds of night that must be rostered together, as all must if shifts run on."""
        kinds = list(range(len(self.kinds)))
        return [kinds] if self.covers_next_day.any() else [[kind] for kind in kinds]

    def rosters_of(self, group: Sequence[int], croupiers: Counts) -> Rosters:
        """Make a group's rosters, from the croupiers who start each allowed shift on each kind."""
        starting: dict[int | None, Counts] = dict(zip(group, croupiers, strict=True))
        nobody = np.zeros(len(self.shifts), np.int64)

        def staffed(counts: Counts) -> list[ShiftPeriod]:
            shifts = zip(self.shifts, counts.tolist(), strict=True)
            return [ShiftPeriod(*shift, count) for shift, count in shifts if count]

        def roster(kind: int) -> Roster:
            # Only those who are there after every kind of night before it can be counted on.
            sure = np.min([starting.get(eve, nobody) for eve in self.eves[kind]], axis=0)
            carried = [shift.days_later(1) for shift in staffed(sure) if shift.runs_on]
            return (*carried, *staffed(starting[kind]))

        return tuple(map(roster, group))

    @cached_property
    def is_covered(self) -> NDArray[np.bool_]:
        """Say, for each period, whether any allowed shift is on duty. Nobody comes in the rest."""
        return np.asarray((self.covers + self.covers_next_day).any(axis=1))

    def by_hour(self, by_period: NDArray[Any]) -> Floats:
        """Add up the periods of each hour, along the last axis."""
        firsts = np.searchsorted(self.period_edges, self.hour_edges[:-1])
        return np.add.reduceat(by_period, firsts, axis=-1, dtype=float)

    def on_duty(self, roster: Sequence[ShiftPeriod]) -> Counts:
        """Count the croupiers on duty in each period."""
        times = self.period_edges[:-1]
        croupiers = np.zeros(len(times), np.int64)
        for shift in roster:
            croupiers[(shift.start <= times) & (times < shift.end)] += shift.croupiers
        return croupiers

    def newcomers(self, kind: NightKind) -> Floats:
        """Return the newcomers expected in each period, under the usual terms."""
        so_far = np.zeros(len(self.period_edges))
        for start, end, rate in kind.plan.arrival_rates:
            so_far += rate / 60 * (self.period_edges.clip(start, end) - start)
        return kind.plan.scale * np.diff(so_far)

    def name_of(self, kind: NightKind) -> str:
        """Name a kind of night, as in "Monday to Thursday"."""
        name = nights_in_words(kind.names) if self.settings.calendar else "every night"
        return name[0].upper() + name[1:]

    def span(self, start: int, end: int) -> str:
        """Write the time between two minutes of the night, as in 20:00-23:00."""
        return "-".join(clock_text(self.settings.house.opens + minute) for minute in (start, end))
