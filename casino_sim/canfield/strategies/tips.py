"""`tips`: open spaces early, keep the foundations level, and play the table before turning."""

from casino_sim.canfield.engine import flow
from casino_sim.canfield.engine.bits import ALL_CARDS
from casino_sim.canfield.engine.compiled import entry, kernel
from casino_sim.canfield.engine.positions import (
    bottoms_of,
    holding,
    reserve_top,
    tops_of,
    wanted,
    waste_top,
)
from casino_sim.canfield.engine.state import PLAYING, RESERVE, UNLIMITED, WASTE, Buffer, GameState
from casino_sim.canfield.search.steps import safe_cards
from casino_sim.canfield.strategies import plain
from casino_sim.canfield.strategies.plain import NO_MOVE


@kernel
def _tips_move(game: GameState) -> int:
    layout = game.layout
    position = game.position
    if flow.is_choosing(game):
        return flow.first_offer(game)
    if not plain.has_card_to_move(game):
        return plain.turn_or_resign(game)
    reserve = reserve_top(layout, position)
    waste = waste_top(layout, position)
    bottoms = bottoms_of(position)

    # Whatever opens a space or the reserve, and cards that the foundations are level with.
    move = plain.to_foundation(game, safe_cards(layout, position) | reserve)
    if move == NO_MOVE:
        move = plain.to_tableau(game, reserve, RESERVE)
    if move == NO_MOVE:
        move = plain.join_piles(game)
    if move == NO_MOVE:
        move = plain.to_foundation(game, tops_of(position) & bottoms)

    # The tableau needs a card that would hold the reserve's or a pile, at once or with one more.
    # Other builds and the other pile cards are held back until a pass has gone by with no move.
    holds_back = layout.passes == UNLIMITED and game.idle_passes == 0
    needed = holding(layout, (reserve | bottoms) & ~wanted(position))
    if holds_back:
        needed |= holding(layout, needed)
    if move == NO_MOVE:
        move = plain.to_tableau(game, waste & needed, WASTE)
    if move == NO_MOVE:
        move = plain.to_foundation(game, waste if holds_back else ALL_CARDS)
    if move == NO_MOVE and not holds_back:
        move = plain.to_tableau(game, waste, WASTE)
    return plain.turn_or_resign(game) if move == NO_MOVE else move


@entry
def play_tips(tables: Buffer, number: int, shuffled: bool) -> tuple[int, int]:
    table = tables[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        flow.make_move(table, _tips_move(table.game))
    return flow.outcome(table.game)
