"""The commands, gathered by the question that each answers."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from casino_sim.basics.constants import VERSION
from casino_sim.cli import games, live, parlour, paytables, roster, setup
from casino_sim.cli.options import Command

_QUESTIONS: dict[str, list[Callable[..., None]]] = {
    "Where do I start?": [parlour.run, setup.init, live.serve, live.play],
    "What should the game pay?": [paytables.par, paytables.design, parlour.price],
    "How should I run the house?": [
        parlour.sweep,
        parlour.compare,
        parlour.optimise,
        roster.roster,
        parlour.sensitivity,
    ],
    "How well can it be played?": [games.odds, games.replay, games.solve, setup.describe],
}


def _name(command: Callable[..., None]) -> str:
    return "list" if command is setup.describe else command.__name__


class _ByQuestion(TyperGroup):
    """Typer's own panels need Rich, which would make `--help` slow to start."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        names = [_name(command) for commands in _QUESTIONS.values() for command in commands]
        width = max(map(len, names))
        for question, commands in _QUESTIONS.items():
            formatter.write_paragraph()
            formatter.write_text(question)
            with formatter.indentation():
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(limit=100))
                        for name in map(_name, commands)
                    ]
                )


app = typer.Typer(
    cls=_ByQuestion, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)

for answers in _QUESTIONS.values():
    for answer in answers:
        app.command(_name(answer), cls=Command)(answer)
app.command("optimize", cls=Command, hidden=True)(parlour.optimise)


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

    Start with `casino-sim run`. Each command has its own --help, with an example.
    """
