"""One player's return table, as `odds` gives it. Money is in dollars."""

from dataclasses import dataclass

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import TAIL, Estimate, Floats
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes
from casino_sim.stats.purse import DECKS, Purse, purse_for

VOLUMES = (100, 1_000, 10_000, 100_000, 1_000_000)

_DRAWS = 10_000
_UNSEEN_AWARDS = 0.5  # Jeffreys's prior, so that a top award never seen can still fall.


@dataclass(frozen=True)
class ReturnRow:
    cards: int
    deals: int
    probability: Estimate
    pays: float
    share_of_return: float | None


@dataclass(frozen=True)
class Limits:
    """The limits within which the return over so many decks lies, at some confidence."""

    decks: int
    low: float
    high: float


@dataclass(frozen=True)
class Band:
    """The range of the house's result over so many decks."""

    decks: int
    # The mean result. Its interval is the error of the estimate, and leaves out luck.
    expected: Estimate
    # The range of 95% of real results, allowing both for luck and for that error.
    actual_low: float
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
    purse: list[Purse]


def limits_of(outcomes: Outcomes, returns: Floats, confidence: float) -> list[Limits]:
    """Find the limits of the return over each number of decks, by simulating many runs.

    A normal approximation would be wrong where a large award is rare. Each run first draws its own
    chances, so the limits also allow for the error in the measured ones.
    """
    amounts, amount_of = np.unique(returns, return_inverse=True)
    # With the control variate, the deals are worth as much as so many played alone.
    alone = Outcomes.alone(outcomes.histogram).mean(returns).half_width
    paired = outcomes.mean(returns).half_width
    worth = outcomes.deals * ((alone / paired) ** 2 if alone and paired else 1)
    seen = np.bincount(amount_of, outcomes.chances) * worth
    seen[-1] += _UNSEEN_AWARDS
    draws = np.random.RandomState(0)  # Unlike a Generator, it draws alike in every NumPy.
    weights = draws.standard_gamma(seen[seen > 0], (_DRAWS, np.count_nonzero(seen))).T
    chances_among_the_rest = weights / np.maximum(weights[::-1].cumsum(axis=0)[::-1], 1e-300)
    tail = (1 - confidence) / 2
    limits = []
    for decks in VOLUMES:
        left = np.full(_DRAWS, decks)
        paid = np.zeros(_DRAWS)
        for amount, chance in zip(amounts[seen > 0], chances_among_the_rest, strict=True):
            fell = draws.binomial(left, chance)
            left -= fell
            paid += amount * fell / decks
        low, high = np.quantile(paid, [tail, 1 - tail], method="inverted_cdf").tolist()
        limits.append(Limits(decks, low, high))
    return limits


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

    def band(paid: Limits) -> Band:
        decks = paid.decks
        kept = float(paytable.deck_price - paytable.contribution) / 100
        low, high = (round(decks * (kept - each), 2) for each in (paid.high, paid.low))
        return Band(decks, payout.scaled(-decks, decks * price), low, high)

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
        house_result=list(map(band, limits_of(outcomes, pays, 1 - 2 * TAIL))),
        purse=[purse_for(outcomes, paytable, decks) for decks in DECKS],
    )
