"""Service by hour and by weekday, against the record of each visit."""

import statistics

import pytest

import casino_sim
from casino_sim.basics.values import WEEKDAYS
from tests.helpers import grouped, small

WEEK = {
    "nights": 9,
    "first_night": "friday",
    "staff.croupiers": 4,
    "staff.breaks": {"every_minutes": 60, "minutes": 20},
    "arrivals.per_hour": 2,
    "calendar": {
        "saturday": {"arrivals": {"per_hour": {"22:00": 60, "23:00": 0}}},
        "sun": "closed",
    },
}


@pytest.fixture(scope="module")
def result():
    return casino_sim.run(small(WEEK), visits=True, jobs=1)


def agrees_with(row, visits, nights):
    waits = [v["seated_minute"] - v["arrival_minute"] for v in visits if v["decks"]]
    walked_out = len(visits) - len(waits)
    figures = {
        "arrivals": len(visits) / nights,
        "share_waited": (walked_out + sum(map(bool, waits))) / len(visits) if visits else None,
        "share_walked_out": walked_out / len(visits) if visits else None,
        "mean_wait_minutes": statistics.fmean(waits) if waits else None,
    }
    return {name: row[name] for name in figures} == pytest.approx(figures)


def test_each_hour_of_each_weekday_agrees_with_the_visits(result):
    visits = [
        visit
        | {
            "weekday": WEEKDAYS[(visit["night"] + 3) % 7],
            "hour": f"{20 + int(visit['arrival_minute'] // 60)}:00",
        }
        for visit in result.tables["visits"]
    ]
    for row in result.tables["hours"]:
        assert agrees_with(row, grouped(visits, "hour")[row["hour"],], 32)  # Open nights.
    rows = result.tables["weekdays"]
    assert [row["weekday"] for row in rows[::4]] == list(WEEKDAYS)
    assert list(rows[0]) == ["weekday", *result.tables["hours"][0]]
    for row in rows:
        own = grouped(visits, "weekday", "hour")[row["weekday"], row["hour"]]
        assert agrees_with(row, own, 8 if row["weekday"] in ("friday", "saturday") else 4)
        assert row["croupiers_on_duty"] == (0 if row["weekday"] == "sunday" else 4)
        assert row["croupiers_resting"] == pytest.approx(row["croupiers_on_duty"] / 4, abs=0.1)


def test_the_report_names_the_worst_hour_and_the_wages(result):
    assert "Waited in the worst hour, Saturdays from 22:00" in str(result)
    wages = statistics.fmean(night["wages"] for night in result.tables["nights"])
    assert result.summary["wages_per_night"]["mean"] == pytest.approx(wages)


def test_there_are_no_weekdays_without_a_calendar():
    assert "weekdays" not in casino_sim.run(small(), jobs=1).tables
