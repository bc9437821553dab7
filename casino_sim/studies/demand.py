"""How each type responds to a scenario's terms, from a fixed sample of deals really played."""

from collections.abc import Iterator, Sequence

from casino_sim.basics.errors import Fault, InputError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.demand import DemandCurve, PerceivedValue
from casino_sim.plugins.games import GameCache, Histogram
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading import size
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.estimates import proportion
from casino_sim.stats.results import DemandResponse
from casino_sim.studies.deals import Block, joint_histogram

_DOUBT_THAT_MATTERS = 0.02  # Of the appeal.


def sample_of(spec: PluginSpec, rules: Rules, workers: Workers, games: GameCache) -> Histogram:
    def play() -> Histogram:
        deals = range(Block.DEMAND, Block.DEMAND + spec.cost.demand_deals)
        with progress.aside():
            return tuple(joint_histogram([(rules, spec)], deals, workers, games).tolist())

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
    usual = settings.demand.usual_payouts.paytable
    demand_curves = {}
    warnings = []
    for name, kind in settings.responding_types.items():
        _, own_rules, terms = settings.game_named(kind.game)
        value, usual_value = (
            PerceivedValue(
                sample_of(kind.strategy.at(paytable.pays), rules, workers, games),
                kind.jackpot_appeal,
            )
            for rules, paytable in ((own_rules, terms), (settings.demand.usual_rules, usual))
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


def check_size(points: Sequence[Settings], demand: Sequence[size.Multiples]) -> None:
    """Refuse scenarios whose terms draw a crowd that is past a limit."""
    if any(demand):
        for settings, multiples in zip(points, demand, strict=True):
            for fault in size.oversize(settings, multiples):
                cure = "or lower demand.max_multiple"
                raise InputError(
                    f"with the crowd that these terms draw, {fault.worded({})}, {cure}"
                )
        size.check_total(points, "with the crowds that their terms draw, these", demand)


def check_size_ahead(points: Sequence[Settings], workers: Workers) -> None:
    """Do the same for points that are run only later. No deal is played unless it may matter."""
    at_the_cap = [dict.fromkeys(each.gamblers, each.demand.max_multiple) for each in points]
    try:
        check_size(points, at_the_cap)
    except InputError:
        games = GameCache()
        check_size(points, [demand_response(each, workers, games).multiples for each in points])


def most_seasons(settings: Settings, workers: Workers, games: GameCache) -> int:
    """How many seasons of this scenario one command may simulate."""
    multiples = demand_response(settings, workers, games).multiples
    return max(1, size.most_nights(settings, multiples) // settings.nights)
