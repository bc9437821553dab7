"""The house at work: selling decks, paying them, and meeting its costs. Money is in cents."""

import math
from dataclasses import dataclass

import simpy

from casino_sim.basics.errors import CasinoSimError
from casino_sim.basics.keyed_random import DECK, draw
from casino_sim.canfield.cards import DEAL_COUNT
from casino_sim.parlour.clock import HOUR, SECOND
from casino_sim.parlour.events import Croupier, Observer
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.visit import Deck, VisitState

_MAX_INSTANT_GAMES = 10_000


@dataclass(slots=True)
class Till:
    """The house's money, which lasts from night to night."""

    balance: int


class House:
    def __init__(
        self,
        env: simpy.Environment,
        plan: SeasonPlan,
        till: Till,
        games: GameCache,
        report: Observer,
    ) -> None:
        self._env, self._plan, self._till, self._report = env, plan, till, report
        self._pays, self.deck_price = plan.paytable.pays, plan.paytable.deck_price
        self._plays = {
            profile.index: games.play_for(profile.strategy, plan.rules)
            for profile in plan.profiles
            if profile.share
        }

    def sell_deck(self, visit: VisitState, croupier: Croupier) -> Deck:
        """Shuffle a deck and have it played, to learn how long the game will last."""
        plan, now = self._plan, int(self._env.now)
        deal_draw, shuffle_draw, pace_draw, quit_seed = draw(DECK, *visit.key, len(visit.decks))
        deal = deal_draw % DEAL_COUNT
        cards, moves = self._plays[visit.profile.index](deal)
        shuffling = plan.shuffle_seconds.sample(shuffle_draw)
        length = round((shuffling + moves * plan.move_seconds.sample(pace_draw)) * SECOND)
        if not length:
            _count_instant_game(visit)
        deck = Deck(deal, cards, moves, now, now + length, quit_seed)
        self._report.deck_sold(visit, croupier, deck)
        return deck

    def pay(self, visit: VisitState, croupier: Croupier, deck: Deck) -> None:
        """Book a deck's price and its payout together."""
        deck.payout = self._pays[deck.cards]
        gain = deck.payout - self.deck_price
        visit.net += gain
        visit.decks.append(deck)
        self._till.balance -= gain
        self._report.deck_paid(visit, croupier, deck, self._till.balance)

    def pay_costs(self, paid_time: int) -> None:
        wages = (paid_time * self._plan.wage_per_hour + HOUR // 2) // HOUR  # To the nearest cent.
        self._till.balance -= wages + self._plan.overhead
        self._report.closed(paid_time, wages, self._plan.overhead, self._till.balance)


def _count_instant_game(visit: VisitState) -> None:
    visit.instant_games += 1
    if visit.instant_games > _MAX_INSTANT_GAMES and visit.profile.max_decks == math.inf:
        raise CasinoSimError(
            f"a gambler of type {visit.profile.name!r} played {_MAX_INSTANT_GAMES:,} games that "
            "took no time, so the night might never end; set pace.shuffle_seconds above 0"
        )
