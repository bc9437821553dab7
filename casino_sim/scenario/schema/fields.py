"""The building blocks of the scenario model."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    model_validator,
)

from casino_sim.basics import limits, values
from casino_sim.basics.errors import Fault, brief, suggest
from casino_sim.basics.yaml_tree import fold
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema.keys import Scale

Name = TypeVar("Name")
Value = TypeVar("Value")


def read_by(reader: Callable[..., Any], *arguments: Any) -> PlainValidator:
    """Validate a field with this reader. A plug-in that is already a spec is not loaded again."""
    return PlainValidator(
        lambda value: value if isinstance(value, PluginSpec) else reader(value, *arguments)
    )


def written_by(writer: Callable[[Any], Any]) -> PlainSerializer:
    return PlainSerializer(writer, return_type=Any)


def plain_number(number: float) -> int | float:
    return int(number) if number == int(number) else number


WHOLE = Scale(decimals=0)
DOLLARS = Scale("$", 2)
FINE = Scale(decimals=6)
Cents = Annotated[int, read_by(values.cents), written_by(values.dollars), DOLLARS]
Clock = Annotated[int, read_by(values.clock), written_by(values.clock_text)]
Number = Annotated[float, read_by(values.number), written_by(plain_number), FINE]
Chance = Annotated[float, read_by(values.fraction), written_by(plain_number), Scale("%", 6)]
Multiple = Annotated[
    float, read_by(values.number, 0, limits.MULTIPLE), written_by(plain_number), FINE
]
Count = Annotated[int, read_by(values.whole, 1, 10**9), WHOLE]
Flag = Annotated[bool, read_by(values.flag)]


def fault_at(path: tuple[Any, ...], message: str) -> Any:
    """One of pydantic's error records, for a place below the value being validated."""
    return {"type": "value_error", "loc": path, "input": None, "ctx": {"error": message}}


def refuse(faults: list[Any]) -> None:
    if faults:
        raise ValidationError.from_exception_data("scenario", faults)


def faults_in(error: ValueError) -> list[Fault]:
    """List the faults in an error. Their keys start from the value that was being read."""
    if not isinstance(error, ValidationError):
        return [Fault(str(error))]
    return [
        Fault(str(each.get("ctx", {}).get("error", each["msg"])), tuple(map(str, each["loc"])))
        for each in error.errors()
    ]


def read_entries(
    given: dict[Any, Any],
    read_key: Callable[[Any], Name],
    read_value: Callable[[Any], Value],
    noun: str,
) -> dict[Name, Value]:
    """A map whose keys are the user's own, such as times or names, with every fault reported."""
    entries: dict[Name, Value] = {}
    written: dict[Name, Any] = {}
    faults = []
    for text, value in given.items():
        try:
            key = read_key(text)
            if written.setdefault(key, text) != text:
                raise ValueError(f"is the same {noun} as {brief(written[key])}; keep one")
            entries[key] = read_value(value)
        except ValidationError as error:
            faults += [fault | {"loc": (str(text), *fault["loc"])} for fault in error.errors()]
        except ValueError as error:
            faults.append(fault_at((str(text),), str(error)))
    refuse(faults)
    return entries


class SettingsModel(BaseModel):
    """A map of settings. Keys may be in any letter case; an unknown one gets its nearest match."""

    model_config = ConfigDict(frozen=True)
    if_missing: ClassVar[str] = "add it"  # The cure, for a key that has no default.

    @classmethod
    @functools.cache
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="wrap")
    @classmethod
    def _check_keys(cls, data: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        if isinstance(data, cls):
            return data
        known = cls.keys()
        if data is not None and not isinstance(data, dict):
            cure = f"; {suggest(data, known)}" if isinstance(data, str) and ":" in data else ""
            raise ValueError(f"must be a map with keys such as {known[0]}, not {brief(data)}{cure}")
        given = {fold(key): value for key, value in (data or {}).items()}
        faults = [
            fault_at((key,), f"unknown key; {suggest(key, known)}")
            for key in given
            if key not in known
        ]
        try:
            section = validate(given)
        except ValidationError as error:
            faults += [
                fault_at(each["loc"], f"is missing; {cls.if_missing}")
                if each["type"] == "missing"
                else each
                for each in error.errors()
            ]
        refuse(faults)
        return section


PARAMETERS = {
    "exponential": ("mean",),
    "lognormal": ("mean", "sd"),
    "uniform": ("low", "high"),
    "triangular": ("low", "mode", "high"),
    "empirical": ("values",),
}


def _write_distribution(amount: Distribution) -> Any:
    numbers = [plain_number(number) for number in amount.parameters]
    if amount.family is None:
        return numbers[0]
    if amount.family == "empirical":
        return {"distribution": amount.family, "values": numbers}
    named = zip(PARAMETERS[amount.family], numbers, strict=True)
    return {"distribution": amount.family, **dict(named)}


def _read_values(value: Any, read_number: Callable[[Any], float]) -> list[float]:
    if not isinstance(value, list) or not value:
        raise ValueError("must be a list of the amounts seen, as in [200, 200, 500]")
    return list(read_entries(dict(enumerate(value)), int, read_number, "item").values())


def _read_distribution(value: Any, read_number: Callable[[Any], float]) -> Distribution:
    if not isinstance(value, dict):
        return Distribution((read_number(value),))
    given = {fold(key): item for key, item in value.items()}
    if "distribution" not in given:
        raise ValueError(f"needs the key `distribution`, one of {', '.join(PARAMETERS)}")
    kind = values.one_of(given.pop("distribution"), PARAMETERS)
    wanted = PARAMETERS[kind]
    numbers: list[float] = []
    faults = [
        fault_at((key,), f"unknown key for {kind}; {suggest(key, wanted)}")
        for key in given
        if key not in wanted
    ]
    for key in wanted:
        try:
            if key not in given:
                raise ValueError(f"is missing; {kind} needs {values.listed(wanted)}")
            written = given[key]
            numbers += (
                _read_values(written, read_number) if key == "values" else [read_number(written)]
            )
        except ValueError as error:
            faults += [fault_at((key, *each.key), each.message) for each in faults_in(error)]
    refuse(faults)
    if kind == "uniform" and numbers[0] > numbers[1]:
        raise ValueError("has low above high; swap them")
    if kind == "triangular" and numbers != sorted(numbers):
        raise ValueError("must have low, mode and high in that order of size")
    if kind == "lognormal" and numbers[0] == 0:
        raise ValueError("is lognormal with a mean of 0; write a mean above 0, or just 0")
    return Distribution(tuple(numbers), kind)


def _read_count(value: Any) -> Distribution:
    """A count that is fixed must be whole. One that varies is rounded each time it is drawn."""
    if isinstance(value, dict):
        return _read_distribution(value, values.number)
    return Distribution((values.whole(value, 1, 10**9),))


_WRITER = written_by(_write_distribution)
Duration = Annotated[
    Distribution,
    read_by(_read_distribution, lambda value: values.number(value, 0, 10**5)),
    _WRITER,
    FINE,
]
Minutes = Annotated[Distribution, read_by(_read_distribution, values.number), _WRITER, FINE]
VaryingCount = Annotated[Distribution, read_by(_read_count), _WRITER, WHOLE]
Dollars = Annotated[
    Distribution,
    read_by(_read_distribution, lambda value: values.cents(value) / 100),
    _WRITER,
    DOLLARS,
]
