"""Run, change something, and run again: nothing is lost, and the difference is shown."""

import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import casino_sim
from casino_sim import CasinoSimError, InputError, Scenario
from casino_sim.execution import pool
from casino_sim.report.folder import Draft
from tests.helpers import ROOT, SMALL, contents, small, spawn

pytestmark = [
    pytest.mark.filterwarnings("ignore::UserWarning"),
    pytest.mark.usefixtures("no_charts"),
]

PLUGIN = """
from pathlib import Path
with Path("loaded.txt").open("a") as log:
    log.write("{name} ")

class Mine:
    def choose(self, view, moves):
        return moves[0] if view.idle_passes < {passes} else "resign"
"""
WITH_PLUGIN = SMALL.replace("strategy: greedy", "strategy: mine.py:Mine")


def test_a_different_report_is_set_aside_whole_and_a_repeat_is_not(run, folder):
    run("small.yaml")
    first = contents("reports/small")
    (folder / "reports/small/notes.txt").write_text("mine")
    assert "earlier" not in run("small.yaml").out
    out = run("small.yaml --set payouts.per_card=6").out
    assert "The earlier report is now in reports/earlier/small-1" in out
    assert contents("reports/earlier/small-1") == first
    assert "earlier" not in run("small.yaml --set payouts.per_card=6").out
    assert "small-2" in run("small.yaml --set payouts.per_card=6 --ledger --json").err
    assert "small-3" in run("small.yaml --set payouts.per_card=6").out
    assert (folder / "reports/earlier/small-3/decks.csv").exists()
    assert (folder / "reports/small/notes.txt").read_text() == "mine"
    assert sorted(os.listdir("reports")) == ["earlier", "small"]  # noqa: PTH208


def test_another_scenario_of_the_same_name_an_edited_report_and_a_study_are_kept(cli, run, folder):
    (folder / "b").mkdir()
    (folder / "b/small.yaml").write_text(SMALL.replace("Small", "Other"))
    run("small.yaml --ledger")
    assert run("b/small.yaml --json").json["since_last_run"] is None
    assert (folder / "reports/earlier/small-1/decks.csv").exists()
    (folder / "reports/small/nights.csv").write_text("edited")
    run("b/small.yaml")
    assert (folder / "reports/earlier/small-2/nights.csv").read_text() == "edited"
    for values in ("1,2", "1,2", "1,3"):
        cli(f"sweep small.yaml --vary staff.croupiers={values} --jobs 1")
    assert [path.name for path in Path("reports/earlier").glob("*sweep*")] == ["small-sweep-1"]


def test_a_scenario_named_earlier_does_not_swallow_the_earlier_reports(run, folder):
    shutil.copy("small.yaml", "earlier.yaml")
    run("earlier.yaml")
    run("earlier.yaml --seed 2")
    assert (folder / "reports/earlier/earlier-run-1/report.html").exists()


def test_out_replaces_the_report_and_still_says_what_changed(run, folder):
    run("small.yaml --out out")
    out = run("small.yaml --out out --set payouts.per_card=6").out
    assert "\nSince the last run, the payout per card went from $5 to $6." in out
    page = (folder / "out/report.html").read_text()
    assert page.index('class="verdict"') < page.index("$5 to $6") < page.index('class="headlines"')
    assert not (folder / "reports").exists()


@pytest.mark.parametrize(
    "changes",
    [
        {"payouts.per_card": 6},
        {"staff.croupiers": 1, "house.bankroll": 10},
        {"rules": "one-pass", "nights": 3},
        {"payouts.progressive": 0.05, "calendar.tuesday.arrivals.scale": 2},
        {"gamblers.rich": {"share": 30, "strategy": "tips"}},
    ],
    ids=lambda changes: next(iter(changes)),
)
@pytest.mark.parametrize("is_edited", [False, True], ids=["set", "edited"])
def test_the_difference_is_that_of_compare(run, folder, changes, is_edited):
    assert run("small.yaml --json").json["since_last_run"] is None
    options = [f"--set '{key}={json.dumps(value)}'" for key, value in changes.items()]
    if is_edited:
        (folder / "small.yaml").write_text(json.dumps(small(changes).to_dict()))
    since = run(f"small.yaml --json {'' if is_edited else ' '.join(options)}").json[
        "since_last_run"
    ]
    compared = casino_sim.compare({"old": small(), "new": small(changes)}, jobs=1).summary
    assert since["paired"]
    assert since["differing_settings"] == compared["differing_settings"]
    assert {"label": "new", "baseline": "old"} | since["difference"] == compared["differences"][0]


