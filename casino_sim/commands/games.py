"""`odds`, `playbook`, `replay` and `solve`: the game alone."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any

from casino_sim.basics import limits
from casino_sim.basics.constants import HINDSIGHT_BUDGET, SOLVER_BUDGET
from casino_sim.basics.errors import InputError, suggest
from casino_sim.commands.declaration import (
    A_STRATEGY,
    ByRows,
    Deal,
    Deals,
    Decks,
    EdgePrecision,
    FirstDeal,
    Jobs,
    OfTheGame,
    Option,
    Player,
    Preset,
    Question,
    Scheduler,
    Seed,
    WhichGame,
    Whole,
    command,
)

if TYPE_CHECKING:
    from casino_sim.commands.job import Job

_PLAIN_STRATEGIES = ("casual", "greedy", "tips")


@command(
    Question.PLAY,
    "--strategy greedy --strategy mine.py:Mine --deals 20000",
    "odds.csv return_table.csv edge_by_strategy.png cards_placed.png gambler_bankroll.png",
    needs_out=True,
)
def odds(
    strategies: Annotated[
        Player | Sequence[Player] | None,
        Option(
            f"{A_STRATEGY} Or ceiling. Else the scenario's, or the plain three.",
            "S...",
            ["--strategy"],
            repeats=True,
        ),
    ] = None,
    scenario: OfTheGame = None,
    *,
    game: WhichGame = "main",
    deals: Deals = None,
    precision: EdgePrecision = None,
    first_deal: FirstDeal = None,
    decks: Decks = None,
    by_rows: ByRows = False,
    rules: Annotated[
        str | Sequence[str], Option("One or more rule presets.", "PRESET...", repeats=True)
    ] = (),
    tables: Annotated[bool, Option("Print each return table and purse too.")] = False,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Rank strategies on the same deals, and give each one's return table.

    Returns:
        A `Result`, whose `summary` has each of the `strategies`, and their `comparisons`.

    Example:
        >>> import casino_sim
        >>> found = casino_sim.odds(["casual", "greedy"], deals=1000, jobs=1).summary
        >>> [player["rank"] for player in found["strategies"]]
        [2, 1]
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.plugins.spec import distinct
    from casino_sim.report.pages import odds as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.odds import measure_odds, seconds_a_deal

    source = source_of(scenario)
    is_unchosen = strategies is None
    if strategies is None and not source.has_crowd:
        strategies = _PLAIN_STRATEGIES
    sources = [source.with_preset(preset) for preset in arguments.several(rules)] or [source]
    variants = [arguments.chosen_game(each, game) for each in sources]
    terms = {each.rules: each.payouts for _, each in variants}
    source, one_game = variants[0]
    if strategies is None:
        specs = distinct(one_game.strategies)
    else:
        specs = arguments.read_strategies(arguments.several(strategies), or_ceiling=True)
    sampling = arguments.sampling_of(deals, precision)
    notes: list[str] = []
    if decks is None and not by_rows:
        seconds = seconds_a_deal(terms, specs)
        chosen: Sequence[Any] = arguments.deals_for(sampling, seconds, one_game.seed, first_deal)
    elif precision is None:
        chosen, notes = arguments.chosen_deals(one_game, None, decks, by_rows, deals, first_deal)
        sampling = arguments.sampling_of(len(chosen), None)
    else:
        raise InputError("all of `decks` are played, so `precision` cannot go with it")
    if (games := len(chosen) * len(specs) * len(terms)) > limits.TOTAL_DECKS:
        over = f"over the limit of {limits.TOTAL_DECKS:,}; use fewer `deals`"
        raise InputError(f"with every strategy and set of rules that is {games:,} games, {over}")
    return Job(
        source,
        lambda workers, _: measure_odds(terms, specs, chosen, sampling, workers),
        partial(
            page.document, rules=list(terms), players=specs, tables=tables, is_unchosen=is_unchosen
        ),
        variants=[each for each, _ in variants],
        own_notes=notes,
        own_inputs=arguments.files_of(specs, decks),
        is_of_parlour=False,
    )


@command(Question.PLAY, "--rules vegas --lines 10", "playbook.yaml playbook.csv playbook.png")
def playbook(
    scenario: OfTheGame = None,
    *,
    game: WhichGame = "main",
    lines: Annotated[Whole, Option("The most lines that it may have.")] = 16,
    start: Annotated[
        str | PathLike[str] | None, Option("A playbook to improve; else one of ours.", "FILE")
    ] = None,
    budget: Annotated[
        Whole | None, Option("Games for the search; else about a minute's worth.", "GAMES")
    ] = None,
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Search for the best strategy that fits on a card.

    Returns:
        A `Result`, whose `summary` has the `mean_payout`, and the `lines` with what each is worth.

    Example:
        >>> import casino_sim
        >>> found = casino_sim.playbook(rules="one-pass", lines=3, budget=1000, jobs=1).summary
        >>> all(line["worth"]["low"] > 0 for line in found["lines"])
        True
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.options import game_options
    from casino_sim.report.pages import playbook as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.scenario.schema.choices import read_playbook
    from casino_sim.studies.playbook import study

    source, one_game = arguments.chosen_game(source_of(scenario), game)
    given = None if start is None else read_playbook(str(start))
    games = arguments.optional_whole("budget", budget, 1, limits.TOTAL_DECKS)
    brief = study.Brief(
        one_game,
        given.playbook if given else study.usual_start(one_game.rules),
        arguments.whole("lines", lines, 1, limits.PLAYBOOK_LINES),
        games or study.usual_budget(one_game.rules),
    )
    again = ["casino-sim", "playbook", *game_options(one_game.rules, one_game.payouts)]
    again += ["--lines", str(brief.most_lines), "--budget", str(brief.budget)]
    again += ["--seed", str(one_game.seed), *(["--start", given.as_argument({})] if given else [])]
    return Job(
        source,
        lambda workers, _: study.find_playbook(brief, workers),
        partial(page.document, command=again),
        own_inputs=given.paths if given else [],
        is_of_parlour=False,
    )


@command(Question.PLAY, "--strategy tips --deal 617", "games.csv", needs_out=True)
def replay(
    strategy: Annotated[
        Player | Sequence[Player], Option(A_STRATEGY, "S...", repeats=True)
    ] = "greedy",
    scenario: OfTheGame = None,
    *,
    game: WhichGame = "main",
    deal: Deal = None,
    decks: Decks = None,
    by_rows: ByRows = False,
    boards: Annotated[bool, Option("Show every move, even of many decks.")] = False,
    against: Annotated[
        Player | None, Option("Show where it parts from this one, and the move that lost.", "S")
    ] = None,
    budget: Annotated[
        Whole | None, Option(f"For finding that move; else {HINDSIGHT_BUDGET:,}.", "NODES")
    ] = None,
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
) -> "Job[Any]":
    """Show games move by move.

    Returns:
        A `Result`, whose `summary` has the `games`, each with its deck and moves.

    Example:
        >>> import casino_sim
        >>> [game] = casino_sim.replay("greedy", deal=617, jobs=1).summary["games"]
        >>> game["cards"] == 1 + sum(move.endswith(">F") for move in game["moves"])
        True
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.plugins.spec import distinct
    from casino_sim.report.pages import replay as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.replay import replay_games

    source, one_game = arguments.chosen_game(source_of(scenario), game)
    players = distinct(arguments.read_strategies(arguments.several(strategy)))
    rivals = arguments.read_strategies([against]) if against is not None else []
    specs = distinct([*players, *rivals])
    chosen, notes = arguments.chosen_deals(one_game, deal, decks, by_rows)
    nodes = arguments.optional_whole("budget", budget, 1, limits.SOLVER_NODES)
    if nodes and not rivals:
        raise InputError("`budget` is for the solver, which only `against` asks")
    if rivals and len(specs) == len(players):
        name = rivals[0].short_name
        raise InputError(f"`against` {name} is the strategy being replayed; name another")
    nodes = (nodes or HINDSIGHT_BUDGET) if rivals else None
    return Job(
        source,
        lambda workers, _: replay_games(one_game, specs, chosen, nodes, workers),
        partial(page.document, boards=boards or len(chosen) == 1),
        own_notes=notes,
        own_inputs=arguments.files_of(specs, decks),
        is_of_parlour=False,
    )


