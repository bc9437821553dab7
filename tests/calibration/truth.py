"""What `greedy` really does, from so many deals that their own error is small beside a case's."""

import functools

import numpy as np

import casino_sim
from tests.helpers import simple

CARDS = np.arange(53)


@functools.cache
def chances(passes="unlimited", strategy="greedy", deals=1_500_000):
    """Of ending on each number of cards, under `classic` with so many passes."""
    found = casino_sim.odds(
        strategy, simple({"rules.passes": passes}), deals=deals, first_deal=10**14, jobs=1
    )
    return np.array(found.summary["strategies"][0]["histogram"]) / deals


def pays(per_card=5, jackpot=500):
    return np.append(per_card * CARDS[:-1], jackpot)


def holds(estimate, truth):
    """An interval that lacks an end claims nothing on that side."""
    low = estimate["low"]
    high = estimate["high"]
    return (low is None or low <= truth + 1e-9) and (high is None or truth - 1e-9 <= high)
