"""The points of a sweep: one or two keys, each over a list or a range."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, brief
from casino_sim.scenario import overrides
from casino_sim.scenario.model import Settings
from casino_sim.scenario.reading import fold, parse_value
from casino_sim.scenario.source import Source

_RANGE = re.compile(r"(?P<start>[^:/\\]+?)\.\.(?P<stop>[^:/\\]+)(:(?P<step>.+))?")
_MISTAKES_SHOWN = 20


@dataclass(frozen=True)
class Grid:
    axes: dict[str, list[Any]]  # Each key's values, as a scenario file would have them.
    points: list[Settings]  # The last key changes fastest.


def _refuse_size(points: int) -> None:
    if points > limits.SWEEP_POINTS:
        raise InputError(
            f"the sweep has {points:,} points, over the limit of {limits.SWEEP_POINTS}; "
            "use larger steps"
        )


def _steps(start: str, stop: str, step: str | None) -> list[str]:
    first, last, gap = (
        values.decimal(text.strip(" $%"), -(10**20), 10**20) for text in (start, stop, step or "1")
    )
    if not gap or (gap < 0 and last > first):
        raise ValueError("the step must lead from the first value to the last")
    count = math.floor(abs(last - first) / abs(gap)) + 1
    _refuse_size(count)
    gap = abs(gap) if last >= first else -abs(gap)
    unit = "%" if values.is_percent(stop) else ""
    return [f"{(first + index * gap).normalize():f}{unit}" for index in range(count)]


def parse_axis(text: str) -> tuple[str, list[Any]]:
    """`key=a,b,c`, `key=a..b` or `key=a..b:step`."""
    key, listed = overrides.split_setting(text, "--vary")
    option = f"--vary {key}"
    if span := _RANGE.fullmatch(listed):
        try:
            return key, [values.Scalar(step) for step in _steps(**span.groupdict())]
        except ValueError as error:
            raise InputError(f"{option}: {error}") from None
    items = parse_value(f"[{listed}]", option)
    for item in items:
        if isinstance(item, str) and re.fullmatch(r"0\d\d", item):
            cure = "commas separate values here, so write 1000, not 1,000"
            raise InputError(f"{option}: {brief(item)} looks like part of a number; {cure}")
    return key, items


def _resolved(settings: Settings, key: str, written: Any) -> Any:
    """The value as validation read it, so that `$6` is 6; a name stays as written."""
    try:
        value = overrides.look_up(settings.model_dump(), key)
    except ValueError:
        value = None
    return value if isinstance(value, int | float) else values.natural(written)


def plan(source: Source, axes: Sequence[tuple[str, Sequence[Any]]]) -> Grid:
    """Validate every point before any is run."""
    keys, lists = [key for key, _ in axes], [list(items) for _, items in axes]
    if not 1 <= len(set(map(fold, keys))) == len(keys) <= 2:
        raise InputError("a sweep varies one key or two different ones, as in --vary key=1,2,3")
    if not all(lists):
        raise InputError("--vary needs values, as in staff.croupiers=2,4,6 or 2..8:2")
    _refuse_size(math.prod(map(len, lists)))
    points = []
    mistakes: dict[str, None] = {}
    for combination in itertools.product(*lists):
        try:
            changes = zip(keys, combination, strict=True)
            points.append(source.with_changes(changes, "--vary ").validate())
        except InputError as error:
            mistakes |= dict.fromkeys(str(error).splitlines())
    if mistakes:
        raise InputError("\n".join(list(mistakes)[:_MISTAKES_SHOWN]))
    strides = [len(points) // len(lists[0]), 1]
    resolved = {
        key: [_resolved(points[index * stride], key, item) for index, item in enumerate(items)]
        for key, items, stride in zip(keys, lists, strides, strict=False)
    }
    return Grid(resolved, points)
