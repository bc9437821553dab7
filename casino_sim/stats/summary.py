"""The figures of a run. docs/model.md defines each one."""

import math
from dataclasses import dataclass

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.parlour.books import DEMAND_STEPS, WALK_OUT_CAUSES
from casino_sim.stats.caveats import FEW_DECKS, FEW_JACKPOTS, stopping_short
from casino_sim.stats.certainties import certain_figures
from casino_sim.stats.estimates import Estimate, Ratio, mean_of, percentile, proportion
from casino_sim.stats.repricing import Repricing
from casino_sim.stats.results import RunResults
from casino_sim.stats.shares import share
from casino_sim.stats.trend import Trend, trend_of

FEW_REPLICATIONS = 10


@dataclass(frozen=True)
class TypeSummary:
    strategy: str
    decks_sold: int
    jackpots: int
    people: int
    visits: int
    barred: int
    demand_multiple: float | None
    share_of_decks: Estimate
    mean_cards: Estimate
    win_rate: Estimate
    house_edge: Estimate
    share_left_ahead: Estimate
    house_win_per_night: Estimate


@dataclass(frozen=True)
class Summary:
    name: str
    rules: str
    seed: int
    nights: int
    replications: int
    arrivals: int
    decks_sold: int
    house_edge: Estimate
    house_edge_stopping_short: Estimate | None
    profit_per_night: Estimate
    season_profit: Estimate
    profit_per_night_today: Estimate | None
    season_profit_today: Estimate | None
    losing_night_probability: Estimate
    ruin_probability: Estimate
    bankroll_for_95_percent: Estimate
    share_waited: Estimate
    share_walked_out: Estimate
    walked_out_by_cause: dict[str, Estimate]
    mean_wait_minutes: Estimate
    utilisation: Estimate
    trend: Trend | None
    gamblers: dict[str, TypeSummary]
    warnings: list[str]


def ratios(results: RunResults) -> dict[str, Ratio]:
    """The figures that scenarios are compared on."""
    total = results.total
    ones = np.ones(len(results.nights))
    return {
        "house_edge": Ratio(total("takings") - total("payouts"), total("takings")),
        "profit_per_night": Ratio(total("profit"), 100 * results.settings.nights * ones),
        "ruin_probability": Ratio(1.0 * (results.lowest_balances() < 0), ones),
        "mean_wait_minutes": Ratio(total("wait_minutes"), total("played")),
        "share_walked_out": Ratio(total("arrivals") - total("played"), total("arrivals")),
    }


def floor_ratios(results: RunResults) -> dict[str, Ratio]:
    total = results.total
    return {
        "share_waited": Ratio(total("waited"), total("arrivals")),
        "utilisation": Ratio(total("busy_minutes"), total("paid_minutes")),
    } | {
        f"walked_out_by_cause.{cause}": Ratio(total(cause), total("arrivals"))
        for cause in WALK_OUT_CAUSES
    }


def type_ratios(results: RunResults, index: int) -> dict[str, Ratio]:
    own = results.types[:, index]
    return {
        "share_of_decks": Ratio(own["decks"], results.total("decks")),
        "mean_cards": Ratio(own["cards"], own["decks"]),
        "win_rate": Ratio(own["wins"], own["decks"]),
        "house_edge": Ratio(own["house_win"], own["decks"] * results.paytable.deck_price),
        "share_left_ahead": Ratio(own["left_ahead"], own["played"]),
    }


class _Shares:
    """A run's shares, each with the interval that suits what it counts."""

    def __init__(self, results: RunResults) -> None:
        self._certain = certain_figures(results.settings)
        # One night's events sway each other and, where people or a jackpot last, later nights too.
        self.independent = (
            len(results.nights) if results.settings.nights_are_linked else results.nights.size
        )

    def of(self, name: str, ratio: Ratio, independent: int = 0, trials: float = 0) -> Estimate:
        if name in self._certain:
            return Estimate.certain(ratio.estimate().mean)
        counted = trials or int(ratio.denominator.sum())
        return share(ratio, int(min(independent or self.independent, counted)), counted)

    def mean_wait(self, waits: Ratio, longest: float) -> Estimate:
        """While most seasons have no wait, allow for a night on which everyone waits all night."""
        wait = waits.estimate().clipped()
        if "mean_wait_minutes" in self._certain:
            return Estimate.certain(wait.mean)
        if wait.high is None or 2 * np.count_nonzero(waits.numerator) >= len(waits.numerator):
            return wait
        unseen = longest * (proportion(0, self.independent).high or 0)
        return Estimate(wait.mean, wait.low, max(wait.high, unseen))


