"""The command that writes shifts."""

from typing import Annotated

from typer import Option

from casino_sim.cli import options as o


@o.with_shared()
def roster(
    shared: o.Shared,
    scenario: o.Scenario,
    seated: Annotated[
        str | None,
        Option(metavar="90%", help="The share to seat in time, every hour. Else the most profit."),
    ] = None,
    within: Annotated[
        str | None, Option(metavar="MINUTES", help="The longest wait that is in time.")
    ] = None,
    shift_hours: Annotated[
        str | None, Option(metavar="4,6,8", help="The lengths allowed; else those.")
    ] = None,
    starts_every: Annotated[
        str, Option(metavar="MINUTES", help="How often a shift may start, from opening.")
    ] = "60",
) -> None:
    """Write the shifts that serve every hour well with the fewest hours, or earn the most.

    \b
    Example:
      casino-sim roster scenarios/week.yaml --seated 90% --within 10
    """
    with shared.workers(early=True) as workers:
        from casino_sim.commands.roster import roster

        job = roster(
            shared.source(scenario),
            seated=seated,
            within=within,
            shift_hours=shift_hours,
            starts_every=starts_every,
        )
        shared.deliver(job, f"{scenario.stem}-roster", workers)
