"""How sure a metric is: the interval that suits what it counts, alone and as a difference."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats import rare, shares
from casino_sim.stats.estimates import Counts, Estimate, Floats, Ratio
from casino_sim.stats.results import RunResults

# If no queue was seen, allow for a short one whose waits add up to this many visits.
_VISITS_WAITED_OUT = 3


class Sample(NamedTuple):
    """A metric season by season, and the run that it is from."""

    ratio: Ratio
    results: RunResults


def independent_nights(results: RunResults) -> int:
    """Count the independent trials behind events on the floor.

    Events in one night affect each other, so a trial is a whole night. Where people or a jackpot
    carry over from night to night, it is a whole season.
    """
    if results.settings.has_memory:
        return results.seasons
    return min(results.nights.size, results.seasons * max(results.settings.open_nights, 1))


@dataclass(frozen=True)
class Mean:
    """The interval of a mean: Student's t across seasons, held within what is possible."""

    least: float = -math.inf
    most: float = math.inf

    def of(self, sample: Sample) -> Estimate:
        return sample.ratio.estimate().clipped(self.least, self.most)

    def pseudo_values(self, sample: Sample) -> Floats:
        """Return a value for each season, with the estimate's mean and error."""
        return sample.ratio.pseudo_values()

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        """Estimate the difference, paired if both have as many seasons."""
        own = mine.ratio
        other = theirs.ratio
        gap = own.minus(other)
        if mine.results.seasons != theirs.results.seasons:
            return gap
        differ = own.numerator * other.denominator != other.numerator * own.denominator
        return gap if differ.all() else shares.allowing_for_few(gap, int(differ.sum()))


def payouts_shifts(paytable: Paytable, results: RunResults) -> Floats:
    """Return what the house gains on a deck that ends on each number of cards.

    The amounts are in cents, measured from the mean payout.
    """
    pays = np.array(paytable.pays, float)
    decks = results.histograms.sum(axis=0)
    usual = pays @ decks / decks.sum() if decks.any() else paytable.deck_price
    return np.asarray(usual - pays)


def paying_shifts(paytable: Paytable, results: RunResults) -> Floats:
    """Return what each ending pays above the mean, with any growth of a progressive jackpot."""
    shifts = -payouts_shifts(paytable, results)
    shifts[-1] += results.jackpots_grown.mean() if paytable.progressive else 0
    return shifts


def cards_shifts(_: Paytable, results: RunResults) -> Floats:
    cards = np.arange(DECK_SIZE + 1)
    return np.asarray(cards - results.histograms.sum(axis=0) @ cards / max(results.decks.sum(), 1))


# Gives the effect on a figure of each ending of one game's decks.
Shifts = Callable[[Paytable, RunResults], Floats]


def shifts_by_line(results: RunResults, shifts: Shifts = payouts_shifts) -> Floats:
    """Tabulate each ending's effect for each type at each game. An absent type has none."""
    by_game = {game.name: shifts(game.paytable, own) for game, own in results.by_game().items()}
    types = results.settings.gamblers
    rows = [
        by_game[game] if types[gambler].share else np.zeros(DECK_SIZE + 1)
        for gambler, game in results.lines_counted
    ]
    return np.reshape(rows, (-1, DECK_SIZE + 1))


def decks_by_line(results: RunResults) -> Counts:
    """Count the decks of each type at each game, by season and by the cards placed."""
    return np.asarray(results.cards[:, results.counted], np.int64)


def most_by_line(results: RunResults) -> Floats:
    """Bound how often each ending can be expected, where a type plays one game at several stakes.

    A few decks at a high stake say nothing of how often they are won. But the type's decks at the
    other stakes do, since they are played in the same way.
    """
    settings = results.settings
    seen = results.cards.sum(axis=0)
    most = np.full(seen.shape, np.inf)
    if settings.has_choosers:
        games = settings.house_games
        alike = defaultdict(list)
        for line, (gambler, game) in enumerate(settings.types_at_games):
            alike[gambler, games[game].rules].append(line)
        for lines in (each for each in alike.values() if len(each) > 1):
            chances = rare.most_expected(seen[lines].sum(axis=0)) / max(seen[lines].sum(), 1)
            most[lines] = np.outer(rare.most_expected(seen[lines].sum(axis=1)), chances)
    return np.asarray(most[results.counted])


def _games_behind(run: RunResults) -> object:
    """Return a value that is equal for two runs in which a deck that both sold ends alike."""
    settings = run.settings
    players = [
        (name, game.rules, [spec.identity for spec in settings.players_at(kind, game)])
        for name, kind in settings.gamblers.items()
        for game in settings.games_of(kind)
    ]
    return settings.seed, run.seasons, run.counted, players


