import math
from collections import Counter

import pytest

import casino_sim
from casino_sim.plugins.players import CompiledPlayer
from casino_sim.stats.estimates import Estimate
from casino_sim.studies.sweep import crossings_of
from tests.helpers import LARGER, agrees, linear, simple, small, standard_error
from tests.known_best import MEAN_CARDS


def sweep(vary, changes=None):
    return casino_sim.sweep(small(changes), vary, jobs=1).summary


def test_a_sweeps_point_is_exactly_a_run(cli):
    vary = "--vary payouts.per_card=$4..5.5:1.5 --vary rules=classic,one-pass"
    points = cli(f"sweep small.yaml {vary} --jobs 2 --json").json["points"]
    assert points[3]["settings"] == {"payouts.per_card": 5.5, "rules": "one-pass"}
    for point in points:
        assert point["summary"] == casino_sim.run(small(point["settings"]), jobs=1).summary


def test_points_may_differ_in_length():
    for point in sweep({"nights": [1, 3], "replications": [2, 3]})["points"]:
        assert point["summary"] == casino_sim.run(small(point["settings"]), jobs=1).summary


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--vary rules.draw=3..6", "--vary rules.draw: '6' is outside the limits"),
        ("--vary seed=1..1e12", "over the limit of 500"),
        ("--vary seed=1..30 --vary nights=1..30", "over the limit of 500"),
        ("--vary seed=1..3:0", "the step must lead"),
        ("--vary house.bankroll=1,000,2,000", "write 1000, not 1,000"),
        ("--vary seed=1 --vary seed=2", "names a key twice"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_point_runs(cli, folder, options, message):
    result = cli(f"sweep small.yaml {options}")
    assert result.status == 2
    assert message in result.err
    assert not (folder / "reports").exists()


def test_a_payout_sweep_finds_break_even_and_names_no_best():
    summary = sweep({"payouts.per_card": [6, 7, 8, 9]}, LARGER)
    assert summary["best"] == []
    assert any("do not respond to payouts" in note for note in summary["notes"])
    [zero] = [each["value"] for each in summary["crossings"] if each["metric"] == "house_edge"]
    at_zero = small(LARGER | {"payouts.per_card": round(zero["mean"], 2)})
    assert agrees(casino_sim.run(at_zero, jobs=1).summary["house_edge"], 0, widest=0.05)

    first, second = summary["points"][:2]
    errors = (standard_error(point["summary"]["profit_per_night"]) for point in (first, second))
    assert standard_error(second["difference"]["profit_per_night"]) < math.hypot(*errors) / 2


def test_a_staffing_sweep_names_the_smallest_staff_that_ties():
    summary = sweep({"staff.croupiers": [1, 20, 21]}, LARGER | {"staff.wage_per_hour": 0})
    [best] = summary["best"]
    assert summary["points"][0]["tie"] is False
    assert {best["point"], *best["ties"]} == {1, 2}
    assert best["smallest_staff"] == 1


def test_the_crossing_of_a_curve_on_a_coarse_grid_holds_the_truth():
    scenario = simple(linear(3) | {"nights": 2, "replications": 10})
    summary = casino_sim.sweep(scenario, {"payouts.deck_price": [25, 50, 100]}, jobs=1).summary
    [zero] = [each["value"] for each in summary["crossings"] if each["metric"] == "house_edge"]
    assert zero["low"] == 25 < 3 * MEAN_CARDS < zero["high"] == 50
    assert "House edge crosses zero with the deck price between $25 and $50." in summary["notes"]


@pytest.mark.parametrize(
    ("means", "crossings"),
    [
        ([15, 5, -5], [Estimate(2.5, 2, 3)]),
        ([-9, 9, -9], [Estimate(1.5, 1, 2), Estimate(2.5, 2, 3)]),
        ([9, -1, 1, -1, -9], [Estimate(2.5, 1, 5)]),
        ([9, 0, -9], [Estimate(2, 1, 3)]),
        ([9, -1, 9], []),
        ([0, 9, 18], []),
        ([9, 1, -1], [Estimate(2.5, 1, None)]),
        ([1, -1], [Estimate(1.5)]),
    ],
)
def test_a_crossing_lies_between_points_shown_to_be_on_either_side(means, crossings):
    line = [Estimate(mean, mean - 2, mean + 2) for mean in means]
    assert list(crossings_of(range(1, len(line) + 1), line, seasons=30)) == crossings


def test_one_season_shows_no_crossing():
    notes = sweep({"payouts.per_card": [1, 30]}, {"replications": 1})["notes"]
    assert "may cross zero" in notes[0]
    assert not any("crosses" in note for note in notes)


def test_points_that_differ_only_in_luck_tie_and_cross_nothing():
    scenario = simple(linear(4.4) | {"nights": 1, "replications": 6})
    summary = casino_sim.sweep(scenario, {"seed": range(12)}, jobs=1).summary
    assert len(summary["best"][0]["ties"]) == 11
    assert summary["crossings"] == []


def test_a_pair_has_one_verdict_in_every_field():
    vary = {"payouts.per_card": [4, 5], "staff.croupiers": [0, 1, 4, 5]}
    summary = sweep(vary, {"replications": 8, "gamblers.tourist.strategy.attention": 0})
    verdicts = set()
    for best in summary["best_at_each_payout"]:
        for index, point in enumerate(summary["points"]):
            if point["compared_with"] == best["point"]:
                gap = point["difference"]["profit_per_night"]
                assert point["tie"] == (index in best["ties"]) == (gap["low"] <= 0 <= gap["high"])
                verdicts.add(point["tie"])
    assert verdicts == {True, False}


def test_the_smallest_staff_in_a_tie_comes_with_what_it_may_cost():
    summary = sweep({"staff.croupiers": [2, 3, 4]}, {"staff.wage_per_hour": 0})
    [best] = summary["best"]
    gap = summary["points"][best["smallest_staff"]]["difference"]["profit_per_night"]
    assert f"gives up at most ${math.ceil(-gap['low']):,} a night" in summary["notes"][0]


@pytest.mark.parametrize("vary", [{"payouts.per_card": [4, 5, 6]}, {"staff.croupiers": [1, 2, 4]}])
def test_no_expert_game_is_played_twice(monkeypatch, vary):
    played, play = Counter(), CompiledPlayer.play_number

    def counting(player, deal):
        played[deal] += player.dealer.rules.piles == 4  # Not the game that warms the kernels.
        return play(player, deal)

    monkeypatch.setattr(CompiledPlayer, "play_number", counting)
    summary = sweep(vary, {"gamblers": {"sharp": {"strategy": "expert,effort=low"}}})
    sold = [point["summary"]["decks_sold"] for point in summary["points"]]
    assert max(played.values()) == 1
    assert max(sold) <= played.total() < sum(sold)
