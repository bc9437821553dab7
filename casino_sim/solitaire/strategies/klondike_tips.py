"""`tips` with cards face down: Klondike's own traditional advice. docs/rules.md gives the list."""

from casino_sim.solitaire.engine import flow, positions
from casino_sim.solitaire.engine.bits import ALL_CARDS, count, highest
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.state import PLAYING, WASTE, Buffer, GameState
from casino_sim.solitaire.search.steps import safe_cards, send_up
from casino_sim.solitaire.strategies.plain import (
    NO_MOVE,
    join_piles,
    movable_bottoms,
    to_foundation,
    to_tableau,
    turn_or_resign,
)


@kernel
def _turn_up(game: GameState) -> int:
    """Turn up a card, in the pile that has most face down."""
    layout = game.layout
    position = game.position
    face_down = positions.face_down_of(layout, position)
    going_up = positions.tops_of(position) & positions.wanted(position)
    building = movable_bottoms(game)
    move = NO_MOVE
    most = 0
    for pile in range(layout.piles):
        lid = positions.bottom_of(position.piles[pile])
        depth = count(face_down & layout.under[pile])
        if depth > most and lid & (going_up | building):
            most = depth
            move = send_up(position, pile) if lid & going_up else to_tableau(game, lid, pile)
    return move


@kernel
def _free_a_card(game: GameState) -> int:
    """Split a pile, if the card that this frees can go up."""
    layout = game.layout
    position = game.position
    fitting = positions.fitting_on(layout, positions.tops_of(position))
    for source in range(layout.piles if layout.any_run else 0):
        pile = position.piles[source]
        cards = pile & fitting & positions.fitting_on(layout, pile & positions.wanted(position))
        if cards:
            return to_tableau(game, 1 << highest(cards), source)
    return NO_MOVE


@kernel
def _empty_a_pile(game: GameState) -> int:
    """Make a space, but only for a king that is waiting."""
    layout = game.layout
    position = game.position
    waiting = positions.waste_top(layout, position) | positions.lids_of(layout, position)
    return join_piles(game) if waiting & layout.space_takes else NO_MOVE


@kernel
def _tips_move(game: GameState) -> int:
    layout = game.layout
    position = game.position
    move = to_foundation(game, safe_cards(layout, position))
    if move == NO_MOVE:
        move = _turn_up(game)
    if move == NO_MOVE:
        move = to_foundation(game, ALL_CARDS)
    if move == NO_MOVE:
        move = _free_a_card(game)
    if move == NO_MOVE:
        move = to_tableau(game, positions.waste_top(layout, position), WASTE)
    if move == NO_MOVE:
        move = _empty_a_pile(game)
    return turn_or_resign(game) if move == NO_MOVE else move


@entry
def play_tips(tables: Buffer, number: int, shuffled: bool) -> tuple[int, int]:
    table = tables[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        flow.make_move(table, _tips_move(table.game))
    return flow.outcome(table.game)
