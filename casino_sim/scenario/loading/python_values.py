"""Python's, NumPy's and pandas' values as the maps, lists and scalars that a file would give."""

import copy
import json
from collections.abc import Iterable, Mapping
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.basics.yaml_tree import fold
from casino_sim.plugins.loading import is_plugin_object
from casino_sim.plugins.objects import name_of
from casino_sim.scenario.schema.choices import write_rules
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules


def _scalar(value: Any) -> Any:
    if getattr(value, "ndim", None) != 0:
        return value
    # Through text, so that a 32-bit 0.1 stays 0.1.
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def as_written(value: Any, path: Iterable[object] = ()) -> Any:
    """Copy a Python value as the maps, lists and scalars that a file would give.

    A plug-in's parameters keep their own types, since only the plug-in knows what it wants.
    """
    keys = [fold(key) for key in path]
    if len(keys) > limits.NESTING:
        raise InputError(f"nesting is over the limit of {limits.NESTING} levels")
    value = _scalar(write_rules(value) if isinstance(value, Rules) else value)
    if isinstance(value, str) or is_plugin_object(value):
        return value
    if Settings.describe(tuple(keys)).is_parameter:
        try:
            return copy.deepcopy(value)
        except (TypeError, copy.Error) as error:
            raise InputError(f"{'.'.join(keys)}: it cannot be copied: {error}") from error
    if hasattr(value, "columns"):  # A DataFrame has an item in each row.
        value = value.to_dict("records")
    if isinstance(value, Mapping) or hasattr(value, "items"):
        return {_scalar(key): as_written(item, [*keys, key]) for key, item in value.items()}
    if isinstance(value, list | tuple | range) or hasattr(value, "tolist"):
        return [as_written(item, [*keys, index]) for index, item in enumerate(value)]
    return value


def as_json(value: Any) -> Any:
    """Put any setting in a form that JSON can hold."""
    if is_plugin_object(value):
        return name_of(value)
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if value is None or isinstance(value, str | int | float):
        return value
    return str(value)


def as_text(value: Any) -> str:
    """A scenario value, much as its file would have it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def as_cell(value: Any) -> Any:
    """A scenario value as one cell of a table."""
    return as_text(value) if isinstance(value, dict | list) else value
