"""Tables and breaks, checked against the records of whole nights."""

import itertools
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim.basics.values import clock_text
from casino_sim.parlour.timetable import breaks_from, first_breaks
from casino_sim.scenario.quantities import BreakRule, ShiftPeriod
from tests.helpers import grouped, simple, small

BREAKS = {"staff.breaks": {"every_minutes": 60, "minutes": 20}}
ROUNDING = 1e-6


def run(scenario):
    return casino_sim.run(scenario, ledger=True, visits=True, events=True, jobs=1)


def spans(events, begins, ends):
    starts, stops = ([e["time"] for e in events if e["event"] == name] for name in (begins, ends))
    return list(zip(starts, stops, strict=True))


def most_at_once(times):
    changes = sorted((time, change) for span in times for time, change in zip(span, (1, -1)))  # noqa: B905
    return max(itertools.accumulate(change for _, change in changes), default=0)


@st.composite
def shifts(draw):
    start = draw(st.integers(0, 23))
    return 10 * start, 10 * draw(st.integers(start + 1, 24)), draw(st.integers(0, 5))


@settings(max_examples=40)
@given(
    roster=st.lists(shifts(), min_size=1, max_size=3),
    tables=st.none() | st.integers(1, 5),
    every=st.sampled_from([1, 7, 30, 60, 90, 300]),
    rest=st.sampled_from([1, 10, 20, 45, 300]),
    per_hour=st.sampled_from([2, 30]),
    move_seconds=st.sampled_from([0, 6]),  # With none, games end just as breaks are due.
)
def test_any_night_keeps_to_its_tables_breaks_and_wages(
    roster, tables, every, rest, per_hour, move_seconds
):
    listed = [
        {"from": clock_text(1200 + start), "to": clock_text(1200 + end), "croupiers": croupiers}
        for start, end, croupiers in roster
    ]
    changes = {
        "nights": 1,
        "replications": 1,
        "house.tables": tables,
        "staff.shifts": listed,
        "staff.breaks": {"every_minutes": every, "minutes": rest},
        "arrivals.per_hour": per_hour,
        "pace": {"shuffle_seconds": 300, "move_seconds": move_seconds},
    }
    records = run(small(changes)).tables
    by_croupier = grouped(records["events"], "resource_id")
    duties = [(start, end) for start, end, croupiers in roster for _ in range(croupiers)]
    paid = 0
    rested = 0
    for number, (start, end) in enumerate(duties, 1):
        games = spans(by_croupier[number,], "game_begins", "game_ends")
        breaks = spans(by_croupier[number,], "break_begins", "break_ends")
        assert most_at_once(games + breaks) <= 1
        assert all(start <= began < end for began, _ in games + breaks)
        for began, ended in breaks:
            is_cut = began == start or ended == end
            assert ended <= end
            assert ended - began <= rest + ROUNDING
            assert is_cut or ended - began == pytest.approx(rest)
        home = max([end, *(ended for _, ended in games)])
        times = [start, *itertools.chain(*breaks), home]
        for on, off in zip(times[::2], times[1::2], strict=True):
            last_deck = [began for began, ended in games if ended == off]
            assert min([off, *last_deck]) - on <= every + ROUNDING
        paid += home - start
        rested += sum(ended - began for began, ended in breaks)
    seated = [(v["seated_minute"], v["left_minute"]) for v in records["visits"] if v["decks"]]
    assert most_at_once(seated) <= (tables or len(seated))
    [night] = records["nights"]
    assert night["paid_minutes"] == pytest.approx(paid)
    assert night["wages"] == pytest.approx(paid / 60 * 1.25, abs=0.00501)
    assert sum(60 * hour["croupiers_resting"] for hour in records["hours"]) == pytest.approx(rested)


def resting_by_minute(roster, rule):
    return Counter(
        minute
        for period, firsts in zip(roster, first_breaks(roster, rule), strict=True)
        for first in firsts
        for span in breaks_from(first, period, rule)
        for minute in range(*span)
    )


