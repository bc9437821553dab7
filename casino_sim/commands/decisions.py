"""`sweep`, `compare`, `price`, `optimise` and `sensitivity`: a scenario under many settings."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from casino_sim.basics import limits, values
from casino_sim.basics.errors import (
    InputError,
    bad_argument,
)
from casino_sim.commands import Job
from casino_sim.commands.arguments import deals_for, optional_whole, read_strategies
from casino_sim.execution.workers import Workers
from casino_sim.report.folder import Draft
from casino_sim.report.pages import compare as compare_page
from casino_sim.report.pages import optimise as optimise_page
from casino_sim.report.pages import price as price_page
from casino_sim.report.pages import sensitivity as sensitivity_page
from casino_sim.report.pages import sweep as sweep_page
from casino_sim.scenario.loading import size
from casino_sim.scenario.loading.source import Source, validate_all
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.metrics import (
    BANKROLL_NEEDED,
    PROFIT,
    RUIN,
    Metric,
    read_metric,
)
from casino_sim.studies import sensitivity as varying
from casino_sim.studies.compare import align, compare_scenarios
from casino_sim.studies.evaluate import check_total
from casino_sim.studies.factors import FactorRange, assumed_factors, read_factors
from casino_sim.studies.grid import Axis, plan, varied
from casino_sim.studies.optimise import study as optimising
from casino_sim.studies.optimise.requirements import Requirement
from casino_sim.studies.optimise.space import SearchSpace
from casino_sim.studies.optimise.trials import Objective
from casino_sim.studies.price import MAX_ROUNDS, Goal, price_crowd, price_strategy
from casino_sim.studies.sizing import Forecaster, largest_points
from casino_sim.studies.sweep import run_sweep


def sweep(source: Source, axes: Sequence[Axis]) -> Job:
    planned = plan(source, axes)
    check_total(planned.points)
    first = source.with_changes([(axis.key, axis.values[0]) for axis in axes], "vary")
    return Job(
        "sweep",
        lambda workers, _: run_sweep(planned, workers),
        sweep_page.document,
        planned.warnings,
        door_logs=first.door_logs,
        inputs=planned.files,
    )


def compare(sources: Mapping[str, Source]) -> Job:
    aligned = align(validate_all(sources.values()))
    return Job(
        "compare",
        lambda workers, _: compare_scenarios(list(sources), aligned, workers),
        compare_page.document,
        [f"{label}: {warning}" for label, source in sources.items() for warning in source.warnings],
        door_logs={
            f"{label}: {key}": fit
            for label, source in sources.items()
            for key, fit in source.door_logs.items()
        },
        inputs=[path for source in sources.values() for path in source.files],
    )


def _check_rounds(settings: Settings) -> list[str]:
    """Each round of the search for a price is a whole run, and it needs two. Returns warnings."""
    check_total([settings] * 2, "the two runs that a price takes, at the least,")
    rounds = size.most_nights(settings) // (settings.nights * settings.replications)
    warning = (
        f"The limits on one command leave room for only {rounds} of the search's {MAX_ROUNDS} "
        "runs. If it does not settle, use fewer replications."
    )
    return [warning] if rounds < MAX_ROUNDS else []


def price(
    source: Source, *, edge: Any, adjust: str, strategy: Any, deals: Any, first_deal: Any
) -> Job:
    """Against the scenario's crowd, or one strategy on some deals."""
    source = source if strategy is None else source.with_any_crowd()
    settings = source.validate()
    goal = Goal.read(edge, adjust).for_payouts(settings.payouts)
    warnings = source.warnings
    if strategy is None:
        if deals is not None or first_deal is not None:
            raise InputError("`deals` goes with `strategy`; for a crowd use `replications`")
        warnings += _check_rounds(settings)
        study = functools.partial(price_crowd, settings, goal)
    else:
        [spec] = read_strategies([strategy], or_ceiling=True)
        numbers = deals_for([spec], settings.seed, deals, first_deal)
        games = len(numbers) * (MAX_ROUNDS + 1)
        if spec.reads_paytable and games > limits.TOTAL_DECKS:
            raise InputError(
                f"{spec.short_name} plays afresh at each payout tried, which may be {games:,} "
                f"games, over the limit of {limits.TOTAL_DECKS:,}; use fewer `deals`"
            )
        study = functools.partial(price_strategy, settings, goal, spec, numbers)
    return Job(
        "price",
        lambda workers, _: study(workers),
        price_page.document,
        warnings,
        door_logs=source.door_logs,
        inputs=[*source.files, *([] if strategy is None else spec.paths)],
    )


_RUNS_IN_A_BUDGET = 8
_USUAL_BUDGET_AT_LEAST = 200
_USUAL_MOVE = 0.2
_POINTS_SIZED = 16


