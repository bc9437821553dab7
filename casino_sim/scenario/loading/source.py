"""A scenario as written, with its changes, checked as a whole."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from casino_sim.basics import limits, values
from casino_sim.basics.errors import Argument, Fault, FileLine, InputError, KeyPath
from casino_sim.basics.textfile import read_text
from casino_sim.basics.yaml_tree import ParsedYaml, fold, parse
from casino_sim.scenario.door.fit import DoorFit
from casino_sim.scenario.loading import checks, counts, customary, overrides, size
from casino_sim.scenario.loading.changes import change
from casino_sim.scenario.loading.python_values import as_written
from casino_sim.scenario.paytable import MAIN
from casino_sim.scenario.reach import partial_reach
from casino_sim.scenario.schema.fields import faults_in
from casino_sim.scenario.schema.games import key_of
from casino_sim.scenario.schema.settings import Settings

Changes = Iterable[tuple[str, Any]]


@dataclass(frozen=True)
class Source:
    """A scenario before validation, which knows where each of its settings came from."""

    name: str
    document: ParsedYaml
    changed: dict[KeyPath, Argument | None] = field(default_factory=dict)  # And by what.
    faults: tuple[Fault, ...] = ()  # In the changes.
    unchanged: Any = None  # The tree before any change, once there has been one.
    change_warnings: tuple[str, ...] = ()
    keys_set: tuple[str, ...] = ()  # Those to be warned of, if they reach only some nights.
    only_game: str | None = None  # The one that is asked about, if the others do not matter.

    @classmethod
    def read(cls, path: Path) -> "Source":
        document = parse(read_text(path, limits.SCENARIO_BYTES), path.parent, str(path))
        if not isinstance(document.tree, dict):
            what = "is empty" if document.tree is None else "is not a map of `key: value` lines"
            cure = "a scenario needs at least `gamblers:`; `casino-sim init` writes examples"
            raise InputError(Fault(f"the file {what}; {cure}", origin=FileLine(str(path), 1)))
        return cls(str(path), document)

    @classmethod
    def default(cls) -> "Source":
        """The scenario that has every default, and no crowd."""
        return cls("scenario", ParsedYaml({}))

    @property
    def written(self) -> Any:
        """The tree as its file or dictionary gave it."""
        return self.document.tree if self.unchanged is None else self.unchanged

    @property
    def has_crowd(self) -> bool:
        return overrides.look_up(self.document.tree, "gamblers") is not None

    @property
    def has_terms(self) -> bool:
        return bool(overrides.given(self.document.tree, "rules", "payouts", "games"))

    def with_any_crowd(self) -> "Source":
        """Let one casual type stand in for a missing crowd, for a question about the game alone."""
        if self.has_crowd:
            return self
        tree, _ = overrides.apply(self.document.tree, "gamblers", {"gambler": {}})
        return replace(self, document=replace(self.document, tree=tree))

    def with_changes(self, changes: Changes, argument: str | None = None) -> "Source":
        """Return the scenario with changes made. Any fault in them is blamed on `argument`."""
        origin = Argument(argument) if argument else None
        tree = self.document.tree
        changed = dict(self.changed)
        faults = list(self.faults)
        warnings = list(self.change_warnings)
        keys_set = list(self.keys_set)
        for key, value in changes:
            try:
                tree, path, side_effects = change(tree, key, value)
                warnings += [f"Setting {key} {did}" for did in side_effects]
                if path == ("calendar",):  # Whoever writes one knows which nights it overrules.
                    keys_set.clear()
                elif argument != "vary":  # A study says in its answer which nights it is about.
                    keys_set.append(".".join(path))
                changed[path] = origin
            except ValueError as error:
                faults.append(Fault(str(error), (key,), origin))
        document = replace(self.document, tree=tree)
        remarks = tuple(warnings), tuple(keys_set)
        return Source(self.name, document, changed, tuple(faults), self.written, *remarks)

    def with_options(self, options: Mapping[str, Any]) -> "Source":
        """Replace the top-level keys that have options of their own, such as `seed`."""
        source = self
        for key, value in options.items():
            if value is not None:
                source = source.with_changes([(key, as_written(value, [key]))], key)
        return source

    def is_typed(self, key: str) -> bool:
        """Whether this top-level key was set on the command line."""
        return self.changed.get((key,)) is not None

    def with_preset(self, preset: Any) -> "Source":
        """The scenario under other rules. A rule that was set with `--set` still holds."""
        typed = [
            ".".join(path)
            for path, origin in self.changed.items()
            if path[0] == "rules" and origin == Argument("changes")
        ]
        again = [(key, overrides.look_up(self.document.tree, key)) for key in typed]
        return self.with_options({"rules": preset}).with_changes(again, "changes")

    def about_game(self, name: str) -> "Source":
        """Aim `--rules` at this game, and warn of a change that its own terms keep from it."""
        source = self
        for path, origin in self.changed.items() if name != MAIN else ():
            own = key_of(name, path[0])
            if path[0] not in ("rules", "payouts") or not overrides.given(self.document.tree, own):
                continue
            if origin == Argument("rules"):
                preset = overrides.look_up(self.document.tree, "rules")
                source = source.with_changes([(own, preset)], "rules")
            elif path[0] == "payouts" or self.changed.get(("rules",)) != Argument("rules"):
                warning = (
                    f"{name} has its own {path[0]}, so {'.'.join(path)} does not reach it. "
                    f"Set {'.'.join([own, *path[1:]])}."
                )
                source = replace(source, change_warnings=(*source.change_warnings, warning))
        return replace(source, only_game=name)

    def suffix_for(self, key: str) -> str:
        """Return `%` if a key is a weight among others that were written as percentages."""
        is_percent = values.is_percent(overrides.look_up(self.document.tree, key))
        return "%" if is_percent and Settings.describe(key).scale.is_weight else ""

    def validate(self) -> Settings:
        """The settings, or an InputError with every mistake on a line of its own."""
        return self._settings

    @property
    def door_logs(self) -> dict[str, DoorFit]:
        """Each fit of arrival rates to counts, by the key that names its file."""
        return self._fitted.logs

    @cached_property
    def _fitted(self) -> counts.Fitted:
        tree = customary.with_customary_terms(self.document.tree, self.written)
        return counts.with_fitted_rates(overrides.with_rates_trimmed(tree, self.written))

    @property
    def carried_terms(self) -> list[str]:
        """A sentence for each game whose payouts were written for a preset with other terms."""
        settings = self.validate()
        games = [self.only_game] if self.only_game else settings.game_names
        return list(customary.carried_terms(self.document.tree, self.written, settings, games))

    @property
    def warnings(self) -> list[str]:
        shares = checks.of_shares(self.document.tree, self.validate())
        breaks = checks.of_breaks(self.document.tree, self.validate())
        of_logs = (warning for fit in self.door_logs.values() for warning in fit.warnings)
        jackpot = checks.of_jackpot(self.written, self.validate())
        presets = checks.of_presets(self.document.tree, self.validate())
        games = checks.of_games(self.validate())
        reach = self.partial_reach(self.keys_set)
        return [
            *self.change_warnings,
            *reach,
            *presets,
            *shares,
            *jackpot,
            *games,
            *checks.of_hours(self.validate()),
            *breaks,
            *of_logs,
        ]

    def partial_reach(self, keys: Iterable[str]) -> list[str]:
        """A sentence for each of these dotted keys that the calendar keeps from some nights."""
        log = self.door_logs.get("arrivals.counts")
        fills_calendar = bool(log and log.weekdays)

        def as_settled(key: str) -> str:
            sets_rates = fold(key) == "arrivals" or fold(key).startswith("arrivals.counts")
            return "arrivals.per_hour" if sets_rates and not fills_calendar else key

        return list(dict.fromkeys(partial_reach(self.validate(), map(as_settled, keys))))

    @property
    def files(self) -> list[Path]:
        """The files that it is read from: its own, its door logs and its plug-ins."""
        own = [Path(self.name)] if self.document.lines else []
        plugins = (path for spec in self.validate().plugins.values() for path in spec.paths)
        return [*own, *self._fitted.files, *plugins]

    @cached_property
    def _settings(self) -> Settings:
        """The checked settings. They are kept, so that a plug-in's file is read only once."""
        faults = self._fitted.faults + checks.conflicts(self._fitted.tree)
        try:
            settings = Settings.model_validate(self._fitted.tree)
            faults = faults or checks.without_appeal(settings) or size.oversize(settings)
        except ValidationError as error:
            faults += faults_in(error)
        located = [replace(fault, origin=self._origin_of(fault.key)) for fault in faults]
        in_order = sorted(
            self.document.faults + located, key=lambda fault: getattr(fault.origin, "line", 0)
        )
        if self.faults or in_order:
            raise InputError(*self.faults, *in_order)
        return settings

    def _origin_of(self, key: KeyPath) -> Argument | FileLine | None:
        """The change that set it or, failing that, the nearest line of the file."""
        path = tuple(map(fold, key))
        lines = self.document.lines
        for changed, origin in self.changed.items():
            made_by_it = changed[: len(path)] == path and path not in lines
            if path[: len(changed)] == changed or made_by_it:
                return origin
        while path and path not in lines:
            path = path[:-1]
        return FileLine(self.name, lines.get(path, 1)) if lines else None


def validate_all(sources: Iterable[Source]) -> list[Settings]:
    """The settings of each, or an InputError with the mistakes in any of them."""
    points = []
    faults = []
    for source in sources:
        try:
            points.append(source.validate())
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return points
