"""A hint's figures, against the exact mean over every order of the few cards that are unseen."""

import functools
import itertools

import numpy as np

from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import game_after
from casino_sim.solitaire.strategies.advantage import TakingOver
from casino_sim.studies.coaching import hint
from tests.calibration.truth import holds
from tests.seats import dealt_again, game_of, seat_at, so_far

UNSEEN = 6


@functools.cache
def position(rules):
    """Find a game in which so few cards are unseen, and their order and the move both matter."""
    for deal in itertools.count():
        game = game_of("tips", deal, rules)
        seat = seat_at(rules, deal)
        for move in game["moves"]:
            if len(seat.game.view.unseen) == UNSEEN and len(seat.game.moves) > 1:
                first, second, *_ = hint(so_far(seat)).rated
                if first.worth.high > first.worth.mean + 0.5 and second.behind.mean:
                    return seat, game["deck"]
            seat.play(move)


@functools.cache
def exact_worth(rules, move):
    seat, deck = position(rules)
    dealer = Dealer(seat.rules)
    player = TakingOver(seat.rules, seat.paytable.pays)
    paid = []
    for order in itertools.permutations(seat.game.view.unseen):
        game_after(dealer, dealt_again(seat, deck, order).deal, [*seat.moves, move])
        paid.append(seat.paytable.pays[player.finish(dealer.tables)[0]] / 100)
    return np.mean(paid)


def few_unseen(seed):
    held = {}
    for rules in ("vegas", "classic"):
        first, second, *_ = hint(so_far(position(rules)[0]), seed).rated
        best, other = exact_worth(rules, first.move), exact_worth(rules, second.move)
        held[f"hint: a move's worth, {rules}"] = holds(vars(first.worth), best)
        held[f"hint: the gap between two moves, {rules}"] = holds(vars(second.behind), best - other)
    return held


CASES = [few_unseen]
