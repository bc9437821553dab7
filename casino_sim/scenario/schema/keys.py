"""What the program knows of each scenario key, from the annotations on its field.

Labels, the app's controls, the inputs of `sensitivity` and the shorthands all follow from these.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel

from casino_sim.basics.errors import KeyPath
from casino_sim.basics.yaml_tree import fold
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.quantities import Distribution

Mark = TypeVar("Mark")
_PARTS_OF_AN_AMOUNT = {
    "mean": "mean",
    "sd": "spread",
    "low": "least",
    "mode": "likeliest",
    "high": "most",
    "values": "values",
}
_LEVELS = ("mean", "low", "mode", "high")


class Kind(Enum):
    DECISION = auto()  # The owner's to make.
    ASSUMPTION = auto()  # The owner must guess at it.
    LUCK = auto()  # It changes the sample, not the parlour.


class Group(StrEnum):
    """The app's groups of controls, in order."""

    PAYOUTS = "Payouts"
    RULES = "Rules"
    HOUSE = "Staff and house"
    CROWD = "Crowd"
    DEMAND = "Demand and returns"
    DOORMAN = "Doorman"
    RUN = "The run"


@dataclass(frozen=True)
class Control:
    """How the app offers a key. Dollars and weights get a slider that suits their value."""

    group: Group
    step: float = 1
    most: float | None = None  # Of its slider, if it has one. A larger value can still be typed.
    least: float = 0
    choices: Sequence[str] = ()
    is_optional: bool = False


@dataclass(frozen=True)
class Scale:
    """What a kind of value is measured in."""

    unit: str = ""  # `$`, `%` or nothing.
    decimals: int | None = None  # Of its finest step; None if nothing declares it.
    is_weight: bool = False


@dataclass(frozen=True)
class Shorthand:
    """A value that may be written bare, and the map that it stands for."""

    spread_out: Callable[[Any], dict[str, Any]]


@dataclass(frozen=True)
class ReadThrough:
    """The section whose keys a value has in a file, if it is kept as something else."""

    section: type[BaseModel]


@dataclass(frozen=True)
class Key:
    """What is known of a key. In its words, {0} and {1} are the user's names on the way to it."""

    label: str = ""
    phrase: str = "the {label} at {value}"
    kind: Kind = Kind.DECISION
    control: Control | None = None
    null_means: str = ""  # If "no" and the label would say something else.
    # Given the settings and the type of gambler, whether it and the keys in it have any effect.
    matters: Callable[[Any, Any], object] | None = None
    replaces: Sequence[str] = ()  # Dotted keys beside it, which setting it removes.
    entry: "Key | None" = None  # For each item, or each name that is the user's own.
    qualifier: Callable[..., str] | None = None  # Follows the words of every key in it.


@dataclass(frozen=True)
class Description:
    """A key at one place in a scenario."""

    annotation: Any
    key: Key = Key()
    scale: Scale = Scale()
    blanks: tuple[str, ...] = ()
    qualifier: str = ""
    conditions: tuple[Callable[[Any, Any], object], ...] = ()
    is_parameter: bool = False  # Of a strategy or policy.

    @property
    def label(self) -> str:
        """The key in words, as in "payout per card"."""
        return self.key.label.format(*self.blanks) + self.qualifier

    def phrase(self, value: str) -> str:
        """Put the key and a value in words, as in "$5 a card"."""
        label = self.key.label.format(*self.blanks)
        return self.key.phrase.format(*self.blanks, label=label, value=value) + self.qualifier

    def matters_in(self, settings: Any) -> bool:
        kind = settings.gamblers.get(self.blanks[0]) if self.blanks else None
        return all(condition(settings, kind) for condition in self.conditions)

    def find(self, mark: type[Mark]) -> Mark | None:
        return _find(self.annotation, mark)

    def _inner(self, annotation: Any, key: Key, *blank: str) -> "Description":
        return Description(
            annotation,
            key,
            _find(annotation, Scale) or self.scale,
            self.blanks if key.qualifier else self.blanks + blank,
            key.qualifier(*blank) if key.qualifier else self.qualifier,
            (*self.conditions, *filter(None, [key.matters])),
            self.is_parameter or PluginSpec in _members(self.annotation),
        )

    def at(self, path: KeyPath) -> "Description":
        """Describe a key below this one. A name that holds dots may come as several parts."""
        if not path:
            return self
        first = fold(path[0])
        members = _members(self.annotation)
        container = next((each for each in members if get_origin(each) in (dict, list)), None)
        fields = _fields(self.annotation)
        if first in fields:
            return self._inner(fields[first], _find(fields[first], Key) or Key(first)).at(path[1:])
        if Distribution in members and first in _PARTS_OF_AN_AMOUNT:
            label = f"{self.key.label} ({_PARTS_OF_AN_AMOUNT[first]})"
            kind = self.key.kind if first in _LEVELS else Kind.DECISION  # Only the level is moved.
            return replace(self, annotation=None, key=Key(label, kind=kind))
        item = get_args(container)[-1] if container else None
        end = next((n for n in range(1, len(path)) if fold(path[n]) in _fields(item)), len(path))
        name = ".".join(path[:end])
        if get_origin(container) is list and name.isdecimal():
            name = str(int(name) + 1)  # Keys count from 0; people, from 1.
        entry = self.key.entry or Key(f"{self.key.label} ({{{len(self.blanks)}}})")
        return self._inner(item, entry, name).at(path[end:])


def _members(annotation: Any) -> list[Any]:
    """The annotation, and the types and marks within it, but for those of a container's items."""
    parts = () if get_origin(annotation) in (dict, list) else get_args(annotation)
    return [annotation, *(inner for part in parts for inner in _members(part))]


def _find(annotation: Any, mark: type[Mark]) -> Mark | None:
    """The outermost, since a field's own marks come after those of its type."""
    return next((each for each in reversed(_members(annotation)) if isinstance(each, mark)), None)


def _fields(annotation: Any) -> dict[str, Any]:
    """The annotations of the section that it holds, by key."""
    for member in _members(annotation):
        each = member.section if isinstance(member, ReadThrough) else member
        if isinstance(each, type) and issubclass(each, BaseModel):
            fields = each.model_fields.items()
            return {field.alias or name: each.__annotations__[name] for name, field in fields}
    return {}


@functools.lru_cache(maxsize=4096)
def describe(model: type[BaseModel], path: KeyPath) -> Description:
    return Description(model).at(path)


def walk(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every value within settings or a tree of them, outermost first, with its path."""
    yield path, value
    inner = vars(value) if isinstance(value, BaseModel) else value
    if isinstance(inner, dict | list):
        for name, item in inner.items() if isinstance(inner, dict) else enumerate(inner):
            yield from walk(item, (*path, str(name)))
