"""The commands, gathered."""

from typing import Annotated

import typer

from casino_sim.basics.constants import VERSION
from casino_sim.cli import games, live, parlour, paytables, roster, setup
from casino_sim.cli.options import Command

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

for command in (
    parlour.run,
    games.odds,
    games.replay,
    games.solve,
    parlour.sweep,
    parlour.compare,
    parlour.price,
    paytables.par,
    paytables.design,
    parlour.optimise,
    parlour.sensitivity,
    roster.roster,
    live.serve,
    live.play,
):
    app.command(cls=Command)(command)
app.command("optimize", cls=Command, hidden=True)(parlour.optimise)
app.command("list")(setup.describe)
app.command()(setup.init)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"casino-sim {VERSION}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Price Canfield solitaire and staff its parlour, by playing every deck.

    \b
    Example:
      casino-sim init
      casino-sim run scenarios/1890s.yaml
    """
