"""Working the card table in a browser."""

import json

from playwright.sync_api import expect

TOP_OF_CARD = {"x": 10, "y": 8}  # It shows even when the card is covered.


def buy(page, deal):
    page.fill("#deal", str(deal))
    page.keyboard.press("Enter")
    expect(page.locator("#board button:focus")).to_be_visible()


def give_up(page):
    expect(page.locator("#resign")).to_be_visible()  # A key press does not wait for that itself.
    page.press("#resign", "Enter")
    expect(page.locator("#give-up:visible, #buy:visible")).to_be_visible()
    if page.is_visible("#give-up"):
        page.press("#give-up", "Enter")


def tally(page):
    return dict(each.split("\n") for each in page.locator("#tally div").all_inner_texts())


def moves_made(page):
    [game] = [text for key, text in page.evaluate("({...sessionStorage})").items() if "game" in key]
    return json.loads(game)["moves"]


def wait_for_move(page, made):
    page.wait_for_function(
        "made => Object.entries(sessionStorage).some(([key, game]) => "
        "key.endsWith('game') && JSON.parse(game).moves.length >= made)",
        arg=made,
    )


def card(page, name):
    return page.locator(f'#board [data-card="{name}"]')


def zone(page, place):
    return page.locator(f'#board [data-zone="{place}"] button').last


def make(page, move, way):
    if move == "turn":
        return page.click("#stock")
    name, place = move.split(">")
    if way == "drag":
        return card(page, name).drag_to(zone(page, place), source_position=TOP_OF_CARD)
    for button in (card(page, name), zone(page, place)):
        if way == "keyboard":
            button.press("Enter")
        else:
            getattr(button, way)(position=TOP_OF_CARD)
