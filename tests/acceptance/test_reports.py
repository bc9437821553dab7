import csv
import json
import re

import pandas as pd
import pytest
from matplotlib.figure import Figure

import casino_sim
from casino_sim.report.manifest import MANIFEST
from casino_sim.report.stored_run import BOOKS
from tests.helpers import SMALL, contents, file_names, small

COMMANDS = [
    "audit",
    "playbook",
    "par",
    "design",
    "run",
    "odds",
    "replay",
    "solve",
    "sweep",
    "compare",
    "price",
    "optimise",
    "sensitivity",
    "roster",
    "serve",
    "play",
    "list",
    "init",
]


@pytest.mark.parametrize(
    "line",
    [
        "run small.yaml",
        "odds --rules classic one-pass --strategy greedy tips --deals 200",
        "replay --deal 3",
        "solve --deals 5 --goal cards --budget 1000",
        "sweep small.yaml --vary staff.croupiers=0..2",
        "sweep small.yaml --vary rules=classic,rainbow",
        "compare small.yaml small.yaml",
        "price small.yaml --edge 10%",
        "optimise small.yaml --vary staff.croupiers=0..2 --budget 16",
        "sensitivity small.yaml --vary staff.croupiers=0..2 --global --samples 4",
        "roster small.yaml --seated 80% --within 5",
    ],
)
def test_each_command_writes_the_files_it_announces(cli, folder, line):
    result = cli(f"{line} --out out --jobs 1")
    assert result.status == 0, result.err
    assert "\x1b" not in result.out + result.err
    written = contents(folder / "out")
    assert written.keys() - {MANIFEST, BOOKS, "scenario.yaml", "best.yaml"} == set(
        file_names(line.split()[0])
    ) - {"scenario.yaml", "best.yaml"}
    page = re.sub(rb"base64,[^\"]*", b"", written["report.html"])
    assert set(re.findall(rb"https?://[\w./]*", page)) <= {b"http://www.w3.org/2000/svg"}


def test_a_runs_first_screen_is_about_money_and_its_report_has_the_fixed_names(
    cli, folder, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "100")
    result = cli("run small.yaml --replications 120 --ledger --jobs 1")
    lines = result.out.splitlines()
    first_screen = "\n".join(lines[:24])
    assert all(words in first_screen for words in ("Takings", "Payouts", "Profit", "House edge"))
    assert "Ruin" not in first_screen
    assert len(lines) <= 2 * 24
    summary = json.loads((folder / "reports/small/summary.json").read_text())
    assert summary["format"] == 1
    estimates = "house_edge profit_per_night season_profit ruin_probability share_waited"
    for name in f"{estimates} share_walked_out mean_wait_minutes utilisation".split():
        assert summary[name]["low"] <= summary[name]["mean"] <= summary[name]["high"]
    assert {"mean_cards", "win_rate", "house_edge"} <= summary["gamblers"]["tourist"].keys()
    decks = pd.read_csv(folder / "reports/small/decks.csv")
    columns = (
        "replication night gambler type croupier start_minute end_minute deal cards price payout"
    )
    assert list(decks.columns[:11]) == columns.split()
    assert len(decks) == summary["decks_sold"]


@pytest.mark.parametrize(
    ("changes", "nulls"),
    [
        ({"arrivals.per_hour": 0}, ["house_edge", "share_waited"]),
        ({"staff.croupiers": 0}, ["house_edge", "utilisation", "mean_wait_minutes"]),
        ({"replications": 1, "nights": 1}, []),
        ({"gamblers.regular.bankroll": 1, "gamblers.absent": {"share": 0}}, []),
        ({"payouts.deck_price": 0, "gamblers.regular.quit": None}, ["house_edge"]),
        ({"house.closes": "20:00", "house.max_queue": 0}, []),
    ],
    ids=["no arrivals", "no staff", "one night", "idle types", "free and endless", "24 hours"],
)
def test_edge_cases_report_sensibly(folder, changes, nulls):
    result = casino_sim.run(small(changes), jobs=1)
    result.save("out")
    assert all(result.summary[name]["mean"] is None for name in nulls)
    assert result.summary["profit_per_night"]["mean"] is not None
    assert "nan" not in str(result).lower()
    for chart in result.charts:
        ax = result.plot(chart, Figure().add_subplot())
        assert ax.get_title("left")
        assert ax.has_data() or ax.texts


