"""Whether a house ends its season better or worse than it began."""

from dataclasses import dataclass

from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate, mean_of
from casino_sim.stats.results import RunResults

_WEEK = 7


@dataclass(frozen=True)
class Trend:
    """Profit per night at each end of the season."""

    nights: int  # At each end.
    early: Estimate
    late: Estimate
    change: Estimate  # Paired, season by season.


def nights_at_each_end(settings: Settings) -> int:
    """0 unless one night bears on the next. Under a calendar, only whole weeks compare fairly."""
    if not settings.nights_are_linked:
        return 0
    if settings.nights >= 2 * _WEEK:
        return _WEEK
    return 0 if settings.calendar else settings.nights // 3


def trend_of(results: RunResults) -> Trend | None:
    if not (nights := nights_at_each_end(results.settings)):
        return None
    profits = results.nights["profit"] / 100
    early = profits[:, :nights].mean(axis=1)
    late = profits[:, -nights:].mean(axis=1)
    return Trend(nights, mean_of(early), mean_of(late), mean_of(late - early))
