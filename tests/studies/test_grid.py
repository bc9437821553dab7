import contextlib
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import casino_sim
from casino_sim import InputError
from casino_sim.scenario.loading.overrides import split_setting
from casino_sim.studies.grid import axis_of
from tests.helpers import small


def parse_axis(text):
    return axis_of(*split_setting(text, "vary"))


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("12", [12]),
        (6, [6]),
        ("2..6:2", [2, 4, 6]),
        (np.arange(1, 3), [1, 2]),
        (pd.Series([3]), [3]),
    ],
)
def test_the_api_takes_a_sweeps_values_in_any_form(given, values):
    points = casino_sim.sweep(small({"nights": 1}), {"staff.croupiers": given}, jobs=1).summary[
        "points"
    ]
    assert [point["settings"]["staff.croupiers"] for point in points] == values


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("4...6", "three dots"),
        ("0.1..0.5", "a step of 1 would give only 0.1; use less, as in 0.1..0.5:0.1"),
        ("1,500,2,500", "commas separate values"),
        ("$1,250,$2,750", "commas separate values"),
        ("1,5..2,5", "decimals with a point"),
        ("1,2..5", "either a list or a range"),
        ("10%..0.5", "all in percent"),
    ],
)
def test_a_doubtful_range_or_list_is_refused_with_its_cause(values, cause):
    with pytest.raises(InputError, match=cause):
        parse_axis(f"payouts.jackpot={values}")


@given(st.text("0123456789.,:-%$e []{}#'x", max_size=14) | st.text(max_size=8))
def test_any_text_after_vary_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        axis = parse_axis(f"k={text}")
        if ".." not in text:  # A list invents nothing.
            assert all(
                item in text for item in axis.values if isinstance(item, str) and item.isalnum()
            )


@given(st.decimals(0, 999, places=2), st.decimals("0.01", 99, places=2), st.integers(1, 40))
def test_any_range_is_read_as_written(first, step, steps):
    axis = parse_axis(f"k={first}..{first + steps * step}:{step}")
    assert list(map(Decimal, axis.values)) == [first + n * step for n in range(steps + 1)]


@given(st.lists(st.integers(0, 9999), min_size=1, max_size=6), st.sampled_from([",", ", "]))
def test_any_list_is_read_as_written_or_refused(numbers, comma):
    with contextlib.suppress(InputError):
        assert parse_axis(f"k={comma.join(map(str, numbers))}").values == list(map(str, numbers))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k=1..3", ["1", "2", "3"]),
        ("k=0.1..0.3:0.1", ["0.1", "0.2", "0.3"]),
        ("k=10%..30%:10%", ["10%", "20%", "30%"]),
        ("k=300..100:100", ["300", "200", "100"]),
        ("k=02:00,8pm", ["02:00", "8pm"]),
        ("k={a: b},../x.py:Y", [{"a": "b"}, "../x.py:Y"]),
    ],
)
def test_lists_and_ranges(text, values):
    assert parse_axis(text)[:2] == ("k", values)


@pytest.mark.parametrize(
    ("values", "skipped"),
    [("40..60:7", "60"), ("$60..$40:7", "$40"), ("1%..6%:2%", "6%"), ("0.1..0.3:0.1", None)],
)
def test_an_end_that_the_steps_miss_is_named(values, skipped):
    warnings = parse_axis(f"k={values}").warnings
    assert [f"so {skipped} is skipped" in each for each in warnings] == [True] * bool(skipped)


@pytest.mark.parametrize("command", ["sweep", "optimise --budget 16"])
def test_both_commands_say_so(cli, command):
    done = cli(
        f"{command} small.yaml --vary payouts.deck_price=40..60:7 --jobs 1 --json --set nights=1"
    )
    assert "the steps end at 54, so 60 is skipped" in " ".join(done.err.split())
