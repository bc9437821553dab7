import math
from collections import Counter

import pytest

import casino_sim
from casino_sim import InputError
from casino_sim.plugins.players import CompiledPlayer
from casino_sim.studies.grid import parse_axis
from tests.helpers import agrees, small, standard_error

LARGER = {"replications": 20, "nights": 5}


def sweep(vary, changes=None):
    return casino_sim.sweep(small(changes), vary, jobs=1).summary


def test_the_return_table_adds_up():
    [sheet] = casino_sim.odds("greedy", deals=5000, jobs=1).summary["strategies"]
    rows = sheet["return_table"]
    assert len(sheet["histogram"]) == 53
    assert sum(sheet["histogram"]) == sheet["deals"] == 5000
    assert sum(row["share_of_return"] for row in rows) == pytest.approx(1)
    paid = sum(row["probability"]["mean"] * row["pays"] for row in rows)
    assert sheet["return_to_player"]["mean"] == pytest.approx(paid / 50)
    assert sheet["house_edge"]["mean"] == pytest.approx(1 - paid / 50)
    assert sheet["chance_to_lose"]["mean"] == sum(sheet["histogram"][:10]) / 5000
    assert sheet["chance_to_break_even"]["mean"] == sheet["histogram"][10] / 5000
    squares = sum(row["deals"] * (row["pays"] - paid) ** 2 for row in rows)
    assert sheet["sd_per_deck"] == pytest.approx((squares / 4999) ** 0.5)


def test_strategies_are_ranked_with_ties_and_telling_deals():
    summary = casino_sim.odds(["casual", "greedy", "casual,attention=1"], deals=2000).summary
    assert summary["strategies"][2]["name"] == "casual,attention=1"
    assert [each["rank"] for each in summary["strategies"]] == [3, 1, 1]
    assert [pair["tie"] for pair in summary["comparisons"]] == [False, False, True]
    pair = summary["comparisons"][0]
    for gap in pair["first_did_best_on"] + pair["second_did_best_on"]:
        for side in ("first", "second"):
            [game] = casino_sim.replay(pair[side], deal=gap["deal"]).summary["games"]
            assert game["cards"] == gap[f"{side}_cards"]
    assert pair["first_did_best_on"][0]["first_cards"] == 52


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
    ("text", "values"),
    [
        ("k=1..3", ["1", "2", "3"]),
        ("k=0.1..0.3:0.1", ["0.1", "0.2", "0.3"]),
        ("k=10%..30%:10%", ["10%", "20%", "30%"]),
        ("k=300..100:100", ["300", "200", "100"]),
        ("k=02:00,8pm", ["02:00", "8pm"]),
        ("k={a: b},../x.py:Y", [{"a": "b"}, "../x.py:Y"]),
    ],
)
def test_lists_and_ranges(text, values):
    assert parse_axis(text)[:2] == ("k", values)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--vary rules.draw=3..6", "--vary rules.draw: '6' is outside the limits"),
        ("--vary seed=1..1e12", "over the limit of 500"),
        ("--vary seed=1..30 --vary nights=1..30", "over the limit of 500"),
        ("--vary seed=1..3:0", "the step must lead"),
        ("--vary house.bankroll=1,000,2,000", "write 1000, not 1,000"),
        ("--vary seed=1 --vary seed=2", "two different ones"),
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
    assert agrees(casino_sim.run(at_zero, jobs=1).summary["house_edge"], 0)

    first, second = summary["points"][:2]
    errors = (standard_error(point["summary"]["profit_per_night"]) for point in (first, second))
    assert standard_error(second["difference"]["profit_per_night"]) < math.hypot(*errors) / 2


def test_a_staffing_sweep_names_the_smallest_staff_that_ties():
    summary = sweep({"staff.croupiers": [1, 20, 21]}, LARGER | {"staff.wage_per_hour": 0})
    [best] = summary["best"]
    assert summary["points"][0]["tie"] is False
    assert {best["point"], *best["ties"]} == {1, 2}
    assert best["smallest_staff"] == 1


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


