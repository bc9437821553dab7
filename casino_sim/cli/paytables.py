"""Commands about a paytable, which need no crowd: par and design."""

from typing import Annotated

from typer import Option

from casino_sim.cli import options as o

_Deals = Annotated[
    str | None, Option(metavar="N", help="For each costly player; the cheap ones play more.")
]


@o.with_shared("replications")
def par(
    shared: o.Shared,
    scenario: o.OptionalScenario = None,
    deals: _Deals = None,
    confidence: Annotated[
        str, Option(metavar="90%", help="For the volatility index and the limits.")
    ] = "90%",
) -> None:
    """Write a PAR sheet, and say if anybody can beat the terms.

    \b
    Example:
      casino-sim par --rules one-pass --set payouts.per_card=4.25
    """
    from casino_sim.commands import paytables

    job = paytables.par(shared.source(scenario), deals=deals, confidence=confidence)
    shared.deliver(job, f"{scenario.stem}-par" if scenario else "par")


@o.with_shared("replications")
def design(
    shared: o.Shared,
    edge: Annotated[str, Option(metavar="3%", help="The least house edge wanted.")],
    scenario: o.OptionalScenario = None,
    against: Annotated[
        str, Option(metavar="S", help="Whom the edge must hold against: a strategy, or ceiling.")
    ] = "advantage",
    least_return: Annotated[
        str | None, Option(metavar="75%", help="For the weakest type of gambler, or else casual.")
    ] = None,
    round: Annotated[
        str, Option(metavar="DOLLARS", help="Every amount is a multiple of this.")
    ] = "1",
    keep: Annotated[
        list[str] | None,
        Option(metavar="CARDS", help="Leave this band's amount as it is. Repeatable."),
    ] = None,
    deals: _Deals = None,
) -> None:
    """Find the paytable nearest to a sketch that keeps an edge.

    \b
    Example:
      casino-sim design --rules one-pass --edge 3% --against ceiling --keep 52
    """
    from casino_sim.commands import paytables

    job = paytables.design(
        shared.source(scenario),
        edge=edge,
        against=against,
        least_return=least_return,
        rounding=round,
        keep=keep or [],
        deals=deals,
    )
    shared.deliver(job, f"{scenario.stem}-design" if scenario else "design")
