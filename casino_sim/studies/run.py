"""Adding replications until profit per night is known well enough."""

import math
from dataclasses import dataclass

from casino_sim.basics import limits, values
from casino_sim.basics.defaults import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.scenario import checks
from casino_sim.scenario.model import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.results import LedgerSink, RunResults, fill
from casino_sim.stats.summary import ratios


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


def run_to_precision(
    settings: Settings, target: Target, workers: Workers, ledger: LedgerSink | None
) -> tuple[RunResults, Precision]:
    cap = min(target.cap, checks.most_nights(settings) // settings.nights)
    seasons = RunResults(settings.model_copy(update={"replications": min(target.minimum, cap)}))
    done = 0
    while True:
        fill([seasons], workers, done + 1, ledger)
        done = seasons.settings.replications
        profit = ratios(seasons)["profit_per_night"].estimate()
        width, wanted = profit.half_width or 0.0, target.half_width(profit)
        reached = done > 1 and width <= wanted
        if reached or done >= cap:
            return seasons, Precision(reached, width, wanted, target.minimum, cap)
        # The half-width falls with the square root; the spread so far is itself uncertain.
        growth = min((width / wanted) ** 2 if wanted else math.inf, 3)
        seasons.grow(min(cap, max(done + 10, math.ceil(done * growth))))
