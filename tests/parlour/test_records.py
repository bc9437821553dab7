"""The records of a run, and the books and series that must agree with them."""

import csv
import itertools
from collections import Counter

import numpy as np
import pytest
from matplotlib.figure import Figure

import casino_sim
from casino_sim.studies import tasks
from tests.helpers import contents, grouped, small

EVERYTHING = {"ledger": True, "visits": True, "events": True, "jobs": 1}
NIGHTS = 8
HALF_PAST = {"house.opens": "20:30", "arrivals.per_hour": 14, "gamblers.tourist.bankroll.sd": 2000}
SHIFTS = [{"to": "22:00", "croupiers": 2}, {"from": "22:15", "croupiers": 3}]


@pytest.fixture(scope="module")
def result():
    return casino_sim.run(small(HALF_PAST), **EVERYTHING)


def drawn(result, chart, label):
    ax = result.plot(chart, Figure().add_subplot())
    return next(line for line in ax.lines if line.get_label().startswith(label)).get_xydata()


def waits_of(visits):
    """When each gambler joined the queue and left it."""
    return [
        (
            v["arrival_minute"],
            v["left_minute"] if v["seated_minute"] is None else v["seated_minute"],
        )
        for v in visits
    ]


def test_littles_law_holds_between_visits_and_hours(result):
    hours = result.tables["hours"]
    visits = result.tables["visits"]
    minutes = sum(hour["minutes"] for hour in hours)
    queue = sum(hour["mean_queue"] * hour["minutes"] for hour in hours) / minutes
    rate = sum(hour["arrivals"] for hour in hours) / minutes
    wait = np.mean([end - start for start, end in waits_of(visits)])
    assert queue == pytest.approx(rate * wait)
    assert queue > 1


def test_each_hour_agrees_with_the_records(result):
    hours = result.tables["hours"]
    visits = result.tables["visits"]
    assert [hour["hour"] for hour in hours] == ["20:30", "21:00", "22:00", "23:00"]
    games = [(deck["start_minute"], deck["end_minute"]) for deck in result.tables["decks"]]
    for hour, (start, end) in zip(hours, itertools.pairwise([0, 30, 90, 150, 210]), strict=True):
        came = [visit for visit in visits if start <= visit["arrival_minute"] < end]
        assert hour["arrivals"] == len(came) / NIGHTS
        assert hour["walk_outs"] == sum(not visit["decks"] for visit in came) / NIGHTS
        assert hour["croupiers_on_duty"] == 2
        for name, spans in (("mean_queue", waits_of(visits)), ("croupiers_busy", games)):
            inside = sum(max(0, min(b, end) - max(a, start)) for a, b in spans)
            assert hour[name] == pytest.approx(inside / (end - start) / NIGHTS)


def test_overtime_counts_as_on_duty():
    result = casino_sim.run(small({"staff.shifts": SHIFTS}), **EVERYTHING)
    late = [d["end_minute"] - 120 for d in result.tables["decks"] if "shift1" in d["croupier"]]
    overtime = sum(minutes for minutes in late if minutes > 0) / NIGHTS
    assert overtime > 0
    on_duty = result.tables["hours"][2]["croupiers_on_duty"]
    assert on_duty == pytest.approx((3 * 45 + overtime) / 60)


def test_visits_agree_with_the_ledger_and_the_nights(result):
    decks = grouped(result.tables["decks"], "replication", "person")
    visits = grouped(result.tables["visits"], "replication", "night")
    for night in result.tables["nights"]:
        own = visits[night["replication"], night["night"]]
        assert [visit["gambler"] for visit in own] == list(range(1, night["arrivals"] + 1))
        causes = Counter(visit["reason"] for visit in own if visit["seated_minute"] is None)
        for cause in ("full_queue", "patience", "closing", "no_money"):
            assert causes[cause] == night[f"walked_out_{cause}"]
        for visit in own:
            played = decks[visit["replication"], visit["person"]]
            net = sum(deck["payout"] - deck["price"] for deck in played)
            assert visit["decks"] == len(played)
            assert visit["bankroll_out"] == pytest.approx(visit["bankroll_in"] + net)
            if played:
                assert visit["seated_minute"] == played[0]["start_minute"]
                assert visit["left_minute"] == played[-1]["end_minute"]


class OneDeck:
    def keep_playing(self, visit):
        return False


@pytest.mark.parametrize(
    ("kind", "reason"),
    [
        ({"quit": {"max_decks": 2}}, "max_decks"),
        ({"quit": {"max_minutes": 9}}, "max_minutes"),
        ({"quit": {"stop_loss": 60}}, "stop_loss"),
        ({"quit": {"win_goal": 5}, "strategy": "greedy"}, "win_goal"),
        ({"quit": OneDeck}, "policy"),
        ({"bankroll": 70}, "no_money"),
    ],
)
def test_a_visit_says_why_it_ended(kind, reason):
    result = casino_sim.run(small({"gamblers": {"a": {"bankroll": 10**5} | kind}}), **EVERYTHING)
    played = [visit for visit in result.tables["visits"] if visit["decks"]]
    assert {visit["reason"] for visit in played if visit["left_minute"] < 240} == {reason}
    assert {visit["reason"] for visit in played} <= {reason, "closing"}


