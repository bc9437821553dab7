"""Every run made in a folder is in one table, and is compared with the right report."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

import casino_sim
from casino_sim.report import history
from casino_sim.report.changes import changes_between, in_brief
from casino_sim.report.manifest import MANIFEST, Manifest
from casino_sim.scenario.scenario import source_of
from tests.helpers import DATA, SMALL, contents, small

pytestmark = [
    pytest.mark.filterwarnings("ignore::UserWarning"),
    pytest.mark.usefixtures("no_charts"),
]
SIX = "small.yaml --set payouts.per_card=6"
SEVEN = "small.yaml --set payouts.per_card=7 --set staff.croupiers=3"


def rows(folder="reports/small"):
    with Path(folder, "history.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def links(folder="reports/small"):
    page = Path(folder, "report.html").read_text(encoding="utf-8")
    return re.findall(r'class="other-run" href="(.*?)"', page)


def words(text):
    return " ".join(text.split())


def test_each_run_is_listed_with_what_differs_from_the_first_and_what_that_did(run):
    summaries = [run(f"{line} --json").json for line in ("small.yaml", SIX, SEVEN)]
    listed = rows()
    assert [(row["run"], row["folder"], row["changes"]) for row in listed] == [
        ("1", "reports/earlier/small-1", ""),
        ("2", "reports/earlier/small-2", "$6 a card"),
        ("3", "reports/small", "$7 a card and 3 croupiers"),
    ]
    for row, summary in zip(listed, summaries, strict=True):
        assert json.loads(Path(row["folder"], "summary.json").read_text()) == summary
        for key in ("profit_per_night", "house_edge", "ruin_probability", "share_walked_out"):
            assert [float(row[key + end]) for end in ("", "_low", "_high")] == [
                *summary[key].values()
            ]
    last = small({"payouts.per_card": 7, "staff.croupiers": 3})
    [gaps] = casino_sim.compare({"a": small(), "b": last}, jobs=1).summary["differences"]
    ends = [float(listed[2][f"profit_since_first{end}"]) for end in ("", "_low", "_high")]
    assert ends == [*gaps["profit_per_night"].values()]
    assert listed[0]["profit_since_first"] == ""
    assert [Path("reports/small", link).exists() for link in links()] == [True, True]


def test_the_terminal_gives_the_difference_from_the_last_run_and_from_the_first(run):
    run("small.yaml")
    assert "since the first" not in run(SIX).out
    out = words(run("small.yaml --set payouts.per_card=30").out)
    assert "the payout per card went from $6 to $30" in out
    assert re.search(r"since the first run: down \$[\d,]+ .* from it: \$30 a card", out)


@pytest.mark.parametrize("options", ["", "--out out"])
def test_a_tweak_that_is_run_twice_leaves_everything_as_it_was(run, folder, options):
    run(f"small.yaml {options}")
    first = run(f"{SIX} {options} --json").json
    before = contents(folder)
    assert run(f"{SIX} {options} --json").json == first
    assert contents(folder) == before


def test_a_ledger_makes_no_new_run(run):
    for line in ("small.yaml", SIX, f"{SIX} --ledger", SEVEN):
        run(line)
    assert [row["folder"][-7:] for row in rows()] == ["small-1", "small-3", "s/small"]


def test_a_tweak_reads_no_earlier_report_so_they_may_be_deleted(run):
    for line in ("small.yaml", SIX, SEVEN):
        run(line)
    before = rows()
    shutil.rmtree("reports/earlier")
    run(SIX)
    assert rows()[:2] == before[:2]
    assert rows()[3]["profit_since_first"] == before[1]["profit_since_first"]
    assert links() == ["../earlier/small-3/report.html"]


def as_release_1_3_left_it(folder):
    listed = Manifest(Path(folder)).by_command["run"]
    for name in history.ABOUT_OTHER_RUNS:
        if listed.pop(name, None):
            Path(folder, name).unlink()
    Path(folder, MANIFEST).write_text(json.dumps({"run": listed}))


def test_the_runs_of_release_1_3_join_the_table(run):
    for line in ("small.yaml", SIX, SEVEN, "small.yaml --seed 3"):
        run(line)
    expected = rows()
    shutil.rmtree("reports")
    for line in ("small.yaml", SIX, SEVEN):
        run(line)
    for folder in ("reports/small", *Path("reports/earlier").iterdir()):
        as_release_1_3_left_it(folder)
    run("small.yaml --seed 3")
    assert rows() == expected


@pytest.mark.parametrize("release", ["1.0.0", "1.2.0"])
def test_a_run_from_before_1_3_is_kept_and_listed_with_no_difference(run, release):
    shutil.copytree(DATA / "reports" / release, "reports/small")
    assert run("small.yaml --json").json["since_last_run"] is None
    assert contents("reports/earlier/small-1") == contents(DATA / "reports" / release)
    run(SIX)
    old, first, tweak = rows()
    assert old["folder"] == "reports/earlier/small-1"
    assert old["profit_since_first"] == first["profit_since_first"] == ""
    assert tweak["changes"] == "$6 a card (from run 2)"
    assert float(tweak["profit_since_first"]) < 0


def test_a_saved_scenario_is_compared_with_the_report_that_it_came_from(run, folder):
    (folder / "other.yaml").write_text(SMALL.replace("deck_price: 50", "deck_price: 90"))
    for name in ("small", "other"):
        run(f"{name}.yaml")
    for name in ("small", "other", "small"):
        line = f"reports/{name}/scenario.yaml --set payouts.per_card=6"
        since = run(f"{line} --json").json["since_last_run"]
        assert since["differing_settings"] == {"payouts.per_card": [5, 6]}
        assert since["difference"]["profit_per_night"]["mean"] < 0
    assert "since the first" not in run(line).out


def test_a_sliders_command_joins_the_table_of_its_report(run):
    run("small.yaml")
    saved = Path("reports/small/scenario.yaml").read_bytes()
    run("reports/small/scenario.yaml --set payouts.per_card=6 --out reports/small")
    assert Path("reports/earlier/small-1/scenario.yaml").read_bytes() == saved
    line = "reports/earlier/small-1/scenario.yaml --set payouts.per_card=7 --out reports/small"
    since = run(f"{line} --json").json["since_last_run"]
    assert since["differing_settings"] == {"payouts.per_card": [5, 7]}
    assert [row["changes"] for row in rows()] == ["", "$6 a card", "$7 a card"]


def test_a_named_folder_has_no_history(run):
    run("small.yaml --out out")
    run(f"{SIX} --out out")
    assert not list(Path().rglob("history.*"))


def test_earlier_reports_are_compared_under_what_differs(cli, run):
    for line in ("small.yaml", SIX, SEVEN, "small.yaml --seed 3"):
        run(line)
    files = " ".join(f"reports/earlier/small-{n}/scenario.yaml" for n in (1, 2, 3))
    found = cli(f"compare {files} --jobs 1 --json").json
    assert [each["label"] for each in found["scenarios"]] == [
        "$5 a card and 2 croupiers",
        "$6 a card",
        "$7 a card and 3 croupiers",
    ]
    out = cli(f"compare {files} --jobs 1").out
    assert (out.count("Paired differences"), out.count("Compared with")) == (1, 0)


@pytest.mark.parametrize(
    ("changes", "sentence", "brief"),
    [
        ({"gamblers.rich": {"share": 3}}, "the type rich was added", "the type rich"),
        ({"games.quick": {"rules": "one-pass"}}, "the game quick was added", "the game quick"),
        ({"calendar.sunday": "closed"}, "the calendar now has Sunday closed", "Sunday closed"),
        (
            {"calendar.3.staff.croupiers": 9},
            "the calendar now has 9 croupiers on night 3",
            "9 croupiers on night 3",
        ),
        ({"rules": "vegas"}, "the rules went from classic to vegas", "vegas rules"),
        ({"rules.passes": 2}, "the passes went from unlimited to 2", "2 passes"),
        (
            {"gamblers.tourist.strategy": "tips"},
            "the tourist's strategy went from casual to tips",
            "the tourist's strategy at tips",
        ),
        (
            {"gamblers.tourist.bankroll": 500},
            "the tourist's bankroll went from $1,000 on average to $500",
            "the tourist's bankroll at $500",
        ),
        (
            {"staff.shifts": [{"croupiers": 2}, {"from": "22:00"}]},
            "the staff went from 2 croupiers to shifts of 2 all night and 1 from 22:00",
            "shifts of 2 all night and 1 from 22:00",
        ),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_what_a_person_would_call_one_change_is_one_in_plain_words(changes, sentence, brief):
    old, new = (source_of(each).validate() for each in (small(), small(changes)))
    [change] = changes_between(old, new)
    assert (change.sentence, in_brief([change])) == (sentence, brief)
    [back] = changes_between(new, old)
    assert (back.before, back.after) == (change.after, change.before)


def test_the_box_gives_each_direction_before_its_size(run):
    run("small.yaml --replications 20")
    out = run("small.yaml --replications 20 --set payouts.per_card=30").out
    assert re.search(r"(?m)^Profit per night +down +\$[\d,]+ ", out)
    out = run("small.yaml --replications 20 --set payouts.per_card=30 --set house.bankroll=9").out
    assert re.search(r"(?m)^Profit per night +no change *$", out)


def test_a_users_names_stay_text_in_the_history(run):
    run("small.yaml")
    run("small.yaml --set 'gamblers.<b>;+1={share: 3}'")
    assert rows()[1]["changes"] == "the type <b>;'+1"
    assert "<b>" not in Path("reports/small/report.html").read_text(encoding="utf-8")
