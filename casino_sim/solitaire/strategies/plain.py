"""`greedy`, `casual` and `tips`: the first move of a fixed list. docs/rules.md gives the lists."""

from casino_sim.solitaire.engine import flow, splitmix
from casino_sim.solitaire.engine.bits import ALL_CARDS, count, lowest, seldom
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.positions import (
    bottom_of,
    bottoms_of,
    fitting_on,
    holding,
    lids_for_spaces,
    may_turn,
    piles_with,
    reserve_top,
    tops_of,
    wanted,
    waste_top,
)
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    PLAYING,
    RESERVE,
    RESIGN_CODE,
    TURN,
    UNLIMITED,
    WASTE,
    Buffer,
    GameState,
    move_of,
)
from casino_sim.solitaire.search.steps import safe_cards

NO_MOVE = -2


@kernel
def to_foundation(game: GameState, allowed: int) -> int:
    """Send up the first `allowed` card that can go: the reserve's, a pile's or the waste's."""
    layout = game.layout
    position = game.position
    allowed &= wanted(position)
    card = reserve_top(layout, position) & allowed
    if card:
        return move_of(lowest(card), RESERVE, FOUNDATION)
    cards = tops_of(position) & allowed
    if cards:
        source = lowest(piles_with(position, cards))
        return move_of(lowest(position.piles[source]), source, FOUNDATION)
    card = waste_top(layout, position) & allowed
    if card:
        return move_of(lowest(card), WASTE, FOUNDATION)
    return NO_MOVE


@kernel
def to_tableau(game: GameState, card: int, source: int) -> int:
    """Move a card, given as a mask, onto the leftmost pile that takes it, or else into a space."""
    position = game.position
    tops = tops_of(position)
    holders = tops & holding(game.layout, card)
    if holders:
        return move_of(lowest(card), source, lowest(piles_with(position, holders)))
    if count(tops) < game.layout.piles and card & game.layout.space_takes:
        return move_of(lowest(card), source, lowest(~piles_with(position, ALL_CARDS)))
    return NO_MOVE


@kernel
def movable_bottoms(game: GameState) -> int:
    """Return the cards that can lead a whole pile onto another or, if they are lids, to a space."""
    layout = game.layout
    position = game.position
    tops = tops_of(position)
    cards = bottoms_of(position) & fitting_on(layout, tops)
    if seldom(layout.face_down) and count(tops) < layout.piles:
        cards |= lids_for_spaces(layout, position)
    return cards


@kernel
def join_piles(game: GameState) -> int:
    position = game.position
    cards = movable_bottoms(game)
    if not cards:
        return NO_MOVE
    source = lowest(piles_with(position, cards))
    return to_tableau(game, bottom_of(position.piles[source]), source)


@kernel
def turn_or_resign(game: GameState) -> int:
    """Turn, unless a whole pass has gone by without a card moving."""
    gives_up = game.idle_passes > 0 and flow.begins_pass(game)
    return TURN if may_turn(game.layout, game.position) and not gives_up else RESIGN_CODE


@kernel
def _has_card_to_move(game: GameState) -> bool:
    """Most decisions find nothing; one test without branches spares them the whole list."""
    layout = game.layout
    position = game.position
    loose = reserve_top(layout, position) | waste_top(layout, position)
    tops = tops_of(position)
    going_up = (loose | tops) & wanted(position)
    building = (loose | bottoms_of(position)) & fitting_on(layout, tops)
    return bool((count(tops) < layout.piles) | going_up | building)


@kernel
def greedy_move(game: GameState, sees_tableau: bool) -> int:
    layout = game.layout
    position = game.position
    if flow.is_choosing(game):
        return flow.first_offer(game)
    may_move = _has_card_to_move(game)
    move = to_foundation(game, wanted(position)) if may_move else NO_MOVE
    if may_move and sees_tableau:
        if move == NO_MOVE:
            move = to_tableau(game, reserve_top(layout, position), RESERVE)
        if move == NO_MOVE:
            move = join_piles(game)
        if move == NO_MOVE:
            move = to_tableau(game, waste_top(layout, position), WASTE)
    return turn_or_resign(game) if move == NO_MOVE else move


@entry
def play_plain(tables: Buffer, number: int, shuffled: bool, attention: float) -> tuple[int, int]:
    """Play one game as `casual`, or with full attention as `greedy`."""
    table = tables[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        sees_tableau = attention >= 1.0 or splitmix.happens(table.luck, attention)
        flow.make_move(table, greedy_move(table.game, sees_tableau))
    return flow.outcome(table.game)


@kernel
def _tips_move(game: GameState) -> int:
    """Open spaces early, keep the foundations level, and play the table before turning."""
    layout = game.layout
    position = game.position
    if flow.is_choosing(game):
        return flow.first_offer(game)
    if not _has_card_to_move(game):
        return turn_or_resign(game)
    reserve = reserve_top(layout, position)
    waste = waste_top(layout, position)
    bottoms = bottoms_of(position)

    # Whatever opens a space or the reserve, and cards that the foundations are level with.
    move = to_foundation(game, safe_cards(layout, position) | reserve)
    if move == NO_MOVE:
        move = to_tableau(game, reserve, RESERVE)
    if move == NO_MOVE:
        move = join_piles(game)
    if move == NO_MOVE:
        move = to_foundation(game, tops_of(position) & bottoms)

    # The tableau needs a card that would hold the reserve's or a pile, at once or with one more.
    # Other builds and the other pile cards are held back until a pass has gone by with no move.
    holds_back = layout.passes == UNLIMITED and game.idle_passes == 0
    needed = holding(layout, (reserve | bottoms) & ~wanted(position))
    if holds_back:
        needed |= holding(layout, needed)
    if move == NO_MOVE:
        move = to_tableau(game, waste & needed, WASTE)
    if move == NO_MOVE:
        move = to_foundation(game, waste if holds_back else ALL_CARDS)
    if move == NO_MOVE and not holds_back:
        move = to_tableau(game, waste, WASTE)
    return turn_or_resign(game) if move == NO_MOVE else move


@entry
def play_tips(tables: Buffer, number: int, shuffled: bool) -> tuple[int, int]:
    table = tables[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        flow.make_move(table, _tips_move(table.game))
    return flow.outcome(table.game)
