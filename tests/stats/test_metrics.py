import pytest

from casino_sim.execution.workers import Workers
from casino_sim.stats import breakdown, metrics
from casino_sim.stats.summary import summarise
from casino_sim.studies.evaluate import evaluate
from tests.helpers import small
from tests.released_names import EVERYTHING

OTHERWISE = {"staff.croupiers": 1, "payouts.per_card": 9, "house.bankroll": 0, "rules.draw": 2}


@pytest.fixture(scope="module")
def runs():
    points = [small(EVERYTHING | changes)._settings for changes in ({}, OTHERWISE)]
    return evaluate(points, Workers(jobs=1))


def test_every_metric_can_be_named_and_is_in_the_json(runs):
    settings = runs[0].settings
    fields = summarise(runs[0]).fields()
    known = breakdown.metrics_of(settings)
    assert len(known) == len(metrics.METRICS) + 2 * len(breakdown.TYPE_METRICS) + len(
        breakdown.GAME_METRICS
    )
    for metric in known:
        assert breakdown.read_metric(metric.key.upper(), settings, "figure") == metric
        found = fields
        for name in metric.key.split("."):
            found = found[name]
        assert found.mean == pytest.approx(metric.pseudo_values(runs[0]).mean())


def test_a_difference_is_that_of_the_two_estimates(runs):
    differing = 0
    for metric in breakdown.metrics_of(runs[0].settings):
        first, second = (metric.estimate(run).mean for run in runs)
        gap = metric.difference(*runs)
        assert gap.mean == pytest.approx(first - second, abs=1e-9), metric.key
        assert gap.low <= gap.mean <= gap.high
        differing += first != second
    assert differing > 20


def test_results_cannot_be_changed(runs):
    with pytest.raises(ValueError, match="read-only"):
        runs[0].first(2).nights["profit"][0] = 1
    with pytest.raises(AttributeError):
        runs[0].settings = None
