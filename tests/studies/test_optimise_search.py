"""The search and its parts, on seasons that are drawn from a formula."""

import numpy as np
import pytest
import scipy

from casino_sim.execution.workers import Workers
from casino_sim.stats.estimates import Ratio
from casino_sim.stats.metric import Metric
from casino_sim.stats.units import DOLLARS
from casino_sim.studies.grid import axis_of
from casino_sim.studies.optimise import trials as trials_module
from casino_sim.studies.optimise.acquisition import GaussianProcess, most_promising
from casino_sim.studies.optimise.requirements import Requirement
from casino_sim.studies.optimise.search import Search
from casino_sim.studies.optimise.space import SearchSpace
from casino_sim.studies.optimise.standings import paired, standings_of
from casino_sim.studies.optimise.trials import Objective, Trials
from tests.helpers import small

CONFIRMING = 25
LUCK = np.random.default_rng(1).normal(size=(2, 1000))  # Of each season, for every point alike.


class Drawn:
    """Profit peaks at 20 croupiers. The cost is their number."""

    def __init__(self, settings, numbers):
        self.settings = settings
        self.numbers = list(numbers)
        self.seasons = len(self.numbers)
        count = settings.staff.croupiers
        own = np.random.default_rng(count).normal(size=LUCK.shape)
        profit, cost = (LUCK + own / 20)[:, self.numbers]
        self.figures = {"profit": 1000 - (count - 20) ** 2 + 20 * profit, "cost": count + 3 * cost}

    def only(self, gambler, game):
        return self

    def followed_by(self, later):
        return Drawn(self.settings, self.numbers + later.numbers)


def metric(name):
    return Metric(name, name, DOLLARS, lambda run: Ratio(run.figures[name], np.ones(run.seasons)))


@pytest.fixture
def new_trials(monkeypatch):
    monkeypatch.setattr(
        trials_module,
        "evaluate",
        lambda points, workers, numbers, games: [Drawn(point, numbers) for point in points],
    )
    space = SearchSpace(small()._source, [axis_of("staff.croupiers", range(40))])

    def new(most_cost=None):
        bounds = [] if most_cost is None else [Requirement(metric("cost"), True, most_cost)]
        return Trials(space, Objective(metric("profit"), True, bounds), Workers(jobs=1), CONFIRMING)

    return new


def searched(trials, budget=200):
    search = Search(trials, budget, lambda: None)
    search.run(trials.space.scattered(40))
    assert trials.seasons_used <= budget
    return search


def test_the_search_finds_the_peak(new_trials):
    assert searched(new_trials()).leader.point in [(19,), (20,), (21,)]  # Within 0.1%.


def test_it_keeps_the_margin_that_the_seasons_that_confirm_will_need(new_trials):
    # Their interval will be about ± 1.3, so 12 qualifies but would not be shown to.
    assert searched(new_trials(12.5)).leader.point in [(10,), (11,)]


def test_where_no_point_has_the_margin_it_takes_one_that_seems_to_qualify(new_trials):
    search = searched(new_trials(0.6))
    assert (search.leader.point, search.with_margin) == ((0,), False)
    assert search.leader.qualifies()


def test_where_nothing_qualifies_it_ends_on_the_nearest(new_trials):
    leader = searched(new_trials(-9)).leader
    assert (leader.point, leader.qualifies()) == ((0,), False)


def test_a_deeper_neighbour_takes_the_luck_out_of_a_few_seasons(new_trials):
    trials = new_trials(12)
    trials.bring_to({(10,): 900, (11,): 2}, 1000)
    _, shallow = standings_of(trials)
    assert abs(shallow.trial.slacks[0].mean - 1) > 1
    assert shallow.slacks[0].mean == pytest.approx(1, abs=0.5)
    assert shallow.score == pytest.approx(919, abs=3)


def test_two_differences_that_agree_are_not_taken_for_certain():
    other = np.array([0.0, 10, 20, 30])
    assert paired(other[:2] + 1, other)[1] > 1
    assert paired(other[:2], other) == (0, 0)


def test_the_expected_gain_is_the_mean_of_the_leads_positive_part(new_trials):
    trials = new_trials()
    trials.bring_to({(20,): 9, (19,): 4}, 100)
    leader, rival = standings_of(trials)
    lead, error = rival.lead_over(leader)
    exact = scipy.stats.t(6, lead, error).expect(lambda x: x, lb=0)
    assert rival.expected_gain(leader) == pytest.approx(exact)


@pytest.mark.parametrize(("most_cost", "between"), [(None, (17, 23)), (14, (9, 15))])
def test_the_most_promising_point_is_near_the_best_allowed(new_trials, most_cost, between):
    trials = new_trials(most_cost)
    trials.bring_to({(count,): 30 for count in (0, 8, 16, 25, 32, 39)}, 1000)
    standings = standings_of(trials)
    leader = max((each for each in standings if each.qualifies()), key=lambda each: each.score)
    [(count,)] = most_promising(trials, standings, leader, False, 1)
    assert between[0] <= count <= between[1]
    assert (count,) not in trials.tried


def test_the_gaussian_process_follows_a_curve_and_doubts_what_is_far_from_it():
    known = np.linspace(0, 0.6, 9)[:, None]
    process = GaussianProcess(known, [True], np.sin(6 * known[:, 0]), np.zeros(9))
    mean, spread = process.at(np.array([[0.26], [1.0]]))
    assert mean[0] == pytest.approx(np.sin(6 * 0.26), abs=0.02)
    assert spread[1] > 10 * spread[0]


def test_the_gaussian_process_discounts_a_noisy_value():
    known = np.linspace(0, 1, 7)[:, None]
    is_noisy = np.arange(7) == 3
    process = GaussianProcess(known, [True], known[:, 0] + 2 * is_noisy, 20.0 * is_noisy)
    assert process.at(known)[0][3] == pytest.approx(0.5, abs=0.1)


def test_names_are_all_as_far_from_each_other():
    process = GaussianProcess(np.array([[0], [1.0]]), [False], np.array([0, 1.0]), np.zeros(2))
    assert process.at(np.array([[0.1], [0.9]]))[0] == pytest.approx([0.5, 0.5])
