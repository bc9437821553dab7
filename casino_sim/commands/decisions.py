"""`sweep`, `compare`, `optimise`, `roster` and `sensitivity`: a parlour under many settings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.commands.declaration import (
    Jobs,
    Needs,
    Number,
    Option,
    Parlour,
    Preset,
    Question,
    Scenario,
    Scheduler,
    Seasons,
    Seed,
    Whole,
    command,
)

if TYPE_CHECKING:
    from casino_sim.commands.job import Job

_Vary = Annotated[
    Mapping[str, Any],
    Option("A key and its values: a,b,c or a..b or a..b:step.", "KEY=VALUES", repeats=True),
]


@command(
    Question.HOUSE,
    "scenarios/1890s.yaml --vary staff.croupiers=4..12:2",
    "sweep.csv estimates.csv seasons.csv sweep.png",
)
def sweep(
    scenario: Parlour,
    vary: _Vary,
    *,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Run a scenario over a range of one or two settings.

    Returns:
        A `Result`, whose `summary` has each of the `points`, the `best`, and any `crossings`.

    Example:
        >>> import casino_sim
        >>> scenario = {"nights": 2, "replications": 4, "gamblers": {"tourist": {}}}
        >>> found = casino_sim.sweep(scenario, {"staff.croupiers": [2, 4]}, jobs=1).summary
        >>> found["points"][found["best"][0]["point"]]["settings"]
        {'staff.croupiers': 4}
    """
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import sweep as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.grid import axes_of, plan
    from casino_sim.studies.sweep import run_sweep

    grid = plan(source_of(scenario), axes_of(vary))
    return Job(
        grid.first,
        lambda workers, _: run_sweep(grid, workers),
        page.document,
        grid.warnings,
        grid.sources,
    )


