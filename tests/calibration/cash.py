"""Ruin and the bankroll needed under each habit, against an exact recursion where there is one."""

import functools

import numpy as np

import casino_sim
from tests.calibration.truth import chances, holds, pays
from tests.exact_ruin import KnownHouse
from tests.helpers import simple

HABITS = {"never": None, "weekly": 7, "nightly": 1}
NIGHTS = 14
DECKS = 6  # On a usual night.
USUAL = {
    "nights": NIGHTS,
    "replications": 30,
    "arrivals.per_hour": DECKS / 8,
    "staff.croupiers": 8,
    "payouts.deck_price": 80,
    "house.overhead_per_night": 40,
    "house.bankroll": 900,
}
CHANGES = {
    "a plain house": {},
    "three seasons": {"replications": 3},
    "a losing house": {"house.overhead_per_night": 250, "house.bankroll": 3000},
    "a calendar": {
        "first_night": "monday",
        "calendar": {"monday": "closed", "saturday": {"arrivals": {"scale": 4}}},
    },
    "a rare jackpot": {
        "rules.passes": 3,
        "payouts.deck_price": 45,
        "payouts.jackpot": 4000,
        "replications": 10,
    },
    "a dearer deck": {"payouts.deck_price": 85},
    "a thinner bankroll": {"house.bankroll": 800},
    "a larger crowd": {"arrivals.scale": 1.5},
}


def scenario_of(name, seed, **gambler):
    return simple(USUAL | CHANGES[name] | {"seed": seed}, **gambler)


@functools.cache
def known(name):
    terms = USUAL | CHANGES[name]
    week = [0, 1, 1, 1, 1, 4, 1] if "calendar" in terms else [terms.get("arrivals.scale", 1)] * 7
    return KnownHouse(
        terms["payouts.deck_price"] - pays(jackpot=terms.get("payouts.jackpot", 500)),
        chances(terms.get("rules.passes", "unlimited")),
        [DECKS * scale for scale in week] * (NIGHTS // 7),
        terms["house.overhead_per_night"],
    )


@functools.cache
def ruin(name, habit):
    return known(name).ruin((USUAL | CHANGES[name])["house.bankroll"], habit)


@functools.cache
def truth(name, habit):
    return ruin(name, habit), *(known(name).bankroll(share, habit) for share in (0.95, 0.99))


def claims(name, scenario, truth_for):
    cash = casino_sim.run(scenario, jobs=1).summary["cash"]
    return {
        f"cash, {name}: {figure}, {word}": holds(estimate, true)
        for word, habit in HABITS.items()
        for (figure, estimate), true in zip(cash[word].items(), truth_for(habit), strict=True)
    }


def exactly_known(seed):
    held = {}
    for name in list(CHANGES)[:5]:
        held |= claims(name, scenario_of(name, seed), functools.partial(truth, name))
    return held


@functools.cache
def truth_with_returns(habit):
    """From many seasons drawn from the chances, where half of each night's players come back."""
    luck = np.random.default_rng(0)
    seasons = 200_000
    house = known("a plain house")
    decks, balance, lowest = np.zeros((3, seasons), int)
    for night in range(1, NIGHTS + 1):
        decks = luck.poisson(DECKS, seasons) + luck.binomial(decks, 0.5)
        for deck in range(decks.max()):
            balance += luck.choice(house.gains, seasons, p=house.chances) * (deck < decks)
            lowest = np.minimum(lowest, balance)
        balance -= house.overhead
        lowest = np.minimum(lowest, balance)
        if habit and night % habit == 0:
            balance = np.minimum(balance, 0)
    return (-lowest > USUAL["house.bankroll"]).mean(), *np.quantile(-lowest, [0.95, 0.99])


def returns(seed):
    habit = dict.fromkeys(("after_gain", "after_loss"), 0.5)
    return claims("returns", scenario_of("a plain house", seed, returns=habit), truth_with_returns)


def differences(seed):
    names = ["a plain house", *list(CHANGES)[5:]]
    weekly = {"house.withdraw_every_nights": 7}
    points = {name: scenario_of(name, seed).with_settings(weekly) for name in names}
    points["no withdrawals"] = scenario_of(names[0], seed)
    truths = [*(ruin(name, 7) for name in names[1:]), ruin(names[0], None)]
    gaps = casino_sim.compare(points, jobs=1).summary["differences"]
    return {
        f"cash, difference in ruin: {gap['label']}": holds(
            gap["ruin_probability"], true - ruin(names[0], 7)
        )
        for gap, true in zip(gaps, truths, strict=True)
    }


CASES = [exactly_known, returns, differences]
