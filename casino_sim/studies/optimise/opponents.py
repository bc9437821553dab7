"""The house edge against a skilled player at a point, whether or not the crowd has one."""

import functools

import numpy as np

from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.studies.bench import ADVANTAGE, EXPERT, Bench, usual_deals
from casino_sim.studies.deals import Block

OPPONENTS = {f"edge_against_{spec.name}": spec for spec in (EXPERT, ADVANTAGE, CEILING)}

_ALIKE = 0.25  # Paytables whose proportions differ by no more than this are played much alike.


@functools.lru_cache(maxsize=64)  # They outlast a study, as the samples of demand do.
def _bench(rules: Rules, first_deal: int, deals: int | None) -> Bench:
    return Bench(rules, first_deal, deals)


def _are_alike(one: Paytable, other: Paytable) -> bool:
    first, second = (np.divide(each.pays, sum(each.pays) or 1) for each in (one, other))
    return bool(np.allclose(first, second, rtol=_ALIKE, atol=0))


class Opponents:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._played_at: list[Paytable] = []

    def rough_edge(self, spec: PluginSpec, settings: Settings) -> Estimate:
        """Estimate an edge to steer by. A player does not play afresh for each small change."""
        terms = settings.payouts.paytable
        seat = next((each for each in self._played_at if _are_alike(terms, each)), terms)
        if seat not in self._played_at:
            self._played_at.append(seat)
        return self._edge(spec, _bench(settings.rules, Block.STEERING, None), seat, terms)

    def fresh_edge(
        self, spec: PluginSpec, settings: Settings, with_fewer_deals: bool = False
    ) -> Estimate:
        """Estimate an edge on deals that did not steer the search, or on a quarter as many."""
        deals = usual_deals(spec, settings.rules) // 4 if with_fewer_deals else None
        terms = settings.payouts.paytable
        return self._edge(spec, _bench(settings.rules, Block.CONFIRMING, deals), terms, terms)

    def _edge(self, spec: PluginSpec, bench: Bench, seat: Paytable, terms: Paytable) -> Estimate:
        with progress.aside():
            return bench.outcomes(spec, seat, self._workers).edge(terms)
