"""Chromium, for the tests of the pages and of the app."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import ROOT

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
MARKUP = "<img src=x onerror=alert(1)></script><b>"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Makes pages, and fails if any of them logs or throws anything."""
    problems = []
    pages = []

    def make(width=390, **options):
        page = browser.new_page(viewport={"width": width, "height": 720}, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.close()
    assert problems == []


def serious_findings(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return [
        (found["id"], found["nodes"][0]["html"][:200])
        for found in page.evaluate("axe.run()")["violations"]
        if found["impact"] in ("serious", "critical")
    ]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
