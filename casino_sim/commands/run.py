"""`run`."""

import itertools
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from casino_sim.basics import limits
from casino_sim.basics.constants import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.commands.declaration import (
    Jobs,
    Needs,
    Number,
    Option,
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


@command(
    Question.START,
    "scenarios/1890s.yaml --set payouts.per_card=6",
    "nights.csv gamblers.csv hours.csv estimates.csv seasons.csv scenario.yaml house_edge.png "
    "house_profit.png house_bankroll.png gambler_bankroll.png staffing.png service.png waits.png "
    "convergence.png",
)
def run(
    scenario: Annotated[Scenario, Needs.PARLOUR_OR_EXAMPLE, Option("The scenario.")],
    *,
    ledger: Annotated[bool, Option("Add the table decks, with a row for each deck.")] = False,
    visits: Annotated[bool, Option("Add the table visits, with a row for each arrival.")] = False,
    events: Annotated[bool, Option("Add the table events, with a row for each event.")] = False,
    precision: Annotated[
        Number | None,
        Option(
            f"Add seasons, from {PRECISION_MINIMUM}, until profit per night is known this well.",
            "2%|DOLLARS",
        ),
    ] = None,
    max_replications: Annotated[
        Whole | None, Option(f"The most seasons that a precision may take; else {PRECISION_CAP}.")
    ] = None,
    rules: Preset = None,
    seed: Seed = None,
    replications: Seasons = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Simulate the parlour, and report its profit, edge, risk and service.

    Returns:
        A `Result`, whose `summary` has an estimate of each figure.

    Example:
        >>> import casino_sim
        >>> scenario = {"nights": 2, "replications": 4, "gamblers": {"tourist": {}}}
        >>> casino_sim.run(scenario, jobs=1).summary["house_edge"]["low"] > 0
        True
    """
    from casino_sim.commands.arguments import optional_whole
    from casino_sim.commands.job import Job
    from casino_sim.execution.workers import Workers
    from casino_sim.parlour.records import RECORDERS
    from casino_sim.plugins.games import use_python_game
    from casino_sim.report import history, stored_run
    from casino_sim.report.files import streamed_records
    from casino_sim.report.folder import Draft
    from casino_sim.report.pages import run as page
    from casino_sim.scenario.loading.writing import plugin_files, scenario_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.run import Run, Target, run_scenario, with_traces

    source = source_of(scenario)
    settings = source.validate()
    tables = list(itertools.compress(RECORDERS, (ledger, visits, events)))
    cap = optional_whole("max_replications", max_replications, 1, limits.REPLICATIONS)
    least = settings.replications if source.is_typed("replications") else None
    target = None if precision is None else Target.read(precision, least, cap)
    door_logs = list(source.door_logs.values())

    def study(workers: Workers, draft: Draft | None) -> Run:
        if not draft:
            return run_scenario(settings, target, workers, tables)
        workers.expect([use_python_game])  # For the games that the page shows.
        return run_scenario(settings, target, workers, streamed_records(tables, draft))

    def for_folder(found: Run, draft: Draft, workers: Workers) -> Run:
        origin = history.report_of(Path(source.name))
        return history.looking_back(with_traces(found, workers), draft, origin)

    unused_cap = "A cap on replications does nothing without a precision; it was ignored."
    records = (f"{table}.csv" for table in tables)
    return Job(
        source,
        study,
        partial(page.document, door_logs=door_logs),
        own_warnings=[unused_cap] if cap and not target else [],
        names=[*records, *page.optional_files(settings, door_logs), stored_run.BOOKS],
        # With a precision, the saved scenario has as many replications as that takes.
        known_files=plugin_files(settings) if target else scenario_files(settings),
        for_folder=for_folder,
    )
