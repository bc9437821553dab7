"""The scenario as the Python API has it."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from casino_sim.basics.errors import InputError, InputWarning, brief
from casino_sim.canfield.rules import Rules
from casino_sim.scenario.loading.python_values import as_written
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.yaml_tree import ParsedYaml


class Scenario:
    """A checked scenario. It never changes; `with_settings` gives a new one."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        """Build one from a dictionary with the keys of a scenario file."""
        tree = as_written(settings)
        if isinstance(tree, list):
            tree = as_written(dict(settings))  # Pairs of key and value.
        if not isinstance(tree, dict):
            raise InputError(f"{brief(settings)} is no dictionary; Scenario.load reads a file")
        self._adopt(Source("scenario", ParsedYaml(tree)), [])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Scenario":
        """Read a scenario file. One that names a plug-in runs that code."""
        return cls.__new__(cls)._adopt(Source.read(Path(path)), [])

    def with_settings(self, changes: Mapping[str, Any]) -> "Scenario":
        """A copy with some dotted keys changed, as in `{"payouts.per_card": 6}`."""
        written = [(key, as_written(value, key.split("."))) for key, value in dict(changes).items()]
        changed = self._source.with_changes(written, "")
        return type(self).__new__(type(self))._adopt(changed, self._source.warnings)

    @property
    def rules(self) -> Rules:
        """As `Game.from_deal` takes them."""
        return self._settings.rules

    def to_dict(self) -> dict[str, Any]:
        """Every setting, defaults included, as a scenario file would have it."""
        return self._settings.model_dump()

    def __repr__(self) -> str:
        return f"<Scenario {self._settings.name!r}>"

    def _adopt(self, source: Source, warned_of: list[str]) -> "Scenario":
        self._source, self._settings = source, source.validate()
        for warning in source.warnings:
            if warning not in warned_of:
                warnings.warn(warning, InputWarning, stacklevel=3)
        return self
