import itertools
import math

import numpy as np
import pytest

from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.purse import purse_for
from tests.calibration.stopping import counted_purse
from tests.calibration.truth import chances


def games_of(counts):
    return Outcomes.alone(np.bincount(list(counts), list(counts.values()), 53).astype(int), 1)


@pytest.mark.parametrize("price", [20, 45, 49.99, 80])
def test_a_short_run_agrees_with_every_way_that_it_can_go(price):
    counts = {3: 550, 9: 300, 17: 130, 52: 20}
    paytable = Payouts(deck_price=price).paytable
    ways = []
    for run in itertools.product(counts, repeat=6):
        nets = [0, *itertools.accumulate(paytable.pays[x] - paytable.deck_price for x in run)]
        ways.append((price - min(nets[:-1]) / 100, nets[-1], math.prod(counts[x] for x in run)))
    needed, nets, weights = np.array(sorted(ways), float).T
    weights /= weights.sum()
    found = purse_for(games_of(counts), paytable, 6)
    assert found.needed.mean == pytest.approx(needed[(weights.cumsum() >= 0.95).argmax()], abs=0.3)
    assert found.chance_ahead.mean == pytest.approx(weights[nets > 0].sum(), abs=1e-6)
    assert found.chance_ahead.low < found.chance_ahead.mean < found.chance_ahead.high


@pytest.mark.slow
@pytest.mark.parametrize("decks", [10, 100, 1000])
@pytest.mark.parametrize("passes", ["unlimited", 3])
def test_a_long_run_agrees_with_a_direct_count(passes, decks):
    games = Outcomes.alone(np.round(chances(passes) * 1_500_000).astype(int), 1)
    found = purse_for(games, Payouts().paytable, decks)
    needed, ahead = counted_purse(passes, decks)
    assert found.needed.mean == pytest.approx(needed, rel=0.02)
    assert found.chance_ahead.mean == pytest.approx(ahead, abs=0.004)


def test_only_what_the_terms_make_certain_has_no_doubt():
    games = games_of({3: 900, 5: 100})
    free = purse_for(games, Payouts(deck_price=0).paytable, 100)
    assert (free.needed, free.chance_ahead) == (Estimate.certain(0), Estimate.certain(1))
    hopeless = purse_for(games, Payouts(per_card=0, jackpot=0).paytable, 100)
    assert (hopeless.needed.mean, hopeless.chance_ahead) == (5000, Estimate.certain(0))
    unlikely = purse_for(games, Payouts().paytable, 1000).chance_ahead
    assert unlikely.mean == 0 < unlikely.high
