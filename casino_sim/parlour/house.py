"""The house at work: selling decks, and paying them. Money is in cents."""

import math
from bisect import bisect

import simpy

from casino_sim.basics.errors import CasinoSimError
from casino_sim.basics.keyed_random import DECK, draw
from casino_sim.parlour.clock import SECOND
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Observer
from casino_sim.parlour.plans import Choice, SeasonPlan
from casino_sim.parlour.till import Till
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins.games import GameCache
from casino_sim.solitaire.cards import DEAL_COUNT, DECK_SIZE

_MAX_INSTANT_GAMES = 10_000
_KEYS_A_VISIT = 2**32


class House:
    def __init__(
        self,
        env: simpy.Environment,
        plan: SeasonPlan,
        till: Till,
        games: GameCache,
        report: Observer,
    ) -> None:
        self._env = env
        self._shuffling = plan.shuffle_seconds.sample
        self._till = till
        self._report = report
        self._plays = {
            choice.line: [games.play_for(spec, choice.game.rules) for spec in choice.strategies]
            for choice in plan.choices
        }

    def sell_deck(self, visit: VisitState, choice: Choice, croupier: Croupier) -> Wager:
        """Shuffle a deck and have it played, to learn how long the game will last."""
        person = visit.person
        profile = visit.profile
        now = int(self._env.now)
        index = (person.visits - 1) * _KEYS_A_VISIT + len(visit.wagers)
        seed, season, night, gambler = person.key  # A call with * is slower.
        deal_draw, shuffle_draw, pace_draw, quit_seed = draw(
            DECK, seed, season, night, gambler, index
        )
        deal = deal_draw % DEAL_COUNT
        strategy = bisect(profile.learns_after, person.decks) if profile.learns_after else 0
        cards, moves = self._plays[choice.line][strategy](deal)
        seconds = self._shuffling(shuffle_draw) + moves * profile.move_seconds.sample(pace_draw)
        if not (length := round(seconds * SECOND)):
            _count_instant_game(visit)
        wager = Wager(choice, deal, cards, moves, now, now + length, quit_seed, strategy)
        if choice.game.paytable.progressive:
            wager.jackpot_growth = self._till.jackpots[choice.game.name].feed()
        visit.in_play = wager
        self._report.deck_sold(visit, croupier, wager)
        return wager

    def pay(self, visit: VisitState, croupier: Croupier, wager: Wager) -> None:
        """Book a deck's price, its part of the jackpot and its payout together."""
        till = self._till
        person = visit.person
        choice = wager.choice
        wager.payout = choice.game.paytable.pays[wager.cards]
        if wager.cards == DECK_SIZE:
            grown = till.jackpots[choice.game.name].empty()
            wager.payout += grown
            wager.jackpot_growth -= grown
            person.jackpots += 1
        till.settle(choice.price, wager.payout)
        if wager.jackpot_growth:
            till.post("jackpot_growth", wager.jackpot_growth)
        gain = wager.payout - choice.price
        visit.net += gain
        visit.wagers.append(wager)
        visit.in_play = None
        person.net += gain
        person.decks += 1
        person.cards += wager.cards
        self._report.deck_paid(visit, croupier, wager, till.balance)


def _count_instant_game(visit: VisitState) -> None:
    visit.instant_games += 1
    if visit.instant_games > _MAX_INSTANT_GAMES and visit.max_decks == math.inf:
        raise CasinoSimError(
            f"a gambler of type {visit.profile.name!r} played {_MAX_INSTANT_GAMES:,} games that "
            "took no time, so the night might never end; set pace.shuffle_seconds above 0"
        )
