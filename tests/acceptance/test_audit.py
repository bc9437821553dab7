"""`audit`, from a ledger's file to the fitted scenario."""

import csv
import re
from pathlib import Path

import pytest

import casino_sim
from casino_sim import Scenario
from tests import ledgers
from tests.helpers import ROOT, small
from tests.ledgers import SARATOGA, as_a_house_writes, decks_of, keeping, save

pytestmark = [
    pytest.mark.usefixtures("no_charts"),
    pytest.mark.filterwarnings("ignore::UserWarning"),
]


@pytest.fixture
def briefly(monkeypatch):
    """Simulate a tenth as much, for a test that is not about how near the fit comes."""
    monkeypatch.setattr("casino_sim.studies.audit.simulating._SECONDS_A_DECK", 1e-7)
    monkeypatch.setattr("casino_sim.studies.audit.skills._DEALS", (300, 3000))


def audit(scenario, rows, **options):
    return casino_sim.audit(scenario, save(Path("ledger.csv"), rows), jobs=1, **options)


def holds(estimate, value):
    return estimate["low"] <= value <= estimate["high"]


def test_the_example_ledger_is_what_its_recipe_makes(folder):
    made = ledgers.write_example(folder / "ledger.csv")
    assert made.read_text() == (ROOT / "scenarios/ledger.csv").read_text()


@pytest.mark.usefixtures("briefly")
def test_names_stay_text_and_the_fitted_scenario_is_marked_and_runs(cli, folder):
    rows = as_a_house_writes(decks_of(small({"nights": 6})))
    names = {"P0001": "=1+1", "P0002": "<script>alert(1)</script>"}
    for row in rows:
        row["Who"] = names.get(row["player"], row["player"])
        row |= {"cards": 52, "paid": 500} if row.pop("player") in names else {}
    save(folder / "books.csv", rows)
    found = cli("audit small.yaml books.csv --column person=who --jobs 1 --out out --json").json
    assert (found["decks"], found["nights"], found["mispaid"]) == (len(rows), 6, [])
    assert found["verdict"] == "differs"
    assert [check["figure"] for check in found["checks"]][:2] == [
        "decks_per_night",
        "decks_per_visit",
    ]

    with (folder / "out/people.csv").open() as file:
        people = list(csv.DictReader(file))
    assert list(people[0]) == ["person", "decks", "net_win", "chance_tourist", "chance_regular"]
    assert {person["person"] for person in people[:2]} == {"'=1+1", names["P0002"]}
    assert sum(int(x["net_win"]) for x in people) == sum(x["paid"] - x["price"] for x in rows)
    page = (folder / "out/report.html").read_text("utf-8")
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page

    text = (folder / "out/fitted.yaml").read_text("utf-8")
    values = [line for line in text.splitlines() if re.match(r"[^#]*: +[^ {\[]", line)]
    marks = {line.split(":")[0].strip(" '\""): line.rpartition("# ")[2] for line in values}
    assert set(marks.values()) == {"fitted", "assumed", "as given"}
    assert [marks[key] for key in ("share", "21", "elasticity", "croupiers")] == [
        "fitted", "fitted", "assumed", "as given",
    ]  # fmt: skip
    given, fitted = (
        Scenario.load(x).to_dict()["gamblers"] for x in ("small.yaml", "out/fitted.yaml")
    )
    assert all(
        given["tourist"][x] == fitted["tourist"][x] for x in ("bankroll", "patience_minutes")
    )
    assert cli("run out/fitted.yaml --jobs 1").status == 0


@pytest.mark.usefixtures("briefly")
def test_nothing_is_taken_from_the_type_strategy_or_deal_of_our_own_ledger(folder):
    decks = casino_sim.run(small({"nights": 3}), ledger=True, jobs=1).tables["decks"]
    blinded = [deck | {"type": "x", "strategy": "y", "deal": 0, "moves": 1} for deck in decks]
    found = audit(small(), decks).summary
    assert (found["nights"], found["warnings"]) == (12, [])
    assert audit(small(), blinded).summary == found


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize(
    ("columns", "said", "fitted"),
    [
        ("date time cards", "payments are not checked.*no names.*no end times", "attention share"),
        ("date time end paid", "no cards placed.*no names", "attention move_seconds share"),
        ("time player paid", "no dates.*no cards", "attention max_decks move_seconds share"),
    ],
)
def test_with_fewer_columns_it_does_what_it_can_and_says_so(folder, columns, said, fitted):
    rows = as_a_house_writes(decks_of(small({"nights": 6})))
    found = audit(small(), keeping(rows, *columns.split())).summary
    assert re.search(said, " ".join(found["warnings"]))
    assert found["house_edge"] == pytest.approx(1 - sum(x["paid"] for x in rows) / 50 / len(rows))
    keys = [key for key in found["fitted"]["keys"] if key.startswith("gamblers.tourist")]
    assert sorted(key.rpartition(".")[2] for key in keys) == fitted.split()


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize("change", [{"calendar.tuesday": "closed"}, {"house.closes": "22:30"}])
def test_decks_sold_while_the_scenario_is_closed_stop_the_fit(folder, change):
    found = audit(small(change), as_a_house_writes(decks_of(small({"nights": 4})))).summary
    assert found["fitted"] is None
    assert "The scenario is closed for" in found["left_out"][-1]


