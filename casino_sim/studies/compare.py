"""Scenarios that met the same random numbers, and the paired differences between them."""

import functools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.errors import InputError, KeyPath
from casino_sim.execution.workers import Workers
from casino_sim.scenario.loading.python_values import as_json
from casino_sim.scenario.loading.size import check_total
from casino_sim.scenario.schema.keys import walk
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.cash_intervals import OfRuin
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.intervals import Share
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import NO_DIFFERENCES, PROFIT, differences
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge, widened
from casino_sim.studies.evaluate import evaluate, keeping_finished
from casino_sim.studies.run_rows import tidy_tables

MAX_SCENARIOS = 8  # As many as the charts have colours.


@dataclass(frozen=True)
class Comparison:
    labels: list[str]
    results: list[RunResults]
    summaries: list[Summary]
    differing_settings: dict[str, list[Any]]
    differences: list[dict[str, Estimate]]  # The difference of each later scenario from the first.
    best: int  # The most profitable scenario's index.
    from_best: dict[int, Estimate]  # Each other scenario's difference in profit from it.

    @property
    def points(self) -> list[Settings]:
        return [run.settings for run in self.results]

    @property
    def ties(self) -> list[int]:
        return [index for index, gap in self.from_best.items() if judge(gap).tie]

    def json(self) -> dict[str, Any]:
        names = self.labels
        runs = zip(names, self.summaries, strict=True)
        return summary_of(
            {
                "scenarios": [{"label": label, "summary": summary_of(run)} for label, run in runs],
                "best": {
                    "label": names[self.best],
                    "ties": [names[index] for index in self.ties],
                    "others": [
                        {"label": names[index], "difference": gap, "tie": judge(gap).tie}
                        for index, gap in self.from_best.items()
                    ],
                },
                "differing_settings": self.differing_settings,
                "differences": [
                    {"label": label, "baseline": names[0], **gaps}
                    for label, gaps in zip(names[1:], self.differences, strict=True)
                ],
            }
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        runs = zip(self.labels, self.summaries, [NO_DIFFERENCES, *self.differences], strict=True)
        rows = (
            {"scenario": label} | flat(summary.fields()) | flat(gaps, "difference_")
            for label, summary, gaps in runs
        )
        settings = [
            {"scenario": label} | {key: row[index] for key, row in self.differing_settings.items()}
            for index, label in enumerate(self.labels)
        ]
        return {"compare": rows} | tidy_tables(settings, self.summaries, self.results)


def most_profitable(runs: Sequence[RunResults], among: Iterable[int]) -> int:
    return max(among, key=lambda index: PROFIT.estimate(runs[index]).mean or 0)


def pairs_among(count: int) -> int:
    """Count the pairs of runs. Any pair might stand out by luck, so verdicts allow for all."""
    return math.comb(count, 2)


def one_of_many(metric: Metric, run: RunResults, baseline: RunResults, claims: int) -> Estimate:
    """Estimate a paired difference, widened so that this many intervals all hold at once."""
    gap = widened(metric.difference(run, baseline), min(run.seasons, baseline.seasons), claims)
    return gap.clipped(-1, 1) if isinstance(metric.interval, Share | OfRuin) else gap


def _is_an_empty_entry(path: KeyPath, value: Any) -> bool:
    """Whether this is a game or a night that is listed with no settings, which still counts."""
    return not value and len(path) == 2 and path[0] in ("games", "calendar")


def differing_settings(points: Sequence[Settings]) -> dict[str, list[Any]]:
    trees = [
        {
            ".".join(path): value
            for path, value in walk(settings.model_dump(exclude={"name"}))
            if not isinstance(value, dict | list) or _is_an_empty_entry(path, value)
        }
        for settings in points
    ]
    columns = {key: [as_json(tree.get(key)) for tree in trees] for keys in trees for key in keys}
    return {key: row for key, row in columns.items() if any(value != row[0] for value in row)}


def align(points: Sequence[Settings]) -> list[Settings]:
    """Give every scenario the first one's seed and replications, so that they pair."""
    if not 2 <= len(points) <= MAX_SCENARIOS:
        raise InputError(f"compare takes 2 to {MAX_SCENARIOS} scenarios, not {len(points)}")
    shared = {"seed": points[0].seed, "replications": points[0].replications}
    aligned = [settings.model_copy(update=shared) for settings in points]
    check_total(aligned)
    return aligned


def _conclude(labels: list[str], aligned: list[Settings], runs: list[RunResults]) -> Comparison:
    pairs = pairs_among(len(runs))
    first, *later = runs
    gaps = [
        differences(run, first) | {PROFIT.key: one_of_many(PROFIT, run, first, pairs)}
        for run in later
    ]
    best = most_profitable(runs, range(len(runs)))
    from_best = {
        index: one_of_many(PROFIT, run, runs[best], pairs)
        for index, run in enumerate(runs)
        if index != best
    }
    summaries = list(map(summarise, runs))
    return Comparison(labels, runs, summaries, differing_settings(aligned), gaps, best, from_best)


def compare_scenarios(labels: list[str], aligned: list[Settings], workers: Workers) -> Comparison:
    conclude = functools.partial(_conclude, labels, aligned)
    return conclude(evaluate(aligned, workers, watch=keeping_finished(conclude)))


@dataclass(frozen=True)
class SinceLastRun:
    """What was changed since an earlier run, and what that did: the new figures less the old."""

    before: Settings
    differing_settings: dict[str, list[Any]]
    paired_seasons: int | None  # None if the seeds differ, so that the runs share no luck.
    difference: dict[str, Estimate]

    def fields(self) -> dict[str, Any]:
        return {
            "differing_settings": self.differing_settings,
            "paired": self.paired_seasons is not None,
            "difference": self.difference,
        }


def on_shared_seasons(run: RunResults, other: RunResults) -> tuple[RunResults, RunResults]:
    """Cut two runs with one seed to the seasons that both have, so that they pair."""
    if run.settings.seed != other.settings.seed:
        return run, other
    shared = min(run.seasons, other.seasons)
    return run.first(shared), other.first(shared)


def since(
    earlier: RunResults, results: RunResults, edited_code: Mapping[str, list[str]]
) -> SinceLastRun | None:
    """Compare two finished runs as `compare` would. Returns None if their settings are the same."""
    before = earlier.settings
    if not (differing := differing_settings([before, results.settings]) | dict(edited_code)):
        return None
    results, earlier = on_shared_seasons(results, earlier)
    shared = results.seasons if before.seed == results.settings.seed else None
    return SinceLastRun(before, differing, shared, differences(results, earlier))
