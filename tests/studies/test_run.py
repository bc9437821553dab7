import pytest

import casino_sim
from tests.helpers import small


@pytest.mark.parametrize("precision", ["5%", "$60"])
def test_precision_adds_replications_until_it_is_met(precision):
    summary = casino_sim.run(small(), precision=precision, jobs=1).summary
    profit = summary["profit_per_night"]
    assert profit["high"] - profit["mean"] <= (0.05 * profit["mean"] if "%" in precision else 60)
    assert summary.pop("precision")["reached"]
    assert summary["replications"] > 20
    fixed = small({"replications": summary["replications"]})
    assert summary == casino_sim.run(fixed, jobs=1).summary


def test_precision_stops_at_its_cap_and_says_so():
    result = casino_sim.run(small(), precision=0.01, max_replications=25, jobs=1)
    assert result.summary["replications"] == 25
    assert "Precision not reached" in str(result)
