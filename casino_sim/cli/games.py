"""Commands about the game alone: odds, replay and solve."""

import dataclasses
from typing import Annotated

from typer import Option

from casino_sim.basics.constants import HINDSIGHT_BUDGET, SOLVER_BUDGET
from casino_sim.cli import options as o


@o.with_shared("rules", "replications")
def odds(
    shared: o.Shared,
    scenario: o.OptionalScenario = None,
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="S...",
            help=f"{o.STRATEGY_HELP} Or ceiling. Else the scenario's, or the plain three.",
        ),
    ] = None,
    deals: o.Deals = None,
    first_deal: o.FirstDeal = None,
    decks: o.Decks = None,
    rules: Annotated[
        list[str] | None, Option(metavar="PRESET...", help="One or more rule presets.")
    ] = None,
    tables: Annotated[bool, Option("--tables", help="Print each return table too.")] = False,
) -> None:
    """Rank strategies, and give each one's return table.

    \b
    Example:
      casino-sim odds --strategy greedy --strategy mine.py:Mine --deals 20000
    """
    from casino_sim.commands import games

    presets: list[str | None] = [*rules] if rules else [None]
    variants = [dataclasses.replace(shared, rules=name).source(scenario) for name in presets]
    strategies = strategy or (None if scenario else games.PLAIN_STRATEGIES)
    shared.deliver(
        games.odds(
            variants, strategies, deals=deals, first_deal=first_deal, decks=decks, tables=tables
        )
    )


@o.with_shared("replications", "scheduler")
def replay(
    shared: o.Shared,
    scenario: o.OptionalScenario = None,
    strategy: Annotated[
        list[str] | None, Option(metavar="S...", help=f"{o.STRATEGY_HELP} Else greedy.")
    ] = None,
    deal: o.Deal = None,
    decks: o.Decks = None,
    boards: Annotated[
        bool, Option("--boards", help="Show every move, even of many decks.")
    ] = False,
    against: Annotated[
        str | None,
        Option(metavar="S", help="Show where it parts from this one, and the move that lost."),
    ] = None,
    budget: Annotated[
        str | None, Option(metavar="NODES", help=f"For --against; else {HINDSIGHT_BUDGET:,}.")
    ] = None,
) -> None:
    """Show games move by move.

    \b
    Example:
      casino-sim replay --strategy tips --deal 617
    """
    from casino_sim.commands import games

    job = games.replay(
        shared.source(scenario),
        strategy or ["greedy"],
        deal=deal,
        decks=decks,
        boards=boards,
        against=against,
        budget=budget,
    )
    shared.deliver(job)


@o.with_shared("replications")
def solve(
    shared: o.Shared,
    scenario: o.OptionalScenario = None,
    deal: o.Deal = None,
    deals: o.Deals = None,
    first_deal: o.FirstDeal = None,
    decks: o.Decks = None,
    goal: Annotated[
        str, Option(metavar="win|cards", help="Whether it can be won, or the most cards.")
    ] = "win",
    budget: Annotated[
        str, Option(metavar="NODES", help="Positions that a search may hold, at 45 bytes each.")
    ] = f"{SOLVER_BUDGET:,}",
    boards: Annotated[bool, Option("--boards", help="Show the line, move by move.")] = False,
) -> None:
    """Find what a player who sees every card can do.

    \b
    Example:
      casino-sim solve --deals 200 --goal cards --rules open-runs
    """
    from casino_sim.commands import games

    job = games.solve(
        shared.source(scenario),
        deal=deal,
        decks=decks,
        deals=deals,
        first_deal=first_deal,
        goal=goal,
        budget=budget,
        boards=boards,
    )
    shared.deliver(job)
