"""How those who arrive in each clock hour are served, on any night or on one weekday."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from casino_sim.basics.values import WEEKDAYS
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import MEAN_WAIT, WAITED, WALKED_OUT
from casino_sim.stats.results import RunResults
from casino_sim.stats.verdicts import widened

BY_ARRIVAL = (WAITED, WALKED_OUT, MEAN_WAIT)

# A figure by weekday and hour. With no calendar, the only key is None.
Week = Mapping[str | None, list[Estimate]]


class WorstHour(NamedTuple):
    weekday: str | None
    hour: int  # Its place in the night.
    estimate: Estimate


def days_of(results: RunResults) -> dict[str | None, int]:
    """Map each weekday, from Monday on, to its place in the books.

    With no calendar all nights are kept together, under None.
    """
    if not results.settings.calendar:
        return {None: 0}
    days = results.settings.weekdays[: results.service.shape[1]]
    return {weekday: days.index(weekday) for weekday in WEEKDAYS if weekday in days}


def by_hour(
    results: RunResults, metrics: Sequence[Metric], day: int | None = None
) -> dict[str, list[Estimate]]:
    figures: dict[str, list[Estimate]] = {metric.key: [] for metric in metrics}
    for hour in range(results.service.shape[2]):
        arrivals = results.arriving(day, hour)
        for metric in metrics:
            figures[metric.key].append(metric.estimate(arrivals))
    return figures


def by_weekday(results: RunResults, metrics: Sequence[Metric]) -> dict[str, Week]:
    days = {weekday: by_hour(results, metrics, day) for weekday, day in days_of(results).items()}
    return {
        metric.key: {weekday: own[metric.key] for weekday, own in days.items()}
        for metric in metrics
    }


def surely_at_least(estimate: Estimate) -> tuple[float, float]:
    """Return an hour's lower bound to rank it by, so that a nearly empty hour is not the worst."""
    return estimate.low or 0, estimate.mean or 0


def worst_hour(shares: Week, seasons: int) -> WorstHour | None:
    """Pick the worst hour, with an interval that allows for its having been picked."""
    hours = [
        WorstHour(weekday, hour, estimate)
        for weekday, own in shares.items()
        for hour, estimate in enumerate(own)
        if estimate.mean is not None
    ]
    worst = max(hours, key=lambda each: surely_at_least(each.estimate), default=None)
    if not worst or not worst.estimate.mean:
        return None
    return worst._replace(estimate=widened(worst.estimate, seasons, len(hours)).clipped(0, 1))
