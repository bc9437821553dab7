"""Results as the plain values of JSON, and as the rows of a CSV file."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from casino_sim.stats.estimates import Estimate

FORMAT = 1

Row = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class HeadedRows:
    """The rows of a table that may have none, and so must know its own columns."""

    columns: Sequence[str]
    values: Iterable[Sequence[Any]]

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.values)


def columns_of(rows: Iterable[Row]) -> Sequence[str] | None:
    """Return a table's columns, or None if they are simply those of its first row."""
    return rows.columns if isinstance(rows, HeadedRows) else None


def plain(value: Any) -> Any:
    """Turn results into the dictionaries and lists that JSON has."""
    if hasattr(value, "fields"):
        return plain(value.fields())
    if dataclasses.is_dataclass(value):
        return {key.name: plain(getattr(value, key.name)) for key in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def summary_of(*parts: Any) -> dict[str, Any]:
    merged = {"format": FORMAT}
    for part in parts:
        merged |= plain(part)
    return merged


def flat(values: Any, prefix: str = "") -> Row:
    """The single values and estimates of a result as a row: `x`, `x_low` and `x_high`."""
    row: Row = {}
    for key, value in (values if isinstance(values, dict) else vars(values)).items():
        if isinstance(value, Estimate):
            name = prefix + key
            row |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
        elif isinstance(value, str | int | float):
            row[prefix + key] = value
    return row
