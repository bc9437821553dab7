import numpy as np
import pytest
from scipy import stats

import casino_sim
from casino_sim import Scenario
from casino_sim.execution.workers import Workers
from casino_sim.report.pages import review
from casino_sim.stats import rare, series
from casino_sim.stats.estimates import mean_of
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT
from casino_sim.stats.outcomes import Outcomes
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.sitting import DeckResult
from tests.helpers import simple, small

# `odds` finds 252 wins in a million deals, so the true edge is about -40%.
RARE_JACKPOT = {
    "nights": 1,
    "replications": 20,
    "rules": "one-pass",
    "payouts": {"jackpot": 100_000},
    "gamblers": {"tourist": {"strategy": "tips", "quit": {"max_decks": 4}}},
}


def test_the_upper_limit_is_poissons():
    seen = np.array([0, 1, 5, 100])
    assert rare.most_expected(seen) == pytest.approx(stats.gamma.ppf(0.975, seen + 1), rel=0.006)


@pytest.mark.parametrize("expected", [0.1, 1, 3, 4, 6, 10, 30])
def test_a_mean_with_a_rare_award_holds_the_truth(expected):
    chances = np.array([0.5, 0.5 - expected / 5000, expected / 5000])
    values = np.array([10, 80, 100_000])
    samples = np.random.default_rng(1).multinomial(5000, chances, 400)
    found = [Outcomes.alone(np.asarray(counts)).mean(values) for counts in samples]
    assert np.mean([each.low <= chances @ values <= each.high for each in found]) >= 0.93


def test_common_awards_cost_almost_no_precision():
    values = [10, 80, 500]
    counts = [50_000, 46_000, 4000]
    widening = (
        Outcomes.alone(np.asarray(counts)).mean(values).half_width
        / mean_of(values, counts).half_width
    )
    assert 1 < widening < 1.02


@pytest.mark.slow
def test_a_requirement_is_not_met_because_no_jackpot_fell():
    found = casino_sim.optimise(
        Scenario(RARE_JACKPOT | {"seed": 2}),
        {"staff.croupiers": "5..6"},
        require="house_edge>=5%",
        budget=40,
        jobs=1,
    ).summary
    [judged] = (found["best"] or found["nearest"])["requirements"]
    assert judged["verdict"] == "undecided"
    assert judged["estimate"]["low"] < -0.4 < 0.05 < judged["estimate"]["mean"]


def test_precision_is_not_reached_because_no_jackpot_fell_and_it_says_what_would_do():
    scenario = Scenario(RARE_JACKPOT | {"seed": 4})
    found = casino_sim.run(scenario, precision=100, max_replications=30, jobs=1).summary
    assert found["gamblers"]["tourist"]["jackpots"] == 0
    assert not found["precision"]["reached"]
    for figures in (found, found["gamblers"]["tourist"]):
        assert figures["house_edge"]["low"] < -0.4
    assert "within a point would take at least 730,000" in " ".join(found["warnings"])


def test_the_games_alone_allow_for_it_too():
    scenario = Scenario(RARE_JACKPOT)
    deals = {"deals": 500, "jobs": 1}
    [odds] = casino_sim.odds("tips", scenario, **deals).summary["strategies"]
    price = casino_sim.price(scenario, edge="5%", strategy="tips", **deals).summary
    assert odds["histogram"][-1] == 0
    assert max(odds["house_edge"]["low"], price["house_edge"]["low"]) < -0.4
    assert price["value_interval"]["low"] == 0 < 5 < price["value"]


def test_a_difference_allows_only_for_wins_that_would_change_it():
    def gap(changes):
        no_win_falls = Scenario(RARE_JACKPOT | {"seed": 4})
        pair = {"a": no_win_falls, "b": no_win_falls.with_settings(changes)}
        return casino_sim.compare(pair, jobs=1).summary["differences"][0]["profit_per_night"]

    assert list(gap({"house.overhead_per_night": 100}).values()) == pytest.approx([-100] * 3)
    smaller_jackpot = gap({"payouts.jackpot": 50_000})
    assert smaller_jackpot["mean"] == smaller_jackpot["low"] == 0
    assert smaller_jackpot["high"] == pytest.approx(3.67 * 50_000 / 20, rel=0.01)
    assert gap({"arrivals.scale": 1.2})["low"] < -1000


def test_a_wait_never_seen_has_a_bound_below_one_that_was():
    points = casino_sim.sweep(
        small({"replications": 10, "nights": 10}), {"staff.croupiers": [2, 16]}, jobs=1
    ).summary["points"]
    short, ample = (point["summary"]["mean_wait_minutes"] for point in points)
    assert 0 == ample["mean"] < ample["high"] < short["low"] / 10


def test_a_difference_in_what_was_never_seen_is_not_known_to_be_nothing():
    pair = {
        str(n): simple({"staff.croupiers": n, "nights": 1, "house.max_queue": 1}) for n in (20, 30)
    }
    [gaps] = casino_sim.compare(pair, jobs=1).summary["differences"]
    for key in ("mean_wait_minutes", "share_walked_out"):
        assert gaps[key]["low"] < gaps[key]["mean"] == 0 < gaps[key]["high"]


def test_the_charts_allow_for_the_award_as_the_summary_does():
    with Workers(1) as workers:
        [results] = evaluate([Scenario(RARE_JACKPOT | {"seed": 2})._settings], workers)
    assert not results.histograms[:, -1].any()
    for edge in (series.running_edge(results)[-1][1], *series.edge_by_night(results)):
        assert edge.low == pytest.approx(HOUSE_EDGE.estimate(results).low)
    for profit in (series.running_profit(results)[-1][1], *series.profit_by_night(results)):
        assert profit.low == pytest.approx(PROFIT.estimate(results).low)


def test_the_card_tables_record_allows_for_an_unseen_jackpot():
    paytable = simple()._settings.payouts.paytable
    decks = [DeckResult(50_00, paid, paid + 5_00, paid) for paid in (25_00, 30_00)] * 20
    text = review.running_total(decks, paytable)[1]
    assert "you are $200 behind. That could still be only luck." in text
