import re
import shlex
import zipfile

import pytest
from playwright.sync_api import expect

import casino_sim
from tests.browsing import MARKUP, WIDTHS, accessibility_faults, fits, in_view
from tests.helpers import ROOT, SMALL, small, spawn
from tests.serving import serving

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

CHANGES = {"name": MARKUP, "replications": 30}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    path = tmp_path_factory.mktemp("app") / "small.yaml"
    path.write_text(SMALL)
    changes = (f"--set={key}={value}" for key, value in CHANGES.items())
    with serving(path, *changes, "--jobs", 1) as app:
        yield app


@pytest.fixture
def opened(app, new_page):
    return lambda width=1280: app.opened(new_page(width))


@pytest.fixture(params=WIDTHS)
def tweak(opened, request):
    page = opened(request.param)
    finished(page)
    open_groups(page)
    return page


def finished(page):
    expect(page.locator("#status")).to_have_text("Finished 30 seasons.")
    return page.inner_text("#verdict")


def report_of(changes):
    return casino_sim.run(small(CHANGES | changes), jobs=1)._document


def field(page, key):
    return page.locator(f'[name="{key}"]')


def test_a_change_gives_exactly_the_figures_of_run_and_survives_a_reload(opened):
    page, expected = opened(), report_of({"payouts.per_card": 6})
    finished(page)
    field(page, "payouts.per_card").fill("6")
    assert finished(page) == expected.verdict
    assert page.locator("#headlines dd:not(.remark)").all_text_contents() == [
        re.sub(r"( ± [\d.]+%)", r"%\1", each.figure) for each in expected.headlines
    ]
    assert "less a night than the baseline" in page.inner_text("#against")
    assert page.inner_text("#command").endswith("--set payouts.per_card=6")
    page.click("#pin")
    page.reload()
    assert finished(page) == expected.verdict
    assert field(page, "payouts.per_card").input_value() == "6"
    assert "with $6 a card." in page.inner_text("#against")
    assert finished(opened()) == report_of({}).verdict  # Another tab.


def test_after_ten_quick_changes_only_the_last_ones_result_is_shown(opened):
    page = opened()
    finished(page)
    for step in range(1, 11):
        field(page, "payouts.per_card").fill(f"{3 + step / 4}")
        page.wait_for_timeout(130 if step < 10 else 0)
    page.evaluate(
        "window.seen = []; new MutationObserver(() => seen.push(notes.textContent))"
        ".observe(notes, {childList: true})"
    )
    assert finished(page) == report_of({"payouts.per_card": 5.5}).verdict
    page.wait_for_timeout(1000)
    assert {"$5.50 a card" in text for text in page.evaluate("seen")} == {True}


def test_a_bad_value_is_explained_beside_its_control(opened):
    page = opened()
    field(page, "payouts.jackpot").fill("-3")
    expect(page.locator('.control:has([name="payouts.jackpot"]) .mistake')).to_contain_text("-3")
    field(page, "payouts.jackpot").fill("400")
    finished(page)
    assert page.locator("[aria-invalid=true]").count() == 0


@pytest.mark.parametrize("width", WIDTHS)
def test_the_whole_of_the_tweak_page_works(opened, width):
    page = opened(width=width)
    finished(page)
    page.get_by_label("Jackpot, slider").press("ArrowRight")
    finished(page)
    page.click("#watch")
    expect(page.locator(".floor")).to_be_visible()
    with page.expect_download(timeout=120_000) as download:
        page.click("#report")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert b"a $510 jackpot" in archive.read("report.html")
        assert b"jackpot: 510" in archive.read("scenario.yaml")
    open_groups(page)
    assert page.inner_text("h1") == MARKUP
    assert fits(page)
    assert accessibility_faults(page) == []


