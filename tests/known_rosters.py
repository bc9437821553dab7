"""Parlours whose best roster can be found another way: by Erlang C, or by trying every one."""

import itertools
import math
from collections import Counter

import casino_sim
from casino_sim.basics.values import clock, clock_text
from tests.helpers import simple

OPENS = 20 * 60
HOURS = 4
SHIFT_HOURS = (2, 4)
SHIFTS = [(0, 2), (1, 3), (2, 4), (0, 4)]  # In hours since opening.
SHORT_NIGHT = {"house.opens": "20:00", "house.closes": "00:00"}


def by_hour(rates):
    return {clock_text(OPENS + 60 * hour): rate for hour, rate in enumerate(rates)}


def exponential_visits(rates, minutes, changes=None):
    pace = {"shuffle_seconds": {"distribution": "exponential", "mean": 60 * minutes}}
    own = {"arrivals.per_hour": by_hour(rates), "pace": pace | {"move_seconds": 0}}
    return simple(SHORT_NIGHT | own | (changes or {}))


def on_duty(croupiers):
    staffed = list(zip(SHIFTS, croupiers, strict=True))
    return [sum(n for (start, end), n in staffed if start <= hour < end) for hour in range(HOURS)]


def hours_of(croupiers):
    return sum(on_duty(croupiers))


def covers(croupiers, needed):
    return all(have >= need for have, need in zip(on_duty(croupiers), needed, strict=True))


def every_roster(most_hours):
    """As the croupiers on each of SHIFTS, fewest hours first."""
    rosters = itertools.product(range(most_hours // 2 + 1), repeat=len(SHIFTS))
    return sorted((each for each in rosters if hours_of(each) <= most_hours), key=hours_of)


def as_shifts(croupiers):
    return [
        {"from": clock_text(OPENS + 60 * start), "to": clock_text(OPENS + 60 * end), "croupiers": n}
        for (start, end), n in zip(SHIFTS, croupiers, strict=True)
        if n
    ]


def croupiers_in(shifts):
    found = {(clock(shift["from"]), clock(shift["to"])): shift["croupiers"] for shift in shifts}
    return tuple(found.get((OPENS + 60 * a, (OPENS + 60 * b) % 1440), 0) for a, b in SHIFTS)


def erlang_c(servers, load, within):
    """The share seated within so many visits' lengths."""
    if servers <= load:
        return 0
    all_busy = load**servers / math.factorial(servers) * servers / (servers - load)
    waits = all_busy / (all_busy + sum(load**n / math.factorial(n) for n in range(servers)))
    return 1 - waits * math.exp((load - servers) * within)


def exact_cover(rates, minutes, share, within):
    """The fewest hours in which Erlang C meets the target in each hour."""
    loads = [rate * minutes / 60 for rate in rates]
    needed = [
        next(n for n in itertools.count() if erlang_c(n, load, within / minutes) >= share)
        for load in loads
    ]
    rosters = every_roster(HOURS * max(needed))
    return hours_of(next(each for each in rosters if covers(each, needed)))


def seated_in_time(scenario, within, kind_of=lambda night: None):
    """From the visits of a plain run, by kind of night and clock hour."""
    opens = clock(scenario.to_dict()["house"]["opens"])
    wanting = Counter()
    in_time = Counter()
    for visit in casino_sim.run(scenario, visits=True, jobs=1).tables["visits"]:
        came = visit["arrival_minute"]
        key = kind_of(visit["night"]), clock_text(int(opens + came) // 60 * 60)
        wanting[key] += bool(visit["decks"]) or visit["reason"] != "no_money"
        in_time[key] += bool(visit["decks"]) and visit["seated_minute"] - came <= within
    return {key: in_time[key] / count for key, count in wanting.items() if count}
