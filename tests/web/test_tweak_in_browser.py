import pytest
from playwright.sync_api import expect

import casino_sim
from tests.browsing import MARKUP, fits, serious_findings
from tests.helpers import SMALL, small
from tests.serving import serving

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

CHANGES = {"name": MARKUP, "replications": 30}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    path = tmp_path_factory.mktemp("app") / "small.yaml"
    path.write_text(SMALL)
    with serving(path, *(f"--set={key}={value}" for key, value in CHANGES.items())) as app:
        yield app


@pytest.fixture
def opened(app, new_page):
    def open_page(path="", width=1280, **options):
        page = new_page(width, **options)
        page.goto(app.address.replace("/?", f"/{path}?"))
        return page

    return open_page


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
    assert page.locator("#headlines dd").all_text_contents() == [
        each.figure for each in expected.headlines
    ]
    assert "less a night than the baseline" in page.inner_text("#against")
    assert page.inner_text("#command").endswith("--set payouts.per_card=6")
    page.click("#pin")
    page.reload()
    assert finished(page) == expected.verdict
    assert field(page, "payouts.per_card").input_value() == "6"
    assert "with payouts.per_card=6. Change a setting" in page.inner_text("#against")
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


@pytest.mark.parametrize("width", [390, 1280])
def test_the_whole_of_the_tweak_page_works(opened, width):
    page = opened(width=width)
    finished(page)
    page.get_by_label("Jackpot, slider").press("ArrowRight")
    finished(page)
    page.click("#watch")
    expect(page.locator(".floor")).to_be_visible()
    with page.expect_download(timeout=120_000) as download:
        page.click("#report")
    assert "a $510 jackpot" in download.value.path().read_text(encoding="utf-8")
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.inner_text("h1") == MARKUP
    assert fits(page)
    assert serious_findings(page) == []


def make(page, move, way):
    if move == "turn":
        return page.keyboard.press("t") if way == "keyboard" else page.click("#stock")
    card, place = move.split(">")
    source = page.locator(f'[data-card="{card}"]')
    target, corner = page.locator(f'[data-place="{place}"] button').last, {"x": 10, "y": 8}
    if way == "drag":
        return source.drag_to(target, source_position=corner)
    for button in (source, target):
        if way == "keyboard":
            button.press("Enter")
        else:
            getattr(button, way)(position=corner)


def test_a_winning_deal_is_played_through_the_page_and_paid_the_jackpot(opened):
    [won] = casino_sim.solve(deal=18, jobs=1).summary["games"]
    page = opened("play", 390, has_touch=True)
    page.fill("#deal", "18")
    page.click("#buy")
    for made, move in enumerate(won["moves"], 1):
        make(page, move, ("click", "drag", "tap", "keyboard")[made % 4])
        page.wait_for_function(
            "made => Object.entries(sessionStorage).some(([key, game]) => "
            "key.endsWith('game') && JSON.parse(game).moves.length === made)",
            arg=made,
        )
        if made == 30:
            before = page.inner_text("#game")
            page.reload()
            expect(page.locator("#game")).to_have_text(before, use_inner_text=True)
            assert fits(page)
            assert serious_findings(page) == []
    expect(page.locator("#message")).to_contain_text("a $50 deck pays $500")
    assert "+$450" in page.inner_text("#tally")


def test_a_refusal_a_hint_a_review_and_a_record(opened):
    page = opened("play")
    page.evaluate("location.hash = 'deal=7'")
    make(page, "QD>F", "click")
    expect(page.locator("#message")).to_contain_text("Each foundation starts with a 4")
    page.click("#hint")
    expect(page.locator(".hinted").first).to_be_visible()
    page.click("#resign")
    expect(page.locator("#review")).to_contain_text("This is hindsight")
    cards = casino_sim.replay("tips", deal=7, jobs=1).summary["games"][0]["cards"]
    assert page.locator("#review tr", has_text="tips").locator("td").first.inner_text() == str(
        cards
    )
    page.click("#buy")
    page.click("#resign")
    expect(page.locator("#review")).to_contain_text("edge against you so far is 90.0%")
    assert serious_findings(page) == []
