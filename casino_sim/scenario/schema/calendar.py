"""The calendar: nights that differ from the usual one, by weekday or by number."""

from typing import Annotated, Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import KeyPath, brief
from casino_sim.basics.values import WEEKDAYS
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.quantities import BreakRule, NightPlan, with_those_from_yesterday
from casino_sim.scenario.schema.arrivals import Arrivals
from casino_sim.scenario.schema.fields import SettingsModel, read_by, read_entries, written_by
from casino_sim.scenario.schema.house import HouseSettings, Staff
from casino_sim.scenario.schema.keys import Key, Shorthand

CLOSED = "closed"
USUAL = "usual"  # In place of a key of the calendar, for the nights that have no entry.


CLOSED_NIGHT = NightPlan([], 0, [], 0, BreakRule(), is_open=False)


def _given(part: SettingsModel) -> dict[str, Any]:
    return {key: value for key, value in part if key in part.model_fields_set}


class NightChanges(SettingsModel):
    """An entry of the calendar. Keys that it does not give stay as on a usual night."""

    arrivals: Arrivals = Arrivals()
    staff: Staff = Staff()

    def overrules(self, path: KeyPath) -> bool:
        """Whether a change to the usual night's key at this path leaves this night as it was.

        Its scale is no such key, since that changes in proportion to the usual one.
        """
        match path:
            case ("arrivals", "per_hour", *_):
                return "per_hour" in _given(self.arrivals)
            case ("staff", "croupiers" | "shifts", *_):
                return bool(_given(self.staff).keys() & {"croupiers", "shifts"})
            case ("staff", "breaks", key) if _given(self.staff.breaks):
                return key in _given(self.staff.breaks)
            case ("staff", key, *_):
                return key in _given(self.staff)
            case ("staff",):
                return bool(_given(self.staff))
        return False

    def arrivals_after(self, usual: Arrivals) -> Arrivals:
        return usual.model_copy(update=_given(self.arrivals))

    def staff_after(self, usual: Staff) -> Staff:
        changes = _given(self.staff)
        if "croupiers" in changes:
            changes.setdefault("shifts", None)
        if own := _given(self.staff.breaks):  # With neither of its keys, it means no breaks.
            changes["breaks"] = usual.breaks.model_copy(update=own)
        return usual.model_copy(update=changes)

    def night(
        self,
        house: HouseSettings,
        usual_arrivals: Arrivals,
        usual_staff: Staff,
        before: "NightChanges",
    ) -> NightPlan:
        """Work out this kind of night, where it follows one of the kind `before`."""
        yesterday = before.staff_after(usual_staff).roster(house)
        arrivals = self.arrivals_after(usual_arrivals)
        staff = self.staff_after(usual_staff)
        return NightPlan(
            arrivals.rates(house),
            arrivals.scale,
            with_those_from_yesterday(staff.roster(house), yesterday),
            staff.wage_per_hour,
            staff.breaks.rule,
        )


Calendar = dict[str | int, NightChanges | None]  # None for a closed night.


def read_weekday(value: Any) -> str:
    named = [
        day for day in WEEKDAYS if len(fold(value)) >= 3 and day.startswith(fold(value).rstrip("."))
    ]
    return named[0] if named else values.one_of(fold(value).removesuffix("s"), WEEKDAYS)


def read_night(key: Any) -> str | int:
    return (
        values.whole(key, 1, limits.NIGHTS) if str(key)[:1] in "-0123456789" else read_weekday(key)
    )


def _read_changes(value: Any) -> NightChanges | None:
    if isinstance(value, dict):
        return NightChanges.model_validate(value)
    if fold(value) not in (CLOSED, "open"):
        cure = "write closed, open, or changes as in {arrivals: {scale: 2}}"
        raise ValueError(
            f"{'has no value' if value is None else brief(value) + ' is not known'}; {cure}"
        )
    return None if fold(value) == CLOSED else NightChanges()


def read_calendar(value: Any) -> Calendar:
    if not isinstance(value, dict | None):
        raise ValueError("must be a map by weekday or night number, as in {sunday: closed}")
    return read_entries(value or {}, read_night, _read_changes, "night")


def write_calendar(calendar: Calendar) -> dict[str, Any]:
    return {
        str(key): CLOSED
        if changes is None
        else changes.model_dump(by_alias=True, exclude_unset=True)
        for key, changes in calendar.items()
    }


def _on(night: str) -> str:
    return f" on night {night}" if night.isdecimal() else f" on {night.title()}"


CalendarField = Annotated[
    dict[str | int, Annotated[NightChanges | None, Shorthand(lambda _: {})]],
    read_by(read_calendar),
    written_by(write_calendar),
    Key("calendar", entry=Key("changes", qualifier=_on)),
]
