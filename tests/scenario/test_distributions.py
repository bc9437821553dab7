from collections import Counter

import pytest
import scipy

from casino_sim import InputError, Scenario
from casino_sim.basics.keyed_random import unit
from casino_sim.studies.factors import assumed_factors
from tests.helpers import simple

WORDS = range(2**53, 2**64, 2**54)  # Evenly spread.
TRIANGLE = {"distribution": "triangular", "low": 2, "mode": 5, "high": 20}
SEEN = {"distribution": "empirical", "values": ["$5,000", 2000, 20000, 2000]}


def kind(**gambler):
    return simple(**gambler)._settings.gamblers["all"]


@pytest.mark.parametrize("mode", [2, 5, 20])
def test_a_triangular_amount_is_drawn_by_its_quantile(mode):
    patience = kind(patience_minutes=TRIANGLE | {"mode": mode}).patience_minutes
    truth = scipy.stats.triang((mode - 2) / 18, 2, 18)
    assert list(map(patience.sample, WORDS)) == pytest.approx(truth.ppf(list(map(unit, WORDS))))
    assert (patience.least, patience.mean, patience.most) == pytest.approx((2, truth.mean(), 20))


def test_an_empirical_amount_is_each_of_its_values_as_often():
    bankroll = kind(bankroll=SEEN).bankroll
    drawn = list(map(bankroll.sample, [0, *WORDS, 2**64 - 1]))
    assert drawn == sorted(drawn)
    assert Counter(drawn[1:-1]) == {2000: 512, 5000: 256, 20000: 256}
    assert (bankroll.least, bankroll.mean, bankroll.most) == (2000, 7250, 20000)


def test_both_are_saved_as_they_were_read():
    saved = simple(bankroll=SEEN, patience_minutes=TRIANGLE).to_dict()
    assert saved["gamblers"]["all"]["bankroll"]["values"] == [5000, 2000, 20000, 2000]
    assert Scenario(saved).to_dict() == saved


@pytest.mark.parametrize(
    ("amount", "message"),
    [
        (TRIANGLE | {"mode": 30}, "in that order"),
        ({"distribution": "triangular", "low": 2, "high": 3}, "needs low, mode and high"),
        (SEEN | {"values": []}, "must be a list"),
        (SEEN | {"values": 5}, "must be a list"),
        (SEEN | {"values": [1, "many"]}, r"bankroll\.values\.1"),
    ],
)
def test_a_mistake_is_named(amount, message):
    with pytest.raises(InputError, match=message):
        simple(bankroll=amount)


def test_sensitivity_moves_the_corners_of_a_triangle_without_their_crossing():
    source = simple(bankroll=SEEN, patience_minutes=TRIANGLE | {"low": 4.5, "high": 6})._source
    moved = {factor.key.rpartition(".")[2]: factor for factor in assumed_factors(source, 0.2)}
    assert moved["low"].high <= moved["mode"].low < moved["mode"].high <= moved["high"].low
