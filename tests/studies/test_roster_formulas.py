"""The queueing formulas and integer programs behind `roster`, against other ways to the answer."""

import math
import os

import numpy as np
import pytest
import scipy

from casino_sim.studies.roster.cover import least_cover
from casino_sim.studies.roster.erlang import ImpatientQueue, erlang_c_servers
from casino_sim.studies.roster.problem import Problem, allowed_shifts, rostered_hours
from tests import known_rosters as known
from tests.helpers import small

ENDLESS = np.array([1e5])


@pytest.mark.parametrize(("servers", "load", "within"), [(4, 3, 0), (4, 3, 10), (60, 55, 2)])
def test_with_endless_patience_the_queue_is_erlang_c(servers, load, within):
    missed = ImpatientQueue(15, ENDLESS, None).missed(servers, load, within)
    assert missed == pytest.approx(1 - known.erlang_c(servers, load, within / 15), abs=0.002)


@pytest.mark.parametrize("room", [0, 2, None])
@pytest.mark.parametrize("load", [3, 9])
def test_walk_outs_are_those_of_the_birth_and_death_chain(room, load):
    """Four croupiers, visits of 15 minutes, and patience of 10."""
    present = np.arange(1, 5 + (200 if room is None else room))
    busy = np.minimum(present, 4)
    chances = np.cumprod(load / (busy + 1.5 * (present - busy)))
    seated = chances @ busy / (1 + chances.sum()) / load
    patience = -10 * np.log((np.arange(2000) + 0.5) / 2000)
    for within in (math.inf, 1000):
        missed = ImpatientQueue(15, patience, room).missed(4, load, within)
        assert missed == pytest.approx(1 - seated, abs=0.001)


def test_an_overloaded_queue_of_the_patient_seats_what_it_can_and_none_in_time():
    queue = ImpatientQueue(0.25, np.array([480.0]), None)
    assert queue.missed([0, 500], 2000, math.inf) == pytest.approx([1, 0.75])
    assert queue.missed([0, 500], 2000, 1) == pytest.approx([1, 1])


@pytest.mark.parametrize("load", [0.01, 3, 41.5])
def test_the_textbook_asks_for_the_fewest_that_erlang_c_allows(load):
    servers = erlang_c_servers(load, 15, 0.9, 5)
    assert known.erlang_c(servers - 1, load, 1 / 3) < 0.9 <= known.erlang_c(servers, load, 1 / 3)


def problem():
    settings = small()._settings
    return Problem(settings, allowed_shifts(settings.house, [120, 240], 60), None)


@pytest.mark.parametrize("needed", [[1, 4, 2, 3], [3, 0, 0, 1], [0, 0, 0, 0], [1, 2, 4, 1]])
def test_no_roster_covers_the_need_in_fewer_hours(needed):
    [roster] = least_cover(problem(), [0], np.array([needed]))
    covers = (each for each in known.every_roster(16) if known.covers(each, needed))
    assert all(problem().on_duty(roster) >= needed)
    assert rostered_hours(roster) == known.hours_of(next(covers))


def test_what_the_solver_prints_stays_off_standard_output(monkeypatch, capfd):
    milp = scipy.optimize.milp

    def noisy(*arguments, **options):
        os.write(1, b"stray\n")
        return milp(*arguments, **options)

    monkeypatch.setattr(scipy.optimize, "milp", noisy)
    least_cover(problem(), [0], np.ones((1, 4), int))
    assert capfd.readouterr() == ("", "stray\n")


def test_shifts_may_end_at_closing_only_if_none_would_reach_it():
    house = small({"house.closes": "23:30"})._settings.house
    assert allowed_shifts(house, [120, 480], 60) == [(0, 120), (60, 180), (90, 210)]
    assert allowed_shifts(house, [120, 150], 60) == [(0, 120), (0, 150), (60, 180), (60, 210)]
