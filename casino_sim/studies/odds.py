"""Strategies on the same deals: what the game pays each, and how they rank."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import Ceiling, PluginSpec, distinct_names
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.cards import Deals
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.caveats import (
    FEW_DECKS,
    FEW_JACKPOTS,
    no_real_player,
    rare_award,
    stopping_short,
)
from casino_sim.stats.estimates import Counts, Estimate
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes
from casino_sim.stats.plain import Row, flat, plain, summary_of
from casino_sim.stats.returns import ReturnSheet, return_sheet
from casino_sim.stats.shares import allowing_for_few
from casino_sim.stats.verdicts import judge, widened
from casino_sim.studies.deals import cards_placed

_DEALS_NAMED = 3
_OUTCOMES = len(CARD_COUNTS)


@dataclass(frozen=True)
class Entrant:
    name: str
    rules: str
    payouts: Payouts
    rank: int  # 1, and 1 more for each strategy that is shown to be paid more under these rules.
    sheet: ReturnSheet
    is_ceiling: bool

    def title(self, with_rules: bool) -> str:
        return f"{self.name} under {self.rules}" if with_rules else self.name


@dataclass(frozen=True)
class Gap:
    deal: int
    first_cards: int
    second_cards: int


@dataclass(frozen=True)
class Pairing:
    """Two strategies compared. Differences are the better paid, `first`, less the second."""

    rules: str
    first: str
    second: str
    payout_difference: Estimate
    cards_difference: Estimate
    tie: bool | None  # None where there is no interval to tell by.
    first_did_best_on: list[Gap]
    second_did_best_on: list[Gap]


@dataclass(frozen=True)
class Odds:
    deals: int
    first_deal: int | None  # None for decks from a file, which go by their place in it.
    entrants: list[Entrant]  # In the order asked for.
    pairings: list[Pairing]
    warnings: list[str]

    @property
    def payouts(self) -> Payouts:
        """Those that go with the first set of rules."""
        return self.entrants[0].payouts

    def json(self) -> dict[str, Any]:
        strategies = [
            {"name": each.name, "rules": each.rules, "rank": each.rank}
            | {"payouts": each.payouts.model_dump()}
            | plain(each.sheet)
            for each in self.entrants
        ]
        return summary_of(
            {"first_deal": self.first_deal, "payouts": self.payouts.model_dump()},
            {"strategies": strategies, "comparisons": self.pairings},
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        named = [({"rules": each.rules, "strategy": each.name}, each) for each in self.entrants]
        return {
            "odds": (who | {"rank": each.rank} | flat(each.sheet) for who, each in named),
            "return_table": (
                who | flat(row) | {"share_of_return": row.share_of_return}
                for who, each in named
                for row in each.sheet.return_table
            ),
        }


class _Duel:
    """Two strategies' joint results, in memory that does not grow with the deals."""

    def __init__(self) -> None:
        self.joint: Counts = np.zeros((_OUTCOMES, _OUTCOMES), np.int64)
        self.examples: dict[tuple[int, int], list[int]] = {}

    def add(self, start: int, first: Counts, second: Counts) -> None:
        cells = first * _OUTCOMES + second
        counts = np.bincount(cells, minlength=self.joint.size)
        for cell in np.flatnonzero((counts > 0) & (self.joint.ravel() < _DEALS_NAMED)):
            deals = start + np.flatnonzero(cells == cell)[:_DEALS_NAMED]
            self.examples.setdefault(divmod(int(cell), _OUTCOMES), []).extend(deals.tolist())
        self.joint += counts.reshape(self.joint.shape)

    def judge(self, rules: Rules, names: list[str], paytable: Paytable, pairs: int) -> Pairing:
        """A ranking rests on all the `pairs` at once, so the payouts' intervals allow for them."""
        pays = np.divide(paytable.pays, 100)
        joint = self.joint
        gaps = [Gap(deal, *cards) for cards, deals in self.examples.items() for deal in deals]
        leads = np.subtract.outer(pays, pays)
        if pays @ joint.sum(axis=1) < pays @ joint.sum(axis=0):
            names = names[::-1]
            joint = joint.T
            gaps = [Gap(gap.deal, gap.second_cards, gap.first_cards) for gap in gaps]

        def widest(sign: int) -> list[Gap]:
            def lead(gap: Gap) -> float:
                return float(sign * leads[gap.first_cards, gap.second_cards])

            ahead = [gap for gap in gaps if lead(gap) > 0]
            return sorted(ahead, key=lambda gap: (-lead(gap), gap.deal))[:_DEALS_NAMED]

        payout, cards = (
            allowing_for_few(
                Outcomes.alone(joint.ravel()).mean(lead.ravel()), int(joint[lead != 0].sum())
            )
            for lead in (leads, np.subtract.outer(CARD_COUNTS, CARD_COUNTS))
        )
        payout = widened(payout, int(joint.sum()), pairs)
        tie = judge(payout).tie
        return Pairing(str(rules), names[0], names[1], payout, cards, tie, widest(1), widest(-1))


