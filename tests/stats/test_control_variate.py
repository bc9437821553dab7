import numpy as np
import pytest

from casino_sim.stats.control_variate import paired_edge
from casino_sim.stats.repricing import Repricing
from tests.helpers import small

PAYTABLE = small()._source.validate().payouts.paytable


def test_pairing_takes_out_the_luck_of_the_deals():
    draws = np.random.default_rng(1)
    cheap = draws.integers(0, 31, 4000)
    cheap[:200] = 30  # Lucky deals.
    pairs = np.zeros((53, 53), int)
    np.add.at(pairs, (cheap + draws.integers(0, 2, 4000), cheap), 1)
    edge = paired_edge(PAYTABLE, pairs, np.where(np.arange(53) <= 30, 10**5, 0))
    alone = Repricing.of_deals(PAYTABLE, pairs.sum(axis=1)).edge(PAYTABLE)
    truth = 1 - 5 * 15.5 / 50
    assert edge.mean == pytest.approx(truth, abs=0.003)
    assert alone.high < truth
    assert edge.half_width < alone.half_width / 3


def test_a_win_that_was_never_seen_is_allowed_for():
    pairs = np.diag(np.where(np.arange(53) < 10, 10, 0))
    edge = paired_edge(PAYTABLE, pairs, pairs.diagonal() * 10**4)
    assert edge.mean - edge.low > 3 / 100 * 9  # Three wins in 100 deals, each of ten stakes.
