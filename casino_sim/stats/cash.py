"""The chance of ruin and the bankroll needed, under any habit of withdrawing.

Both come from all the nights played, where no night bears on the next, and elsewhere from whole
seasons. The books come in cents, and the estimates go out in dollars.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

import numpy as np

from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import rare
from casino_sim.stats.estimates import TAIL, Counts, Estimate, Floats, percentile, proportion
from casino_sim.stats.falls import Habit, Nights, count_above, deepest_falls, quantile
from casino_sim.stats.reuse import ReusedNights, UnseenAwards

SHARES_SURVIVED = (0.95, 0.99)

# With this many seasons played, resampling their nights would add nothing.
_ENOUGH_SEASONS = 10_000
_MOST_KINDS = 100  # With more kinds of night than this, there are too few of each to resample.
# Resampling is never taken to be worth more than this many seasons for each one played.
_MOST_WORTH = 30
# The standard error of a normal sample's 95th percentile, over that of its mean.
_PERCENTILE_ERROR = 2.1
# The chance of ruin is worked out at the bankrolls that leave these chances.
_CHANCES = np.geomspace(1, 0.002, 200).round(6)
_UNSEEN_CHANCES = _CHANCES[::8]


class Figure(NamedTuple):
    """An estimate, with a pseudo-value for each season played.

    The pseudo-values have the estimate's mean and standard error, so that runs can be paired.
    """

    estimate: Estimate
    pseudo_values: Floats


@dataclass(frozen=True)
class Risk:
    """The house's risk under one habit."""

    ruin: Figure  # The chance of ruin from the scenario's own bankroll.
    seasons_worth: float  # How many whole seasons it would take to know that chance as well.
    # The bankroll needed, by the share of seasons that it must survive.
    needed: dict[float, Figure]
    bankrolls: Floats
    chances: list[Estimate]  # The chance of ruin from each of those bankrolls.


def _share_above(falls: Floats, bankrolls: Floats) -> Floats:
    return np.asarray(count_above(falls, bankrolls) / len(falls))


def _bankroll_between(
    bankrolls: Floats, chances: list[Estimate], risk: float
) -> list[float | None]:
    """Find the last bankroll shown to be too small, and the first from which all are enough."""
    lows, highs = np.array([(each.low, each.high) for each in chances]).T
    too_small = bankrolls[lows > risk].max(initial=0)
    enough = bankrolls[bankrolls > bankrolls[highs > risk].max(initial=-1)]
    return [float(too_small), float(enough[0]) if enough.size else None]


def _unseen_awards(game: HouseGame, cards: Counts) -> UnseenAwards:
    pays = np.array(game.paytable.pays)
    top = game.paytable.top_award
    decks = int(cards.sum())
    count = rare.allowance([1], [cards[pays == top].sum()]).above
    return UnseenAwards(min(count, decks), round(top - int(pays @ cards) / max(decks, 1)))


def _nights_can_be_reused(settings: Settings) -> bool:
    return not settings.nights_are_linked and len(set(settings.calendar_keys)) <= _MOST_KINDS


def seasons_to_bound(settings: Settings, share: float) -> int:
    """Count the seasons that it takes to give an upper end to the bankroll for that share."""
    whole = math.ceil(math.log(TAIL) / math.log(share))
    if not _nights_can_be_reused(settings):
        return whole
    return max(2, math.ceil(whole / min(settings.nights, _MOST_WORTH)))


