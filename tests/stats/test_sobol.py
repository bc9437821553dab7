import numpy as np
import pytest

from casino_sim.stats import sobol
from tests.known_indices import MANY, linear, seasons_of


def test_the_columns_of_a_wide_design_are_even_and_unalike():
    columns = sobol.design(24, 32, seed=1).reshape(32, -1).T
    assert (np.sort(columns * 32).astype(int) == np.arange(32)).all()
    assert np.abs(np.corrcoef(columns) - np.eye(48)).max() < 0.7


def test_with_many_inputs_and_few_rows_every_index_keeps_its_coverage():
    held = []
    for seed in range(40):
        found = sobol.indices(seasons_of(MANY, 32, seed, noise=0.3), [0] * 24)
        assert all(one.first_order.mean <= one.total.mean for one in found)
        held.append(
            [
                [index.low <= truth <= index.high for index in (one.first_order, one.total)]
                for one, truth in zip(found, MANY.total, strict=True)
            ]
        )
    assert np.mean(held) > 0.95
    assert np.mean(held, axis=0).min() >= 0.9


def test_more_rows_make_the_intervals_narrow():
    first, _ = sobol.indices(seasons_of(linear([2, 1]), 2048, 1, noise=0.3), [0, 0])
    assert 0.74 < first.total.low < 0.8 < first.total.high < 0.86


def test_there_are_no_indices_where_noise_is_all_that_shows():
    assert sobol.indices(np.random.default_rng(1).normal(size=(64, 4, 2)), [0, 0]) is None


def test_an_input_that_may_act_through_unseen_events_is_not_cleared():
    values = seasons_of(linear([1, 0]), 256, 1, noise=0)
    assert sobol.indices(values, [0, 0])[1].total.high == 0
    seen, unseen = sobol.indices(values, [0, 3])
    assert seen.total.low < 0.1
    assert unseen.total.high > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_noise_does_not_rule_out_a_sure_profit(seed):
    chance = sobol.chance_above_zero(seasons_of(linear([1]), 256, seed, noise=0.6) + 0.1, 0)
    assert 0.8 < chance.low < chance.high == 1


def test_an_unseen_award_that_would_undo_the_profit_leaves_the_chance_open():
    values = seasons_of(linear([1]), 64, 1, noise=0.1) + 5
    assert sobol.chance_above_zero(values, 0).low > 0.9
    assert sobol.chance_above_zero(values, 20).low == 0
