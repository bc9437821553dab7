"""A run's service by hour and by weekday: its rows, its charts and its worst hour."""

from collections.abc import Iterator
from functools import partial

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import service as charts
from casino_sim.report.document import Chart
from casino_sim.stats import service
from casino_sim.stats.metrics import WAITED, WALKED_OUT
from casino_sim.stats.results import RunResults

_TITLES = {WAITED: "Share who had to wait (%)", WALKED_OUT: "Share who walked out (%)"}


class HourlyService:
    def __init__(self, results: RunResults) -> None:
        self._edges = results.settings.house.hour_edges
        self._has_calendar = bool(results.settings.calendar)
        self._shares = service.by_weekday(results, list(_TITLES))
        self._worst = {
            key: service.worst_hour(own, results.seasons) for key, own in self._shares.items()
        }

    def worst_rows(self) -> Iterator[list[str]]:
        """Yield a row for the worst hour, unless nobody waited or the night has only one hour."""
        if (worst := self._worst[WAITED.key]) and (self._has_calendar or self._edges[2:]):
            day = f"{worst.weekday.title()}s " if worst.weekday else ""
            when = f"{day}from {clock_text(self._edges[worst.hour])}"
            yield [f"{WAITED.heading} in the worst hour, {when}", WAITED.unit.show(worst.estimate)]

    def charts(self) -> dict[str, Chart]:
        if not self._has_calendar:
            shares = {metric.heading: self._shares[metric.key][None] for metric in _TITLES}
            caption = "How those who came in each hour fared, with 95% intervals."
            return {
                "service": Chart(partial(charts.through_the_night, self._edges, shares), caption)
            }
        return {
            f"service:{metric.key}": Chart(
                partial(
                    charts.through_the_week,
                    title,
                    self._edges,
                    self._shares[metric.key],
                    self._worst[metric.key],
                ),
                "The worst hour is outlined. The small hours belong to the night before, and "
                "weekdays.csv has the intervals.",
            )
            for metric, title in _TITLES.items()
        }
