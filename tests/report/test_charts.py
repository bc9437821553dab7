import itertools

import pytest
from matplotlib.text import Text

import casino_sim
from casino_sim.report.charts import canvas
from tests.helpers import SKETCH, slowly, small

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LONG = "a $very$ long name for a type of gambler, which goes on and on " + "W" * 30
MEMORY = {"payouts.progressive": "5%", "gamblers.regular.returns.after_loss": 0.8}
QUICK = ["one night", "nobody", "long names", "lines", "compare", "par"]
RUNS = {
    "one night": {"nights": 1, "replications": 1},
    "two seasons": {"nights": 1, "replications": 2},
    "a long season": {"nights": 130, "replications": 2},
    "many seasons": {"nights": 1, "replications": 300},
    "nobody": {"arrivals.per_hour": 0},
    "a memory": MEMORY | {"nights": 9, "calendar.sunday": "closed"},
    "long names": {f"gamblers.{LONG}": {"share": 50}, "house.closes": "20:00"},
    "cents": {"payouts.deck_price": 0.05, "payouts.per_card": 0.01, "house.bankroll": 0.5},
    "millions": {
        "payouts.deck_price": 10**6,
        "gamblers.tourist.bankroll": 10**7,
        "house.bankroll": 0,
    },
    "ruin": {"payouts.per_card": 400, "nights": 20},
}
STUDIES = {
    name: lambda changes=changes: casino_sim.run(small(changes), jobs=1)
    for name, changes in RUNS.items()
} | {
    "par": lambda: casino_sim.par(SKETCH, deals=2, jobs=1),
    "design": lambda: casino_sim.design(
        {"rules": "one-pass"}, edge=0.5, against="greedy", deals=50, jobs=1
    ),
    "one point": lambda: casino_sim.sweep(small(), {"staff.croupiers": [2]}, jobs=1),
    "lines": lambda: casino_sim.sweep(
        small(), {"staff.croupiers": "0..9:3", "payouts.jackpot": [0, 10**5]}, jobs=1
    ),
    "presets": lambda: casino_sim.sweep(small(), {"rules": ["classic", "rainbow"]}, jobs=1),
    "a map": lambda: casino_sim.sweep(
        small({"nights": 1, "replications": 2}),
        {"staff.croupiers": "1..7", "payouts.per_card": "4..10"},
        jobs=1,
    ),
    "compare": lambda: casino_sim.compare(
        {LONG: small(), "_b": small({"house.opens": "11:30", "arrivals.per_hour": 2})}, jobs=1
    ),
    "odds": lambda: casino_sim.odds(
        ["casual", "tips"], deals=1, rules=["classic", "rainbow"], jobs=1
    ),
    "price": lambda: casino_sim.price(small(), edge="10%", adjust="deck_price", jobs=1),
    "optimise": lambda: casino_sim.optimise(
        small(),
        {"staff.croupiers": "0..5", "rules": ["classic", "rainbow"]},
        require="share_walked_out<=20%",
        budget=40,
        jobs=1,
    ),
    "sensitivity": lambda: casino_sim.sensitivity(
        small(RUNS["long names"] | {"nights": 1}), by=1, jobs=1
    ),
    "roster": lambda: casino_sim.roster(
        small({"house.opens": "19:40"}), seated=0.9, within=5, shift_hours="1,2,3", jobs=1
    ),
    "solve": lambda: casino_sim.solve(deals=2, budget=500, jobs=1),
}


def words_drawn(sheet, monkeypatch):
    drawn = []
    draw = Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn.append((text.get_text(), text.get_window_extent(renderer).padded(-1)))
        draw(text, renderer)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", noting)
        sheet.canvas.draw()
    return drawn


@pytest.mark.parametrize("study", [*QUICK, *slowly(*(s for s in STUDIES if s not in QUICK))])
def test_no_text_is_raw_markup_overlaps_or_leaves_the_figure(study, monkeypatch):
    for name, chart in STUDIES[study]()._document.charts.items():
        with canvas.our_style():
            sheet = canvas.panel_of(chart.draw)
            words = words_drawn(sheet, monkeypatch)
        assert words
        for text, box in words:
            assert "mathdefault" not in text
            assert sheet.bbox.contains(*box.min) and sheet.bbox.contains(*box.max), (name, text)  # noqa: PT018
        for (first, one), (second, other) in itertools.combinations(words, 2):
            assert not one.overlaps(other), (name, first, second)