def _summarise_type(results: RunResults, shares: _Shares, index: int, name: str) -> TypeSummary:
    kind = results.settings.gamblers[name]
    own = results.types[:, index]
    paytable = results.paytable
    ratio = type_ratios(results, index)
    crowd = min(int(results.types["people"].sum()), results.nights.size)
    of_all = shares.of("share_of_decks", ratio["share_of_decks"], crowd)
    # Decks and visits are independent, unless people learn or come back. Then people are.
    games = int(own["people" if kind.learns else "decks"].sum())
    visits = int(own["people" if kind.returns.ever else "played"].sum())
    ahead = shares.of("left_ahead", ratio["share_left_ahead"], visits)
    open_nights = len(own) * sum(night.is_open for night in results.settings.schedule)
    can_gain = max(paytable.pays) > paytable.deck_price or paytable.contribution
    return TypeSummary(
        strategy=kind.strategy.short_name,
        decks_sold=int(own["decks"].sum()),
        jackpots=int(own["wins"].sum()),
        people=int(own["people"].sum()),
        visits=int(own["visits"].sum()),
        barred=int(own["barred"].sum()),
        demand_multiple=sum(own["demand"].tolist()) / (DEMAND_STEPS * open_nights)
        if open_nights
        else None,
        share_of_decks=of_all if kind.share else Estimate.certain(of_all.mean),
        mean_cards=ratio["mean_cards"].estimate().clipped(0, DECK_SIZE),
        win_rate=shares.of("win_rate", ratio["win_rate"], games),
        house_edge=ratio["house_edge"].estimate().clipped(-np.inf, 1),
        share_left_ahead=ahead if can_gain else Estimate.certain(ahead.mean),
        house_win_per_night=mean_of(own["house_win"] / 100 / results.settings.nights),
    )


def _warnings(results: RunResults, types: dict[str, TypeSummary]) -> list[str]:
    settings = results.settings
    notes = []
    if settings.replications == 1:
        notes.append("One replication gives no intervals; use 30 or more.")
    elif settings.replications < FEW_REPLICATIONS:
        notes.append(f"With {settings.replications} replications the intervals are rough.")
    if not results.types["decks"].any():
        return [*notes, "No deck was sold, so there is no house edge."]
    if not settings.payouts.deck_price:
        notes.append("Decks are free, so there is no house edge.")
    for name, kind in types.items():
        if not kind.decks_sold:
            notes.append(f"{name}: bought no deck.")
        elif kind.decks_sold < FEW_DECKS:
            notes.append(f"{name}: the figures rest on few decks ({kind.decks_sold}).")
        elif kind.jackpots < FEW_JACKPOTS:
            notes.append(f"{name}: the win rate and edge rest on few jackpots ({kind.jackpots}).")
    return notes


def summarise(results: RunResults) -> Summary:
    settings = results.settings
    total = results.total
    main = ratios(results)
    seasons = settings.replications
    shares = _Shares(results)
    profit = main["profit_per_night"].estimate()
    factor = settings.todays_dollars_factor
    if "profit_per_night" in certain_figures(settings):
        profit = Estimate.certain(profit.mean)
    losing = Ratio((results.nights["profit"] < 0).sum(axis=1), np.full(seasons, settings.nights))
    bankroll = percentile(results.deepest_falls() / 100, 0.95)
    if "ruin_probability" in certain_figures(settings):
        bankroll = Estimate.certain(bankroll.mean)
    floor = floor_ratios(results)
    short = Repricing.of_seasons(results).edge_stopping_short(results.paytable)
    types = {
        name: _summarise_type(results, shares, index, name)
        for index, name in enumerate(settings.gamblers)
    }
    return Summary(
        name=settings.name,
        rules=str(settings.rules),
        seed=settings.seed,
        nights=settings.nights,
        replications=seasons,
        arrivals=int(total("arrivals").sum()),
        decks_sold=int(total("decks").sum()),
        house_edge=main["house_edge"].estimate().clipped(-np.inf, 1),
        house_edge_stopping_short=short,
        profit_per_night=profit,
        season_profit=profit.scaled(settings.nights),
        profit_per_night_today=profit.scaled(factor) if factor else None,
        season_profit_today=profit.scaled(factor * settings.nights) if factor else None,
        losing_night_probability=shares.of("losing_night_probability", losing),
        ruin_probability=shares.of("ruin_probability", main["ruin_probability"], seasons),
        bankroll_for_95_percent=bankroll,
        share_waited=shares.of("share_waited", floor["share_waited"]),
        share_walked_out=shares.of("share_walked_out", main["share_walked_out"]),
        walked_out_by_cause={
            cause: shares.of(cause, floor[f"walked_out_by_cause.{cause}"])
            for cause in WALK_OUT_CAUSES
        },
        mean_wait_minutes=shares.mean_wait(main["mean_wait_minutes"], settings.house.minutes_open),
        utilisation=shares.of("utilisation", floor["utilisation"], trials=math.inf),
        trend=trend_of(results),
        gamblers=types,
        warnings=stopping_short(results.paytable, {"this crowd": short})
        + results.warnings
        + _warnings(results, types),
    )
