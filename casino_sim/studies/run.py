"""One scenario, for a set number of seasons or to a precision, and the nights worth watching."""

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from casino_sim.basics import limits, values
from casino_sim.basics.constants import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import bad_argument
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.plans import plan_season
from casino_sim.parlour.records import Values
from casino_sim.parlour.season import Season
from casino_sim.parlour.trace import NightTrace
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import Accumulator, RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.studies import run_rows
from casino_sim.studies.compare import SinceLastRun
from casino_sim.studies.demand import most_seasons
from casino_sim.studies.evaluate import Records, evaluate
from casino_sim.studies.history import History
from casino_sim.studies.night_games import add_games
from casino_sim.studies.tasks import ReplayTask, replay_chunk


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
            raise bad_argument("precision", f"{error} (it takes 2%, say, or dollars)") from None
        cap = max(PRECISION_CAP, minimum or 0) if cap is None else cap
        minimum = max(2, minimum or 0, min(PRECISION_MINIMUM, cap))
        if not minimum <= cap <= limits.REPLICATIONS:
            cure = f"use {minimum} to {limits.REPLICATIONS}"
            raise bad_argument("max_replications", f"is {cap}; {cure}")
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


class RepresentativeNight(NamedTuple):
    kind: str  # Typical, best or worst.
    replication: int
    night: int


@dataclass(frozen=True)
class Run:
    results: RunResults
    precision: Precision | None = None
    traces: Mapping[RepresentativeNight, NightTrace] = field(default_factory=dict)
    since_last_run: SinceLastRun | None = None
    is_from_elsewhere: bool = False  # Whether that last run is in another folder than this one.
    history: History | None = None  # Of its folder, if that keeps one.
    # The rows of each record, if they are held in memory and not streamed.
    records: Mapping[str, list[Values]] = field(default_factory=dict)

    @functools.cached_property
    def summary(self) -> Summary:
        return summarise(self.results)

    def json(self) -> dict[str, Any]:
        precision = {"precision": self.precision} if self.precision else {}
        return summary_of(self.summary, precision, {"since_last_run": self.since_last_run})

    def tables(self) -> dict[str, Iterable[Row]]:
        results = self.results
        types = self.summary.fields()["gamblers"].items()
        return {
            "nights": run_rows.night_rows(results),
            "hours": run_rows.hour_rows(results),
            **({"weekdays": run_rows.weekday_rows(results)} if results.settings.calendar else {}),
            "gamblers": ({"type": name} | flat(figures) for name, figures in types),
            **run_rows.tidy_tables([{}], [self.summary], [results]),
            **({"history": self.history.rows()} if self.history else {}),
            **{name: run_rows.record_rows(name, rows) for name, rows in self.records.items()},
        }


def run_seasons(
    settings: Settings, workers: Workers, records: Records, earlier: RunResults | None = None
) -> RunResults:
    """Simulate the scenario's replications, apart from any that `earlier` already holds."""

    def so_far(growing: Accumulator) -> RunResults:
        if not earlier:
            return growing.results()
        return earlier.followed_by(growing.results()) if growing.seasons_done else earlier

    def headlines(results: RunResults) -> dict[str, Estimate]:
        return {metric.key: metric.estimate(results) for metric in (PROFIT, HOUSE_EDGE)}

    def show(growing: list[Accumulator]) -> None:
        progress.offer(lambda: headlines(so_far(growing[0])))
        if growing[0].seasons_done:
            progress.keep(lambda: Run(so_far(growing[0])))

    seasons = range(earlier.seasons + 1 if earlier else 1, settings.replications + 1)
    [results] = evaluate([settings], workers, seasons, records=records, watch=show)
    return earlier.followed_by(results) if earlier else results


