"""Several games on one floor, and priorities."""

import numpy as np
import pytest
import yaml

import casino_sim
from casino_sim import InputError, Scenario
from tests.helpers import simple, small

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DEAR = {"deck_price": 200, "per_card": 15, "jackpot": 900, "progressive": 0.05}
TWO = {
    "games": {"dear": {"rules": "open-runs", "payouts": DEAR}},
    "gamblers.regular.game": "Dear",
    "gamblers.regular.share": 40,
    "gamblers.regular.bankroll": 3000,
}


def run(scenario, **options):
    return casino_sim.run(scenario, jobs=1, **options)


def cents(rows, column):
    return sum(round(100 * row[column]) for row in rows)


def test_a_second_game_that_equals_the_first_changes_no_deck():
    twin = {"games": {"twin": {}}, "gamblers.regular.game": "twin"}
    one, two = (run(small(changes), ledger=True) for changes in ({}, twin))
    assert {deck["game"] for deck in two.tables["decks"]} == {"main", "twin"}
    assert [deck | {"game": "main"} for deck in two.tables["decks"]] == one.tables["decks"]
    assert two.tables["nights"] == one.tables["nights"]
    assert two.summary["house_edge"]["mean"] == one.summary["house_edge"]["mean"]


def test_the_games_add_up_to_the_books_and_each_has_its_own_jackpot():
    result = run(small(TWO | {"payouts.progressive": 0.02, "nights": 4}), ledger=True)
    nights = result.tables["nights"]
    games = result.summary["games"]
    won = sum(game["house_win_per_night"]["mean"] for game in games.values()) * len(nights)
    costs = cents(nights, "wages") + cents(nights, "overhead")
    assert round(100 * won) == cents(nights, "profit") + costs
    decks = [deck for deck in result.tables["decks"] if deck["game"] == "dear"]
    assert games["dear"]["decks_sold"] == len(decks) > 100
    assert {deck["price"] for deck in decks} == {200}
    grown = [deck["payout"] - 900 for deck in decks if deck["cards"] == 52]
    assert any(grown)
    assert all(amount % 10 == 0 for amount in grown)  # $10 a deck, and main's $1.
    hours = sum(deck["end_minute"] - deck["start_minute"] for deck in decks) / 60
    assert games["dear"]["house_win_per_dealing_hour"]["mean"] == pytest.approx(
        games["dear"]["house_win_per_night"]["mean"] * len(nights) / hours
    )


def test_each_games_edge_agrees_with_odds():
    other = {"rules": "one-pass", "payouts": {"deck_price": 10, "per_card": 1, "jackpot": 100}}
    cheap = {"game": "cheap", "strategy": "greedy", "quit": {"max_decks": 3}}
    scenario = simple({"games": {"cheap": other}, "gamblers.penny": cheap})
    for name, game in run(scenario).summary["games"].items():
        [player] = casino_sim.odds(None, scenario, game=name, deals=50_000, jobs=1).summary[
            "strategies"
        ]
        edge = game["house_edge"]
        assert abs(edge["mean"] - player["house_edge"]["mean"]) < edge["high"] - edge["low"] < 0.4


def test_the_cash_without_a_game_is_that_of_the_other_decks():
    result = run(small(TWO), ledger=True)
    without = result._findings.results.cash_without("dear")._played
    for night in result.tables["nights"]:
        when = night["replication"], night["night"]
        gains = [
            deck["price"] - deck["payout"]
            for deck in result.tables["decks"]
            if (deck["replication"], deck["night"]) == when and deck["game"] == "main"
        ]
        balances = np.cumsum([0, *gains, -night["wages"] - night["overhead"]])
        at = when[0] - 1, when[1] - 1
        assert [without.dips[at], without.profits[at]] == pytest.approx(
            [-100 * balances.min(), 100 * balances[-1]]
        )


