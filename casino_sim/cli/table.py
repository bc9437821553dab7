"""The card table in the terminal."""

import re

from rich.console import Console

from casino_sim.cli.delivery import console_for, showing_progress
from casino_sim.commands.seat import Seat, any_deal
from casino_sim.execution.workers import Workers
from casino_sim.report import terminal
from casino_sim.report.pages import review as words
from casino_sim.report.pages.games import in_words, outcome
from casino_sim.report.pages.replay import board_after
from casino_sim.report.wording import money
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import CARD_NAMES, card_named
from casino_sim.solitaire.rules import RESIGN

_HELP = (
    "Type 7H F (to its foundation), 7H 2 (to pile 2), or just 7H. Enter turns the stock. "
    "Also: hint, moves, resign, quit."
)
_WORDS = {
    "": "turn",
    "t": "turn",
    "h": "hint",
    "m": "moves",
    "r": RESIGN,
    "stop": RESIGN,
    "q": "quit",
    "?": "help",
}


def _ask(prompt: str) -> str:
    try:
        return input(prompt).strip().lower()
    except EOFError:
        print()
        return "quit"


def _as_move(typed: str, legal: tuple[str, ...]) -> str:
    """Put what was typed in notation. A card alone goes to the first place that takes it."""
    first, *place = re.split(r"\s*(?:->|>|\bto\b|\s)\s*(?:pile\s*)?", typed, maxsplit=1)
    if (card := card_named(first)) is None:
        return typed
    start = f"{CARD_NAMES[card]}>"
    if place:
        return start + place[0].removeprefix("to ").removesuffix("oundation").upper()
    return next((move for move in legal if move.startswith(start)), f"{start}F")


def _play_out(seat: Seat, workers: Workers, console: Console) -> bool:
    """Play a game to its end, and return whether the player is still at the table."""
    moves_shown = None
    while not seat.game.ending:
        if moves_shown != len(seat.moves):
            moves_shown = len(seat.moves)
            view = seat.game.view
            terminal.show_passage(
                f"\n{view}\n{'pays so far':<13}{money(seat.payout)}, in pass {view.pass_number}",
                console,
            )
            if prompt := words.prompt(view):
                print(prompt)
        typed = _ask("> ")
        word = _WORDS.get(typed, typed)
        if word == "quit":
            seat.play(RESIGN)
            return False
        if word == "hint":
            with showing_progress():
                move = seat.hint(workers)
            print(f"The advantage player would {in_words(move)} ({move}).")
        elif word in ("moves", "help"):
            print(" ".join(seat.game.moves) if word == "moves" else _HELP)
        elif refusal := seat.play(_as_move(word, seat.game.moves)):
            print(refusal)
    return True


def play_at_table(one_game: OneGame, first_deal: int | None, workers: Workers) -> None:
    console = console_for("stdout")
    paytable = one_game.paytable
    print(f"{one_game.rules.game} at {words.terms_at_table(one_game)}")
    print(*words.how_to_play(one_game.rules), sep="\n")
    print(f"The last card of a row is on top, and T is a ten. {_HELP}")
    decks: list[tuple[int, int]] = []
    while True:
        seat = Seat(one_game, any_deal() if decks or first_deal is None else first_deal)
        print(f"\nYou pay {money(paytable.deck_price)} for deal {seat.deal}.")
        stays = _play_out(seat, workers, console)
        decks.append((paytable.deck_price, seat.payout))
        with showing_progress():
            review = seat.review(workers)
        print(f"\n{outcome(review.game, paytable.deck_price, seat.payout)}")
        terminal.show_table(words.same_deck(review, paytable), console)
        print(f"\n{words.hindsight(review)}")
        if losing := review.hindsight.losing_move:
            board = board_after(review.game, one_game.rules, losing - 1)
            terminal.show_passage(f"Before move {losing}:\n{board}", console)
        print(words.record(decks, paytable))
        if not stays or _ask("Another deck? [y/N] ") not in ("y", "yes"):
            return
