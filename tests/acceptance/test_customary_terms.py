"""Each preset has its own terms, which hold wherever a scenario gives no payouts."""

import inspect
import io
import json
import re
import shlex

import pytest
import typer.main

import casino_sim
from casino_sim import Scenario
from casino_sim.cli.app import app
from casino_sim.commands.declaration import every_command
from casino_sim.report.options import game_options
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.rules import PRESETS
from tests.helpers import ROOT, agrees, small

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

VEGAS = ROOT / "scenarios/vegas.yaml"
BY_THE_CARD = (52, 5, 260)  # The price, and what one card and all 52 pay.
CANFIELDS = (50, 5, 500)
CARRIED = "the payouts that the scenario gave for classic rules"


def terms(payouts):
    table = Payouts.model_validate(payouts).paytable
    return tuple(cents / 100 for cents in (table.deck_price, table.pays[1], table.pays[52]))


def test_the_traditional_advice_loses_at_las_vegas_terms(cli):
    found = cli("odds --rules vegas --strategy tips --deals 40000 --jobs 1 --json").json
    assert agrees(found["strategies"][0]["house_edge"], 0.079, 0.002, widest=0.02)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_scenario_with_only_rules_has_that_presets_terms(preset):
    expected = BY_THE_CARD if preset.startswith("vegas") else CANFIELDS
    for rules in (preset, preset.upper(), {"preset": preset, "passes": 2}):
        assert terms(Scenario({"rules": rules}).to_dict()["payouts"]) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--rules vegas --set payouts.per_card=6", (52, 6, 312)),
        ("--set payouts.per_card=6 --set rules=vegas-three", (52, 6, 312)),
        ("--set rules.preset=vegas --set Payouts.Deck_Price=40", (40, 5, 260)),
        ("--rules vegas --set payouts.jackpot=100", (52, 5, 360)),
        ("--rules vegas --set 'payouts.table={1: 2, 52: 900}'", (52, 2, 900)),
        (f"{VEGAS} --set payouts.per_card=6", (52, 6, 312)),
        (f"{VEGAS} --set 'payouts.table={{1: 2, 52: 900}}'", (52, 2, 900)),
        (f"{VEGAS} --rules classic", BY_THE_CARD),
        ("small.yaml --rules vegas", CANFIELDS),
    ],
)
def test_a_change_starts_from_the_terms_in_force(cli, options, expected):
    found = cli(f"odds {options} --strategy greedy --deals 2 --jobs 1 --json").json
    assert terms(found["payouts"]) == terms(found["strategies"][0]["payouts"]) == expected


def test_a_file_that_gives_any_payout_keeps_the_defaults_for_the_rest():
    given = Scenario({"rules": "vegas", "payouts": {"per_card": 5}}).to_dict()
    assert terms(given["payouts"]) == CANFIELDS


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ({"games": {"other": {"rules": "vegas"}}}, BY_THE_CARD),
        ({"rules": "vegas", "games": {"other": {"rules": "one-pass"}}}, CANFIELDS),
        ({"rules": "vegas", "games": {"other": {}}}, BY_THE_CARD),
        ({"payouts": {"per_card": 4}, "games": {"other": {"rules": "vegas"}}}, (50, 4, 500)),
        ({"rules": "vegas", "games": {"other": {"payouts": {"per_card": 4}}}}, (50, 4, 500)),
    ],
)
def test_a_game_without_payouts_has_the_scenarios_or_else_its_presets(scenario, expected):
    for each in (scenario, Scenario(scenario).to_dict()):  # As written, and as saved.
        found = casino_sim.odds("greedy", each, game="other", deals=2, jobs=1).summary
        assert terms(found["payouts"]) == expected


def test_each_of_several_rules_is_played_at_its_own_terms():
    both = casino_sim.odds("greedy", rules=["classic", "vegas"], deals=200, jobs=1)
    alone = casino_sim.odds("greedy", rules="vegas", deals=200, jobs=1)
    classic, vegas = both.summary["strategies"]
    assert (terms(classic["payouts"]), terms(vegas["payouts"])) == (CANFIELDS, BY_THE_CARD)
    assert [vegas] == alone.summary["strategies"]
    assert "at $52 a deck and $5 a card, under vegas rules" in " ".join(str(both).split())


def test_a_crowd_that_is_used_to_a_preset_is_used_to_its_terms():
    scenario = {"rules": "vegas", "demand": {"usual_rules": "vegas"}, "gamblers": {"a": {}}}
    assert terms(Scenario(scenario).to_dict()["demand"]["usual_payouts"]) == BY_THE_CARD


