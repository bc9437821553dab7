import pytest

import casino_sim
from tests.browsing import MARKUP, fits, serious_findings
from tests.helpers import small

pytestmark = pytest.mark.slow

TARGET = {"seated": "80%", "within": 5}
WEEK = {"nights": 7, "staff.breaks.minutes": 20, "calendar.saturday.arrivals.scale": 3}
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
