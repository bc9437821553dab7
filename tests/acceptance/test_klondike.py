"""Every command, under each preset with cards face down."""

import csv
import io
import itertools
import re

import pytest
import yaml

import casino_sim
from casino_sim import Game, Scenario
from casino_sim.commands.refusals import why_not
from casino_sim.solitaire.rules import PRESETS
from casino_sim.studies import night_games
from tests.helpers import ROOT, slowly
from tests.referee import replayed, shuffled
from tests.solitaire.variants import KLONDIKES

VEGAS = ROOT / "scenarios/vegas.yaml"
BRIEFLY = "--replications 4 --set nights=2"
STUDIES = [
    "sweep small.yaml --vary payouts.per_card=4,5",
    "compare small.yaml small.yaml --set nights=1",
    "price small.yaml --edge 10%",
    "sensitivity small.yaml --vary arrivals.scale=1..2",
    "roster small.yaml",
    "par small.yaml --deals 4",
    "design small.yaml --edge 10% --against greedy --deals 4",
    "odds --strategy casual greedy tips expert advantage --deals 10",
    "solve --deals 3 --goal cards",
    "replay --strategy tips --against advantage --deal 3",
]
CASES = [
    *itertools.product(STUDIES, KLONDIKES),
    # It plays the strong players on thousands of deals, so one preset must do.
    ("optimise small.yaml --vary staff.croupiers=1,2 --budget 16", "vegas-three"),
]


@pytest.fixture(autouse=True)
def few_games_in_the_playback(monkeypatch):
    monkeypatch.setattr(night_games, "GAMES_A_NIGHT", 2)


@pytest.mark.slow
@pytest.mark.parametrize(("line", "preset"), CASES, ids=lambda words: words.split()[0])
def test_every_study_writes_its_page(cli, folder, line, preset):
    result = cli(f"{line} --rules {preset} --jobs 1 --out out")
    assert result.status == 0, result.err
    assert preset in (folder / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize("preset", ["vegas", *slowly("vegas-three", "klondike")])
def test_the_parlour_pays_by_the_card_and_its_saved_scenario_runs_again(cli, folder, preset):
    line = f"run {VEGAS} --rules {preset} {BRIEFLY} --jobs 1 --ledger --out first"
    assert cli(line).status == 0
    assert cli("run first/scenario.yaml --jobs 1 --ledger --out again").status == 0
    ledger = (folder / "first/decks.csv").read_text("utf-8")
    assert ledger == (folder / "again/decks.csv").read_text("utf-8")
    rows = list(csv.DictReader(io.StringIO(ledger)))
    assert {float(row["payout"]) - 5 * int(row["cards"]) for row in rows} == {0}
    assert any(row["cards"] == "0" for row in rows)


@pytest.mark.slow
def test_a_progressive_jackpot_and_a_calendar_go_with_klondike(cli):
    for name in ("progressive", "week"):
        line = f"run {ROOT}/scenarios/{name}.yaml --rules klondike --replications 2 --set nights=8"
        assert cli(f"{line} --jobs 1 --json").json["rules"] == "klondike"


def test_rules_saved_without_the_key_for_face_down_cards_mean_what_they_did():
    saved = yaml.safe_load(
        "{preset: open-runs, piles: 7, reserve: 0, draw: 1, passes: 1, build: alternate, "
        "moves: any-run, spaces: reserve-then-any, base: dealt, open_reserve: false}"
    )
    rules = Scenario({"rules": saved, "gamblers": {"any": {}}}).rules
    assert not rules.face_down
    assert rules.nearest_preset()[0] not in KLONDIKES


def test_a_replay_is_legal_and_a_board_prints_its_face_down_cards_as_unknown(cli):
    result = cli("replay --rules vegas --strategy tips --deal 0 --json --jobs 1")
    [game] = result.json["games"]
    assert len(replayed(PRESETS["vegas"], game["deck"], game["moves"]).placed) == game["cards"]
    assert "pile 3       ?? ?? " in str(Game.from_deal(0, "vegas").view)


@pytest.mark.slow
def test_the_terminals_table_deals_klondike(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n\nresign\nn\n"))
    result = cli(f"play {VEGAS} --deal 0")
    assert result.status == 0, result.err
    for words in ("Klondike at", "Only a king", "Move JS to pile 6.", "deck pays $0"):
        assert words in result.out
    assert "reserve" not in result.out


def test_a_refused_move_is_explained_without_giving_away_a_card():
    game = Game.from_deal(0, "vegas")
    reasons = {why_not(game.view, f"{card}>F").replace(card, "") for card in game.view.unseen}
    assert len(reasons) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "turning", "deals"),
    [("vegas", "one card", 600_000), ("vegas-three", "three", 30_000)],
)
def test_las_vegas_solitaire_is_beaten_as_the_readme_says(preset, turning, deals):
    """The deals are not those behind the README's figures, and the referee confirms some games."""
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    [quoted] = re.findall(rf"\$([\d.]+) ± ([\d.]+) turning {turning}", readme)
    claimed, margin = map(float, quoted)
    player = {"name": "advantage", "effort": "low"}
    first = 7 * 10**12
    found = casino_sim.odds([player], rules=preset, deals=deals, first_deal=first).summary
    paid = found["strategies"][0]["mean_payout"]
    assert found["payouts"]["deck_price"] == 52 < paid["low"]
    assert paid["low"] - margin < claimed < paid["high"] + margin

    decks = [shuffled(deal) for deal in range(first, first + 200)]
    games = casino_sim.replay(player, rules=preset, decks=decks, jobs=1).summary["games"]
    cards = [len(replayed(PRESETS[preset], game["deck"], game["moves"]).placed) for game in games]
    same = casino_sim.odds([player], rules=preset, deals=200, first_deal=first, jobs=1).summary
    assert same["strategies"][0]["mean_payout"]["mean"] == pytest.approx(5 * sum(cards) / 200)