@command(
    Question.PLAY,
    "--deals 200 --goal cards --rules open-runs",
    "solve.csv solved_cards.png",
    needs_out=True,
)
def solve(
    scenario: OfTheGame = None,
    *,
    game: WhichGame = "main",
    deal: Deal = None,
    decks: Decks = None,
    by_rows: ByRows = False,
    deals: Deals = None,
    first_deal: FirstDeal = None,
    goal: Annotated[str, Option("Whether it can be won, or the most cards.", "win|cards")] = "win",
    budget: Annotated[
        Whole, Option("Positions that a search may hold, at 45 bytes each.", "NODES")
    ] = SOLVER_BUDGET,
    boards: Annotated[bool, Option("Show the line, move by move.")] = False,
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Find what a player who sees every card can do.

    Give one of `deal`, `decks` and `deals`.

    Returns:
        A `Result`, whose `summary` counts the deals that are `won`, `lost` and `unknown`.

    Example:
        >>> import casino_sim
        >>> casino_sim.solve(deal=617, jobs=1).summary["won"]
        1
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import solve as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.solve import GOALS, solve_deals

    source, one_game = arguments.chosen_game(source_of(scenario), game)
    if (goal := goal.lower()) not in GOALS:
        raise InputError(f"there is no goal {goal!r}; {suggest(goal, GOALS)}")
    nodes = arguments.whole("budget", budget, 1, limits.SOLVER_NODES)
    chosen, notes = arguments.chosen_deals(one_game, deal, decks, by_rows, deals, first_deal)
    if boards and deals is not None:
        raise InputError("`boards` goes with `deal` or `decks`; `deals` keeps no lines")
    return Job(
        source,
        lambda workers, _: solve_deals(one_game, chosen, goal, nodes, deals is None, workers),
        partial(page.document, one_game=one_game, boards=boards),
        own_notes=notes,
        own_inputs=arguments.files_of([], decks),
        is_of_parlour=False,
    )
