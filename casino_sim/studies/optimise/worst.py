"""The weekday and the hour in which a requirement on service, met overall, fares worst."""

from typing import NamedTuple

from casino_sim.basics.values import WEEKDAYS
from casino_sim.parlour.books import WEEK, hour_starts
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.results import RunResults
from casino_sim.stats.service import surely_at_least
from casino_sim.studies.optimise.requirements import Requirement


class Worst(NamedTuple):
    weekday: str | None  # None if there is no calendar.
    hour: int | None  # Its start, in minutes; None for the whole night.
    estimate: Estimate
    verdict: str


def worst_times(requirement: Requirement, searched: RunResults, fresh: RunResults) -> list[Worst]:
    """The worst night of the week, if there are several, and then the worst hour of any.

    Each is picked on the seasons searched and measured on the fresh ones, so that being picked
    does not make it look worse than it is.
    """
    metric = requirement.metric
    if not metric.by_arrival or not requirement.is_ceiling:
        return []
    settings = fresh.settings
    days = range(fresh.service.shape[1])
    starts = hour_starts(settings.house.opens, settings.house.minutes_open)

    def least(time: tuple[int, int | None]) -> tuple[float, float]:
        return surely_at_least(metric.estimate(searched.arriving(*time)))

    nights: list[tuple[int, int | None]] = [(day, None) for day in days]
    hours: list[tuple[int, int | None]] = [(day, at) for day in days for at in range(len(starts))]
    found = []
    for day, hour in (max(times, key=least) for times in (nights, hours) if len(times) > 1):
        estimate = metric.estimate(fresh.arriving(day, hour))
        weekday = WEEKDAYS[(WEEKDAYS.index(settings.first_night) + day) % WEEK]
        found.append(
            Worst(
                weekday if settings.calendar else None,
                None if hour is None else starts[hour],
                estimate,
                requirement.verdict(estimate),
            )
        )
    return [each for each in found if each.estimate.mean]
