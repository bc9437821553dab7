"""Options that several commands share. Numbers arrive as text, for the commands to read."""

import functools
import inspect
import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from casino_sim.basics import limits
from casino_sim.basics.textfile import read_text
from casino_sim.cli.messages import say

if TYPE_CHECKING:
    from casino_sim.scenario.loading.source import Source


OptionalScenario = Annotated[
    Path | None,
    Argument(metavar="SCENARIO", help="For its rules and payouts; else the customary ones."),
]
ScenarioOrExample = Annotated[
    Path | None, Argument(metavar="SCENARIO", help="A scenario file; else the 1890s example.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]


@dataclass(frozen=True)
class Shared:
    """The options that follow a command's own. See `with_shared`."""

    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Change a scenario key. Repeatable."),
    ] = None
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the report's files to this folder.")
    ] = None
    as_json: Json = False

    def source(self, path: Path | None, **keys: Any) -> "Source":
        """Read a scenario, replace these top-level keys, and then make the changes."""
        from casino_sim.scenario.loading.overrides import parse_setting
        from casino_sim.scenario.loading.source import Source

        source = Source.read(path) if path else Source.default()
        changes = map(parse_setting, self.changes or [])
        return source.with_options(keys).with_changes(changes, "changes")


def with_shared(*left_out: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add the shared options to a command, except for any that are named.

    The command gets their values together, as its first argument.
    """
    shared = inspect.signature(Shared).parameters
    wanted = [
        option.replace(kind=option.KEYWORD_ONLY)
        for name, option in shared.items()
        if name not in left_out
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_options(**given: Any) -> None:
            options = Shared(**{option.name: given.pop(option.name) for option in wanted})
            command(options, **given)

        _, *own = inspect.signature(command).parameters.values()
        vars(with_options)["__signature__"] = inspect.Signature([*own, *wanted])
        return with_options

    return decorate


class TypedCommand(TyperCommand):
    """Lets `--strategy greedy tips` stand for two options, and warns of an option that is lost."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        repeatable = {name for option in self.params if option.multiple for name in option.opts}
        spelled_out: list[str] = []
        for word in args:
            option = spelled_out[-2] if len(spelled_out) > 1 else None
            if option in {"--strategy", "--rules"} & repeatable and _is_another_value(word):
                spelled_out.append(str(option))
            spelled_out.append(word)
        named = Counter(word.partition("=")[0] for word in args if word.startswith("--"))
        for name in sorted(named.keys() - repeatable):
            if named[name] > 1:
                say(f"Warning: {name} was given more than once; only the last is used.")
        return super().parse_args(ctx, spelled_out)


def _is_another_value(word: str) -> bool:
    """Tell a further strategy or preset from an option, and from the scenario's file."""
    if word.startswith("-"):
        return False
    if word.lower().endswith((".yaml", ".yml")):
        text = read_text(Path(word), limits.SCENARIO_BYTES)
        return bool(re.search(r"(?im)^\W*playbook\W*:", text))
    return not os.path.isfile(word)  # noqa: PTH113  Path's own would raise for a very long word.
