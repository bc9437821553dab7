import numpy as np
import pytest
from scipy import stats

import casino_sim
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.stats.estimates import Estimate, Ratio, mean_of, percentile, proportion
from casino_sim.stats.units import DOLLARS, PERCENT
from tests.helpers import small


def test_means_and_proportions_match_scipy():
    values = [3, 1, 4, 1, 5, 9]
    estimate = mean_of([1, 3, 4, 5, 9], [2, 1, 1, 1, 1])
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected)
    for successes in (0, 7, 50):
        estimate = proportion(successes, 50)
        expected = stats.binomtest(successes, 50)
        assert (estimate.low, estimate.high) == pytest.approx(expected.proportion_ci())


def test_the_ratio_interval_agrees_with_the_jackknife():
    luck = np.random.default_rng(1)
    bottom = luck.poisson(40, 200)
    top = luck.binomial(bottom, 0.3) + 5
    left_out = (top.sum() - top) / (bottom.sum() - bottom)
    jackknife = stats.t.ppf(0.975, 199) * (199 * left_out.var()) ** 0.5
    assert Ratio(top, bottom).estimate().half_width == pytest.approx(jackknife, rel=0.01)


def test_a_percentile_is_bounded_by_order_statistics():
    assert percentile(np.arange(1.0, 101), 0.95) == Estimate(95, 90, 100)
    assert percentile(np.arange(1.0, 31), 0.95).high is None


@pytest.mark.slow
def test_the_edge_interval_covers_the_long_run_value():
    # With one strategy the long-run edge is the game's own, whatever the floor does.
    truth = casino_sim.odds("greedy", deals=500_000, jobs=1).summary["strategies"][0]["house_edge"]
    crowd = {"gamblers.tourist.share": 0, "replications": 10}
    runs = (casino_sim.run(small(crowd | {"seed": seed}), jobs=1) for seed in range(200))
    edges = [run.summary["house_edge"] for run in runs]
    assert 180 <= sum(edge["low"] <= truth["mean"] <= edge["high"] for edge in edges) <= 198


@pytest.mark.parametrize("strategy", ["casual", "greedy"])
@pytest.mark.parametrize("decks", [100, 10_000])
def test_the_band_of_actual_results_matches_resampling(strategy, decks):
    [result] = casino_sim.odds(strategy, deals=50_000, jobs=1).summary["strategies"]
    histogram = np.array(result["histogram"])
    pays = np.divide(Payouts().paytable.pays, 100)
    draws = np.random.default_rng(1)
    tables = draws.multinomial(50_000, histogram / 50_000, 40_000) / 50_000
    kept = 50 * decks - draws.multinomial(decks, tables) @ pays
    [band] = (band for band in result["house_result"] if band["decks"] == decks)
    assert (kept < band["actual_low"]).mean() == pytest.approx(0.025, abs=0.006)
    assert (kept > band["actual_high"]).mean() == pytest.approx(0.025, abs=0.006)


@pytest.mark.parametrize(
    ("unit", "estimate", "text"),
    [
        (PERCENT, Estimate(0.25, 0.24, 0.26), "25.0 ± 1.0%"),
        (PERCENT, Estimate(0.0005, 0.00044, 0.00056), "0.050 ± 0.006%"),
        (PERCENT, Estimate(0, 0, 0.036), "0% (under 3.6%)"),
        (DOLLARS, Estimate(-1270, -1300, -1240), "-$1,270 ± 30"),
        (DOLLARS, Estimate(900, 800, None), "$900 (at least $800)"),
        (DOLLARS, Estimate(-4.2, -8, -0.4), "-$4.20 ± 3.80"),
        (DOLLARS, Estimate(-30, -30, -30), "-$30"),
        (DOLLARS, Estimate(), "n/a"),
    ],
)
def test_estimates_as_text(unit, estimate, text):
    assert unit.show(estimate) == text
