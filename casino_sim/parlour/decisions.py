"""What is decided between decks: whether a gambler is barred or quits, and what they play next."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from casino_sim.basics.keyed_random import BETTING, DOORMAN, draw
from casino_sim.parlour.clock import DAY, MINUTE
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.plans import BarringPolicy, Choice, SeasonPlan
from casino_sim.parlour.till import Till
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins import loading
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.policy import YES_OR_NO, Policy, Question
from casino_sim.plugins.protocols import Guest, Offer, Visit
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.betting import BETTING_SYSTEMS

_DIGITS_OF_APPEAL = 12  # So that one game at two stakes is a tie, whatever the rounding.


class Decisions:
    def __init__(
        self, plan: SeasonPlan, night: int, floor: Floor, till: Till, games: GameCache
    ) -> None:
        self._night = night
        self._closing = plan.next_closings[night - 1]
        self._never_closes = plan.night_length == DAY
        self._bars = plan.bars
        self._floor = floor
        self._jackpots = till.jackpots
        self._games = games

    def game_for(self, visit: VisitState) -> Choice:
        """Pick the next deck's game, for a gambler who can pay for at least one.

        One who cannot pay for their pick takes the nearest earlier one in their list that they
        can, or else the first later one.
        """
        choices = visit.profile.choices
        if len(choices) == 1:
            return choices[0]
        place = self._wanted(visit, choices)
        in_order = (*choices[place::-1], *choices[place + 1 :])
        return next(choice for choice in in_order if choice.price <= visit.purse)

    def reason_to_leave(self, visit: VisitState, wager: Wager) -> str | None:
        """Decide whether a gambler who has just been paid leaves.

        Returns the reason, such as `barred`, or None if they want another deck.
        """
        if self._bars and self._is_barred(self._bars, visit, wager):
            visit.person.is_barred = True
            return "barred"
        if reason := visit.limit_reached(wager.ends):
            return reason
        if wager.ends >= self._closing:
            return "closing"
        if policy := visit.profile.quit_policy:
            facts = self._visit_so_far(visit, wager.quit_seed)
            if not self._ask(loading.QUIT_POLICY, policy, visit, facts, wager.quit_seed):
                return "policy"
        return None

    def _wanted(self, visit: VisitState, choices: Sequence[Choice]) -> int:
        """Return the place in their list that their betting system picks."""
        system = visit.profile.betting
        if isinstance(system, PluginSpec):
            return self._wanted_by_plugin(system, visit, choices)
        if (after := BETTING_SYSTEMS[system].after) is None:
            return max(choices, key=partial(self._appeal, visit)).place
        if not visit.wagers:
            return 0
        last = visit.wagers[-1]
        return after(last.choice.place, last.gain, len(choices) - 1)

    def _appeal(self, visit: VisitState, choice: Choice) -> float:
        curve = visit.profile.demand_curve
        assert curve, "a type that goes by appeal was given no sample of deals"
        name = choice.game.name
        return round(curve.appeals[name].at(self._jackpots[name].grown), _DIGITS_OF_APPEAL)

    def _wanted_by_plugin(
        self, system: PluginSpec, visit: VisitState, choices: Sequence[Choice]
    ) -> int:
        offers = tuple(
            Offer(name, terms.deck_price / 100, (terms.jackpot + self._jackpots[name].grown) / 100)
            for name, _, terms in (choice.game for choice in choices)
        )
        names = [offer.name for offer in offers]
        seed = draw(BETTING, *visit.person.key, visit.person.decks)[0]
        facts = self._visit_so_far(visit, seed, offers)
        return names.index(self._ask(loading.BETTING_SYSTEM, system, visit, facts, seed, names))

    def _is_barred(self, bars: BarringPolicy, visit: VisitState, wager: Wager) -> bool:
        person = visit.person
        if bars.doorman is None:
            return person.net >= bars.net_win or person.jackpots >= bars.jackpots
        seed = draw(DOORMAN, wager.quit_seed)[0]
        totals = person.visits, person.decks, person.cards, person.jackpots, person.net / 100
        facts = partial(_guest, *totals, wager.cards, self._night, seed)
        return bool(self._ask(loading.DOORMAN, bars.doorman, visit, facts, seed))

    def _visit_so_far(
        self, visit: VisitState, seed: int, *more: object
    ) -> Callable[[], tuple[Any, ...]]:
        return partial(
            _visit, visit, len(visit.wagers), self._floor.now, self._closing, seed, *more
        )

    def _ask(
        self,
        kind: loading.PluginKind,
        spec: PluginSpec,
        visit: VisitState,
        arguments: Callable[[], tuple[Any, ...]],
        seed: int,
        answers: Collection[Any] = YES_OR_NO,
    ) -> Any:
        policies = visit.policies = visit.policies or {}
        if kind not in policies:
            policies[kind] = Policy(kind, may_travel=self._never_closes)
        return policies[kind].ask(self._games.plugin(spec), Question(arguments, seed, answers))


def _guest(*facts: Any) -> tuple[Guest]:
    return (Guest(*facts),)


def _visit(
    visit: VisitState, decks: int, now: int, closing: int, seed: int, *more: object
) -> tuple[object, ...]:
    """Describe a visit as it stood after so many decks. `more` are any other arguments."""
    wagers = visit.wagers[:decks]
    gains = [wager.gain for wager in wagers]
    last = wagers[-1].choice if wagers else visit.profile.choices[0]
    facts = Visit(
        cards=tuple([wager.cards for wager in wagers]),
        bankroll=(visit.bankroll + sum(gains)) / 100,
        net=sum(gains) / 100,
        deck_price=last.price / 100,
        minutes=(now - wagers[0].starts) / MINUTE if wagers else 0,
        minutes_to_closing=(closing - now) / MINUTE,
        games=tuple([wager.choice.game.name for wager in wagers]),
        gains=tuple([gain / 100 for gain in gains]),
        _seed=seed,
    )
    return facts, *more
