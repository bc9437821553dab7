"""A scenario as written, with its changes, checked as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.basics.textfile import read_text
from casino_sim.scenario import yaml_tree
from casino_sim.scenario.door_log import DoorFit
from casino_sim.scenario.loading import checks, counts, overrides, size
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import KeyPath, ParsedYaml

Changes = Iterable[tuple[str, Any]]

_FAULTS_SHOWN = 50


@dataclass(frozen=True)
class Source:
    """A scenario before validation, which knows where each of its settings came from."""

    name: str
    document: ParsedYaml
    changed: dict[KeyPath, str] = field(default_factory=dict)  # With what precedes it in messages.
    faults: tuple[str, ...] = ()
    written: Any = None  # The tree before any change.
    change_warnings: tuple[str, ...] = ()  # From the changes.

    @classmethod
    def read(cls, path: Path) -> "Source":
        text = read_text(path, limits.SCENARIO_BYTES)
        document = yaml_tree.parse(text, path.parent, str(path))
        if not isinstance(document.tree, dict):
            what = "is empty" if document.tree is None else "is not a map of `key: value` lines"
            cure = "a scenario needs at least `gamblers:`; `casino-sim init` writes examples"
            raise InputError(f"{path}:1: the file {what}; {cure}")
        return cls(str(path), document)

    @classmethod
    def default(cls) -> "Source":
        return cls("scenario", ParsedYaml({"gamblers": {"gambler": {}}}))

    def with_changes(self, changes: Changes, option: str = "--set ") -> "Source":
        tree = self.document.tree
        changed = dict(self.changed)
        faults = list(self.faults)
        noted = list(self.change_warnings)
        for key, value in changes:
            try:
                before = tree
                (tree, path) = overrides.apply(tree, key, value)
                changed[path] = option
                noted += [f"{option}{key} {did}" for did in checks.of_change(before, path, value)]
            except ValueError as error:
                faults.append(f"{option}{key}: {error}")
        document = replace(self.document, tree=tree)
        written = self.written or self.document.tree
        return Source(self.name, document, changed, tuple(faults), written, tuple(noted))

    def validate(self) -> Settings:
        """The settings, or an InputError with every mistake on a line of its own."""
        return self._settings

    @property
    def door_logs(self) -> dict[str, DoorFit]:
        """Each fit of arrival rates to counts, by the key that names its file."""
        return self._fitted.logs

    @cached_property
    def _fitted(self) -> counts.Fitted:
        written = self.written or self.document.tree
        return counts.with_fitted_rates(overrides.with_rates_trimmed(self.document.tree, written))

    @property
    def warnings(self) -> list[str]:
        shares = checks.of_shares(self.document.tree, self.validate())
        of_logs = (warning for fit in self.door_logs.values() for warning in fit.warnings)
        return [*self.change_warnings, *shares, *of_logs]

    @cached_property
    def _settings(self) -> Settings:
        """Kept, so that a plug-in's file is read once, when its scenario is."""
        tree = self._fitted.tree
        faults = self._fitted.faults + checks.conflicts(tree)
        try:
            settings = Settings.model_validate(tree)
            faults = faults or checks.without_appeal(settings) or size.oversize(settings)
        except ValidationError as error:
            faults += [(tuple(map(str, fault["loc"])), _cause(fault)) for fault in error.errors()]
        located = [(line, f"{self.name}:{line}: {text}") for line, text in self.document.faults]
        located += [self._locate(path, cause) for path, cause in faults]
        messages = [*self.faults, *dict.fromkeys(text for _, text in sorted(located))]
        if len(messages) > _FAULTS_SHOWN:
            messages[_FAULTS_SHOWN:] = [f"and {len(messages) - _FAULTS_SHOWN:,} more"]
        if messages:
            raise InputError("\n".join(messages))
        return settings

    def _locate(self, path: KeyPath, cause: str) -> tuple[int, str]:
        folded = tuple(map(yaml_tree.fold, path))
        text = f"{'.'.join(path)}: {cause}"
        lines = self.document.lines
        parameter, _, rest = cause.partition(": ")  # A strategy is checked whole.
        if (option := self.changed.get((*folded, yaml_tree.fold(parameter)))) is not None:
            return 0, f"{option}{'.'.join(path)}.{parameter}: {rest}"
        for changed, option in self.changed.items():
            made_by_it = changed[: len(folded)] == folded and folded not in lines
            if folded[: len(changed)] == changed or made_by_it:
                return 0, option + text
        if not lines:
            return 0, text
        while folded and folded not in lines:
            folded = folded[:-1]
        line = lines.get(folded, 1)
        return line, f"{self.name}:{line}: {text}"


def _cause(fault: Any) -> str:
    if fault["type"] == "missing":
        if fault["loc"] != ("gamblers",):
            return "is missing; write both keys, as in {after_decks: 30, strategy: greedy}"
        return "is missing; add at least one type, as in `gamblers: {tourist: {strategy: casual}}`"
    return str(fault.get("ctx", {}).get("error", fault["msg"]))
