"""The decks that a gambler plays with one croupier, and the night's sales that they add up to."""

import math
from array import array

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import keyed_random
from casino_sim.basics.errors import CasinoSimError
from casino_sim.canfield.cards import DEAL_COUNT, Deal
from casino_sim.parlour.books import Sale
from casino_sim.parlour.clock import MINUTE, SECOND
from casino_sim.parlour.floor import Croupier
from casino_sim.parlour.visit import VisitState
from casino_sim.plugins.calling import PluginQuitter
from casino_sim.plugins.protocols import Visit
from casino_sim.scenario.model import Settings

_MAX_INSTANT_GAMES = 10_000


class Sittings:
    """Nothing on the floor can disturb a sitting, so each is played through when it starts.

    That spares SimPy an event for every deck. The sales are put in order of time afterwards.
    """

    def __init__(self, settings: Settings, replication: int, night: int, keep_ledger: bool) -> None:
        self._seed, self._replication, self._night = settings.seed, replication, night
        self._price, self._pays = settings.payouts.deck_price, settings.payouts.table()
        self._shuffle_seconds = settings.pace.shuffle_seconds.sampler()
        self._move_seconds = settings.pace.move_seconds.sampler()
        self._closing = settings.house.minutes_open * MINUTE
        self._ends, self._house_gains = array("d"), array("q")
        self._sales: list[Sale] | None = [] if keep_ledger else None

    def play(self, stay: VisitState, croupier: Croupier, now: int) -> tuple[int, bool]:
        """Until the gambler quits or the shift is over. Returns when, and if they want more."""
        seed, replication, night, price = self._seed, self._replication, self._night, self._price
        habits, gambler = stay.habits, stay.gambler.number
        while True:
            words = keyed_random.draw(
                keyed_random.DECK, seed, replication, night, gambler, len(stay.cards)
            )
            which_deal, shuffling, moving, quit_seed = words
            deal = Deal(which_deal % DEAL_COUNT)
            cards, moves = habits.play(deal)
            seconds = self._shuffle_seconds(shuffling) + moves * self._move_seconds(moving)
            start, now = now, now + round(seconds * SECOND)
            if now == start:
                _count_instant_game(stay)
            payout = self._pays[cards]
            stay.cards.append(cards)
            stay.net += payout - price
            self._ends.append(now)
            self._house_gains.append(price - payout)
            if self._sales is not None:
                sale = Sale(
                    replication=replication,
                    night=night,
                    gambler=gambler,
                    type=habits.name,
                    croupier=croupier.name,
                    start_minute=start / MINUTE,
                    end_minute=now / MINUTE,
                    deal=deal.number,
                    cards=cards,
                    price=price,
                    payout=payout,
                    moves=moves,
                    strategy=habits.strategy,
                )
                self._sales.append(sale)
            plays_on = now < self._closing and stay.within_limits(now, price)
            if plays_on and habits.policy:
                plays_on = self._ask_policy(stay, now, quit_seed)
            if not plays_on or now >= croupier.shift_ends:
                return now, plays_on

    def house_result(self) -> tuple[int, int]:
        """The house's gain over the night, and the lowest that it stood."""
        running = np.asarray(self._house_gains)[self._in_order()].cumsum()
        return sum(self._house_gains), int(running.min(initial=0))

    def ledger(self) -> list[Sale]:
        return [self._sales[index] for index in self._in_order()] if self._sales else []

    def _in_order(self) -> NDArray[np.intp]:
        return np.argsort(self._ends, kind="stable")

    def _ask_policy(self, stay: VisitState, now: int, seed: int) -> bool:
        assert stay.habits.policy
        stay.quitter = stay.quitter or PluginQuitter(stay.habits.policy)
        visit = Visit(
            cards=tuple(stay.cards),
            bankroll=(stay.gambler.bankroll + stay.net) / 100,
            net=stay.net / 100,
            deck_price=self._price / 100,
            minutes=(now - stay.seated) / MINUTE,
            minutes_to_closing=(self._closing - now) / MINUTE,
            _seed=seed,
        )
        return stay.quitter.keep_playing(visit)


def _count_instant_game(stay: VisitState) -> None:
    stay.instant_games += 1
    if stay.instant_games > _MAX_INSTANT_GAMES and stay.habits.max_decks == math.inf:
        raise CasinoSimError(
            f"a gambler of type {stay.habits.name!r} played {_MAX_INSTANT_GAMES:,} games that "
            "took no time, so the night might never end; set pace.shuffle_seconds above 0"
        )
