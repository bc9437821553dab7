"""The games that are dealt besides the main one, whose terms are the scenario's own."""

import re
from typing import Annotated, Any

from casino_sim.basics import limits, values
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.paytable import MAIN
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import (
    SettingsModel,
    plain_number,
    read_by,
    read_entries,
    written_by,
)
from casino_sim.scenario.schema.keys import Control, Group, Key, Scale
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.rules import PRESETS

RULES = Key("rules", "{value} rules", control=Control(Group.RULES, choices=tuple(PRESETS)))


class GameTerms(SettingsModel):
    """A game's own rules and payouts. Whichever it lacks is the scenario's, whole.

    Its `stake` multiplies the price and every payout.
    """

    rules: Annotated[choices.RulesField | None, RULES] = None
    payouts: Annotated[Payouts | None, Key("payouts")] = None
    stake: Annotated[
        float,
        read_by(values.number, 0.001, 10**6),
        written_by(plain_number),
        Scale(decimals=3),
        Key("stake", "a stake of {value}", control=Control(Group.PAYOUTS, 0.5, 10, 0.5)),
    ] = 1


def key_of(game: str, part: str) -> str:
    """Return the dotted key of a game's `rules`, or of its `payouts`."""
    return part if game == MAIN else f"games.{game}.{part}"


def is_payout(key: str) -> bool:
    """Whether a dotted key is among the payouts of some game."""
    return bool(re.match(r"(games\..+\.)?payouts\b", fold(key)))


def _read_name(text: Any) -> str:
    if fold(text) == MAIN:
        raise ValueError("is the game of the scenario's own rules and payouts; use another name")
    return values.label(text)


def _read_games(value: Any) -> dict[str, GameTerms]:
    if not isinstance(value, dict | None):
        raise ValueError("must be a map by name, as in {high-limit: {payouts: {deck_price: 500}}}")
    if len(value or {}) > limits.GAMES:
        raise ValueError(f"is over the limit of {limits.GAMES} games")
    return read_entries(value or {}, _read_name, GameTerms.model_validate, "name")


def _write_games(games: dict[str, GameTerms]) -> dict[str, Any]:
    """Write only what sets each game apart, so not a stake of 1."""
    return {
        name: {key: part for key, part in terms.model_dump().items() if part not in (None, 1)}
        for name, terms in games.items()
    }


GamesField = Annotated[
    dict[str, GameTerms],
    read_by(_read_games),
    written_by(_write_games),
    Key("games", entry=Key("terms", qualifier=lambda name: f" in {name}")),
]
