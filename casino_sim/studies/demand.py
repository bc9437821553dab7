"""How each type responds to a scenario's terms, from a fixed sample of deals really played."""

import functools
from collections.abc import Iterator

import numpy as np

from casino_sim.basics.errors import Fault, InputError
from casino_sim.canfield.cards import DECK_SIZE, batches
from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.parlour.demand import DemandCurve, PerceivedValue
from casino_sim.plugins.games import GameCache, Histogram, setup_for
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.estimates import proportion
from casino_sim.stats.results import DemandResponse
from casino_sim.studies.tasks import play_batch

# A stored scenario's books depend on this, so it must never change.
_FIRST_DEAL = 500_000_000

_DOUBT_THAT_MATTERS = 0.02  # Of the appeal.


def sample_of(spec: PluginSpec, rules: Rules, workers: Workers, games: GameCache) -> Histogram:
    def play() -> Histogram:
        deals = range(_FIRST_DEAL, _FIRST_DEAL + spec.cost.demand_deals)
        task = functools.partial(play_batch, entrants=[(rules, spec)], games=games)
        size = min(batch_size(spec.cost.seconds), len(deals) // 8)
        placed = b""
        for [batch] in workers.map(task, batches(deals, size), setup_for([spec])):
            placed += batch
            progress.advance(0)  # A chance for whoever listens to stop the work.
        return tuple(np.bincount(np.frombuffer(placed, np.uint8), minlength=DECK_SIZE + 1).tolist())

    return games.sample(spec, rules, play)


def _few_wins(name: str, value: PerceivedValue, paytable: Paytable) -> Iterator[str]:
    wins = value.histogram[-1]
    deals = sum(value.histogram)
    doubt = (proportion(wins, deals).half_width or 0) * value.jackpot_appeal * paytable.pays[-1]
    if wins < FEW_JACKPOTS and doubt > _DOUBT_THAT_MATTERS * value.felt_payout(paytable):
        yield (
            f"{name}: the sample behind their demand holds too few wins ({wins} in {deals:,} "
            "deals) to say how much the jackpot draws them."
        )


def demand_response(settings: Settings, workers: Workers, games: GameCache) -> DemandResponse:
    if settings.has_usual_terms:
        return DemandResponse()
    terms = settings.payouts.paytable
    usual = settings.demand.usual_payouts.paytable
    demand_curves = {}
    warnings = []
    for name, kind in settings.gamblers.items():
        if not (kind.share and kind.elasticity):
            continue
        value, usual_value = (
            PerceivedValue(
                sample_of(kind.strategy.at(paytable.pays), rules, workers, games),
                kind.jackpot_appeal,
            )
            for rules, paytable in ((settings.rules, terms), (settings.demand.usual_rules, usual))
        )
        usual_appeal = usual_value.felt_payout(usual) / usual.deck_price
        if not usual_appeal:
            cause = (
                f"pays {name} nothing, so its appeal to them is zero; "
                "give the terms that they are used to, or an elasticity of 0"
            )
            raise InputError(Fault(cause, ("demand", "usual_payouts")))
        demand_curves[name] = DemandCurve(
            felt_payout=value.felt_payout(terms),
            felt_chance_of_jackpot=value.felt_chance_of_jackpot,
            deck_price=terms.deck_price,
            usual_appeal=usual_appeal,
            elasticity=kind.elasticity,
            max_multiple=settings.demand.max_multiple,
        )
        warnings += [*_few_wins(name, value, terms), *_few_wins(name, usual_value, usual)][:1]
    return DemandResponse(demand_curves, warnings)
