"""Each study from checked settings to its report. The command line and the API both call these."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from casino_sim.basics.errors import InputError
from casino_sim.canfield import deals
from casino_sim.canfield.rules import Rules
from casino_sim.execution.workers import Workers
from casino_sim.plugins.loading import StrategySpec
from casino_sim.plugins.players import rough_seconds
from casino_sim.report import pages
from casino_sim.report.document import Document
from casino_sim.scenario.choices import read_strategy, short_name
from casino_sim.scenario.grid import Grid
from casino_sim.scenario.model import Settings
from casino_sim.stats.results import LedgerSink, run_together
from casino_sim.studies import compare as comparison
from casino_sim.studies import price as pricing
from casino_sim.studies.odds import measure_odds
from casino_sim.studies.replay import play_games
from casino_sim.studies.run import Target, run_to_precision
from casino_sim.studies.solve import solve_deals
from casino_sim.studies.sweep import run_sweep

_DEFAULT_DEALS = (100_000, 20_000, 2_000, 200)
_DEFAULT_SECONDS = 40


def read_strategies(specs: Sequence[object]) -> list[StrategySpec]:
    strategies, faults = [], []
    for spec in specs:
        try:
            label = spec if isinstance(spec, str) else None
            strategies.append(replace(read_strategy(spec), label=label))
        except ValueError as error:
            faults.append(f"strategy {spec}: {error}")
    if faults:
        raise InputError("\n".join(faults))
    return strategies


def deals_for(
    strategies: Sequence[StrategySpec], settings: Settings, count: int | None, first: int | None
) -> range:
    """Without a count, as many as these strategies play in well under a minute."""
    if count is None:
        affordable = _DEFAULT_SECONDS / max(map(rough_seconds, strategies))
        count = next((size for size in _DEFAULT_DEALS if size <= affordable), _DEFAULT_DEALS[-1])
    return deals.consecutive(count, first, settings.seed)


def chosen_deals(
    settings: Settings, deal: int | None, decks: Path | None, count: int | None, first: int | None
) -> deals.Deals:
    if sum(way is not None for way in (deal, decks, count)) != 1:
        raise InputError("say what to play in one way: --deal N, --decks FILE or (solve) --deals N")
    if first is not None and count is None:
        raise InputError("--first-deal goes with --deals; for one deal use --deal")
    if decks is not None:
        return deals.from_file(decks, settings.seed)
    return deals.consecutive(
        1 if count is None else count, first if deal is None else deal, settings.seed
    )


def opponent(
    settings: Settings, spec: object, count: int | None, first: int | None
) -> tuple[StrategySpec, range] | None:
    """The strategy to price against and its deals; None for the scenario's crowd."""
    if spec is None:
        if count is not None or first is not None:
            raise InputError("--deals goes with --strategy; for a crowd use --replications")
        return None
    strategies = read_strategies([spec])
    return strategies[0], deals_for(strategies, settings, count, first)


def run(
    settings: Settings, target: Target | None, ledger: LedgerSink | None, workers: Workers
) -> Document:
    with workers:
        if target:
            seasons, precision = run_to_precision(settings, target, workers, ledger)
        else:
            seasons, precision = run_together([settings], workers, ledger)[0], None
    return pages.run.document(seasons, precision)


def odds(
    settings: Settings,
    variants: Sequence[Rules],
    strategies: Sequence[StrategySpec],
    numbers: range,
    workers: Workers,
) -> Document:
    distinct = list(dict.fromkeys(variants))
    with workers:
        result = measure_odds(distinct, strategies, settings.payouts, numbers, workers)
    return pages.odds.document(result)


def replay(
    settings: Settings, strategy: StrategySpec, chosen: deals.Deals, workers: Workers
) -> Document:
    with workers:
        games = play_games(settings.rules, strategy, chosen, workers)
    which = f"deal {chosen.start}" if isinstance(chosen, range) else "decks from a file"
    return pages.replay.document(games, short_name(strategy), which, settings)


def solve(
    settings: Settings,
    chosen: deals.Deals,
    goal: str,
    budget: int,
    keep_games: bool,
    workers: Workers,
) -> Document:
    with workers:
        solved, games = solve_deals(settings, chosen, goal, budget, keep_games, workers)
    return pages.solve.document(solved, games, settings.payouts)


def sweep(grid: Grid, workers: Workers) -> Document:
    comparison.check_total(grid.points)
    with workers:
        result = run_sweep(grid, workers)
    return pages.sweep.document(result)


def compare(labels: list[str], points: Sequence[Settings], workers: Workers) -> Document:
    with workers:
        result = comparison.compare_scenarios(labels, comparison.align(points), workers)
    return pages.compare.document(result)


def price(
    settings: Settings,
    goal: pricing.Goal,
    against: tuple[StrategySpec, range] | None,
    workers: Workers,
) -> Document:
    """Against the scenario's crowd, or one strategy on some deals."""
    with workers:
        if against:
            result = pricing.price_strategy(settings, goal, *against, workers)
        else:
            result = pricing.price_crowd(settings, goal, workers)
    return pages.price.document(result)
