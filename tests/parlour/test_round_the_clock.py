"""A house that never closes."""

import itertools
import pickle
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim.parlour.clock import DAY, HOUR, MINUTE
from casino_sim.parlour.croupier import Duty
from casino_sim.parlour.events import Observer
from casino_sim.parlour.plans import plan_season
from casino_sim.parlour.season import Season
from casino_sim.plugins.games import GameCache
from casino_sim.studies import tasks
from tests.helpers import simple

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ALL_DAY = {"house.opens": "06:00", "house.closes": "06:00"}
EXPONENTIAL = {"shuffle_seconds": {"distribution": "exponential", "mean": 900}, "move_seconds": 0}


def run(scenario, **options):
    return casino_sim.run(scenario, jobs=1, **options)


@pytest.mark.slow
def test_every_hour_agrees_with_erlang_c():
    queue = {"staff.croupiers": 4, "arrivals.per_hour": 12, "pace": EXPONENTIAL}
    result = run(simple(ALL_DAY | queue | {"nights": 100, "replications": 20}))
    for hour in result.tables["hours"]:
        for figure, truth in (("share_waited", 0.5094), ("mean_wait_minutes", 7.64)):
            width = hour[f"{figure}_high"] - hour[f"{figure}_low"]
            assert abs(hour[figure] - truth) < width < 0.6 * truth, hour["hour"]


def test_nobody_is_turned_away_until_a_closed_day_or_the_seasons_end():
    crowded = {"staff.croupiers": 3, "arrivals.per_hour": 13, "pace": EXPONENTIAL}
    week = {"nights": 6, "replications": 3, "calendar": {4: "closed"}}
    result = run(simple(ALL_DAY | crowded | week), visits=True, ledger=True)
    assert result.summary["trend"] is None  # A queue is soon forgotten.
    visits = result.tables["visits"]
    turned_away = [visit for visit in visits if not visit["decks"]]
    closings = {visit["night"] + visit["left_minute"] / 1440 for visit in turned_away}
    assert sorted(closings) == [4, 7]
    assert any(visit["arrival_minute"] < 1440 < (visit["seated_minute"] or 0) for visit in visits)
    assert any(deck["start_minute"] < 0 for deck in result.tables["decks"])
    for night in result.tables["nights"]:
        when = night["replication"], night["night"]
        assert night["arrivals"] == sum((v["replication"], v["night"]) == when for v in visits)
        assert night["takings"] == 50 * night["decks_sold"]


def test_the_last_rate_of_arrival_runs_on_past_the_days_end():
    rates = {
        "house.opens": "00:00",
        "house.closes": "00:00",
        "arrivals.per_hour": {"02:00": 0, "22:00": 10},
    }
    hours = run(simple(rates)).tables["hours"]
    assert [hour["hour"] for hour in hours if hour["arrivals"]] == [
        "00:00",
        "01:00",
        "22:00",
        "23:00",
    ]


class Counting:
    """It keeps a note of its own, which must last across a day's end."""

    def __init__(self):
        self.asked = []

    def keep_playing(self, visit):
        self.asked.append(visit.bankroll)
        assert len(self.asked) == len(visit.cards)
        return len(self.asked) < 30


def test_results_do_not_depend_on_where_a_season_is_cut(monkeypatch):
    changes = {"nights": 4, "replications": 2, "arrivals.per_hour": 0.5, "staff.croupiers": 2}
    scenario = simple(ALL_DAY | changes, quit=Counting, returns={"after_loss": 0.5})
    records = {"ledger": True, "visits": True, "events": True}
    whole = run(scenario, **records)
    assert {visit["decks"] for visit in whole.tables["visits"] if visit["reason"] == "policy"} == {
        30
    }
    monkeypatch.setattr(tasks, "TASK_SECONDS", 0)
    cut = run(scenario, **records)
    assert cut.summary == whole.summary
    assert all(cut.tables[name] == whole.tables[name] for name in whole.tables)


