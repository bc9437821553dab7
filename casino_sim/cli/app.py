"""The commands, gathered by the question that each answers."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from casino_sim.basics.constants import VERSION
from casino_sim.cli import live, setup, studies
from casino_sim.cli.options import TypedCommand
from casino_sim.commands.declaration import Question, every_command

_ANSWERS: dict[Question, dict[str, Callable[..., None]]] = {
    question: {
        name: studies.as_typed(command)
        for name, command in every_command().items()
        if command.question is question
    }
    for question in Question
}
_ANSWERS[Question.START] |= {"init": setup.init, "serve": live.serve, "play": live.play}
_ANSWERS[Question.PLAY]["list"] = setup.describe


class _ByQuestion(TyperGroup):
    """Lists the commands by question. Typer's own panels need Rich, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for question, names in _ANSWERS.items():
            formatter.write_paragraph()
            formatter.write_text(question)
            helps = (self.commands[name].get_short_help_str(limit=100) for name in names)
            with formatter.indentation():
                formatter.write_dl(list(zip([x.ljust(width) for x in names], helps, strict=True)))


app = typer.Typer(
    cls=_ByQuestion, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)

for answers in _ANSWERS.values():
    for name, answer in answers.items():
        app.command(name, cls=TypedCommand)(answer)
app.command("optimize", cls=TypedCommand, hidden=True)(_ANSWERS[Question.HOUSE]["optimise"])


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
    """Price Canfield or Klondike and staff the parlour, by playing every deck.

    Start with `casino-sim run`. Each command has its own --help, with an example.
    """
