"""The best rosters, confirmed on fresh seasons beside the staff as given and the textbook's."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from casino_sim.basics.values import clock_text
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.timetable import breaks_from, first_breaks
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.metrics import PROFIT, WAGES
from casino_sim.stats.plain import HeadedRows, Row, summary_of
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.optimise.requirements import MET, NOT_MET, UNDECIDED
from casino_sim.studies.roster import search as searching
from casino_sim.studies.roster.cover import UnprovenRoster
from casino_sim.studies.roster.problem import Problem, Rosters, ServiceTarget, rostered_hours
from casino_sim.studies.roster.search import RosterSearch, Stage
from casino_sim.studies.roster.staffing import with_every_table_open, with_rosters, written
from casino_sim.studies.roster.textbook import textbook_rosters
from casino_sim.studies.roster.trials import Simulator, StaffTrial

_KINDS_GIVEN_SEASONS = 4
# A roster that is only for comparison gets this share of the confirming seasons.
_FOR_A_YARDSTICK = 1 / 3
_YARDSTICK_AT_LEAST = 10
_COLUMNS = ("nights", "croupier", "from", "to", "hours", "breaks")


class Hour(NamedTuple):
    starts: int  # In minutes after the midnight before opening.
    ends: int
    seated_in_time: Estimate
    verdict: str | None  # None with no target, or if nobody came.
    is_short: bool  # Whether the estimate itself is below the target.


@dataclass(frozen=True)
class Staffed:
    """The service on one kind of night, under some staff."""

    shifts: Sequence[ShiftPeriod]
    hours: list[Hour]
    seasons: int

    @property
    def rostered_hours(self) -> float:
        return rostered_hours(self.shifts)


@dataclass(frozen=True)
class Findings:
    """What `roster` found. Each list has an item for each kind of night.

    Until the answer is confirmed, its figures are the search's own.
    """

    problem: Problem
    loads: list[Floats]  # By period.
    rosters: list[Staffed]
    summary: Summary
    seasons_used: int
    is_confirmed: bool = False
    is_proven_least: bool = True  # Whether no roster that the forecast allowed has fewer hours.
    gain: Estimate = field(default_factory=Estimate)  # The gain in profit over the staff as given.
    # The rise in wages over the staff as given.
    more_wages: Estimate = field(default_factory=Estimate)
    as_given: Sequence[Staffed] = ()
    textbook: Sequence[Staffed] = ()
    # The service with every table open. It is run only if some hour falls short.
    at_best: Sequence[Staffed] = ()

    @property
    def reached(self) -> bool:
        is_short = any(hour.is_short for roster in self.rosters for hour in roster.hours)
        return self.is_confirmed and not is_short

    def hours_a_night(self, staff: Sequence[Staffed]) -> float:
        """Return the rostered hours of an average open night."""
        nights = [len(kind.nights) for kind in self.problem.kinds]
        hours = sum(n * each.rostered_hours for n, each in zip(nights, staff, strict=True))
        return hours / max(sum(nights), 1)

    def _fields_of(self, staff: Staffed) -> dict[str, Any]:
        return {
            "shifts": written(staff.shifts, self.problem.settings.house),
            "rostered_hours": staff.rostered_hours,
            "hours": [
                {
                    "hour": clock_text(hour.starts),
                    "seated_in_time": hour.seated_in_time,
                    "verdict": hour.verdict if self.is_confirmed else None,
                }
                for hour in staff.hours
            ],
        }

    def json(self) -> dict[str, Any]:
        beside = {"textbook": self.textbook, "as_given": self.as_given}
        rosters = [
            {"nights": list(kind.names)}
            | self._fields_of(self.rosters[index])
            | {name: self._fields_of(own[index]) if own else None for name, own in beside.items()}
            for index, kind in enumerate(self.problem.kinds)
        ]
        return summary_of(
            {"reached": self.reached, "confirmed": self.is_confirmed, "rosters": rosters},
            {
                "gain": self.gain,
                "summary": summary_of(self.summary),
                "seasons_used": self.seasons_used,
            },
        )

    def tables(self) -> dict[str, HeadedRows]:
        rows = itertools.chain(*map(self.croupiers, range(len(self.rosters))))
        return {"roster": HeadedRows(_COLUMNS, ([row[name] for name in _COLUMNS] for row in rows))}

    def croupiers(self, index: int) -> Iterator[Row]:
        """Yield a row for each croupier of one kind of night, numbered as in events.csv."""
        problem = self.problem
        kind, staff = problem.kinds[index], self.rosters[index]
        rule = kind.plan.breaks
        timetable = first_breaks(tuple(staff.shifts), rule)
        for shift, firsts in zip(staff.shifts, timetable, strict=True):
            for seat, first in enumerate(firsts if shift.start >= 0 else (), 1):
                breaks = (problem.span(*each) for each in breaks_from(first, shift, rule))
                yield {
                    "nights": problem.name_of(kind),
                    "croupier": shift.listed_before + seat,
                    "from": clock_text(problem.settings.house.opens + shift.start),
                    "to": clock_text(problem.settings.house.opens + shift.end),
                    "hours": round((shift.end - shift.start) / 60, 2),
                    "breaks": ", ".join(breaks),
                }


def _hour(span: tuple[int, int], seated: Estimate, target: ServiceTarget | None) -> Hour:
    if not target or seated.mean is None:
        return Hour(*span, seated, None, False)
    verdicts = {Verdict.BETTER: MET, Verdict.WORSE: NOT_MET}
    verdict = verdicts.get(judge(seated, target.share), UNDECIDED)
    return Hour(*span, seated, verdict, seated.mean < target.share)


def _staffed(trial: StaffTrial) -> list[Staffed]:
    problem = trial.problem
    spans = list(itertools.pairwise(problem.settings.house.hour_edges))
    schedule = trial.results.settings.schedule
    staffed = []
    for index, kind in enumerate(problem.kinds):
        shares = zip(spans, trial.seated_in_time(index), strict=True)
        hours = [_hour(span, seated, problem.target) for span, seated in shares]
        staffed.append(Staffed(schedule[kind.nights[0]].roster, hours, len(trial.seasons)))
    return staffed


def _short(trial: StaffTrial) -> list[list[bool]]:
    return [[hour.is_short for hour in each.hours] for each in _staffed(trial)]


def seasons_to_confirm(problem: Problem) -> int:
    """Each kind of night has only its part of a season, so several kinds take more seasons."""
    return problem.settings.replications * min(len(problem.kinds), _KINDS_GIVEN_SEASONS)


def _yardstick_seasons(confirming: int) -> int:
    return max(math.ceil(_FOR_A_YARDSTICK * confirming), min(confirming, _YARDSTICK_AT_LEAST))


def most_seasons(problem: Problem) -> int:
    """Bound the seasons of the search, two tries at confirming, and the other rosters."""
    confirming = seasons_to_confirm(problem)
    return searching.most_seasons(confirming) + 3 * confirming + 3 * _yardstick_seasons(confirming)


def _loads(search: RosterSearch) -> list[Floats]:
    unhindered = search.unhindered
    return list(map(unhindered.tables_in_use, range(len(unhindered.problem.kinds))))


def _unconfirmed(search: RosterSearch, stage: Stage, seasons_used: int) -> Findings:
    def faults(trial: StaffTrial) -> tuple[float, ...]:
        if not trial.problem.target:
            return (-trial.results.total("profit").sum(),)
        return sum(map(sum, _short(trial))), trial.results.settings.rostered_minutes

    best = min(stage.values(), key=faults)
    summary = summarise(best.results)
    return Findings(best.problem, _loads(search), _staffed(best), summary, seasons_used)


def _confirmed(rosters: Rosters, search: RosterSearch, simulator: Simulator) -> Findings:
    problem = simulator.problem
    settings = problem.settings
    confirming = seasons_to_confirm(problem)
    beside = range(1, _yardstick_seasons(confirming) + 1)

    def run(label: str, staffed: Settings, seasons: range) -> StaffTrial:
        with progress.as_one_stage(label, len(seasons) * settings.nights):
            return simulator.run(staffed, seasons)

    # The summary is of the first seasons, so that `run` on the roster repeats it.
    first = run("Confirming", with_rosters(problem, rosters), range(1, confirming + 1))
    fresh = first
    if any(map(any, _short(first))):
        mended = search.mended(rosters, first, _short(first))
        if mended != rosters:
            rosters = mended
            staffed = with_rosters(problem, rosters)
            fresh = run("Confirming a mended roster", staffed, search.unseen_seasons(1))
            first = run("Its books", staffed, range(1, max(settings.replications, len(beside)) + 1))

    given = run("The staff as given", settings, beside)
    textbook = []
    if target := problem.target:
        by_the_book = textbook_rosters(target, search.unhindered)
        textbook = _staffed(run("The textbook's", with_rosters(problem, by_the_book), beside))
    at_best = []
    if settings.house.tables and any(map(any, _short(fresh))):
        all_open = with_every_table_open(problem, settings.house.tables)
        at_best = _staffed(run("With every table open", all_open, beside))
    return Findings(
        problem,
        _loads(search),
        _staffed(fresh),
        summarise(first.results.first(settings.replications)),
        simulator.seasons_used,
        is_confirmed=True,
        is_proven_least=not any(isinstance(roster, UnprovenRoster) for roster in rosters),
        gain=PROFIT.difference(first.results.first(len(beside)), given.results),
        more_wages=WAGES.difference(first.results.first(len(beside)), given.results),
        as_given=_staffed(given),
        textbook=textbook,
        at_best=at_best,
    )


def write_rosters(problem: Problem, workers: Workers) -> Findings:
    simulator = Simulator(problem, workers)
    confirming = seasons_to_confirm(problem)
    nights = problem.settings.nights

    def keep(search: RosterSearch, stage: Stage) -> None:
        progress.keep(partial(_unconfirmed, search, stage, simulator.seasons_used))

    with progress.as_one_stage("Searching", searching.most_seasons(confirming) * nights):
        search = RosterSearch(simulator, confirming, keep)
        rosters = search.best()
    return _confirmed(rosters, search, simulator)
