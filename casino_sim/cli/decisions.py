"""Commands that help the owner decide: optimise and sensitivity."""

from typing import Annotated

from typer import Option

from casino_sim.cli import options as o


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
        from casino_sim.studies.axes import parse_axis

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
