"""One scenario, for a set number of seasons or until its profit is known well enough."""

import math
from dataclasses import dataclass

import numpy as np

from casino_sim.basics import limits, values
from casino_sim.basics.constants import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import InputError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.scenario.loading.size import most_nights
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import ratios
from casino_sim.studies.evaluate import Records, evaluate


@dataclass(frozen=True)
class Target:
    size: float
    is_relative: bool
    minimum: int
    cap: int

    @classmethod
    def read(cls, text: str | float, minimum: int | None, cap: int | None) -> "Target":
        relative = values.is_percent(text)
        try:
            size = values.fraction(text) if relative else values.cents(text) / 100
            if not size:
                raise ValueError("must be above 0")
        except ValueError as error:
            raise InputError(f"--precision: {error} (it takes 2%, say, or dollars)") from None
        cap = max(PRECISION_CAP, minimum or 0) if cap is None else cap
        minimum = max(2, minimum or 0, min(PRECISION_MINIMUM, cap))
        if not minimum <= cap <= limits.REPLICATIONS:
            raise InputError(f"--max-replications is {cap}; use {minimum} to {limits.REPLICATIONS}")
        return cls(size, relative, minimum, cap)

    def half_width(self, profit: Estimate) -> float:
        return self.size * abs(profit.mean or 0) if self.is_relative else self.size


@dataclass(frozen=True)
class Precision:
    reached: bool
    half_width: float
    wanted_half_width: float
    minimum_replications: int
    max_replications: int


@dataclass(frozen=True)
class Run:
    results: RunResults
    precision: Precision | None = None


def _finished(earlier: RunResults | None, growing: RunResults) -> RunResults:
    return earlier.followed_by(growing.finished()) if earlier else growing.finished()


def _figures_so_far(earlier: RunResults | None, growing: RunResults) -> dict[str, Estimate]:
    done = _finished(earlier, growing)
    if done.seasons_done:
        figures = ratios(done)
    else:  # Even the first season is not over, so its nights give a mean but no interval.
        first = growing.nights[:1]
        takings = first["takings"].sum(axis=1)
        nights = np.array([100.0 * growing.nights_into_next])
        figures = {
            "profit_per_night": Ratio(first["profit"].sum(axis=1), nights),
            "house_edge": Ratio(takings - first["payouts"].sum(axis=1), takings),
        }
    return {name: figures[name].estimate() for name in ("profit_per_night", "house_edge")}


def run_seasons(
    settings: Settings, workers: Workers, records: Records, earlier: RunResults | None = None
) -> RunResults:
    """The scenario's replications, less any that `earlier` already holds."""

    def show(results: list[RunResults]) -> None:
        progress.offer(lambda: _figures_so_far(earlier, results[0]))
        if results[0].seasons_done:
            progress.keep(lambda: Run(_finished(earlier, results[0])))

    seasons = range(earlier.seasons_done + 1 if earlier else 1, settings.replications + 1)
    [results] = evaluate([settings], workers, seasons, records=records, watch=show)
    return earlier.followed_by(results) if earlier else results


def run_to_precision(settings: Settings, target: Target, workers: Workers, records: Records) -> Run:
    """Add replications until profit per night is known well enough."""
    cap = min(target.cap, most_nights(settings) // settings.nights)
    size, results = min(target.minimum, cap), None
    while True:
        longer = settings.model_copy(update={"replications": size})
        results = run_seasons(longer, workers, records, results)
        profit = ratios(results)["profit_per_night"].estimate()
        width, wanted = profit.half_width or 0.0, target.half_width(profit)
        reached = size > 1 and width <= wanted
        if reached or size >= cap:
            return Run(results, Precision(reached, width, wanted, target.minimum, cap))
        # The half-width falls with the square root; the spread so far is itself uncertain.
        growth = min((width / wanted) ** 2 if wanted else math.inf, 3)
        size = min(cap, max(size + 10, math.ceil(size * growth)))