def test_compare_pairs_the_scenarios_and_lists_what_differs():
    base, other = small(LARGER), small({"nights": 5, "seed": 99, "payouts.per_card": 6})
    summary = casino_sim.compare({"a": base, "b": other, "c": base}, jobs=1).summary
    assert summary["differing_settings"] == {"payouts.per_card": [5, 6, 5]}
    a, b, _ = (each["summary"]["house_edge"] for each in summary["scenarios"])
    worse, same = summary["differences"]
    assert worse["house_edge"]["mean"] == pytest.approx(b["mean"] - a["mean"])
    assert standard_error(worse["house_edge"]) < standard_error(a)
    assert same["profit_per_night"] == {"mean": 0, "low": 0, "high": 0}


@pytest.mark.parametrize("lever", ["per_card", "jackpot", "deck_price"])
def test_a_price_holds_up_under_another_seed(lever):
    crowd = small({"replications": 40, "nights": 10, "gamblers.regular.quit": {"win_goal": 300}})
    answer = casino_sim.price(crowd, edge="10%", adjust=lever, jobs=1).summary
    assert answer["reached"]
    assert answer["house_edge"]["low"] < 0.1 < answer["house_edge"]["high"]
    again = crowd.with_settings({f"payouts.{lever}": answer["value"], "seed": 8})
    edge = casino_sim.run(again, jobs=1).summary["house_edge"]
    assert abs(edge["mean"] - 0.1) < 1.96 * sum(map(standard_error, (edge, answer["house_edge"])))


def test_break_even_against_one_strategy():
    options = {"strategy": "greedy", "deals": 20_000, "jobs": 1}
    answer = casino_sim.price(small(), edge=0, adjust="deck_price", **options).summary
    [sheet] = casino_sim.odds("greedy", small(), deals=20_000, jobs=1).summary["strategies"]
    assert answer["value"] == round(sheet["mean_payout"]["mean"], 2)
    assert answer["types"]["greedy"]["break_even"] == pytest.approx(sheet["mean_payout"])


@pytest.mark.parametrize(
    ("changes", "lever", "edge", "reason"),
    [
        ({}, "jackpot", "60%", "cards alone pay too much"),
        ({"rules.passes": 1}, "jackpot", "10%", "no game was won"),
        ({"gamblers": {"poor": {"bankroll": 60}}}, "deck_price", "90%", "nobody can afford"),
    ],
)
def test_an_edge_out_of_reach_gets_the_reason_and_the_nearest(changes, lever, edge, reason):
    answer = casino_sim.price(small(changes), edge=edge, adjust=lever, jobs=1).summary
    assert not answer["reached"]
    assert reason in answer["reason"]
    nearest = small(changes | {f"payouts.{lever}": answer["value"]})
    assert casino_sim.run(nearest, jobs=1).summary["house_edge"] == answer["house_edge"]


def test_a_bare_number_is_not_taken_for_a_percentage():
    with pytest.raises(InputError, match="write 10%"):
        casino_sim.price(small(), edge=10)


@pytest.mark.parametrize("precision", ["5%", "$60"])
def test_precision_adds_replications_until_it_is_met(precision):
    summary = casino_sim.run(small(), precision=precision, jobs=1).summary
    profit = summary["profit_per_night"]
    assert profit["high"] - profit["mean"] <= (0.05 * profit["mean"] if "%" in precision else 60)
    assert summary.pop("precision")["reached"]
    assert summary["replications"] > 20
    fixed = small({"replications": summary["replications"]})
    assert summary == casino_sim.run(fixed, jobs=1).summary


def test_precision_stops_at_its_cap_and_says_so():
    result = casino_sim.run(small(), precision=0.01, max_replications=25, jobs=1)
    assert result.summary["replications"] == 25
    assert "Precision not reached" in str(result)
