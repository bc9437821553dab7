"""Arguments that are not scenario keys, such as which strategies play and on which deals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, reading
from casino_sim.plugins import loading
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.loading.python_values import as_json, as_written
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.schema.choices import folded_name, read_strategy
from casino_sim.scenario.schema.fields import faults_in
from casino_sim.scenario.schema.games import key_of
from casino_sim.solitaire.cards import (
    DEAL_COUNT,
    DECK_SIZE,
    Deals,
    card_named,
    consecutive,
    of_decks,
    words_in,
)
from casino_sim.solitaire.deckfile import DeckFile, decks_in, read_decks
from casino_sim.solitaire.rules import Rules
from casino_sim.studies.sampling import Sampling


def whole(argument: str, value: Any, low: int, high: int) -> int:
    with reading(argument):
        return values.whole(value, low, high)


def optional_whole(argument: str, value: Any, low: int, high: int) -> int | None:
    return None if value is None else whole(argument, value, low, high)


def several(given: Any) -> list[Any]:
    """Make a list of an argument that may be one value or several."""
    is_one = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
    return [given] if is_one or loading.is_plugin_object(given) else list(given)


def chosen_game(source: Source, game: Any) -> tuple[Source, OneGame]:
    """Return the scenario as a question about one of its games sees it, and that game."""
    source = source.with_any_crowd()
    settings = source.validate()
    with reading("game"):
        name = settings.read_game(game)
    source = source.about_game(name)
    return source, OneGame.of(source.validate(), name)


def with_a_price(source: Source, game: Any) -> tuple[Source, OneGame]:
    """Choose the game for a question about a paytable, which needs decks that are paid for."""
    source, chosen = chosen_game(source, game)
    if not chosen.payouts.deck_price:
        key = key_of(chosen.name, "payouts")
        raise InputError(f"decks are free, so there is no return; set {key}.deck_price above 0")
    return source, chosen


_AS_IN_A_SCENARIO = ("gamblers", "any", "strategy")


def read_strategies(names: Sequence[object], or_ceiling: bool = False) -> list[PluginSpec]:
    strategies: list[PluginSpec] = []
    faults = []
    for name in names:
        # An installed plug-in of that name keeps it.
        if folded_name(name) == CEILING.name and CEILING.name not in loading.installed(
            loading.STRATEGY
        ):
            strategies.append(CEILING)
            if not or_ceiling:
                faults.append("the ceiling is no real player; `solve` shows its games")
            continue
        try:
            label = name if isinstance(name, str) else None
            strategies.append(
                replace(read_strategy(as_written(name, _AS_IN_A_SCENARIO)), label=label)
            )
        except ValueError as error:
            shown = as_json(name)
            faults += [f"strategy {shown}: {fault.worded({})}" for fault in faults_in(error)]
    if faults or not strategies:
        raise InputError(*faults or ["name at least one strategy"])
    return strategies


def _consecutive(count: Any, first: Any, seed: int) -> range:
    start = optional_whole("first_deal", first, 0, DEAL_COUNT - 1)
    return consecutive(whole("deals", count, 1, limits.TOTAL_DECKS), start, seed)


def sampling_of(deals: Any, precision: Any, most: int = limits.TOTAL_DECKS) -> Sampling:
    """Read how many deals to play. A precision is in points of edge, with or without a `%`."""
    count = optional_whole("deals", deals, 1, most)
    with reading("precision"):
        points = None if precision is None else values.weight(precision)
        if points == 0:
            raise ValueError("must be above 0; it is in points of edge, as in 0.5")
    return Sampling(count, points and points / 100)


def deals_for(sampling: Sampling, seconds_each: float, seed: int, first: Any) -> range:
    """Return the deals that may be played. Fewer are, if they give the answer."""
    return _consecutive(sampling.most(seconds_each), first, seed)


def _names_a_file(decks: Any) -> bool:
    return isinstance(decks, PathLike) or (
        isinstance(decks, str) and len(words_in(decks)) < DECK_SIZE
    )


def files_of(strategies: Sequence[PluginSpec], decks: Any) -> list[Path]:
    """List the files that these arguments name."""
    plugins = (path for spec in strategies for path in spec.paths)
    return [*plugins, *([Path(decks)] if _names_a_file(decks) else [])]


def _decks(given: Any, rules: Rules, by_rows: bool) -> DeckFile:
    """A file or, from Python, some decks: each as text, or as a list of cards."""
    if _names_a_file(given):
        return read_decks(Path(given), rules, by_rows)
    lines = [given] if isinstance(given, str) else list(given)
    if lines and all(isinstance(line, str) and card_named(line) is not None for line in lines):
        lines = [lines]  # One deck, card by card.
    texts = (line if isinstance(line, str) else " ".join(map(str, line)) for line in lines)
    return decks_in("\n".join(texts), "decks", rules, by_rows, headings_allowed=0)


def chosen_deals(
    one_game: OneGame, deal: Any, decks: Any, by_rows: bool, count: Any = None, first: Any = None
) -> tuple[Deals, list[str]]:
    """Return what is to be played, and any note on how the user's own decks were dealt."""
    if by_rows and decks is None:
        raise InputError("`by_rows` goes with `decks`")
    if sum(way is not None for way in (deal, decks, count)) != 1:
        raise InputError("say what to play in one way: `deal`, `decks` or (odds and solve) `deals`")
    if first is not None and count is None:
        raise InputError("`first_deal` goes with `deals`; for one deal use `deal`")
    if decks is not None:
        own, notes = _decks(decks, one_game.rules, by_rows)
        return of_decks(own, one_game.seed), notes
    if deal is not None:
        return consecutive(1, whole("deal", deal, 0, DEAL_COUNT - 1), one_game.seed), []
    return _consecutive(count, first, one_game.seed), []
