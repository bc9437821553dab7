"""`odds`, `replay` and `solve`: the game alone."""

from collections.abc import Sequence
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError, suggest
from casino_sim.commands.arguments import whole
from casino_sim.commands.choosing import chosen_deals, deals_for, read_strategies
from casino_sim.commands.job import Job
from casino_sim.execution.workers import Workers
from casino_sim.report.document import Document
from casino_sim.report.pages import odds as odds_page
from casino_sim.report.pages import replay as replay_page
from casino_sim.report.pages import solve as solve_page
from casino_sim.scenario.source import Source
from casino_sim.studies.odds import measure_odds
from casino_sim.studies.replay import play_games
from casino_sim.studies.solve import GOALS, solve_deals


def odds(
    variants: Sequence[Source], strategies: Sequence[Any] | None, *, deals: Any, first_deal: Any
) -> Job:
    """`variants` differ only in their rules. With no strategies named, the scenario's play."""
    all_settings = [variant.validate() for variant in variants]
    settings, rules = all_settings[0], list(dict.fromkeys(each.rules for each in all_settings))
    if strategies is None:
        specs = list({str(spec): spec for spec in settings.strategies}.values())
    else:
        specs = read_strategies(strategies)
    chosen = deals_for(specs, settings.seed, deals, first_deal)

    def work(workers: Workers, _: object) -> Document:
        return odds_page.document(measure_odds(rules, specs, settings.payouts, chosen, workers))

    return Job("odds", work)


def replay(source: Source, strategy: Any, *, deal: Any, decks: Any) -> Job:
    settings = source.validate()
    [spec] = read_strategies([strategy])
    chosen = chosen_deals(settings.seed, deal, decks)

    def work(workers: Workers, _: object) -> Document:
        games = play_games(settings.rules, spec, chosen, workers)
        which = f"deal {chosen.start}" if isinstance(chosen, range) else "decks from a file"
        return replay_page.document(games, spec.short_name, which, settings)

    return Job("replay", work)


def solve(
    source: Source, *, deal: Any, decks: Any, deals: Any, first_deal: Any, goal: str, budget: Any
) -> Job:
    settings, goal = source.validate(), goal.lower()
    if goal not in GOALS:
        raise InputError(f"there is no goal {goal!r}; {suggest(goal, GOALS)}")
    nodes = whole("--budget", budget, 1, limits.SOLVER_NODES)
    chosen = chosen_deals(settings.seed, deal, decks, deals, first_deal)

    def work(workers: Workers, _: object) -> Document:
        solved, games = solve_deals(settings, chosen, goal, nodes, deals is None, workers)
        return solve_page.document(solved, games, settings.payouts)

    return Job("solve", work)
