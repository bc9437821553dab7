"""The arguments of `roster`, checked and made into its problem."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from casino_sim.basics import values
from casino_sim.basics.errors import InputError, bad_argument, brief, reading
from casino_sim.basics.values import MINUTES_A_DAY, clock_text
from casino_sim.scenario.schema.house import HouseSettings
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.roster.problem import Problem, ServiceTarget, allowed_shifts

_USUAL_LENGTHS = (240, 360, 480)
_STEP = 15  # Minutes. It bounds the size of the integer program.


def _target(seated: Any, within: Any) -> ServiceTarget | None:
    if seated is None and within is None:
        return None
    if seated is None or within is None:
        raise InputError(
            "give both `seated` and `within` (0 means at once), or neither for the most profit"
        )
    try:
        share = values.fraction(seated, 0.01, 0.999)
    except ValueError:
        raise bad_argument("seated", "write a share from 1% to 99.9%, as in 90% or 0.9") from None
    with reading("within"):
        return ServiceTarget(share, values.number(within, 0, MINUTES_A_DAY))


def _length(hours: Any) -> int:
    minutes = 60 * values.decimal(hours, _STEP / 60, 24)
    if minutes % _STEP:
        raise ValueError(f"{brief(hours)} is not in quarters of an hour; write 4 or 7.5, say")
    return int(minutes)


def _lengths(shift_hours: Any, house: HouseSettings) -> list[int]:
    """Read the lengths, in minutes. A night too short for any usual one is a single shift."""
    if shift_hours is None:
        fitting = [length for length in _USUAL_LENGTHS if length <= house.minutes_open]
        return fitting or [house.minutes_open]
    given = shift_hours.split(",") if isinstance(shift_hours, str) else shift_hours
    with reading("shift_hours"):
        lengths = sorted(set(map(_length, given if isinstance(given, Iterable) else [given])))
        if not lengths or lengths[0] > house.minutes_open:
            raise ValueError(f"none fits in the {house.minutes_open / 60:g} hours that it is open")
    return lengths


def read_problem(
    settings: Settings, seated: Any, within: Any, shift_hours: Any, starts_every: Any
) -> Problem:
    target = _target(seated, within)
    house = settings.house
    with reading("starts_every"):
        step = values.whole(starts_every, _STEP, MINUTES_A_DAY)
    if step % _STEP:
        raise bad_argument("starts_every", f"is in minutes; write a multiple of {_STEP}")
    problem = Problem(settings, allowed_shifts(house, _lengths(shift_hours, house), step), target)
    if not problem.kinds:
        raise InputError("the house is closed on every night of the season, so there is no roster")
    newcomers = np.array(list(map(problem.newcomers, problem.kinds))) > 0
    # On a night with no newcomers, those who return come at any time.
    anyone = newcomers | (settings.has_returns & ~newcomers.any(axis=1, keepdims=True))
    uncovered = problem.period_edges[:-1][anyone.any(axis=0) & ~problem.is_covered]
    if uncovered.size:
        raise InputError(
            f"no allowed shift is on duty at {clock_text(house.opens + uncovered[0])}; lower "
            "`starts_every`, or add to `shift_hours`"
        )
    return problem


def left_out(settings: Settings) -> list[str]:
    met = set(settings.calendar_keys)
    return [
        f"No night of the season follows calendar.{key}, so it gets no roster of its own."
        for key, entry in settings.calendar.items()
        if entry and key not in met
    ]
