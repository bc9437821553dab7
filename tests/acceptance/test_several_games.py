"""Every command, on the shipped floor of three games that never closes."""

import io
import json

import pytest

from casino_sim import Scenario
from casino_sim.commands.declaration import every_command
from tests.helpers import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]

FLOOR = ROOT / "scenarios/floor.yaml"
SHORT = "--replications 4 --set nights=3"
LINES = {
    "run": f"{SHORT} --ledger --visits --events --set games.vegas.payouts.progressive=2%",
    "sweep": f"{SHORT} --vary games.high-limit.payouts.per_card=40,60",
    "compare": f"{FLOOR} {SHORT}",
    "optimise": f"{SHORT} --vary games.vegas.payouts.per_card=3..5 --budget 16 "
    "--maximise games.vegas.house_win_per_night",
    "sensitivity": "--replications 2 --set nights=2",
    "roster": f"{SHORT} --seated 80% --within 10 --set staff.breaks.minutes=15",
    "price": f"{SHORT} --game high-limit --edge 10%",
    "par": "--game vegas --deals 4",
    "design": "--game vegas --edge 10% --against greedy --deals 4",
    "odds": "--game vegas --deals 200",
    "replay": "--game vegas --deal 617",
    "solve": "--game vegas --deal 617",
    "playbook": "--game vegas --lines 4 --budget 100000",
    "audit": "books/decks.csv",
}


@pytest.mark.parametrize("command", LINES)
def test_a_command_runs_and_writes_its_report(cli, folder, command):
    assert LINES.keys() == every_command().keys()
    if command == "audit":
        cli(f"run {FLOOR} --replications 1 --set nights=3 --ledger --out books")
    result = cli(f"{command} {FLOOR} {LINES[command]} --out out --jobs 1")
    assert result.status == 0, result.err
    assert (folder / "out/report.html").exists()
    if "--game vegas" in LINES[command]:
        assert "vegas" in result.out


def test_a_designed_table_replaces_only_that_games_payouts(cli, folder):
    cli(f"design {FLOOR} {LINES['design']} --out out --jobs 1")
    given, designed = (Scenario.load(path).to_dict() for path in (FLOOR, "out/designed.yaml"))
    table = json.loads((folder / "out/design.json").read_text())["table"]
    assert designed["games"]["vegas"].pop("payouts")["table"] == table
    del given["games"]["vegas"]["payouts"]
    assert designed == given


def test_the_table_deals_the_game_asked_for(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert "$52 a deck" in cli(f"play {FLOOR} --game vegas --deal 617").out


def test_workers_and_the_saved_scenario_give_the_same_books(cli, folder):
    cli(f"run {FLOOR} {LINES['run']} --out one --jobs 1")
    cli("run one/scenario.yaml --ledger --visits --events --out two --jobs 2")
    for name in ("nights", "decks", "visits", "events", "hours", "gamblers"):
        assert (folder / f"one/{name}.csv").read_bytes() == (
            folder / f"two/{name}.csv"
        ).read_bytes()
