"""Reading and writing an amount that may vary."""

from collections.abc import Callable
from typing import Annotated, Any

from casino_sim.basics import values
from casino_sim.basics.errors import suggest
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema.fields import fault_at, plain_number, read_by, refuse, written_by
from casino_sim.scenario.yaml_tree import fold

PARAMETERS = {"exponential": ("mean",), "lognormal": ("mean", "sd"), "uniform": ("low", "high")}


def _write(amount: Distribution) -> Any:
    numbers = [plain_number(number) for number in amount.parameters]
    if amount.family is None:
        return numbers[0]
    named = zip(PARAMETERS[amount.family], numbers, strict=True)
    return {"distribution": amount.family, **dict(named)}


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


_WRITER = written_by(_write)
Duration = Annotated[
    Distribution, read_by(_read, lambda value: values.number(value, 0, 10**5)), _WRITER
]
Dollars = Annotated[Distribution, read_by(_read, lambda value: values.cents(value) / 100), _WRITER]
