import pytest

import casino_sim
from casino_sim import InputError
from tests.helpers import agrees, simple, small

# Two costs that add to profit, with ranges of $600 and $300 a night: variances of 4 to 1.
ADDITIVE = {"house.overhead_per_night": "0..600", "staff.wage_per_hour": (0, 3.75)}
COSTS = {"nights": 1, "staff.croupiers": 10, "arrivals.per_hour": 2, "pace.move_seconds": 0}


def by_key(result):
    return {one["key"]: one for one in result.summary["inputs"]}


def test_the_sobol_indices_of_an_additive_case_are_its_shares_of_variance():
    noisy = simple(COSTS, strategy="casual")
    result = casino_sim.sensitivity(noisy, ADDITIVE, global_=True, samples=256, jobs=1)
    for one, share, effect in zip(result.summary["inputs"], (0.8, 0.2), (-600, -300), strict=True):
        assert one["effect"]["mean"] == pytest.approx(effect, abs=0.5)
        for index in (one["first_order"], one["total"]):
            assert index["mean"] == pytest.approx(share, abs=0.03)
            assert index["low"] <= share <= index["high"]
    # The costs' sum has a trapezium's density, and 16 decks leave the house about $22 each.
    assert agrees(result.summary["chance_of_profit"], (16 * 22.1 - 150) / 600, widest=0.1)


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
