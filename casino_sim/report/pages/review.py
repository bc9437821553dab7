"""A game looked back on, in words. The terminal and the app share them."""

from collections.abc import Sequence

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.dealer import Played
from casino_sim.canfield.rules import RESIGN
from casino_sim.canfield.search.hindsight import Hindsight
from casino_sim.report.document import Table
from casino_sim.report.pages.run_verdict import terms_of
from casino_sim.report.wording import counted, money
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.metrics import (
    edge_of,
)
from casino_sim.stats.rare import allowance
from casino_sim.stats.units import PERCENT
from casino_sim.studies.replay import Review

HINDSIGHT = "This is hindsight: the solver sees every card, and no player can."
_ENDINGS = {
    "won": "all 52 cards were placed",
    "stuck": "no legal move was left",
    "resigned": "the player stopped",
    "called": "the table stopped play, at a fourth pass without a move or at 2,000 moves",
}
_DECKS_FOR_AN_INTERVAL = 5


def terms_at_table(settings: Settings) -> str:
    """One player has no crowd to make a jackpot grow."""
    is_progressive = settings.payouts.paytable.contribution
    remark = " Here the jackpot stays at its starting amount." if is_progressive else ""
    return f"{terms_of(settings)}.{remark}"


def outcome(game: Played, paytable: Paytable) -> str:
    return (
        f"{game.ending.capitalize()} after {counted(len(game.moves), 'move')}: "
        f"{_ENDINGS[game.ending]}. With {counted(game.cards, 'card')} placed, a "
        f"{money(paytable.deck_price)} deck pays {money(paytable.pays[game.cards])}."
    )


def in_words(move: str) -> str:
    if move in ("turn", RESIGN):
        return "turn the stock" if move == "turn" else "stop, since no more cards can be placed"
    card, place = move.split(">")
    return f"move {card} to {'its foundation' if place == 'F' else f'pile {place}'}"


def looking_back(game: Played, found: Hindsight) -> str:
    if game.cards == DECK_SIZE:
        return "The game was won, so no move threw it away."
    if found.verdict == "lost":
        return "This deal could not have been won."
    if found.winnable_after is None or found.instead is None:
        return "The solver's budget ran out before it could tell whether this deal can be won."
    better = in_words(found.instead)
    if found.losing_move:
        return (
            f"This deal could have been won. Move {found.losing_move} "
            f"({game.moves[found.losing_move - 1]}) threw that away; the way was to {better}."
        )
    if found.winnable_after == len(game.moves):
        return f"The deal could still be won when the game ended; the way was to {better}."
    lost = f", and lost after move {found.lost_after}" if found.lost_after else ""
    return (
        f"This deal could still be won after move {found.winnable_after}{lost}. The solver's "
        "budget ran out before it found the move that threw it away."
    )


def hindsight(review: Review) -> str:
    text = looking_back(review.game, review.hindsight)
    return text if review.game.cards == DECK_SIZE else f"{text} {HINDSIGHT}"


def same_deck(review: Review, paytable: Paytable) -> Table:
    games = {"you": review.game} | review.others
    rows = [
        [name, str(game.cards), money(paytable.pays[game.cards])] for name, game in games.items()
    ]
    return Table("On the same deck", ["Player", "Cards placed", "Paid"], rows)


def record(decks: Sequence[tuple[int, int]], paytable: Paytable) -> str:
    """From each deck's price and payout."""
    prices, payouts = np.array(decks, float).T
    text = (
        f"Over {counted(len(decks), 'deck')} you have paid {money(int(prices.sum()))} and won "
        f"{money(int(payouts.sum()))}."
    )
    edge = edge_of(prices, payouts).estimate()
    if len(decks) < 2 or edge.mean is None:
        return text
    shifts = (payouts.mean() - np.append(payouts, max(paytable.pays))) / prices.sum()
    edge = allowance(shifts, [1] * len(decks) + [0]).added_to(edge).clipped(-np.inf, 1)
    shown = PERCENT.show(edge) if len(decks) >= _DECKS_FOR_AN_INTERVAL else PERCENT(edge.mean)
    return (
        f"{text} The house's edge against you so far is {shown}; one jackpot would change it "
        "greatly."
    )