def test_one_replication_has_no_intervals():
    summary = casino_sim.run(small({"replications": 1}), jobs=1).summary
    ends = [
        value["low"] for value in summary.values() if isinstance(value, dict) and "low" in value
    ]
    assert len(ends) > 8
    assert set(ends) == {None}


def test_users_text_stays_text(cli, folder):
    name = "</script><b>$\\frac$ [/red] 賭場"
    kind = "=1+1 [bold]<i>$x^$"
    text = SMALL.replace("Small", f"'{name}'").replace("tourist", f"'{kind}'")
    (folder / "ünï 賭.yaml").write_text(text, encoding="utf-8")
    result = cli("run 'ünï 賭.yaml' --ledger --jobs 1")
    assert name in result.out
    assert kind in result.out
    report = folder / "reports/ünï 賭"
    page = (report / "report.html").read_text(encoding="utf-8")
    assert "<b>" not in page
    assert "<i>" not in page
    assert "&lt;/script&gt;&lt;b&gt;" in page
    with (report / "decks.csv").open(encoding="utf-8") as file:
        assert {row["type"] for row in csv.DictReader(file)} == {f"'{kind}", "regular"}


def test_tables_go_straight_into_pandas_and_charts_onto_given_axes():
    result = casino_sim.run(small(), ledger=True, jobs=1)
    nights, decks = (pd.DataFrame(result.tables[name]) for name in ("nights", "decks"))
    assert nights.decks_sold.sum() == len(decks) == result.summary["decks_sold"]
    ax = Figure().add_subplot()
    assert result.plot("house_edge", ax) is ax
    edges = [kind["house_edge"]["mean"] for kind in result.summary["gamblers"].values()]
    assert [bar.get_width() for bar in ax.patches[:2]] == pytest.approx(edges)
    with pytest.raises(casino_sim.InputError, match="did you mean 'queue'"):
        result.plot("queu", ax)


def test_replay_draws_the_board_and_says_why_it_ended(cli):
    [game] = cli("replay --deal 1894 --strategy tips --json").json["games"]
    text = cli("replay --deal 1894 --strategy tips").out
    assert text.count("foundations") == 1 + sum(move != "turn" for move in game["moves"])
    assert f"{game['ending'].capitalize()} after {len(game['moves'])} moves" in text


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_in_its_help(cli, command):
    assert f"Example:\n    casino-sim {command}" in cli(f"{command} --help").out


def test_help_groups_the_commands_by_question_with_the_first_step_first(cli):
    groups = re.findall(r"(?m)^(\S.*\?)\n((?:  .*\n)+)", cli("--help").out)
    listed = [re.findall(r"(?m)^  (\w+)", rows) for _, rows in groups]
    assert listed[0][0] == "run"
    assert len(groups) == 4
    assert sorted(name for names in listed for name in names) == sorted(COMMANDS)


def test_run_with_no_scenario_takes_the_1890s_one(cli, folder):
    summary = cli("run --replications 1 --set nights=1 --json --jobs 1").json
    assert summary["name"] == "Saratoga, August 1894"
    assert (folder / "reports/1890s/report.html").exists()


def test_version_and_public_names(cli):
    assert cli("--version").out == f"casino-sim {casino_sim.__version__}\n"
    assert all(getattr(casino_sim, name) for name in casino_sim.__all__)


def test_plotting_leaves_the_users_formulas_alone():
    ax = Figure().add_subplot()
    note = ax.text(0, 0, r"$\alpha$")
    ax.plot([0, 1], label=r"$\beta$")
    casino_sim.run(small(), jobs=1).plot("queue", ax)
    assert note.get_parse_math()
    assert ax.get_legend().get_texts()[0].get_parse_math()
