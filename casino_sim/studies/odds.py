"""Strategies on the same deals: what the game pays each, and how they rank."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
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
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes, paired_lead
from casino_sim.stats.plain import Row, flat, plain, summary_of
from casino_sim.stats.returns import ReturnSheet, return_sheet
from casino_sim.stats.verdicts import judge, widened
from casino_sim.studies.deals import cards_placed
from casino_sim.studies.sampling import Figure, Precision, Sampling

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
    precision: Precision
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
            {"strategies": strategies, "comparisons": self.pairings, "precision": self.precision},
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
    """Two strategies' results on the same deals. Its size does not grow with the deals."""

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
        """Compare the two. The intervals are widened so that all the `pairs` hold at once."""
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

        cards = paired_lead(joint, CARD_COUNTS)
        payout = widened(paired_lead(joint, pays), int(joint.sum()), pairs)
        tie = judge(payout).tie
        return Pairing(str(rules), names[0], names[1], payout, cards, tie, widest(1), widest(-1))


def _ranks(names: list[str], pairings: list[Pairing]) -> dict[str, int]:
    beaten = [pair.second for pair in pairings if pair.tie is False]
    return {name: 1 + beaten.count(name) for name in names}


def _few_wins(entrants: list[Entrant]) -> list[str]:
    return [
        f"{entrant.name} under {entrant.rules}: the edge and band rest on few wins ({wins})."
        for entrant in entrants
        if (wins := entrant.sheet.histogram[-1]) < FEW_JACKPOTS
        and entrant.payouts.paytable.has_jackpot
    ]


def _warnings(
    entrants: list[Entrant], specs: Sequence[PluginSpec], with_rules: bool, is_fixed: bool
) -> list[str]:
    deals = entrants[0].sheet.deals
    is_few = is_fixed and deals < FEW_DECKS
    short: dict[Paytable, dict[str, Estimate | None]] = {}
    rare = []
    for each in entrants:
        paytable, title = each.payouts.paytable, each.title(with_rules)
        short.setdefault(paytable, {})[title] = each.sheet.house_edge_stopping_short
        rare += rare_award(paytable, np.array(each.sheet.histogram), title)
    return [
        *(warning for terms, edges in short.items() for warning in stopping_short(terms, edges)),
        *no_real_player(specs),
        *([f"These figures rest on few deals ({deals})."] if is_few else _few_wins(entrants)),
        *rare,
    ]


class _Contest:
    """The strategies' games so far, under one set of rules."""

    def __init__(self, rules: Rules, payouts: Payouts, strategies: Sequence[PluginSpec]) -> None:
        self.rules = rules
        self.payouts = payouts
        self.paytable = payouts.paytable
        self.players = [(rules, spec.at(self.paytable.pays)) for spec in strategies]
        self.names = distinct_names(strategies)
        self._histograms = np.zeros((len(strategies), _OUTCOMES), np.int64)
        self._duels = {x: _Duel() for x in itertools.combinations(range(len(strategies)), 2)}

    def add(self, start: int, cards: Counts) -> None:
        self._histograms += np.apply_along_axis(np.bincount, 1, cards, minlength=_OUTCOMES)
        for (first, second), duel in self._duels.items():
            duel.add(start, cards[first], cards[second])

    def _outcomes(self) -> list[Outcomes]:
        return [Outcomes.alone(row.copy(), self.rules.cards_at_start) for row in self._histograms]

    def pairings(self) -> list[Pairing]:
        return [
            duel.judge(self.rules, [self.names[x] for x in pair], self.paytable, len(self._duels))
            for pair, duel in self._duels.items()
        ]

    def figures(self, sampling: Sampling, with_rules: bool) -> Iterator[Figure]:
        """Yield what has to be known: each return, and which of each pair is paid more."""
        deals = int(self._histograms[0].sum())
        under = f" under {self.rules}" if with_rules else ""
        for name, games in zip(self.names, self._outcomes(), strict=True):
            paid = games.return_to_player(self.paytable)
            yield Figure(f"the return to {name}{under}", paid, sampling.to_judge(paid, 1), deals)
        for pair in self.pairings() if self.paytable.deck_price and not sampling.precision else ():
            lead = pair.payout_difference.scaled(100 / self.paytable.deck_price)
            name = f"the gap between {pair.first} and {pair.second}{under}"
            yield Figure(name, lead, sampling.to_rank(lead), deals)

    def entrants(self) -> Iterator[Entrant]:
        ranks = _ranks(self.names, self.pairings())
        for name, (_, spec), games in zip(self.names, self.players, self._outcomes(), strict=True):
            sheet = return_sheet(games, self.paytable)
            is_ceiling = isinstance(spec, Ceiling)
            yield Entrant(name, str(self.rules), self.payouts, ranks[name], sheet, is_ceiling)


def measure_odds(
    variants: Mapping[Rules, Payouts],
    strategies: Sequence[PluginSpec],
    supply: Deals,
    sampling: Sampling,
    workers: Workers,
) -> Odds:
    """Play deals from the start of the `supply`. All play the same ones, so that they pair."""
    contests = [_Contest(rules, payouts, strategies) for rules, payouts in variants.items()]
    players = [player for contest in contests for player in contest.players]
    seconds = seconds_a_deal(variants, strategies)
    first_deal = supply.start if isinstance(supply, range) else None
    games = GameCache()
    figures: list[Figure] = []
    played = 0
    shortfall = math.inf
    while (total := min(sampling.next_total(played, shortfall, seconds), len(supply))) > played:
        progress.begin("Deals", total - played)
        for batch in cards_placed(players, supply[played:total], workers, games):
            start = played + (1 if first_deal is None else first_deal)
            for contest, cards in zip(contests, np.split(batch, len(contests)), strict=True):
                contest.add(start, cards)
            played += batch.shape[1]
        figures = [x for contest in contests for x in contest.figures(sampling, len(contests) > 1)]
        shortfall = max(figure.shortfall for figure in figures)
    entrants = [entrant for contest in contests for entrant in contest.entrants()]
    pairings = [pair for contest in contests for pair in contest.pairings()]
    precision = Precision.of(figures)
    warnings = _warnings(entrants, strategies, len(contests) > 1, sampling.is_fixed)
    warnings += [] if sampling.is_fixed else precision.warnings
    return Odds(played, first_deal, entrants, pairings, precision, warnings)


def seconds_a_deal(variants: Iterable[Rules], strategies: Sequence[PluginSpec]) -> float:
    """Return the cost that sets how many deals are played: that of the costliest strategy."""
    return sum(max(spec.seconds_under(rules) for spec in strategies) for rules in variants)
