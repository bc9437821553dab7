import json

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim import CasinoSimError
from casino_sim.execution import progress
from tests.absurd import ABSURD, EVERYTHING, NUMERIC_KEYS, OPTIONS
from tests.helpers import small


class LongWorkError(Exception):
    """The value was taken, and only asks for more work than a test has time for."""


@pytest.fixture
def briefly(monkeypatch):
    def begin(label, total):
        if total > 600:
            raise LongWorkError

    monkeypatch.setattr(progress, "begin", begin)


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")
@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(NUMERIC_KEYS), st.sampled_from(ABSURD), max_size=2))
@example({"gamblers.tourist.jackpot_appeal": "1e-50", "payouts.per_card": "0"})
@example({"gamblers.tourist.jackpot_appeal": "1e-50", "demand.usual_payouts.per_card": "0"})
@pytest.mark.slow
def test_any_value_of_any_key_gives_a_message_or_finite_figures(changes):
    assume(not any("arrivals" in key and changes[key] == "100" for key in changes))
    assume("100" not in (changes.get("nights"), changes.get("replications")))
    assume(changes.get("replications") != "1e5")
    try:
        result = casino_sim.run(small(EVERYTHING).with_settings(changes), jobs=1)
    except CasinoSimError as error:
        message = str(error)
    else:
        message = str(result)
        json.dumps(result.summary, allow_nan=False)
    assert message


@pytest.mark.parametrize(
    "line",
    [
        "optimise small.yaml --vary staff.croupiers=1,2 --require ruin_probability<=1e-320",
        "run small.yaml --precision 1e-200%",
        "run small.yaml --set gamblers.tourist.jackpot_appeal=5e-324 --set payouts.per_card=0",
    ],
)
def test_a_number_too_near_zero_is_refused(cli, line):
    result = cli(f"{line} --jobs 1")
    assert result.status == 2
    assert "is too near 0 to work with; the least is 1e-50" in result.err


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("line", OPTIONS)
def test_any_value_of_any_option_gives_a_message_or_a_result(cli, briefly, monkeypatch, line):
    monkeypatch.setattr("casino_sim.report.files.draw_pictures", lambda *_: [])
    monkeypatch.setattr("casino_sim.report.files.page", lambda *_: [])
    for value in ("0", "5e-324", "1e-50", "-1e6", "1e9", "1e19", "1e999"):
        try:
            result = cli(f"{line.replace('#', value)} --jobs 1 --json")
        except LongWorkError:
            continue
        assert result.err.count("Error: ") if result.status else result.json, value
