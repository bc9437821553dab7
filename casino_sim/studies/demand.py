"""How each type responds to a scenario's terms, from a fixed sample of deals really played."""

import functools
from collections.abc import Iterator

import numpy as np

from casino_sim.basics.errors import InputError
from casino_sim.canfield.cards import DECK_SIZE, batches
from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.parlour.demand import DemandCurve, PerceivedValue
from casino_sim.plugins.games import setup_for
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.estimates import proportion
from casino_sim.studies.tasks import play_batch

# A stored scenario's books depend on these, so they must never change.
_FIRST_DEAL = 500_000_000
_DEALS = {"casual": 200_000, "greedy": 200_000, "tips": 200_000}
_EXPERT_DEALS = {"low": 2000, "medium": 500, "high": 100}
_PLUGIN_DEALS = 4000

_DOUBT_THAT_MATTERS = 0.02  # Of the appeal.

Samples = dict[object, tuple[int, ...]]
_built_in_samples: Samples = {}  # A plug-in may be edited, so its samples last for one study only.


def _sample_size(spec: PluginSpec) -> int:
    if spec.is_plugin:
        return _PLUGIN_DEALS
    return _DEALS.get(spec.name) or _EXPERT_DEALS[spec.parameters["effort"]]


def sample_of(spec: PluginSpec, rules: Rules, workers: Workers, own: Samples) -> tuple[int, ...]:
    """How many of the sample's deals ended with each number of cards placed."""
    known = own if spec.is_plugin else _built_in_samples
    key = (spec.identity, rules)
    if key not in known:
        deals = range(_FIRST_DEAL, _FIRST_DEAL + _sample_size(spec))
        task = functools.partial(play_batch, entrants=[(rules, spec)])
        size = min(batch_size(spec.rough_seconds), len(deals) // 8)
        placed = b""
        for [batch] in workers.map(task, batches(deals, size), setup_for([spec])):
            placed += batch
            progress.advance(0)  # A chance for whoever listens to stop the work.
        counts = np.bincount(np.frombuffer(placed, np.uint8), minlength=DECK_SIZE + 1)
        known[key] = tuple(counts.tolist())
    return known[key]


def _few_wins(name: str, value: PerceivedValue, paytable: Paytable) -> Iterator[str]:
    wins = value.histogram[-1]
    deals = sum(value.histogram)
    doubt = (proportion(wins, deals).half_width or 0) * value.jackpot_appeal * paytable.pays[-1]
    if wins < FEW_JACKPOTS and doubt > _DOUBT_THAT_MATTERS * value.felt_payout(paytable):
        yield (
            f"{name}: the sample behind their demand holds too few wins ({wins} in {deals:,} "
            "deals) to say how much the jackpot draws them."
        )


def demand_curves_of(
    settings: Settings, workers: Workers, samples: Samples
) -> tuple[dict[str, DemandCurve], list[str]]:
    """Of the types whose arrivals the terms change, and any warnings about them."""
    demand = settings.demand
    terms = settings.payouts.paytable
    usual = demand.usual_payouts.paytable
    same_pay = (terms.pays, terms.deck_price, terms.contribution) == (
        usual.pays,
        usual.deck_price,
        0,
    )
    if same_pay and settings.rules == demand.usual_rules:
        return {}, []
    demand_curves = {}
    warnings = []
    for name, kind in settings.gamblers.items():
        if not (kind.share and kind.elasticity):
            continue
        value, usual_value = (
            PerceivedValue(sample_of(kind.strategy, rules, workers, samples), kind.jackpot_appeal)
            for rules in (settings.rules, demand.usual_rules)
        )
        usual_appeal = usual_value.felt_payout(usual) / usual.deck_price
        if not usual_appeal:
            raise InputError(
                f"demand.usual_payouts: pays {name} nothing, so its appeal to them is zero; "
                "give the terms that they are used to, or an elasticity of 0"
            )
        demand_curves[name] = DemandCurve(
            felt_payout=value.felt_payout(terms),
            felt_chance_of_jackpot=value.felt_chance_of_jackpot,
            deck_price=terms.deck_price,
            usual_appeal=usual_appeal,
            elasticity=kind.elasticity,
            max_multiple=demand.max_multiple,
        )
        warnings += [*_few_wins(name, value, terms), *_few_wins(name, usual_value, usual)][:1]
    return demand_curves, warnings
