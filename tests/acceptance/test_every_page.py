"""Every kind of page: each command that it shows repeats its figures, and it fits the screen.

To add a kind, add a line to PAGES.
"""

import contextlib
import functools
import io
import re
import shlex
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

import casino_sim
from tests.browsing import WIDTHS, accessibility_faults, fits, lines_of
from tests.helpers import ROOT, SKETCH, small
from tests.ledgers import SARATOGA
from tests.serving import serving

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)


class Claim(NamedTuple):
    command: str
    figures: list[str]  # The page's, which the command must print.
    folder: Path = Path()  # To run it in.


def plain(text):
    """A page sets the unit after a headline's figure, as well as after its interval."""
    return " ".join(text.replace("% ±", " ±").split())


def texts(page, selector):
    return list(map(plain, page.locator(selector).all_text_contents()))


def folder_of(page):
    return Path(unquote(urlsplit(page.url).path)).parent


def commands_on(page):
    """In a box, or in a sentence; and those that a file beside the page says repeat it."""
    prose = "\n".join(texts(page, "main p:not(noscript *), main td"))
    # Advice leads on to another study, and so repeats no figure.
    found = texts(page, ".command:not(.advice)") + re.findall(
        r"(?m)casino-sim [a-z]+ .*?(?=\. |\.?$)", prose
    )
    if page.url.startswith("file:"):
        for path in folder_of(page).glob("*.yaml"):
            named = re.findall(
                r"`(casino-sim [^`]+)`(?: on this file)? repeats", path.read_text("utf-8")
            )
            found += [f"{command} {shlex.quote(str(path))}" for command in named]
    return found


def repeating(selector):
    """For a page on which every command gives the figures that this selects."""

    def claims_of(page):
        is_told_where = "folder that holds this page" in page.inner_text("main")
        folder = folder_of(page) if is_told_where else Path()
        return [Claim(command, texts(page, selector), folder) for command in commands_on(page)]

    return claims_of


HEADLINES = repeating(".headlines dd:not(.remark)")


def no_commands(page):
    assert commands_on(page) == []
    return []


def decks_watched(page):
    """Each gambler's first deck and each jackpot, with the cards and the payout in its row."""
    claims = []
    for index in range(1, page.get_by_label("Gambler to follow").locator("option").count()):
        page.get_by_label("Gambler to follow").select_option(index=index)
        for row in page.locator(".visit tbody tr:is(:first-child, :has-text('all 52'))").all():
            deck, _, cards, paid, _ = row.locator("th, td").all_inner_texts()
            row.get_by_role("button").click()
            expect(page.locator(".deck h3")).to_contain_text(f"{deck}:")
            # A player who reads the paytable is replayed at the jackpot that they were told of.
            if told := re.search(r"starting (\S+),.* grown by (\S+):", page.inner_text(".deck")):
                assert dollars(told[1]) + dollars(told[2]) == dollars(paid)
                paid = told[1]
            figures = [f"With {cards.removeprefix('all ')} card", f"pays {paid}."]
            claims.append(Claim(page.inner_text(".deck .command"), figures))
    return claims


def dollars(text):
    return float(text.strip("$").replace(",", ""))


def of_a_run(page):
    claims = repeating(".headlines dd:not(.remark), .edge")(page)
    decks = decks_watched(page)
    assert any("With 52 card" in claim.figures for claim in decks)
    return claims + decks


def of_odds(page):
    """Each command shows the cards that the table gives for its deal and its players."""
    cards = {}
    for row in page.get_by_role("group", name="widest gaps").locator("tbody tr").all():
        *players, deal, placed = row.locator("th, td").all_text_contents()
        cards |= {(deal, x): own for x, own in zip(players, placed.split(" v "), strict=True)}
    claims = []
    for command in commands_on(page):
        [deal] = re.findall(r"--deal (\d+)", command)
        players = re.findall(r"--(?:strategy|against) (\w+)", command) or ["ceiling"]
        claims.append(Claim(command, [f"{cards[deal, player]} card" for player in players]))
    assert len(claims) >= len({deal for deal, _ in cards})
    return claims


def of_a_price(page):
    [setting] = re.findall(r"payouts\.\S+=[\d.]*\d", page.inner_text("main"))[:1]
    return [
        Claim(
            f"casino-sim run small.yaml --set {setting}",
            texts(page, ".headlines dd:not(.remark)")[1:],
        )
    ]


def of_a_roster(page):
    """A run's accounts have the wages as money that goes out."""
    [claim] = repeating(".headlines div:has-text('per night'):has-text('$') dd")(page)
    wages, profit = claim.figures
    return [claim._replace(figures=[f"Wages -{wages.split()[0]}", profit])]


