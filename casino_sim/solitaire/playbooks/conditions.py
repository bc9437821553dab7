"""What each condition of the vocabulary means, as the set of cards for which it holds.

Each looks only at cards that are face up, and at the waste card that was on top a moment ago.
"""

from casino_sim.solitaire.engine import flow, positions
from casino_sim.solitaire.engine.bits import ALL_CARDS, CLUBS, count, lowest
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.state import RESIGN_CODE, UNLIMITED, GameState, Layout, Position
from casino_sim.solitaire.playbooks.moves import on_wanted_cards
from casino_sim.solitaire.playbooks.vocabulary import LOW_STOCK, Condition
from casino_sim.solitaire.search.steps import safe_cards, waste_size

_DIAMONDS = CLUBS << 1
_ONE_RANK_UP = 4  # The shift from a card to the next of its suit.


@kernel
def _twins(cards: int) -> int:
    """Swap clubs with spades, and diamonds with hearts."""
    black = (cards & CLUBS) << 3 | (cards >> 3 & CLUBS)
    red = (cards & _DIAMONDS) << 1 | (cards >> 1 & _DIAMONDS)
    return black | red


@kernel
def _under_waste_top(layout: Layout, position: Position) -> int:
    for slot in range(position.cursor - 2, -1, -1):
        card = position.talon & 1 << layout.talon[slot]
        if card:
            return int(card)
    return 0


@kernel
def _waiting(layout: Layout, position: Position) -> int:
    """Return the cards that need a place in the tableau, to show a new card or to make a space."""
    if layout.face_down:
        waiting = positions.lids_of(layout, position)
    else:
        waiting = positions.reserve_top(layout, position) | positions.bottoms_of(position)
    return waiting & ~positions.wanted(position)


@kernel
def _freeing_a_card(layout: Layout, position: Position) -> int:
    waste = positions.waste_top(layout, position)
    wanted = positions.wanted(position)
    wanted_next = wanted | (waste & wanted) << _ONE_RANK_UP
    in_piles = on_wanted_cards(layout, position)
    return in_piles | waste if _under_waste_top(layout, position) & wanted_next else in_piles


@kernel
def _freeing_a_build(layout: Layout, position: Position) -> int:
    waste = positions.waste_top(layout, position)
    tops = positions.tops_of(position)
    builds = positions.fitting_on(layout, tops | waste)
    if count(tops) < layout.piles:
        builds |= layout.space_takes
    return waste if _under_waste_top(layout, position) & builds else 0


@kernel
def _coming_again(game: GameState) -> int:
    """A turn of the next pass ends on this card if the waste is whole turns, or is all there is."""
    layout = game.layout
    position = game.position
    ends_a_turn = waste_size(layout, position) % layout.draw == 0 or flow.begins_pass(game)
    comes_again = ends_a_turn and positions.may_redeal(layout, position)
    return positions.waste_top(layout, position) if comes_again else 0


@kernel
def _holds_of_the_table(game: GameState, condition: int) -> bool:
    layout = game.layout
    position = game.position
    match condition:
        case Condition.LAST_CHANCE:
            return flow.turn_or_resign(game) == RESIGN_CODE
        case Condition.STALLED:
            return bool(game.idle_passes > 0)
        case Condition.FIRST_PASS:
            return bool(position.redeals == 0)
        case Condition.LAST_PASS:
            return not positions.may_redeal(layout, position)
        case Condition.UNLIMITED_PASSES:
            return bool(layout.passes == UNLIMITED)
        case Condition.STOCK_EMPTY:
            return flow.begins_pass(game)
        case Condition.STOCK_LOW:
            return count(positions.stock_of(layout, position)) <= LOW_STOCK
        case Condition.SPACE_WANTED:
            waiting = positions.waste_top(layout, position) | positions.lids_of(layout, position)
            return bool(waiting & layout.space_takes)
    return False


@kernel_apart
def meeting(game: GameState, condition: int) -> int:
    """Return the cards that meet a condition. One about the table is met by all cards or none."""
    layout = game.layout
    position = game.position
    match condition:
        case Condition.SAFE:
            return safe_cards(layout, position)
        case Condition.TURNS_UP_A_CARD:
            return positions.lids_of(layout, position)
        case Condition.EMPTIES_A_PILE:
            return positions.bottoms_of(position) & ~positions.lids_of(layout, position)
        case Condition.CAN_GO_UP:
            return positions.wanted(position)
        case Condition.FITS_A_PILE:
            return positions.fitting_on(layout, positions.tops_of(position))
        case Condition.LEVEL:
            lowest_wanted = lowest(positions.wanted(position)) // _ONE_RANK_UP
            return (1 << (lowest_wanted + 2) * _ONE_RANK_UP) - 1
        case Condition.HOLDS_A_WAITING_CARD:
            return positions.holding(layout, _waiting(layout, position))
        case Condition.BRIDGES_TO_A_WAITING_CARD:
            return positions.holding(layout, positions.holding(layout, _waiting(layout, position)))
        case Condition.FOLLOWERS_OUT:
            elsewhere = ALL_CARDS & ~(position.placed | positions.tableau_of(position))
            return ~positions.holding(layout, elsewhere)
        case Condition.TWIN_SHOWING:
            return _twins(positions.tops_of(position))
        case Condition.TWIN_WAITING:
            return _twins(positions.waste_top(layout, position) | _waiting(layout, position))
        case Condition.TWIN_PLACED:
            return _twins(position.placed)
        case Condition.NEXT_SHOWING:
            loose = positions.waste_top(layout, position) | positions.reserve_top(layout, position)
            return (loose | positions.tops_of(position)) >> _ONE_RANK_UP
        case Condition.FREES_A_CARD:
            return _freeing_a_card(layout, position)
        case Condition.FREES_A_BUILD:
            return _freeing_a_build(layout, position)
        case Condition.COMES_AGAIN:
            return _coming_again(game)
    return ALL_CARDS if _holds_of_the_table(game, condition) else 0
