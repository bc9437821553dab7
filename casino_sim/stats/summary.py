"""The figures of a run. docs/model.md defines each one."""

from dataclasses import dataclass

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.parlour.books import WALK_OUT_CAUSES
from casino_sim.stats.estimates import Estimate, Ratio, mean_of, percentile, proportion
from casino_sim.stats.results import RunResults

FEW_DECKS = 1000
FEW_JACKPOTS = 30
FEW_REPLICATIONS = 10


@dataclass(frozen=True)
class TypeSummary:
    strategy: str
    decks_sold: int
    jackpots: int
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
    gamblers: dict[str, TypeSummary]
    warnings: list[str]


def ratios(results: RunResults) -> dict[str, Ratio]:
    """The figures that scenarios are compared on."""
    total, ones = results.total, np.ones(len(results.nights))
    return {
        "house_edge": Ratio(total("takings") - total("payouts"), total("takings")),
        "profit_per_night": Ratio(total("profit"), 100 * results.settings.nights * ones),
        "ruin_probability": Ratio(1.0 * (results.lowest_balances() < 0), ones),
        "mean_wait_minutes": Ratio(total("wait_minutes"), total("played")),
        "share_walked_out": Ratio(total("arrivals") - total("played"), total("arrivals")),
    }


def _summarise_type(results: RunResults, index: int, strategy: str) -> TypeSummary:
    own = results.types[:, index]
    decks, wins = own["decks"], own["wins"]
    takings = decks * results.paytable.deck_price
    return TypeSummary(
        strategy=strategy,
        decks_sold=int(decks.sum()),
        jackpots=int(wins.sum()),
        share_of_decks=Ratio(decks, results.total("decks")).share(results.nights.size),
        mean_cards=Ratio(own["cards"], decks).estimate().clipped(0, DECK_SIZE),
        win_rate=Ratio(wins, decks).share(int(decks.sum())),
        house_edge=Ratio(own["house_win"], takings).estimate().clipped(-np.inf, 1),
        share_left_ahead=Ratio(own["left_ahead"], own["played"]).share(int(own["played"].sum())),
        house_win_per_night=mean_of(own["house_win"] / 100 / results.settings.nights),
    )


def _warnings(results: RunResults, types: dict[str, TypeSummary]) -> list[str]:
    settings, notes = results.settings, []
    if settings.replications == 1:
        notes.append("One replication gives no intervals; use --replications 30 or more.")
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
    settings, total, main = results.settings, results.total, ratios(results)
    size = settings.replications
    # One night's arrivals sway each other, so "never seen" is bounded by counting nights.
    nights = results.nights.size
    profit, factor = main["profit_per_night"].estimate(), settings.todays_dollars_factor
    ruins = int(main["ruin_probability"].top.sum())
    losing = Ratio((results.nights["profit"] < 0).sum(axis=1), np.full(size, settings.nights))
    deepest_falls = (settings.house.bankroll - results.lowest_balances()) / 100
    wait = main["mean_wait_minutes"].estimate().clipped()
    if wait.high == 0 and settings.house.max_queue != 0:
        wait = proportion(0, nights).scaled(settings.house.minutes_open)
    types = {
        name: _summarise_type(results, index, kind.strategy.short_name)
        for index, (name, kind) in enumerate(settings.gamblers.items())
    }
    return Summary(
        name=settings.name,
        rules=str(settings.rules),
        seed=settings.seed,
        nights=settings.nights,
        replications=size,
        arrivals=int(total("arrivals").sum()),
        decks_sold=int(total("decks").sum()),
        house_edge=main["house_edge"].estimate().clipped(-np.inf, 1),
        profit_per_night=profit,
        season_profit=profit.scaled(settings.nights),
        profit_per_night_today=profit.scaled(factor) if factor else None,
        season_profit_today=profit.scaled(factor * settings.nights) if factor else None,
        losing_night_probability=losing.share(nights),
        ruin_probability=proportion(ruins, size) if size > 1 else Estimate(float(ruins)),
        bankroll_for_95_percent=percentile(deepest_falls, 0.95),
        share_waited=Ratio(total("waited"), total("arrivals")).share(nights),
        share_walked_out=main["share_walked_out"].share(nights),
        walked_out_by_cause={
            cause: Ratio(total(cause), total("arrivals")).share(nights) for cause in WALK_OUT_CAUSES
        },
        mean_wait_minutes=wait,
        utilisation=Ratio(total("busy_minutes"), total("paid_minutes")).share(nights),
        gamblers=types,
        warnings=_warnings(results, types),
    )
