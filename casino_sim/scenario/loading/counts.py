"""Putting fitted rates in place of each `arrivals.counts` of a scenario's raw tree."""

import functools
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from casino_sim.basics.errors import (
    Fault,
    InputError,
)
from casino_sim.basics.values import clock_text, unquoted
from casino_sim.scenario.door_log import DoorFit, fit_door_log
from casino_sim.scenario.loading.overrides import apply, hours_of, kinds_of_night, look_up
from casino_sim.scenario.schema.house import HouseSettings


class Fitted(NamedTuple):
    tree: Any
    logs: dict[str, DoorFit]
    faults: list[Fault]


@functools.lru_cache(maxsize=16)
def _fit(path: Path, version: object, opens: int, closes: int) -> DoorFit:
    """Kept, since every point of a sweep asks for it."""
    return fit_door_log(
        path,
        HouseSettings.model_validate({"opens": clock_text(opens), "closes": clock_text(closes)}),
    )


def _fit_named(file: Any, house: HouseSettings) -> DoorFit:
    if not isinstance(file, str | PathLike):
        raise InputError("must be the name of a CSV file; for rates of your own, use per_hour")
    path = getattr(file, "folder", Path()) / unquoted(str(file))
    status = path.stat() if path.is_file() else None
    version = status and (path.absolute(), status.st_mtime_ns, status.st_size)
    return _fit(path, version, house.opens, house.closes)


def with_fitted_rates(tree: Any) -> Fitted:
    logs: dict[str, DoorFit] = {}
    faults: list[Fault] = []
    for above, night in list(kinds_of_night(tree)):
        place = (*above, "arrivals", "counts")
        file = look_up(night, "arrivals.counts")
        if file is None:
            continue
        try:
            if look_up(night, "arrivals.per_hour") is not None:
                raise InputError("cannot be given with arrivals.per_hour; keep one")
            fit = _fit_named(file, hours_of(tree))
            logs[".".join(place)] = fit
            tree, _ = apply(tree, ".".join([*above, "arrivals", "per_hour"]), fit.per_hour)
        except (InputError, OSError) as error:
            faults.append(Fault(str(error), place))
        except ValueError:  # The hours cannot be read, which validation will report.
            pass
    return Fitted(tree, logs, faults)
