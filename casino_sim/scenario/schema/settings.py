"""A scenario's settings, validated. Money is in cents, and times of day in minutes."""

import itertools
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, field_serializer

from casino_sim.basics import limits, values
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema import calendar, choices
from casino_sim.scenario.schema.arrivals import Arrivals, Demand
from casino_sim.scenario.schema.fields import Duration, Number, SettingsModel, read_by, written_by
from casino_sim.scenario.schema.gamblers import GamblerType, read_gamblers
from casino_sim.scenario.schema.house import HouseSettings, Staff
from casino_sim.scenario.schema.payouts import Payouts

FORMAT = 1


class Pace(SettingsModel):
    shuffle_seconds: Duration = Distribution((45,))
    move_seconds: Duration = Distribution((3,))


def _read_format(value: Any) -> int:
    if values.whole(value, 1, 10**6) > FORMAT:
        raise ValueError(f"is newer than format {FORMAT}, which this version reads; upgrade it")
    return FORMAT


class Settings(SettingsModel):
    if_missing = "add at least one type, as in `gamblers: {tourist: {strategy: casual}}`"

    format: Annotated[int, read_by(_read_format)] = FORMAT
    name: Annotated[str, read_by(values.label)] = "Canfield's parlour"
    seed: Annotated[int, read_by(values.whole, 0, 2**64 - 1)] = 1
    nights: Annotated[int, read_by(values.whole, 1, limits.NIGHTS)] = 30
    replications: Annotated[int, read_by(values.whole, 1, limits.REPLICATIONS)] = 100
    todays_dollars_factor: Number | None = None
    rules: choices.RulesField = Rules()
    payouts: Payouts = Payouts()
    house: HouseSettings = HouseSettings()
    staff: Staff = Staff()
    arrivals: Arrivals = Arrivals()
    first_night: Annotated[str, read_by(calendar.read_weekday)] = calendar.WEEKDAYS[0]
    calendar: Annotated[
        Any, read_by(calendar.read_calendar), written_by(calendar.write_calendar)
    ] = Field(default_factory=dict)
    demand: Demand = Demand()
    pace: Pace = Pace()
    gamblers: Annotated[dict[str, GamblerType], read_by(read_gamblers)]

    @field_serializer("staff")
    def _write_staff(self, staff: Staff) -> dict[str, Any]:
        unused = "shifts" if staff.shifts is None else "croupiers"
        return staff.model_dump(by_alias=True, exclude={unused})

    @field_serializer("gamblers")
    def _write_gamblers(self, gamblers: dict[str, GamblerType]) -> dict[str, Any]:
        return {name: kind.model_dump() for name, kind in gamblers.items()}

    def with_seasons(self, replications: int) -> "Settings":
        return self.model_copy(update={"replications": replications})

    @property
    def schedule(self) -> list[calendar.Night]:
        """Each night of a season. Nights of one kind are one object."""
        kinds = {
            key: calendar.CLOSED_NIGHT
            if changes is None
            else changes.night(self.house, self.arrivals, self.staff)
            for key, changes in (self.calendar | {"usual": calendar.NightChanges()}).items()
        }
        weekdays = itertools.islice(
            itertools.cycle(calendar.WEEKDAYS), calendar.WEEKDAYS.index(self.first_night), None
        )
        return [
            kinds.get(number) or kinds.get(weekday) or kinds["usual"]
            for number, weekday in zip(range(1, self.nights + 1), weekdays, strict=False)
        ]

    @property
    def rostered_minutes(self) -> float:
        """On an average night."""
        return self._average(lambda night: night.rostered_minutes)

    @property
    def arrivals_a_night(self) -> float:
        """Newcomers on an average night, under the usual terms."""
        return self._average(lambda night: night.usual_arrivals * night.scale)

    def share_of(self, kind: GamblerType) -> float:
        return kind.share / sum(other.share for other in self.gamblers.values())

    @property
    def present_types(self) -> list[GamblerType]:
        """Those that can turn up."""
        return [kind for kind in self.gamblers.values() if kind.share]

    @property
    def strategies(self) -> list[PluginSpec]:
        return [strategy for kind in self.present_types for strategy in kind.strategies]

    @property
    def has_elasticity(self) -> bool:
        return any(kind.elasticity for kind in self.present_types)

    @property
    def has_usual_terms(self) -> bool:
        """Those at which the crowd is just as given, whatever its elasticity."""
        usual = self.demand.usual_rules, self.demand.usual_payouts
        return (self.rules, self.payouts) == usual and not self.payouts.progressive

    @property
    def has_returns(self) -> bool:
        return any(kind.returns.ever for kind in self.present_types)

    @property
    def nights_are_linked(self) -> bool:
        """Whether how one night goes can change a later one."""
        return self.has_returns or bool(self.payouts.progressive)

    @property
    def has_plugins(self) -> bool:
        chosen = [*self.strategies, *(kind.quit for kind in self.present_types), self.house.bars]
        return any(isinstance(each, PluginSpec) and each.is_plugin for each in chosen)

    @property
    def has_doorman(self) -> bool:
        return bool(self.house.bars != choices.BarLimits())

    def _average(self, figure: Callable[[calendar.Night], float]) -> float:
        schedule = self.schedule
        kinds = {id(night): night for night in schedule}
        counts = Counter(map(id, schedule))
        return sum(figure(night) * (counts[key] / self.nights) for key, night in kinds.items())
