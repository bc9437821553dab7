import csv

import numpy as np
import pytest

import casino_sim
from casino_sim import Game, InputError, Scenario
from casino_sim.solitaire.rules import PRESETS
from tests.helpers import BANDS, SKETCH, agrees

FLAT = {"rules": "one-pass"}


def par(settings, changes=None, deals=200, **options):
    scenario = Scenario(settings).with_settings(changes or {})
    return casino_sim.par(scenario, deals=deals, jobs=1, **options).summary


def by_name(summary):
    return {player["name"]: player for player in summary["players"]}


@pytest.fixture(scope="module")
def sheet():
    return par(SKETCH, confidence="95%")


def test_the_bands_are_those_of_the_table_and_add_up(sheet):
    assert list(by_name(sheet)) == ["casual", "greedy", "expert", "advantage"]
    for player in sheet["players"]:
        bands = player["bands"]
        assert {band["from"]: band["pays"] for band in bands} == {0: 0} | BANDS
        assert [band["to"] + 1 for band in bands] == [*BANDS, 53]
        assert sum(band["chance"]["mean"] for band in bands) == pytest.approx(1)
        assert sum(band["return"] for band in bands) == pytest.approx(
            player["return_to_player"]["mean"]
        )
        assert player["hit_frequency"]["mean"] == pytest.approx(1 - bands[0]["chance"]["mean"])


def test_a_cheap_players_figures_are_those_of_odds_on_the_same_deals(sheet):
    greedy = by_name(sheet)["greedy"]
    [odds] = casino_sim.odds("greedy", SKETCH, deals=greedy["deals"], jobs=1).summary["strategies"]
    for key in ("return_to_player", "chance_to_profit"):
        assert greedy[key]["mean"] == pytest.approx(odds[key]["mean"])
    assert greedy["sd_per_stake"] == pytest.approx(odds["sd_per_deck"] / 10, rel=1e-3)
    assert greedy["volatility_index"] == pytest.approx(1.96 * greedy["sd_per_stake"], rel=1e-3)


@pytest.mark.parametrize(("per_card", "verdict"), [(4, "safe"), (5, "undecided"), (6, "beatable")])
def test_the_verdict_follows_the_intervals(per_card, verdict):
    found = par(FLAT, {"payouts.per_card": per_card, "payouts.jackpot": 320})
    assert found["verdict"] == verdict
    assert (found["remedy"] is None) == (verdict == "safe") == (found["ceiling"]["high"] < 1)
    assert found["least_return"] == per_card / 50
    assert found["best_found"]["return_to_player"]["mean"] < found["ceiling"]["mean"]


@pytest.mark.slow
def test_either_remedy_makes_the_terms_safe_and_half_of_it_does_not():
    remedy = par(FLAT)["remedy"]

    def verdicts(share):
        kept = 1 - share * remedy["payout_cut"]
        cut = {"payouts.per_card": round(5 * kept, 2), "payouts.jackpot": round(500 * kept, 2)}
        dearer = {"payouts.deck_price": round(50 + share * (remedy["deck_price"] - 50), 2)}
        return {par(FLAT, changes)["verdict"] for changes in (cut, dearer)}

    assert verdicts(1) == {"safe"}
    assert verdicts(0.5) == {"undecided"}


@pytest.mark.slow
def test_what_a_progressive_jackpot_takes_counts_against_safety():
    found = par(FLAT, {"payouts.per_card": 4, "payouts.jackpot": 320, "payouts.progressive": "15%"})
    assert found["ceiling"]["high"] - 0.15 < 1 < found["ceiling"]["high"]  # It counts what is fed.
    assert found["verdict"] == "undecided"


@pytest.mark.parametrize("preset", ["classic", "selective", "storehouse"])
def test_the_cards_at_the_start_are_those_of_giving_up_at_once(preset):
    game = Game.from_deal(1, preset)
    if preset == "selective":
        game.play(game.moves[0])
    assert game.view.cards_placed == PRESETS[preset].cards_at_start


