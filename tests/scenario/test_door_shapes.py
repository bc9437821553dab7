"""However a log is written, it gives the rates of its arrivals or is refused; never other rates."""

import random

import numpy as np
import pytest

from casino_sim.basics.errors import InputError
from casino_sim.scenario.door.fit import fit_door_log
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.schema.arrivals import Counts
from tests.scenario import door_shapes


@pytest.mark.parametrize(
    "seeds", [range(120), pytest.param(range(120, 1000), marks=pytest.mark.slow)]
)
def test_arrivals_come_back_as_their_rates_or_are_refused_with_a_cure(tmp_path, seeds):
    path = tmp_path / "door.csv"
    refusals = []
    for seed in seeds:
        shape = door_shapes.draw(random.Random(seed))
        path.write_text(shape.text, encoding="utf-8", newline="")
        try:
            fit = fit_door_log(Reading(path, shape.hours, Counts(file=path.name))).overall
        except InputError as error:
            refusals.append(str(error))
            continue
        hourly = np.repeat(fit.rates, np.diff(fit.edges)).reshape(-1, 60).mean(axis=1)
        assert hourly == pytest.approx(shape.hourly), seed
    assert [refusal for refusal in refusals if "`counts: {file: door.csv, " not in refusal] == []
    assert len(refusals) < len(seeds) / 4
