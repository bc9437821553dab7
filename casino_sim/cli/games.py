"""Commands about the game alone: odds, replay and solve."""

from typing import Annotated

from typer import Option

from casino_sim.basics.constants import HINDSIGHT_BUDGET, SOLVER_BUDGET
from casino_sim.cli import options as o


def odds(
    scenario: o.OptionalScenario = None,
    strategy: Annotated[
        list[str] | None,
        Option(metavar="S...", help=f"{o.STRATEGY_HELP} Else the scenario's, or the plain three."),
    ] = None,
    deals: o.Deals = None,
    first_deal: o.FirstDeal = None,
    decks: o.Decks = None,
    rules: Annotated[
        list[str] | None, Option(metavar="PRESET...", help="One or more rule presets.")
    ] = None,
    tables: Annotated[bool, Option("--tables", help="Print each return table too.")] = False,
    changes: o.Set = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Rank strategies, and give each one's return table.

    \b
    Example:
      casino-sim odds --strategy greedy --strategy mine.py:Mine --deals 20000
    """
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import games
    from casino_sim.commands.arguments import workers_for

    presets: list[str | None] = [*rules] if rules else [None]
    variants = [read_source(scenario, changes, name, seed) for name in presets]
    strategies = strategy or (None if scenario else ["casual", "greedy", "tips"])
    job = games.odds(
        variants, strategies, deals=deals, first_deal=first_deal, decks=decks, tables=tables
    )
    with workers_for(jobs, scheduler) as workers:
        deliver(job, workers, out, as_json)


def replay(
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
    rules: o.Rules = None,
    changes: o.Set = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Show games move by move.

    \b
    Example:
      casino-sim replay --strategy tips --deal 1894
    """
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import games
    from casino_sim.commands.arguments import workers_for

    source = read_source(scenario, changes, rules, seed)
    job = games.replay(
        source,
        strategy or ["greedy"],
        deal=deal,
        decks=decks,
        boards=boards,
        against=against,
        budget=budget,
    )
    with workers_for(jobs) as workers:
        deliver(job, workers, out, as_json)


def solve(
    scenario: o.OptionalScenario = None,
    deal: o.Deal = None,
    deals: o.Deals = None,
    first_deal: o.FirstDeal = None,
    decks: o.Decks = None,
    goal: Annotated[
        str, Option(metavar="win|cards", help="Whether it can be won, or the most cards.")
    ] = "win",
    budget: Annotated[
        str, Option(metavar="NODES", help="Positions that a search may hold, at 120 bytes each.")
    ] = f"{SOLVER_BUDGET:,}",
    boards: Annotated[bool, Option("--boards", help="Show the line, move by move.")] = False,
    rules: o.Rules = None,
    changes: o.Set = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Find what a player who sees every card can do.

    \b
    Example:
      casino-sim solve --deals 200 --goal cards --rules open-runs
    """
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import games
    from casino_sim.commands.arguments import workers_for

    source = read_source(scenario, changes, rules, seed)
    job = games.solve(
        source,
        deal=deal,
        decks=decks,
        deals=deals,
        first_deal=first_deal,
        goal=goal,
        budget=budget,
        boards=boards,
    )
    with workers_for(jobs, scheduler) as workers:
        deliver(job, workers, out, as_json)
