"""Nothing is claimed that the intervals do not support."""

import numpy as np
import pytest
from scipy import stats

import casino_sim
from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.shares import paired_difference, share
from casino_sim.stats.verdicts import Verdict, judge, widened
from tests.helpers import StopsShort, small
from tests.rare_events import coverages


def is_certain(estimate):
    return estimate["low"] == estimate["mean"] == estimate["high"] is not None


@pytest.mark.parametrize(
    ("estimate", "verdict"),
    [
        (Estimate(2, 1, 3), Verdict.BETTER),
        (Estimate(-2, -3, -1), Verdict.WORSE),
        (Estimate(2, 0, 4), Verdict.TIE),
        (Estimate(2), Verdict.CANNOT_TELL),
        (Estimate(2, 1, None), Verdict.CANNOT_TELL),
    ],
)
def test_the_four_verdicts(estimate, verdict):
    assert judge(estimate) is verdict


def test_widening_stretches_each_side_by_the_ratio_of_t_quantiles():
    stretch = stats.t.ppf(1 - 0.025 / 10, 7) / stats.t.ppf(0.975, 7)
    wide = widened(Estimate(5, 1, 6), seasons=8, claims=10)
    assert (wide.mean, wide.low, wide.high) == pytest.approx((5, 5 - 4 * stretch, 5 + stretch))
    assert widened(Estimate(5, 1, 6), 8, 1) == Estimate(5, 1, 6)
    assert widened(Estimate.certain(5), 1, 10) == Estimate.certain(5)
    assert widened(Estimate(5), 1, 10) == Estimate(5)


def test_rare_shares_keep_their_coverage():
    assert min(min(shares) for shares in coverages(400).values()) >= 0.93


@pytest.mark.parametrize("independent", [100, 3000])
@pytest.mark.parametrize("in_one_season", [False, True])
def test_an_upper_bound_never_falls_as_events_rise(independent, in_one_season):
    highs = []
    for events in range(30):
        counts = np.bincount([0] * events if in_one_season else range(events), minlength=100)
        highs.append(share(Ratio(counts, np.full(100, 30)), independent, 3000).high)
    assert highs == sorted(highs)
    assert highs[0] == pytest.approx(stats.binomtest(0, independent).proportion_ci().high)


def test_the_difference_in_ruin_agrees_with_mcnemars_exact_test():
    seasons = np.arange(100)
    for ahead in range(1, 15):
        for behind in range(5):
            difference = paired_difference(seasons < ahead, seasons >= 100 - behind)
            assert judge(difference).tie == (stats.binomtest(ahead, ahead + behind).pvalue > 0.05)


def test_with_no_interval_there_is_no_tie():
    summary = casino_sim.sweep(small({"replications": 1}), {"staff.croupiers": [0, 4]}).summary
    assert [point["tie"] for point in summary["points"]] == [None, None]
    assert summary["best"] == [{"point": 1, "ties": [], "smallest_staff": None}]
    [pair] = casino_sim.odds(["greedy", "casual"], deals=1).summary["comparisons"]
    assert pair["tie"] is None


def test_a_few_deals_that_all_lean_one_way_settle_nothing():
    for first in range(0, 40, 2):
        odds = casino_sim.odds(["greedy", "casual"], deals=2, first_deal=first, jobs=1)
        assert odds.summary["comparisons"][0]["tie"]


def test_what_is_certain_has_no_interval():
    alone = casino_sim.run(small({"gamblers.regular.share": 0, "house.max_queue": None}), jobs=1)
    assert all(is_certain(kind["share_of_decks"]) for kind in alone.summary["gamblers"].values())
    assert is_certain(alone.summary["walked_out_by_cause"]["full_queue"])
    assert not is_certain(alone.summary["walked_out_by_cause"]["no_money"])
    shut = casino_sim.run(small({"staff.croupiers": 0}), jobs=1).summary
    for name in ("share_walked_out", "losing_night_probability", "ruin_probability"):
        assert is_certain(shut[name])
    odd_price = small({"payouts.deck_price": 52})
    [sheet] = casino_sim.odds("greedy", odd_price, deals=9).summary["strategies"]
    assert sheet["chance_to_break_even"] == {"mean": 0, "low": 0, "high": 0}


def test_every_command_warns_when_fewer_cards_pay_more():
    mean = small({"payouts.jackpot": 45})
    for result in (
        casino_sim.run(mean, jobs=1),
        casino_sim.odds("greedy", mean, deals=9),
        casino_sim.replay("greedy", mean, deal=1),
        casino_sim.solve(mean, deal=1, budget=100),
        casino_sim.sweep(small(), {"payouts.jackpot": [500, 45]}, jobs=1),
        casino_sim.compare({"a": small(), "b": mean}, jobs=1),
        casino_sim.price(mean, edge="10%", adjust="deck_price", jobs=1),
    ):
        assert "51 pay $255 and all 52 only $45" in " ".join(result.summary["warnings"])
        assert "Fewer cards pay more" in str(result)


def test_the_edge_against_stopping_short_is_what_such_a_player_gets():
    options = {"deals": 1500, "first_deal": 0, "jobs": 1}
    price = casino_sim.price(
        small(), edge=0, adjust="jackpot", strategy="greedy", **options
    ).summary
    assert price["value"] < 255
    assert "Fewer cards pay more" in price["warnings"][0]
    terms = small({"payouts.jackpot": price["value"]})
    [played] = casino_sim.odds(StopsShort, terms, **options).summary["strategies"]
    assert price["house_edge_stopping_short"] == pytest.approx(played["house_edge"])


def test_the_price_has_an_interval_that_agrees_with_the_edges():
    options = {"strategy": "greedy", "deals": 20_000, "jobs": 1}
    price = casino_sim.price(small(), edge="-50%", adjust="jackpot", **options).summary
    for end in ("low", "high"):
        terms = small({"payouts.jackpot": round(price["value_interval"][end], 2)})
        [sheet] = casino_sim.odds("greedy", terms, deals=20_000, jobs=1).summary["strategies"]
        assert sheet["house_edge"][end] == pytest.approx(-0.5, abs=1e-4)
