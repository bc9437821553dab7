"""A scenario's settings, validated. Money is in cents, and times of day in minutes."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Self

from pydantic import Field, field_serializer, model_validator

from casino_sim.basics import limits, values
from casino_sim.basics.errors import KeyPath, brief, suggest
from casino_sim.basics.values import WEEKDAYS
from casino_sim.basics.yaml_tree import fold
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import MAIN, HouseGame, TypeAtGame
from casino_sim.scenario.quantities import Distribution, NightPlan
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.arrivals import Arrivals, Demand
from casino_sim.scenario.schema.calendar import (
    CLOSED_NIGHT,
    USUAL,
    CalendarField,
    NightChanges,
    read_weekday,
)
from casino_sim.scenario.schema.fields import (
    WHOLE,
    Duration,
    Number,
    SettingsModel,
    fault_at,
    read_by,
    refuse,
    written_by,
)
from casino_sim.scenario.schema.gamblers import GamblerType, read_gamblers
from casino_sim.scenario.schema.games import RULES, GamesField, GameTerms, is_payout, key_of
from casino_sim.scenario.schema.house import HouseSettings, Staff
from casino_sim.scenario.schema.keys import Control, Description, Group, Key, Kind, describe, walk
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.rules import Rules

FORMAT = 1
_RUN = Control(Group.RUN)
_AS_THE_SCENARIO = GameTerms()


def _is_shared_pace(settings: "Settings", _: object) -> bool:
    return any(kind.move_seconds is None for kind in settings.present_types)


class Pace(SettingsModel):
    shuffle_seconds: Annotated[Duration, Key("seconds to shuffle", kind=Kind.ASSUMPTION)] = (
        Distribution((45,))
    )
    move_seconds: Annotated[
        Duration, Key("seconds a move", kind=Kind.ASSUMPTION, matters=_is_shared_pace)
    ] = Distribution((3,))


def _read_format(value: Any) -> int:
    if values.whole(value, 1, 10**6) > FORMAT:
        raise ValueError(f"is newer than format {FORMAT}, which this version reads; upgrade it")
    return FORMAT


class Settings(SettingsModel):
    if_missing = "add at least one type, as in `gamblers: {tourist: {strategy: casual}}`"

    format: Annotated[int, read_by(_read_format)] = FORMAT
    name: Annotated[str, read_by(values.label)] = "Canfield's parlour"
    seed: Annotated[
        int, read_by(values.whole, 0, 2**64 - 1), Key("seed", kind=Kind.LUCK, control=_RUN)
    ] = 1
    nights: Annotated[
        int,
        read_by(values.whole, 1, limits.NIGHTS),
        WHOLE,
        Key("nights in a season", "{value} nights", control=_RUN),
    ] = 30
    replications: Annotated[
        int,
        read_by(values.whole, 1, limits.REPLICATIONS),
        Key("seasons", "{value} seasons", Kind.LUCK, _RUN),
    ] = 100
    todays_dollars_factor: Annotated[Number | None, Key("factor for today's dollars")] = None
    rules: Annotated[choices.RulesField, RULES] = Rules()
    payouts: Payouts = Payouts()
    games: GamesField = Field(default_factory=dict)
    house: HouseSettings = HouseSettings()
    staff: Staff = Staff()
    arrivals: Arrivals = Arrivals()
    first_night: Annotated[str, read_by(read_weekday), Key("first night")] = WEEKDAYS[0]
    calendar: CalendarField = Field(default_factory=dict)
    demand: Demand = Demand()
    pace: Pace = Pace()
    gamblers: Annotated[
        dict[str, GamblerType],
        read_by(read_gamblers),
        written_by(lambda types: {name: kind.model_dump() for name, kind in types.items()}),
        Key("gamblers", entry=Key("{0}", matters=lambda _, kind: kind.share)),
    ]

    @model_validator(mode="after")
    def _find_each_game(self) -> Self:
        """Check each type's games, and spell them as `games` does."""
        types = {}
        faults = []
        for name, kind in self.gamblers.items():
            key = "games" if kind.games else "game"
            try:
                found = list(map(self.read_game, kind.plays))
                types[name] = kind.model_copy(update={key: found if kind.games else found[0]})
            except ValueError as error:
                faults.append(fault_at(("gamblers", name, key), str(error)))
        faults += self._paid_for_no_cards()
        for name, terms in self.games.items():
            amounts = self.payouts_of(name).paytable.levers.values()
            if terms.stake > 1 and max(amounts) > 100 * limits.DOLLARS:
                cause = f"takes an amount over the limit of {limits.DOLLARS:,} dollars; lower it"
                faults.append(fault_at(("games", name, "stake"), cause))
        refuse(faults)
        return self.model_copy(update={"gamblers": types})

    @field_serializer("staff")
    def _write_staff(self, staff: Staff) -> dict[str, Any]:
        unused = "shifts" if staff.shifts is None else "croupiers"
        return staff.model_dump(by_alias=True, exclude={unused})

    @classmethod
    def describe(cls, key: str | KeyPath) -> Description:
        return describe(cls, tuple(key.split(".")) if isinstance(key, str) else key)

    @property
    def plugins(self) -> dict[KeyPath, PluginSpec]:
        """The user's own strategies and policies, by their keys. Playbooks are among them."""
        specs = ((path, each) for path, each in walk(self) if isinstance(each, PluginSpec))
        return {path: spec for path, spec in specs if spec.is_plugin or spec.files}

    def described(self) -> Iterator[tuple[str, Any, Description]]:
        """Each dotted key but a plug-in's own, with its value as a file would have it."""
        plugins = self.plugins
        for path, value in walk(self.model_dump()):
            if not any(path[: len(plugin)] == plugin for plugin in plugins):
                yield ".".join(path), value, self.describe(path)

    def with_seasons(self, replications: int) -> "Settings":
        return self.model_copy(update={"replications": replications})

    @property
    def game_names(self) -> list[str]:
        return [MAIN, *self.games]

    def read_game(self, text: Any) -> str:
        """Return the name of the game that a user means, in whatever letter case."""
        for name in self.game_names:
            if fold(name) == fold(text):
                return name
        raise ValueError(f"there is no game {brief(text)}; {suggest(str(text), self.game_names)}")

    def _paid_for_no_cards(self) -> Iterator[Any]:
        """Find a band from 0 cards, in payouts whose games all start with a card placed."""
        can_use: dict[str, bool] = {}
        for name, game in self.house_games.items():
            owner = name if self.terms_of(name).payouts else MAIN
            if 0 in dict(game.paytable.table):
                can_use[owner] = can_use.get(owner, False) or not game.rules.cards_at_start
        for owner in (owner for owner in can_use if not can_use[owner]):
            cause = "cannot be earned, since these rules start with a card placed; begin at 1"
            yield fault_at((*key_of(owner, "payouts").split("."), "table", "0"), cause)

    def terms_of(self, game: str) -> GameTerms:
        """Look up a game. `main` is simply the one that has no terms of its own."""
        return self.games.get(game, _AS_THE_SCENARIO)

    def payouts_of(self, game: str) -> Payouts:
        terms = self.terms_of(game)
        return (terms.payouts or self.payouts).times(terms.stake)

    def game_named(self, name: str) -> HouseGame:
        rules = self.terms_of(name).rules or self.rules
        return HouseGame(name, rules, self.payouts_of(name).paytable)

    @property
    def house_games(self) -> dict[str, HouseGame]:
        """Every game on offer, with `main` first."""
        return {name: self.game_named(name) for name in self.game_names}

    def games_of(self, kind: GamblerType) -> list[HouseGame]:
        return list(map(self.game_named, dict.fromkeys(kind.plays)))

    @property
    def types_at_games(self) -> list[TypeAtGame]:
        """Each type of gambler with each of its games. The books have a line for each."""
        kinds = self.gamblers.items()
        return [TypeAtGame(name, x) for name, kind in kinds for x in dict.fromkeys(kind.plays)]

    @property
    def games_played(self) -> list[HouseGame]:
        """The games of the types that can turn up."""
        played = {game for kind in self.present_types for game in kind.plays}
        return [self.game_named(name) for name in self.game_names if name in played]

    @property
    def top_award(self) -> int:
        return max(game.paytable.top_award for game in self.games_played)

    def with_payouts(self, game: str, payouts: Payouts) -> "Settings":
        if game == MAIN:
            return self.model_copy(update={"payouts": payouts})
        terms = self.games[game].model_copy(update={"payouts": payouts, "stake": 1})
        return self.model_copy(update={"games": self.games | {game: terms}})

    @property
    def schedule(self) -> list[NightPlan]:
        """Each night of a season."""
        entries = self.calendar | {USUAL: NightChanges()}
        keys = self.calendar_keys
        befores = self.calendar_keys_before if self.house.never_closes else keys

        @functools.cache
        def plan(key: str | int, before: str | int) -> NightPlan:
            if (changes := entries[key]) is None:
                return CLOSED_NIGHT
            return changes.night(self.house, self.arrivals, self.staff, entries[before] or changes)

        return list(map(plan, keys, befores))

    @property
    def calendar_keys_before(self) -> list[str | int]:
        """For each night, the key of the entry whose shifts may run on into it.

        That is the night before's. After a closed one, the house opens as after a usual night.
        """
        eve = WEEKDAYS[WEEKDAYS.index(self.first_night) - 1]
        return [key if self.calendar.get(key) else USUAL for key in [eve, *self.calendar_keys[:-1]]]

    @property
    def weekdays(self) -> list[str]:
        """The weekday of each night of a season."""
        first = WEEKDAYS.index(self.first_night)
        return list(itertools.islice(itertools.cycle(WEEKDAYS), first, first + self.nights))

    @property
    def calendar_keys(self) -> list[str | int]:
        """The key of the calendar's entry that each night of a season follows."""
        entries = self.calendar
        return [
            number if number in entries else weekday if weekday in entries else USUAL
            for number, weekday in enumerate(self.weekdays, 1)
        ]

    @property
    def rostered_minutes(self) -> float:
        """The croupiers' rostered minutes on an average night."""
        return self._average(lambda night: night.rostered_minutes)

    @property
    def open_by_night(self) -> list[bool]:
        return [night.is_open for night in self.schedule]

    @property
    def open_nights(self) -> int:
        """Count the nights of a season on which the house is open."""
        return sum(self.open_by_night)

    @property
    def arrivals_a_night(self) -> float:
        """Newcomers on an average night, under the usual terms."""
        return self._average(lambda night: night.usual_arrivals * night.scale)

    def players_at(self, kind: GamblerType, game: HouseGame) -> list[PluginSpec]:
        """List a type's first strategy and each that it learns, seated at a game's paytable."""
        return [spec.at(game.paytable.pays) for spec in kind.strategies]

    def pace_of(self, kind: GamblerType) -> Distribution:
        """Return the seconds that a type takes over a move."""
        return kind.move_seconds or self.pace.move_seconds

    def share_of(self, kind: GamblerType) -> float:
        return kind.share / sum(other.share for other in self.gamblers.values())

    @property
    def present_types(self) -> list[GamblerType]:
        """The types of gambler that can turn up."""
        return [kind for kind in self.gamblers.values() if kind.share]

    @property
    def has_elasticity(self) -> bool:
        return any(kind.elasticity for kind in self.present_types)

    def crowd_answers_to(self, keys: Iterable[str]) -> bool:
        """Whether each of these keys that is a payout reaches some type that has an elasticity."""
        sections = tuple(
            fold(key_of(game if self.terms_of(game).payouts else MAIN, "payouts"))
            for kind in self.present_types
            if kind.elasticity
            for game in kind.plays
        )
        return all(fold(key).startswith(sections) for key in keys if is_payout(key))

    def has_usual_terms_for(self, kind: GamblerType) -> bool:
        """Whether a type's terms are those at which it comes as given, whatever its elasticity."""
        usual = self.demand.usual_payouts.paytable
        return all(
            terms.is_like(usual) and not terms.contribution and rules == self.demand.usual_rules
            for _, rules, terms in self.games_of(kind)
        )

    @property
    def responding_types(self) -> dict[str, GamblerType]:
        """The types whose arrivals the terms change."""
        return {
            name: kind
            for name, kind in self.gamblers.items()
            if kind.share and kind.elasticity and not self.has_usual_terms_for(kind)
        }

    @property
    def has_progressive(self) -> bool:
        return any(game.paytable.progressive for game in self.games_played)

    @property
    def has_choosers(self) -> bool:
        """Whether any type that can turn up has more than one game."""
        return any(len(set(kind.plays)) > 1 for kind in self.present_types)

    @property
    def has_priorities(self) -> bool:
        return len({kind.priority for kind in self.present_types}) > 1

    @property
    def has_returns(self) -> bool:
        return any(kind.returns.ever for kind in self.present_types)

    @property
    def crowd_may_differ(self) -> bool:
        """Whether returns or the terms may make the crowd other than the one given."""
        return self.has_returns or bool(self.responding_types)

    @property
    def has_memory(self) -> bool:
        """Whether people or a jackpot carry one night's luck through the season."""
        return self.has_returns or self.has_progressive

    @property
    def nights_are_linked(self) -> bool:
        """Whether how one night goes can change a later one."""
        return self.has_memory or (self.house.never_closes and self.nights > 1)

    @property
    def has_doorman(self) -> bool:
        return bool(self.house.bars != choices.BarLimits())

    def _average(self, figure: Callable[[NightPlan], float]) -> float:
        kinds = Counter(self.schedule)
        return sum(figure(night) * (count / self.nights) for night, count in kinds.items())
