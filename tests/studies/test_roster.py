import csv
import json

import pytest
import scipy

import casino_sim
from casino_sim import Scenario
from casino_sim.basics.values import WEEKDAYS, clock
from casino_sim.cli import delivery, interrupts
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.studies.roster.search import RosterSearch
from tests import known_best
from tests import known_rosters as known
from tests.helpers import grouped, slowly, small

TARGET = {"seated": "80%", "within": 5, "shift_hours": known.SHIFT_HOURS, "jobs": 1}
WEEK = {
    "nights": 8,
    "replications": 2,
    "staff.breaks": {"every_minutes": 60, "minutes": 20},
    "gamblers.tourist.bankroll": {"distribution": "uniform", "low": 0, "high": 200},
    "calendar": {
        "saturday": {"arrivals": {"scale": 3}, "staff": {"croupiers": 4, "wage_per_hour": 2}},
        "sunday": "closed",
        "8": {"arrivals": {"per_hour": 0}},
    },
}


@pytest.fixture(scope="module")
def week():
    return casino_sim.roster(small(WEEK), **TARGET)


def test_each_open_kind_of_night_gets_allowed_shifts(week):
    usual, saturday, empty = week.summary["rosters"]
    assert [usual["nights"], saturday["nights"], empty["nights"]] == [
        list(WEEKDAYS[:5]),
        ["saturday"],
        [8],
    ]
    assert saturday["rostered_hours"] > usual["rostered_hours"] > empty["rostered_hours"] == 0
    for own in (usual, saturday, usual["textbook"], saturday["textbook"]):
        assert known.hours_of(known.croupiers_in(own["shifts"])) == own["rostered_hours"]
    assert [hour["verdict"] for hour in empty["hours"]] == [None] * 4


def test_the_saved_scenario_repeats_the_summary_and_changes_only_the_shifts(week, tmp_path):
    week.save(tmp_path)
    written = Scenario.load(tmp_path / "roster.yaml")
    assert casino_sim.run(written, jobs=1).summary == week.summary["summary"]
    settings = written.to_dict()
    saturday = week.summary["rosters"][1]["shifts"]
    assert settings["calendar"]["saturday"]["staff"] == {"wage_per_hour": 2, "shifts": saturday}
    assert settings["staff"]["breaks"] == WEEK["staff.breaks"]
    with (tmp_path / "roster.csv").open() as file:
        wall = grouped(csv.DictReader(file), "nights", "from", "to")
    for shift in saturday:
        assert len(wall["Saturday", shift["from"], shift["to"]]) == shift["croupiers"]


def test_the_service_reported_is_that_of_the_visits(week):
    """The staff as given meets the first six seasons: two for each kind of night."""
    kinds = {6: 1, 8: 2}
    shares = known.seated_in_time(small(WEEK | {"replications": 6}), 5, lambda n: kinds.get(n, 0))
    reported = {
        (kind, hour["hour"]): hour["seated_in_time"]["mean"]
        for kind, own in enumerate(week.summary["rosters"][:2])
        for hour in own["as_given"]["hours"]
    }
    assert reported == pytest.approx(shares)


def test_the_breaks_on_the_wall_are_those_that_idle_croupiers_take(week):
    shifts = week.summary["rosters"][0]["shifts"]
    idle = small(WEEK | {"staff.shifts": shifts, "arrivals.per_hour": 0, "nights": 1})
    events = casino_sim.run(idle, events=True, jobs=1).tables["events"]
    taken = grouped(events, "run_number", "resource_id")
    rows = grouped(week.tables["roster"], "nights")["Monday to Friday",]
    assert len(rows) == sum(shift["croupiers"] for shift in shifts)
    for row in rows:
        times = [time for span in row["breaks"].split(", ") for time in span.split("-")]
        minutes = [(clock(time) - known.OPENS) % 1440 for time in times]
        assert minutes == [event["time"] for event in taken[1, row["croupier"]]]


def test_where_visits_are_brief_it_agrees_with_erlang_c():
    rates = [30, 120, 180, 60]
    scenario = known.exponential_visits(rates, 1, {"nights": 1, "replications": 12})
    [found] = casino_sim.roster(scenario, **TARGET | {"within": 0.2}).summary["rosters"]
    exact = known.exact_cover(rates, 1, 0.8, 0.2)
    assert found["textbook"]["rostered_hours"] == exact
    assert abs(found["rostered_hours"] - exact) <= 2