def optimise(
    source: Source,
    axes: Sequence[Axis],
    *,
    require: Sequence[str],
    maximise: str | None,
    minimise: str | None,
    budget: Any,
) -> Job:
    settings = source.validate()
    if maximise and minimise:
        raise InputError("give `maximise` or `minimise`, not both; `require` bounds other figures")
    metric = read_metric(
        minimise or maximise or PROFIT.key, settings, "minimise" if minimise else "maximise"
    )
    objective = Objective(
        metric, not minimise, [Requirement.read(text, settings) for text in require]
    )
    usual = max(_RUNS_IN_A_BUDGET * settings.replications, _USUAL_BUDGET_AT_LEAST)
    seasons = optional_whole("budget", budget, optimising.LEAST_BUDGET, limits.REPLICATIONS)
    seasons = seasons or min(usual, limits.REPLICATIONS)
    space = SearchSpace(source, axes)
    optimising.check_some_allowed(space, objective)
    largest = largest_points(source, {axis.key: axis.values for axis in axes}, skips_invalid=True)
    # The search may spend nearly all of its budget on any one point.
    costliest = [point.with_seasons(seasons) for point in (settings, *largest)]
    check_total(
        [min(costliest, key=lambda point: size.most_nights(point) / point.nights)],
        f"the {seasons:,} seasons of the `budget`, at the largest point,",
    )

    def study(workers: Workers, _: Draft | None) -> optimising.Optimum:
        forecaster = Forecaster(workers)
        for point in costliest:
            forecaster.check([point])
        return optimising.optimise(space, objective, seasons, workers)

    return Job(
        "optimise",
        study,
        optimise_page.document,
        space.warnings,
        [optimise_page.BEST],
        door_logs=source.door_logs,
        inputs=source.files,
    )


def _factors(
    source: Source, ranges: Sequence[tuple[str, Any]], by: Any, metric: Metric
) -> list[FactorRange]:
    if ranges and by is not None:
        raise InputError("`by` moves the scenario's assumptions; with `vary`, give each its range")
    if ranges:
        return read_factors(source, ranges)
    try:
        share = _USUAL_MOVE if by is None else values.fraction(by, 0.001, 1)
    except ValueError:
        raise bad_argument("by", "write a share from 0.1% to 100%, as in 20% or 0.2") from None
    factors = assumed_factors(source, share, ["house.bankroll"] if metric == RUIN else [])
    if not factors:
        raise InputError("no assumption of this scenario can be moved; give ranges with `vary`")
    return factors


def sensitivity(
    source: Source,
    ranges: Sequence[tuple[str, Any]],
    *,
    by: Any,
    figure: str | None,
    all_at_once: bool,
    samples: Any,
    replications: Any,
) -> Job:
    settings = source.validate()
    chosen = read_metric(figure or PROFIT.key, settings, "figure")
    factors = _factors(source, ranges, by, chosen)
    usual = settings.replications if ranges else varying.economical_seasons(settings, len(factors))
    seasons = optional_whole("replications", replications, 1, limits.REPLICATIONS) or usual
    points = varying.tornado_points(source, factors, seasons)
    check_total(points)
    asked = optional_whole("samples", samples, 4, limits.SOBOL_SAMPLES)
    rows = varying.whole_sobol_size(
        asked or min(varying.usual_samples(settings, len(factors)), limits.SOBOL_SAMPLES)
    )
    if asked and not all_at_once:
        raise InputError("`samples` goes with `global_`; without it, use `replications`")
    corners: list[Settings] = []
    whole_study = points
    if all_at_once:
        if chosen == BANKROLL_NEEDED:
            raise InputError(f"`global_` needs a figure that one season has; use {RUIN.key}")
        corners = _check_together(source, factors)
        whole_study = points + _spread_over(source, factors, 2 * rows * (len(factors) + 2))
        check_total(whole_study, "with these `samples`, the seasons")

    def study(workers: Workers, _: Draft | None) -> varying.Sensitivity:
        forecaster = Forecaster(workers)
        for sized in (whole_study, *([corner] for corner in corners)):
            forecaster.check(sized)
        found = varying.one_at_a_time(points, factors, chosen, workers)
        return varying.all_at_once(found, source, rows, workers) if all_at_once else found

    return Job(
        "sensitivity",
        study,
        sensitivity_page.document,
        source.warnings,
        door_logs=source.door_logs,
        inputs=source.files,
    )


def _check_together(source: Source, factors: Sequence[FactorRange]) -> list[Settings]:
    """Ranges clash at a corner: all high, one high and the others low, or where nights are largest.

    Returns the corners of the last kind, with one season each.
    """
    lows = [factor.change(factor.low) for factor in factors]
    highs = [factor.change(factor.high) for factor in factors]
    varied(source, [highs, *([*lows, high] for high in highs)])
    ends = {key: [low, high] for (key, low), (_, high) in zip(lows, highs, strict=True)}
    return largest_points(source.with_changes([("replications", 1)]), ends, skips_invalid=False)


def _spread_over(source: Source, factors: Sequence[FactorRange], seasons: int) -> list[Settings]:
    """A few points from all over the ranges, which share the seasons: the work of the real ones."""
    evenly = (np.arange(_POINTS_SIZED) + 0.5) / _POINTS_SIZED
    rows = np.random.default_rng(0).permuted(np.tile(evenly, (len(factors), 1)), axis=1).T
    changes = (
        [factor.change(factor.at(quantile)) for factor, quantile in zip(factors, row, strict=True)]
        for row in rows.tolist()
    )
    return [point.with_seasons(seasons // _POINTS_SIZED) for point in varied(source, changes)]
