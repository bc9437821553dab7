"""The points of a sweep: one or two keys, each over some values."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.python_values import as_json
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import fold
from casino_sim.studies.axes import Axis

_MISTAKES_SHOWN = 20


@dataclass(frozen=True)
class Grid:
    axes: dict[str, list[Any]]  # Each key's values, as a scenario file would have them.
    points: list[Settings]  # The last key changes fastest.
    warnings: list[str]


def resolved(settings: Settings, key: str, written: Any) -> Any:
    """The value as validation read it, so that `$6` is 6; a name stays as written."""
    value = overrides.look_up(settings.model_dump(), key)
    return value if isinstance(value, int | float) else as_json(values.natural(written))


def checked(source: Source, changes: Iterable[Iterable[tuple[str, Any]]]) -> list[Source]:
    """The source with each set of changes, or an InputError with the mistakes in any of them."""
    variants = [source.with_changes(each, "--vary ") for each in changes]
    mistakes: dict[str, None] = {}
    for variant in variants:
        try:
            variant.validate()
        except InputError as error:
            mistakes |= dict.fromkeys(str(error).splitlines())
    if mistakes:
        raise InputError("\n".join(list(mistakes)[:_MISTAKES_SHOWN]))
    return variants


def check_axes(axes: Sequence[Axis], most: int, how_many: str) -> None:
    if not 1 <= len({fold(axis.key) for axis in axes}) == len(axes) <= most:
        raise InputError(f"{how_many}, as in --vary staff.croupiers=2,4,6")
    if not all(axis.values for axis in axes):
        raise InputError("--vary needs values, as in staff.croupiers=2,4,6 or 2..8:2")
    if any(len(axis.values) > limits.SWEEP_POINTS for axis in axes):
        raise InputError(f"a key's values are over the limit of {limits.SWEEP_POINTS}; use fewer")


def plan(source: Source, axes: Sequence[Axis]) -> Grid:
    """Validate every point before any is run."""
    check_axes(axes, 2, "a sweep varies one key or two different ones")
    keys, lists = [axis.key for axis in axes], [axis.values for axis in axes]
    if (size := math.prod(map(len, lists))) > limits.SWEEP_POINTS:
        over = f"over the limit of {limits.SWEEP_POINTS}"
        raise InputError(f"the sweep has {size:,} points, {over}; use larger steps")
    variants = checked(source, (zip(keys, each, strict=True) for each in itertools.product(*lists)))
    points = [variant.validate() for variant in variants]
    strides = [size // len(lists[0]), 1]
    read = {
        key: [resolved(points[index * stride], key, item) for index, item in enumerate(items)]
        for key, items, stride in zip(keys, lists, strides, strict=False)
    }
    warnings = [*variants[0].warnings, *(warning for axis in axes for warning in axis.warnings)]
    for key, items in read.items():
        if repeated := [item for index, item in enumerate(items) if item in items[:index]]:
            warnings.append(f"--vary {key} has the value {repeated[0]} more than once.")
    return Grid(read, points, warnings)
