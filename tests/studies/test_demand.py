import itertools
import math

import pytest

import casino_sim
from casino_sim import InputError
from tests.helpers import agrees, estimate_of, grouped, linear, simple, small, standard_error

GREEDY_CARDS = 11.364
RESPONSIVE = {
    "gamblers.tourist.elasticity": 1.3,
    "gamblers.tourist.returns": {"after_gain": 0.6, "after_loss": 0.3},
    "gamblers.regular.elasticity": 2,
}


def run(scenario, **records):
    return casino_sim.run(scenario, jobs=1, **records)


@pytest.mark.parametrize(("per_card", "elasticity"), [(1, 1.3), (3, 2), (2, 3), (9, 2)])
def test_arrivals_are_multiplied_by_the_ratio_of_appeals_to_the_elasticity(per_card, elasticity):
    result = run(simple(linear(per_card), elasticity=elasticity))
    multiple = min(5, (per_card / 2) ** elasticity)
    assert result.summary["gamblers"]["all"]["demand_multiple"] == pytest.approx(multiple)
    assert agrees(
        estimate_of([night["arrivals"] for night in result.tables["nights"]]), 40 * multiple
    )


@pytest.mark.slow
def test_profit_is_greatest_where_the_return_to_player_is_k_over_1_plus_k():
    best = 50 * 2 / (3 * GREEDY_CARDS)
    scenario = simple(linear(2) | {"arrivals.per_hour": 20}, elasticity=2)
    summary = casino_sim.sweep(
        scenario, {"payouts.per_card": [2, round(best, 2), 3.7]}, jobs=1
    ).summary
    assert summary["best"] == [{"point": 1, "ties": [], "smallest_staff": None}]
    profit = 160 * (best / 2) ** 2 * (50 - best * GREEDY_CARDS)
    assert agrees(summary["points"][1]["summary"]["profit_per_night"], profit)
    assert "elasticit" in " ".join(summary["notes"])


def test_the_rules_and_the_feel_of_the_jackpot_move_demand():
    def multiple(changes, **gambler):
        summary = run(simple(changes | {"replications": 1}, elasticity=1, **gambler)).summary
        return summary["gamblers"]["all"]["demand_multiple"]

    # Under classic, greedy is paid $66.50 a deck, $20.20 of it in jackpots; under one-pass, $45.20.
    assert multiple({"rules": "one-pass"}) == pytest.approx(45.2 / 66.5, rel=0.02)
    felt = (46.3 + 3 * 40.4) / (46.3 + 3 * 20.2)
    assert multiple({"payouts.jackpot": 1000}, jackpot_appeal=3) == pytest.approx(felt, rel=0.02)
    assert multiple({"payouts.deck_price": 100}) == 0.5


def test_under_the_usual_terms_nothing_changes_and_no_sample_is_played(monkeypatch):
    monkeypatch.setattr("casino_sim.studies.demand.sample_of", lambda *_: pytest.fail("sampled"))
    assert run(small({"gamblers.tourist.elasticity": 3})).tables == run(small()).tables


@pytest.mark.parametrize(
    ("key", "values"),
    [("arrivals.scale", (0.4, 1, 1.3, 2.6)), ("demand.usual_payouts.deck_price", (30, 50, 80))],
)
def test_a_higher_multiple_keeps_every_earlier_arrival_and_their_decks(key, values):
    def crowd(value):
        changes = {
            "gamblers.tourist.elasticity": 1,
            "gamblers.regular.elasticity": 2,
            "staff.croupiers": 99,
        }
        tables = run(small(changes | {key: value}), visits=True, ledger=True).tables
        came = ("replication", "night", "person", "type", "arrival_minute", "bankroll_in")
        return set(grouped(tables["visits"], *came)) | set(
            grouped(tables["decks"], "person", "deal")
        )

    crowds = list(map(crowd, values))
    assert all(smaller < larger for smaller, larger in itertools.pairwise(crowds))


@pytest.mark.slow
def test_a_paired_difference_is_still_narrower_with_demand_and_returns():
    scenario = small(RESPONSIVE | {"nights": 8, "replications": 40, "staff.croupiers": 8})
    points = casino_sim.sweep(scenario, {"payouts.per_card": [5, 5.5]}, jobs=1).summary["points"]
    [gap] = [point["difference"]["profit_per_night"] for point in points if point["difference"]]
    apart = math.hypot(*(standard_error(point["summary"]["profit_per_night"]) for point in points))
    assert standard_error(gap) < apart / 2


def test_a_sample_with_too_few_wins_gets_a_warning_only_if_the_jackpot_matters():
    def warnings(jackpot):
        changes = {"rules.passes": 2, "payouts.jackpot": jackpot, "replications": 1}
        return " ".join(run(simple(changes, elasticity=1)).summary["warnings"])

    assert "too few wins" in warnings(100_000)
    assert "too few wins" not in warnings(500)


class PlaysOnlyForMore:
    reads_paytable = True

    def choose(self, view, moves):
        plays_on = view.payouts[1] > 2 and view.cards_placed == 1 and moves[0].endswith("F")
        return moves[0] if plays_on else casino_sim.RESIGN


def test_demand_samples_a_paytables_reader_at_each_set_of_terms():
    scenario = simple(linear(3) | {"replications": 1}, strategy=PlaysOnlyForMore, elasticity=1)
    # It is 1.5 for one who plays alike at both.
    assert 1.6 < run(scenario).summary["gamblers"]["all"]["demand_multiple"] < 3


def test_a_usual_appeal_of_zero_is_bad_input():
    with pytest.raises(InputError, match="its appeal is zero"):
        simple({"demand.usual_payouts": {"per_card": 0, "jackpot": 0}}, elasticity=1)
    with pytest.raises(InputError, match="its appeal to them is zero"):
        run(simple({"demand.usual_payouts.per_card": 0}, elasticity=1, jackpot_appeal=0))


def test_a_crowd_that_the_terms_draw_past_the_limit_is_refused():
    with pytest.raises(InputError, match=r"these terms draw.* 400,000 arrivals a night"):
        run(simple(linear(9) | {"arrivals.per_hour": 10_000}, elasticity=2))


@pytest.mark.slow
def test_price_finds_the_edge_with_demand_on():
    scenario = small(RESPONSIVE | {"nights": 8, "replications": 20})
    answer = casino_sim.price(scenario, edge="10%", jobs=1).summary
    again = run(scenario.with_settings({"payouts.per_card": answer["value"]})).summary
    assert answer["reached"]
    assert again["house_edge"] == answer["house_edge"]
    assert again["gamblers"]["tourist"]["demand_multiple"] > 1.1
    assert abs(again["house_edge"]["mean"] - 0.1) < standard_error(again["house_edge"])