def open_groups(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")


def mistake_at(page, key):
    return page.locator(f'.control:has([name="{key}"]) .mistake')


def stopped(page):
    expect(page.locator("#status")).to_contain_text("Stopped")


def test_the_app_finds_a_decks_losing_move_when_asked(tweak):
    tweak.click("#watch")
    tweak.locator(".seat .gambler").first.click()
    tweak.get_by_role("button", name="Deck 1", exact=True).click()
    expect(tweak.locator(".deck .command")).to_have_count(2)
    assert tweak.locator(".hindsight").count() == 0
    command = shlex.split(tweak.locator(".deck .command").last.text_content())
    tweak.get_by_role("button", name="Find the losing move").click()
    expect(tweak.locator(".hindsight")).to_be_visible()
    said = spawn(*command[1:]).stdout.splitlines()
    start = tweak.inner_text(".hindsight").partition(":")[0]
    assert start in next(line for line in said if re.match(r"\S+ placed \d+ cards?\. ", line))
    assert accessibility_faults(tweak) == []


def test_controls_are_in_percent_and_shares_make_up_the_crowd(tweak):
    assert "0 to 1" not in tweak.inner_text("#controls")
    assert tweak.get_by_label("Tourist's attention (%)").input_value() == "10"
    tweak.get_by_label("Tourist's attention (%)").fill("25")
    tweak.get_by_label("Jackpot's share of a deck (%)").fill("2")
    tweak.get_by_label("Regular's share (% of newcomers)").fill("40")
    meant = {
        "gamblers.tourist.strategy.attention": 0.25,
        "payouts.progressive": 0.02,
        "gamblers.tourist.share": 3,
        "gamblers.regular.share": 2,
    }
    assert finished(tweak) == report_of(meant).verdict
    assert field(tweak, "gamblers.tourist.share").input_value() == "60"
    field(tweak, "gamblers.regular.share").fill("140")
    expect(mistake_at(tweak, "gamblers.regular.share")).to_contain_text("type 0 to 100")


def test_old_figures_are_plainly_stale_wherever_the_reader_is(tweak):
    def look():
        return difference.evaluate(
            "node => ['color', 'fontStyle', 'textDecorationLine']"
            ".map(name => getComputedStyle(node)[name])"
        )

    field(tweak, "payouts.per_card").fill("6")
    finished(tweak)
    difference = tweak.locator("#against strong")
    fresh = look()
    tweak.route("**/api/run?*", lambda route: None, times=1)  # It is never answered.
    field(tweak, "rules").select_option("rainbow")
    assert [old != new for old, new in zip(fresh, look(), strict=True)] == [True, True, False]
    tweak.wait_for_timeout(300)
    field(tweak, "payouts.jackpot").fill("3oo")
    stopped(tweak)
    tweak.eval_on_selector("#against", "node => node.scrollIntoView()")
    assert look()[2] == "line-through"
    assert "out of date" in tweak.inner_text("#status")
    assert all(map(in_view, tweak.locator("#status, #error, #against p").all()))
    assert accessibility_faults(tweak) == []
    tweak.get_by_role("button", name="Go to it").click()
    expect(field(tweak, "payouts.jackpot")).to_be_focused()
    assert in_view(field(tweak, "payouts.jackpot"))


def test_the_baseline_is_described_truly_and_kept_until_it_is_unpinned(tweak):
    field(tweak, "payouts.per_card").fill("6")
    field(tweak, "seed").fill("11")
    tweak.click("#pin")
    expect(tweak.locator("#pinning")).to_have_text("Pinned.")
    field(tweak, "seed").fill("12")
    field(tweak, "house.bankroll").fill("1300")
    finished(tweak)
    said = tweak.inner_text("#against p")
    assert "cannot be told from the baseline's: the difference is $0" in said
    assert "the scenario with $6 a card. Like these" in said
    assert said.endswith("30 seasons with seed 12.")
    tweak.click("#reset")
    finished(tweak)
    assert "more a night than the baseline. The baseline is the scenario with $6" in (
        tweak.inner_text("#against p")
    )
    tweak.click("#unpin")
    finished(tweak)
    assert tweak.inner_text("#against").startswith("The baseline is the scenario as given.")


def test_a_bad_value_stays_at_its_box_and_is_neither_copied_nor_pinned(tweak):
    tweak.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tweak.evaluate("navigator.clipboard.writeText('mine')")
    field(tweak, "nights").fill("9000")
    field(tweak, "replications").fill("100000")
    stopped(tweak)
    field(tweak, "payouts.jackpot").fill("400")
    for button, status in (("#pin", "#pinning"), ("#copy", "#taking")):
        tweak.click(button)
        expect(tweak.locator(status)).to_contain_text("First mend")
        assert in_view(tweak.locator("[aria-invalid=true]:focus"))
    blamed = tweak.eval_on_selector_all("[aria-invalid=true]", "all => all.map(each => each.name)")
    assert blamed == ["nights", "replications"]
    assert "limit" in mistake_at(tweak, "replications").inner_text()
    assert tweak.evaluate("navigator.clipboard.readText()") == "mine"
    tweak.click("#reset")
    tweak.click("#copy")
    expect(tweak.locator("#taking")).to_have_text("Copied.")
    assert tweak.evaluate("navigator.clipboard.readText()") == tweak.inner_text("#command")
    assert not tweak.is_visible("#unpin")


def test_a_preset_shows_its_own_settings_after_a_reload_beside_a_bad_value(tweak):
    field(tweak, "rules").select_option("one-pass")
    expect(field(tweak, "rules.draw")).to_have_value("1")
    field(tweak, "payouts.per_card").fill("zz")
    tweak.reload()
    expect(field(tweak, "payouts.per_card")).to_have_value("zz")
    expect(field(tweak, "rules")).to_have_value("one-pass")
    expect(field(tweak, "rules.draw")).to_have_value("1")


def test_a_preset_that_is_altered_says_so(tweak):
    field(tweak, "rules").select_option("one-pass")
    finished(tweak)
    field(tweak, "rules.draw").fill("3")
    field(tweak, "rules.passes").fill("unlimited")
    finished(tweak)
    assert field(tweak, "rules").input_value() == "one-pass, altered"
    assert tweak.inner_text('.control:has([name="rules"]) .remark') == (
        "These differ from one-pass, with 3 cards to a turn and unlimited passes. That makes them "
        "classic."
    )
    field(tweak, "rules").select_option("one-pass")
    assert finished(tweak) == report_of({"rules": "one-pass"}).verdict
    assert field(tweak, "rules.draw").input_value() == "1"


def test_a_server_that_is_stopped_is_not_called_a_dead_worker(browser, folder):
    pages = [browser.new_page(viewport={"width": width, "height": 720}) for width in WIDTHS]
    with serving("small.yaml", "--set", "replications=50000", "--jobs", 1) as app:
        for page in pages:
            expect(app.opened(page).locator("#status")).to_contain_text("so far")
    for page in pages:
        expect(page.locator("#error")).to_contain_text(re.compile("been stopped|not answering"))
        assert in_view(page.get_by_role("button", name="Try again"))
        page.close()


def test_a_difference_in_payouts_has_the_warning_that_compare_gives(opened):
    page = opened()
    finished(page)
    field(page, "payouts.per_card").fill("4")
    expect(page.locator("#against")).to_contain_text("This earns")
    pair = {"a": small(), "b": small({"payouts.per_card": 4})}
    [warning] = casino_sim.compare(pair, jobs=1)._document.notes
    assert page.inner_text("#against .warning") == warning


def test_a_stake_and_a_betting_system_can_be_changed(new_page):
    path = ROOT / "scenarios/stakes.yaml"
    size = {"nights": 1, "replications": 30}
    changes = {"games.double.stake": 3, "gamblers.paroli.betting": "martingale"}
    expected = casino_sim.run(casino_sim.Scenario.load(path).with_settings(size | changes), jobs=1)
    with serving(path, *(f"--set={key}={value}" for key, value in size.items())) as app:
        page = app.opened(new_page(1280))
        before = finished(page)
        open_groups(page)
        assert not field(page, "gamblers.flat.betting").count()  # They have only one game.
        field(page, "games.double.stake").fill("3")
        field(page, "gamblers.paroli.betting").select_option("martingale")
        expect(page.locator("#verdict")).to_have_text(expected._document.verdict)
        assert before != expected._document.verdict
