"""The points that `optimise` may choose from. There may be too many to list."""

import contextlib
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.python_values import as_written
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.grid import (
    Axis,
    check_axes,
    corners,
    refuse_luck,
    values_read,
    warnings_about,
)

DesignPoint = tuple[int, ...]  # For each key, the index of its value.


def _read_axis(source: Source, axis: Axis) -> list[tuple[Any, Any]]:
    """Pair each of a key's values, as validated, with how it was written.

    Repeats are dropped, and numbers are put in order.
    """
    pairs: list[tuple[Any, Any]] = []
    for read, written in zip(values_read(source, axis), axis.values, strict=True):
        if all(read != earlier for earlier, _ in pairs):
            pairs.append((read, written))
    if values.is_numeric([read for read, _ in pairs]):
        pairs.sort(key=lambda pair: pair[0])
    return pairs


class SearchSpace:
    def __init__(self, source: Source, axes: Sequence[Axis]) -> None:
        """Every value of every key is checked here, before any work."""
        check_axes(axes, limits.KEYS_OPTIMISED)
        refuse_luck(axes)
        self._pairs = {axis.key: _read_axis(source, axis) for axis in axes}
        self.source = source
        self.given = source.validate()
        self.axes = {key: [read for read, _ in pairs] for key, pairs in self._pairs.items()}
        self.sizes = [len(own) for own in self.axes.values()]
        self.is_ordered = [values.is_numeric(own) for own in self.axes.values()]
        self.warnings = warnings_about(source, axes)

    @property
    def size(self) -> int:
        return math.prod(self.sizes)

    def under_other_rules(self) -> list[Source]:
        """Return the scenario with each preset that is among the values."""
        return [
            self.source.with_changes([(key, written)])
            for key, pairs in self._pairs.items()
            if fold(key).endswith(("rules", "preset"))
            for _, written in pairs
        ]

    def values_at(self, point: DesignPoint) -> dict[str, Any]:
        return {key: own[index] for (key, own), index in zip(self.axes.items(), point, strict=True)}

    def settings_at(self, point: DesignPoint) -> Settings:
        """Return a point's settings. Valid values may still clash, which raises an InputError."""
        indexes = zip(self._pairs.items(), point, strict=True)
        changes = [(key, pairs[index][1]) for (key, pairs), index in indexes]
        # A preset replaces all the rules, so it must be set before any one of them.
        changes.sort(key=lambda change: change[0].count("."))
        return self.source.with_changes(changes).validate()

    @functools.cached_property
    def corners(self) -> list[Settings]:
        """List the scenario as given, and the valid points at the ends of the keys' ranges."""
        points = [self.given]
        ends = {key: [written for _, written in pairs] for key, pairs in self._pairs.items()}
        for changes in corners(ends):
            with contextlib.suppress(InputError):
                points.append(self.source.with_changes(changes).validate())
        return points

    def could_go_past(self, key: str, index: int) -> bool:
        """Whether the index is at an end of the key's range, and the key can go further."""
        own = self.axes[key]
        if not values.is_numeric(own) or len(own) == 1 or 0 < index < len(own) - 1:
            return False
        for step in (1, 0.01):  # These are the least steps of a count, and of an amount or a share.
            beyond = round(own[index] + (step if index else -step), 10)
            with contextlib.suppress(InputError):
                self.source.with_changes([(key, as_written(beyond, key.split(".")))]).validate()
                return True
        return False

    def nearest_to_given(self) -> DesignPoint:
        point = []
        for (key, own), is_ordered in zip(self.axes.items(), self.is_ordered, strict=True):
            given = overrides.look_up(self.given.model_dump(), key)
            if is_ordered and isinstance(given, int | float):
                point.append(own.index(min(own, key=lambda value: abs(value - given))))
            else:
                point.append(0)
        return tuple(point)

    def everywhere(self) -> Iterator[DesignPoint]:
        return itertools.product(*map(range, self.sizes))

    def scattered(self, count: int) -> list[DesignPoint]:
        """Pick points that are evenly spread, and the same for the same seed."""
        sampler = scipy.stats.qmc.Halton(len(self.sizes), seed=self.given.seed)
        return list(map(tuple, (sampler.random(count) * self.sizes).astype(int).tolist()))

    def along(self, point: DesignPoint, axis: int, indexes: Sequence[int]) -> list[DesignPoint]:
        """List the point with one key set to each of these indexes, held within its range."""
        held = (min(max(index, 0), self.sizes[axis] - 1) for index in indexes)
        return [(*point[:axis], index, *point[axis + 1 :]) for index in dict.fromkeys(held)]

    def around(self, point: DesignPoint) -> list[DesignPoint]:
        """List a point's neighbours: those with one key moved by a step, or to another name."""
        near = []
        for axis, (index, size) in enumerate(zip(point, self.sizes, strict=True)):
            near += self.along(
                point, axis, [index - 1, index + 1] if self.is_ordered[axis] else range(size)
            )
        return [other for other in near if other != point]

    def coordinates(self, points: Sequence[DesignPoint]) -> NDArray[np.float64]:
        """Place the points from 0 to 1 along each key."""
        return np.asarray(np.divide(points, np.maximum(np.array(self.sizes) - 1, 1)))
