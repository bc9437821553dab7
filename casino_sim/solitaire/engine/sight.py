"""What a player has seen, and guesses at the rest."""

from casino_sim.solitaire.engine import splitmix
from casino_sim.solitaire.engine.bits import count, lowest, seldom
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.flow import index_talon
from casino_sim.solitaire.engine.positions import face_down_of, first_under
from casino_sim.solitaire.engine.state import Buffer, CardTable, GameState


@kernel
def stock_is_unseen(game: GameState) -> bool:
    return bool(game.slots_seen < game.layout.talon_size)


@kernel
def hidden_in_reserve(game: GameState) -> int:
    return 0 if game.layout.open_reserve else max(int(game.position.reserve) - 1, 0)


@kernel
def list_unseen(game: GameState, cards: Buffer) -> int:
    """Fill `cards` with the unseen ones, in an order that says nothing of where they lie."""
    layout = game.layout
    unseen = layout.before[layout.talon_size] ^ layout.before[game.slots_seen]
    unseen |= face_down_of(layout, game.position)
    for depth in range(hidden_in_reserve(game)):
        unseen |= 1 << layout.reserve[depth]
    size = 0
    while unseen:
        cards[size] = lowest(unseen)
        size += 1
        unseen &= unseen - 1
    return size


@kernel_apart
def _lay_face_down(game: GameState, cards: Buffer) -> int:
    """Put the first of these cards in place of those face down, and return how many that took."""
    layout = game.layout
    face_down = face_down_of(layout, game.position)
    laid = 0
    for pile in range(layout.piles):
        size = count(layout.under[pile] & face_down)
        layout.under[pile] = 0
        for depth in range(size):
            layout.reserve[first_under(pile) + depth] = cards[laid]
            layout.under[pile] |= 1 << cards[laid]
            laid += 1
    return laid


@kernel
def _lay_unseen(game: GameState, cards: Buffer) -> None:
    layout = game.layout
    laid = hidden_in_reserve(game)
    for depth in range(laid):
        layout.reserve[depth] = cards[depth]
    if seldom(layout.face_down):
        laid = _lay_face_down(game, cards)
    if stock_is_unseen(game):
        for slot in range(game.slots_seen, layout.talon_size):
            layout.talon[slot] = cards[laid + slot - game.slots_seen]
        for card in range(len(layout.slot)):
            layout.slot[card] = 0  # A stale entry would show that its card is in the stock.
        index_talon(layout)
        seen = layout.before[game.slots_seen]
        game.position.talon = game.position.talon & seen | layout.before[layout.talon_size] ^ seen


@kernel
def observe(table: CardTable) -> None:
    """Copy the game to `table.seen`, with the unseen cards sorted so that they tell nothing."""
    table.seen = table.game
    list_unseen(table.seen, table.spare)
    _lay_unseen(table.seen, table.spare)


@kernel
def guess(game: GameState, stream: splitmix.Stream, spare: Buffer) -> None:
    """Shuffle the unseen cards among the places where they could be."""
    splitmix.permute(stream, spare, list_unseen(game, spare))
    _lay_unseen(game, spare)
