"""The chance of ruin, worked out exactly by recursion, for a crowd that buys one deck a visit."""

import bisect
from typing import NamedTuple

import numpy as np
import scipy

STEP = 5  # Every amount is a multiple of so many dollars.


class KnownHouse(NamedTuple):
    gains: np.ndarray  # The house's, in dollars, for each way that a deck can end.
    chances: np.ndarray
    decks: list  # Expected on each night of the season.
    overhead: int

    def ruin(self, bankroll, habit):
        """Follow the distribution of the balance. Whatever falls below zero is dropped."""
        steps = self.gains // STEP
        worst = max(-steps.min(), 0)
        one_deck = np.bincount(steps + worst, self.chances)
        start = bankroll // STEP
        balances = np.zeros(start + 1)
        balances[start] = 1
        for night, expected in enumerate(self.decks, 1):
            most = int(scipy.stats.poisson.ppf(1 - 1e-7, expected)) if expected else 0
            at_closing = np.zeros(len(balances) + most * len(one_deck) + self.overhead // STEP)
            for chance in scipy.stats.poisson.pmf(range(most + 1), expected):
                at_closing[: len(balances)] += chance * balances
                balances = scipy.signal.convolve(balances, one_deck)[worst:]
            balances = at_closing[self.overhead // STEP :]
            if habit and night % habit == 0:
                balances = np.append(balances[:start], balances[start:].sum())
            balances = balances[: np.flatnonzero(balances > 1e-13).max(initial=0) + 1]
        return 1 - balances.sum()

    def bankroll(self, share, habit):
        """The least that survives that share of seasons."""
        bankrolls = range(0, 20_000, STEP)
        return STEP * bisect.bisect(bankrolls, 0.5, key=lambda x: self.ruin(x, habit) <= 1 - share)