@given(st.integers(1, 30), st.integers(1, 120), st.integers(1, 60))
def test_the_number_resting_on_a_shift_varies_by_at_most_one(croupiers, every, minutes):
    assume(480 // every * (every + minutes) >= 480 + minutes)  # It earns a whole rotation.
    resting = resting_by_minute((ShiftPeriod(30, 510, croupiers),), BreakRule(every, minutes))
    mean = croupiers * minutes / (every + minutes)
    assert all(abs(resting[minute] - mean) < 1 for minute in range(30, 510))


@given(st.integers(1, 12), st.integers(15, 720), st.integers(5, 400), st.integers(1, 60))
def test_a_shift_gets_no_more_breaks_than_it_earns_and_none_late(croupiers, length, every, minutes):
    shift, rule = ShiftPeriod(30, 30 + length, croupiers), BreakRule(every, minutes)
    [firsts] = first_breaks((shift,), rule)
    earned = length // every if length > every else 0
    assert max(len(list(breaks_from(first, shift, rule))) for first in firsts) <= earned
    assert max(firsts) <= shift.start + every


def test_a_break_that_is_not_due_within_the_shift_changes_nothing():
    short = {"house.closes": "00:00", "staff.croupiers": 5, "replications": 2}
    long_stints = {"staff.breaks": {"every_minutes": 300, "minutes": 45}}
    assert run(simple(short | long_stints)).tables["nights"] == run(simple(short)).tables["nights"]


def test_shifts_of_one_are_staggered_among_themselves():
    roster = tuple(ShiftPeriod(0, 480, 1, shift) for shift in (1, 2, 3))
    assert max(resting_by_minute(roster, BreakRule(60, 20)).values()) == 1


def test_four_who_rest_keep_three_tables_open():
    full = {"house.tables": 3, "arrivals.per_hour": 30, "nights": 1, "replications": 10}
    rested, tireless = (
        casino_sim.run(simple(full | staff, quit={"max_decks": 12}), jobs=1).summary["decks_sold"]
        for staff in (BREAKS | {"staff.croupiers": 4}, {"staff.croupiers": 3})
    )
    assert 0.93 * tireless <= rested < tireless


def test_a_gambler_keeps_the_table_through_a_break_ahead_of_the_queue():
    alone = {"staff.croupiers": 1, "arrivals.per_hour": 600, "nights": 1, "replications": 1}
    pace = {"pace": {"shuffle_seconds": 420, "move_seconds": 0}}
    records = run(small(BREAKS | alone | pace | {"gamblers": {"a": {"bankroll": 10**6}}})).tables
    assert {deck["gambler"] for deck in records["decks"]} == {1}
    began = records["decks"][0]["start_minute"]
    assert spans(records["events"], "break_begins", "break_ends")[:2] == [
        pytest.approx((began + 63, began + 83)),
        pytest.approx((began + 146, began + 166)),  # Due at 140, in spite of the late return.
    ]
    assert records["decks"][9]["start_minute"] == pytest.approx(began + 83)


def test_spare_tables_change_nothing_and_spare_croupiers_only_cost():
    plain = run(small()).tables
    assert run(small({"house.tables": 2})).tables["decks"] == plain["decks"]
    spare = run(small({"house.tables": 2, "staff.croupiers": 5})).tables
    for own, other in zip(spare["nights"], plain["nights"], strict=True):
        assert (own["takings"], own["wait_minutes"]) == (other["takings"], other["wait_minutes"])
        assert own["wages"] == pytest.approx(other["wages"] + 3 * 4 * 1.25, abs=0.011)


def test_a_night_of_the_calendar_may_change_the_breaks_or_have_none():
    calendar = {
        "tuesday": {"staff": {"breaks": {"minutes": 5}}},
        "wednesday": {"staff": {"breaks": None}},
        "thursday": {"staff": {"croupiers": 3}},
    }
    usual = {"staff.breaks": {"every_minutes": 90, "minutes": 15}}
    scenario = small(usual | {"nights": 4, "calendar": calendar})
    for each in (scenario, casino_sim.Scenario(scenario.to_dict())):
        rules = [night.breaks for night in each._settings.schedule]
        assert rules == [(90, 15), (90, 5), (60, 0), (90, 15)]


def test_breaks_of_no_length_get_a_warning():
    with pytest.warns(UserWarning, match="staff.breaks has no `minutes`, so nobody rests"):
        small({"staff.breaks.every_minutes": 90})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"house.tables": 0}, "house.tables: 0 is outside the limits"),
        ({"staff.breaks": 20}, "staff.breaks: must be a map with keys such as every_minutes"),
        ({"staff.breaks.every_minutes": 0}, "every_minutes: 0 is outside the limits"),
        (
            {
                "staff.shifts": [{"croupiers": 10_000}] * 2,
                "staff.breaks": {"every_minutes": 1, "minutes": 1},
            },
            "2,400,000 breaks a night, over the limit",
        ),
    ],
)
def test_impossible_tables_and_breaks_are_refused(changes, message):
    with pytest.raises(casino_sim.InputError, match=message):
        small(changes)