def test_runs_pair_on_the_seasons_that_they_share_and_not_across_seeds(run):
    run("small.yaml")
    since = run("small.yaml --replications 9 --set payouts.per_card=6 --json").json[
        "since_last_run"
    ]
    compared = casino_sim.compare({"a": small(), "b": small({"payouts.per_card": 6})}, jobs=1)
    assert since["paired"]
    assert since["difference"].items() <= compared.summary["differences"][0].items()
    old = run("small.yaml --json").json
    new = run("small.yaml --seed 8 --replications 6 --json").json
    assert not new["since_last_run"]["paired"]
    assert new["since_last_run"]["difference"]["profit_per_night"]["mean"] == pytest.approx(
        new["profit_per_night"]["mean"] - old["profit_per_night"]["mean"]
    )


def test_an_edited_plugin_is_a_change_and_its_old_code_is_never_run(run, folder):
    (folder / "s.yaml").write_text(WITH_PLUGIN)
    (folder / "mine.py").write_text(PLUGIN.format(name="old", passes=1))
    run("s.yaml")
    since = run("s.yaml --set payouts.per_card=6 --json").json["since_last_run"]
    old = Scenario.load("s.yaml")
    compared = casino_sim.compare({"a": old, "b": old.with_settings({"payouts.per_card": 6})})
    assert since["difference"].items() <= compared.summary["differences"][0].items()
    assert list(since["differing_settings"]) == ["payouts.per_card"]
    (folder / "mine.py").write_text(PLUGIN.format(name="new", passes=2))
    (folder / "loaded.txt").unlink()
    out = run("s.yaml --set payouts.per_card=6").out
    assert "the code of the regular's strategy was edited" in out
    out = run("small.yaml --out reports/s").out
    assert "the regular's strategy went from mine.py:Mine to greedy" in " ".join(out.split())
    assert "old" not in (folder / "loaded.txt").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "run reports/scenario/scenario.yaml --set staff.croupiers=9",
        "run out/scenario.yaml --precision 1% --out out",
        "par reports/scenario/scenario.yaml --seed 2 --out reports/scenario",
        "run small.yaml --set arrivals.counts=reports/scenario/hours.csv --out reports/scenario",
        "design r/designed.yaml --out r --edge 50% --against greedy",
    ],
)
def test_a_command_never_changes_its_own_input(cli, run, folder, line):
    shutil.copy("small.yaml", "scenario.yaml")
    run("scenario.yaml")
    run("scenario.yaml --out out")
    (folder / "reports/scenario/hours.csv").write_text("time,count\n20:00,4\n21:00,4\n")
    with Draft(folder / "r", "design", []) as draft:
        draft.append("designed.yaml", SMALL.encode())
        draft.commit()
    before = contents(folder)
    result = cli(line)
    assert result.status == 2
    assert "which this command reads; use another folder, with --out" in result.err
    assert contents(folder) == before


def test_a_saved_scenario_may_be_run_into_its_own_folder_but_not_saved_over(run):
    run("small.yaml --out out")
    before = contents("out")
    run("out/scenario.yaml --out out")
    changed = Scenario.load("out/scenario.yaml").with_settings({"nights": 1})
    with pytest.raises(InputError, match="which this command reads"):
        casino_sim.run(changed, jobs=1).save("out")
    assert contents("out") == before


def publish(folder, command, written):
    with Draft(Path(folder), command, written) as draft:
        for name, content in written.items():
            draft.append(name, content)
        draft.commit()


@pytest.mark.usefixtures("folder")
def test_a_plugins_file_stays_while_any_report_there_needs_it():
    publish("out", "design", {"designed.yaml": b"d", "scenario.yaml": b"s", "mine.py": b"1"})
    with Draft(Path("out"), "par", ["scenario.yaml"], {"mine.py": b"1"}) as draft:
        draft.append("scenario.yaml", b"d")
        draft.append("mine.py", b"1")
        draft.commit()
    with pytest.raises(InputError, match="another report there needs"):
        publish("out", "par", {"scenario.yaml": b"x", "mine.py": b"2"})
    publish("out", "par", {"scenario.yaml": b"x"})
    assert contents("out")["mine.py"] == b"1"
    publish("out", "design", {"designed.yaml": b"e"})
    assert "mine.py" not in contents("out")


