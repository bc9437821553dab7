"""Commands that simulate the floor: run, sweep, compare, price, optimise and sensitivity."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from casino_sim.basics.constants import PRECISION_CAP, PRECISION_MINIMUM
from casino_sim.basics.errors import InputError, bad_argument
from casino_sim.cli import options as o
from casino_sim.cli.setup import or_example


@o.with_shared()
def run(
    shared: o.Shared,
    scenario: o.ScenarioOrExample = None,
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
) -> None:
    """Simulate the parlour and write its report to reports/.

    \b
    Example:
      casino-sim run scenarios/1890s.yaml --set payouts.per_card=6
    """
    if precision is None and max_replications is not None:
        raise bad_argument("max_replications", "caps `precision`; without it, use `replications`")
    scenario = or_example(scenario)
    with shared.workers(early=True) as workers:
        from casino_sim.commands.run import run

        job = run(
            shared.source(scenario),
            ledger=ledger,
            visits=visits,
            events=events,
            precision=precision,
            max_replications=max_replications,
            min_replications=shared.replications,
        )
        shared.deliver(job, scenario.stem, workers)


@o.with_shared()
def sweep(
    shared: o.Shared,
    scenario: o.Scenario,
    vary: Annotated[
        list[str],
        Option(metavar="KEY=VALUES", help="a,b,c or a..b or a..b:step. Give it once or twice."),
    ],
) -> None:
    """Run a scenario over a range of one or two settings.

    \b
    Example:
      casino-sim sweep scenarios/1890s.yaml --vary staff.croupiers=4..12:2
    """
    from casino_sim.commands import decisions
    from casino_sim.studies.grid import parse_axis

    job = decisions.sweep(shared.source(scenario), [parse_axis(text) for text in vary])
    shared.deliver(job, f"{scenario.stem}-sweep")


def _labels(paths: list[Path]) -> list[str]:
    for names in ([path.stem for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.stem} ({number})" for number, path in enumerate(paths, 1)]


@o.with_shared()
def compare(
    shared: o.Shared,
    scenarios: Annotated[
        list[Path], Argument(metavar="A B...", help="Scenario files; the first is the baseline.")
    ],
) -> None:
    """Run scenarios side by side, on the same random numbers.

    \b
    Example:
      casino-sim compare scenarios/1890s.yaml scenarios/shifts.yaml
    """
    from casino_sim.commands import decisions

    sources = dict(zip(_labels(scenarios), map(shared.source, scenarios), strict=True))
    shared.deliver(decisions.compare(sources), "-vs-".join(path.stem[:24] for path in scenarios))


@o.with_shared()
def price(
    shared: o.Shared,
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
) -> None:
    """Find the payout or price that gives a wanted house edge.

    \b
    Example:
      casino-sim price scenarios/1890s.yaml --edge 10% --adjust jackpot
    """
    from casino_sim.commands import decisions

    if scenario is None and strategy is None:
        raise InputError("give a scenario, to price against its crowd, or a `strategy`")
    job = decisions.price(
        shared.source(scenario),
        edge=edge,
        adjust=adjust,
        strategy=strategy,
        deals=deals,
        first_deal=first_deal,
    )
    shared.deliver(job, f"{scenario.stem}-price" if scenario else "price")


@o.with_shared()
def optimise(
    shared: o.Shared,
    scenario: o.Scenario,
    vary: Annotated[
        list[str], Option(metavar="KEY=VALUES", help="a,b,c or a..b or a..b:step. Up to 8 keys.")
    ],
    require: Annotated[
        list[str] | None,
        Option(metavar='"FIGURE<=BOUND"', help='As in "ruin_probability<=5%"; >= too. Repeatable.'),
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
) -> None:
    """Find the payouts, rules and staff that do best, within your requirements.

    \b
    Example:
      casino-sim optimise scenarios/1890s.yaml --vary staff.croupiers=4..9 --require "house_edge>0"
    """
    with shared.workers(early=True) as workers:
        from casino_sim.commands import decisions
        from casino_sim.studies.grid import parse_axis

        job = decisions.optimise(
            shared.source(scenario),
            [parse_axis(text) for text in vary],
            require=require or [],
            maximise=maximise,
            minimise=minimise,
            budget=budget,
        )
        shared.deliver(job, f"{scenario.stem}-optimise", workers)


@o.with_shared()
def sensitivity(
    shared: o.Shared,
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
    global_: Annotated[
        bool, Option("--global", help="Vary them all at once too, for Sobol indices.")
    ] = False,
    samples: Annotated[
        str | None, Option(metavar="N", help="For --global; more narrow its intervals.")
    ] = None,
) -> None:
    """Find which of the scenario's assumptions the answer rests on.

    \b
    Example:
      casino-sim sensitivity scenarios/1890s.yaml
    """
    with shared.workers(early=True) as workers:
        from casino_sim.commands import decisions
        from casino_sim.scenario.loading.overrides import split_setting

        job = decisions.sensitivity(
            shared.source(scenario),
            [split_setting(text, "vary") for text in vary or []],
            by=by,
            figure=figure,
            all_at_once=global_,
            samples=samples,
            replications=shared.replications,
        )
        shared.deliver(job, f"{scenario.stem}-sensitivity", workers)
