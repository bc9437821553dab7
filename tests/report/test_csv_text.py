import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import casino_sim
from casino_sim.report.csv_text import csv_bytes
from tests.helpers import small


def formulas(text):
    """The cells that a spreadsheet would run, wherever it splits the rows."""
    cells = (
        cell.lstrip(" ")
        for separator in ",;\t"
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        for cell in row
    )
    return [cell for cell in cells if cell.startswith(("=", "+", "@", "-x"))]


@given(st.lists(st.text(';\t\r\n," =+-@x', max_size=8), min_size=1, max_size=3))
def test_no_text_becomes_a_formula(row):
    assert formulas(csv_bytes([row]).decode()) == []


@pytest.mark.parametrize("text", ["a-b", "a; b", "x=1", "1 + 1"])
def test_other_text_and_negative_numbers_are_left_alone(text):
    assert csv_bytes([[text, -1.5]]) == f"{text},-1.5\n".encode()


def test_a_types_name_stays_text_in_rows_and_headers(tmp_path):
    name = "x;=1+1;y"
    scenario = small({f"gamblers.{name}": {"share": 50}})
    casino_sim.sweep(scenario, {f"gamblers.{name}.share": [50]}, jobs=1).save(tmp_path)
    text = (tmp_path / "sweep.csv").read_text("utf-8")
    assert "x;'=1+1;y" in text.splitlines()[0]
    assert formulas(text) == []
