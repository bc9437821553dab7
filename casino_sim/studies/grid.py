"""The values that a study gives a key, as a list or a range, and the grid of a sweep."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, bad_argument, brief, reading
from casino_sim.basics.yaml_tree import fold, parse_value
from casino_sim.plugins.loading import is_plugin_object
from casino_sim.scenario.loading.overrides import look_up
from casino_sim.scenario.loading.python_values import as_json, as_written
from casino_sim.scenario.loading.size import check_total
from casino_sim.scenario.loading.source import Source, validate_all
from casino_sim.scenario.schema.keys import Kind
from casino_sim.scenario.schema.settings import Settings

_RANGE = re.compile(r"(?P<start>[^:/\\]+?)\.\.(?P<stop>[^:/\\]+)(:(?P<step>.+))?")
_THOUSANDS = re.compile(r"(?<![\w.])\$?[1-9]\d?,\d{3}(?!\w)")
_COMMAS = "commas separate values here"


class Axis(NamedTuple):
    key: str
    values: list[Any]
    warnings: tuple[str, ...] = ()


def range_ends(text: str) -> tuple[str, str, str | None] | None:
    """The start, stop and step of `a..b` or `a..b:step`; None for any other text."""
    span = _RANGE.fullmatch(text.strip())
    if span and "..." in text:
        raise ValueError(f"{brief(text)} has three dots; a range has two, as in 4..6 or 0.4..0.6")
    if span and re.search(r",(?!\d{3}\b)", text):
        raise ValueError("give either a list or a range, and write decimals with a point")
    return (span["start"].strip(), span["stop"].strip(), span["step"]) if span else None


def _number(text: str) -> Decimal:
    return values.decimal(text.strip(" $%"), -(10**20), 10**20)


def _steps(start: str, stop: str, step: str | None) -> list[values.Scalar]:
    first, last, gap = map(_number, (start, stop, step or "1"))
    in_percent = values.is_percent(stop)
    if not in_percent and (values.is_percent(start) or values.is_percent(step)):
        raise ValueError("a range is all in percent or not at all, as in 10%..30%:5%")
    if not gap or (gap < 0 and last > first):
        raise ValueError("the step must lead from the first value to the last")
    count = math.floor(abs(last - first) / abs(gap)) + 1
    if count == 1 and first != last:
        cure = f"{start}..{stop}:{(abs(last - first) / 4).normalize():f}"
        raise ValueError(f"a step of {step or 1} would give only {start}; use less, as in {cure}")
    if count > limits.SWEEP_POINTS:
        raise ValueError(
            f"{count:,} values are over the limit of {limits.SWEEP_POINTS}; use a larger step"
        )
    gap = abs(gap) if last >= first else -abs(gap)
    unit = "%" if in_percent else ""
    return [values.Scalar(f"{(first + n * gap).normalize():f}{unit}") for n in range(count)]


def _warnings_about_end(key: str, reached: str, stop: str) -> tuple[str, ...]:
    if Decimal(reached.rstrip("%")) == _number(stop):
        return ()
    return (
        f"For {key}, the steps end at {reached}, so {stop} is skipped; list the values to try it.",
    )


def _warnings_about_commas(text: str, items: list[Any]) -> list[str]:
    """Check a list for thousands separators.

    `1,000` is surely one number, and is refused. `1,500` may be one or two, and gets a warning.
    """
    for item in items:
        if isinstance(item, str) and re.fullmatch(r"0\d\d", item):
            raise ValueError(
                f"{brief(item)} looks like part of a number; {_COMMAS}, so write 1000, not 1,000"
            )
    numbers = [values.natural(item) for item in items]
    grouped = _THOUSANDS.search(text)
    if not grouped or not all(isinstance(number, int | float) for number in numbers):
        return []
    warning = f"{_COMMAS}, so {grouped[0]} is two of them"
    cure = f"write {grouped[0].replace(',', '')} for one, or put a space after the comma"
    if any(earlier >= later for earlier, later in itertools.pairwise(numbers)):
        raise ValueError(f"{warning}; {cure}")
    return [f"{warning}; {cure}."] if len(items) == 2 else []


def _from_text(key: str, text: str) -> Axis:
    with reading("vary", key):
        if ends := range_ends(text):
            steps = _steps(*ends)
            return Axis(key, steps, _warnings_about_end(key, steps[-1], ends[1]))
        items = parse_value(f"[{text}]")
        if not isinstance(items, list):
            raise ValueError(f"{brief(text)} is not a list; write a,b,c or a..b:step")
        warnings = _warnings_about_commas(text, items)
        return Axis(key, items, tuple(f"For {key}, {warning}" for warning in warnings))


def axis_of(key: str, given: Any) -> Axis:
    """Read `a,b,c`, `a..b` or `a..b:step`; or, from Python, any collection of values, or one."""
    if isinstance(given, str):
        return _from_text(key, given)
    is_many = isinstance(given, Iterable) and getattr(given, "ndim", 1) != 0
    is_one = not is_many or isinstance(given, Mapping) or is_plugin_object(given)
    items = [given] if is_one else given
    within_limit = itertools.islice(items, limits.SWEEP_POINTS + 1)
    return Axis(key, [as_written(item, key.split(".")) for item in within_limit])


def axes_of(vary: Mapping[str, Any]) -> list[Axis]:
    return [axis_of(key, given) for key, given in vary.items()]


@dataclass(frozen=True)
class Grid:
    sources: list[Source]  # Of each point.
    axes: dict[str, list[Any]]  # Each key's values, as a scenario file would have them.
    points: list[Settings]  # The last key changes fastest.
    warnings: list[str]

    @property
    def first(self) -> Source:
        return self.sources[0]


def _resolved(axis: Axis, points: Iterable[Settings]) -> list[Any]:
    """List the values as each point read its own, so that `$6` is 6. A name stays as written."""
    read: list[Any] = []
    for written, settings in zip(axis.values, points, strict=False):
        value = look_up(settings.model_dump(), axis.key)
        read.append(value if isinstance(value, int | float) else as_json(values.natural(written)))
    # Two instances of one class are different players, under one name.
    objects = [index for index, written in enumerate(axis.values) if is_plugin_object(written)]
    for index, name in zip(objects, values.numbered([read[i] for i in objects]), strict=True):
        read[index] = name
    return read


def varied(source: Source, changes: Iterable[Iterable[tuple[str, Any]]]) -> list[Settings]:
    """The settings with each set of changes, or an InputError with the mistakes in any of them."""
    return validate_all(source.with_changes(each, "vary") for each in changes)


def values_read(source: Source, axis: Axis) -> list[Any]:
    return _resolved(axis, varied(source, ([(axis.key, value)] for value in axis.values)))


def warnings_about(source: Source, axes: Sequence[Axis]) -> list[str]:
    first = source.with_changes([(axis.key, axis.values[0]) for axis in axes], "vary")
    return [*first.change_warnings, *(warning for axis in axes for warning in axis.warnings)]


def check_axes(axes: Sequence[Axis], most: int) -> None:
    if not 1 <= len({fold(axis.key) for axis in axes}) == len(axes) <= most:
        how_many = "one key or two different ones" if most == 2 else f"1 to {most} different keys"
        raise bad_argument("vary", f"give {how_many}, such as staff.croupiers")
    for key, items, _ in axes:
        if not items:
            raise bad_argument("vary", "needs values, such as 2,4,6 or 2..8:2", key)
        if len(items) > limits.SWEEP_POINTS:
            over = f"its values are over the limit of {limits.SWEEP_POINTS}; use fewer"
            raise bad_argument("vary", over, key)


def refuse_luck(axes: Sequence[Axis]) -> None:
    for key, *_ in axes:
        if Settings.describe(key).key.kind is Kind.LUCK:
            raise bad_argument("vary", "that changes the luck, not the parlour; just set it", key)


def plan(source: Source, axes: Sequence[Axis]) -> Grid:
    """Validate every point before any is run."""
    check_axes(axes, 2)
    keys = [axis.key for axis in axes]
    lists = [axis.values for axis in axes]
    if (size := math.prod(map(len, lists))) > limits.SWEEP_POINTS:
        over = f"over the limit of {limits.SWEEP_POINTS}"
        raise InputError(f"the sweep has {size:,} points, {over}; use larger steps")
    changes = (zip(keys, each, strict=True) for each in itertools.product(*lists))
    sources = [source.with_changes(each, "vary") for each in changes]
    points = validate_all(sources)
    strides = [size // len(lists[0]), 1]
    read = {
        axis.key: _resolved(axis, points[::stride])
        for axis, stride in zip(axes, strides, strict=False)
    }
    check_total(points)
    warnings = [warning for axis in axes for warning in axis.warnings]
    for key, items in read.items():
        if repeated := [item for index, item in enumerate(items) if item in items[:index]]:
            warnings.append(f"{key} has the value {repeated[0]} more than once.")
    return Grid(sources, read, points, warnings)


def corners(ends: Mapping[str, Sequence[Any]]) -> list[list[tuple[str, Any]]]:
    """List changes that put every key at its first value, or at its last, but for any one.

    A study that has too many points to list is sized by these.
    """
    # A preset replaces all the rules, so it must be set before any one of them.
    keys = sorted(ends, key=lambda key: key.count("."))
    return [
        [(key, ends[key][-1 if is_last != (key == odd_one) else 0]) for key in keys]
        for is_last in (True, False)
        for odd_one in (None, *keys)
    ]