@pytest.mark.usefixtures("briefly")
def test_a_few_decks_are_left_undecided(folder):
    found = audit(small(), as_a_house_writes(decks_of(small()))[:5]).summary
    assert (found["verdict"], found["fitted"], found["checks"]) == ("undecided", None, [])


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rules": "rainbow"}, "No mix of the scenario's types explains"),
        (
            {"gamblers.tourist.strategy.attention": 0.4},
            r"One does if the tourist's attention is 0\.[34]",
        ),
    ],
)
def test_it_says_if_no_mix_explains_the_cards(folder, change, said):
    found = audit(small(), as_a_house_writes(decks_of(small(change | {"nights": 20})))).summary
    assert not found["cards_explained"]
    assert re.search(said, " ".join(found["warnings"]))


TOURIST = "gamblers.tourist."
# The scenario, changes to both it and the house, and the ways in which the house is unlike it.
UNLIKE = {
    "busier, slower and sharper": (
        "1890s",
        {},
        {"arrivals.scale": 1.6, "pace.move_seconds": 9, "gamblers.sharp.share": 7},
    ),
    "quieter, with long visits": (
        "1890s",
        {},
        {
            "arrivals.per_hour": {"20:00": 4, "23:00": 1},
            TOURIST + "quit": {"max_decks": {"distribution": "empirical", "values": [1, 4, 30]}},
            TOURIST + "bankroll": 3000,
            TOURIST + "strategy.attention": 0.3,
        },
    ),
    "returns and a calendar": (
        "regulars",
        {},
        {
            "arrivals.scale": 0.6,
            "calendar.friday.arrivals.scale": 0.3,
            "gamblers.regular.share": 25,
        },
    ),
    "several games round the clock": (
        "floor",
        {"nights": 28},
        {"gamblers.klondiker.share": 90, "arrivals.scale": 0.7, "gamblers.high roller.share": 6},
    ),
    "a progressive jackpot": ("progressive", {}, {TOURIST + "quit.max_decks": 4}),
    "betting systems": ("stakes", {}, {"gamblers.martingale.share": 3, "arrivals.scale": 0.5}),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", UNLIKE)
def test_the_fitted_crowd_gives_the_books_of_a_house_unlike_its_scenario(folder, case):
    name, both, unlike = UNLIKE[case]
    scenario = Scenario.load(ROOT / f"scenarios/{name}.yaml").with_settings(both)
    house = scenario.with_settings(unlike | {"seed": 5})
    opens = int(scenario.to_dict()["house"]["opens"][:2])
    rows = as_a_house_writes(decks_of(house), opens)
    result = audit(scenario, rows)
    result.save("out")
    assert result.summary["mispaid"] == []
    truth, fitted = (
        casino_sim.run(each, replications=20, jobs=1).summary
        for each in (house, Scenario.load("out/fitted.yaml"))
    )
    assert fitted["decks_sold"] / 20 == pytest.approx(len(rows), rel=0.1)
    assert holds(result.summary["fitted"]["house_edge"], truth["house_edge"]["mean"])
    assert holds(result.summary["fitted"]["house_edge"], fitted["house_edge"]["mean"])
    assert sum(check["verdict"] == "differs" for check in result.summary["checks"]) <= 1


@pytest.mark.slow
def test_it_fits_a_ledger_that_our_own_model_did_not_make(folder):
    scenario = Scenario.load(SARATOGA).with_settings({"staff.croupiers": 30})
    rows = ledgers.from_another_model(nights=30, seed=1)
    result = audit(scenario, rows)
    result.save("out")
    found = result.summary
    long_run = [float(row["Payout"][1:]) for row in ledgers.from_another_model(nights=500, seed=2)]
    assert holds(found["fitted"]["house_edge"], 1 - sum(long_run) / 50 / len(long_run))
    for kind, (_, share, *_) in zip(found["types"].values(), ledgers.FOREIGN_TYPES, strict=True):
        assert holds(kind["share_of_players"], share / 100)
    assert holds(found["types"]["tourist"]["attention"], 0.2)
    fitted = casino_sim.run("out/fitted.yaml", replications=10, jobs=1).summary
    assert fitted["decks_sold"] / 10 == pytest.approx(len(rows), rel=0.1)