class Watcher(Observer):
    """Checks each report against those before it."""

    def __init__(self, plan):
        self.plan = plan
        self.inside = {}  # Each gambler's priority.
        self.queue = set()
        self.seated = set()
        self.dealing = {}  # By gambler.
        self.decks = defaultdict(list)  # By the croupier's name.
        self.resting = set()
        self.paid_time = self.overtime = self.rostered = 0

    def opened(self, opening):
        self.rostered += opening.plan.rostered_minutes * MINUTE
        assert {visit.gambler for visit in opening.still_there} == self.inside.keys()

    def arrived(self, visit):
        assert visit.gambler not in self.inside
        self.inside[visit.gambler] = visit.profile.priority

    def joined_queue(self, visit, now):
        if visit.seated is None:
            self.queue.add(visit.gambler)

    def left_queue(self, visit, now):
        if now % DAY:  # Otherwise they wait on, or the house closes.
            self.queue.discard(visit.gambler)

    def first_seated(self, visit, now):
        assert visit.gambler not in self.seated
        self.queue.discard(visit.gambler)
        assert all(self.inside[other] <= visit.profile.priority for other in self.queue)
        assert visit.patience is None or now - visit.arrives <= visit.patience
        self.seated.add(visit.gambler)
        assert len(self.seated) <= self.plan.tables

    def deck_sold(self, visit, croupier, wager):
        assert visit.gambler not in self.dealing
        assert croupier.duty is Duty.ON_THE_FLOOR
        assert croupier.shift_starts <= wager.starts < croupier.shift_ends
        self.dealing[visit.gambler] = wager.deal, wager.ends

    def deck_paid(self, visit, croupier, wager, balance):
        assert self.dealing.pop(visit.gambler) == (wager.deal, wager.ends)
        ends = min(wager.ends, croupier.shift_ends)  # Overtime may meet that seat's next shift.
        self.decks[croupier.name].append((wager.starts, ends))
        self.overtime += max(0, wager.ends - croupier.shift_ends)

    def left(self, visit, reason, now):
        assert visit.gambler not in self.dealing
        del self.inside[visit.gambler]
        self.queue.discard(visit.gambler)
        self.seated.discard(visit.gambler)

    def closed(self, closing):
        self.paid_time += closing.paid_time
        assert closing.entries["wages"] == pytest.approx(125 * closing.paid_time / HOUR, abs=0.51)


TIMES = st.sampled_from(["06:00", "06:10", "14:00", "22:00", "05:50"])
SHIFTS = st.lists(
    st.fixed_dictionaries({"from": TIMES, "to": TIMES, "croupiers": st.integers(1, 3)}),
    min_size=1,
    max_size=3,
)
BREAKS = st.sampled_from([{}, {"minutes": 20}, {"every_minutes": 95, "minutes": 35}])


@settings(max_examples=40, deadline=None)
@given(
    shifts=SHIFTS,
    breaks=BREAKS,
    other_breaks=BREAKS,
    tables=st.none() | st.integers(1, 3),
    max_queue=st.none() | st.integers(0, 4),
    is_closed=st.booleans(),
    seed=st.integers(0, 1000),
)
def test_nobody_is_lost_served_twice_or_passed_over_and_wages_add_up(
    shifts, breaks, other_breaks, tables, max_queue, is_closed, seed
):
    rich = {"game": "dear", "priority": 2, "patience_minutes": 40, "bankroll": 2000}
    changes = {
        "seed": seed,
        "nights": 4,
        "staff": {"shifts": shifts, "breaks": breaks},
        "house.tables": tables,
        "house.max_queue": max_queue,
        "house.bars": {"net_win": 400},
        "arrivals.per_hour": 2,
        "pace": EXPONENTIAL,
        "calendar": {3: "closed" if is_closed else {"staff": {"breaks": other_breaks}}},
        "games": {"dear": {"payouts": {"deck_price": 100, "progressive": 0.1}}},
        "gamblers.rich": rich | {"quit": {"max_minutes": 90}, "returns": {"after_loss": 0.4}},
    }
    plan = plan_season(simple(ALL_DAY | changes, quit={"max_decks": 3})._settings, {})
    season = Season(plan, 1)
    watcher = Watcher(plan)
    while not season.is_over:
        season.play_night(GameCache(), watcher)
        season = pickle.loads(pickle.dumps(season))
    assert not watcher.inside
    assert watcher.paid_time == watcher.rostered + watcher.overtime
    for decks in watcher.decks.values():
        assert all(one[1] <= later[0] for one, later in itertools.pairwise(sorted(decks)))


def test_a_shift_that_runs_past_the_days_end_keeps_its_rhythm_of_breaks():
    staff = {
        "shifts": [{"from": "22:00", "to": "14:00", "croupiers": 1}, {"croupiers": 1}],
        "breaks": {"every_minutes": 95, "minutes": 35},
    }
    quiet = {"staff": staff, "arrivals.per_hour": 0, "nights": 3, "replications": 1}
    resting = defaultdict(set)
    for event in run(simple(ALL_DAY | quiet), events=True).tables["events"]:
        minute = round(1440 * (event["night"] - 1) + event["time"])
        resting[event["resource_id"]] ^= {minute}  # A break's two parts join up.
    gaps = {seat: np.diff(sorted(times)).tolist() for seat, times in resting.items()}
    assert set(gaps[2][1:-1]) == {35, 95}
    assert sum(gap not in (35, 95) for gap in gaps[1][1:-1]) <= 2 * 3  # Between its shifts.


