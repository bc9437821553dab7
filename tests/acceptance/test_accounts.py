"""A run reads like a set of books, and claims no more than its seasons can tell."""

import re
import shlex
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import casino_sim
from casino_sim import Scenario
from casino_sim.report.charts import style
from casino_sim.report.charts.canvas import our_style, panel_of
from casino_sim.report.pages.run_accounts import rounded_to_add_up
from tests.helpers import LARGER, ROOT, simple, small

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EVERYTHING = {
    "nights": 8,
    "payouts.progressive": "7.3%",
    "games.vegas": {"rules": "vegas", "payouts": {"deck_price": 52.25, "progressive": "1%"}},
    "gamblers.klondiker": {
        "share": 30,
        "game": "vegas",
        "strategy": "tips",
        "quit": {"max_decks": 4},
    },
    "calendar": {"tuesday": "closed", "saturday": {"arrivals": {"scale": 2}}},
}


def words(result):
    return " ".join(str(result).split())


def shipped(name, changes):
    return Scenario.load(ROOT / f"scenarios/{name}.yaml").with_settings(changes)


@pytest.mark.parametrize(
    "changes",
    [{}, EVERYTHING, EVERYTHING | {"house.closes": "20:00"}, {"arrivals.per_hour": 0}],
    ids=["plain", "everything", "round the clock", "nobody comes"],
)
def test_the_accounts_add_up_to_the_cent_and_so_do_the_types_and_the_games(changes):
    result = casino_sim.run(small(changes), jobs=1)
    found = result.summary
    books = {entry: each["mean"] for entry, each in found["accounts"].items()}
    assert list(books) == ["takings", "payouts", "jackpot_growth", "wages", "overhead"]
    nights = result.frame("nights")
    assert books == pytest.approx({entry: nights[entry].mean() for entry in books}, abs=1e-6)
    win = books["takings"] - books["payouts"] - books["jackpot_growth"]
    profit = win - books["wages"] - books["overhead"]
    assert profit == pytest.approx(found["profit_per_night"]["mean"], abs=1e-6)
    for part in ("gamblers", "games"):
        wins = [each["house_win_per_night"]["mean"] for each in found[part].values()]
        assert sum(wins) == pytest.approx(win, abs=1e-6)

    table = str(result).split("An average night")[1].split("\n\n")[0]
    amounts = re.findall(r"(?m)^[A-Z][a-z ]+? +(-?)\$([\d,.]+)", table)
    *entries, total = (Decimal(sign + digits.replace(",", "")) for sign, digits in amounts)
    assert len(entries) == 4 + ("payouts.progressive" in changes)
    assert sum(entries) == total == pytest.approx(Decimal(profit), abs=Decimal("0.0051"))


@given(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=6))
def test_rounding_keeps_the_total_and_moves_nothing_that_was_whole(eighths):
    amounts = [each / 8 for each in eighths]
    rounded = rounded_to_add_up(amounts, sum(amounts))
    assert sum(rounded) == round(sum(amounts))
    assert all(abs(whole - amount) < 1 for whole, amount in zip(rounded, amounts, strict=True))


def test_the_only_type_has_the_houses_edge_under_a_progressive_jackpot():
    scenario = simple({"payouts.progressive": 0.6}, strategy="casual,attention=0.02")
    result = casino_sim.run(scenario, jobs=1)
    assert result.summary["gamblers"]["all"]["house_edge"] == result.summary["house_edge"]
    assert "It loses to its gamblers" in words(result)


def test_the_cost_of_walk_outs_is_near_what_ample_staff_would_win():
    busy = small(LARGER | {"gamblers.regular.share": 0})
    said = re.search(r"costs the house about \$([\d,]+)", words(casino_sim.run(busy, jobs=1)))
    free = {"staff.wage_per_hour": 0, "house.overhead_per_night": 0}
    both = {str(n): busy.with_settings(free | {"staff.croupiers": n}) for n in (2, 40)}
    [gain] = casino_sim.compare(both, jobs=1).summary["differences"]
    assert int(said[1].replace(",", "")) == pytest.approx(
        gain["profit_per_night"]["mean"], rel=0.15
    )


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize(
    ("options", "command"),
    [
        ("", "sweep"),
        ("--set house.tables=1", "sweep"),
        ("--set 'staff.shifts=[{croupiers: 1}]'", "roster"),
        ("--set staff.croupiers=0", "roster"),
    ],
)
def test_the_command_that_settles_the_staff_runs_and_finds_more_profit(cli, run, options, command):
    line = f"small.yaml --set gamblers.regular.share=0 {options}"
    [advised] = re.findall(r"(?m)^  casino-sim (.*)", run(line).out)
    assert shlex.split(advised)[:2] == [command, "reports/small/scenario.yaml"]
    found = cli(f"{advised} --jobs 1 --json").json
    best = (
        found["summary"]
        if command == "roster"
        else found["points"][found["best"][0]["point"]]["summary"]
    )
    assert best["profit_per_night"]["mean"] > run(f"{line} --json").json["profit_per_night"]["mean"]


