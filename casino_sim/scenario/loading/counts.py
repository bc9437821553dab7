"""Putting fitted rates in place of each `arrivals.counts` of a scenario's raw tree."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from casino_sim.basics.errors import Fault, InputError, KeyPath
from casino_sim.basics.values import WEEKDAYS, unquoted
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.door.fit import DoorFit, fit_door_log
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.loading.overrides import (
    apply,
    given,
    hours_of,
    kinds_of_night,
    look_up,
    weekday_of,
)
from casino_sim.scenario.schema.arrivals import Counts
from casino_sim.scenario.schema.fields import faults_in
from casino_sim.scenario.schema.house import HouseSettings


class Fitted(NamedTuple):
    tree: Any
    logs: dict[str, DoorFit]
    files: list[Path]
    faults: list[Fault]


@functools.lru_cache(maxsize=16)
def _fit(path: Path, version: object, hours: HouseSettings, request: Counts) -> DoorFit:
    """Fit a door log. The fit is kept, since every point of a sweep asks for it."""
    return fit_door_log(Reading(path, hours, request))


def _read_counts(written: Any) -> tuple[Counts, Path]:
    counts = Counts.model_validate(written if isinstance(written, dict) else {"file": written})
    return counts, getattr(counts.file, "folder", Path()) / unquoted(str(counts.file))


def _fit_as_written(counts: Counts, path: Path, house: HouseSettings) -> DoorFit:
    status = path.stat() if path.is_file() else None
    version = status and (path.absolute(), status.st_mtime_ns, status.st_size)
    return _fit(path, version, house, counts)


def _nights_without_rates(tree: Any) -> list[str]:
    """The open weekdays and numbered nights to which the user's calendar gives no rates."""
    calendar = look_up(tree, "calendar")
    if not isinstance(calendar, dict | None):
        return []
    entries = {str(night): changes for night, changes in (calendar or {}).items()}
    named = {weekday_of(night, tree) for night in entries if not night[:1].isdecimal()}
    return [weekday for weekday in WEEKDAYS if weekday not in named] + [
        night
        for night, changes in entries.items()
        if (isinstance(changes, dict) or fold(changes) == "open")
        and not given(changes, "arrivals.per_hour", "arrivals.counts")
    ]


def _with_rates(tree: Any, above: KeyPath, fit: DoorFit) -> tuple[Any, DoorFit]:
    """The tree with the fit's rates, and the fit with what is to be said of placing them."""
    nights = (above[1:] or _nights_without_rates(tree)) if fit.weekdays else []
    tree, _ = apply(tree, ".".join([*above, "arrivals.per_hour"]), fit.overall.per_hour)
    lacking = set()
    notes = []
    for night in nights:
        weekday = weekday_of(night, tree)
        if weekday in fit.weekdays:
            key = f"calendar.{night}.arrivals"
            tree, _ = apply(tree, f"{key}.per_hour", fit.weekdays[weekday].per_hour)
            if look_up(tree, f"{key}.scale") is not None:
                notes.append(f"{key}.scale multiplies the rates fitted to {weekday.title()}s.")
        elif weekday:
            lacking.add(weekday)
    if not lacking:
        return tree, replace(fit, notes=fit.notes + notes)
    days = sorted(lacking, key=WEEKDAYS.index)
    warning = (
        f"{fit.file}: it has no {', '.join(f'{day.title()}s' for day in days)}, so they get the "
        "rates of all its nights together. If the house is shut then, say so, as in "
        f"`calendar: {{{days[0]}: closed}}`."
    )
    return tree, replace(fit, notes=fit.notes + notes, warnings=[*fit.warnings, warning])


def with_fitted_rates(tree: Any) -> Fitted:
    logs: dict[str, DoorFit] = {}
    files: list[Path] = []
    faults: list[Fault] = []
    try:
        house = hours_of(tree)
    except ValueError:  # Validation will report it.
        return Fitted(tree, logs, files, faults)
    for above, night in list(kinds_of_night(tree)):
        place = (*above, "arrivals", "counts")
        written = look_up(night, "arrivals.counts")
        if written is None:
            continue
        try:
            if look_up(night, "arrivals.per_hour") is not None:
                raise InputError("cannot be given with arrivals.per_hour; keep one")
            counts, path = _read_counts(written)
            tree, fit = _with_rates(tree, above, _fit_as_written(counts, path, house))
            files.append(path)
            logs[".".join(place)] = fit
        except ValidationError as error:
            faults += [replace(fault, key=place + fault.key) for fault in faults_in(error)]
        except (ValueError, OSError) as error:
            faults.append(Fault(str(error), place))
    return Fitted(tree, logs, files, faults)
