"""One player's return table, as `odds` gives it. Money is in dollars."""

from dataclasses import dataclass

import numpy as np
import scipy

from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import TAIL, Counts, Estimate, Floats
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes

VOLUMES = (100, 1_000, 10_000, 100_000, 1_000_000)


@dataclass(frozen=True)
class ReturnRow:
    cards: int
    deals: int
    probability: Estimate
    pays: float
    share_of_return: float | None


@dataclass(frozen=True)
class Band:
    """The house's result over some decks."""

    decks: int
    expected: Estimate  # With the estimate's own error.
    actual_low: float  # 95% of real results, if the measured table were exact.
    actual_high: float


@dataclass(frozen=True)
class ReturnSheet:
    deals: int
    histogram: list[int]
    mean_cards: Estimate
    win_rate: Estimate
    house_edge: Estimate
    house_edge_stopping_short: Estimate | None
    return_to_player: Estimate
    mean_payout: Estimate
    sd_per_deck: float | None
    jackpot_one_in: Estimate
    chance_to_lose: Estimate
    chance_to_break_even: Estimate
    chance_to_profit: Estimate
    return_table: list[ReturnRow]
    house_result: list[Band]


def _moments(pays: Floats, histogram: Counts) -> tuple[float, float, float]:
    """Return the mean, standard deviation and skewness of a payout."""
    weights = histogram / max(histogram.sum(), 1)
    mean = float(pays @ weights)
    sd = float((pays - mean) ** 2 @ weights) ** 0.5
    return mean, sd, float((pays - mean) ** 3 @ weights) / sd**3 if sd > 1e-9 else 0.0


def total_payout_quantile(pays: Floats, histogram: Counts, decks: int, share: float) -> float:
    """Return a quantile of many decks' payout. Jackpots are lumpy, so their count is binomial.

    The other games' total is normal, with Edgeworth's correction for its skew.
    """
    rate = histogram[-1] / histogram.sum()
    reach = 8 * (decks * rate * (1 - rate)) ** 0.5 + 8
    wins = np.arange(max(0, int(decks * rate - reach)), min(decks, int(decks * rate + reach)) + 1)
    chances = np.diff(scipy.special.bdtr(wins, decks, rate), prepend=0)
    mean, sd, skew = _moments(pays[:-1], histogram[:-1])
    centres = wins * pays[-1] + (decks - wins) * mean
    widths = np.maximum(sd * np.sqrt(decks - wins), 1e-9)
    lean = skew / np.sqrt(72 * np.pi * np.maximum(decks - wins, 1))

    def chance_below(total: float) -> float:
        z = (total - centres) / widths
        return float(chances @ (scipy.special.ndtr(z) - lean * (z**2 - 1) * np.exp(-(z**2) / 2)))

    least = 0.0
    most = decks * float(pays.max())
    if chance_below(least) >= share or chance_below(most) <= share:
        return least if chance_below(least) >= share else most
    return float(scipy.optimize.brentq(lambda x: chance_below(x) - share, least, most, xtol=1e-4))


def one_in(rate: Estimate) -> Estimate:
    return Estimate(*(1 / value if value else None for value in (rate.mean, rate.high, rate.low)))


def return_sheet(outcomes: Outcomes, paytable: Paytable) -> ReturnSheet:
    pays = outcomes.pays(paytable) / 100
    price = paytable.deck_price / 100
    histogram = outcomes.histogram
    deals = outcomes.deals
    payout = outcomes.paid(paytable).scaled(1 / 100)
    win_rate = outcomes.chance(CARD_COUNTS == DECK_SIZE)
    total = float(pays @ histogram)

    def result(decks: int, share: float) -> float:
        kept = decks * float(paytable.deck_price - paytable.contribution) / 100
        return round(kept - total_payout_quantile(pays, histogram, decks, 1 - share), 2)

    def row(cards: int, count: int, pay: float) -> ReturnRow:
        chance = outcomes.chance(np.equal(CARD_COUNTS, cards))
        return ReturnRow(cards, count, chance, pay, count * pay / total if total else None)

    return ReturnSheet(
        deals=deals,
        histogram=histogram.tolist(),
        mean_cards=outcomes.mean(CARD_COUNTS),
        win_rate=win_rate,
        house_edge=outcomes.edge(paytable),
        house_edge_stopping_short=outcomes.edge_stopping_short(paytable),
        return_to_player=outcomes.return_to_player(paytable),
        mean_payout=payout,
        sd_per_deck=outcomes.spread(pays) * (deals / (deals - 1)) ** 0.5 if deals > 1 else None,
        jackpot_one_in=one_in(win_rate),
        chance_to_lose=outcomes.chance(pays < price),
        chance_to_break_even=outcomes.chance(pays == price),
        chance_to_profit=outcomes.chance(pays > price),
        return_table=[
            row(cards, count, float(pays[cards]))
            for cards, count in enumerate(histogram.tolist())
            if count or cards == DECK_SIZE
        ],
        house_result=[
            Band(n, payout.scaled(-n, n * price), result(n, TAIL), result(n, 1 - TAIL))
            for n in VOLUMES
        ],
    )
