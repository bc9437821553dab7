import pytest

import casino_sim
from casino_sim import InputError
from tests.helpers import slowly, small, standard_error


@pytest.mark.parametrize("lever", slowly("per_card", "jackpot", "deck_price"))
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
    assert answer["types"]["greedy"]["break_even"] == pytest.approx(sheet["mean_payout"], abs=0.01)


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