def one_night(changes):
    crowd = {"nights": 1, "replications": 1, "gamblers.regular.share": 200, "arrivals.scale": 0.4}
    return casino_sim.run(small(crowd | changes), jobs=1)


def floor():
    quiet = {"nights": 2, "replications": 1, "arrivals.per_hour": {"03:00": 6, "08:00": 0}}
    scenario = casino_sim.Scenario.load(ROOT / "scenarios/floor.yaml")
    return scenario.with_settings(quiet | {"gamblers.high roller.share": 50})


def of_a_floor(page):
    decks = decks_watched(page)
    assert any("--rules vegas" in claim.command for claim in decks)
    assert any("deck_price=500" in claim.command for claim in decks)
    return repeating(".headlines dd:not(.remark)")(page) + decks


TIERS = {"deck_price": 40, "per_card": {3: 6, 11: 7.5}, "jackpot": 600, "progressive": "4%"}
EXPERTS = {"gamblers.regular.strategy": "expert,effort=low", "rules.draw": 2}
READERS = {"gamblers.regular.strategy": "advantage,effort=low", "payouts.progressive": "4%"}
BANDS = {"payouts.table": {8: 5, 13: 40, 52: 600}, "payouts.progressive": "4%"}
STAFF = {"staff.croupiers": "1..4"}
# Each kind: how to make it, and how to find what its commands should print.
PAGES = {
    "run": (lambda: one_night(EXPERTS | {"payouts": TIERS}), of_a_run),
    "run with advantage": (lambda: one_night(READERS | {"payouts.per_card": 6}), of_a_run),
    "sweep": (lambda: casino_sim.sweep(small(), STAFF, jobs=1), no_commands),
    "compare": (lambda: casino_sim.compare(dict.fromkeys("abc", small()), jobs=1), no_commands),
    "price": (lambda: casino_sim.price(small(), edge="10%", jobs=1), of_a_price),
    "optimise": (lambda: casino_sim.optimise(small(), STAFF, budget=40, jobs=1), HEADLINES),
    "sensitivity": (lambda: casino_sim.sensitivity(small(), STAFF, jobs=1), no_commands),
    "odds": (
        lambda: casino_sim.odds(["greedy", "tips", "ceiling"], SKETCH, deals=100, jobs=1),
        of_odds,
    ),
    "par": (lambda: casino_sim.par(SKETCH, deals=4, jobs=1), HEADLINES),
    "design": (
        lambda: casino_sim.design(SKETCH, edge=0.1, against="greedy", deals=4, jobs=1),
        repeating(".headlines div:first-child dd"),
    ),
    "roster": (
        lambda: casino_sim.roster(small(), seated="80%", within=10, shift_hours=[2, 4], jobs=1),
        of_a_roster,
    ),
    "run with a table": (lambda: one_night(EXPERTS | BANDS), of_a_run),
    "run of several games": (lambda: casino_sim.run(floor(), jobs=1), of_a_floor),
    "par of one game": (lambda: casino_sim.par(floor(), game="vegas", deals=4, jobs=1), HEADLINES),
    "playbook": (lambda: casino_sim.playbook(rules="vegas", budget=1000, jobs=1), HEADLINES),
    "audit": (
        lambda: casino_sim.audit(SARATOGA, ROOT / "scenarios/ledger.csv", jobs=1),
        no_commands,
    ),
    "solve": (lambda: casino_sim.solve(deal=7, jobs=1), no_commands),
    "replay": (lambda: casino_sim.replay("tips", deal=7, against="greedy", jobs=1), no_commands),
}


@pytest.fixture
def check(cli, monkeypatch):
    """Runs each claim's command, away from the page's folder unless the page says otherwise."""

    @functools.cache
    def printed(command, folder):
        line = command.removeprefix("casino-sim ")
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        with contextlib.chdir(folder):
            result = cli(line if line.startswith("play") else f"{line} --jobs 1")
        assert result.status == 0, f"{command}\n{result.err}"
        return " ".join(result.out.split())

    def check_claims(claims):
        assert claims
        for command, figures, folder in claims:
            assert figures, command
            for figure in figures:
                whole = rf"(?<![\d.,-]){re.escape(figure)}(?!\d)"
                assert re.search(whole, printed(command, folder)), command

    return check_claims


