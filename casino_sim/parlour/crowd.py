"""A season's crowd: each night's newcomers, and the people who are due back.

Crowds are nested. Copies of the usual stream of arrivals are stacked, and each candidate has a
place in the stack: their copy's number plus a uniform number. They come if that is below their
type's multiple. So a larger multiple keeps everyone who came at a smaller one.
"""

import bisect
import heapq
import itertools
import math
import operator
from collections.abc import Iterator, Mapping, Sequence

from casino_sim.basics import limits
from casino_sim.basics.errors import CasinoSimError
from casino_sim.basics.keyed_random import ARRIVAL, GAMBLER, LIMITS, RETURN, draw, unit
from casino_sim.parlour.clock import HOUR, MINUTE, opening_of
from casino_sim.parlour.plans import GamblerProfile, SeasonPlan, limits_of
from casino_sim.parlour.till import Jackpot
from casino_sim.parlour.visit import Person, VisitState
from casino_sim.scenario.quantities import RateInterval

_ARRIVAL_TIME = operator.attrgetter("arrives")


class Crowd:
    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        self._plan = plan
        self._replication = replication
        self._due: dict[int, list[tuple[Person, float]]] = {}  # By night, with how far into it.
        self._expected_so_far = 0.0

    def multiples(self, jackpots: Mapping[str, Jackpot]) -> list[float]:
        """Return each type's multiple of its usual newcomers, for how its terms feel tonight."""
        grown = {game: jackpot.grown for game, jackpot in jackpots.items()}
        curves = (profile.demand_curve for profile in self._plan.profiles)
        return [curve.multiple(grown) if curve else 1 for curve in curves]

    def arrivals(self, night: int, multiples: Sequence[float]) -> Iterator[VisitState]:
        """The night's visits, in order of arrival."""
        tonight = self._plan.nights[night - 1]
        due = self._due.pop(night, [])
        if not tonight.is_open:
            self._due.setdefault(night + 1, []).extend(due)
            return iter(())
        scaled = [
            tonight.scale * multiple if profile.share else 0
            for profile, multiple in zip(self._plan.profiles, multiples, strict=True)
        ]
        self._check_size(night, scaled, len(due))
        streams = [
            newcomers(self._plan, self._replication, night, scaled, copy)
            for copy in range(math.ceil(max(scaled)))
        ]
        # On a night with no newcomers, those who return are spread evenly.
        rates = [span for span in tonight.arrival_rates if span.area] or [
            RateInterval(0, self._plan.night_length // MINUTE, 1)
        ]
        if due:
            opening = opening_of(night)
            back = (_come_back(person, opening + _time_at(share, rates)) for person, share in due)
            streams.append(iter(sorted(back, key=_ARRIVAL_TIME)))
        return streams[0] if len(streams) == 1 else heapq.merge(*streams, key=_ARRIVAL_TIME)

    def schedule_return(self, night: int, visit: VisitState) -> None:
        """A gambler has left, and may be due back."""
        person = visit.person
        habit = visit.profile.returns
        assert habit, "this type never returns"
        chance_draw, nights_draw, time_draw, _ = draw(RETURN, *person.key, person.visits)
        after_play = habit.after_gain if visit.net > 0 else habit.after_loss
        if (
            unit(chance_draw) < (after_play if visit.wagers else habit.after_walk_out)
            and not person.is_barred
        ):
            person.left_with = visit.purse
            back = night + max(1, math.floor(habit.nights_later.sample(nights_draw) + 0.5))
            if back <= len(self._plan.nights):
                self._due.setdefault(back, []).append((person, unit(time_draw)))

    def _check_size(self, night: int, multiples: Sequence[float], returning: int) -> None:
        usual = self._plan.nights[night - 1].usual_arrivals
        weights = [profile.share for profile in self._plan.profiles]
        expected = usual * sum(map(operator.mul, weights, multiples)) / sum(weights) + returning
        self._expected_so_far += expected
        cure = "lower demand.max_multiple, the arrivals or the chances of returning"
        if expected > limits.ARRIVALS_A_NIGHT:
            raise CasinoSimError(
                f"by night {night:,} the crowd has grown to {expected:,.0f}, over the limit of "
                f"{limits.ARRIVALS_A_NIGHT:,} arrivals a night; {cure}"
            )
        if self._expected_so_far > self._plan.most_work + 1:
            raise CasinoSimError(
                f"by night {night:,} the crowd has grown so far that the seasons would pass the "
                f"limit of {limits.TOTAL_DECKS:,} arrivals; use fewer replications, or {cure}"
            )


def _time_at(share: float, rates: list[RateInterval]) -> int:
    """Return the time by which that share of the night's newcomers is expected to have come."""
    left = share * sum(span.area for span in rates)
    for span in rates:
        if left < span.area:
            return min(int((span.start + left / span.rate) * MINUTE), span.end * MINUTE - 1)
        left -= span.area
    return rates[-1].end * MINUTE - 1


def _come_back(person: Person, time: int) -> VisitState:
    profile = person.profile
    _, bankroll_draw, patience_draw, sample_draw = draw(GAMBLER, *person.key, person.visits)
    person.visits += 1
    keeps_purse = profile.returns and profile.returns.keeps_purse
    bankroll = person.left_with if keeps_purse else _bankroll(profile, bankroll_draw)
    return _visit(person, time, bankroll, patience_draw, unit(sample_draw) < profile.sampled_share)


def _bankroll(profile: GamblerProfile, word: int) -> int:
    return round(profile.bankroll.sample(word) * 100)


def _visit(
    person: Person, time: int, bankroll: int, patience_draw: int, is_sampled: bool
) -> VisitState:
    profile = person.profile
    minutes = profile.patience_minutes
    patience = round(minutes.sample(patience_draw) * MINUTE) if minutes else None
    max_decks, max_time = profile.fixed_limits or limits_of(
        profile.max_decks, profile.max_minutes, draw(LIMITS, *person.key, person.visits)
    )
    return VisitState(person, profile, time, bankroll, patience, max_decks, max_time, is_sampled)


# So that person 3000012 is the twelfth of the third night's usual crowd.
_PEOPLE_A_NIGHT = 10**6
_PEOPLE_A_COPY = 10**11
_KEYS_A_COPY = 2**32


def _candidates(
    rates: list[RateInterval], seed: int, replication: int, night: int, copy: int
) -> Iterator[tuple[int, int, float]]:
    """Each one's number, time and place in the stack.

    Gaps are drawn in expected arrivals, not in time, so that no rush can be skipped.
    """
    number = 1
    words = draw(ARRIVAL, seed, replication, night, copy * _KEYS_A_COPY + number)
    due = -math.log(unit(words[0]))
    for start, end, rate in rates:
        expected = rate * (end - start) / 60
        first, last = opening_of(night) + start * MINUTE, opening_of(night) + end * MINUTE - 1
        while due < expected:
            time = first + int(due / rate * HOUR)
            yield number, time if time < last else last, copy + unit(words[1])
            number += 1
            words = draw(ARRIVAL, seed, replication, night, copy * _KEYS_A_COPY + number)
            due -= math.log(unit(words[0]))
        due -= expected


def newcomers(
    plan: SeasonPlan, replication: int, night: int, multiples: Sequence[float], copy: int
) -> Iterator[VisitState]:
    """Yield the visits that come from one copy of the usual stream, in order of arrival."""
    shares = list(itertools.accumulate(profile.share for profile in plan.profiles))
    seed = plan.seed
    largest = max(multiples)
    rates = plan.nights[night - 1].arrival_rates
    for number, time, place in _candidates(rates, seed, replication, night, copy):
        if place >= largest:
            continue
        gambler = copy * _KEYS_A_COPY + number
        type_draw, bankroll_draw, patience_draw, sample_draw = draw(
            GAMBLER, seed, replication, night, gambler
        )
        profile = plan.profiles[bisect.bisect_left(shares, unit(type_draw) * shares[-1])]
        if place < multiples[profile.index]:
            bankroll = _bankroll(profile, bankroll_draw)
            is_sampled = unit(sample_draw) < profile.sampled_share
            identity = copy * _PEOPLE_A_COPY + night * _PEOPLE_A_NIGHT + number
            key = seed, replication, night, gambler
            person = Person(identity, key, profile, bankroll, is_sampled)
            yield _visit(person, time, bankroll, patience_draw, is_sampled)