def run_to_precision(settings: Settings, target: Target, workers: Workers, records: Records) -> Run:
    """Add replications until profit per night is known well enough."""
    cap = min(target.cap, most_seasons(settings, workers, GameCache()))
    size = min(target.minimum, cap)
    results = None
    while True:
        results = run_seasons(settings.with_seasons(size), workers, records, results)
        profit = PROFIT.estimate(results)
        width = profit.margin or 0.0
        wanted = target.half_width(profit)
        reached = size > 1 and width <= wanted
        if reached or size >= cap:
            return Run(results, Precision(reached, width, wanted, target.minimum, cap))
        # The half-width falls with the square root; the spread so far is itself uncertain.
        growth = min((width / wanted) ** 2 if wanted else math.inf, 3)
        size = min(cap, max(size + 10, math.ceil(size * growth)))


def run_scenario(
    settings: Settings, target: Target | None, workers: Workers, records: Records | list[str]
) -> Run:
    """Run its replications, or as many as the target takes. Records given by name are held."""
    held: dict[str, list[Values]] = {}
    if not isinstance(records, Records):
        held = {name: [] for name in records}
        records = Records(records, keep=lambda name, rows: held[name].extend(rows))
    if target:
        return replace(run_to_precision(settings, target, workers, records), records=held)
    return Run(run_seasons(settings, workers, records), records=held)


def representative_nights(results: RunResults) -> list[RepresentativeNight]:
    """Pick the median, best and worst of the open nights, by their profit."""
    is_open = np.array(results.settings.open_by_night)
    places = np.argwhere(np.broadcast_to(is_open, results.nights.shape))
    order = np.argsort(results.open_profits.ravel(), kind="stable")
    ranks = {"typical": len(order) // 2, "best": -1, "worst": 0} if len(order) else {}
    return [
        RepresentativeNight(kind, *(places[order[rank]] + 1).tolist())
        for kind, rank in ranks.items()
    ]


def can_be_watched(results: RunResults, chosen: RepresentativeNight) -> bool:
    totals = results.nights[chosen.replication - 1, chosen.night - 1]
    night = results.settings.schedule[chosen.night - 1]
    return bool(
        totals["arrivals"] + totals["decks"] + night.breaks_taken <= limits.DECKS_WATCHED
        and sum(period.croupiers for period in night.roster) <= limits.TABLES_WATCHED
    )


def _replay_tasks(results: RunResults, chosen: list[RepresentativeNight]) -> list[ReplayTask]:
    plan = plan_season(results.settings, results.demand.curves)
    tasks: dict[object, ReplayTask] = {}
    for _, replication, night in chosen:
        season = Season(plan, replication)
        if results.settings.nights_are_linked:
            tasks.setdefault(replication, ReplayTask(season, [])).nights.append(night)
        else:
            season.skip_to(night, int(results.opening_balances[replication - 1, night - 1]))
            tasks[replication, night] = ReplayTask(season, [night])
    return list(tasks.values())


def with_traces(run: Run, workers: Workers) -> Run:
    """Trace each representative night, unless it is too large or a plug-in does not repeat it.

    Random numbers are keyed, so a night played again is the very same night. That spares the run
    from keeping the events of every night in case it should prove the best.
    """
    results = run.results
    chosen = [night for night in representative_nights(results) if can_be_watched(results, night)]
    tasks = _replay_tasks(results, chosen)
    if not tasks:
        return run
    plan = tasks[0].season.plan
    traced: dict[tuple[int, int], NightTrace] = {}
    step = functools.partial(replay_chunk, games=GameCache())
    for traces in workers.follow(step, tasks, setup_for(plan.players, plan.policies)):
        traced |= traces
        progress.advance(0)  # A chance for whoever listens to stop the work.

    def repeats(night: RepresentativeNight) -> bool:
        trace = traced[night.replication, night.night]
        totals = results.nights[night.replication - 1, night.night - 1]
        return (trace.closing_balance, len(trace.sales)) == (totals["balance"], totals["decks"])

    repeated = {night: traced[night.replication, night.night] for night in chosen if repeats(night)}
    add_games(repeated.values(), plan, workers)
    return replace(run, traces=repeated)