def assert_all_is_in_view(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    page.wait_for_function(
        "[...document.querySelectorAll('.scrolls:has(table)')]"
        ".every(frame => frame.scrollWidth <= frame.clientWidth)",
        timeout=5000,
    )
    assert page.locator(".command:not(:empty, :has(.option))").count() == 0
    options = page.locator(".option")
    for option, lines in zip(options.all_text_contents(), lines_of(options), strict=True):
        assert lines == 1 or len(option) > 36, option  # A longer one is wider than a phone.
    assert fits(page)
    assert accessibility_faults(page) == []


@pytest.mark.parametrize("kind", PAGES)
def test_a_page_fits_and_its_commands_repeat_its_figures(visit, check, kind):
    make, claims_of = PAGES[kind]
    result = make()
    phone, desktop = (visit(result, width) for width in WIDTHS)
    claims = claims_of(phone)
    if claims_of is not no_commands:
        check(claims)
    for page in (phone, desktop):
        assert_all_is_in_view(page)


def test_the_apps_commands_repeat_its_figures(new_page, check, folder):
    typed = {"payouts.per_card": "6.5", "payouts.progressive": "3", "gamblers.regular.share": "50"}
    with serving("small.yaml", "--set", "rules.draw=2", "--jobs", 1) as app:
        page = app.opened(new_page())
        expect(page.locator("#status")).to_contain_text("Finished")
        assert_all_is_in_view(page)
        for key, text in typed.items():
            page.fill(f'[name="{key}"]', text)
        expect(page.locator("#status")).to_contain_text("Finished")
        claims = repeating(".headlines dd:not(.remark), .edge-row span + span")(page)
        page.click("#watch")
        expect(page.locator(".floor")).to_be_visible()
        claims += decks_watched(page)
        assert_all_is_in_view(page)
        with page.expect_download(timeout=120_000) as download:
            page.click("#report")
        with zipfile.ZipFile(download.value.path()) as archive:
            archive.extractall(folder / "unpacked")

        page.click("#to-play")
        page.fill("#deal", "617")
        page.click("#buy")
        page.click("#resign")
        page.click("#give-up")
        expect(page.locator("#others")).to_contain_text("advantage")
        rows = [plain(row) for row in page.locator("#others tbody tr").all_inner_texts()]
        claims.append(Claim(*commands_on(page), [page.inner_text("#message"), *rows]))
        assert_all_is_in_view(page)
    page.goto((folder / "unpacked/report.html").as_uri())
    check(claims + HEADLINES(page))


def test_a_run_that_follows_another_opens_with_what_changed(cli, folder, new_page):
    cli("run small.yaml --jobs 1")
    cli("run small.yaml --jobs 1 --set payouts.per_card=6")
    for width in WIDTHS:
        page = new_page(width, offline=True)
        page.goto((folder / "reports/small/report.html").as_uri())
        assert "payout per card went from $5 to $6" in page.inner_text(".answer .change")
        assert_all_is_in_view(page)


def test_the_commands_and_links_of_every_page_in_a_history_work(cli, folder, new_page):
    """Each page is opened where it now lies, and its command is run from another folder."""
    cli("run small.yaml --jobs 1")
    cli("run small.yaml --jobs 1 --set staff.croupiers=1")
    (folder / "elsewhere").mkdir()
    for report, croupiers in (("small", 1), ("earlier/small-1", 2)):
        page = new_page(offline=True)
        page.goto((folder / "reports" / report / "report.html").as_uri())
        page.fill("#per_card_exact", "6")
        with contextlib.chdir("elsewhere"):
            line = page.inner_text("#command").removeprefix("casino-sim ")
            since = cli(f"{line} --jobs 1 --json").json["since_last_run"]
        assert since["differing_settings"] == {"payouts.per_card": [5, 6]}
        assert f"croupiers: {croupiers}" in (folder / "reports/small/scenario.yaml").read_text()
    for report, links in (("small", 3), ("earlier/small-3", 2)):
        page.goto((folder / "reports" / report / "report.html").as_uri())
        assert page.locator(".other-run").count() == links
        page.get_by_role("link", name="Run 2").click()
        assert page.url.endswith("/reports/earlier/small-2/report.html")


def test_a_klondike_deck_is_stepped_through_in_a_runs_page(visit):
    scenario = casino_sim.Scenario.load(ROOT / "scenarios/vegas.yaml")
    result = casino_sim.run(scenario.with_settings({"nights": 1, "replications": 2}), jobs=1)
    for width in WIDTHS:
        page = visit(result, width)
        page.get_by_label("Gambler to follow").select_option(index=1)
        page.get_by_role("button", name="Deck 1", exact=True).click()
        expect(page.locator(".deck .stack > .back")).to_have_count(21)
        assert_all_is_in_view(page)
