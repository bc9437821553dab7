"""Players on one run of deals, with `greedy` beside the costly ones as a control variate."""

import functools

import numpy as np

from casino_sim.canfield.cards import batches
from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.stats.estimates import Counts, Estimate, Floats
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.returns import CARD_COUNTS
from casino_sim.studies.tasks import play_batch

CASUAL = read_strategy("casual")
GREEDY = read_strategy("greedy")
EXPERT = read_strategy("expert")
ADVANTAGE = read_strategy("advantage")

# Half-widths to keep inside a bound, so that fresh deals show it to hold nine times in ten.
MARGIN = 2

_CHEAP = 1e-4  # Seconds a game.
_SLOW = 0.1
_CHEAP_DEALS = 1_000_000
_CHEAP_FOR_EACH_COSTLY = 100
_COSTLY_DEALS = 2000
# With one pass, a game is over in a small part of the time.
_ONE_PASS_DEALS = 30_000
_ONE_PASS_DEALS_OF_ADVANTAGE = 100_000
_MOST_TASKS = 400
_BACKLOG = 40  # One hard deal may take the solver as long as hundreds of others.


def is_cheap(spec: PluginSpec) -> bool:
    return spec.cost.seconds < _CHEAP


def usual_deals(spec: PluginSpec, rules: Rules) -> int:
    if is_cheap(spec):
        return _CHEAP_DEALS
    # With so many moves to choose from, the solver takes fifty times as long.
    if spec == CEILING and (rules.build == "any" or rules.spaces == "free"):
        return _COSTLY_DEALS // 10
    deals = _COSTLY_DEALS
    if rules.passes == 1:
        deals = _ONE_PASS_DEALS_OF_ADVANTAGE if spec.name == ADVANTAGE.name else _ONE_PASS_DEALS
    return deals // 10 if spec.cost.seconds > _SLOW else deals


def returns_to(spec: PluginSpec, paytable: Paytable) -> Floats:
    """By the cards placed, as a share of the deck's price. The ceiling stops where it pays best."""
    pays = np.maximum.accumulate(paytable.pays) if spec == CEILING else paytable.pays
    return np.asarray(np.divide(pays, paytable.deck_price))


def edge_against(spec: PluginSpec, outcomes: Outcomes, paytable: Paytable) -> Estimate:
    """What goes into a progressive jackpot is counted as paid."""
    if not paytable.deck_price:
        return Estimate()
    return outcomes.mean(returns_to(spec, paytable)).scaled(-1, paytable.share_kept)


class Bench:
    """Each plays from the same first deal, and only once at a paytable."""

    def __init__(
        self,
        rules: Rules,
        first_deal: int,
        deals: int | None = None,
        opponent: PluginSpec | None = None,
    ) -> None:
        """`deals` is for each costly player. Without it, the `opponent` gets more than usual."""
        self.rules = rules
        self.first_deal = first_deal
        self.deals = deals
        self._opponent = opponent
        self._games = GameCache()
        self._played: dict[object, Outcomes] = {}

    def outcomes(self, spec: PluginSpec, paytable: Paytable, workers: Workers) -> Outcomes:
        # The solver's most cards give the ceiling for every paytable.
        seated = spec if spec == CEILING else spec.at(paytable.pays)
        if seated.identity not in self._played:
            fewest = self.rules.cards_at_start
            if is_cheap(spec):
                counts = self._play([seated], self._deals_of(spec), workers)
                outcomes = Outcomes.alone(counts, fewest)
            else:
                [control] = self.outcomes(GREEDY, paytable, workers).counts
                counts = self._play([GREEDY, seated], self._deals_of(spec), workers)
                outcomes = Outcomes.paired(counts, control, fewest)
            self._played[seated.identity] = outcomes
        return self._played[seated.identity]

    def _deals_of(self, spec: PluginSpec) -> int:
        if self.deals:
            more = min(_CHEAP_FOR_EACH_COSTLY * self.deals, _CHEAP_DEALS)
            return max(self.deals, more) if is_cheap(spec) else self.deals
        deals = usual_deals(spec, self.rules)
        if self._opponent and self._opponent.identity == spec.identity:
            return deals * (4 if is_cheap(spec) else 2)
        return deals

    def _play(self, specs: list[PluginSpec], deals: int, workers: Workers) -> Counts:
        """The deals, counted by the cards that each player placed."""
        entrants = [(self.rules, spec) for spec in specs]
        task = functools.partial(play_batch, entrants=entrants, games=self._games)
        size = batch_size(specs[-1].cost.seconds)
        if self.rules.passes == 1:
            size = max(size, deals // _MOST_TASKS)
        numbers = batches(range(self.first_deal, self.first_deal + deals), size)
        counts = np.zeros([len(CARD_COUNTS)] * len(specs), np.int64)
        progress.begin(f"Deals for {specs[-1].short_name}", deals)
        for cards in workers.map(task, numbers, setup_for(specs), _BACKLOG):
            np.add.at(counts, tuple(np.frombuffer(own, np.uint8) for own in cards), 1)
            progress.advance(len(cards[0]))
        return counts
