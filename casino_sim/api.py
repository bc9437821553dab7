"""The studies as functions, for scripts and notebooks. docs/api.md describes them."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.basics.errors import InputWarning
from casino_sim.commands import decisions, games, scenarios
from casino_sim.commands.arguments import workers_for
from casino_sim.commands.job import Job
from casino_sim.commands.result import Result
from casino_sim.commands.run import run as run_command
from casino_sim.plugins.protocols import Strategy
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.public import Scenario
from casino_sim.studies.axes import axis_of

StrategyLike = str | type[Strategy] | Mapping[str, Any]
Decks = str | PathLike[str] | Iterable[str | Sequence[str]]


def _source_of(scenario: Any) -> Source:
    """A path or a dictionary will do for a scenario too."""
    if scenario is None:
        return Source.default()
    if not isinstance(scenario, Scenario):
        is_path = isinstance(scenario, str | PathLike)
        scenario = Scenario.load(scenario) if is_path else Scenario(scenario)
    source: Source = scenario._source
    return source


def _done(job: Job, jobs: int | None, scheduler: str | None = None) -> Result:
    for warning in job.warnings:
        warnings.warn(warning, InputWarning, stacklevel=3)
    with workers_for(jobs, scheduler) as workers:
        return Result(job.report(job.study(workers, None)))


def _several(specs: Any) -> list[Any]:
    return [specs] if isinstance(specs, str | type | Mapping) else list(specs)


def run(
    scenario: Scenario,
    *,
    ledger: bool = False,
    visits: bool = False,
    events: bool = False,
    precision: str | float | None = None,
    max_replications: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Simulate the parlour. `ledger`, `visits` and `events` each add a table, held in memory."""
    job = run_command(
        _source_of(scenario),
        ledger=ledger,
        visits=visits,
        events=events,
        precision=precision,
        max_replications=max_replications,
    )
    return _done(job, jobs, scheduler)


def odds(
    strategies: StrategyLike | Sequence[StrategyLike],
    scenario: Scenario | None = None,
    *,
    deals: int | None = None,
    first_deal: int | None = None,
    decks: Decks | None = None,
    rules: str | Sequence[str] = (),
    tables: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Play the same deals with each strategy, under the scenario's rules or each preset named."""
    base = _source_of(scenario)
    variants = [base.with_changes([("rules", name)], "") for name in _several(rules)] or [base]
    job = games.odds(
        variants,
        _several(strategies),
        deals=deals,
        first_deal=first_deal,
        decks=decks,
        tables=tables,
    )
    return _done(job, jobs, scheduler)


def replay(
    strategy: StrategyLike | Sequence[StrategyLike],
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: Decks | None = None,
    boards: bool = False,
    against: StrategyLike | None = None,
    budget: int | None = None,
    jobs: int | None = None,
) -> Result:
    """Play one deal, or some decks, keeping the moves. `against` adds a review of each game."""
    job = games.replay(
        _source_of(scenario),
        _several(strategy),
        deal=deal,
        decks=decks,
        boards=boards,
        against=against,
        budget=budget,
    )
    return _done(job, jobs)


def solve(
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: Decks | None = None,
    deals: int | None = None,
    first_deal: int | None = None,
    goal: Literal["win", "cards"] = "win",
    budget: int = SOLVER_BUDGET,
    boards: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Search with every card known. Give one of `deal`, `decks` and `deals`."""
    job = games.solve(
        _source_of(scenario),
        deal=deal,
        decks=decks,
        deals=deals,
        first_deal=first_deal,
        goal=goal,
        boards=boards,
        budget=budget,
    )
    return _done(job, jobs, scheduler)


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Any],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Run the scenario at each value of one or two dotted keys."""
    axes = [axis_of(key, values) for key, values in vary.items()]
    return _done(scenarios.sweep(_source_of(scenario), axes), jobs, scheduler)


def compare(
    scenarios: Mapping[str, Scenario], *, jobs: int | None = None, scheduler: str | None = None
) -> Result:
    """Run labelled scenarios on the same random numbers; differences are from the first."""
    sources = {str(label): _source_of(scenario) for label, scenario in scenarios.items()}
    return _done(scenarios.compare(sources), jobs, scheduler)


def price(
    scenario: Scenario,
    *,
    edge: str | float,
    adjust: Literal["per_card", "jackpot", "deck_price"] = "per_card",
    strategy: StrategyLike | None = None,
    deals: int | None = None,
    first_deal: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Find the payout or price that gives an edge, against the crowd or one strategy."""
    job = scenarios.price(
        _source_of(scenario),
        edge=edge,
        adjust=adjust,
        strategy=strategy,
        deals=deals,
        first_deal=first_deal,
    )
    return _done(job, jobs, scheduler)


def optimise(
    scenario: Scenario,
    vary: Mapping[str, Any],
    *,
    require: str | Sequence[str] = (),
    maximise: str | None = None,
    minimise: str | None = None,
    budget: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Search up to eight keys for the best point that meets the requirements, and confirm it."""
    job = decisions.optimise(
        _source_of(scenario),
        [axis_of(key, values) for key, values in vary.items()],
        require=_several(require),
        maximise=maximise,
        minimise=minimise,
        budget=budget,
    )
    return _done(job, jobs, scheduler)


optimize = optimise


def sensitivity(
    scenario: Scenario,
    vary: Mapping[str, Any] | None = None,
    *,
    by: str | float | None = None,
    figure: str | None = None,
    global_: bool = False,
    samples: int | None = None,
    replications: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Move each assumption, or each key of `vary` between two values, and rank the effects."""
    job = decisions.sensitivity(
        _source_of(scenario),
        list((vary or {}).items()),
        by=by,
        figure=figure,
        all_at_once=global_,
        samples=samples,
        replications=replications,
    )
    return _done(job, jobs, scheduler)
