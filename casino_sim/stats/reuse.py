"""Many more seasons than were played, made by drawing again from the nights that were.

That is sound where no night bears on the next. Each night of a new season is drawn from those that
follow the same entry of the calendar. docs/methods.md gives the method. Money is in cents.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casino_sim.stats.estimates import Counts, Floats
from casino_sim.stats.falls import Habit, Nights, count_above, deepest_falls
from casino_sim.stats.rare import most_expected

_DRAWN_FOR_EACH_PLAYED = 200
_FEWEST_DRAWN = 4_000
_MOST_DRAWN = 40_000
_PROFIT_BANDS = 6
# This many of the worst nights are used to judge how much worse an unseen one might be.
_WORST_NIGHTS = 10


@dataclass(frozen=True)
class UnseenAwards:
    """More top awards than fell, which the run cannot rule out."""

    count: float  # How many more might fall in a run of this length.
    cost: float  # What each would cost.


class ReusedNights:
    def __init__(self, played: Nights, kinds: Counts, is_open: Counts) -> None:
        """Take the nights that were played, by season and night.

        `kinds` numbers the entry of the calendar that each night follows.
        """
        self._shape = played.dips.shape
        self._nights = Nights(played.dips.ravel(), played.profits.ravel())
        self._kinds = kinds
        self._is_open = is_open
        places = np.arange(played.dips.size).reshape(self._shape)
        self._pools = [places[:, kinds == kind].ravel() for kind in range(kinds.max() + 1)]
        self.seasons = int(
            np.clip(_DRAWN_FOR_EACH_PLAYED * len(places), _FEWEST_DRAWN, _MOST_DRAWN)
        )

    def falls(self, habit: Habit) -> Floats:
        """Return the deepest fall of each season drawn."""
        return deepest_falls(map(self._at, self._draws()), habit)

    def falls_allowing_for(self, awards: Sequence[UnseenAwards], habit: Habit) -> Floats:
        """Return rows of the same falls: with more of each top award, then with worse nights."""
        return deepest_falls(self._with_unseen(awards), habit)

    def influence(self, falls: Floats, bankrolls: Floats) -> Floats:
        """Work out what one night of each band adds to the chance of ruin from each bankroll.

        This is the infinitesimal jackknife: the covariance, over the seasons drawn, of ruin with
        the times that a night was drawn. Nights that are alike are taken together, in bands,
        because one night is drawn too seldom to measure.
        """
        # For each season, how many of the bankrolls its fall would ruin.
        ruins = np.searchsorted(bankrolls, falls)
        columns = len(bankrolls) + 1
        drawn = np.zeros(len(self.band_sizes) * columns, np.int64)
        for places in self._draws():
            np.add.at(drawn, self._bands[places] * columns + ruins, 1)
        at_least = drawn.reshape(-1, columns)[:, ::-1].cumsum(axis=1)[:, ::-1]
        chances = 1 - np.bincount(ruins, minlength=columns).cumsum()[:-1] / self.seasons
        covariances = (at_least[:, 1:] - at_least[:, :1] * chances) / self.seasons
        return np.asarray(covariances / self.band_sizes[:, None])

    def by_season(self, influence: Floats) -> Floats:
        """Add up one bankroll's influence over the nights of each season that was played."""
        return np.asarray(influence[self._bands].reshape(self._shape).sum(axis=1))

    @cached_property
    def band_sizes(self) -> Counts:
        return np.bincount(self._bands)

    @cached_property
    def _bands(self) -> Counts:
        """Sort the nights into bands of like ones. The bands are narrowest at the deepest dips."""
        keys = np.zeros((len(self._nights.dips), 3), np.int64)
        for kind, pool in enumerate(self._pools):
            dips, profits = (count_above(each, each) for each in self._at(pool))
            keys[pool, 0] = kind
            # A band spans ranks that differ by a factor of at most the square root of 2.
            keys[pool, 1] = np.frexp((dips + 1.0) ** 2)[1]
            keys[pool, 2] = profits * _PROFIT_BANDS // len(pool)
        flat = np.ravel_multi_index(tuple(keys.T), keys.max(axis=0) + 1)
        return np.unique(flat, return_inverse=True)[1]

    def _at(self, places: Counts) -> Nights:
        return Nights(self._nights.dips[places], self._nights.profits[places])

    def _draws(self) -> Iterator[Counts]:
        """Yield which played night stands for each night of the new seasons.

        Every run uses the same random numbers for this, so that runs can be paired.
        """
        # NumPy promises never to change the numbers that RandomState gives.
        stream = np.random.RandomState(0)
        for kind in self._kinds:
            pool = self._pools[kind]
            yield pool[(stream.random_sample(self.seasons) * len(pool)).astype(np.int64)]

    def _with_unseen(self, awards: Sequence[UnseenAwards]) -> Iterator[Nights]:
        stream = np.random.RandomState(1)
        open_nights = max(self._shape[0] * int(self._is_open.sum()), 1)
        worse_chance = float(most_expected(0)) / open_nights
        *deeper, edge = np.sort(self._nights.dips)[::-1][: _WORST_NIGHTS + 1].tolist()
        usual_excess = sum(deeper) / len(deeper) - edge
        worst = Nights(self._nights.dips.max(), self._nights.profits.min())
        for places, is_open in zip(self._draws(), self._is_open, strict=True):
            night = self._at(places)
            dips, profits = (np.tile(1.0 * each, (len(awards) + 1, 1)) for each in night)
            if is_open:
                luck = 1 - stream.random_sample(self.seasons)
                for row, award in enumerate(awards):
                    pays = luck <= award.count / open_nights
                    dips[row, pays] += award.cost
                    profits[row, pays] -= award.cost
                is_worse = luck <= worse_chance
                excess = np.round(usual_excess * np.log(min(worse_chance, 1) / luck[is_worse]))
                dips[-1, is_worse] = worst.dips + excess
                profits[-1, is_worse] = worst.profits - excess
            yield Nights(dips, profits)
