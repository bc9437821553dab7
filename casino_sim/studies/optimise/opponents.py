"""The house edge against a skilled player at a point, whether or not the crowd has one."""

import functools
from collections.abc import Iterable
from dataclasses import astuple

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.paytable import HouseGame, Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import Estimate
from casino_sim.studies.bench import ADVANTAGE, EXPERT, Bench
from casino_sim.studies.deals import Block
from casino_sim.studies.sampling import Sampling

OPPONENTS = {f"edge_against_{spec.name}": spec for spec in (EXPERT, ADVANTAGE, CEILING)}

_ALIKE = 0.25  # Paytables whose proportions differ by no more than this are played much alike.
_ENOUGH_DEALS = 30_000
_SECONDS = 8  # The most seconds of work that are spent on one opponent's edge.


# These games are kept from one study to the next, as the samples of demand are.
@functools.lru_cache(maxsize=64)
def _bench(rules: Rules, first_deal: int, _opponent: str, _deals: int) -> Bench:
    """Return a bench for one opponent and number of deals.

    Each use has its own, so that no figure depends on what was played before.
    """
    return Bench(rules, first_deal)


def _deals_for(spec: PluginSpec, rules: Rules) -> int:
    """Choose a fixed number of deals, since all the points must meet the same ones."""
    return min(Sampling(seconds=_SECONDS).most(spec.seconds_under(rules)), _ENOUGH_DEALS)


def _are_alike(one: Paytable, other: Paytable) -> bool:
    first, second = (np.divide(each.pays, sum(each.pays) or 1) for each in (one, other))
    return bool(np.allclose(first, second, rtol=_ALIKE, atol=0))


def _least(edges: Iterable[Estimate]) -> Estimate:
    """Return the least of several games' edges, since a skilled player would choose that game."""
    parts = zip(*map(astuple, edges), strict=True)
    return Estimate(*(None if None in values else min(values) for values in parts))


class Opponents:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._played_at: list[Paytable] = []

    def rough_edge(self, spec: PluginSpec, settings: Settings) -> Estimate:
        """Estimate an edge for steering the search. Games under a similar paytable are reused."""
        return _least(self._rough_edge(spec, game) for game in settings.games_played)

    def fresh_edge(
        self, spec: PluginSpec, settings: Settings, with_fewer_deals: bool = False
    ) -> Estimate:
        """Estimate an edge on deals that did not steer the search, or on a quarter as many."""

        def edge_in(game: HouseGame) -> Estimate:
            deals = _deals_for(spec, game.rules) // (4 if with_fewer_deals else 1)
            return self._edge(spec, game, game.paytable, Block.CONFIRMING, deals)

        return _least(map(edge_in, settings.games_played))

    def _rough_edge(self, spec: PluginSpec, game: HouseGame) -> Estimate:
        terms = game.paytable
        seat = next((each for each in self._played_at if _are_alike(terms, each)), terms)
        if seat not in self._played_at:
            self._played_at.append(seat)
        return self._edge(spec, game, seat, Block.STEERING, _deals_for(spec, game.rules))

    def _edge(
        self, spec: PluginSpec, game: HouseGame, seat: Paytable, block: Block, deals: int
    ) -> Estimate:
        bench = _bench(game.rules, block, spec.name, deals)
        with progress.aside():
            return bench.outcomes(spec, seat, deals, self._workers).edge(game.paytable)
