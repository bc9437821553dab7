"""How a command and its options are declared, and the options that several commands share."""

import functools
import importlib
import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any, ParamSpec, TypeAlias, Union

import casino_sim
from casino_sim.solitaire.rules import Rules

if TYPE_CHECKING:
    from casino_sim.commands.job import Job

Arguments = ParamSpec("Arguments")


class Question(StrEnum):
    """The headings under which `--help` lists the commands."""

    START = "Where do I start?"
    PAY = "What should the game pay?"
    HOUSE = "How should I run the house?"
    PLAY = "How well can it be played?"


@dataclass(frozen=True)
class Option:
    """What a parameter means, in Python's help and the command line's. A bool is a flag."""

    help: str
    metavar: str = "N"
    flags: Sequence[str] = ()  # If they do not follow from its name.
    repeats: bool = False
    is_argument: bool = False  # On the command line it follows the scenario, with no flag.
    replaces_key: bool = False  # Whether it stands for the scenario's key of the same name.


class Needs(Enum):
    """What a command needs of its scenario."""

    PARLOUR = auto()
    PARLOUR_OR_EXAMPLE = auto()  # On the command line, the 1890s one stands in for none.
    PARLOUR_OR_GAME = auto()
    PARLOURS = auto()
    GAME = auto()  # Only its rules and payouts, for which the defaults will do.


Number: TypeAlias = float | str  # As a scenario file may write it: 0.1, "10%" or "$1,270".
Whole: TypeAlias = int | str
Player: TypeAlias = Union[str, Mapping[str, Any], "casino_sim.Strategy", Callable[..., Any]]
Scenario: TypeAlias = Union["casino_sim.Scenario", str, PathLike[str], Mapping[str, Any]]

Parlour: TypeAlias = Annotated[Scenario, Needs.PARLOUR, Option("The scenario.")]
OfTheGame: TypeAlias = Annotated[
    Scenario | None,
    Needs.GAME,
    Option("A scenario, for its rules and payouts; else the customary ones."),
]
WhichGame: TypeAlias = Annotated[str, Option("One of the scenario's games.", "NAME")]
Preset: TypeAlias = Annotated[
    str | Mapping[str, Any] | Rules | None,
    Option("Use this rule preset.", "PRESET", replaces_key=True),
]
Seed: TypeAlias = Annotated[Whole | None, Option("Replace the scenario's seed.", replaces_key=True)]
Seasons: TypeAlias = Annotated[
    Whole | None, Option("Replace the number of seasons.", replaces_key=True)
]
Jobs: TypeAlias = Annotated[Whole | None, Option("Worker processes; one a core by default.")]
Scheduler: TypeAlias = Annotated[str | None, Option("Work on this Dask cluster.", "ADDRESS")]
Deal: TypeAlias = Annotated[Whole | None, Option("One deal, by its number.")]
Deals: TypeAlias = Annotated[Whole | None, Option("So many consecutive deals.")]
EdgePrecision: TypeAlias = Annotated[
    Number | None,
    Option(
        "Play until each edge is known within so many points; deals is then the most.", "POINTS"
    ),
]
FirstDeal: TypeAlias = Annotated[Whole | None, Option("The first deal; by default from the seed.")]
Decks: TypeAlias = Annotated[
    str | PathLike[str] | Iterable[str | Sequence[str]] | None,
    Option("A file with one deck a line.", "FILE"),
]
ByRows: TypeAlias = Annotated[bool, Option("Its cards are laid across the piles, row by row.")]
A_STRATEGY = "greedy, casual,attention=0.2, mine.yaml or mine.py:Mine,depth=3."


@dataclass(frozen=True)
class Command:
    plan: Callable[..., "Job[Any]"]
    question: Question
    example: str  # For the command line, after the command's name.
    files: Sequence[str]  # The tables, charts and scenarios that it always writes.
    needs_out: bool  # Whether it writes them only if it is given a folder.

    @property
    def name(self) -> str:
        return self.plan.__name__

    @property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.plan).parameters

    def option(self, name: str) -> Option:
        option: Option = self.parameters[name].annotation.__metadata__[-1]
        return option

    @property
    def scenario(self) -> tuple[str, Needs]:
        """The name of the parameter that takes the scenario, and what is needed of it."""
        [found] = [
            (name, mark)
            for name, parameter in self.parameters.items()
            for mark in parameter.annotation.__metadata__
            if isinstance(mark, Needs)
        ]
        return found

    def take_keys(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Remove the arguments that stand for keys of the scenario, and return them."""
        names = [name for name in self.parameters if self.option(name).replaces_key]
        return {name: arguments.pop(name) for name in names if name in arguments}

    def job_from_python(self, *args: Any, **kwargs: Any) -> "Job[Any]":
        from casino_sim.scenario.scenario import source_of

        arguments = inspect.signature(self.plan).bind(*args, **kwargs).arguments
        keys = self.take_keys(arguments)
        name, needs = self.scenario
        given: Any = arguments.get(name)
        if needs is Needs.PARLOURS:
            arguments[name] = {label: source_of(x).with_options(keys) for label, x in given.items()}
        else:
            arguments[name] = source_of(given).with_options(keys)
        return self.job(**arguments)

    def job(self, **arguments: Any) -> "Job[Any]":
        return self.plan(**arguments).of_command(self.name, self.files)

    def docstring(self) -> str:
        """Return the command's docstring, with the meaning of each parameter added to it."""
        meanings = (f"{name}: {self.option(name).help}" for name in self.parameters)
        lines = textwrap.indent("\n".join(meanings), "    ")
        return (inspect.getdoc(self.plan) or "").replace("Returns:", f"Args:\n{lines}\n\nReturns:")


COMMANDS: dict[str, Command] = {}


def every_command() -> Mapping[str, Command]:
    """Import every command's module, which declares it, and return them all."""
    for home in casino_sim._HOMES:
        if home.startswith("commands.") and home != "commands.result":  # That is slow to import.
            importlib.import_module(f"casino_sim.{home}")
    return COMMANDS


def command(
    question: Question, example: str, files: str, needs_out: bool = False
) -> Callable[[Callable[Arguments, "Job[Any]"]], Callable[Arguments, "casino_sim.Result"]]:
    """Declare a command, and turn its plan into the Python function that does the work.

    Every parameter is annotated with an `Option`. The plan need not read them all: `jobs` and
    `scheduler` go to the workers, and `rules` and its like are already in the scenario it is given.
    """

    def declare(plan: Callable[Arguments, "Job[Any]"]) -> Callable[Arguments, "casino_sim.Result"]:
        declared = COMMANDS[plan.__name__] = Command(
            plan, question, example, files.split(), needs_out
        )

        @functools.wraps(plan)
        def study(*args: Any, **kwargs: Any) -> "casino_sim.Result":
            from casino_sim.commands.result import result_of

            job = declared.job_from_python(*args, **kwargs)
            return result_of(job, kwargs.get("jobs"), kwargs.get("scheduler"))

        # `help` shows the plain types, and their meanings in the docstring.
        typed = [
            x.replace(annotation=x.annotation.__origin__) for x in declared.parameters.values()
        ]
        signature = inspect.Signature(typed, return_annotation="casino_sim.Result")
        study.__doc__ = declared.docstring()
        study.__annotations__ = {x.name: x.annotation for x in typed} | {
            "return": "casino_sim.Result"
        }
        vars(study)["__signature__"] = signature
        del study.__wrapped__
        return study

    return declare
