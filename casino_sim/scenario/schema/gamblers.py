"""The types of gambler."""

from typing import Annotated, Any, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from casino_sim.basics import limits, values
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.betting import BETTING_SYSTEMS, FLAT
from casino_sim.scenario.paytable import MAIN
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import (
    FINE,
    WHOLE,
    Chance,
    Count,
    Dollars,
    Duration,
    Multiple,
    SettingsModel,
    fault_at,
    plain_number,
    read_by,
    read_entries,
    refuse,
    written_by,
)
from casino_sim.scenario.schema.keys import Control, Group, Key, Kind, Scale

_PURSES = ("fresh", "kept")
_CHANCE = Control(Group.DEMAND, 0.05, 1)


def _assumed(label: str, control: Control | None = None, **details: Any) -> Key:
    return Key(label, kind=Kind.ASSUMPTION, control=control, **details)


def _responds(settings: Any, kind: "GamblerType") -> bool:
    return bool(kind.elasticity) and not settings.has_usual_terms_for(kind)


class ReturnSettings(SettingsModel):
    after_gain: Annotated[Chance, _assumed("{0}'s returns after a gain", _CHANCE)] = 0
    after_loss: Annotated[Chance, _assumed("{0}'s returns after a loss", _CHANCE)] = 0
    after_walk_out: Annotated[Chance, _assumed("{0}'s returns after walking out")] = 0
    nights_later: Annotated[Duration, _assumed("{0}'s nights between visits")] = Distribution((1,))
    purse: Annotated[str, read_by(values.one_of, _PURSES), Key("{0}'s purse")] = "fresh"

    @property
    def ever(self) -> bool:
        return any((self.after_gain, self.after_loss, self.after_walk_out))


class Lesson(SettingsModel):
    if_missing = "write both keys, as in {after_decks: 30, strategy: greedy}"

    after_decks: Annotated[Count, _assumed("{0}'s decks before lesson {1}")]
    strategy: Annotated[choices.StrategyField, Key("{0}'s strategy after lesson {1}")]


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


def _read_game_names(value: Any) -> list[str] | None:
    if value is None:
        return None
    if not isinstance(value, list) or not value:
        raise ValueError("must be a list of games, as in [main, double]")
    if len(value) > limits.GAMES + 1:
        raise ValueError(f"is over the limit of {limits.GAMES + 1} games")
    return list(read_entries(dict(enumerate(value)), int, values.label, "item").values())


class GamblerType(SettingsModel):
    share: Annotated[
        float,
        read_by(values.weight),
        written_by(plain_number),
        Scale(decimals=6, is_weight=True),
        _assumed(
            "{0}'s share",
            Control(Group.CROWD),
            matters=lambda settings, _: len(settings.present_types) > 1,
        ),
    ] = 1.0
    strategy: Annotated[
        choices.StrategyField,
        Key("{0}'s strategy", entry=_assumed("{0}'s {1}", Control(Group.CROWD, 0.01, 1))),
    ] = choices.read_strategy("casual")
    game: Annotated[str, read_by(values.label), Key("{0}'s game", replaces=("games",))] = MAIN
    games: Annotated[
        list[str] | None, read_by(_read_game_names), Key("{0}'s games", replaces=("game",))
    ] = None
    betting: Annotated[
        choices.BettingField,
        Key("{0}'s betting", control=Control(Group.CROWD, choices=tuple(BETTING_SYSTEMS))),
    ] = FLAT
    priority: Annotated[
        int,
        read_by(values.whole, -(10**6), 10**6),
        WHOLE,
        Key("{0}'s priority", control=Control(Group.CROWD)),
    ] = 0
    bankroll: Annotated[Dollars, _assumed("{0}'s bankroll")] = Distribution((500,))
    patience_minutes: Annotated[Duration | None, _assumed("{0}'s minutes of patience")] = None
    move_seconds: Annotated[
        Duration | None, _assumed("{0}'s seconds a move", null_means="the usual pace")
    ] = None
    quit: Annotated[choices.QuitField, Key("{0}'s rule for leaving")] = choices.QuitLimits()
    elasticity: Annotated[
        Multiple, _assumed("{0}'s elasticity", Control(Group.DEMAND, 0.1, 4), matters=_responds)
    ] = 0
    jackpot_appeal: Annotated[
        float,
        read_by(values.number, 0, 10**6),
        written_by(plain_number),
        FINE,
        _assumed("jackpot's appeal to the {0}", matters=_responds),
    ] = 1
    returns: Annotated[
        ReturnSettings, Key("{0}'s returns", matters=lambda _, kind: kind.returns.ever)
    ] = ReturnSettings()
    learns: Annotated[
        list[Lesson],
        read_by(_read_lessons),
        written_by(lambda lessons: [lesson.model_dump() for lesson in lessons]),
        Key("{0}'s lessons", entry=Key("{0}'s lesson {1}")),
    ] = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_games(self) -> Self:
        if self.games and "game" in self.model_fields_set:
            refuse([fault_at(("games",), "cannot be given with `game`; keep one")])
        return self

    @model_serializer(mode="wrap")
    def _write_one_form(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        unused = "game" if self.games else "games"
        return {key: value for key, value in write(self).items() if key != unused}

    @property
    def plays(self) -> list[str]:
        """The names of their games, in the order that a betting system goes by."""
        return self.games or [self.game]

    @property
    def strategies(self) -> list[PluginSpec]:
        """List the strategy that they start with, and then each that they learn."""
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