class Cash:
    def __init__(
        self, settings: Settings, dips: Counts, profits: Counts, endings: Mapping[HouseGame, Counts]
    ) -> None:
        """Take a run's nights.

        `dips` and `profits` are by season and night. `endings` counts the decks by cards placed.
        """
        self._settings = settings
        self._played = Nights(dips, profits)
        self._endings = endings
        self.seasons = len(dips)
        self._risks: dict[Habit, Risk] = {}

    @cached_property
    def reuses_nights(self) -> bool:
        return 1 < self.seasons < _ENOUGH_SEASONS and _nights_can_be_reused(self._settings)

    def falls(self, habit: Habit) -> Floats:
        """Return the deepest fall of each season as it was played, in cents."""
        return deepest_falls(map(Nights, self._played.dips.T, self._played.profits.T), habit)

    def risk(self, habit: Habit) -> Risk:
        if habit not in self._risks:
            estimate = self._from_nights if self.reuses_nights else self._from_seasons
            self._risks[habit] = estimate(habit)
        return self._risks[habit]

    def rough_ruin(self, habit: Habit) -> float:
        """Guess the chance of ruin as if no night bore on the next. It is never reported."""
        return float(np.mean(self._reused.falls(habit) > self._settings.house.bankroll))

    @cached_property
    def _reused(self) -> ReusedNights:
        keys = self._settings.calendar_keys
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        is_open = self._settings.open_by_night
        return ReusedNights(self._played, np.array([*map(numbers.get, keys)]), np.array(is_open))

    def _bankrolls(self, falls: Floats, *unseen: Floats) -> tuple[Floats, int]:
        """Choose the bankrolls to work at. Returns them in order, and the place of the house's."""
        own = self._settings.house.bankroll
        deeper = [quantile(each, np.append(1 - _UNSEEN_CHANCES, 1)) for each in unseen]
        shares = np.concatenate([1 - _CHANCES, SHARES_SURVIVED, [1]])
        bankrolls = np.unique(np.concatenate([[0, own], quantile(falls, shares), *deeper]))
        return bankrolls, int(np.searchsorted(bankrolls, own))

    def _from_seasons(self, habit: Habit) -> Risk:
        falls = self.falls(habit)
        seasons = self.seasons
        bankrolls, own = self._bankrolls(falls)
        chances = [
            proportion(round(share * seasons), seasons) if seasons > 1 else Estimate(share)
            for share in _share_above(falls, bankrolls).tolist()
        ]
        needed = {}
        for share in SHARES_SURVIVED:
            found = percentile(falls / 100, share)
            strays = _PERCENTILE_ERROR * (falls - falls.mean()) / 100
            needed[share] = Figure(found, (found.mean or 0) + strays)
        ruin = Figure(chances[own], 1.0 * (falls > bankrolls[own]))
        return Risk(ruin, seasons, needed, bankrolls / 100, chances)

    def _from_nights(self, habit: Habit) -> Risk:
        reused = self._reused
        falls = reused.falls(habit)
        unseen = reused.falls_allowing_for(
            list(starmap(_unseen_awards, self._endings.items())), habit
        )
        bankrolls, own = self._bankrolls(falls, *unseen)
        influence = reused.influence(falls, bankrolls)
        shares = _share_above(falls, bankrolls)
        worth = self._seasons_worth(shares, influence, reused)
        excess = np.sqrt(sum((_share_above(each, bankrolls) - shares) ** 2 for each in unseen))
        chances = [
            rare.Allowance(0, more).added_to(proportion(share * seasons, seasons)).clipped(0, 1)
            for share, seasons, more in np.transpose([shares, worth, excess]).tolist()
        ]

        def strays(place: int) -> Floats:
            return self.seasons * reused.by_season(influence[:, place])

        needed = {}
        for share in SHARES_SURVIVED:
            risk = 1 - share
            less, found, more = quantile(falls, np.array([1 - 2 * risk, share, 1 - risk / 2]))
            ends = _bankroll_between(bankrolls / 100, chances, risk)
            # This slope assumes that the falls have an exponential tail.
            slope = (more - less) / math.log(4) / risk
            values = found + slope * strays(int(np.searchsorted(bankrolls, found)))
            needed[share] = Figure(Estimate(float(found) / 100, *ends), values / 100)
        ruin = Figure(chances[own], shares[own] + strays(own))
        return Risk(ruin, float(worth[own]), needed, bankrolls / 100, chances)

    def _seasons_worth(self, chances: Floats, influence: Floats, reused: ReusedNights) -> Floats:
        """Work out the effective sample size of each chance of ruin, in whole seasons."""
        spread = chances * (1 - chances)
        variance = (reused.band_sizes[:, None] * influence**2).sum(axis=0) + spread / reused.seasons
        most = min(self._played.dips.size, _MOST_WORTH * self.seasons, reused.seasons)
        worth = np.divide(spread, variance, out=np.full(len(spread), float(most)), where=spread > 0)
        return np.asarray(np.clip(worth, self.seasons, most).round())
