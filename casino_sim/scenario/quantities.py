"""The plain values that settings hold. Workers need them, so this imports no pydantic."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from casino_sim.basics.keyed_random import unit
from casino_sim.basics.values import MINUTES_A_DAY

# Round the clock, a gambler with no limit of their own waits, and plays, for at most so long.
ENDURANCE_MINUTES = 12 * 60

_normal_quantile = NormalDist().inv_cdf


def _triangular_quantile(share: float, low: float, mode: float, high: float) -> float:
    width = high - low
    if share * width <= mode - low:
        return low + math.sqrt(share * width * (mode - low))
    return high - math.sqrt((1 - share) * width * (high - mode))


@dataclass(frozen=True)
class Distribution:
    parameters: tuple[float, ...]
    family: str | None = None  # None for a fixed number.

    @property
    def _is_bounded(self) -> bool:
        """Whether it lies between its parameters. Its mean is then theirs."""
        return self.family not in ("exponential", "lognormal")

    @property
    def mean(self) -> float:
        return fmean(self.parameters) if self._is_bounded else self.parameters[0]

    @property
    def least(self) -> float:
        return min(self.parameters) if self._is_bounded else 0

    @property
    def most(self) -> float:
        return max(self.parameters) if self._is_bounded else math.inf

    def __reduce__(self) -> tuple[Any, ...]:
        return Distribution, (self.parameters, self.family)  # Without `sample`, a closure.

    @cached_property
    def sample(self) -> Callable[[int], float]:
        """Turn a random word into an amount by its quantile, so that changed runs stay paired."""
        first = self.parameters[0]
        match self.family:
            case None:
                return lambda _: first
            case "lognormal":
                variance = 2 * (math.log(math.hypot(*self.parameters)) - math.log(first))
                spread = math.sqrt(variance)  # Of its logarithm.
                shift = variance / 2  # This keeps its mean.
                return lambda word: first * math.exp(spread * _normal_quantile(unit(word)) - shift)
            case "exponential":
                return lambda word: -first * math.log1p(-unit(word))
            case "triangular":
                return lambda word: _triangular_quantile(unit(word), *self.parameters)
            case "empirical":
                in_order = sorted(self.parameters)
                return lambda word: in_order[math.ceil(unit(word) * len(in_order)) - 1]
        width = self.parameters[1] - first
        return lambda word: first + width * unit(word)


class RateInterval(NamedTuple):
    """A rate of arrivals, an hour, that holds between two minutes of the night."""

    start: int
    end: int
    rate: float

    @property
    def area(self) -> float:
        return (self.end - self.start) * self.rate


class ShiftPeriod(NamedTuple):
    """Croupiers who are on duty between two minutes of the night.

    Round the clock, a shift may end after the day does. The next day then has it too, with a start
    below zero.
    """

    start: int
    end: int
    croupiers: int
    shift: int = 1  # Its place in the scenario's list.
    listed_before: int = 0  # Croupiers, on the shifts above it in that list.
    shift_yesterday: int = 0  # If it began the day before, its place in that day's list.

    @property
    def minutes(self) -> int:
        return (self.end - self.start) * self.croupiers

    @property
    def today(self) -> "ShiftPeriod":
        """The part of it that lies within the day."""
        return self._replace(start=max(self.start, 0), end=min(self.end, MINUTES_A_DAY))

    @property
    def runs_on(self) -> bool:
        return self.end > MINUTES_A_DAY

    def days_later(self, days: int) -> "ShiftPeriod":
        """Return the same shift, by the clock of a day that is so many later."""
        minutes = days * MINUTES_A_DAY
        return self._replace(start=self.start - minutes, end=self.end - minutes)


def with_those_from_yesterday(
    today: list[ShiftPeriod], yesterday: list[ShiftPeriod]
) -> list[ShiftPeriod]:
    """Add the shifts that run on from the day before to a day's own.

    If the two days have one roster, those shifts keep their places in it. Otherwise they are
    numbered after the day's own, so that no two croupiers on duty have one name.
    """

    def carried(period: ShiftPeriod) -> ShiftPeriod:
        return period.days_later(1)._replace(shift_yesterday=period.shift)

    if today == yesterday:
        return [x for own in today for x in ([carried(own), own] if own.runs_on else [own])]
    roster = list(today)
    for period in yesterday:
        if period.runs_on:
            listed = sum(each.croupiers for each in roster)
            roster.append(carried(period)._replace(shift=len(roster) + 1, listed_before=listed))
    return roster


class BreakRule(NamedTuple):
    """A croupier rests for `minutes` after `every` so many on the floor. 0 means no breaks."""

    every: int = 60
    minutes: int = 0

    @property
    def cycle(self) -> int:
        return self.every + self.minutes

    @property
    def share_on_floor(self) -> float:
        return self.every / self.cycle


@dataclass(frozen=True, eq=False)
class NightPlan:
    """One kind of night, worked out. Nights of one kind are one object."""

    arrival_rates: list[RateInterval]  # Of newcomers, before `scale`.
    scale: float
    roster: list[ShiftPeriod]
    wage_per_hour: int
    breaks: BreakRule
    is_open: bool = True

    @property
    def usual_arrivals(self) -> float:
        """The newcomers expected in the night, before `scale`."""
        return sum(span.area for span in self.arrival_rates) / 60

    @property
    def rostered_minutes(self) -> int:
        return sum(period.today.minutes for period in self.roster)

    @property
    def breaks_taken(self) -> float:
        return self.rostered_minutes / self.breaks.cycle if self.breaks.minutes else 0
