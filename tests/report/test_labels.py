"""Every label is true of the figures beside it, and stands by itself."""

import re

import pytest
from matplotlib.text import Text

import casino_sim
from casino_sim.report.charts import canvas, style
from tests.browsing import WIDTHS
from tests.helpers import small

NAMES = [
    f"a wealthy visitor from the {side} of the state, who is here for the races"
    for side in ("north", "south")
]
TWINS = {f"gamblers.{name}": {"share": 200} for name in NAMES}


def axes_of(result, chart):
    with canvas.our_style():
        return canvas.panel_of(result._document.charts[chart].draw).axes[0]


def shares():
    return casino_sim.sensitivity(small(), {"gamblers.tourist.share": [30, 90]}, jobs=1)


def tied_sweep():
    return casino_sim.sweep(small(), {"staff.croupiers": [7, 11, 15]}, jobs=1)


def test_sensitivity_gives_shares_of_the_crowd_and_not_weights():
    result = shares()
    assert "75.0% to 90.0% of newcomers" in " ".join(str(result).split())
    assert result.summary["inputs"][0]["low"] == 30


def test_sweep_and_compare_give_the_share_beside_a_weight():
    brief = small({"nights": 1})
    for result in (
        casino_sim.sweep(brief, {"gamblers.regular.share": ["30", "10"]}, jobs=1),
        casino_sim.compare(
            {"a": brief, "b": brief.with_settings({"gamblers.regular.share": 30})}, jobs=1
        ),
    ):
        assert "30 (25.0% of newcomers)" in " ".join(str(result).split())


@pytest.mark.parametrize("values", [[7, 11, 15], [1, 2, 4, 8, 16]])
def test_a_sweeps_ticks_are_at_its_points(values):
    result = casino_sim.sweep(small({"nights": 1}), {"staff.croupiers": values}, jobs=1)
    ticks = list(axes_of(result, "profit_per_night").get_xticks())
    assert set(ticks) <= set(values)
    assert len(ticks) >= min(len(values), 4)


def test_names_that_differ_only_in_the_middle_are_told_apart():
    result = casino_sim.compare(dict.fromkeys(NAMES, small({"nights": 1})), jobs=1)
    for chart in result.charts:
        words = " ".join(text.get_text() for text in axes_of(result, chart).findobj(Text))
        assert "north" in words, chart
        assert "south" in words, chart
    names = [f"{'x' * 40}{a}{'y' * 30}{b}{'z' * 30}" for a in "12" for b in "12"]
    assert len(set(style.told_apart(names, [2] * 4))) == 4


@pytest.mark.slow
def test_headlines_have_their_units_and_are_of_the_point_that_the_verdict_names(visit):
    sweep = tied_sweep()
    sensitivity = shares()
    for width in WIDTHS:
        page = visit(sweep, width)
        figures = page.locator(".headlines dd:not(.remark)")
        profit, *others = figures.evaluate_all("all => all.map(each => each.firstChild.data)")
        assert [figure[-1] for figure in others] == ["%"] * 3
        named = re.match(r"With \d+ croupiers", page.inner_text(".eyebrow"))[0]
        assert re.match(
            rf"{named}( \(the \w+ tried\))? the house earns {re.escape(profit)}",
            page.inner_text(".verdict"),
        )
        assert page.inner_text(".eyebrow").endswith("which came first in the tie")
        assert "75.0% to 90.0% of newcomers" in visit(sensitivity, width).inner_text("main")


def test_a_runs_headlines_say_what_they_are_shares_of():
    headlines = casino_sim.run(small(), jobs=1)._document.headlines
    assert [each.label for each in headlines[2:]] == [
        "Arrivals who walked out",
        "Chance of ruin in a season from $1,270, never withdrawing",
    ]
    assert headlines[-1].remark.startswith("Withdrawing nightly: ")


def test_each_types_charts_have_its_whole_name():
    returning = {f"gamblers.{name}.returns.after_loss": 0.5 for name in NAMES}
    result = casino_sim.run(small(TWINS | returning), jobs=1)
    for name in NAMES:
        for chart in ("gambler_bankroll", "regulars"):
            title = axes_of(result, f"{chart}:{name}").get_title("left")
            assert " ".join(title.split()).endswith(name)
    legend = axes_of(casino_sim.price(small(TWINS), edge="10%", jobs=1), "price").get_legend()
    assert len({text.get_text() for text in legend.texts}) == len(legend.texts)