@pytest.mark.parametrize(
    "line",
    [
        "run small.yaml --rules vegas",
        "run small.yaml --set games.v.rules=vegas --set gamblers.regular.game=v",
        "odds small.yaml --rules classic vegas --deals 9",
        "replay small.yaml --rules vegas-three --deal 1",
        "sweep small.yaml --vary rules=classic,vegas",
    ],
)
def test_payouts_that_are_carried_to_another_preset_are_named_in_the_first_lines(cli, line):
    assert CARRIED in " ".join(cli(f"{line} --jobs 1").out.splitlines()[:5])


def test_nothing_is_said_of_payouts_that_suit_their_preset():
    changes = {"rules": "vegas", "payouts.deck_price": 52, "payouts.jackpot": 260}
    for scenario in (small({"rules": "klondike"}), small(changes), VEGAS, {"rules": "vegas"}):
        assert "customary" not in str(casino_sim.replay("greedy", scenario, deal=1, jobs=1))
    carried = casino_sim.replay("greedy", small(), rules="vegas", deal=1, jobs=1)
    assert CARRIED in carried.summary["warnings"][0]
    assert CARRIED in carried._repr_html_()


def test_the_table_deals_at_the_presets_terms_or_says_that_it_does_not(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert "$52 a deck and $5 a card, under" in " ".join(cli("play --rules vegas").out.split())
    assert CARRIED in cli("play small.yaml --rules vegas").out.splitlines()[0]


def test_a_game_without_a_jackpot_is_never_said_to_have_one(folder):
    scenario = Scenario.load(VEGAS).with_settings({"nights": 1, "gamblers.sharp.share": 0})
    for result in (
        casino_sim.run(scenario, replications=2, jobs=1),
        casino_sim.odds("tips", scenario, deals=1000, tables=True, jobs=1),
    ):
        result.save("out")
        page = (folder / "out/report.html").read_text(encoding="utf-8")
        words = re.sub(r"(?s)<(script|style|pre class=.scrolls).*?</(script|style|pre)>", "", page)
        assert "jackpot" not in (str(result) + re.sub("<[^>]*>", "", words)).lower()


@pytest.mark.parametrize("preset", ["classic", "vegas"])
@pytest.mark.parametrize(
    "payouts",
    [
        {},
        {"deck_price": 52, "jackpot": 0, "jackpot_adds_to_cards": True},
        {"table": {"3": 9, "52": 70}},
        {"table": {"3": 9, "52": 70}, "jackpot_adds_to_cards": True},
        {"table": {"3": 9}},
    ],
    ids=json.dumps,
)
def test_a_command_that_we_show_has_the_terms_that_it_was_made_for(cli, preset, payouts):
    wanted = Payouts.model_validate(payouts)
    options = shlex.join(game_options(PRESETS[preset], wanted))
    found = cli(f"odds {options} --strategy greedy --deals 1 --jobs 1 --json").json
    assert Payouts.model_validate(found["payouts"]).paytable.is_like(wanted.paytable)


@pytest.mark.parametrize("name", every_command())
def test_python_takes_each_option_of_the_command_line(name):
    options = {option.name for option in typer.main.get_command(app).commands[name].params}
    arguments = inspect.signature(getattr(casino_sim, name)).parameters
    assert options - arguments.keys() == {"changes", "out", "as_json"}


@pytest.mark.parametrize(
    ("line", "study"),
    [
        (
            "run small.yaml --replications 2",
            lambda **keys: casino_sim.run(small(), replications=2, **keys),
        ),
        ("replay --deal 3", lambda **keys: casino_sim.replay(deal=3, **keys)),
        (
            "solve --deals 2 --budget 99",
            lambda **keys: casino_sim.solve(deals=2, budget=99, **keys),
        ),
        (
            "price --edge 5% --strategy tips --deals 99",
            lambda **keys: casino_sim.price(edge="5%", strategy="tips", deals=99, **keys),
        ),
    ],
    ids=["run", "replay", "solve", "price"],
)
def test_rules_and_a_seed_mean_the_same_in_python(cli, line, study):
    typed = cli(f"{line} --rules vegas --seed 5 --jobs 1 --json").json
    assert json.loads(json.dumps(study(rules="vegas", seed=5, jobs=1).summary)) == typed