def test_a_change_to_a_game_starts_from_the_terms_that_it_shared():
    scenario = small({"payouts.jackpot": 700, "rules": "one-pass", "games.twin": {}})
    changed = scenario.with_settings(
        {"games.twin.payouts.per_card": 9, "games.twin.rules.piles": 5}
    )
    twin = changed._settings.game_named("twin")
    assert (twin.paytable.pays[1], twin.paytable.jackpot) == (9_00, 700_00)
    assert twin.rules.changes_from(scenario.rules) == {"piles": 5}
    assert changed._settings.game_named("main") == scenario._settings.game_named("main")
    assert Scenario(changed.to_dict()).to_dict() == changed.to_dict()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gamblers.tourist.game": "deer"}, "gamblers.tourist.game: there is no game 'deer'; did"),
        ({"games.deer.payouts.jackpot": 1}, "there is no game 'deer'; did you mean 'dear'"),
        ({"games.Main": {}}, "use another name"),
        ({"games": ["dear"]}, "must be a map by name"),
        ({"games.dear.price": 5}, "games.dear.price: unknown key"),
        ({"gamblers.tourist.priority": 1.5}, "priority"),
    ],
)
def test_a_mistake_in_the_games_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        small(TWO).with_settings(changes)


def test_a_command_about_one_game_takes_its_terms(cli, folder):
    (folder / "two.yaml").write_text(yaml.safe_dump(small(TWO).to_dict()))
    replayed = cli("replay two.yaml --game DEAR --deal 617 --json").json
    assert replayed["rules"] == "open-runs"
    assert (
        cli("replay two.yaml --game dear --rules one-pass --deal 1 --json").json["rules"]
        == "one-pass"
    )
    missed = cli("replay two.yaml --game dear --deal 1 --set payouts.per_card=9")
    assert "Set games.dear.payouts.per_card" in " ".join(missed.err.split())
    assert "--game: there is no game 'deer'" in cli("solve two.yaml --game deer --deal 1").err


def test_price_moves_only_that_game_and_its_advice_gives_the_edge():
    scenario = small(TWO | {"games.dear.payouts.progressive": 0, "games.dear.rules": "one-pass"})
    found = casino_sim.price(scenario, game="dear", edge="30%", jobs=1)
    assert list(found.summary["types"]) == ["regular"]
    assert f"games.dear.payouts.per_card={found.summary['value']:.2f}" in " ".join(
        str(found).split()
    )
    again = run(scenario.with_settings({"games.dear.payouts.per_card": found.summary["value"]}))
    assert again.summary["games"]["dear"]["house_edge"]["mean"] == pytest.approx(0.3, abs=0.02)


def test_demand_follows_each_types_own_game():
    keen = {f"gamblers.{name}.elasticity": 1 for name in ("tourist", "regular")}
    mean = {"games.dear": {"payouts": {"deck_price": 100}}}
    types = run(small(TWO | keen | mean)).summary["gamblers"]
    assert types["tourist"]["demand_multiple"] == 1
    assert types["regular"]["demand_multiple"] == pytest.approx(0.5)


def test_priorities_agree_with_cobhams_formula():
    """Four croupiers at a load of three, with time scaled down so that a night is near steady."""
    queue = {
        "nights": 1,
        "replications": 12,
        "staff.croupiers": 4,
        "arrivals.per_hour": 720,
        "pace": {"shuffle_seconds": {"distribution": "exponential", "mean": 15}, "move_seconds": 0},
        "gamblers.all.share": 3,
        "gamblers.first": {"priority": 1, "strategy": "greedy", "quit": {"max_decks": 1}},
    }
    types = run(simple(queue)).summary["gamblers"]
    for name, minutes in (("first", 2.35), ("all", 9.40)):
        wait = types[name]["mean_wait_minutes"]
        assert (
            abs(wait["mean"] - minutes / 60) < 0.75 * (wait["high"] - wait["low"]) < minutes / 120
        )


def test_no_payout_is_named_best_for_a_game_whose_players_do_not_respond():
    scenario = small(TWO | {"gamblers.tourist.elasticity": 1})
    for key, is_ranked in (("payouts.per_card", True), ("games.dear.payouts.per_card", False)):
        found = casino_sim.sweep(scenario, {key: [3, 6]}, jobs=1).summary
        assert bool(found["best"]) == is_ranked


def test_the_report_says_which_game_earns_most_what_each_risks_and_how_each_type_is_served():
    steady = {"games.dear.rules": "one-pass", "games.dear.payouts.per_card": 1, "replications": 8}
    one, two = (" ".join(str(run(small(changes))).split()) for changes in ({}, TWO | steady))
    for words in ("For an hour of dealing, dear earns most", "Without dear", "Priority"):
        assert words in two
        assert words not in one