def test_nothing_is_said_of_few_walk_outs_and_no_staff_is_urged_for_winners():
    assert "walk out for" not in words(casino_sim.run(small({"staff.croupiers": 30}), jobs=1))
    losing = words(casino_sim.run(small(LARGER | {"payouts.per_card": 30}), jobs=1))
    assert "That saves the house about" in losing
    assert "casino-sim" not in losing


@pytest.mark.parametrize(
    "changes", [{"house.closes": "20:00"}, {"nights": 5}], ids=["linked", "apart"]
)
def test_a_bankroll_that_would_run_low_is_withheld_and_the_seasons_named_are_enough(changes):
    scenario = simple({"nights": 2, "arrivals.per_hour": 0.3, "replications": 8} | changes)
    result = casino_sim.run(scenario, jobs=1)
    deepest = result.summary["bankroll_for_99_percent"]
    assert deepest["high"] is None
    assert (
        f"${deepest['mean']:,.0f}" not in str(result).split("Never withdrawing")[1].split("\n")[0]
    )
    needed = int(re.search(r"(\d+) seasons to tell the bankroll for 99%", words(result))[1])
    for seasons, is_told in ((needed - 1, False), (needed, True)):
        found = casino_sim.run(scenario, replications=seasons, jobs=1).summary
        assert (found["bankroll_for_99_percent"]["high"] is not None) == is_told


def test_a_games_win_is_joined_to_the_cash_that_it_needs():
    changes = {"nights": 2, "gamblers.high roller.share": 9}
    verdict = words(casino_sim.run(shipped("floor", changes), jobs=1)).split("An average night")[0]
    assert re.search(
        r"The game high-limit \w+ .* a night, \w+ raises the cash needed from", verdict
    )


def test_a_comparison_names_the_scenarios_whose_crowd_ignores_the_payouts():
    elastic = small({"gamblers.tourist.elasticity": 1})
    scenarios = {"moved": elastic, "fixed": small({"payouts.per_card": 6})}
    assert "respond to payouts in fixed, since" in words(casino_sim.compare(scenarios, jobs=1))


def test_a_small_sure_effect_is_not_headlined_among_large_unsure_ones():
    ranges = {"house.overhead_per_night": (20, 21), "gamblers.regular.share": (8, 12)}
    result = casino_sim.sensitivity(small(), ranges, replications=4, jobs=1)
    assert "These seasons cannot tell which input has the largest effect" in words(result)


def test_a_sweep_says_why_the_first_in_a_tie_has_a_wider_interval():
    result = casino_sim.sweep(small(), {"staff.croupiers": [2, 3, 4]}, jobs=1)
    assert result.summary["best"][0]["ties"]
    assert "wider interval here than in the table" in words(result)


def test_a_long_title_of_an_axis_is_whole_and_within_its_panel():
    title = "Chance of ruin (withdrawing every 14 nights)"
    with our_style():
        sheet = panel_of(lambda ax: style.label(ax, "A chart", title, title))
        sheet.canvas.draw()
    for text in (sheet.axes[0].xaxis.label, sheet.axes[0].yaxis.label):
        assert text.get_text().split() == title.split()
        assert min(text.get_window_extent().min) >= 0


def test_tables_keep_their_types_and_headers_when_there_is_little_to_tell(folder):
    one = casino_sim.run(small({"replications": 1, "arrivals.per_hour": 0}), jobs=1)
    assert set(one.frame("estimates").dtypes[["mean", "low", "high"]].astype(str)) == {"float64"}
    assert one.frame("gamblers").house_edge.dtype == float
    records = {"ledger": True, "visits": True, "events": True}
    empty = small({"arrivals.per_hour": 0})
    for result in (casino_sim.run(empty, jobs=1, **records), casino_sim.roster(empty, jobs=1)):
        result.save(folder / "out")
        for name in result.tables:
            header = (folder / f"out/{name}.csv").read_text().partition("\n")[0]
            assert header.split(",") == list(result.frame(name).columns) != [""]


def test_the_page_shows_the_money_first_and_folds_the_checks_away(folder):
    result = casino_sim.run(small(), jobs=1)
    result.save("out")
    page = Path("out/report.html").read_text(encoding="utf-8")
    top = page.partition("<nav")[0]
    assert top.index('class="verdict"') < top.index("Takings") < top.index('class="headlines"')
    assert len(re.findall("<dt>[^<]*ruin", top)) == 1
    shown, _, folded = page.partition("Show the charts")
    assert re.findall('alt="Chart: (.*?)[:,"]', shown) == [
        "Profit over a season",
        "An average night&#39;s accounts",
        "House edge by gambler type",
        "The house&#39;s bankroll over a season",
        "A visit&#39;s bankroll",
        "A visit&#39;s bankroll",
        "The floor through the night",
        "How much bankroll is enough",
    ]
    assert folded.count('alt="Chart: ') == 2


def test_a_chart_that_is_added_to_a_picture_is_not_silently_left_off_the_page():
    changes = {"payouts.progressive": "2%", "gamblers.regular.returns.after_loss": 0.5}
    document = casino_sim.run(small(changes), jobs=1)._document
    drawn = {name for picture in document.pictures for name in picture.charts}
    left_off = drawn - document.charts_on_page
    assert left_off == {"service", "waits"}, "name it in a section of report/pages/run.py"
