import re

import pytest

import casino_sim
from tests.browsing import MARKUP, fits, serious_findings
from tests.helpers import small

pytestmark = pytest.mark.slow

TARGET = {"seated": "80%", "within": 5}
WEEK = {"nights": 7, "staff.breaks.minutes": 20, "calendar.saturday.arrivals.scale": 3}
LINES_OF_EACH_SPAN = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const lines = [];
    while (texts.nextNode()) {
        for (const span of texts.currentNode.data.matchAll(/\d\d:\d\d-\d\d:\d\d/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, span.index);
            range.setEnd(texts.currentNode, span.index + span[0].length);
            lines.push(range.getClientRects().length);
        }
    }
    return lines.filter(Boolean);
}"""
CASES = {
    "week": (WEEK, TARGET),
    "too few tables": ({"house.tables": 1}, TARGET),
    "profit, from one season": ({"replications": 1}, {}),
}


@pytest.mark.parametrize("name", CASES)
def test_the_page_opens_with_the_shifts_and_is_accessible(new_page, tmp_path, name):
    changes, target = CASES[name]
    result = casino_sim.roster(
        small(changes | {"name": MARKUP}), shift_hours="2,4", jobs=1, **target
    )
    result.save(tmp_path)
    for width in (390, 1280):
        page = new_page(width, offline=True)
        page.goto((tmp_path / "report.html").as_uri())
        assert MARKUP in page.inner_text("h1")
        assert page.locator("img").count() == len(result.charts)
        lead = page.locator(".answer img")
        busiest = max(own["rostered_hours"] for own in result.summary["rosters"])
        assert lead.get_attribute("alt").endswith(f": {busiest:g} hours")
        box = lead.bounding_box()
        assert width == 390 or box["y"] + box["height"] <= 720
        assert "Gain over the staff as given" in page.inner_text(".headlines")
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert fits(page)
        assert serious_findings(page) == []


def test_the_worst_hour_has_one_interval_and_no_span_of_time_is_broken(visit):
    result = casino_sim.roster(small(WEEK), shift_hours="2,4", jobs=1, **TARGET)
    page = visit(result, 390)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    text = " ".join(page.inner_text("body").split())
    worst = re.search(r"This roster has [^%]*?:00, (\S+(?: \(.*?\)| ± \S+)?) are seated", text)[1]
    assert worst in " ".join(page.inner_text(".headlines").split())
    assert worst in " ".join(page.locator("td").all_inner_texts()).replace("\n", " ")
    lines = page.evaluate(LINES_OF_EACH_SPAN)
    assert len(lines) > 5
    assert set(lines) == {1}
