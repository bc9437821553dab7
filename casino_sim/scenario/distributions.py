"""Amounts that may vary: a number, or a distribution to draw it from."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated, Any

from casino_sim.basics import values
from casino_sim.basics.errors import suggest
from casino_sim.basics.keyed_random import unit
from casino_sim.scenario.fields import fault_at, plain_number, read_by, refuse, written_by
from casino_sim.scenario.reading import fold

PARAMETERS = {"exponential": ("mean",), "lognormal": ("mean", "sd"), "uniform": ("low", "high")}


@dataclass(frozen=True)
class Distribution:
    parameters: tuple[float, ...]
    distribution: str | None = None

    @property
    def mean(self) -> float:
        return sum(self.parameters) / 2 if self.distribution == "uniform" else self.parameters[0]

    def sampler(self) -> Callable[[int], float]:
        """From a random word to an amount, by quantile: runs stay paired if a parameter changes."""
        first, second = self.parameters[0], self.parameters[-1]
        if self.distribution is None:
            return lambda word: first
        if self.distribution == "exponential":
            return lambda word: -first * math.log1p(-unit(word))
        if self.distribution == "uniform":
            return lambda word: first + (second - first) * unit(word)
        variance = 2 * (math.log(math.hypot(first, second)) - math.log(first))
        spread, shift, normal = math.sqrt(variance), variance / 2, NormalDist().inv_cdf
        return lambda word: first * math.exp(spread * normal(unit(word)) - shift)

    def written(self) -> Any:
        numbers = [plain_number(number) for number in self.parameters]
        if self.distribution is None:
            return numbers[0]
        named = zip(PARAMETERS[self.distribution], numbers, strict=True)
        return {"distribution": self.distribution, **dict(named)}


def _read(value: Any, read_number: Callable[[Any], float]) -> Distribution:
    if not isinstance(value, dict):
        return Distribution((read_number(value),))
    given = {fold(key): item for key, item in value.items()}
    if "distribution" not in given:
        raise ValueError(f"needs the key `distribution`, one of {', '.join(PARAMETERS)}")
    kind = values.one_of(given.pop("distribution"), PARAMETERS)
    wanted, numbers = PARAMETERS[kind], []
    faults = [
        fault_at((key,), f"unknown key for {kind}; {suggest(key, wanted)}")
        for key in given
        if key not in wanted
    ]
    for key in wanted:
        try:
            if key not in given:
                raise ValueError(f"is missing; {kind} needs {' and '.join(wanted)}")
            numbers.append(read_number(given[key]))
        except ValueError as error:
            faults.append(fault_at((key,), str(error)))
    refuse(faults)
    if kind == "uniform" and numbers[0] > numbers[1]:
        raise ValueError("has low above high; swap them")
    if kind == "lognormal" and numbers[0] == 0:
        raise ValueError("is lognormal with a mean of 0; write a mean above 0, or just 0")
    return Distribution(tuple(numbers), kind)


_WRITER = written_by(Distribution.written)
Duration = Annotated[
    Distribution, read_by(_read, lambda value: values.number(value, 0, 10**5)), _WRITER
]
Dollars = Annotated[Distribution, read_by(_read, lambda value: values.cents(value) / 100), _WRITER]
