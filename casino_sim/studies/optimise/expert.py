"""The house edge against `expert` on the terms that were chosen."""

import functools

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE, batches
from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.control_variate import paired_edge
from casino_sim.stats.estimates import Counts, Estimate
from casino_sim.studies.demand import sample_of
from casino_sim.studies.tasks import play_batch

_FIRST_DEAL = 600_000_000  # Clear of the cheap player's large sample.
_DEALS_OF_ONE_PASS = 8000  # Such a game is over in a sixteenth of the time of one with no limit.
_LEAST_DEALS = 500

_played: dict[Rules, Counts] = {}  # It outlasts a study, as the samples of demand do.


def _pairs(rules: Rules, workers: Workers) -> Counts:
    if rules not in _played:
        deals = _LEAST_DEALS
        if isinstance(rules.passes, int):
            deals = max(deals, _DEALS_OF_ONE_PASS // rules.passes**2)
        specs = [read_strategy("expert"), read_strategy("greedy")]
        entrants = [(rules, spec) for spec in specs]
        task = functools.partial(play_batch, entrants=entrants, games=GameCache())
        numbers = batches(
            range(_FIRST_DEAL, _FIRST_DEAL + deals), batch_size(specs[0].cost.seconds)
        )
        pairs = np.zeros((DECK_SIZE + 1, DECK_SIZE + 1), np.int64)
        for own, cheap in workers.map(task, numbers, setup_for(specs)):
            np.add.at(pairs, (list(own), list(cheap)), 1)
            progress.advance(0)  # A chance for whoever listens to stop the work.
        _played[rules] = pairs
    return _played[rules]


def edge_against_expert(settings: Settings, workers: Workers) -> Estimate:
    rules = settings.rules
    paytable = settings.payouts.paytable
    if not paytable.deck_price:
        return Estimate()
    control = np.array(sample_of(read_strategy("greedy"), rules, workers, GameCache()))
    return paired_edge(paytable, _pairs(rules, workers), control)
