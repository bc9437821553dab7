"""Scenarios that met the same random numbers, and the paired differences between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.scenario.loading.python_values import as_json
from casino_sim.scenario.schema.keys import walk
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import (
    differences,
)
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.studies.evaluate import check_total, evaluate, keeping_finished

MAX_SCENARIOS = 8  # As many as the charts have colours.


@dataclass(frozen=True)
class Comparison:
    labels: list[str]
    results: list[RunResults]
    summaries: list[Summary]
    differing_settings: dict[str, list[Any]]
    differences: list[dict[str, Estimate]]  # Of each later scenario from the first.


def _differing(points: Sequence[Settings]) -> dict[str, list[Any]]:
    trees = [
        {
            ".".join(path): value
            for path, value in walk(settings.model_dump(exclude={"name"}))
            if not (value and isinstance(value, dict | list))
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


def compare_scenarios(labels: list[str], aligned: list[Settings], workers: Workers) -> Comparison:
    def compared(studies: list[RunResults]) -> Comparison:
        gaps = [differences(study, studies[0]) for study in studies[1:]]
        return Comparison(labels, studies, list(map(summarise, studies)), _differing(aligned), gaps)

    return compared(evaluate(aligned, workers, watch=keeping_finished(compared)))
