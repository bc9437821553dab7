"""The command line's form of each declared command."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from casino_sim.basics.constants import SIMULATING_MODULES
from casino_sim.basics.errors import bad_argument
from casino_sim.cli import options
from casino_sim.cli.setup import or_example
from casino_sim.commands.declaration import Command, Needs

if TYPE_CHECKING:
    from casino_sim.scenario.loading.source import Source

_SCENARIOS = {
    Needs.PARLOUR: (
        Annotated[Path, typer.Argument(metavar="SCENARIO", help="A scenario file.")],
        ...,
    ),
    Needs.PARLOUR_OR_EXAMPLE: (options.ScenarioOrExample, None),
    Needs.PARLOUR_OR_GAME: (options.OptionalScenario, None),
    Needs.GAME: (options.OptionalScenario, None),
    Needs.PARLOURS: (
        Annotated[
            list[Path],
            typer.Argument(metavar="A B...", help="Scenario files; the first is the baseline."),
        ],
        ...,
    ),
}


def _as_typed(command: Command, parameter: inspect.Parameter) -> inspect.Parameter:
    """The parameter as Typer is to read it. Numbers arrive as text, for the command to read."""
    parameter = parameter.replace(kind=parameter.KEYWORD_ONLY)
    scenario, needs = command.scenario
    if parameter.name == scenario:
        annotation, default = _SCENARIOS[needs]
        return parameter.replace(annotation=annotation, default=default)
    option = command.option(parameter.name)
    if option.is_argument:
        argument = typer.Argument(metavar=option.metavar, help=option.help)
        return parameter.replace(annotation=Annotated[str, argument])
    flags = option.flags or [f"--{parameter.name.rstrip('_').replace('_', '-')}"]
    if parameter.default is False:
        return parameter.replace(annotation=Annotated[bool, typer.Option(*flags, help=option.help)])
    is_required = parameter.default is parameter.empty
    remarks = [option.help, *(["Repeatable."] if option.repeats else [])]
    if parameter.default and not is_required:
        remarks.append(f"[default: {parameter.default}]")
    typed = typer.Option(*flags, metavar=option.metavar, help=" ".join(remarks))
    kind = list[str] | None if option.repeats else str | None
    return parameter.replace(
        annotation=Annotated[kind, typed], default=... if is_required else None
    )


def _by_key(texts: list[str]) -> dict[str, str]:
    from casino_sim.scenario.loading.overrides import split_setting

    pairs = dict(split_setting(text, "vary") for text in texts)
    if len(pairs) < len(texts):
        raise bad_argument("vary", "names a key twice; give different keys")
    return pairs


def _labels(paths: list[Path], sources: list["Source"]) -> list[str]:
    """Name scenarios by their files or, if those are named alike, by what differs between them."""
    from casino_sim.report.changes import told_apart
    from casino_sim.scenario.loading.source import validate_all

    stems = [path.stem for path in paths]
    return stems if len(set(stems)) == len(stems) else told_apart(validate_all(sources))


def _scenario_and_folder(
    command: Command, given: Any, read: Callable[[Path | None], "Source"]
) -> tuple[Any, str]:
    """The scenario as the command takes it, and the name of its report's usual folder."""
    _, needs = command.scenario
    if needs is Needs.PARLOURS:
        sources = list(map(read, given))
        labelled = dict(zip(_labels(given, sources), sources, strict=True))
        return labelled, "-vs-".join(path.stem[:24] for path in given)
    if needs is Needs.PARLOUR_OR_EXAMPLE:
        return read(or_example(given)), or_example(given).stem
    return read(given), f"{given.stem}-{command.name}" if given else command.name


def as_typed(command: Command) -> Callable[..., None]:
    """Make the function that Typer calls for a command, with its own and the shared options."""
    parameters = command.parameters.values()
    scenario, needs = command.scenario

    def deliver(shared: options.Shared, **typed: Any) -> None:
        from casino_sim.execution.workers import Workers

        with Workers(typed.get("jobs"), typed.get("scheduler")) as workers:
            if needs not in (Needs.GAME, Needs.PARLOUR_OR_GAME):
                workers.start_early(SIMULATING_MODULES)  # While this process imports its own.
            from casino_sim.cli import delivery
            from casino_sim.report.earlier import usual_folder

            given = {name: value for name, value in typed.items() if value not in (None, [])}
            read = functools.partial(shared.source, **command.take_keys(given))
            given[scenario], folder = _scenario_and_folder(command, typed[scenario], read)
            if "vary" in given:
                given["vary"] = _by_key(given["vary"])
            job = command.job(**given)
            draft = job.draft(shared.out) if shared.out else None
            if not (draft or command.needs_out):
                draft = job.draft(usual_folder(folder), is_usual=True)
            delivery.deliver(job, workers, draft, shared.as_json)

    first = inspect.Parameter("shared", inspect.Parameter.POSITIONAL_ONLY)
    own = [_as_typed(command, parameter) for parameter in parameters]
    vars(deliver)["__signature__"] = inspect.Signature([first, *own])
    summary = (command.plan.__doc__ or "").splitlines()[0]
    deliver.__doc__ = f"{summary}\n\n\b\nExample:\n  casino-sim {command.name} {command.example}"
    return options.with_shared()(deliver)