def test_the_scenarios_own_players_join_the_sheet():
    crowd = {"gamblers": {"a": {"strategy": "tips"}, "b": {"strategy": "greedy"}}}
    assert list(by_name(par(FLAT | crowd, deals=1)))[3:] == ["advantage", "tips"]


def test_the_ceiling_in_odds_is_the_solvers_and_stops_where_that_pays():
    rules = {"rules": "storehouse-suit"}
    solved = casino_sim.solve(rules, deals=40, goal="cards", jobs=1).summary["histogram"]
    found = casino_sim.odds(["ceiling", "greedy"], rules, deals=40, jobs=1).summary
    assert found["strategies"][0]["histogram"] == solved
    assert "no real player" in " ".join(found["warnings"])
    stingy = casino_sim.odds("ceiling", rules | {"payouts": {"jackpot": 9}}, deals=40, jobs=1)
    assert stingy.summary["strategies"][0]["histogram"][51:] == [solved[52], 0] != [0, 0]


def test_price_takes_the_ceiling():
    found = casino_sim.price(FLAT, edge="5%", strategy="ceiling", deals=200, jobs=1).summary
    assert found["house_edge"]["mean"] == pytest.approx(0.05, abs=0.002)
    assert 4 < found["value"] < 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("par --confidence 90", "--confidence: write 90% for a percentage"),
        ("par --confidence 100%", "--confidence"),
        ("par --deals 0", "--deals"),
        ("par --set payouts.deck_price=0", "decks are free"),
        ("replay --strategy ceiling --deal 1", "the ceiling is no real player"),
        ("run small.yaml --set gamblers.regular.strategy=ceiling", "ceiling"),
    ],
)
def test_bad_input_is_refused(cli, line, message):
    result = cli(line)
    assert result.status == 2
    assert message in result.err


def test_terms_without_a_crowd_serve_for_the_game_but_not_for_a_run(cli, folder):
    (folder / "terms.yaml").write_text("rules: one-pass\n")
    found = cli("odds terms.yaml --deals 10 --json --jobs 1").json
    assert [each["name"] for each in found["strategies"]] == ["casual", "greedy", "tips"]
    assert "gamblers: is missing" in cli("run terms.yaml").err
    assert "gamblers" not in Scenario(FLAT).to_dict()
    with pytest.raises(InputError, match="gamblers: is missing"):
        casino_sim.run(Scenario(FLAT))


@pytest.mark.slow
def test_the_files_are_the_same_for_any_jobs(cli, folder):
    line = "par --rules one-pass --deals 300 --json"
    found = cli(f"{line} --jobs 1").json
    assert cli(f"{line} --jobs 2 --out other").json == found
    rows = list(csv.DictReader((folder / "other/par.csv").open()))
    assert len(rows) == 4 * 52
    assert (folder / "other/par.png").read_bytes() == (folder / "reports/par/par.png").read_bytes()


@pytest.mark.slow
def test_the_ceiling_under_one_pass_is_the_known_one():
    found = casino_sim.par(FLAT).summary
    assert agrees(found["ceiling"], 52.97 / 50, 0.55 / 50, widest=0.01)
    assert found["verdict"] == "undecided"
    cheaper = Scenario(FLAT).with_settings({"payouts.per_card": 4.25})
    assert casino_sim.par(cheaper, deals=2000).summary["verdict"] == "safe"


@pytest.mark.slow
def test_the_bands_agree_with_odds_on_a_million_other_deals():
    players = by_name(casino_sim.par(SKETCH, deals=10_000).summary)
    for name, deals in (("greedy", 10**6), ("advantage", 200_000)):
        [odds] = casino_sim.odds(name, SKETCH, deals=deals, first_deal=10**14).summary["strategies"]
        for band in players[name]["bands"]:
            chance = np.sum(odds["histogram"][band["from"] : band["to"] + 1]) / deals
            assert agrees(band["chance"], chance, 2 * (chance / deals) ** 0.5, widest=0.01)
