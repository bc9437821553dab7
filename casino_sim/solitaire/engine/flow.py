"""A game from the deal to its ending."""

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import splitmix
from casino_sim.solitaire.engine.bits import ALL_CARDS, ONE_RANK, count, seldom
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.positions import (
    first_under,
    list_moves,
    may_turn,
    move_card,
    stock_of,
    turn,
)
from casino_sim.solitaire.engine.state import (
    CALLED,
    CHOSEN,
    DEALT,
    DEUCES,
    FOUNDATION,
    OFFER,
    PLAYING,
    RESIGN_CODE,
    RESIGNED,
    STUCK,
    TURN,
    WON,
    Buffer,
    CardTable,
    GameState,
    Layout,
    card_of,
    move_of,
    source_of,
)
from casino_sim.solitaire.rules import MAX_IDLE_PASSES, MAX_MOVES

_RANK_OF_DEUCES = 1


@kernel
def index_talon(layout: Layout) -> None:
    for slot in range(layout.talon_size):
        layout.slot[layout.talon[slot]] = slot
        layout.before[slot + 1] = layout.before[slot] | 1 << layout.talon[slot]


@kernel_apart
def _index_face_down(layout: Layout) -> None:
    for pile in range(layout.piles):
        layout.under[pile] = 0
        for depth in range(pile):
            layout.under[pile] |= 1 << layout.reserve[first_under(pile) + depth]


@kernel
def _count_from(base: int, cards: Buffer, size: int) -> None:
    for index in range(size):
        card = cards[index] - 4 * base
        cards[index] = card + DECK_SIZE if card < 0 else card


@kernel
def _set_base(game: GameState, base: int) -> None:
    """Renumber the cards so that ranks count from the base."""
    layout = game.layout
    layout.base = base
    _count_from(base, layout.reserve, layout.reserve_size)
    _count_from(base, layout.talon, layout.talon_size)
    _count_from(base, game.offer, layout.piles + 1)
    index_talon(layout)
    game.position.talon = layout.before[layout.talon_size]
    if seldom(layout.face_down):
        _index_face_down(layout)


@kernel
def _start_foundation(game: GameState, card: int) -> None:
    """One card of the offer is the base; the others start the piles, in order."""
    _set_base(game, card >> 2)
    game.position.placed = 1 << (card & 3)
    pile = 0
    for index in range(game.layout.piles + 1):
        if game.offer[index] != card & 3:
            game.position.piles[pile] = 1 << game.offer[index]
            pile += 1


@kernel
def lay_out(table: CardTable) -> None:
    """Deal `table.deck`, forgetting the last game."""
    game = table.game
    layout = game.layout
    position = game.position
    deuces = layout.base_rule == DEUCES
    has_base_card = layout.base_rule in (DEALT, CHOSEN)
    talon_start = layout.reserve_size + layout.piles + has_base_card
    game.offer[layout.piles] = 0
    dealt = 0
    for card in table.deck:
        if deuces and card >> 2 == _RANK_OF_DEUCES:
            continue
        if dealt < layout.reserve_size:
            layout.reserve[dealt] = card
        elif dealt < talon_start:
            game.offer[dealt - layout.reserve_size] = card
        else:
            layout.talon[dealt - talon_start] = card
        dealt += 1
    layout.talon_size = dealt - talon_start
    for pile in range(layout.piles):
        position.piles[pile] = 0
    position.reserve = 0 if layout.face_down else layout.reserve_size
    position.placed = 0
    position.cursor = 0
    position.redeals = 0
    game.slots_seen = 0
    game.moves = 0
    game.idle_passes = 0
    game.ending = PLAYING
    if layout.base_rule == DEALT:
        _start_foundation(game, int(game.offer[0]))
    elif layout.base_rule == CHOSEN:
        _set_base(game, 0)
    else:
        _set_base(game, _RANK_OF_DEUCES if deuces else 0)
        position.placed = ONE_RANK if deuces else 0
        for pile in range(layout.piles):
            position.piles[pile] = 1 << game.offer[pile]


@kernel
def deal(table: CardTable, number: int, shuffled: bool) -> None:
    """Start a game. Unless `shuffled`, the deck is given and `number` keys the player's luck."""
    if shuffled:
        splitmix.shuffle(table.luck, table.deck, number)
    splitmix.start_player_stream(table.luck, number)
    lay_out(table)


@kernel
def is_choosing(game: GameState) -> bool:
    """Say whether the base is still to be picked."""
    return seldom(game.position.placed == 0) and bool(game.layout.base_rule == CHOSEN)


@kernel
def first_offer(game: GameState) -> int:
    return move_of(game.offer[0], OFFER, FOUNDATION)


@kernel
def legal_moves(game: GameState, moves: Buffer) -> int:
    if game.ending != PLAYING:
        return 0
    if not is_choosing(game):
        return list_moves(game.layout, game.position, moves)
    for index in range(game.layout.piles + 1):
        moves[index] = move_of(game.offer[index], OFFER, FOUNDATION)
    return int(game.layout.piles + 1)


@kernel
def begins_pass(game: GameState) -> bool:
    """Say whether a turn now would take up the waste."""
    return stock_of(game.layout, game.position) == 0


@kernel
def turn_or_resign(game: GameState) -> int:
    """Turn, unless a whole pass has gone by without a card moving."""
    gives_up = game.idle_passes > 0 and begins_pass(game)
    return TURN if may_turn(game.layout, game.position) and not gives_up else RESIGN_CODE


@kernel
def choose_base(game: GameState, move: int) -> None:
    _start_foundation(game, card_of(move))


@kernel
def make_move(table: CardTable, move: int) -> None:
    """Make a legal move, or RESIGN_CODE, and end the game if that ends it."""
    game = table.game
    layout = game.layout
    position = game.position
    if move == RESIGN_CODE:
        if not is_choosing(game):
            game.ending = RESIGNED
            return
        move = first_offer(game)  # The choice cannot be declined.
        game.ending = RESIGNED
    if move == TURN:
        if begins_pass(game):
            if game.idle_passes == MAX_IDLE_PASSES:
                game.ending = CALLED
                return
            game.idle_passes += 1
        turn(layout, position)
        game.slots_seen = max(game.slots_seen, position.cursor)
    elif source_of(move) == OFFER:
        choose_base(game, move)
    else:
        move_card(layout, position, move)
        game.idle_passes = 0
    table.log[game.moves] = move
    game.moves += 1
    if position.placed == ALL_CARDS:
        game.ending = WON
    elif not may_turn(layout, position) and not list_moves(layout, position, table.legal):
        game.ending = STUCK
    elif game.moves == MAX_MOVES:
        game.ending = CALLED


@kernel
def outcome(game: GameState) -> tuple[int, int]:
    """Return the cards placed and the moves made."""
    return count(game.position.placed), game.moves
