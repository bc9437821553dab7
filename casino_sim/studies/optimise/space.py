"""The points that `optimise` may choose from. There may be too many to list."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import fold
from casino_sim.studies import grid
from casino_sim.studies.grid import Axis

DesignPoint = tuple[int, ...]  # For each key, the index of its value.


def refuse_run_keys(keys: Sequence[str]) -> None:
    for key in keys:
        if fold(key) in ("seed", "replications"):
            raise InputError(
                f"--vary {key}: that changes the luck, not the parlour; use --{fold(key)}"
            )


def _read_axis(source: Source, axis: Axis) -> tuple[list[Any], list[Any]]:
    """Its values as validation read them, and as written. Numbers are put in order, once each."""
    variants = grid.checked(source, ([(axis.key, value)] for value in axis.values))
    pairs: list[tuple[Any, Any]] = []
    for variant, written in zip(variants, axis.values, strict=True):
        read = grid.resolved(variant.validate(), axis.key, written)
        if all(read != earlier for earlier, _ in pairs):
            pairs.append((read, written))
    if values.is_numeric([read for read, _ in pairs]):
        pairs.sort(key=lambda pair: pair[0])
    return [read for read, _ in pairs], [written for _, written in pairs]


class SearchSpace:
    def __init__(self, source: Source, axes: Sequence[Axis]) -> None:
        """Every value of every key is checked here, before any work."""
        most = limits.KEYS_OPTIMISED
        grid.check_axes(axes, most, f"give 1 to {most} different keys")
        refuse_run_keys([axis.key for axis in axes])
        # A preset replaces all the rules, so it must be set before any one of them.
        self._order = sorted(range(len(axes)), key=lambda index: axes[index].key.count("."))
        read = {axis.key: _read_axis(source, axis) for axis in axes}
        self.source = source
        self.given = source.validate()
        self.axes = {key: pair[0] for key, pair in read.items()}
        self.sizes = [len(own) for own in self.axes.values()]
        self.is_ordered = [values.is_numeric(own) for own in self.axes.values()]
        self._written = [(key, pair[1]) for key, pair in read.items()]
        first = source.with_changes([(axis.key, axis.values[0]) for axis in axes], "--vary ")
        self.warnings = [
            *source.warnings,
            *first.change_warnings,
            *(w for axis in axes for w in axis.warnings),
        ]

    @property
    def size(self) -> int:
        return math.prod(self.sizes)

    def values_at(self, point: DesignPoint) -> dict[str, Any]:
        return {key: own[index] for (key, own), index in zip(self.axes.items(), point, strict=True)}

    def settings_at(self, point: DesignPoint) -> Settings:
        """Values that are each valid may still clash, which raises an InputError."""
        changes = [(self._written[i][0], self._written[i][1][point[i]]) for i in self._order]
        return self.source.with_changes(changes, "--vary ").validate()

    def nearest_to_given(self) -> DesignPoint:
        tree = self.given.model_dump()
        point = []
        for (key, own), is_ordered in zip(self.axes.items(), self.is_ordered, strict=True):
            given = overrides.look_up(tree, key)
            if is_ordered and isinstance(given, int | float):
                point.append(own.index(min(own, key=lambda value: abs(value - given))))
            else:
                point.append(0)
        return tuple(point)

    def everywhere(self) -> Iterator[DesignPoint]:
        return itertools.product(*map(range, self.sizes))

    def scattered(self, count: int) -> list[DesignPoint]:
        """Spread evenly, and the same for the same seed."""
        sampler = scipy.stats.qmc.Halton(len(self.sizes), seed=self.given.seed)
        return list(map(tuple, (sampler.random(count) * self.sizes).astype(int).tolist()))

    def along(self, point: DesignPoint, axis: int, indexes: Sequence[int]) -> list[DesignPoint]:
        """The point with one key at each of these indexes, held within its range."""
        held = (min(max(index, 0), self.sizes[axis] - 1) for index in indexes)
        return [(*point[:axis], index, *point[axis + 1 :]) for index in dict.fromkeys(held)]

    def around(self, point: DesignPoint) -> list[DesignPoint]:
        """One key changed, by one step or to any other name."""
        near = []
        for axis, (index, size) in enumerate(zip(point, self.sizes, strict=True)):
            near += self.along(
                point, axis, [index - 1, index + 1] if self.is_ordered[axis] else range(size)
            )
        return [other for other in near if other != point]

    def coordinates(self, points: Sequence[DesignPoint]) -> NDArray[np.float64]:
        """From 0 to 1 along each key."""
        scaled: NDArray[np.float64] = np.divide(points, np.maximum(np.array(self.sizes) - 1, 1))
        return scaled