@pytest.mark.parametrize(
    ("opens", "closes", "rates"),
    [
        ("06:00", "04:00", {"06:00": 1, "10:00": 2, "19:00": 6, "01:00": 1}),
        ("04:00", "12:00", {"04:00": 1, "10:00": 2}),
        ("20:00", "02:00", {"20:00": 6, "01:00": 1}),
    ],
)
def test_shorter_hours_keep_the_rates_that_ran_round_the_clock(opens, closes, rates):
    all_day = simple(ALL_DAY | {"arrivals.per_hour": {"10:00": 2, "19:00": 6, "01:00": 1}})
    shorter = casino_sim.Scenario(all_day.to_dict()).with_settings(
        {"house.opens": opens, "house.closes": closes}
    )
    assert shorter.to_dict()["arrivals"]["per_hour"] == rates


def test_nobody_waits_or_plays_for_more_than_twelve_hours_unless_the_scenario_says_so():
    def longest(**gambler):
        changes = {"nights": 5, "replications": 2, "staff.croupiers": 1, "arrivals.per_hour": 1}
        changes["pace"] = {"shuffle_seconds": 600, "move_seconds": 0}
        result = run(simple(ALL_DAY | changes, **{"quit": {}} | gambler), visits=True)
        assert result.plot("waits")
        visits = result.tables["visits"]
        waits = [(x["seated_minute"] or x["left_minute"]) - x["arrival_minute"] for x in visits]
        stays = [x["left_minute"] - x["seated_minute"] for x in visits if x["decks"]]
        return round(max(waits) / 60), round(max(stays) / 60)

    assert longest() == (12, 12)
    assert longest(patience_minutes=90 * 60, quit={"max_minutes": 30 * 60}) == (90, 30)


MIDNIGHT = {"house.opens": "00:00", "house.closes": "00:00"}


def on_duty_at_three(changes):
    """The croupiers who deal at 03:00 on each day from Monday, with work enough for them all."""
    busy = {"nights": 8, "replications": 1, "arrivals.per_hour": 60, "staff.croupiers": 1}
    busy["pace"] = {"shuffle_seconds": 600, "move_seconds": 0}
    result = run(simple(MIDNIGHT | busy | changes, patience_minutes=15), ledger=True)
    decks = [x for x in result.tables["decks"] if x["start_minute"] <= 180 < x["end_minute"]]
    return [sum(deck["night"] == night for deck in decks) for night in range(1, 9)]


def test_a_shift_that_passes_the_days_end_goes_on_into_the_next_day():
    late = {
        "staff": {"shifts": [{"croupiers": 1}, {"from": "22:00", "to": "06:00", "croupiers": 3}]}
    }
    assert on_duty_at_three({"calendar": {"friday": late}}) == [1, 1, 1, 1, 1, 4, 1, 1]
    assert on_duty_at_three({"calendar": {"sunday": late}}) == [4, 1, 1, 1, 1, 1, 1, 4]
    closed = {"friday": late, "saturday": "closed"}
    assert on_duty_at_three({"calendar": closed}) == [1, 1, 1, 1, 1, 0, 1, 1]


def test_a_roster_may_cross_the_days_end():
    changes = {"nights": 4, "replications": 8, "staff.croupiers": 2}
    changes["arrivals.per_hour"] = {"04:00": 0, "20:00": 3}
    changes["pace"] = {"shuffle_seconds": 600, "move_seconds": 0}
    found = casino_sim.roster(
        simple(MIDNIGHT | changes), seated="90%", within=15, shift_hours=8, jobs=1
    )
    [roster] = found.summary["rosters"]
    assert roster["shifts"] == [{"from": "20:00", "to": "04:00", "croupiers": 2}]
    assert roster["rostered_hours"] == 16


def test_a_house_that_closes_for_a_minute_is_told_how_never_to_close():
    def warnings(closes):
        changes = MIDNIGHT | {"house.closes": closes, "nights": 1, "replications": 1}
        return " ".join(run(simple(changes)).summary["warnings"])

    assert "give house.closes the same time as house.opens" in warnings("23:59")
    assert "house.closes" not in warnings("23:00") + warnings("00:00")
