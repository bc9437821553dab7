"""Chromium and Firefox, for the tests of the pages and of the app."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import ROOT

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
WIDTHS = [390, 1280]
MARKUP = "<img src=x onerror=alert(1)></script><b>"


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {names[0]} on PATH")
    return path


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Makes pages, and fails if any of them logs or throws anything."""
    problems = []
    pages = []

    def make(width=390, **options):
        height = 844 if width == 390 else 720
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def visit(new_page, tmp_path):
    """Saves a result once, and opens its page with no network."""
    folders = {}

    def open_page(result, width=390, **options):
        if id(result) not in folders:
            folders[id(result)] = result, tmp_path / f"it's report {len(folders)}"
            result.save(folders[id(result)][1])
        page = new_page(width, offline=True, **options)
        page.goto((folders[id(result)][1] / "report.html").as_uri())
        return page

    return open_page


def _violations(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]


def accessibility_faults(page):
    return [(found["id"], found["nodes"][0]["html"][:200]) for found in _violations(page)]


def serious_findings(page):
    return [
        (found["id"], found["nodes"][0]["html"][:200])
        for found in _violations(page)
        if found["impact"] in ("serious", "critical")
    ]


def in_view(locator):
    """Wholly on the screen, with nothing over its middle."""
    return locator.evaluate(
        """node => {
          const {left, top, right, bottom} = node.getBoundingClientRect();
          const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          const isAcross = left >= 0 && right <= innerWidth;
          return isAcross && top >= -1 && bottom <= innerHeight + 1 && node.contains(middle);
        }"""
    )


def lines_of(locator):
    """How many lines each element's text takes."""
    return locator.evaluate_all(
        """nodes => nodes.map(node => {
          const range = document.createRange();
          range.selectNodeContents(node);
          return new Set([...range.getClientRects()].map(box => box.top)).size;
        })"""
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
