"""`par`, `design` and `price`: what the game should pay."""

import itertools
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from casino_sim.basics import values
from casino_sim.basics.errors import InputError, reading
from casino_sim.commands.declaration import (
    A_STRATEGY,
    Deals,
    EdgePrecision,
    FirstDeal,
    Jobs,
    Needs,
    Number,
    OfTheGame,
    Option,
    Player,
    Preset,
    Question,
    Scenario,
    Scheduler,
    Seasons,
    Seed,
    WhichGame,
    Whole,
    command,
)

if TYPE_CHECKING:
    from casino_sim.commands.job import Job

_HEADER = "# Every setting of the scenario. The report's page has the command that repeats it.\n"
_EachDeals = Annotated[Whole | None, Option("Deals for each costly player; cheap ones play more.")]


def _repeating(name: str, options: Mapping[str, object], file: str = "scenario.yaml") -> list[str]:
    """Write the command that repeats a study, from the folder of its report."""
    given = [(f"--{key}", str(value)) for key, value in options.items() if value not in (None, "")]
    return ["casino-sim", name, file, *itertools.chain(*given)]


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{100 * share:.10g}%"


@command(Question.PAY, "--rules one-pass --set payouts.per_card=4.25", "par.csv par.png")
def par(
    scenario: OfTheGame = None,
    *,
    game: WhichGame = "main",
    deals: _EachDeals = None,
    precision: EdgePrecision = None,
    confidence: Annotated[
        Number, Option("For the volatility index and the limits.", "90%")
    ] = "90%",
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Write a PAR sheet, and say if anybody can beat the terms.

    Returns:
        A `Result`, whose `summary` has the `verdict`, the `ceiling` and each of the `players`.

    Example:
        >>> import casino_sim
        >>> terms = {"rules": "one-pass", "payouts": {"per_card": 9}}
        >>> casino_sim.par(terms, deals=10, jobs=1).summary["verdict"]
        'beatable'
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import par as page
    from casino_sim.scenario.loading.writing import scenario_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.bench import Bench, first_deal_of
    from casino_sim.studies.par import measure_par, players_for
    from casino_sim.studies.sampling import MOST_DEALS

    source, one_game = arguments.with_a_price(source_of(scenario), game)
    name = one_game.name
    floor = source.validate()
    sampling = arguments.sampling_of(deals, precision, MOST_DEALS)
    with reading("confidence"):
        share = values.percentage(confidence, 0.5, 0.99)
    players = players_for(one_game.rules, one_game.strategies)
    bench = partial(Bench, one_game.rules, first_deal_of(one_game))
    again = _repeating(
        "par",
        {
            "game": name if floor.games else None,
            "deals": sampling.deals,
            "precision": _percent(sampling.precision),
            "confidence": _percent(share),
        },
    )
    return Job(
        source,
        lambda workers, _: measure_par(one_game, players, bench(), sampling, share, workers),
        partial(page.document, command=again),
        known_files=scenario_files(floor, header=_HEADER),
        is_of_parlour=False,
    )


@command(
    Question.PAY,
    "--rules one-pass --edge 3% --against ceiling --keep 52",
    "design.csv design.png designed.yaml",
)
def design(
    scenario: OfTheGame = None,
    *,
    edge: Annotated[Number, Option("The least house edge wanted.", "3%")],
    game: WhichGame = "main",
    against: Annotated[
        Player, Option("Whom the edge must hold against: a strategy, or ceiling.", "S")
    ] = "advantage",
    least_return: Annotated[
        Number | None, Option("For the weakest type of gambler, or else casual.", "75%")
    ] = None,
    round: Annotated[
        Number | None,
        Option("Every amount is a multiple of this; else $1, or less for cheap decks.", "DOLLARS"),
    ] = None,
    keep: Annotated[
        Whole | Sequence[Whole], Option("Bands whose amounts must stay.", "CARDS", repeats=True)
    ] = (),
    deals: _EachDeals = None,
    precision: EdgePrecision = None,
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Find the paytable nearest to a sketch that keeps an edge.

    Returns:
        A `Result`, whose `summary` has the `table`, its `house_edge` and its `par` sheet.

    Example:
        >>> import casino_sim
        >>> sketch = {"rules": "one-pass", "payouts": {"table": {7: 60, 12: 90, 52: 200}}}
        >>> found = casino_sim.design(sketch, edge="20%", against="greedy", deals=20, jobs=1)
        >>> found.summary["house_edge"]["low"] > 0.2
        True
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import design as page
    from casino_sim.scenario.loading.writing import copied_paths, scenario_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.design.study import Brief, design_table, read_sketch
    from casino_sim.studies.sampling import MOST_DEALS

    source, one_game = arguments.with_a_price(source_of(scenario), game)
    name = one_game.name
    floor = source.validate()
    with reading("edge"):
        wanted = values.percentage(edge, -10, 1)
    with reading("least_return"):
        least = None if least_return is None else values.percentage(least_return, 0, 10)
    [opponent] = arguments.read_strategies([against], or_ceiling=True)
    sketch = read_sketch(one_game.paytable, round, arguments.several(keep))
    sampling = arguments.sampling_of(deals, precision, MOST_DEALS)
    brief = Brief(one_game, sketch, wanted, opponent, least, sampling)
    options = {
        "game": name if floor.games else None,
        "edge": _percent(wanted),
        "against": opponent.as_argument(copied_paths(floor, [opponent])),
        "least-return": _percent(least),
        "round": values.dollars(sketch.step),
        "keep": ",".join(map(str, sorted(sketch.kept))),
        "deals": sampling.deals,
        "precision": _percent(sampling.precision),
    }
    for_sheet = {"game": options["game"], "deals": sampling.deals if sampling.is_fixed else None}
    again = [] if opponent.is_object else _repeating("design", options)
    return Job(
        source,
        lambda workers, _: design_table(brief, workers),
        partial(
            page.document,
            command=again,
            sheet_command=_repeating("par", for_sheet, page.DESIGNED),
            paying=partial(floor.with_payouts, name),
        ),
        own_inputs=opponent.paths,
        known_files=scenario_files(floor, header=_HEADER, others=[opponent]),
        is_of_parlour=False,
    )


@command(Question.PAY, "scenarios/1890s.yaml --edge 10% --adjust jackpot", "price.csv price.png")
def price(
    scenario: Annotated[
        Scenario | None,
        Needs.PARLOUR_OR_GAME,
        Option("The scenario; else the customary terms."),
    ] = None,
    *,
    edge: Annotated[Number, Option("The house edge wanted.", "10%")],
    game: WhichGame = "main",
    adjust: Annotated[str, Option("What to change.", "per_card|jackpot|deck_price")] = "per_card",
    strategy: Annotated[
        Player | None, Option(f"Price against this, not the crowd: {A_STRATEGY}", "S")
    ] = None,
    deals: Deals = None,
    precision: EdgePrecision = None,
    first_deal: FirstDeal = None,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Find the payout or price that gives a wanted house edge.

    Returns:
        A `Result`, whose `summary` has the `value`, and whether the edge was `reached`.

    Example:
        >>> import casino_sim
        >>> found = casino_sim.price(edge="10%", strategy="casual", deals=10_000, jobs=1).summary
        >>> found["reached"], round(found["value"])
        (True, 8)
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import price as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.price import study
    from casino_sim.studies.price.goal import Goal

    source = source_of(scenario)
    if strategy is None and not source.has_crowd:
        raise InputError("give a scenario with gamblers, to price against them, or a `strategy`")
    source, one_game = arguments.chosen_game(source, game)
    name = one_game.name
    goal = Goal.read(edge, adjust).for_payouts(one_game.payouts)
    if strategy is None:
        if deals is not None or first_deal is not None or precision is not None:
            option = "deals" if precision is None else "precision"
            raise InputError(f"`{option}` goes with `strategy`; for a crowd use `replications`")
        floor = source.validate()
        if name not in (each.name for each in floor.games_played):
            raise InputError(f"nobody plays {name}; name another `game`, or give a `strategy`")
        return Job(
            source,
            lambda workers, _: study.price_crowd(floor, name, goal, workers),
            page.document,
            study.check_runs(floor),
        )
    [spec] = arguments.read_strategies([strategy], or_ceiling=True)
    sampling = arguments.sampling_of(deals, precision)
    seconds = spec.seconds_under(one_game.rules)
    numbers = arguments.deals_for(sampling, seconds, one_game.seed, first_deal)
    study.check_games(spec, numbers)
    return Job(
        source,
        lambda workers, _: study.price_strategy(
            one_game, goal, spec, numbers.start, sampling, workers
        ),
        page.document,
        own_inputs=spec.paths,
    )
