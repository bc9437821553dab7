import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import casino_sim
from tests.helpers import small

pytestmark = pytest.mark.slow

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
CROWD = {"replications": 12, "gamblers.regular.share": 60}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result's page at phone width, and fails on any error or request."""
    problems = []

    def open_page(result, scripts=True):
        result.save(tmp_path)
        size = {"width": 375, "height": 700}
        page = browser.new_page(viewport=size, java_script_enabled=scripts, offline=True)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("requestfailed", problems.append)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_page
    assert problems == []


@pytest.mark.parametrize("adds", [False, True])
def test_the_sliders_show_the_edge_that_python_gives(visit, adds):
    # Nobody here runs short or quits over money, so the mix of decks really is fixed.
    fixed = {"gamblers.tourist.bankroll": 10**5, "gamblers.tourist.quit": {"max_decks": 4}}
    scenario = small(CROWD | fixed | {"payouts.jackpot_adds_to_cards": adds})
    page = visit(casino_sim.run(scenario, jobs=1))
    page.focus("#per_card")
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    page.locator("#jackpot").fill("800")
    page.fill("#deck_price_exact", "52.25")

    prices = {"payouts.deck_price": 52.25, "payouts.per_card": 6, "payouts.jackpot": 800}
    summary = casino_sim.run(scenario.with_settings(prices), jobs=1).summary
    edges = [each["house_edge"] for each in (*summary["gamblers"].values(), summary)]
    expected = [f"{100 * e['mean']:.2f} ± {100 * (e['high'] - e['mean']):.2f}%" for e in edges]
    assert page.locator(".edge").all_inner_texts() == expected
    options = " ".join(f"--set {key}={value}" for key, value in prices.items())
    assert page.inner_text("#command") == f"casino-sim run scenario.yaml {options}"

    page.fill("#deck_price_exact", "0")
    assert page.locator(".edge").all_inner_texts() == ["n/a"] * 3
    page.click("button[type=reset]")
    page.wait_for_function("document.getElementById('command').textContent.includes('price=50 ')")


def test_the_page_reads_without_javascript(visit):
    page = visit(casino_sim.run(small(CROWD), jobs=1), scripts=False)
    assert not page.is_visible("#levers")
    assert all("%" in text for text in page.locator(".edge").all_inner_texts())
    assert page.locator("img").count() == 6


@pytest.mark.parametrize(
    "study",
    [
        lambda: casino_sim.run(small({"name": "<script>console.log(1)</script>"}), jobs=1),
        lambda: casino_sim.sweep(small(), {"payouts.per_card": [4, 8]}, jobs=1),
        lambda: casino_sim.compare({"a": small(), "b": small(CROWD)}, jobs=1),
    ],
    ids=["run", "sweep", "compare"],
)
def test_pages_fit_a_phone(visit, study):
    page = visit(study())
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
