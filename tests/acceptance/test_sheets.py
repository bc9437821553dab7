"""Sheets that can be handed to a stranger, and advice that can be followed as written."""

import re

import pytest
import yaml

import casino_sim
from casino_sim import InputError, Scenario
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import DOLLARS, WHOLE
from tests.helpers import ROOT

pytestmark = pytest.mark.usefixtures("no_charts")

BANDS = {5: 0.25, 8: 0.5, 11: 1, 15: 1.5, 20: 2, 30: 3, 52: 5}


def cabinet(more_bands=None, rules="vegas"):
    return {"rules": rules, "payouts": {"deck_price": 1, "table": (more_bands or {}) | BANDS}}


def words(text):
    return " ".join(text.split())


def test_the_band_of_actual_results_allows_for_what_is_not_known():
    found = casino_sim.odds("tips", rules="vegas", deals=3000, jobs=1).summary
    band = found["strategies"][0]["house_result"][-1]
    width = band["expected"]["high"] - band["expected"]["low"]
    assert band["actual_high"] - band["actual_low"] == pytest.approx(width, rel=0.1)


def test_odds_says_that_there_are_stronger_players_and_a_page(cli):
    said = cli("odds --rules vegas --deals 50 --jobs 1").out
    assert "Stronger players exist" in said
    assert "add --out" in said
    said = cli("odds --strategy tips --deals 50 --jobs 1 --out page").out
    assert "Stronger" not in said
    assert "add --out" not in said
    assert "The purse with which 95% can buy every deck" in said


def test_design_names_an_unpaid_band_as_the_cause_and_its_cure_works():
    def design(sketch):
        limits = {"edge": "3%", "least_return": "75%", "round": 0.05}
        return casino_sim.design(sketch, against="tips", deals=20, jobs=1, **limits).summary

    found = design(cabinet())
    assert "pays nothing for fewer than 5 cards" in found["reason"]
    assert "ask for an edge" not in " ".join(found["warnings"])
    band = found["conflict"]["band_to_add"]
    assert f"such as {band['from']}: {band['pays']}" in found["reason"]
    assert design(cabinet({band["from"]: band["pays"]}))["conflict"] is None


def test_no_cards_may_be_paid_where_a_deck_can_place_none(cli):
    scenario = Scenario(cabinet({0: 0.1}) | {"gamblers": {"all": {}}})
    assert casino_sim.par(scenario, deals=5, jobs=1).summary["least_return"] == 0.1
    decks = casino_sim.run(
        Scenario(scenario.to_dict()).with_settings({"nights": 1, "gamblers.all.quit.max_decks": 5}),
        replications=3,
        ledger=True,
        jobs=1,
    ).tables["decks"]
    assert {deck["payout"] for deck in decks if deck["cards"] == 0} == {0.1}
    designed = casino_sim.design(scenario, edge="20%", against="greedy", deals=5, jobs=1)
    assert designed.summary["table"]["0"] > 0
    with pytest.raises(InputError, match="these rules start with a card placed"):
        casino_sim.par(cabinet({0: 0.1}, "classic"))


def test_the_command_in_a_designed_scenario_gives_the_same_sheet(cli, folder, monkeypatch):
    floor = ROOT / "scenarios/floor.yaml"
    options = "--game vegas --edge 5% --against greedy --deals 10 --jobs 1"
    designed = cli(f"design {floor} {options} --out out --json").json["par"]
    [command] = re.findall(r"# +casino-sim (par .*)", (folder / "out/designed.yaml").read_text())
    monkeypatch.chdir("out")
    sheet = cli(f"{command} --json --jobs 1").json
    assert sheet["payouts"] == yaml.safe_load(yaml.safe_dump(designed["payouts"]))
    assert (sheet["players"], sheet["ceiling"]) == (designed["players"], designed["ceiling"])


@pytest.mark.slow
def test_a_progressive_sheet_gives_the_lowest_level_at_which_anyone_may_gain():
    result = casino_sim.par(ROOT / "scenarios/progressive.yaml", rules="one-pass", deals=3000)
    levels = {x["name"]: x["break_even_jackpot"]["low"] for x in result.summary["players"]}
    first = min(levels, key=levels.get)
    said = f"{first} may be the first to gain, once it passes ${int(levels[first]):,}."
    assert said in words(str(result))


def test_rounding_never_turns_an_end_into_a_zero():
    assert WHOLE.show(Estimate(2000, 359, 79_000)) == "2,000 (400 to 79,000)"
    assert DOLLARS.range(-42, 90_000) == "-$40 to $90,000"
    assert DOLLARS.range(0, 90_000) == "$0 to $90,000"


def test_the_least_edge_is_given_before_it_is_spoken_of(folder):
    casino_sim.solve(rules="one-pass", deals=5, goal="cards", jobs=1).save("out")
    page = (folder / "out/report.html").read_text()
    assert page.index("Least house edge") < page.index("No strategy gets below that edge")


@pytest.mark.slow
def test_a_par_sheet_explains_itself_and_is_short_on_a_phone(visit):
    page = visit(casino_sim.par(ROOT / "scenarios/vegas.yaml", deals=10), 390)
    text = words(page.inner_text("body"))
    for phrase in (
        "casual A careless player",
        "advantage A program with a perfect memory",
        "a card on a foundation stays there, and no move can be undone",
        "a patient player could find every card and would get the ceiling's return",
    ):
        assert phrase in text
    assert page.evaluate("document.documentElement.scrollHeight") < 9000
