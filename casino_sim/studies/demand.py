"""How each type responds to a scenario's terms, from a fixed sample of deals really played."""

from collections.abc import Iterator, Sequence

from casino_sim.basics.errors import Fault, InputError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.demand import Appeal, DemandCurve
from casino_sim.plugins.games import GameCache, Histogram
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.betting import BEST_VALUE
from casino_sim.scenario.loading import size
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.estimates import proportion
from casino_sim.stats.results import DemandResponse
from casino_sim.studies.deals import Block, joint_histogram

# A type gets a warning if its appeal is in doubt by more than this share.
_DOUBT_THAT_MATTERS = 0.02


def sample_of(spec: PluginSpec, rules: Rules, workers: Workers, games: GameCache) -> Histogram:
    def play() -> Histogram:
        deals = range(Block.DEMAND, Block.DEMAND + spec.cost.demand_deals)
        with progress.aside():
            return tuple(joint_histogram([(rules, spec)], deals, workers, games).tolist())

    return games.sample(spec, rules, play)


def _few_wins(name: str, kind: GamblerType, sample: Histogram, terms: Paytable) -> Iterator[str]:
    wins = sample[-1]
    deals = sum(sample)
    doubt = (proportion(wins, deals).half_width or 0) * kind.jackpot_appeal * terms.pays[-1]
    felt = Appeal.of(sample, kind.jackpot_appeal, terms).felt_payout
    if wins < FEW_JACKPOTS and doubt > _DOUBT_THAT_MATTERS * felt:
        yield (
            f"{name}: the sample behind their demand holds too few wins ({wins} in {deals:,} "
            "deals) to say how much the jackpot draws them."
        )


def demand_response(settings: Settings, workers: Workers, games: GameCache) -> DemandResponse:
    """Work out what the terms are worth to each type that comes, or picks its game, by them."""
    warnings: dict[str, str] = {}

    def appeal(name: str, rules: Rules, terms: Paytable) -> Appeal:
        kind = settings.gamblers[name]
        sample = sample_of(kind.strategy.at(terms.pays), rules, workers, games)
        for warning in _few_wins(name, kind, sample, terms):
            warnings.setdefault(name, warning)
        return Appeal.of(sample, kind.jackpot_appeal, terms)

    demand = settings.demand
    responding = settings.responding_types
    curves = {}
    for name, kind in settings.gamblers.items():
        if name not in responding and not (kind.share and kind.betting == BEST_VALUE):
            continue
        appeals = {
            game: appeal(name, rules, terms) for game, rules, terms in settings.games_of(kind)
        }
        curves[name] = DemandCurve(appeals)
        if name in responding:
            if not (usual := appeal(name, demand.usual_rules, demand.usual_payouts.paytable).at(0)):
                cause = (
                    f"pays {name} nothing, so its appeal to them is zero; "
                    "give the terms that they are used to, or an elasticity of 0"
                )
                raise InputError(Fault(cause, ("demand", "usual_payouts")))
            curves[name] = DemandCurve(appeals, usual, kind.elasticity, demand.max_multiple)
    return DemandResponse(curves, list(warnings.values()))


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
