"""What a histogram of cards placed is worth under a paytable. Money is in dollars."""

from dataclasses import dataclass

import numpy as np
import scipy

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import TAIL, Counts, Estimate, Floats, proportion
from casino_sim.stats.rare import mean_outcome
from casino_sim.stats.repricing import Repricing

CARD_COUNTS = np.arange(DECK_SIZE + 1)
VOLUMES = (100, 1_000, 10_000, 100_000, 1_000_000)


def dollars_paid(paytable: Paytable) -> Floats:
    return np.array([cents / 100 for cents in paytable.pays])


def edge_from(payout: Estimate, paytable: Paytable) -> Estimate:
    price = paytable.deck_price / 100
    return payout.scaled(-1 / price, 1) if price else Estimate()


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
    """Mean, standard deviation and skewness."""
    weights = histogram / max(histogram.sum(), 1)
    mean = float(pays @ weights)
    sd = float((pays - mean) ** 2 @ weights) ** 0.5
    return mean, sd, float((pays - mean) ** 3 @ weights) / sd**3 if sd > 1e-9 else 0.0


def total_payout_quantile(pays: Floats, histogram: Counts, decks: int, share: float) -> float:
    """Jackpots are too lumpy for a normal curve, so their count is taken as the binomial it is.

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


def par_sheet_of(histogram: Counts, paytable: Paytable) -> ReturnSheet:
    pays = dollars_paid(paytable)
    price = paytable.deck_price / 100
    deals = int(histogram.sum())
    payout = mean_outcome(pays, histogram)
    paid = float(pays @ histogram)
    edge = edge_from(payout, paytable)

    def chance(of: np.ndarray) -> Estimate:
        if of.all() or not of.any():
            return Estimate.certain(float(of.all()))
        return proportion(int(histogram[of].sum()), deals)

    def result(decks: int, share: float) -> float:
        return round(decks * price - total_payout_quantile(pays, histogram, decks, 1 - share), 2)

    win_rate = chance(CARD_COUNTS == DECK_SIZE)
    return ReturnSheet(
        deals=deals,
        histogram=histogram.tolist(),
        mean_cards=mean_outcome(CARD_COUNTS, histogram),
        win_rate=win_rate,
        house_edge=edge,
        house_edge_stopping_short=Repricing.of_deals(paytable, histogram).edge_stopping_short(
            paytable
        ),
        return_to_player=edge.scaled(-1, 1),
        mean_payout=payout,
        sd_per_deck=_moments(pays, histogram)[1] * (deals / (deals - 1)) ** 0.5
        if deals > 1
        else None,
        jackpot_one_in=one_in(win_rate),
        chance_to_lose=chance(pays < price),
        chance_to_break_even=chance(pays == price),
        chance_to_profit=chance(pays > price),
        return_table=[
            ReturnRow(
                cards, count, proportion(count, deals), pay, count * pay / paid if paid else None
            )
            for cards, (count, pay) in enumerate(
                zip(histogram.tolist(), pays.tolist(), strict=True)
            )
            if count or cards == DECK_SIZE
        ],
        house_result=[
            Band(n, payout.scaled(-n, n * price), result(n, TAIL), result(n, 1 - TAIL))
            for n in VOLUMES
        ],
    )
