"""The figures of `par` and `design`."""

import numpy as np

import casino_sim
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.par import break_even_jackpot, limits_of
from tests.calibration.truth import CARDS, chances, holds, pays
from tests.helpers import BANDS

# One pass of three cards a turn, so that every player and the solver is done in a moment.
QUICK = {
    "rules": {"passes": 1},
    "payouts": {"deck_price": 10, "table": {2: 5, 5: 15, 9: 60, 52: 500}},
}


def returns_of(table):
    return np.array([max([0, *(table[at] for at in table if int(at) <= n)]) for n in CARDS]) / 10


def designed_table(seed):
    options = {"edge": "3%", "against": "greedy", "round": 0.05, "deals": 100, "jobs": 1}
    found = casino_sim.design(QUICK | {"seed": seed}, **options).summary
    returns = returns_of(found["table"])
    greedy = found["par"]["players"][1]
    return {
        "design: the edge is at least that asked": 1 - chances(1) @ returns >= 0.03,
        "design: the edge on fresh deals": holds(found["house_edge"], 1 - chances(1) @ returns),
        "par: hit frequency": holds(greedy["hit_frequency"], chances(1) @ (returns > 0)),
    }


def limits(seed):
    """Drawn games, with a top award that 20,000 deals show some twenty times."""
    draws = np.random.default_rng(seed)
    returns = returns_of(BANDS)
    measured = Outcomes.alone(draws.multinomial(20_000, chances(3)))
    return {
        f"par: 95% limits, {each.decks:,} decks": each.low
        <= draws.multinomial(each.decks, chances(3)) @ returns / each.decks
        <= each.high
        for each in limits_of(measured, returns, 0.95)[::2]
    }


def break_even(seed):
    """Drawn games, of which two are won on average."""
    terms = Payouts(progressive=0.05).paytable
    games = Outcomes.alone(np.random.default_rng(seed).multinomial(2000, chances(3)))
    truth = (50 - chances(3) @ pays(jackpot=0)) / chances(3)[-1]
    return {"par: break-even jackpot": holds(vars(break_even_jackpot(games, terms)), truth)}


CASES = [designed_table, limits, break_even]
