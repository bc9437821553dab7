import pytest

import casino_sim
from casino_sim import InputError
from tests.helpers import simple, small

# Two costs that add to profit, with ranges of $600 and $300 a night: variances of 4 to 1.
ADDITIVE = {"house.overhead_per_night": "0..600", "staff.wage_per_hour": (0, 3.75)}
COSTS = {"nights": 1, "staff.croupiers": 10, "arrivals.per_hour": 2, "pace.move_seconds": 0}


def by_key(result):
    return {one["key"]: one for one in result.summary["inputs"]}


def said(result):
    return " ".join(str(result).split())


@pytest.mark.slow
def test_too_few_samples_give_no_index_and_the_number_advised_does():
    scenario = simple(COSTS | {"replications": 4}, strategy="casual")
    few = casino_sim.sensitivity(scenario, ADDITIVE, global_=True, samples=16, jobs=1)
    assert {one["total"]["mean"] for one in few.summary["inputs"]} == {None}
    needed = few.summary["samples_needed"]
    assert f"at least 32 samples. About {needed} samples should do." in said(few)
    enough = casino_sim.sensitivity(scenario, ADDITIVE, global_=True, samples=needed, jobs=1)
    assert enough.summary["samples_needed"] is None
    assert all(one["total"]["low"] > 0 for one in enough.summary["inputs"])
    assert "first-order index came out above the total" in said(enough)


def test_an_input_with_no_effect_at_all_is_not_blamed_on_noise():
    scenario = simple(COSTS | {"replications": 4})
    idle = {"house.bankroll": "100..200"}
    alone = casino_sim.sensitivity(scenario, idle, global_=True, samples=4, jobs=1)
    assert "No input had any effect at all" in said(alone)
    assert "noise" not in said(alone)
    both = casino_sim.sensitivity(scenario, idle | {"house.overhead_per_night": "0..9"}, jobs=1)
    assert [one["no_effect"] for one in both.summary["inputs"]] == [False, True]
    assert "bankroll had no effect at all" in said(both)


def test_an_effect_is_called_the_largest_only_if_it_is_shown_to_be():
    scenario = simple(
        {"nights": 1, "arrivals.per_hour": {"20:00": 5, "00:00": 5}}, strategy="casual"
    )
    alike = {"arrivals.per_hour.20:00": "1..9", "arrivals.per_hour.00:00": "1..9"}
    tied = casino_sim.sensitivity(scenario, alike | {"house.overhead_per_night": "0..9"}, jobs=1)
    assert set(tied.summary["largest"]) == set(alike)
    assert "ties for the largest effect" in said(tied)
    clear = casino_sim.sensitivity(
        scenario, alike | {"house.overhead_per_night": "0..9000"}, jobs=1
    )
    assert clear.summary["largest"] == ["house.overhead_per_night"]
    assert "The largest effect found is that of the overhead" in said(clear)


def test_no_input_turns_to_loss_a_profit_that_was_never_shown():
    scenario = simple(
        COSTS | {"house.overhead_per_night": 300, "replications": 6}, strategy="casual"
    )
    summary = casino_sim.sensitivity(
        scenario, {"house.overhead_per_night": "0..9000"}, jobs=1
    ).summary
    given = summary["summary"]["profit_per_night"]
    assert given["low"] < 0 < given["mean"]
    assert summary["inputs"][0]["turns_to_loss"] is None


@pytest.mark.slow
def test_the_sobol_indices_of_an_additive_case_are_its_shares_of_variance():
    noisy = simple(COSTS, strategy="casual")
    result = casino_sim.sensitivity(noisy, ADDITIVE, global_=True, samples=256, jobs=1)
    for one, share, effect in zip(result.summary["inputs"], (0.8, 0.2), (-600, -300), strict=True):
        assert one["effect"]["mean"] == pytest.approx(effect, abs=0.5)
        for index in (one["first_order"], one["total"]):
            assert index["mean"] == pytest.approx(share, abs=0.03)
            assert index["low"] <= share <= index["high"]
    # The costs' sum has a trapezium's density, and 16 decks leave the house about $22 each.
    chance = result.summary["chance_of_profit"]
    assert chance["mean"] == pytest.approx((16 * 22.1 - 150) / 600, abs=0.06)
    assert 0.1 < chance["low"] < (16 * 22.1 - 150) / 600 < chance["high"] < 0.6


@pytest.mark.slow
def test_an_input_that_only_stirs_the_noise_has_no_share():
    vary = {"house.overhead_per_night": "0..300", "gamblers.all.strategy.attention": "0.1..0.11"}
    result = casino_sim.sensitivity(
        simple(COSTS, strategy="casual"), vary, global_=True, samples=128, jobs=1
    )
    assert by_key(result)["gamblers.all.strategy.attention"]["total"]["mean"] < 0.01


def test_by_default_each_assumption_moves_a_fifth_within_its_range():
    changes = {"gamblers.tourist.strategy.attention": 0.9, "gamblers.regular.quit.max_decks": 1}
    result = casino_sim.sensitivity(small(changes), jobs=1)
    ranges = {key: (one["low"], one["high"]) for key, one in by_key(result).items()}
    assert ranges["arrivals.scale"] == (0.8, 1.2)
    assert ranges["house.overhead_per_night"] == (16.4, 24.6)
    assert ranges["gamblers.tourist.strategy.attention"] == (0.72, 1)
    assert ranges["gamblers.tourist.bankroll.mean"] == (800, 1200)
    assert ranges["gamblers.regular.quit.max_decks"][1] == 2
    assert not any(key.startswith(("payouts", "staff.croupiers")) for key in ranges)
    sizes = [abs(one["effect"]["mean"]) for one in result.summary["inputs"]]
    assert sizes == sorted(sizes, reverse=True)
    assert "Tourist's attention" in str(result)


def test_shares_written_as_percentages_move_too():
    shares = {"gamblers.tourist.share": "90%", "gamblers.regular.share": "10%", "nights": 1}
    one = by_key(casino_sim.sensitivity(small(shares), by="50%", jobs=1))["gamblers.regular.share"]
    assert (one["low"], one["high"]) == (5, 15)


def test_an_effect_is_the_sweeps_paired_difference_and_a_loss_is_marked():
    scenario, key = small({"replications": 30}), "gamblers.tourist.strategy.attention"
    result = casino_sim.sensitivity(scenario, {key: "10%..100%", "house.max_queue": "2..4"}, jobs=1)
    low, high = casino_sim.sweep(scenario, {key: [0.1, 1]}, jobs=1).summary["points"]
    assert high["compared_with"] == 0
    assert by_key(result)[key]["effect"] == pytest.approx(high["difference"]["profit_per_night"])
    assert low["summary"] == result.summary["summary"]
    assert [one["turns_to_loss"] for one in result.summary["inputs"]] == [True, False]


@pytest.mark.parametrize(
    ("vary", "options", "cause"),
    [
        ({"rules": "classic,rainbow"}, {}, "two different numbers"),
        ({"staff.croupiers": "1..9:2"}, {}, "two different numbers"),
        ({"gamblers.tourist.strategy.attention": "0.5..1.5"}, {}, "attention"),
        (None, {"by": 20}, "as in 20%"),
        (None, {"figure": "profit"}, "profit_per_night"),
        (None, {"samples": 64}, "goes with `global_`"),
        ({"staff.croupiers": "1..2"}, {"by": "5%"}, "give each its range"),
    ],
)
def test_bad_input_is_refused(vary, options, cause):
    with pytest.raises(InputError, match=cause):
        casino_sim.sensitivity(small(), vary, **options)
