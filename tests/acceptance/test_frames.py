"""The tidy tables, and charts that share an axes."""

import sys

import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import casino_sim
from casino_sim import CasinoSimError, InputError
from tests.helpers import small

MIXED = {"payouts.progressive": "2%", "nights": 8, "calendar": {"sunday": "closed"}}


def test_a_sweeps_estimates_are_those_of_its_summary(folder):
    result = casino_sim.sweep(small(MIXED), {"staff.croupiers": [1, 3]}, jobs=1)
    frame = result.frame("estimates")
    assert list(frame) == ["staff.croupiers", "metric", "mean", "low", "high"]
    rows = frame.set_index(["staff.croupiers", "metric"])
    assert rows.index.is_unique
    for staff, point in zip((1, 3), result.summary["points"], strict=True):
        summary = point["summary"]
        assert dict(rows.loc[staff, "profit_per_night"]) == summary["profit_per_night"]
        edge = summary["gamblers"]["tourist"]["house_edge"]
        assert dict(rows.loc[staff, "gamblers.tourist.house_edge"]) == edge
    result.save("out")
    for name in ("estimates", "seasons"):
        pd.testing.assert_frame_equal(pd.read_csv(f"out/{name}.csv"), result.frame(name))


def test_a_season_is_the_total_of_its_nights():
    result = casino_sim.run(small(MIXED | {"house.withdraw_every_nights": 3}), jobs=1)
    nights = result.frame("nights").drop(columns="night").groupby("replication")
    expected = nights.sum().assign(
        balance=nights.balance.last(),
        jackpot=nights.jackpot.last(),
        lowest_balance=nights.lowest_balance.min(),
    )
    seasons = result.frame("seasons")
    pd.testing.assert_frame_equal(seasons.set_index("replication"), expected, check_dtype=False)
    assert seasons.profit.mean() == pytest.approx(result.summary["season_profit"]["mean"])
    assert list(result.frame("estimates")) == ["metric", "mean", "low", "high"]


def test_a_comparisons_rows_name_the_scenario_and_what_differs():
    pair = {"five": small(), "six": small({"payouts.per_card": 6})}
    seasons = casino_sim.compare(pair, jobs=1).frame("seasons")
    assert seasons.iloc[[0, -1], :3].to_numpy().tolist() == [["five", 5, 1], ["six", 6, 4]]
    alone = casino_sim.run(pair["six"], jobs=1).frame("seasons")
    assert list(seasons.profit[4:]) == list(alone.profit)


def test_a_frame_that_cannot_be_had_says_why(monkeypatch):
    result = casino_sim.odds("greedy", deals=5)
    with pytest.raises(InputError, match="did you mean 'odds'"):
        result.frame("odd")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(CasinoSimError, match="pip install pandas"):
        result.frame("odds")


@pytest.fixture(scope="module")
def pair():
    return [casino_sim.run(small({"arrivals.scale": scale}), jobs=1) for scale in (3, 1)]


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_results_on_one_axes_are_told_apart_and_both_fit(pair):
    busy, quiet = pair
    ax = busy.plot("queue", Figure().add_subplot())
    top = ax.get_ylim()[1]
    quiet.plot("queue", ax)
    assert legend_of(ax) == ["Result 1", "Result 2"]
    assert len({to_hex(line.get_color()) for line in ax.lines}) == 2
    assert ax.get_ylim()[1] >= top > 1
    ax.clear()
    assert legend_of(quiet.plot("queue", ax)) == ["Waiting, with 95% interval"]


def test_a_label_stays_text_and_a_colour_is_used(pair):
    ax = Figure().add_subplot()
    pair[0].plot("queue", ax, label=r"$5, $\frac", color="red")
    pair[1].plot("queue", ax, label="_quiet", color=(0, 0, 1))
    assert legend_of(ax) == [r"$5, $\frac", " _quiet"]
    assert [to_hex(line.get_color()) for line in ax.lines] == ["#ff0000", "#0000ff"]
    ax.figure.draw_without_rendering()
    with pytest.raises(InputError, match="color: 'rde' is not a colour"):
        pair[0].plot("queue", ax, color="rde")


def test_every_chart_of_a_run_can_share(pair):
    for chart in pair[0].charts:
        ax = Figure().add_subplot()
        for result, label in zip(pair, ("Busy", "Quiet"), strict=True):
            result.plot(chart, ax, label=label)
        assert {text.split(":")[0] for text in legend_of(ax)} == {"Busy", "Quiet"}, chart


def test_rows_of_bars_go_below_the_earlier_ones(pair):
    ax = Figure().add_subplot()
    for result in pair:
        result.plot("house_edge", ax)
    boxes = [bar.get_window_extent() for bar in ax.patches]
    assert len(boxes) == 6
    assert all(ax.bbox.y0 < box.ymin and box.ymax < ax.bbox.y1 for box in boxes)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_map_is_not_shared():
    week = casino_sim.run(small(MIXED), jobs=1)
    ax = week.plot("service:share_waited", Figure().add_subplot())
    with pytest.raises(InputError, match="needs an axes to itself"):
        week.plot("service:share_waited", ax)
    assert len(ax.collections) == 1
