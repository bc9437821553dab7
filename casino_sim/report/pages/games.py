"""Games in words, and as the board on a page needs them. templates/game.js reads these."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from casino_sim.plugins.game_records import GameRecord, Lookback
from casino_sim.report.document import Section
from casino_sim.report.wording import counted, money
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.rules import MAX_IDLE_PASSES, MAX_MOVES, RESIGN, Rules

if TYPE_CHECKING:
    from casino_sim.solitaire.engine.dealer import Played

Finished: TypeAlias = "Played | GameRecord"

HINDSIGHT = "This is hindsight: the solver sees every card, and no player can."
NOTATION = (
    "The last card of a row is on top, and T is a ten. 7H>F moves the seven of hearts to its "
    "foundation, and 7H>2 to pile 2."
)
GAMES_ON_A_PAGE = 200
DEAD = "dead"  # The ending of a person's game in which no more cards could be placed.
_ENDINGS = {
    DEAD: "no more cards can be placed",
    "playing": "the solver went no further",
    "won": "all 52 cards were placed",
    "stuck": "no legal move was left",
    "resigned": "the player stopped",
    "called": f"{MAX_IDLE_PASSES} new passes in a row went by with no card moved",
}
_ENDING_NAMES = {DEAD: "over", "playing": "unfinished", "called": "stopped by the table"}


def ending_of(game: Finished) -> str:
    return f"{_ENDING_NAMES.get(game.ending, game.ending)} after {counted(len(game.moves), 'move')}"


def outcome(game: Finished, price: int, payout: int) -> str:
    is_too_long = game.ending == "called" and len(game.moves) == MAX_MOVES
    cause = "no game may be longer" if is_too_long else _ENDINGS[game.ending]
    return (
        f"{ending_of(game).capitalize()}: {cause}. With {counted(game.cards, 'card')} placed, a "
        f"{money(price)} deck pays {money(payout)}."
    )


def in_words(move: str) -> str:
    if move in ("turn", RESIGN):
        return "turn the stock" if move == "turn" else "stop"
    card, place = move.split(">")
    return f"move {card} to {'its foundation' if place == 'F' else f'pile {place}'}"


def looking_back(game: Finished, found: Lookback) -> str:
    if game.cards == DECK_SIZE:
        return "The game was won, so no move threw it away."
    if found.verdict == "lost":
        return "This deal could not have been won."
    if found.winnable_after is None or found.instead is None:
        return "The solver's budget ran out before it could tell whether this deal can be won."
    better = in_words(found.instead)
    if found.losing_move:
        return (
            f"This deal could have been won. Move {found.losing_move} threw that away: it was to "
            f"{in_words(game.moves[found.losing_move - 1])}, and a winner would {better}."
        )
    if found.winnable_after == len(game.moves):
        return f"When the game ended it could still be won: a winner would {better}."
    lost = f", and lost after move {found.lost_after}" if found.lost_after else ""
    return (
        f"This deal could still be won after move {found.winnable_after}{lost}. The solver's "
        "budget ran out before it found the move that threw it away."
    )


def table_rules(rules: Rules) -> dict[str, Any]:
    """Return the rules that a page needs in order to draw a board."""
    return {"draw": rules.draw, "open_reserve": rules.open_reserve}


def last_chance(found: Lookback) -> list[Any]:
    """Give the board the last position that could be won, the way, and whether it was missed."""
    return [found.winnable_after, found.instead, bool(found.losing_move)]


def for_board(record: GameRecord, price: int, payout: int) -> dict[str, Any]:
    """Write a game for the board. The form is short, since a run's page holds hundreds."""
    places = [record.stock, record.reserve, record.offer, record.foundations, *record.piles]
    steps = ([move, *record.fills.get(index, [])] for index, move in enumerate(record.moves))
    game: dict[str, Any] = {
        "dealt": " ".join(map("".join, places)),
        "steps": " ".join(map("+".join, steps)),
        "outcome": outcome(record, price, payout),
    }
    if found := record.lookback:
        game["hindsight"] = looking_back(record, found)
        if found.instead:
            game["last_chance"] = last_chance(found)
    return game


def board_section(
    rules: Rules, count: int, games: Callable[[], list[dict[str, Any]]], kept_in: str
) -> Section:
    """Make the section that steps through games.

    There are `count` games in all. `games` has the first GAMES_ON_A_PAGE, each with a `name`.
    """
    lead = "Step through with the buttons, or with the arrow keys on the slider."
    if count > GAMES_ON_A_PAGE:
        lead += f" These are the first {GAMES_ON_A_PAGE} of {count:,} games; {kept_in} has all."
    return Section(
        "Move by move",
        lead,
        template="games.html",
        content=lambda: {"rules": table_rules(rules), "games": games()},
    )