@pytest.mark.slow
def test_where_the_load_lags_the_textbook_fails_and_the_roster_holds_on_another_seed():
    changes = {"nights": 10, "replications": 40, "gamblers.all.quit.max_decks": 6}
    scenario = known.exponential_visits([10, 10, 1, 1], 10, changes)
    result = casino_sim.roster(scenario, **TARGET)
    [found] = result.summary["rosters"]
    assert result.summary["reached"]
    assert found["textbook"]["hours"][2]["verdict"] == "not met"
    assert "At its worst, from 22:00 to 23:00" in " ".join(str(result).split())
    elsewhere = scenario.with_settings({"seed": 9, "staff.shifts": found["shifts"]})
    assert min(known.seated_in_time(elsewhere, 5).values()) >= 0.8


def test_too_few_tables_are_named_with_their_hour():
    changes = {"house.tables": 3, "house.max_queue": 0, "replications": 10}
    scenario = known.exponential_visits([2, 2, 60, 2], 6, changes)
    summary = casino_sim.roster(scenario, **TARGET).summary
    assert not summary["reached"]
    assert summary["reason"].startswith(
        "No roster can meet the target: from 22:00 to 23:00 there are too few tables."
    )
    [found] = summary["rosters"]
    assert [hour["verdict"] == "not met" for hour in found["hours"]] == [False, False, True, False]
    assert known.on_duty(known.croupiers_in(found["shifts"]))[2] == 3


def test_a_roster_that_fails_on_fresh_seasons_is_mended_and_tried_on_others(monkeypatch):
    monkeypatch.setattr(RosterSearch, "best", lambda _: ((ShiftPeriod(0, 240, 1),),))
    scenario = small({"replications": 20})
    summary = casino_sim.roster(scenario, **TARGET).summary
    mended = scenario.with_settings({"staff.shifts": summary["rosters"][0]["shifts"]})
    assert summary["rosters"][0]["rostered_hours"] > 4
    assert casino_sim.run(mended, jobs=1).summary == summary["summary"]
    reported = [hour["seated_in_time"]["mean"] for hour in summary["rosters"][0]["hours"]]
    assert sorted(reported) != sorted(known.seated_in_time(mended, 5).values())


def test_for_profit_it_finds_the_staff_that_erlang_b_gives():
    scenario = Scenario(known_best.SCENARIO | {"replications": 10})
    summary = casino_sim.roster(scenario, shift_hours=8, jobs=1).summary
    [shift] = summary["rosters"][0]["shifts"]
    profits = [known_best.profit_and_walk_outs(2, staff)[0] for staff in range(1, 12)]
    assert profits[shift["croupiers"] - 1] >= 0.97 * max(profits)
    assert summary["rosters"][0]["textbook"] is None


def test_a_crowd_that_beats_the_house_gets_no_croupiers():
    result = casino_sim.roster(small({"payouts.per_card": 20}), jobs=1)
    assert result.summary["rosters"][0]["shifts"] == []
    assert "nobody is rostered" in " ".join(str(result).split())
    assert result.summary["gain"]["mean"] > 0


