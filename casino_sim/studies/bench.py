"""Players on one run of deals, with `greedy` beside the costly ones as a control variate."""

from dataclasses import replace

from casino_sim.basics import limits
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import consecutive
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import Counts
from casino_sim.stats.outcomes import Outcomes
from casino_sim.studies.deals import joint_histogram

CASUAL = read_strategy("casual")
GREEDY = read_strategy("greedy")
EXPERT = read_strategy("expert")
ADVANTAGE = read_strategy("advantage")

# Half-widths to keep inside a bound, so that fresh deals show it to hold nine times in ten.
MARGIN = 2
MOST_DEALS = limits.TOTAL_DECKS // 10  # `design` has several runs of deals, which must not meet.

_CHEAP = 1e-4  # Seconds a game.
_SLOW = 0.1
_CHEAP_DEALS = 1_000_000
_CHEAP_FOR_EACH_COSTLY = 100
_COSTLY_DEALS = 2000
# With one pass, a game is over in a small part of the time.
_ONE_PASS_DEALS = 30_000
_ONE_PASS_DEALS_OF_ADVANTAGE = 100_000


def first_deal_of(one_game: OneGame) -> int:
    return consecutive(1, None, one_game.seed).start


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
            self._played[seated.identity] = replace(outcomes, may_stop_short=spec == CEILING)
        return self._played[seated.identity]

    @staticmethod
    def deals_option(spec: PluginSpec, games: int) -> int:
        """The value of `deals` with which this player plays so many games."""
        is_multiplied = is_cheap(spec) and games <= _CHEAP_DEALS
        return -(-games // _CHEAP_FOR_EACH_COSTLY) if is_multiplied else games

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
        progress.begin(f"Deals for {specs[-1].short_name}", deals)
        numbers = range(self.first_deal, self.first_deal + deals)
        players = [(self.rules, spec) for spec in specs]
        return joint_histogram(players, numbers, workers, self._games)