def test_events_tell_each_night_in_order():
    result = casino_sim.run(small({"staff.shifts": SHIFTS}), **EVERYTHING)
    by_night = grouped(result.tables["events"], "run_number", "night")
    for night in result.tables["nights"]:
        events = by_night[night["replication"], night["night"]]
        at_table = {}
        assert [event["time"] for event in events] == sorted(event["time"] for event in events)
        for event in events:
            if event["event_type"] == "resource_use":
                assert at_table.setdefault(event["resource_id"], event) is event
                assert 1 <= event["resource_id"] <= 5
            elif event["event_type"] == "resource_use_end":
                assert at_table.pop(event["resource_id"])["entity_id"] == event["entity_id"]
        stories = grouped(events, "entity_id").values()
        assert {(own[0]["event"], own[-1]["event"]) for own in stories} == {("arrival", "depart")}
        balances = [event["house_balance"] for event in events if event["event"] == "game_ends"]
        assert (len(stories), len(balances)) == (night["arrivals"], night["decks_sold"])
        assert balances[-1] - night["wages"] - night["overhead"] == pytest.approx(night["balance"])


def test_the_house_win_from_each_type_is_the_money_really_paid(result):
    for (name,), decks in grouped(result.tables["decks"], "type").items():
        won = sum(d["price"] - d["payout"] for d in decks)
        kind = result.summary["gamblers"][name]
        assert kind["house_win_per_night"]["mean"] == pytest.approx(won / NIGHTS)
        assert kind["house_edge"]["mean"] == pytest.approx(won / (50 * len(decks)))


def test_bankroll_paths_follow_real_visits(result):
    decks = grouped(result.tables["decks"], "replication", "person")
    paths = []
    for visit in result.tables["visits"]:
        if visit["decks"] and visit["type"] == "tourist":
            gains = [d["payout"] - d["price"] for d in decks[visit["replication"], visit["person"]]]
            gains += [0] * (6 - len(gains))
            paths.append(list(itertools.accumulate(gains, initial=visit["bankroll_in"])))
    median = drawn(result, "gambler_bankroll:tourist", "Median")[:, 1]
    assert median == pytest.approx(np.median(paths, axis=0))

    nights = grouped(result.tables["nights"], "night").values()
    middle = [np.median([row["balance"] for row in rows]) for rows in nights]
    lowest = [min(row["lowest_balance"] for row in rows) for rows in nights]
    assert drawn(result, "house_bankroll", "Median")[:, 1] == pytest.approx([1270, *middle])
    assert drawn(result, "house_bankroll", "Lowest")[:, 1] == pytest.approx([1270, *lowest])


def test_the_convergence_series_is_the_edge_on_the_decks_sold_so_far(result):
    payouts = [deck["payout"] for deck in result.tables["decks"]]
    points = drawn(result, "edge_convergence", "Edge")
    assert len(points) > 3
    assert points[-1][0] == len(payouts)
    for sold, edge in points:
        assert edge == pytest.approx(1 - sum(payouts[: int(sold)]) / (50 * sold))


def test_the_chart_of_waits_shows_the_share_who_waited_longer(result):
    seated = [visit for visit in result.tables["visits"] if visit["decks"]]
    waits = np.array([end - start for start, end in waits_of(seated)])
    points = drawn(result, "waits", "Those who were seated")
    assert points[0][1] > 0.5
    assert points[:, 1] == pytest.approx([(waits > minutes).mean() for minutes in points[:, 0]])


@pytest.mark.slow
def test_the_files_hold_the_apis_tables_for_any_jobs(cli, folder):
    for jobs in (1, 2):
        assert cli(f"run small.yaml --ledger --visits --events --jobs {jobs} --out {jobs}").out
    assert contents("1") == contents("2")
    tables = casino_sim.run(small(), **EVERYTHING).tables
    for name in ("decks", "visits", "events", "hours"):
        with (folder / f"2/{name}.csv").open() as file:
            text = [
                {k: "" if x is None else str(x) for k, x in row.items()} for row in tables[name]
            ]
            assert list(csv.DictReader(file)) == text


def test_cutting_a_season_into_stretches_changes_nothing(result, monkeypatch):
    monkeypatch.setattr(tasks, "TASK_SECONDS", 0)
    cut = casino_sim.run(small(HALF_PAST), **EVERYTHING)
    assert (cut.summary, cut.tables) == (result.summary, result.tables)