ODD = {
    "nobody comes": {"arrivals.per_hour": 0},
    "one night": {"nights": 1, "replications": 1},
    "nobody can pay": {"gamblers.tourist.bankroll": 1, "gamblers.regular.bankroll": 1},
    "no time": {"pace": {"shuffle_seconds": 0, "move_seconds": 0}},
    "odd hours": {"house.opens": "19:40", "house.closes": "00:05"},
    "never shuts": {"house.closes": "20:00", "nights": 1},
    "no wages": {"staff.wage_per_hour": 0, "house.max_queue": 0},
    "one table": {"house.tables": 1, "staff.breaks": {"every_minutes": 5, "minutes": 55}},
    "regulars": {"gamblers.regular.returns.after_gain": 1, "payouts.progressive": "2%"},
    "a throng": {"arrivals.scale": 30, "nights": 1, "replications": 1},
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("target", [{}, {"seated": 0.9, "within": 0}], ids=["profit", "target"])
@pytest.mark.parametrize("name", ["nobody comes", *slowly(*list(ODD)[1:])])
def test_odd_houses_get_a_roster_that_runs(name, target):
    result = casino_sim.roster(small(ODD[name]), jobs=1, **target)
    summary = json.loads(json.dumps(result.summary, allow_nan=False))
    staffed = small(ODD[name] | {"staff.shifts": summary["rosters"][0]["shifts"]})
    assert casino_sim.run(staffed, jobs=1).summary == summary["summary"]


@pytest.mark.slow
def test_the_answer_does_not_depend_on_the_jobs(cli):
    line = "roster small.yaml --seated 80% --within 5 --shift-hours 2,4 --json --jobs"
    assert cli(f"{line} 1").json == cli(f"{line} 2").json


def test_an_interruption_gives_the_best_so_far_marked_as_unconfirmed(cli, folder, monkeypatch):
    def begin(bar, label, total):
        if label == "Confirming":
            raise interrupts.Interrupted

    monkeypatch.setattr(delivery.Bar, "begin", begin)
    monkeypatch.setattr(interrupts, "leave", lambda: exit(130))
    line = "roster small.yaml --seated 80% --within 5 --jobs 1"
    assert "Unconfirmed: the best roster so far has" in cli(line).out
    result = cli(f"{line} --json")
    summary = json.loads(result.out)
    assert (result.status, summary["confirmed"], summary["reached"]) == (130, False, False)
    assert summary["rosters"][0]["shifts"]
    assert not list(folder.rglob("roster.*"))


def test_a_night_that_the_season_never_reaches_gets_a_warning():
    with pytest.warns(UserWarning, match="No night of the season follows calendar.friday"):
        casino_sim.roster(small({"calendar.friday.arrivals.scale": 2}), jobs=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--seated 90%", "give both --seated and --within"),
        ("--seated 90 --within 5", "--seated: write a share from 1% to 99.9%"),
        ("--seated 90% --within -1", "--within: '-1' is negative"),
        ("--shift-hours 6,8", "--shift-hours: none fits in the 4 hours"),
        ("--shift-hours 2.1", "not in quarters of an hour"),
        ("--starts-every 1", "--starts-every: '1' is outside the limits"),
        ("--starts-every 50", "a multiple of 15"),
        ("--shift-hours 1 --starts-every 120", "no allowed shift is on duty at 21:00"),
        ("--set calendar.1=closed --set calendar.2=closed", "closed on every night"),
        ("--set nights=10000 --replications 200", "seasons that a roster may take"),
    ],
)
def test_what_cannot_be_rostered_is_refused(cli, options, message):
    result = cli(f"roster small.yaml --jobs 1 {options}")
    assert result.status == 2
    assert message in result.err


def test_no_shift_need_cover_a_time_when_nobody_comes():
    sittings = small(
        {"house.closes": "04:00", "arrivals.per_hour": {"20:00": 8, "22:00": 0, "01:00": 8}}
    )
    asked = {"seated": "80%", "within": 10, "shift_hours": 3, "starts_every": 300, "jobs": 1}
    [roster] = casino_sim.roster(sittings, **asked).summary["rosters"]
    assert [(each["from"], each["to"]) for each in roster["shifts"]] == [
        ("20:00", "23:00"),
        ("01:00", "04:00"),
    ]
    with pytest.raises(casino_sim.InputError, match="no allowed shift is on duty at 23:00"):
        casino_sim.roster(sittings.with_settings({"arrivals.per_hour": 8}), **asked)


@pytest.mark.parametrize("has_answer", [True, False])
def test_a_roster_that_the_solver_did_not_prove_least_says_so(monkeypatch, has_answer):
    solve = scipy.optimize.milp

    def stopping_early(*args, **options):
        found = solve(*args, **options)
        if "integrality" in options:
            found.update(status=4, success=False, x=found.x if has_answer else None)
        return found

    def warnings():
        summary = casino_sim.roster(small({"replications": 2}), **TARGET).summary
        assert summary["rosters"][0]["rostered_hours"] > 0
        return " ".join(summary["warnings"])

    assert "not proven least" not in warnings()
    monkeypatch.setattr(scipy.optimize, "milp", stopping_early)
    assert "not proven least" in warnings()
