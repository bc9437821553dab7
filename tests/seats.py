"""Games at the card table, and the same games with their unseen cards dealt again."""

import casino_sim
from casino_sim.commands.seat import Seat
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import CARD_NAMES, Deal, parse_deck
from casino_sim.studies.coaching import GameSoFar


def house(rules="classic", **settings):
    return casino_sim.Scenario({"gamblers": {"a": {}}, "rules": rules, **settings})


def seat_at(rules, deal, moves=(), **settings):
    return Seat(OneGame.of(house(rules, **settings)._settings, "main"), deal, moves)


def game_of(strategy, deal, rules="classic"):
    return casino_sim.replay(strategy, house(rules), deal=deal, jobs=1).summary["games"][0]


def moves_of(strategy, deal, rules="classic"):
    return game_of(strategy, deal, rules)["moves"]


def so_far(seat):
    return GameSoFar(seat.rules, seat.paytable, Deal(seat.deal), seat.moves)


def dealt_again(seat, deck, order):
    """The game with its unseen cards in that order. `deck` is the text of its real one."""
    unseen = iter(order)
    names = [CARD_NAMES[card] for card in parse_deck(deck)]
    other = [next(unseen) if card in order else card for card in names]
    return so_far(seat)._replace(deal=Deal(seat.deal, parse_deck(" ".join(other))))
