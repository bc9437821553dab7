"""The figures of `odds`, `solve`, and `price` against one strategy."""

import functools

import numpy as np

import casino_sim
from tests.calibration.truth import CARDS, chances, holds, pays
from tests.helpers import simple

RARE = {"rules.passes": 3, "payouts.jackpot": 5000}
SOLVED = {"rules": {"preset": "one-pass", "reserve": 22, "piles": 2}}  # Settled in a moment.


def deals_of(seed):
    return {"first_deal": 10**9 + 10**5 * seed, "jobs": 1}


def odds(seed):
    held = {}
    for deals in (20, 1000):
        found = casino_sim.odds(["greedy", "tips"], deals=deals, **deals_of(seed)).summary
        greedy = found["strategies"][0]
        [pair] = found["comparisons"]
        lead = (chances(strategy="tips", deals=500_000) - chances()) @ pays()
        lead *= 1 if pair["first"] == "tips" else -1
        held |= {
            f"odds: house edge, {deals:,} deals": holds(
                greedy["house_edge"], 1 - chances() @ pays() / 50
            ),
            f"odds: cards placed, {deals:,} deals": holds(greedy["mean_cards"], chances() @ CARDS),
            f"odds: win rate, {deals:,} deals": holds(greedy["win_rate"], chances()[-1]),
            f"odds: a pair's difference, {deals:,} deals": holds(pair["payout_difference"], lead),
        }
    return held


def ranking(seed):
    names = ["greedy", "tips", "casual"]
    truths = {name: chances(strategy=name, deals=500_000) @ pays() for name in names}
    pairs = casino_sim.odds(names, deals=300, **deals_of(seed)).summary["comparisons"]
    return {
        "odds: all of a ranking's differences at once": all(
            holds(pair["payout_difference"], truths[pair["first"]] - truths[pair["second"]])
            for pair in pairs
        )
    }


def rare_awards(seed):
    truth = chances(3) @ pays(jackpot=5000)
    held = {}
    for wins, deals in ((0.3, 300), (3, 3000)):
        found = casino_sim.odds("greedy", simple(RARE), deals=deals, **deals_of(seed)).summary
        held[f"odds: payout, {wins} jackpots expected"] = holds(
            found["strategies"][0]["mean_payout"], truth
        )
    return held


def actual_results(seed):
    found = casino_sim.odds("greedy", deals=5000, **deals_of(seed)).summary
    band = found["strategies"][0]["house_result"][0]
    paid = np.random.default_rng(seed).choice(pays(), band["decks"], p=chances()).sum()
    return {
        "odds: band of actual results": band["actual_low"]
        <= 50 * band["decks"] - paid
        <= band["actual_high"]
    }


def pricing(seed):
    def price(scenario, adjust):
        options = {"strategy": "greedy", "deals": 1500, "adjust": adjust} | deals_of(seed)
        return casino_sim.price(scenario, edge=0.1, **options).summary["value_interval"]

    per_card = (45 - 5000 * chances(3)[-1]) / (chances(3) @ pays(1, 0))
    jackpot = (45 - chances() @ pays(3, 0)) / chances()[-1]
    return {
        "price: the payout, rare jackpots": holds(price(simple(RARE), "per_card"), per_card),
        "price: the jackpot": holds(price(simple({"payouts.per_card": 3}), "jackpot"), jackpot),
    }


def solve(deals, **options):
    return casino_sim.solve(
        simple(SOLVED), deals=deals, goal="cards", budget=20_000, **options
    ).summary


@functools.cache
def long_solve():
    return solve(20_000, first_deal=10**14, jobs=1)


def ceiling(seed):
    found = solve(40, **deals_of(seed))
    truth = long_solve()
    return {
        "solve: most cards": holds(found["most_cards"], truth["most_cards"]["at_least"]),
        "solve: least house edge": holds(
            found["house_edge_floor"], truth["house_edge_floor"]["mean"]
        ),
    }


CASES = [odds, ranking, rare_awards, actual_results, pricing, ceiling]
