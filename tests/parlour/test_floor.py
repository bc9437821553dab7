import itertools
from collections import defaultdict
from decimal import Decimal

import pytest
import simpy

import casino_sim
from casino_sim import CasinoSimError, Scenario
from casino_sim.parlour import clock
from casino_sim.parlour.croupier import croupiers_of
from casino_sim.parlour.crowd import Crowd
from casino_sim.parlour.events import Observer
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.plans import plan_season
from casino_sim.parlour.room import Room
from casino_sim.parlour.visit import VisitState
from casino_sim.scenario.quantities import BreakRule, NightPlan, ShiftPeriod
from tests.helpers import agrees, grouped, simple, small

SHIFTS = [
    {"from": "20:00", "to": "21:30", "croupiers": 2},
    {"from": "21:00", "to": "23:00", "croupiers": 1},
    {"from": "23:10", "to": "00:00", "croupiers": 1},
]
BUSY = {"staff.shifts": SHIFTS, "arrivals.per_hour": 20, "staff.wage_per_hour": 1.37}
TEN_MINUTE_GAMES = {"pace": {"shuffle_seconds": 600, "move_seconds": 0}}


def run(changes=None):
    return casino_sim.run(small(changes), ledger=True, jobs=1)


def visits(result):
    return grouped(result.tables["decks"], "replication", "night", "gambler")


def erlang(patience):
    """12 arrivals an hour, 15 minutes' service and 4 croupiers, sixty times as fast."""
    service = {"distribution": "exponential", "mean": 15}
    scenario = {
        "nights": 1,
        "replications": 30,
        "staff": {"croupiers": 4},
        "arrivals": {"per_hour": 720},
        "pace": {"shuffle_seconds": service, "move_seconds": 0},
        "gamblers": {"all": {"patience_minutes": patience, "quit": {"max_decks": 1}}},
    }
    return casino_sim.run(Scenario(scenario), jobs=1).summary


@pytest.mark.slow
def test_erlang_c():
    summary = erlang(None)
    assert agrees(summary["share_waited"], 0.5094)
    assert agrees(summary["mean_wait_minutes"], 7.64 / 60)
    assert agrees(summary["utilisation"], 0.75)


@pytest.mark.slow
def test_erlang_a():
    summary = erlang({"distribution": "exponential", "mean": 10 / 60})
    assert agrees(summary["share_waited"], 0.3297)
    assert agrees(summary["share_walked_out"], 0.1221)
    assert agrees(summary["mean_wait_minutes"], 0.913 / 60)
    assert agrees(summary["utilisation"], 0.6584)


@pytest.mark.slow
def test_shifts_a_rush_and_walk_outs_match_ciw():
    """Ciw 3.2.7 over 300 nights: 15.5 ± 0.5% walk out, and the served wait 5.80 ± 0.13 minutes."""
    shifts = [("20:00", "22:30", 2), ("22:30", "01:00", 5), ("01:00", "04:00", 3)]
    service = {"distribution": "uniform", "low": 120, "high": 600}
    patience = {"distribution": "uniform", "low": 5, "high": 25}
    scenario = {
        "nights": 5,
        "replications": 60,
        "staff": {"shifts": [{"from": a, "to": b, "croupiers": n} for a, b, n in shifts]},
        "arrivals": {"per_hour": {"20:00": 20, "22:00": 50, "02:00": 0}},
        "pace": {"shuffle_seconds": service, "move_seconds": 0},
        "gamblers": {"all": {"patience_minutes": patience, "quit": {"max_decks": 1}}},
    }
    summary = casino_sim.run(Scenario(scenario), jobs=1).summary
    assert agrees(summary["share_walked_out"], 0.155, 0.005)
    assert agrees(summary["mean_wait_minutes"], 5.80, 0.13)


def test_arrivals_follow_the_rate_and_no_rush_is_skipped():
    settings = small({"arrivals.per_hour": {"21:00": 0.1, "22:00": 600, "22:10": 0}})._settings
    crowds = (Crowd(plan_season(settings, {}), season) for season in range(300))
    nights = [
        [visit.arrives / clock.MINUTE for visit in crowd.arrivals(1, [1, 1])] for crowd in crowds
    ]
    rush = [sum(120 <= minute < 130 for minute in night) for night in nights]
    mean = sum(rush) / 300
    assert mean == pytest.approx(100, abs=4 * (100 / 300) ** 0.5)
    assert sum((count - mean) ** 2 for count in rush) / 299 == pytest.approx(100, rel=0.33)
    assert all(60 <= minute < 130 for night in nights for minute in night)


