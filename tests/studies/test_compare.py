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


def compared(**changes):
    return casino_sim.compare(
        {name: small({"replications": 8} | own) for name, own in changes.items()}, jobs=1
    )


def said(result):
    return " ".join(str(result).split())


def test_of_three_the_best_is_named_and_each_pair_has_one_interval():
    result = compared(a={}, b={"payouts.per_card": 3}, c={"payouts.per_card": 4})
    best = result.summary["best"]
    assert (best["label"], best["ties"]) == ("b", [])
    assert "The house earns most with b. Against b, a earns" in said(result)
    behind = best["others"][0]["difference"]
    ahead = result.summary["differences"][0]["profit_per_night"]
    assert (behind["low"], behind["high"]) == pytest.approx((-ahead["high"], -ahead["low"]))

    [alone] = compared(a={}, b={"payouts.per_card": 3}).summary["differences"]
    assert standard_error(ahead) > 1.2 * standard_error(alone["profit_per_night"])


def test_those_who_tie_with_the_best_are_named():
    result = compared(a={"payouts.per_card": 6}, b={}, c={"house.bankroll": 1})
    assert result.summary["best"]["ties"] == ["c"]
    assert "a tie for the most profit between b and c" in said(result)
    assert "earns most" not in said(result)
