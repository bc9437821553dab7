"""A cheap parlour whose expected profit is known exactly, at any payout and staff.

Everyone buys one deck, nobody queues, and a game's length is exponential. So the busy croupiers
are a birth-and-death chain, whose steady state is Erlang's B formula. A night starts empty, so
the chain is solved over the night.
"""

import functools

import numpy as np
import scipy

PRICE = 50
USUAL_PER_CARD = 2
ELASTICITY = 1.5
PER_HOUR = 10
HOURS = 8
GAME_HOURS = 1 / 3
WAGE = 20
MEAN_CARDS = 11.364  # Of `greedy`; see docs/worth.md.

_USUAL = {"per_card": USUAL_PER_CARD, "jackpot": 0, "jackpot_adds_to_cards": True}
SCENARIO = {
    "nights": 5,
    "replications": 20,
    "payouts": _USUAL,
    "demand": {"usual_payouts": _USUAL},
    "house": {"max_queue": 0},
    "staff": {"croupiers": 3, "wage_per_hour": WAGE},
    "arrivals": {"per_hour": PER_HOUR},
    "pace": {
        "shuffle_seconds": {"distribution": "exponential", "mean": 3600 * GAME_HOURS},
        "move_seconds": 0,
    },
    "gamblers": {"all": {"strategy": "greedy", "quit": {"max_decks": 1}, "elasticity": ELASTICITY}},
}


@functools.cache
def profit_and_walk_outs(per_card: float, croupiers: int) -> tuple[float, float]:
    rate = PER_HOUR * (per_card / USUAL_PER_CARD) ** ELASTICITY
    size = croupiers + 1
    busy = np.arange(size)
    chain = np.diag(np.full(croupiers, rate), 1) + np.diag(busy[1:] / GAME_HOURS, -1)
    chain -= np.diag(chain.sum(axis=1))
    # The right-hand block of this exponential is the time spent in each state.
    both = scipy.linalg.expm(
        HOURS * np.block([[chain, np.eye(size)], [np.zeros((size, 2 * size))]])
    )
    at_closing = both[0, :size]
    turned_away = both[0, -1] / HOURS
    paid_hours = croupiers * HOURS + at_closing @ busy * GAME_HOURS  # Games are played out.
    margin = PRICE - per_card * MEAN_CARDS
    return rate * HOURS * (1 - turned_away) * margin - paid_hours * WAGE, turned_away
