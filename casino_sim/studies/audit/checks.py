"""Does the fitted model hold? It is fitted to the earlier nights, and judged on the later."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from casino_sim.stats.estimates import Estimate, mean_of
from casino_sim.stats.units import MEAN_CARDS, PERCENT, Unit
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.audit.decks import Decks


class Finding(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    UNDECIDED = "undecided"

    @classmethod
    def of(cls, observed: float | None, allowed: Estimate) -> "Finding":
        verdict = Verdict.CANNOT_TELL if observed is None else judge(allowed, observed)
        return cls.DIFFERS if verdict.is_clear else cls.AGREES if verdict.tie else cls.UNDECIDED


@dataclass(frozen=True)
class Check:
    figure: str
    observed: float
    simulated: Estimate
    verdict: Finding


def _minutes_a_deck(decks: Decks) -> float | None:
    minutes = decks.minutes
    return None if np.isnan(minutes).all() else float(np.nanmean(minutes))


def _decks_a_visit(decks: Decks) -> float | None:
    visits = int((decks.visits.is_last & decks.is_named).sum())
    return int(decks.is_named.sum()) / visits if visits else None


# Each figure's name, its unit, the columns that it needs, and how it is measured.
FIGURES: dict[str, tuple[Unit, set[str], Callable[[Decks], float | None]]] = {
    "decks_per_night": (Unit(1), set(), lambda decks: len(decks) / len(decks.sold_nights())),
    "decks_per_visit": (MEAN_CARDS, {"person"}, _decks_a_visit),
    "minutes_per_deck": (MEAN_CARDS, set(), _minutes_a_deck),
    "mean_cards": (MEAN_CARDS, {"cards"}, lambda decks: float(decks["cards"].mean())),
    "house_edge": (PERCENT, set(), lambda decks: decks.edge),
}


def hold_against(
    later: Decks, simulated: Decks, columns: set[str], decks_fitted: list[int]
) -> list[Check]:
    """Set the later nights' figures beside those of the same nights in simulated seasons.

    The range for each allows for the luck of those nights, and for that in the fit, which rests on
    samples of `decks_fitted` decks. All the ranges hold at once 95% of the time.
    """
    seasons = [
        simulated.only(simulated["season"] == each) for each in np.unique(simulated["season"])
    ]
    season_size = len(simulated) / max(len(seasons), 1)
    variances = 1 / max(len(seasons), 1) + sum(
        season_size / size for size in (len(later), *decks_fitted)
    )
    observed = {
        figure: value
        for figure, (_, needs, measure) in FIGURES.items()
        if needs <= columns and (value := measure(later)) is not None
    }
    checks = []
    for figure, value in observed.items():
        values = [each for each in map(FIGURES[figure][2], seasons) if each is not None]
        mean = mean_of(values)
        if mean.mean is not None and mean.half_width is not None:
            reach = mean.half_width * math.sqrt(len(values) * variances)
            mean = widened(
                Estimate(mean.mean, mean.mean - reach, mean.mean + reach),
                len(values),
                len(observed),
            )
        checks.append(Check(figure, value, mean, Finding.of(value, mean)))
    return checks
