import pytest

import casino_sim
from tests.helpers import BANDS, grouped, mistakes, simple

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


def test_figures_of_a_player_alone_count_what_is_fed_to_the_jackpot():
    def edges(scenario):
        solved = casino_sim.solve(scenario, deal=1, budget=9, goal="cards").summary
        [odds] = casino_sim.odds("greedy", scenario, deals=9).summary["strategies"]
        return [solved["house_edge_floor"]["mean"], odds["house_edge"]["mean"]]

    growing = simple({"payouts.progressive": "2%"})
    assert edges(growing) == pytest.approx([edge - 0.02 for edge in edges(simple())])
    assert "the jackpot's starting level" in str(casino_sim.replay("greedy", growing, deal=1))


BANDED = {"payouts": {"deck_price": 10, "table": BANDS}}


def band_pay(cards):
    return max((amount for start, amount in BANDS.items() if start <= cards), default=0)


def payouts_after(*changes):
    scenario = simple(BANDED)
    for change in changes:
        scenario = scenario.with_settings(change)
    return scenario.to_dict()["payouts"]


def test_a_table_is_all_that_is_paid_in_the_parlour_and_the_odds():
    scenario = simple(BANDED)
    decks = casino_sim.run(scenario, ledger=True, jobs=1).tables["decks"]
    assert {deck["payout"] for deck in decks} == {0, *BANDS.values()}
    assert all(deck["payout"] == band_pay(deck["cards"]) for deck in decks)
    [sheet] = casino_sim.odds("greedy", scenario, deals=3000, jobs=1).summary["strategies"]
    assert all(row["pays"] == band_pay(row["cards"]) for row in sheet["return_table"])


def test_a_table_is_written_back_in_its_own_form():
    written = simple(BANDED).to_dict()
    assert not {"per_card", "bonus", "jackpot"} & written["payouts"].keys()
    assert casino_sim.Scenario(written).to_dict() == written
    assert "table" not in simple().to_dict()["payouts"]


@pytest.mark.filterwarnings("ignore:Setting payouts")
def test_setting_either_form_replaces_the_other():
    assert payouts_after({"payouts.table.13": 25})["table"]["13"] == 25
    assert payouts_after({"payouts.table.13": 25})["table"]["17"] == 40
    assert "table" not in payouts_after({"payouts.per_card": 6})
    tabled = simple(TIERED).with_settings({"payouts.table": {5: 60}}).to_dict()["payouts"]
    assert (tabled["table"], tabled["jackpot"]) == ({"5": 60}, 500)
    with pytest.warns(UserWarning, match="replaced all of payouts.per_card and payouts.bonus"):
        simple(TIERED).with_settings({"payouts.table.13": 25})


def test_the_jackpot_is_whichever_of_its_two_keys_was_set_last():
    changed = payouts_after({"payouts.jackpot": 2000})
    assert changed["jackpot"] == 2000
    assert "52" not in changed["table"]
    assert payouts_after({"payouts.jackpot": 2000}, {"payouts.table.52": 300})["table"]["52"] == 300
    with pytest.warns(UserWarning, match="payouts.jackpot is not used"):
        casino_sim.Scenario({"payouts": {"table": BANDS, "jackpot": 5}, "gamblers": {"a": {}}})


def test_the_top_of_a_table_may_be_progressive():
    scenario = simple(BANDED | {"payouts.progressive": "10%"})
    decks = casino_sim.run(scenario, ledger=True, jobs=1).tables["decks"]
    jackpots = [deck["payout"] for deck in decks if deck["cards"] == 52]
    assert 1000 <= min(jackpots) < max(jackpots)


@pytest.mark.parametrize(
    ("payouts", "message"),
    [
        ("table: {8: 10, 13: 5}", "payouts.table.13: pays $5, less than the $10 for 8 cards"),
        ("table: {8: 10, 52: 5}", "payouts.table.52: pays $5, less than the $10 for 8 cards"),
        ("table: {8: 5, 8: 10}", "payouts.table.8: duplicate key"),
        ("table: {8: 5, 8.0: 10}", "is the same band as"),
        ("table: {8: 5, 53: 10}", "payouts.table.53: '53' is outside the limits"),
        ("table: {8: 5}, per_card: 5", "cannot be given with per_card; keep one"),
        ("table: {8: 5}, bonus: {13: 5}", "cannot be given with bonus; keep one"),
        ("table: {}", "has no bands"),
        ("table: [5, 10]", "must be a map from cards placed to dollars"),
    ],
)
def test_a_faulty_table_gets_a_clear_message(folder, payouts, message):
    assert message in mistakes(folder, f"payouts: {{{payouts}}}\ngamblers: {{a: {{}}}}")


@pytest.mark.parametrize("options", [{}, {"strategy": "greedy", "deals": 5000}])
def test_price_scales_the_bands_together_or_the_jackpot_alone(options):
    scenario = simple(BANDED | {"payouts.deck_price": 80})
    answer = casino_sim.price(scenario, edge="5%", jobs=1, **options).summary
    assert answer["payouts"]["table"]["13"] == pytest.approx(4 * answer["value"])
    assert answer["payouts"]["jackpot"] == 1000
    other = casino_sim.price(scenario, edge="5%", adjust="jackpot", jobs=1, **options).summary
    assert other["payouts"]["jackpot"] == other["value"] != 1000
    for each in (answer, other):
        assert each["house_edge"]["mean"] == pytest.approx(0.05, abs=0.03)


@pytest.mark.parametrize("key", ["payouts.table.52", "payouts.jackpot"])
def test_a_sweep_moves_the_top_of_a_table_by_either_name(key):
    rows = casino_sim.sweep(simple(BANDED), {key: [300, 600]}, jobs=1).tables["sweep"]
    assert [row[key] for row in rows] == [300, 600]
    assert rows[0]["house_edge"] > rows[1]["house_edge"]
