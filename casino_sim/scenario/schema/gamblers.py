"""The types of gambler."""

from typing import Annotated, Any

from pydantic import Field

from casino_sim.basics import limits, values
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import (
    Chance,
    Dollars,
    Duration,
    Multiple,
    SettingsModel,
    plain_number,
    read_by,
    read_entries,
    written_by,
)

_PURSES = ("fresh", "kept")


class ReturnSettings(SettingsModel):
    after_gain: Chance = 0
    after_loss: Chance = 0
    after_walk_out: Chance = 0
    nights_later: Duration = Distribution((1,))
    purse: Annotated[str, read_by(values.one_of, _PURSES)] = "fresh"

    @property
    def ever(self) -> bool:
        return any((self.after_gain, self.after_loss, self.after_walk_out))


class Lesson(SettingsModel):
    if_missing = "write both keys, as in {after_decks: 30, strategy: greedy}"

    after_decks: Annotated[int, read_by(values.whole, 1, 10**9)]
    strategy: choices.StrategyField


def _read_lessons(value: Any) -> list[Lesson]:
    given = [value] if isinstance(value, dict) else value or []
    if not isinstance(given, list):
        raise ValueError("must be a list, as in [{after_decks: 30, strategy: greedy}]")
    if len(given) > limits.LESSONS:
        raise ValueError(f"is over the limit of {limits.LESSONS} changes of strategy")
    lessons = read_entries(dict(enumerate(given)), int, Lesson.model_validate, "item").values()
    if len({lesson.after_decks for lesson in lessons}) < len(lessons):
        raise ValueError("has two strategies after the same number of decks; keep one")
    return sorted(lessons, key=lambda lesson: lesson.after_decks)


def _write_lessons(lessons: list[Lesson]) -> list[dict[str, Any]]:
    return [lesson.model_dump() for lesson in lessons]


class GamblerType(SettingsModel):
    share: Annotated[float, read_by(values.weight), written_by(plain_number)] = 1.0
    strategy: choices.StrategyField = choices.read_strategy("casual")
    bankroll: Dollars = Distribution((500,))
    patience_minutes: Duration | None = None
    quit: Annotated[Any, read_by(choices.read_quit), written_by(choices.write_policy)] = (
        choices.QuitLimits()
    )
    elasticity: Multiple = 0
    jackpot_appeal: Annotated[float, read_by(values.number, 0, 10**6), written_by(plain_number)] = 1
    returns: ReturnSettings = ReturnSettings()
    learns: Annotated[Any, read_by(_read_lessons), written_by(_write_lessons)] = Field(
        default_factory=list
    )

    @property
    def strategies(self) -> list[PluginSpec]:
        """The first, then each that is learned."""
        return [self.strategy, *(lesson.strategy for lesson in self.learns)]


def read_gamblers(value: Any) -> dict[str, GamblerType]:
    if not isinstance(value, dict) or not value:
        raise ValueError("must name at least one type, as in `tourist: {strategy: casual}`")
    if len(value) > limits.GAMBLER_TYPES:
        raise ValueError(f"is over the limit of {limits.GAMBLER_TYPES} types; merge some")
    types = read_entries(value, values.label, GamblerType.model_validate, "name")
    if not any(kind.share for kind in types.values()):
        raise ValueError("has every share at 0; give at least one type a share")
    return types
