"""Whether a house ends its season better or worse than it began."""

from dataclasses import dataclass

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


def trend_of(results: RunResults) -> Trend | None:
    """Only where one night bears on the next. Under a calendar, only whole weeks compare fairly."""
    settings = results.settings
    nights = (
        _WEEK if settings.nights >= 2 * _WEEK else 0 if settings.calendar else settings.nights // 3
    )
    if not settings.nights_are_linked or not nights:
        return None
    profits = results.nights["profit"] / 100
    early, late = profits[:, :nights].mean(axis=1), profits[:, -nights:].mean(axis=1)
    return Trend(nights, mean_of(early), mean_of(late), mean_of(late - early))
