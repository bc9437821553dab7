"""How each figure of a run's summary is named and written."""

from typing import NamedTuple

from casino_sim.report.wording import DOLLARS, MEAN_CARDS, METRICS, PERCENT, POINTS, Unit
from casino_sim.stats.metrics import Figure
from casino_sim.studies.optimise.requirements import Requirement

_AMOUNTS = {
    "season_profit": "profit per season",
    "profit_per_night_today": "profit per night in today's dollars",
    "season_profit_today": "profit per season in today's dollars",
    "bankroll_for_95_percent": "bankroll that survives 95% of seasons",
    "house_win_per_night": "house's nightly win",
    "trend.early": "profit per night early in the season",
    "trend.late": "profit per night late in the season",
    "trend.change": "change in nightly profit over the season",
}
_SHARES = {
    "losing_night_probability": "chance of a losing night",
    "share_waited": "share who wait",
    "share_walked_out": "share who walk out",
    "utilisation": "croupiers' time spent dealing",
    "walked_out_by_cause.full_queue": "share who find the queue full",
    "walked_out_by_cause.patience": "share who run out of patience",
    "walked_out_by_cause.closing": "share still waiting at closing",
    "walked_out_by_cause.no_money": "share who cannot afford a deck",
    "share_of_decks": "share of decks",
    "win_rate": "jackpot rate",
    "share_left_ahead": "share who leave ahead",
}


class Words(NamedTuple):
    name: str
    unit: Unit
    difference_unit: Unit


def words_for(figure: Figure) -> Words:
    if figure.name in _AMOUNTS:
        words = Words(_AMOUNTS[figure.name], DOLLARS, DOLLARS)
    elif figure.name in _SHARES:
        words = Words(_SHARES[figure.name], PERCENT, POINTS)
    else:
        name, *units = METRICS.get(figure.name, ("Cards placed", MEAN_CARDS, MEAN_CARDS))
        words = Words(name.lower(), *units)
    return words._replace(name=f"{words.name} ({figure.gambler})") if figure.gambler else words


def bound_of(requirement: Requirement) -> str:
    """As in "at most 5%"."""
    unit = words_for(requirement.figure).unit
    amount = f"{abs(requirement.bound) * unit.scale:,.10g}"
    sign = "-" if requirement.bound < 0 else ""
    return (
        f"at {'most' if requirement.is_ceiling else 'least'} "
        f"{sign}{unit.prefix}{amount}{unit.suffix}"
    )
