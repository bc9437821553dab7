"""`sweep`, `compare` and `price`: the parlour under several sets of terms."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

from casino_sim.basics.errors import InputError
from casino_sim.commands.choosing import deals_for, read_strategies
from casino_sim.commands.job import Job
from casino_sim.report.pages import compare as compare_page
from casino_sim.report.pages import price as price_page
from casino_sim.report.pages import sweep as sweep_page
from casino_sim.scenario.loading.source import Source
from casino_sim.studies import grid
from casino_sim.studies.axes import Axis
from casino_sim.studies.compare import align, compare_scenarios
from casino_sim.studies.evaluate import check_total
from casino_sim.studies.price import Goal, price_crowd, price_strategy
from casino_sim.studies.sweep import run_sweep


def sweep(source: Source, axes: Sequence[Axis]) -> Job:
    planned = grid.plan(source, axes)
    check_total(planned.points)
    return Job(
        "sweep",
        lambda workers, _: run_sweep(planned, workers),
        sweep_page.document,
        planned.warnings,
    )


def compare(sources: Mapping[str, Source]) -> Job:
    points, faults = [], []
    for source in sources.values():
        try:
            points.append(source.validate())
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    labels, aligned = list(sources), align(points)
    return Job(
        "compare",
        lambda workers, _: compare_scenarios(labels, aligned, workers),
        compare_page.document,
        [f"{label}: {warning}" for label, source in sources.items() for warning in source.warnings],
    )


def price(
    source: Source, *, edge: Any, adjust: str, strategy: Any, deals: Any, first_deal: Any
) -> Job:
    """Against the scenario's crowd, or one strategy on some deals."""
    settings = source.validate()
    goal = Goal.read(edge, adjust).for_payouts(settings.payouts)
    if strategy is None:
        if deals is not None or first_deal is not None:
            raise InputError("--deals goes with --strategy; for a crowd use --replications")
        study = functools.partial(price_crowd, settings, goal)
    else:
        [spec] = read_strategies([strategy])
        numbers = deals_for([spec], settings.seed, deals, first_deal)
        study = functools.partial(price_strategy, settings, goal, spec, numbers)
    return Job("price", lambda workers, _: study(workers), price_page.document, source.warnings)
