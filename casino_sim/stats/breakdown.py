"""The estimates for each type of gambler and for each game, and the names of all estimates."""

from dataclasses import replace
from typing import Any

import numpy as np

from casino_sim.basics.errors import bad_argument, brief, suggest
from casino_sim.basics.yaml_tree import fold
from casino_sim.parlour.clock import HOUR, MINUTE
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats import certainties as certain
from casino_sim.stats.estimates import Ratio
from casino_sim.stats.intervals import Mean, OfGames, Share, cards_shifts, paying_shifts
from casino_sim.stats.metric import Metric, Topic
from casino_sim.stats.metrics import HOUSE_EDGE, MEAN_WAIT, METRICS, WALKED_OUT, each_season, edge
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import DOLLARS, MEAN_CARDS, PERCENT


def _walked_out(own: RunResults) -> Ratio:
    visits = own.of_types("visits")
    return Ratio(visits - own.of_types("played"), visits)


HOUSE_WIN = Metric(
    "house_win_per_night",
    "house's nightly win",
    DOLLARS,
    lambda own: each_season(edge(own).numerator, 100 * own.settings.nights),
    OfGames(),
    topic=Topic.GAMES,
    row="House wins a night",
)
# Decks and visits are independent, unless people learn or come back. Then people are.
LEFT_AHEAD = Metric(
    "share_left_ahead",
    "share who leave ahead",
    PERCENT,
    lambda own: Ratio(own.of_types("left_ahead"), own.of_types("played")),
    Share(groups=lambda own: own.of_types("people" if own.kind.returns.ever else "played").sum()),
    Topic.PEOPLE,
    "Leave ahead",
    certain.nobody_can_gain,
    more_is_better=False,
)
TYPE_METRICS = (
    Metric(
        "share_of_decks",
        "share of decks",
        PERCENT,
        lambda own: Ratio(own.decks, own.total("decks")),
        Share(groups=lambda own: min(own.types["people"].sum(), own.nights.size)),
        Topic.GAMES,
        is_certain=certain.type_is_all_or_none,
    ),
    Metric(
        "mean_cards",
        "cards placed",
        MEAN_CARDS,
        lambda own: Ratio(own.histograms @ np.arange(DECK_SIZE + 1), own.decks),
        OfGames(0, DECK_SIZE, cards_shifts),
        Topic.GAMES,
        more_is_better=False,
    ),
    Metric(
        "win_rate",
        "win rate",
        PERCENT,
        lambda own: Ratio(own.wins, own.decks),
        Share(groups=lambda own: (own.of_types("people") if own.kind.learns else own.decks).sum()),
        Topic.GAMES,
        more_is_better=False,
    ),
    replace(HOUSE_EDGE, topic=Topic.GAMES, row=""),
    LEFT_AHEAD,
    HOUSE_WIN,
    replace(
        MEAN_WAIT,
        formula=lambda own: Ratio(own.of_types("wait") / MINUTE, own.of_types("played")),
        topic=Topic.SERVICE_BY_TYPE,
        by_arrival=False,
    ),
    replace(
        WALKED_OUT,
        formula=_walked_out,
        topic=Topic.SERVICE_BY_TYPE,
        row="",
        by_arrival=False,
    ),
)
STAKED = Metric(
    "staked_per_night",
    "staked per night",
    DOLLARS,
    lambda own: each_season(own.takings, 100 * own.settings.nights),
    Mean(least=0),
)
PAID_BACK = Metric(
    "paid_back_per_night",
    "paid back per night",
    DOLLARS,
    lambda own: each_season(own.paid, 100 * own.settings.nights),
    OfGames(least=0, shifts=paying_shifts),
)
WIN_PER_HOUR = Metric(
    "house_win_per_dealing_hour",
    "house's win for an hour of dealing",
    DOLLARS,
    lambda own: Ratio(edge(own).numerator, 100 * (own.of_play("time_in_play") / HOUR)),
    OfGames(),
    row="For an hour of dealing",
)
GAME_METRICS = (replace(HOUSE_EDGE, row=""), HOUSE_WIN, WIN_PER_HOUR)


def metrics_of(settings: Settings) -> list[Metric]:
    of_types = [metric.about(name) for name in settings.gamblers for metric in TYPE_METRICS]
    of_games = [metric.of_game(name) for name in settings.game_names for metric in GAME_METRICS]
    return [metric for metric in (*METRICS, *of_types, *of_games) if metric.applies(settings)]


def read_metric(text: Any, settings: Settings, argument: str) -> Metric:
    known = {metric.key: metric for metric in metrics_of(settings)}
    for key, metric in known.items():
        if fold(key) == fold(text):
            return metric
    near = [key for key in known if fold(text) in key]
    is_part_of_some = 0 < len(near) < len(known)
    cure = (
        f"did you mean {' or '.join(near[:3])}?" if is_part_of_some else suggest(str(text), known)
    )
    raise bad_argument(argument, f"there is no figure {brief(text)}; {cure}")