@pytest.mark.parametrize("changes", [{}, BUSY, {"payouts.per_card": 5.37, "house.max_queue": 0}])
def test_the_books_balance(changes):
    result = run({"gamblers.tourist.bankroll.sd": 3000} | changes)
    sales = grouped(result.tables["decks"], "replication", "night")
    profit = 0
    for night in result.tables["nights"]:
        own = sales[night["replication"], night["night"]]
        takings = sum(Decimal(str(sale["price"])) - Decimal(str(sale["payout"])) for sale in own)
        costs = Decimal(str(night["wages"])) + Decimal(str(night["overhead"]))
        assert takings - costs == Decimal(str(night["profit"]))
        assert night["arrivals"] == night["played"] + night["walked_out"]
        assert night["played"] == len({sale["gambler"] for sale in own})
        busy = sum(sale["end_minute"] - sale["start_minute"] for sale in own)
        assert busy == pytest.approx(night["busy_minutes"])
        assert night["busy_minutes"] <= night["paid_minutes"]
        profit += takings - costs
    assert result.summary["profit_per_night"]["mean"] == pytest.approx(float(profit) / 8, abs=1e-9)
    assert sum(night["walked_out_no_money"] for night in result.tables["nights"]) > 0


def test_shifts_overtime_and_closing():
    result = run(BUSY)
    ends = {"shift1": 90, "shift2": 180, "shift3": 240}
    starts = {"shift1": 0, "shift2": 60, "shift3": 190}
    overtime = defaultdict(float)
    by_croupier = grouped(result.tables["decks"], "replication", "night", "croupier")
    for (*night, croupier), sales in by_croupier.items():
        shift = croupier.split("-")[0]
        assert all(starts[shift] <= sale["start_minute"] < ends[shift] for sale in sales)
        assert all(a["end_minute"] <= b["start_minute"] for a, b in itertools.pairwise(sales))
        overtime[tuple(night)] += max(0, sales[-1]["end_minute"] - ends[shift])
    assert all(overtime.values())
    for night in result.tables["nights"]:
        paid = 2 * 90 + 120 + 50 + overtime[night["replication"], night["night"]]
        assert night["paid_minutes"] == pytest.approx(paid)
        assert night["wages"] == pytest.approx(paid / 60 * 1.37, abs=0.00501)


def test_a_gambler_whose_croupier_leaves_goes_to_the_head_of_the_queue():
    shifts = [{"to": "21:00", "croupiers": 1}, {"from": "22:00", "croupiers": 1}]
    only = {"stayer": {"bankroll": 10**6}}
    result = run(TEN_MINUTE_GAMES | BUSY | {"staff.shifts": shifts, "gamblers": only})
    assert {sale["gambler"] for sale in result.tables["decks"]} == {1}
    # The second croupier's twelfth game ends at closing exactly, and closing comes first.
    assert max(sale["end_minute"] for sale in result.tables["decks"]) == 240
    assert all(night["walked_out_closing"] == 3 for night in result.tables["nights"])


def test_the_queue_is_first_come_first_served():
    result = run({"arrivals.per_hour": 30, "house.max_queue": None})
    for sales in grouped(result.tables["decks"], "replication", "night").values():
        seated = {key: own[0]["start_minute"] for key, own in grouped(sales, "gambler").items()}
        assert sorted(seated, key=seated.get) == sorted(seated)


def test_a_croupier_freed_as_patience_ends_is_taken():
    env = simpy.Environment()
    plan = plan_season(simple({"house.tables": 3})._settings, {})
    floor = Floor(env, Room(plan), 60 * clock.MINUTE, Observer(), may_return=None)
    for croupier in croupiers_of(NightPlan([], 1, [ShiftPeriod(0, 60, 2)], 0, BreakRule()), 0):
        floor.begin_stint(croupier)
    env.run(until=1)
    first, second, third = (
        VisitState(None, plan.profiles[0], 1, 10**6, 10, 1, clock.NEVER, False) for _ in range(3)
    )
    assert all(map(floor.admit, (first, second, third)))
    call = floor.call_for(third)
    game_ends = clock.PriorityTimeout(env, third.patience, clock.GAME_ENDS)
    game_ends.callbacks.append(lambda _: floor.release(second.croupier))
    env.run(until=100)
    assert call.value is second.croupier
    floor.release(second.croupier)
    floor.release(first.croupier)
    floor.change_croupier(third, gone=first.croupier)
    assert third.croupier is second.croupier  # The longest idle.