def _ranks(names: list[str], pairings: list[Pairing]) -> dict[str, int]:
    beaten = [pair.second for pair in pairings if pair.tie is False]
    return {name: 1 + beaten.count(name) for name in names}


def _warnings(entrants: list[Entrant], deals: int) -> list[str]:
    if deals < FEW_DECKS:
        return [f"These figures rest on few deals ({deals})."]
    return [
        f"{entrant.name} under {entrant.rules}: the edge and band rest on few wins ({wins})."
        for entrant in entrants
        if (wins := entrant.sheet.histogram[-1]) < FEW_JACKPOTS
    ]


def measure_odds(
    variants: Mapping[Rules, Payouts],
    strategies: Sequence[PluginSpec],
    deals: Deals,
    workers: Workers,
) -> Odds:
    players = [
        (rules, spec.at(payouts.paytable.pays))
        for rules, payouts in variants.items()
        for spec in strategies
    ]
    shape = (len(variants), len(strategies))
    names = distinct_names(strategies)
    histograms = np.zeros((*shape, _OUTCOMES), np.int64)
    pairs = list(itertools.combinations(range(len(strategies)), 2))
    duels = [{pair: _Duel() for pair in pairs} for _ in variants]
    progress.begin("Deals", len(deals))
    first_deal = deals.start if isinstance(deals, range) else None
    start = 1 if first_deal is None else first_deal
    for batch in cards_placed(players, deals, workers):
        cards = batch.reshape(*shape, -1)
        histograms += np.apply_along_axis(np.bincount, 2, cards, minlength=_OUTCOMES)
        for placed, own_duels in zip(cards, duels, strict=True):
            for (first, second), duel in own_duels.items():
                duel.add(start, placed[first], placed[second])
        start += cards.shape[2]

    entrants = []
    pairings = []
    for (rules, payouts), counts, own_duels in zip(
        variants.items(), histograms, duels, strict=True
    ):
        paytable = payouts.paytable
        sheets = (
            return_sheet(Outcomes.alone(row, rules.cards_at_start), paytable) for row in counts
        )
        table = dict(zip(names, sheets, strict=True))
        judged = [
            duel.judge(rules, [names[index] for index in pair], paytable, len(own_duels))
            for pair, duel in own_duels.items()
        ]
        ranks = _ranks(names, judged)
        entrants += [
            Entrant(name, str(rules), payouts, ranks[name], table[name], isinstance(spec, Ceiling))
            for name, spec in zip(names, strategies, strict=True)
        ]
        pairings += judged
    short: dict[Paytable, dict[str, Estimate | None]] = {}
    for each in entrants:
        edges = short.setdefault(each.payouts.paytable, {})
        edges[each.title(len(variants) > 1)] = each.sheet.house_edge_stopping_short
    warnings = (
        [warning for terms, edges in short.items() for warning in stopping_short(terms, edges)]
        + no_real_player(strategies)
        + _warnings(entrants, len(deals))
        + [
            warning
            for each in entrants
            for warning in rare_award(
                each.payouts.paytable, np.array(each.sheet.histogram), each.title(len(variants) > 1)
            )
        ]
    )
    return Odds(len(deals), first_deal, entrants, pairings, warnings)
