"""Seasons under one staff, with the service in each hour of each kind of night."""

import functools
from dataclasses import dataclass

import numpy as np

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.loading import size
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import shares
from casino_sim.stats.estimates import Estimate, Floats, Ratio
from casino_sim.stats.results import RunResults
from casino_sim.studies.evaluate import Records, evaluate
from casino_sim.studies.roster.problem import Problem
from casino_sim.studies.roster.tally import CLOSED, SeatingCounts, tally


@dataclass(frozen=True, eq=False)
class StaffTrial:
    """Some seasons under one staff. A `kind` is an index into the problem's kinds of night."""

    problem: Problem
    seasons: range
    results: RunResults
    wanting: Floats  # The arrivals who wanted a croupier, by season, kind and hour of arrival.
    in_time: Floats
    table_minutes: Floats  # The minutes at tables in all the seasons, by kind and period.

    def nights_of(self, kind: int) -> int:
        return len(self.seasons) * len(self.problem.kinds[kind].nights)

    def seated_in_time(self, kind: int) -> list[Estimate]:
        """Estimate, for each hour, the share of arrivals who are seated in time."""
        has_memory = self.problem.settings.has_memory
        independent = len(self.seasons) if has_memory else self.nights_of(kind)
        return [
            shares.share(Ratio(seated, came), min(independent, int(came.sum())), came.sum())
            for seated, came in zip(self.in_time[:, kind].T, self.wanting[:, kind].T, strict=True)
        ]

    def tables_in_use(self, kind: int) -> Floats:
        """Return the mean number of tables in use in each period."""
        minutes = self.nights_of(kind) * np.diff(self.problem.period_edges)
        return np.asarray(self.table_minutes[kind] / minutes)

    def profits(self, kinds: list[int]) -> Floats:
        """Return each season's profit on those kinds of night."""
        places = [place for kind in kinds for place in self.problem.kinds[kind].nights]
        nights = self.results.nights[:, places]
        return np.asarray(nights["profit"].sum(axis=1), float)


class Simulator:
    def __init__(self, problem: Problem, workers: Workers) -> None:
        self.problem = problem
        self.seasons_used = 0
        self._workers = workers
        self._games = GameCache(remembers=True)
        kind_of_night = np.full(problem.settings.nights, CLOSED)
        for index, kind in enumerate(problem.kinds):
            kind_of_night[kind.nights] = index
        self._tally = functools.partial(
            tally,
            kind_of_night=kind_of_night.tolist(),
            hour_edges=problem.hour_edges.tolist(),
            period_edges=problem.period_edges.tolist(),
            within=problem.within,
        )

    def run(self, settings: Settings, seasons: range) -> StaffTrial:
        if faults := size.oversize(settings.with_seasons(len(seasons))):
            raise InputError(f"with enough croupiers, {faults[0].worded({})}")
        problem = self.problem
        wanting = np.zeros((len(seasons), len(problem.kinds), problem.hours))
        in_time = np.zeros_like(wanting)
        table_minutes = np.zeros((len(problem.kinds), len(problem.hour_of)))

        def keep(_: str, counted: SeatingCounts | None) -> None:
            if counted:
                season = seasons.index(counted.replication)
                wanting[season] += counted.wanting
                in_time[season] += counted.in_time
                table_minutes[:] += counted.table_minutes

        records = Records(["visits"], self._tally, keep)
        [results] = evaluate([settings], self._workers, seasons, games=self._games, records=records)
        self.seasons_used += len(seasons)
        return StaffTrial(problem, seasons, results, wanting, in_time, table_minutes)
