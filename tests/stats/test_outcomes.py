import numpy as np
import pytest

from casino_sim.stats.estimates import mean_of
from casino_sim.stats.outcomes import Outcomes

CARDS = np.arange(53)
PAYS = np.append(5 * CARDS[:-1], 500)


def test_pairing_takes_out_the_luck_of_the_deals():
    draws = np.random.default_rng(1)
    cheap = draws.integers(0, 31, 4000)
    cheap[:200] = 30  # Lucky deals.
    pairs = np.zeros((53, 53), int)
    np.add.at(pairs, (cheap, cheap + draws.integers(0, 2, 4000)), 1)
    paired = Outcomes.paired(pairs, np.where(CARDS <= 30, 10**5, 0))
    alone = Outcomes.alone(pairs.sum(axis=0)).mean(PAYS)
    truth = 5 * 15.5
    assert paired.mean(PAYS).mean == pytest.approx(truth, abs=0.15)
    assert alone.low > truth
    assert paired.mean(PAYS).half_width < alone.half_width / 3
    assert paired.chances.sum() == pytest.approx(1)


def test_a_win_that_was_never_seen_is_allowed_for():
    pairs = np.diag(np.where(CARDS < 10, 10, 0))
    paid = Outcomes.paired(pairs, pairs.diagonal() * 10**4).mean(PAYS)
    assert paid.high - paid.mean > 3 / 100 * 450  # Three wins in 100 deals.


def test_without_a_control_it_is_the_plain_mean():
    histogram = np.random.default_rng(2).integers(0, 900, 53)
    assert vars(Outcomes.alone(histogram).mean(PAYS)) == pytest.approx(
        vars(mean_of(PAYS, histogram)), rel=0.005
    )


def test_what_the_rules_ensure_is_certain():
    hits = Outcomes.alone(np.where(CARDS == 7, 10, 0), fewest_cards=1).mean(PAYS > 0)
    assert (hits.low, hits.high) == (1, 1)
