"""Sheets that are printed lose nothing, whatever the window that they are printed from."""

import io
from collections import Counter

import pytest
from pypdf import PdfReader

import casino_sim
from tests.browsing import WIDTHS
from tests.helpers import ROOT, SKETCH, small

pytestmark = pytest.mark.slow

WEEK = {"nights": 7, "staff.breaks.minutes": 20, "calendar.saturday.arrivals.scale": 3}
MANY = {f"type {n}": {"strategy": f"casual,attention=0.{n}5"} for n in range(8)}
# Each has how to make it, and the most pages that it should take.
SHEETS = {
    "par, by the card": (lambda: casino_sim.par(ROOT / "scenarios/1890s.yaml", deals=20), 5),
    "par of many players": (lambda: casino_sim.par(SKETCH | {"gamblers": MANY}, deals=4), 4),
    "design": (lambda: casino_sim.design(SKETCH, edge=0.1, against="greedy", deals=4), 4),
    "roster": (lambda: casino_sim.roster(small(WEEK), seated="80%", within=10, jobs=1), 4),
    "odds": (lambda: casino_sim.odds(["greedy", "tips"], deals=5000), 5),
}


def letters(text):
    """Lines break anywhere, and fonts join some letters, so count the characters that remain."""
    return Counter(
        each for each in text if each.isascii() and not each.isspace() and each not in "fil"
    )


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_prints_whole_as_tables(visit, name):
    make, most_pages = SHEETS[name]
    result = make()
    for width, paper in zip(WIDTHS, ("A4", "Letter"), strict=True):
        page = visit(result, width)
        words = page.locator(":is(h1, h2, h3, p, dt, dd, th, td, summary, figcaption, pre)")
        expected = letters("".join(words.all_text_contents()))
        sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert expected - letters("".join(sheet.extract_text() for sheet in sheets)) == Counter()
        assert sum(len(sheet.images) for sheet in sheets) >= len(result.charts)
        assert len(sheets) <= most_pages

        page.set_viewport_size({"width": 688, "height": 1000})  # A4, within its margins.
        page.emulate_media(media="print")
        tables = page.locator("table").evaluate_all(
            "all => all.map(each => [getComputedStyle(each).display, each.offsetWidth <= 688])"
        )
        assert {tuple(table) for table in tables} == {("table", True)}
