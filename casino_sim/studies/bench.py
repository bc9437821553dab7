"""Players on one run of deals, each with a cheaper player beside it as a control variate."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import CEILING, PluginSpec
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import consecutive
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import Counts, Estimate
from casino_sim.stats.outcomes import Outcomes
from casino_sim.studies.deals import joint_histogram
from casino_sim.studies.sampling import Figure, Sampling

CASUAL = read_strategy("casual")
GREEDY = read_strategy("greedy")
EXPERT = read_strategy("expert")
ADVANTAGE = read_strategy("advantage")
NETWORK_ALONE = read_strategy("advantage,effort=low")

# Half-widths to keep inside a bound, so that fresh deals show it to hold nine times in ten.
MARGIN = 2

_CHEAP = 1e-4  # A player is cheap if a game takes at most this many seconds.
_CHEAP_DEALS = 1_000_000
_CHEAP_FOR_EACH_COSTLY = 100
# A player gets a control variate that costs this many times less than it does.
_WORTH_A_CONTROL = 20

# Given a player's return so far, says how narrow its interval must be.
Wanted = Callable[[Estimate], float]


def first_deal_of(one_game: OneGame) -> int:
    return consecutive(1, None, one_game.seed).start


def is_cheap(spec: PluginSpec) -> bool:
    return spec.cost.seconds < _CHEAP


def control_for(spec: PluginSpec, rules: Rules) -> PluginSpec | None:
    """Choose a far cheaper player whose games go much as this one's do.

    With cards face down, `greedy`'s games say almost nothing of a strong player's.
    """
    if spec.seconds_under(rules) >= _WORTH_A_CONTROL * NETWORK_ALONE.seconds_under(rules):
        return NETWORK_ALONE
    return None if is_cheap(spec) or rules.face_down else GREEDY


def with_more_if_cheap(sampling: Sampling, spec: PluginSpec) -> Sampling:
    """Where `deals` is for the costly players, give a cheap one its larger number."""
    if not (sampling.deals and is_cheap(spec)):
        return sampling
    more = min(_CHEAP_FOR_EACH_COSTLY * sampling.deals, _CHEAP_DEALS)
    return replace(sampling, deals=max(sampling.deals, more))


def deals_option(spec: PluginSpec, games: int) -> int:
    """Return the value of such a `deals` with which this player plays so many games."""
    is_multiplied = is_cheap(spec) and games <= _CHEAP_DEALS
    return -(-games // _CHEAP_FOR_EACH_COSTLY) if is_multiplied else games


def _way_of_playing(seated: PluginSpec) -> object:
    """Return a key for a player's games. A built-in one plays alike for any multiple of a table."""
    if seated.is_plugin or not any(seated.pays):
        return seated.identity
    unit = math.gcd(*seated.pays)
    return seated.at(tuple(cents // unit for cents in seated.pays)).identity


@dataclass
class _Sample:
    players: list[PluginSpec]  # Any control, and then the player.
    counts: Counts  # The deals so far, counted with an axis for the cards that each player placed.
    outcomes: Outcomes | None = None


class Bench:
    """Keeps the games of several players on one run of deals, so that none is played twice."""

    def __init__(self, rules: Rules, first_deal: int) -> None:
        self.rules = rules
        self.first_deal = first_deal
        self._games = GameCache()
        self._samples: dict[object, _Sample] = {}

    def measure(
        self,
        spec: PluginSpec,
        paytable: Paytable,
        sampling: Sampling,
        wanted: Wanted,
        workers: Workers,
    ) -> tuple[Outcomes, Figure]:
        """Play until the player's return is known as well as is wanted, or the most are played."""
        name = f"the return to {'the ceiling' if spec == CEILING else spec.short_name}"
        seconds = spec.seconds_under(self.rules)
        total = sampling.next_total(0, math.inf, seconds)
        while True:
            games = self.outcomes(spec, paytable, total, workers)
            paid = games.return_to_player(paytable)
            figure = Figure(name, paid, wanted(paid), games.deals)
            total = sampling.next_total(games.deals, figure.shortfall, seconds)
            if total == games.deals:
                return games, figure

    def outcomes(
        self, spec: PluginSpec, paytable: Paytable, deals: int, workers: Workers
    ) -> Outcomes:
        """Return a player's games on at least so many deals."""
        # The solver's most cards give the ceiling for every paytable.
        seated = spec if spec == CEILING else spec.at(paytable.pays)
        key = _way_of_playing(seated)
        if key not in self._samples:
            control = control_for(spec, self.rules)
            players = [control.at(paytable.pays), seated] if control else [seated]
            self._samples[key] = _Sample(players, np.zeros((), np.int64))
        return self._extended(self._samples[key], deals, workers)

    def _extended(self, sample: _Sample, deals: int, workers: Workers) -> Outcomes:
        if sample.outcomes and sample.outcomes.deals >= deals:
            return sample.outcomes
        *controls, player = sample.players
        numbers = range(self.first_deal + int(sample.counts.sum()), self.first_deal + deals)
        progress.begin(f"Deals for {player.short_name}", len(numbers))
        entrants = [(self.rules, spec) for spec in sample.players]
        sample.counts = sample.counts + joint_histogram(entrants, numbers, workers, self._games)
        fewest = self.rules.cards_at_start
        if controls:
            larger = self._larger_sample(controls[0], player, deals, workers)
            games = Outcomes.paired(sample.counts, larger, fewest)
        else:
            games = Outcomes.alone(sample.counts, fewest)
        sample.outcomes = replace(games, may_stop_short=player == CEILING)
        return sample.outcomes

    def _larger_sample(
        self, control: PluginSpec, player: PluginSpec, deals: int, workers: Workers
    ) -> Counts:
        """Play the control on more deals than the player.

        The best multiple is in proportion to the square root of the ratio of their costs.
        """
        ratio = player.seconds_under(self.rules) / control.seconds_under(self.rules)
        multiple = min(2 * math.sqrt(ratio), _CHEAP_FOR_EACH_COSTLY)
        more = max(deals, min(round(deals * multiple), _CHEAP_DEALS))
        unplayed = _Sample([control], np.zeros((), np.int64))
        sample = self._samples.setdefault(_way_of_playing(control), unplayed)
        return self._extended(sample, more, workers).histogram