@pytest.mark.skipif(os.name != "posix", reason="it reads permissions as POSIX has them")
def test_a_draft_is_as_open_to_colleagues_as_any_new_folder(folder):
    """On Windows, files keep the permissions of the folder that they were made in."""
    with Draft(folder / "out", "run", []):
        [draft] = (folder / "out").iterdir()
        assert stat.S_IMODE(draft.stat().st_mode) == stat.S_IMODE(draft.parent.stat().st_mode)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_a_full_temporary_folder_or_output_is_named(folder, monkeypatch):
    monkeypatch.setattr(tempfile, "SpooledTemporaryFile", lambda _: Path("/dev/full").open("wb", 0))  # noqa: SIM115
    with pytest.raises(CasinoSimError, match=f"{tempfile.gettempdir()}: No space left.*TMPDIR"):
        pool._Chain().keep("books")
    with Path("/dev/full").open("w") as full:
        line = [sys.executable, "-m", "casino_sim", "replay", "--deal", "1", "--json"]
        result = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True)
    assert "No space left on device: 'standard output'" in result.stderr


BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


@pytest.mark.skipif(os.name != "posix", reason="it finds C's library as POSIX does")
def test_what_a_c_library_prints_never_reaches_standard_output():
    code = (
        "import ctypes\nfrom casino_sim.plugins.isolation import prints_to_stderr\n"
        "with prints_to_stderr(): ctypes.CDLL(None).printf(b'chatter')"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, env=BUFFERED)
    assert (result.stdout, result.stderr) == (b"", b"chatter")


@pytest.mark.slow
@pytest.mark.usefixtures("folder")
def test_a_roster_on_which_highs_prints_a_line_gives_valid_json():
    options = (
        "--seed 24 --replications 4 --set nights=2 --set gamblers.sharp.strategy=greedy "
        "--set gamblers.regular.strategy=greedy --seated 95% --within 5 --starts-every 15 --jobs 1"
    )
    result = spawn(
        "roster", ROOT / "scenarios/1890s.yaml", *options.split(), "--json", env=BUFFERED
    )
    assert json.loads(result.stdout)["rosters"]


@pytest.mark.slow
@pytest.mark.usefixtures("folder")
def test_a_run_never_loads_the_solver():
    code = (
        "import sys, casino_sim\ncasino_sim.run('small.yaml', jobs=1).save('out')\n"
        "print('casino_sim.solitaire.search.solver' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_every_figure_of_cash_names_its_habit_and_a_saved_scenario_keeps_it(run, cli, folder):
    run("small.yaml")
    out = " ".join(run("small.yaml --set house.withdraw_every_nights=2").out.split())
    assert "went from no withdrawals to 2" in out
    for habit in ("Withdrawing every 2 nights", "Never withdrawing", "Withdrawing weekly"):
        assert habit in out
    page = (folder / "reports/small/report.html").read_text(encoding="utf-8")
    assert "from $1,270, withdrawing every 2 nights" in page.partition("<nav")[0]
    assert "Withdrawing nightly: " in page.partition("<nav")[0]
    assert "the owner\\u0027s withdrawal of" in page
    books = (folder / "reports/small/nights.csv").read_bytes()
    run("reports/small/scenario.yaml --out again")
    assert (folder / "again/nights.csv").read_bytes() == books
    swept = cli("sweep small.yaml --vary house.withdraw_every_nights=null,1 --jobs 1").out
    assert "(withdrawing as set)" in " ".join(swept.split())
    assert "no withdrawals" in swept


def test_a_bankroll_that_could_not_pay_the_top_award_says_so(run):
    assert "could not pay" not in run("small.yaml --set house.overhead_per_night=5000").out
    rare = "--set gamblers.regular.share=0 --set payouts.jackpot=90000 --replications 40"
    out = run(f"small.yaml {rare}").out
    assert "* This could not pay the top award of $90,000" in out
