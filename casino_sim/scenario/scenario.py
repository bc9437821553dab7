"""The `Scenario` of the Python API."""

import html
import warnings
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from casino_sim.basics.constants import NO_FORMULAS
from casino_sim.basics.errors import InputError, InputWarning, brief
from casino_sim.basics.yaml_tree import ParsedYaml
from casino_sim.scenario.loading.python_values import as_json, as_text, as_written
from casino_sim.scenario.loading.source import Source
from casino_sim.solitaire.rules import Rules


class Scenario:
    """A checked scenario. It never changes; `with_settings` gives a new one.

    Args:
        settings: A dictionary with the keys of a scenario file. `Scenario.load` reads a file.

    Example:
        >>> from casino_sim import Scenario
        >>> scenario = Scenario({"gamblers": {"tourist": {"strategy": "casual"}}})
        >>> scenario.with_settings({"payouts.per_card": 6}).to_dict()["payouts"]["per_card"]
        6
    """

    def __init__(self, settings: Mapping[str, Any]) -> None:
        tree = as_written(settings)
        if isinstance(tree, list):
            tree = as_written(dict(settings))  # Pairs of key and value.
        if not isinstance(tree, dict):
            raise InputError(f"{brief(settings)} is no dictionary; Scenario.load reads a file")
        self._adopt(Source("scenario", ParsedYaml(tree)), [])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Scenario":
        """Return the scenario in the file at `path`. One that names a plug-in runs that code."""
        return cls.__new__(cls)._adopt(Source.read(Path(path)), [])

    def with_settings(self, changes: Mapping[str, Any]) -> "Scenario":
        """Return a copy with `changes` made to dotted keys, as in `{"payouts.per_card": 6}`."""
        written = [(key, as_written(value, key.split("."))) for key, value in dict(changes).items()]
        changed = self._source.with_changes(written)
        return type(self).__new__(type(self))._adopt(changed, self._warnings)

    @property
    def rules(self) -> Rules:
        """The scenario's rules, as `Game.from_deal` takes them."""
        return self._settings.rules

    def to_dict(self) -> dict[str, Any]:
        """Return every setting, defaults included, as a scenario file would have it."""
        return self._settings.model_dump(exclude=None if self._source.has_crowd else {"gamblers"})

    def __repr__(self) -> str:
        return f"<Scenario {self._settings.name!r}>"

    def _repr_html_(self) -> str:
        """Show the settings in Jupyter, under the keys that `with_settings` takes."""
        cell = 'style="text-align: left; vertical-align: top"'
        rows = "".join(
            f"<tr><th {cell}>{html.escape(key)}</th><td {cell}>{html.escape(text)}</td></tr>"
            for key, text in _rows(as_json(self.to_dict()))
        )
        return f'<table class="{NO_FORMULAS}">{rows}</table>'

    def _adopt(self, source: Source, warned_of: list[str]) -> "Scenario":
        self._source = source
        # Rules or payouts without a crowd will do for a question about the game alone.
        checked = source.with_any_crowd() if source.has_terms else source
        self._settings = checked.validate()
        self._warnings = checked.warnings
        for warning in self._warnings:
            if warning not in warned_of:
                warnings.warn(warning, InputWarning, stacklevel=3)
        return self


def _rows(settings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield a row for each section, type of gambler, game and entry of the calendar."""
    for key, value in _without_nulls(settings).items():
        parts = {key: value}
        if key in ("gamblers", "games", "calendar"):
            parts = {f"{key}.{name}": own for name, own in value.items()}
        for name, part in parts.items():
            yield name, as_text(part)[1:-1] if isinstance(part, dict) else as_text(part)


def _without_nulls(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    items = ((key, _without_nulls(item)) for key, item in value.items())
    return {key: item for key, item in items if item not in (None, {}, [])}


def source_of(scenario: Any) -> Source:
    """The source behind a scenario, a path or a dictionary. With None, it has every default."""
    if scenario is None:
        return Source.default()
    if isinstance(scenario, Source):
        return scenario
    if not isinstance(scenario, Scenario):
        is_path = isinstance(scenario, str | PathLike)
        scenario = Scenario.load(scenario) if is_path else Scenario(scenario)
    source: Source = scenario._source
    return source
