import numpy as np
import pytest

from casino_sim.execution.workers import Workers
from casino_sim.stats.breakdown import read_metric
from casino_sim.studies.evaluate import evaluate
from tests.helpers import small

COUNTS = ("arrivals", "played", "waited", "full_queue", "patience", "closing", "no_money")


def test_service_by_weekday_and_hour_adds_up_to_the_nights():
    week = {"nights": 9, "house.opens": "20:30", "calendar": {"wednesday": "closed"}}
    settings = small(week)._source.validate()
    [results] = evaluate([settings], Workers(jobs=1))
    assert results.service.shape == (4, 7, 4)
    for day in range(7):
        for name in (*COUNTS, "wait_minutes"):
            by_night = results.nights[name][:, day::7].sum(axis=1)
            by_hour = [results.arriving(day, hour).total(name) for hour in range(4)]
            assert np.sum(by_hour, axis=0) == pytest.approx(by_night)
    for name in ("share_waited", "share_walked_out", "mean_wait_minutes"):
        metric = read_metric(name, settings, "figure")
        assert metric.estimate(results.arriving()).mean == pytest.approx(
            metric.estimate(results).mean
        )
        first, last = (metric.estimate(results.arriving(hour=hour)) for hour in (0, 3))
        assert first.mean < last.low  # The rush is late.
