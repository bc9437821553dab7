import pytest

import casino_sim
from tests.helpers import grouped, simple

TIERED = {"payouts": {"per_card": {1: 4, 11: 8}, "bonus": {13: 25, 26: 100}}}


def pay(cards, jackpot=500):
    by_card = 4 * min(cards, 10) + 8 * max(cards - 10, 0) + 25 * (cards >= 13) + 100 * (cards >= 26)
    return jackpot if cards == 52 else by_card


@pytest.mark.parametrize(("adds", "jackpot"), [(False, 500), (True, 500 + 40 + 8 * 42 + 125)])
def test_tiers_and_bonuses_are_paid_alike_in_the_parlour_and_the_odds(adds, jackpot):
    scenario = simple(TIERED | {"payouts.jackpot_adds_to_cards": adds})
    decks = casino_sim.run(scenario, ledger=True, jobs=1).tables["decks"]
    assert all(deck["payout"] == pay(deck["cards"], jackpot) for deck in decks)
    [sheet] = casino_sim.odds("greedy", scenario, deals=3000, jobs=1).summary["strategies"]
    paid = sum(deals * pay(cards, jackpot) for cards, deals in enumerate(sheet["histogram"]))
    assert sheet["house_edge"]["mean"] == pytest.approx(1 - paid / 3000 / 50)


def test_the_solvers_bound_uses_the_paytable():
    scenario = simple(TIERED | {"rules": "one-pass"})
    summary = casino_sim.solve(scenario, deals=20, goal="cards", jobs=1).summary
    paid = sum(deals * pay(cards) for cards, deals in enumerate(summary["histogram"]))
    assert summary["house_edge_floor"]["mean"] == pytest.approx(1 - paid / 20 / 50)


def test_setting_one_tier_keeps_the_amount_before_it():
    assert simple({"payouts.per_card.11": 8}).to_dict()["payouts"]["per_card"] == {"1": 5, "11": 8}


@pytest.mark.parametrize("options", [{}, {"strategy": "greedy", "deals": 5000}])
def test_price_scales_the_tiers_together(options):
    answer = casino_sim.price(simple(TIERED), edge="5%", jobs=1, **options).summary
    assert answer["payouts"]["per_card"] == {"1": answer["value"], "11": 2 * answer["value"]}
    assert answer["house_edge"]["mean"] == pytest.approx(0.05, abs=0.02)


def test_a_progressive_jackpot_pays_out_exactly_what_went_in():
    result = casino_sim.run(simple({"payouts.progressive": "2.5%"}), ledger=True, jobs=1)
    nights = grouped(result.tables["nights"], "replication")
    for season, decks in grouped(result.tables["decks"], "replication").items():
        won = sum(deck["payout"] - 500 for deck in decks if deck["cards"] == 52)
        assert won + sum(night["jackpot_growth"] for night in nights[season]) == 1.25 * len(decks)


def test_a_win_takes_the_jackpot_as_it_stands_when_the_game_ends():
    scenario = simple({"payouts.progressive": "2%", "replications": 1, "arrivals.per_hour": 100})
    decks = casino_sim.run(scenario, ledger=True, jobs=1).tables["decks"]
    sales = [(deck["night"], deck["start_minute"]) for deck in decks]
    sold_by_last_win = 0
    wins = [deck for deck in decks if deck["cards"] == 52]
    assert len(wins) > 100
    for win in wins:
        sold = sum(sale < (win["night"], win["end_minute"]) for sale in sales)
        assert win["payout"] == 500 + sold - sold_by_last_win
        sold_by_last_win = sold


def test_a_grown_jackpot_draws_a_larger_crowd():
    scenario = simple(
        {"payouts.progressive": "20%"}, strategy="casual", elasticity=1, jackpot_appeal=10
    )
    nights = casino_sim.run(scenario, jobs=1).tables["nights"]
    arrivals = {
        key: sum(row["arrivals"] for row in rows) for key, rows in grouped(nights, "night").items()
    }
    assert arrivals[5,] > 1.2 * arrivals[1,]


def test_figures_that_leave_out_the_progressive_say_so():
    scenario = simple({"payouts.progressive": "2%"})
    for result in (
        casino_sim.odds("greedy", scenario, deals=9),
        casino_sim.solve(scenario, deal=1, budget=9, goal="cards"),
        casino_sim.replay("greedy", scenario, deal=1),
        casino_sim.price(scenario, edge=0, strategy="greedy", deals=99),
    ):
        assert "leave out the progressive jackpot" in " ".join(result.summary["warnings"])