@pytest.mark.parametrize(
    ("rule", "is_over"),
    [
        ({"max_decks": 3}, lambda decks, net, minutes: decks >= 3),
        ({"stop_loss": 60}, lambda decks, net, minutes: net <= -60),
        ({"win_goal": 10}, lambda decks, net, minutes: net >= 10),
        ({"max_minutes": 30}, lambda decks, net, minutes: minutes >= 30 - 1e-6),
        ({}, lambda decks, net, minutes: False),
    ],
)
def test_a_visit_ends_exactly_when_its_rule_or_money_says(rule, is_over):
    only = {"one": {"bankroll": 200, "strategy": "greedy", "quit": rule}}
    for sales in visits(run(TEN_MINUTE_GAMES | {"gamblers": only, "staff.croupiers": 9})).values():
        net = 0
        for decks, sale in enumerate(sales, 1):
            net += sale["payout"] - sale["price"]
            minutes = sale["end_minute"] - sales[0]["start_minute"]
            leaves = is_over(decks, net, minutes) or 200 + net < 50 or sale["end_minute"] >= 240
            assert leaves == (sale is sales[-1])


@pytest.mark.parametrize("changes", [{"payouts.per_card": 9}, {"staff.croupiers": 5}])
def test_payouts_and_staffing_leave_arrivals_and_decks_alone(changes):
    before = run()
    after = run(changes)
    assert [n["arrivals"] for n in before.tables["nights"]] == [
        n["arrivals"] for n in after.tables["nights"]
    ]
    assert before.tables["decks"] != after.tables["decks"]
    old = visits(before)
    new = visits(after)
    assert len(old.keys() & new.keys()) > 50
    for key in old.keys() & new.keys():
        for a, b in zip(old[key], new[key], strict=False):
            assert (a["type"], a["deal"], a["cards"]) == (b["type"], b["deal"], b["cards"])


def test_ruin_counts_a_fall_within_a_night():
    regulars = {"gamblers.regular.share": 40, "replications": 30, "house.bankroll": 150}
    result = run(regulars | {"gamblers.regular.returns.after_gain": 0.1})  # So seasons count whole.
    falls = []
    sales = grouped(result.tables["decks"], "replication", "night")
    for nights in grouped(result.tables["nights"], "replication").values():
        moves = []
        for night in nights:
            moves += [s["price"] - s["payout"] for s in sales[night["replication"], night["night"]]]
            moves.append(-night["wages"] - night["overhead"])
        falls.append(-min(itertools.accumulate(moves, initial=0)))
    assert 0 < result.summary["ruin_probability"]["mean"] == sum(f > 150 for f in falls) / 30 < 1
    assert result.summary["bankroll_for_95_percent"]["mean"] == pytest.approx(sorted(falls)[28])


def test_any_ledger_row_replays():
    for sale in run().tables["decks"][::40]:
        [game] = casino_sim.replay(sale["strategy"], deal=sale["deal"]).summary["games"]
        assert (game["cards"], len(game["moves"])) == (sale["cards"], sale["moves"])


def test_the_jackpot_can_add_to_the_cards():
    result = run({"payouts.jackpot_adds_to_cards": True, "gamblers.regular.share": 900})
    assert {sale["payout"] for sale in result.tables["decks"] if sale["cards"] == 52} == {760}


def test_what_was_never_seen_gets_an_upper_bound():
    summary = run({"staff.croupiers": 50, "house.bankroll": 10**6, "rules.passes": 1}).summary
    never = ["share_waited", "share_walked_out", "mean_wait_minutes", "ruin_probability"]
    for estimate in [*map(summary.get, never), summary["gamblers"]["tourist"]["win_rate"]]:
        assert estimate["mean"] == estimate["low"] == 0 < estimate["high"]


class Resigner:
    def choose(self, view, moves):
        return casino_sim.RESIGN


def test_games_that_take_no_time_cannot_loop():
    instant = {"pace": {"shuffle_seconds": 0, "move_seconds": 0}}
    assert run(instant).summary["utilisation"]["mean"] == 0
    with pytest.raises(casino_sim.InputError, match="no time"):
        small(instant | {"gamblers.regular.quit": None})
    endless = {"pace.shuffle_seconds": 0, "payouts.deck_price": 0}
    with pytest.raises(CasinoSimError, match="no time"):
        run(endless | {"gamblers": {"idler": {"strategy": Resigner}}})
