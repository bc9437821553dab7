"""`odds`, `replay` and `solve`: the game alone."""

import functools
from collections.abc import Sequence
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.constants import HINDSIGHT_BUDGET
from casino_sim.basics.errors import (
    InputError,
    suggest,
)
from casino_sim.canfield.cards import Deals
from casino_sim.commands import Job
from casino_sim.commands.arguments import (
    chosen_deals,
    deals_for,
    inputs_of,
    optional_whole,
    read_strategies,
    whole,
)
from casino_sim.report.pages import odds as odds_page
from casino_sim.report.pages import replay as replay_page
from casino_sim.report.pages import solve as solve_page
from casino_sim.scenario.loading.source import Source
from casino_sim.studies.odds import measure_odds
from casino_sim.studies.replay import replay_games
from casino_sim.studies.solve import GOALS, solve_deals

PLAIN_STRATEGIES = ("casual", "greedy", "tips")


def odds(
    variants: Sequence[Source],
    strategies: Sequence[Any] | None,
    *,
    deals: Any,
    first_deal: Any,
    decks: Any,
    tables: bool,
) -> Job:
    """`variants` differ only in their rules. With no strategies named, the scenario's play."""
    if strategies is None and not variants[0].has_crowd:
        strategies = PLAIN_STRATEGIES
    variants = [variant.with_any_crowd() for variant in variants]
    all_settings = [variant.validate() for variant in variants]
    settings = all_settings[0]
    rules = list(dict.fromkeys(each.rules for each in all_settings))
    if strategies is None:
        specs = list({str(spec): spec for spec in settings.strategies}.values())
    else:
        specs = read_strategies(strategies, or_ceiling=True)
    if decks is None:
        chosen: Deals = deals_for(specs, settings.seed, deals, first_deal)
    else:
        chosen = chosen_deals(settings, None, decks, deals, first_deal)
    if (games := len(chosen) * len(specs) * len(rules)) > limits.TOTAL_DECKS:
        over = f"over the limit of {limits.TOTAL_DECKS:,}; use fewer `deals`"
        raise InputError(f"with every strategy and set of rules that is {games:,} games, {over}")
    return Job(
        "odds",
        lambda workers, _: measure_odds(rules, specs, settings.payouts, chosen, workers),
        functools.partial(odds_page.document, tables=tables),
        variants[0].warnings,
        inputs=inputs_of(variants[0], specs, decks),
    )


def replay(
    source: Source,
    strategies: Sequence[Any],
    *,
    deal: Any,
    decks: Any,
    boards: bool,
    against: Any,
    budget: Any,
) -> Job:
    source = source.with_any_crowd()
    settings = source.validate()
    specs = read_strategies([*strategies, *filter(None, [against])])
    chosen = chosen_deals(settings, deal, decks)
    nodes = optional_whole("budget", budget, 1, limits.SOLVER_NODES)
    if nodes and not against:
        raise InputError("`budget` is for the solver, which only `against` asks")
    if against and specs[-1].short_name in [spec.short_name for spec in specs[:-1]]:
        raise InputError(f"`against` {against} is the strategy being replayed; name another")
    nodes = (nodes or HINDSIGHT_BUDGET) if against else None
    return Job(
        "replay",
        lambda workers, _: replay_games(settings, specs, chosen, nodes, workers),
        functools.partial(replay_page.document, boards=boards or len(chosen) == 1),
        source.warnings,
        inputs=inputs_of(source, specs, decks),
    )


def solve(
    source: Source,
    *,
    deal: Any,
    decks: Any,
    deals: Any,
    first_deal: Any,
    goal: str,
    budget: Any,
    boards: bool,
) -> Job:
    source = source.with_any_crowd()
    settings = source.validate()
    goal = goal.lower()
    if goal not in GOALS:
        raise InputError(f"there is no goal {goal!r}; {suggest(goal, GOALS)}")
    nodes = whole("budget", budget, 1, limits.SOLVER_NODES)
    chosen = chosen_deals(settings, deal, decks, deals, first_deal)
    if boards and deals is not None:
        raise InputError("`boards` goes with `deal` or `decks`; `deals` keeps no lines")
    return Job(
        "solve",
        lambda workers, _: solve_deals(settings, chosen, goal, nodes, deals is None, workers),
        lambda found: solve_page.document(found[0], found[1], settings, boards),
        source.warnings,
        inputs=inputs_of(source, [], decks),
    )
