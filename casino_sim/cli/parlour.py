"""Commands that simulate the floor: run, sweep, compare, price, optimise and sensitivity."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from casino_sim.basics.constants import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import InputError
from casino_sim.cli import options as o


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
        str | None, Option(metavar="N", help=f"The cap for --precision; else {PRECISION_CAP}.")
    ] = None,
    ledger: Annotated[bool, Option("--ledger", help="Write decks.csv, a row a deck.")] = False,
    visits: Annotated[bool, Option("--visits", help="Write visits.csv, a row an arrival.")] = False,
    events: Annotated[bool, Option("--events", help="Write events.csv, a row an event.")] = False,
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
    from casino_sim.cli.starting import parlour_workers
    from casino_sim.commands.arguments import NEEDS_PRECISION

    if precision is None and max_replications is not None:
        raise InputError(f"{NEEDS_PRECISION}; use --replications")
    with parlour_workers(jobs, scheduler) as workers:
        from casino_sim.cli.delivery import deliver, read_source
        from casino_sim.commands.run import run

        job = run(
            read_source(scenario, changes, rules, seed, replications),
            ledger=ledger,
            visits=visits,
            events=events,
            precision=precision,
            max_replications=max_replications,
            min_replications=replications,
        )
        deliver(job, workers, out or o.REPORTS / scenario.stem, as_json)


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
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import decisions
    from casino_sim.commands.arguments import workers_for
    from casino_sim.studies.grid import parse_axis

    source = read_source(scenario, changes, rules, seed, replications)
    job = decisions.sweep(source, [parse_axis(text) for text in vary])
    with workers_for(jobs, scheduler) as workers:
        deliver(job, workers, out or o.REPORTS / f"{scenario.stem}-sweep", as_json)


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
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import decisions
    from casino_sim.commands.arguments import workers_for

    sources = [read_source(path, changes, rules, seed, replications) for path in scenarios]
    job = decisions.compare(dict(zip(_labels(scenarios), sources, strict=True)))
    folder = out or o.REPORTS / "-vs-".join(path.stem[:24] for path in scenarios)
    with workers_for(jobs, scheduler) as workers:
        deliver(job, workers, folder, as_json)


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
    from casino_sim.cli.delivery import deliver, read_source
    from casino_sim.commands import decisions
    from casino_sim.commands.arguments import workers_for

    if scenario is None and strategy is None:
        raise InputError("give a scenario, to price against its crowd, or a --strategy")
    source = read_source(scenario, changes, rules, seed, replications)
    job = decisions.price(
        source, edge=edge, adjust=adjust, strategy=strategy, deals=deals, first_deal=first_deal
    )
    folder = out or o.REPORTS / (f"{scenario.stem}-price" if scenario else "price")
    with workers_for(jobs, scheduler) as workers:
        deliver(job, workers, folder, as_json)


def optimise(
    scenario: o.Scenario,
    vary: Annotated[
        list[str], Option(metavar="KEY=VALUES", help="a,b,c or a..b or a..b:step. Up to 8 keys.")
    ],
    require: Annotated[
        list[str] | None,
        Option(metavar="'FIGURE<=BOUND'", help="As in 'ruin_probability<=5%'; >= too. Repeatable."),
    ] = None,
    maximise: Annotated[
        str | None,
        Option("--maximise", "--maximize", metavar="FIGURE", help="Else profit_per_night."),
    ] = None,
    minimise: Annotated[
        str | None, Option("--minimise", "--minimize", metavar="FIGURE", help="Seek the least.")
    ] = None,
    budget: Annotated[
        str | None,
        Option(metavar="SEASONS", help="The most to simulate; else 8 times the replications."),
    ] = None,
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Find the payouts, rules and staff that do best, within your requirements.

    \b
    Example:
      casino-sim optimise scenarios/1890s.yaml --vary payouts.per_card=3..7:0.25 \\
        --vary staff.croupiers=4..16 --require 'ruin_probability<=5%'
    """
    from casino_sim.cli.starting import parlour_workers

    with parlour_workers(jobs, scheduler) as workers:
        from casino_sim.cli.delivery import deliver, read_source
        from casino_sim.commands import decisions
        from casino_sim.studies.grid import parse_axis

        job = decisions.optimise(
            read_source(scenario, changes, rules, seed, replications),
            [parse_axis(text) for text in vary],
            require=require or [],
            maximise=maximise,
            minimise=minimise,
            budget=budget,
        )
        deliver(job, workers, out or o.REPORTS / f"{scenario.stem}-optimise", as_json)


def sensitivity(
    scenario: o.Scenario,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=LOW..HIGH", help="Move these keys, not the assumptions. Repeatable."),
    ] = None,
    by: Annotated[
        str | None, Option(metavar="20%", help="How far to move each assumption, down and up.")
    ] = None,
    figure: Annotated[
        str | None, Option("--figure", metavar="FIGURE", help="Else profit_per_night.")
    ] = None,
    all_at_once: Annotated[
        bool, Option("--global", help="Vary them all at once too, for Sobol indices.")
    ] = False,
    samples: Annotated[
        str | None, Option(metavar="N", help="For --global; more narrow its intervals.")
    ] = None,
    changes: o.Set = None,
    rules: o.Rules = None,
    seed: o.Seed = None,
    replications: o.Replications = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    as_json: o.Json = False,
) -> None:
    """Find which of the scenario's assumptions the answer rests on.

    \b
    Example:
      casino-sim sensitivity scenarios/1890s.yaml
    """
    from casino_sim.cli.starting import parlour_workers

    with parlour_workers(jobs, scheduler) as workers:
        from casino_sim.cli.delivery import deliver, read_source
        from casino_sim.commands import decisions
        from casino_sim.scenario.loading.overrides import split_setting

        job = decisions.sensitivity(
            read_source(scenario, changes, rules, seed, replications),
            [split_setting(text, "--vary") for text in vary or []],
            by=by,
            figure=figure,
            all_at_once=all_at_once,
            samples=samples,
            replications=replications,
        )
        deliver(job, workers, out or o.REPORTS / f"{scenario.stem}-sensitivity", as_json)