@dataclass(frozen=True)
class OfGames(Mean):
    """The interval of a figure that each game adds to. It allows for rare, unseen endings."""

    shifts: Shifts = payouts_shifts  # The effect of each ending on the metric's numerator.
    # The share of the games that the metric counts.
    part: Callable[[RunResults], float] = lambda results: 1
    # Whether it is a difference between two parts of a run, which a win may move either way.
    is_a_change: bool = False

    def of(self, sample: Sample) -> Estimate:
        seen = decks_by_line(sample.results).sum(axis=0)
        allowance = self._allowance(
            sample, self._shifts(sample), seen, most_by_line(sample.results)
        )
        return allowance.added_to(sample.ratio.estimate()).clipped(self.least, self.most)

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        """Estimate the difference between two runs, allowing for rare endings.

        Such an ending may fall on a deck that both runs sold, or on one that only one of them did.
        """
        gap = super().between(mine, theirs)
        if gap.half_width is None:
            return gap
        own, other = (decks_by_line(each.results) for each in (mine, theirs))
        endings = []  # For each kind of deck: the shifts, the counts, and the most expected.
        shared = 0
        if _games_behind(mine.results) == _games_behind(theirs.results):
            shared = np.minimum(own, other).sum(axis=0)
            most = most_by_line(mine.results)
            endings.append((self._shifts(mine) - self._shifts(theirs), shared, most))
        for cards, sample, way in ((own, mine, 1), (other, theirs, -1)):
            by_line = cards.sum(axis=0)
            alone = by_line - shared
            part_alone = alone.sum(axis=1) / np.maximum(by_line.sum(axis=1), 1)
            most = np.minimum(rare.most_expected(by_line), most_by_line(sample.results))
            endings.append((way * self._shifts(sample), alone, part_alone[:, None] * most))
        columns = np.hstack([np.broadcast_arrays(*each) for each in endings])
        return self._allowance(mine, *columns).added_to(gap)

    def _shifts(self, sample: Sample) -> Floats:
        return shifts_by_line(sample.results, self.shifts) / float(sample.ratio.denominator.sum())

    def _allowance(
        self, sample: Sample, shifts: Floats, seen: Any, most: Any = np.inf
    ) -> rare.Allowance:
        found = rare.allowance(shifts, seen * self.part(sample.results), most)
        return rare.Allowance(max(found), max(found)) if self.is_a_change else found


class OfEvents(Mean):
    """The interval of a rare event, which most seasons may lack.

    Pairing alone would give a difference no width if the event was never seen.
    """

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        gap = super().between(mine, theirs)
        if all(
            2 * np.count_nonzero(each.ratio.numerator) >= each.results.seasons
            for each in (mine, theirs)
        ):
            return gap
        own, other = (self.of(each) for each in (mine, theirs))
        if own.high is None or other.high is None:
            return gap
        return rare.Allowance(other.high - (other.mean or 0), own.high - (own.mean or 0)).added_to(
            gap
        )


@dataclass(frozen=True)
class Share(OfEvents):
    """The interval of a share of things that come in independent groups, however rare."""

    groups: Callable[[RunResults], int] = independent_nights
    # Whether it is a share of time, rather than of things that can be counted.
    is_of_time: bool = False

    def of(self, sample: Sample) -> Estimate:
        trials = math.inf if self.is_of_time else int(sample.ratio.denominator.sum())
        return shares.share(sample.ratio, int(min(self.groups(sample.results), trials)), trials)


class MeanWait(OfEvents):
    """The interval of the mean wait. It allows for more bad nights, and a queue never seen."""

    def of(self, sample: Sample) -> Estimate:
        wait = sample.ratio.estimate()
        if wait.high is None:
            return wait
        waits = _waits(sample).ravel()
        total = sample.results.total
        visit = total("busy_minutes").sum() / total("played").sum()
        shifts = np.append(waits, _VISITS_WAITED_OUT * visit / sample.ratio.denominator.sum())
        return rare.allowance(shifts, [1] * len(waits) + [0]).added_to(wait).clipped()

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        gap = super().between(mine, theirs)
        if gap.high is None or mine.results.nights.shape != theirs.results.nights.shape:
            return gap
        return rare.allowance(_waits(mine) - _waits(theirs), 1).added_to(gap)


def _waits(sample: Sample) -> Floats:
    """Return what each night adds to the mean wait or, for one type, what each season does."""
    results = sample.results
    minutes = results.nights["wait_minutes"] if results.is_whole_house else sample.ratio.numerator
    return np.asarray(minutes / sample.ratio.denominator.sum())
