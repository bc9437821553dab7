"""The card table in the terminal."""

import re
import sys

from rich.console import Console
from rich.text import Text

from casino_sim.cli.delivery import console_for, showing_progress
from casino_sim.commands.seat import TAKE_BACK, Seat, any_deal
from casino_sim.execution.workers import Workers
from casino_sim.report import terminal
from casino_sim.report.pages import how_to_play, review
from casino_sim.report.pages.games import outcome
from casino_sim.report.pages.replay import board_after
from casino_sim.report.wording import money
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import CARD_NAMES, card_named
from casino_sim.solitaire.rules import RESIGN
from casino_sim.solitaire.search.hindsight import Hindsight
from casino_sim.studies.sitting import DeckResult

_HELP = (
    "Type 7H F (to its foundation), 7H 2 (to pile 2), or just 7H. Enter turns the stock. "
    "Also: hint, undo, up (all that can go), moves, resign, quit."
)
_WORDS = {
    "": "turn",
    "t": "turn",
    "h": "hint",
    "m": "moves",
    "r": RESIGN,
    "stop": RESIGN,
    "u": TAKE_BACK,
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


def _agrees(question: str) -> bool:
    return _ask(f"{question} [y/N] ") in ("y", "yes")


def _show_board(seat: Seat, console: Console) -> None:
    view = seat.game.view
    paid = f"{'pays so far':<13}{money(seat.payout)}, in pass {view.pass_number}"
    terminal.show_passage(f"\n{view}\n{paid}", console)


def _show_hint(seat: Seat, workers: Workers, console: Console) -> None:
    with showing_progress():
        hint = seat.hint(workers)
    console.print(Text(f"{review.advice(hint)} {review.reason(hint.reason, seat.rules)}".rstrip()))
    terminal.show_table(review.rated_moves(hint), console)


def _play_out(seat: Seat, workers: Workers, console: Console) -> bool:
    """Play a game to its end, and return whether the player is still at the table."""
    moves_shown = None
    while not seat.game.ending:
        if moves_shown != len(seat.moves):
            moves_shown = len(seat.moves)
            _show_board(seat, console)
            if seat.sure_win:
                print("The win is certain. Type finish to send the rest up.")
            elif prompt := how_to_play.prompt(seat.game.view, seat.is_dead, seat.may_gain):
                print(prompt)
        typed = _ask("> ")
        word = _WORDS.get(typed, typed)
        if word == "quit":
            seat.play(RESIGN)
            return False
        if word == "hint":
            _show_hint(seat, workers, console)
        elif word in ("moves", "help"):
            print(" ".join(seat.game.moves) if word == "moves" else _HELP)
        elif word == "finish" and seat.sure_win:
            for move in seat.sure_win:
                seat.play(move)
        elif word == RESIGN and seat.may_gain and sys.stdin.isatty():  # A script is not asked.
            if _agrees(f"This game is still alive. Stop, for {money(seat.payout)}?"):
                seat.play(RESIGN)
        elif refusal := seat.play(_as_move(word, seat.game.moves)):
            print(refusal)
    return True


def _show_review(seat: Seat, workers: Workers, console: Console) -> None:
    def show(text: str, before_move: int | None = None) -> None:
        console.print(Text(text))
        if before_move:
            board = board_after(found.game, seat.rules, before_move - 1)
            terminal.show_passage(f"Before move {before_move}:\n{board}", console)

    with showing_progress():
        found = seat.review(workers)
    console.print(Text("\nOn what you could know", "bold"))
    for place, decision in enumerate(found.costly):
        show(review.cost_of(decision, seat.rules), None if place else decision.made + 1)
    show(review.HOW_COSTS_ARE_FOUND if found.costly else review.NOTHING_COSTLY)
    console.print(Text("\nWith hindsight", "bold"))
    losing = found.hindsight.losing_move if isinstance(found.hindsight, Hindsight) else None
    show(review.hindsight(found, seat.paytable), losing)
    terminal.show_table(review.same_deck(found, seat.paytable), console)


def play_at_table(one_game: OneGame, first_deal: int | None, workers: Workers) -> None:
    console = console_for("stdout")
    paytable = one_game.paytable
    print(f"{one_game.rules.game} at {how_to_play.terms_at_table(one_game)}")
    print(*how_to_play.how_to_play(one_game.rules), sep="\n")
    print(f"The last card of a row is on top, and T is a ten. {_HELP}")
    decks: list[DeckResult] = []
    while True:
        seat = Seat(one_game, any_deal() if decks or first_deal is None else first_deal)
        print(f"\nYou pay {money(paytable.deck_price)} for deal {seat.deal}.")
        stays = _play_out(seat, workers, console)
        if seat.moves[-1] != RESIGN:
            _show_board(seat, console)
        print(f"\n{outcome(seat.played(), paytable.deck_price, seat.payout)}")
        _show_review(seat, workers, console)
        decks.append(seat.result(workers))
        print("", *review.running_total(decks, paytable), sep="\n")
        if not stays or not _agrees("Another deck?"):
            return
