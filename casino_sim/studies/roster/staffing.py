"""A scenario with other staff."""

from collections.abc import Sequence
from typing import Any

from casino_sim.basics.values import clock_text
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.scenario.schema.calendar import USUAL
from casino_sim.scenario.schema.house import Breaks, HouseSettings, Shift, Staff
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.roster.problem import Problem, Roster, own_shifts


def written(roster: Sequence[ShiftPeriod], house: HouseSettings) -> list[dict[str, Any]]:
    """Write shifts as `staff.shifts` has them."""
    return [
        {
            "from": clock_text(house.opens + shift.start),
            "to": clock_text(house.opens + shift.end),
            "croupiers": shift.croupiers,
        }
        for shift in own_shifts(roster)
    ]


def _replaced(staff: Staff, changes: dict[str, Any]) -> Staff:
    """Replace some of the staff's keys. In the calendar, those not given follow the usual night."""
    given = {key: getattr(staff, key) for key in staff.model_fields_set - {"croupiers"}}
    return Staff.model_construct(**given | changes)


def with_rosters(problem: Problem, rosters: Sequence[Roster], **changes: Any) -> Settings:
    """Return the scenario with these rosters, and with any `changes` to other keys of `staff`."""
    settings = problem.settings
    usual = settings.staff
    calendar = dict(settings.calendar)
    for kind, roster in zip(problem.kinds, rosters, strict=True):
        own = changes | {"shifts": list(map(Shift.model_validate, written(roster, settings.house)))}
        if kind.key == USUAL:
            usual = _replaced(usual, own)
        elif entry := calendar[kind.key]:
            calendar[kind.key] = entry.model_copy(update={"staff": _replaced(entry.staff, own)})
    return settings.model_copy(update={"staff": usual, "calendar": calendar})


def with_every_table_open(problem: Problem, tables: int) -> Settings:
    """Staff so many tables, each with a croupier who never rests."""
    house = problem.settings.house.model_copy(update={"tables": tables})
    all_night = (ShiftPeriod(0, house.minutes_open, tables),)
    settings = with_rosters(problem, [all_night] * len(problem.kinds), breaks=Breaks())
    return settings.model_copy(update={"house": house})
