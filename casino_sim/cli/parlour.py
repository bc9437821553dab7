"""Commands that simulate the floor: run, sweep, compare and price."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from casino_sim.basics.defaults import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import InputError
from casino_sim.cli import options as o

_REPORTS = Path("reports")


def run(
    scenario: o.Scenario,
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    precision: Annotated[
        str | None,
        Option(
            metavar="2%|DOLLARS",
            help="Add replications until profit per night is known this well, starting from "
            f"{PRECISION_MINIMUM}, or a higher --replications.",
        ),
    ] = None,
    max_replications: Annotated[
        int | None, Option(metavar="N", help=f"The cap for --precision; else {PRECISION_CAP}.")
    ] = None,
    ledger: Annotated[bool, Option("--ledger", help="Write decks.csv, a row a deck.")] = False,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Simulate the parlour and write its report to reports/.

    \b
    Example:
      casino-sim run scenarios/1890s.yaml --set payouts.per_card=6
    """
    from casino_sim.cli.job import deliver, read_source
    from casino_sim.commands import jobs as studies
    from casino_sim.execution.workers import Workers
    from casino_sim.report.ledger import LEDGER, LedgerFile
    from casino_sim.scenario.writing import scenario_files
    from casino_sim.studies.run import Target

    settings = read_source(scenario, changes, rules, seed, replications).validate()
    if precision is None and max_replications is not None:
        raise InputError("--max-replications goes with --precision; or use --replications")
    target = None if precision is None else Target.read(precision, replications, max_replications)
    workers = Workers(jobs, scheduler)
    deliver(
        "run",
        lambda draft: studies.run(
            settings, target, LedgerFile(draft) if ledger and draft else None, workers
        ),
        out or _REPORTS / scenario.stem,
        as_json,
        [LEDGER] if ledger else [],
        scenario_files(settings),
    )


def sweep(
    scenario: o.Scenario,
    vary: Annotated[
        list[str],
        Option(metavar="KEY=VALUES", help="a,b,c or a..b or a..b:step. Give it once or twice."),
    ],
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Run a scenario over a range of one or two settings.

    \b
    Example:
      casino-sim sweep scenarios/1890s.yaml --vary staff.croupiers=4..12:2
    """
    from casino_sim.cli.job import deliver, read_source
    from casino_sim.commands import jobs as studies
    from casino_sim.execution.workers import Workers
    from casino_sim.scenario.grid import parse_axis, plan

    grid = plan(read_source(scenario, changes, rules, seed, replications), [*map(parse_axis, vary)])
    workers, folder = Workers(jobs, scheduler), out or _REPORTS / f"{scenario.stem}-sweep"
    deliver("sweep", lambda _: studies.sweep(grid, workers), folder, as_json)


def _labels(paths: list[Path]) -> list[str]:
    for names in ([path.stem for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.stem} ({number})" for number, path in enumerate(paths, 1)]


def compare(
    scenarios: Annotated[
        list[Path], Argument(metavar="A B...", help="Scenario files; the first is the baseline.")
    ],
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Run scenarios side by side, on the same random numbers.

    \b
    Example:
      casino-sim compare scenarios/1890s.yaml scenarios/shifts.yaml
    """
    from casino_sim.cli.job import deliver, read_source
    from casino_sim.commands import jobs as studies
    from casino_sim.execution.workers import Workers

    points, faults = [], []
    for path in scenarios:
        try:
            points.append(read_source(path, changes, rules, seed, replications).validate())
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    workers = Workers(jobs, scheduler)
    folder = out or _REPORTS / "-vs-".join(path.stem[:24] for path in scenarios)
    deliver(
        "compare", lambda _: studies.compare(_labels(scenarios), points, workers), folder, as_json
    )


def price(
    edge: Annotated[str, Option(metavar="10%", help="The house edge wanted.")],
    scenario: o.OptionalScenario = None,
    adjust: Annotated[
        str, Option(metavar="per_card|jackpot|deck_price", help="What to change.")
    ] = "per_card",
    strategy: Annotated[
        str | None,
        Option(metavar="S", help=f"Price against this, not the crowd: {o.STRATEGY_HELP}"),
    ] = None,
    deals: o.Deals = None,
    first_deal: o.FirstDeal = None,
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Find the payout or price that gives a wanted house edge.

    \b
    Example:
      casino-sim price scenarios/1890s.yaml --edge 10% --adjust jackpot
    """
    from casino_sim.cli.job import deliver, read_source
    from casino_sim.commands import jobs as studies
    from casino_sim.execution.workers import Workers
    from casino_sim.studies.price import Goal

    if scenario is None and strategy is None:
        raise InputError("give a scenario, to price against its crowd, or a --strategy")
    settings = read_source(scenario, changes, rules, seed, replications).validate()
    goal, workers = Goal.read(edge, adjust), Workers(jobs, scheduler)
    against = studies.opponent(settings, strategy, deals, first_deal)
    folder = out or _REPORTS / (f"{scenario.stem}-price" if scenario else "price")
    deliver("price", lambda _: studies.price(settings, goal, against, workers), folder, as_json)
