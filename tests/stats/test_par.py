import numpy as np
import pytest

from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.par import limits_of


@pytest.mark.parametrize(("award", "chance"), [(0, 0), (100, 1e-3), (5000, 2e-5)])
def test_the_limits_hold_their_share_of_runs(award, chance):
    chances = np.append(0.8 ** np.arange(52), 0)
    chances *= (1 - chance) / chances.sum()
    chances[-1] = chance
    returns = np.append(np.arange(52) / 5, max(award, 11))
    draws = np.random.default_rng(1)
    measured = Outcomes.alone(draws.multinomial(10**9, chances))
    for limits in limits_of(measured, returns, 0.9):
        runs = draws.multinomial(limits.decks, chances, 20_000) @ returns / limits.decks
        held = np.mean((limits.low <= runs) & (runs <= limits.high))
        assert held == pytest.approx(0.9, abs=0.015)


def test_the_limits_are_no_narrower_than_the_chances_are_known():
    returns = np.arange(53) / 26
    measured = Outcomes.alone(np.full(53, 10))
    *_, million = limits_of(measured, returns, 0.95)
    paid = measured.mean(returns)
    assert (million.low, million.high) == pytest.approx((paid.low, paid.high), abs=0.005)


def test_the_limits_are_the_same_under_every_numpy():
    first, *_ = limits_of(Outcomes.alone(np.arange(53)), np.arange(53) / 26, 0.9)
    assert (round(2600 * first.low), round(2600 * first.high)) == (3292, 3709)
