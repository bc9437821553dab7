import pytest

import casino_sim
from tests.helpers import LARGER, small, standard_error


def test_compare_pairs_the_scenarios_and_lists_what_differs():
    base, other = small(LARGER), small({"nights": 5, "seed": 99, "payouts.per_card": 6})
    summary = casino_sim.compare({"a": base, "b": other, "c": base}, jobs=1).summary
    assert summary["differing_settings"] == {"payouts.per_card": [5, 6, 5]}
    a, b, _ = (each["summary"]["house_edge"] for each in summary["scenarios"])
    worse, same = summary["differences"]
    assert worse["house_edge"]["mean"] == pytest.approx(b["mean"] - a["mean"])
    assert standard_error(worse["house_edge"]) < standard_error(a)
    assert same["profit_per_night"] == {"mean": 0, "low": 0, "high": 0}
