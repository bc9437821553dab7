"""A run's counts, the estimate of each of its metrics, and what to beware of."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.parlour.books import DEMAND_STEPS
from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.breakdown import GAME_METRICS, TYPE_METRICS, metrics_of
from casino_sim.stats.caveats import FEW_DECKS, FEW_JACKPOTS, rare_award, stopping_short
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import EDGE_STOPPING_SHORT, METRICS, nights_at_each_end
from casino_sim.stats.results import RunResults

FEW_REPLICATIONS = 10


@dataclass(frozen=True)
class TypeCounts:
    strategy: str
    decks_sold: int
    decks_by_game: dict[str, int]
    jackpots: int
    people: int
    visits: int
    barred: int
    demand_multiple: float | None


@dataclass(frozen=True)
class Summary:
    settings: Settings
    arrivals: int
    gamblers: dict[str, TypeCounts]
    decks_by_game: dict[str, int]
    estimates: dict[str, Estimate]  # By the metric's key, for those that apply.
    warnings: list[str]

    @property
    def decks_sold(self) -> int:
        return sum(self.decks_by_game.values())

    def __getitem__(self, metric: Metric) -> Estimate:
        return self.estimates.get(metric.key, Estimate())

    def by_type(self, metric: Metric) -> dict[str, Estimate]:
        return {name: self[metric.about(name)] for name in self.gamblers}

    def by_game(self, metric: Metric) -> dict[str, Estimate]:
        """Return the estimate for each game that is played."""
        return {game.name: self[metric.of_game(game.name)] for game in self.settings.games_played}

    def fields(self) -> dict[str, Any]:
        """Return the fields of summary.json."""
        settings = self.settings
        fields: dict[str, Any] = {
            "name": settings.name,
            "rules": str(settings.rules),
            "seed": settings.seed,
            "nights": settings.nights,
            "replications": settings.replications,
            "arrivals": self.arrivals,
            "decks_sold": self.decks_sold,
        }
        for metric in METRICS:
            *groups, name = metric.name.split(".")
            if groups and metric.key not in self.estimates:
                fields[groups[0]] = None
                continue
            place = functools.reduce(
                lambda outer, group: outer.setdefault(group, {}), groups, fields
            )
            place[name] = self.estimates.get(metric.key)
        if fields["trend"]:
            fields["trend"] = {"nights": nights_at_each_end(settings)} | fields["trend"]
        gamblers = {
            name: vars(counts) | {metric.name: self[metric.about(name)] for metric in TYPE_METRICS}
            for name, counts in self.gamblers.items()
        }
        fields["top_award"] = dollars(settings.top_award)
        games = {
            name: {"decks_sold": decks}
            | {each.name: self[each.of_game(name)] for each in GAME_METRICS}
            for name, decks in self.decks_by_game.items()
        }
        return fields | {
            "gamblers": gamblers,
            "games": games,
            "since_last_run": None,
            "warnings": self.warnings,
        }


def _counts(own: RunResults) -> TypeCounts:
    open_nights = own.seasons * own.settings.open_nights
    demand = sum(own.of_types("demand").tolist())
    return TypeCounts(
        strategy=own.kind.strategy.short_name,
        decks_sold=int(own.decks.sum()),
        decks_by_game={
            game: int(own.only(gambler, game).decks.sum()) for gambler, game in own.lines_counted
        },
        jackpots=int(own.wins.sum()),
        people=int(own.of_types("people").sum()),
        visits=int(own.of_types("visits").sum()),
        barred=int(own.of_types("barred").sum()),
        demand_multiple=demand / (DEMAND_STEPS * open_nights) if open_nights else None,
    )


def _about(game: HouseGame, results: RunResults) -> str:
    """Return the words that go before a warning about a game, if there are several."""
    return f"{game.name}: " if results.settings.games else ""


def _warnings(results: RunResults, types: dict[str, TypeCounts]) -> Iterator[str]:
    if results.seasons == 1:
        yield "One replication gives no intervals; use 30 or more."
    elif results.seasons < FEW_REPLICATIONS:
        yield f"With {results.seasons} replications the intervals are rough."
    if not results.decks.any():
        yield "No deck was sold, so there is no house edge."
        return
    for game, cards in results.endings.items():
        if not game.paytable.deck_price:
            yield _about(game, results) + "Decks are free, so there is no house edge."
        yield from (_about(game, results) + text for text in rare_award(game.paytable, cards))
    for name, kind in types.items():
        if not kind.decks_sold:
            yield f"{name}: bought no deck."
        elif kind.decks_sold < FEW_DECKS:
            yield f"{name}: the figures rest on few decks ({kind.decks_sold})."
        elif kind.jackpots < FEW_JACKPOTS:
            yield f"{name}: the win rate and edge rest on few wins ({kind.jackpots})."


def summarise(results: RunResults) -> Summary:
    settings = results.settings
    estimates = {metric.key: metric.estimate(results) for metric in metrics_of(settings)}
    types = {name: _counts(results.only(name)) for name in settings.gamblers}
    short = {"this crowd": estimates.get(EDGE_STOPPING_SHORT.key)}
    warnings = [
        *(
            _about(game, results) + text
            for game in settings.games_played
            for text in stopping_short(game.paytable, short)
        ),
        *results.demand.warnings,
        *_warnings(results, types),
    ]
    arrivals = int(results.total("arrivals").sum())
    decks = {name: int(results.only(game=name).decks.sum()) for name in settings.game_names}
    return Summary(settings, arrivals, types, decks, estimates, warnings)