@command(
    Question.HOUSE,
    "scenarios/1890s.yaml scenarios/shifts.yaml",
    "compare.csv estimates.csv seasons.csv compare.png",
)
def compare(
    scenarios: Annotated[
        Mapping[str, Scenario], Needs.PARLOURS, Option("The scenarios; the first is the baseline.")
    ],
    *,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Run scenarios side by side, on the same random numbers.

    Returns:
        A `Result`, whose `summary` has each scenario's figures, and the paired `differences`.

    Example:
        >>> import casino_sim
        >>> five = casino_sim.Scenario({"nights": 2, "gamblers": {"tourist": {}}})
        >>> six = five.with_settings({"payouts.per_card": 6})
        >>> casino_sim.compare({"five": five, "six": six}, jobs=1).summary["differing_settings"]
        {'payouts.per_card': [5, 6]}
    """
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import compare as page
    from casino_sim.scenario.loading.source import validate_all
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.compare import align, compare_scenarios

    sources = {str(label): source_of(scenario) for label, scenario in scenarios.items()}
    aligned = align(validate_all(sources.values()))
    return Job(
        sources,
        lambda workers, _: compare_scenarios(list(sources), aligned, workers),
        page.document,
    )


@command(
    Question.HOUSE,
    'scenarios/1890s.yaml --vary staff.croupiers=4..9 --require "house_edge>0"',
    "optimise.csv optimise.png best.yaml",
)
def optimise(
    scenario: Parlour,
    vary: _Vary,
    *,
    require: Annotated[
        str | Sequence[str],
        Option('Bounds, as in "ruin_probability<=5%"; >= too.', '"FIGURE<=BOUND"', repeats=True),
    ] = (),
    maximise: Annotated[
        str | None,
        Option(
            "The figure to raise; else profit_per_night.", "FIGURE", ["--maximise", "--maximize"]
        ),
    ] = None,
    minimise: Annotated[
        str | None, Option("The figure to lower.", "FIGURE", ["--minimise", "--minimize"])
    ] = None,
    budget: Annotated[
        Whole | None, Option("The most seasons; else 8 times the replications.", "SEASONS")
    ] = None,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Find the payouts, rules and staff that do best, within your requirements.

    It searches up to eight keys, and confirms its choice on fresh seasons.

    Returns:
        A `Result`, whose `summary` has the `best` point or, if none qualifies, the `nearest`.

    Example:
        >>> import casino_sim
        >>> scenario = {"nights": 2, "replications": 4, "gamblers": {"tourist": {}}}
        >>> found = casino_sim.optimise(scenario, {"staff.croupiers": "1..3"}, budget=24, jobs=1)
        >>> found.summary["best"]["settings"]
        {'staff.croupiers': 3}
    """
    from casino_sim.commands import arguments
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import optimise as page
    from casino_sim.scenario.loading.writing import plugin_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.grid import axes_of
    from casino_sim.studies.optimise import space, study, trials

    source = source_of(scenario)
    settings = source.validate()
    objective = trials.Objective.read(maximise, minimise, arguments.several(require), settings)
    asked = arguments.optional_whole("budget", budget, study.LEAST_BUDGET, limits.REPLICATIONS)
    seasons = asked or study.usual_budget(settings)
    points = space.SearchSpace(source, axes_of(vary))
    study.check_search(points, objective, seasons)
    return Job(
        source,
        lambda workers, _: study.optimise(points, objective, seasons, workers),
        page.document,
        points.warnings,
        points.under_other_rules(),
        known_files=plugin_files(settings),
    )


optimize = optimise


@command(
    Question.HOUSE,
    "scenarios/week.yaml --seated 90% --within 10",
    "roster.csv roster.png roster.yaml",
)
def roster(
    scenario: Parlour,
    *,
    seated: Annotated[
        Number | None, Option("The share to seat in time, every hour. Else the most profit.", "90%")
    ] = None,
    within: Annotated[Number | None, Option("The longest wait that is in time.", "MINUTES")] = None,
    shift_hours: Annotated[
        Number | Iterable[float] | None, Option("The lengths allowed; else 4, 6 and 8.", "4,6,8")
    ] = None,
    starts_every: Annotated[
        Whole, Option("How often a shift may start, from opening.", "MINUTES")
    ] = 60,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Write the shifts that serve every hour well with the fewest hours, or earn the most.

    Returns:
        A `Result`, whose `summary` has the `rosters`, and whether the target was `reached`.

    Example:
        >>> import casino_sim
        >>> scenario = {"nights": 2, "replications": 4, "gamblers": {"tourist": {}}}
        >>> found = casino_sim.roster(scenario, seated="80%", within=10, jobs=1).summary
        >>> found["rosters"][0]["shifts"][0]["from"]
        '20:00'
    """
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import roster as page
    from casino_sim.scenario.loading.size import check_total
    from casino_sim.scenario.loading.writing import plugin_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.roster.reading import left_out, read_problem
    from casino_sim.studies.roster.study import most_seasons, write_rosters

    source = source_of(scenario)
    settings = source.validate()
    problem = read_problem(settings, seated, within, shift_hours, starts_every)
    seasons = most_seasons(problem)
    check_total([settings.with_seasons(seasons)], f"the {seasons:,} seasons that a roster may take")
    return Job(
        source,
        lambda workers, _: write_rosters(problem, workers),
        page.document,
        left_out(settings),
        known_files=plugin_files(settings),
    )


@command(Question.HOUSE, "scenarios/1890s.yaml", "sensitivity.csv sensitivity.png")
def sensitivity(
    scenario: Parlour,
    vary: Annotated[
        Mapping[str, Any] | None,
        Option("Move these keys, not the assumptions.", "KEY=LOW..HIGH", repeats=True),
    ] = None,
    *,
    by: Annotated[
        Number | None, Option("How far to move each assumption; else 20%.", "20%")
    ] = None,
    figure: Annotated[str | None, Option("The figure; else profit_per_night.", "FIGURE")] = None,
    global_: Annotated[bool, Option("Vary them all at once too, for Sobol indices.")] = False,
    samples: Annotated[Whole | None, Option("Of those; more narrow their intervals.")] = None,
    replications: Annotated[Whole | None, Option("Seasons for each point.")] = None,
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Find which of the scenario's assumptions the answer rests on.

    Returns:
        A `Result`, whose `summary` has the effect of each of the `inputs`, largest first.

    Example:
        >>> import casino_sim
        >>> scenario = {"nights": 2, "replications": 4, "gamblers": {"tourist": {}}}
        >>> found = casino_sim.sensitivity(scenario, {"staff.wage_per_hour": (1, 2)}, jobs=1)
        >>> found.summary["inputs"][0]["effect"]["high"] < 0
        True
    """
    from casino_sim.commands.arguments import optional_whole
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import sensitivity as page
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.sensitivity import planned

    source = source_of(scenario)
    seasons = optional_whole("replications", replications, 1, limits.REPLICATIONS)
    rows = optional_whole("samples", samples, 4, limits.SOBOL_SAMPLES)
    if rows and not global_:
        raise InputError("`samples` goes with `global_`; without it, use `replications`")
    study = planned(source, list((vary or {}).items()), by, figure, seasons, global_, rows)
    return Job(source, lambda workers, _: study(workers), page.document)
