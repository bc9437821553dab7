"""Intervals and verdicts under the rule for how many deals to play, and the gambler's purse."""

import functools
import math

import numpy as np

import casino_sim
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.purse import purse_for
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.sampling import Figure, Sampling
from tests.calibration.truth import chances, holds, pays


def stopped(seed, truth, returns):
    """Draw games in blocks, as if each took 2 ms, so that the rule looks at them many times."""
    draws = np.random.default_rng(seed)
    sampling = Sampling(seconds=2000)
    counts = np.zeros(53, np.int64)
    shortfall = math.inf
    while more := sampling.next_total(int(counts.sum()), shortfall, 2e-3) - counts.sum():
        counts += draws.multinomial(more, truth)
        paid = Outcomes.alone(counts).mean(returns)
        shortfall = Figure("", paid, sampling.to_judge(paid, 1), int(counts.sum())).shortfall
    return paid


def drawn_games(seed):
    """The rare award comes once in 900 deals, and is a third of the return."""
    held = {}
    for award, truth, paid in (
        ("a common award", chances(), pays()),
        ("a rare award", chances(3), pays(jackpot=15_000)),
    ):
        for level in (1, 1.01, 1.3):
            found = stopped(seed, truth, level * paid / (truth @ paid))
            held[f"stopping: a return of {level:.0%}, {award}"] = holds(vars(found), level)
            if level == 1:
                held[f"stopping: no verdict at break-even, {award}"] = (
                    judge(found, 1) is Verdict.TIE
                )
    return held


def real_games(seed):
    """The truth is from a hundred times the deals that these take, and so is exact beside them."""
    truth = chances(deals=16_000_000)
    first_deal = 10**9 + 10**7 * seed
    found = casino_sim.price(edge=0, strategy="greedy", first_deal=first_deal, jobs=1).summary
    per_card = (50 - 500 * truth[-1]) / (truth @ pays(1, 0))
    return {"stopping: the payout that breaks even": holds(found["value_interval"], per_card)}


@functools.cache
def counted_purse(passes, decks):
    """The purse and the chance of being ahead, from following many gamblers deck by deck."""
    draws = np.random.default_rng(0)
    gamblers = 200_000 if decks < 1000 else 40_000
    net = np.zeros(gamblers)
    needed = np.zeros(gamblers)
    for _ in range(decks):
        needed = np.maximum(needed, 50 - net)
        net += draws.choice(pays(), gamblers, p=chances(passes)) - 50
    return np.quantile(needed, 0.95, method="inverted_cdf"), (net > 0).mean()


def purses(seed):
    held = {}
    for who, passes in (("a winner", "unlimited"), ("a loser", 3)):
        games = Outcomes.alone(np.random.default_rng(seed).multinomial(1000, chances(passes)), 1)
        for decks in (10, 100, 1000):
            found = purse_for(games, Payouts().paytable, decks)
            needed, ahead = counted_purse(passes, decks)
            held[f"odds: purse of {who}, {decks:,} decks"] = holds(vars(found.needed), needed)
            if 0.001 < ahead < 0.999:  # A count cannot measure the others.
                claim = f"odds: chance that {who} is ahead, {decks:,} decks"
                held[claim] = holds(vars(found.chance_ahead), ahead)
    return held


CASES = [drawn_games, real_games, purses]
