"""The steps that the search tries from a position, and why it may skip the rest.

Every argument here shows that a skipped move cannot place more cards than a kept one, so it
holds for both goals. Every step uses up a talon card, a reserve card, a face-down card, a pile
or a foundation place, so lines cannot loop, and the longest is short of the table's 2,000 moves.
"""

from casino_sim.solitaire.engine import positions
from casino_sim.solitaire.engine.bits import ALL_CARDS, count, highest, lowest
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    RESERVE,
    WASTE,
    Buffer,
    Layout,
    Position,
    card_of,
    move_of,
    source_of,
    target_of,
)


@kernel
def safe_cards(layout: Layout, position: Position) -> int:
    """Return the cards that lose nothing by going to a foundation.

    Off the foundations, a card's only use is to hold another. Call a wanted card idle if every
    card that fits on it is placed or idle. Whenever a line builds on an idle card, we can send
    those cards up instead, and stay level with it or ahead. If that fills a space early, the
    reserve card can do from its pile all that it could from the reserve. If it turns up a card
    early, that card can wait unused, and so can a space.

    Where piles move whole, a card that lies on another never leads a move, so it needs no
    holder: a wanted card is safe if the cards that fit on it and can lead a move are idle.
    """
    next_up = positions.wanted(position)
    busy = ALL_CARDS & ~position.placed & ~next_up
    for _ in range(3):  # The lowest of the four wanted cards is always idle.
        busy |= positions.holding(layout, busy) & next_up
    if not layout.any_run:
        busy &= ~positions.tableau_of(position) | positions.bottoms_of(position)
    return next_up & ~positions.holding(layout, busy)


@kernel
def waste_size(layout: Layout, position: Position) -> int:
    return count(position.talon & layout.before[position.cursor])


@kernel
def stops_from(layout: Layout, waste: int, talon: int) -> int:
    """Return a bit for each size of waste that turning gives, from now to the end of the pass."""
    return int(layout.turn_stops << waste | 1 << talon)


@kernel
def _waste_size_showing(layout: Layout, position: Position, card: int) -> int:
    return count(position.talon & layout.before[layout.slot[card] + 1])


@kernel
def _within_reach(layout: Layout, position: Position, cards: int) -> int:
    """Return those of these talon cards that turning can bring to the top of the waste."""
    talon = count(position.talon)
    stops = stops_from(layout, waste_size(layout, position), talon)
    if positions.may_redeal(layout, position):
        stops |= stops_from(layout, 0, talon)
    reached = 0
    while cards:
        card = lowest(cards)
        reached |= (stops >> _waste_size_showing(layout, position, card) & 1) << card
        cards &= cards - 1
    return reached


@kernel
def cards_away(layout: Layout, position: Position, card: int) -> int:
    """Count the cards to be turned until this one tops the waste. It must be within reach.

    Turning and moves on the table do not affect each other, so turns can always wait until
    their card is played. The soonest way is best, because it keeps a pass in hand.
    """
    talon = count(position.talon)
    waste = waste_size(layout, position)
    place = _waste_size_showing(layout, position, card)
    this_pass = stops_from(layout, waste, talon) >> place & 1
    return place - waste if this_pass else talon - waste + place


@kernel
def _up_to_the_first(layout: Layout, position: Position, cards: int, barriers: int) -> int:
    """Return those of these cards that come up no later than the first of the barriers."""
    horizon = 2 * layout.talon_size
    nearer = 0
    while barriers:
        horizon = min(horizon, cards_away(layout, position, lowest(barriers)))
        barriers &= barriers - 1
    while cards:
        nearer |= (cards_away(layout, position, lowest(cards)) <= horizon) << lowest(cards)
        cards &= cards - 1
    return nearer


@kernel
def forced_step(layout: Layout, position: Position, safe: int) -> int:
    """Return a safe card's move, or -1.

    The waste's is forced only when cards are turned singly. Otherwise taking it shifts which
    cards later turns show, and it may be better left.
    """
    card = positions.waste_top(layout, position) & safe
    if card and layout.draw == 1:
        return move_of(lowest(card), WASTE, FOUNDATION)
    card = positions.reserve_top(layout, position) & safe
    if card:
        return move_of(lowest(card), RESERVE, FOUNDATION)
    cards = positions.tops_of(position) & safe
    return send_up(position, lowest(positions.piles_with(position, cards))) if cards else -1


@kernel
def _add_builds(
    layout: Layout,
    position: Position,
    card: int,
    source: int,
    may_enter: bool,
    steps: Buffer,
    size: int,
) -> int:
    """Append a card's moves onto piles and, if it `may_enter`, into one space: all are alike."""
    holders = positions.holding(layout, 1 << card)
    for target in range(layout.piles):
        pile = position.piles[target]
        steps[size] = move_of(card, source, target)  # Kept if legal; a branch would cost more.
        size += (positions.top_of(pile) & holders != 0) | ((pile == 0) & may_enter)
        may_enter &= pile != 0
    return size


@kernel
def _add_talon_steps(
    layout: Layout, position: Position, cards: int, safe: int, steps: Buffer
) -> int:
    cards = _within_reach(layout, position, cards)
    if layout.draw == 1 and cards & safe:
        # One at a time, taking a card shifts no other, so never turn past a safe one.
        cards = _up_to_the_first(layout, position, cards, cards & safe)
    size = 0
    next_up = positions.wanted(position)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if not safe >> card & 1:  # Up or onto a pile shifts the talon alike, and up is safe.
            may_enter = layout.space_takes >> card & 1 != 0
            size = _add_builds(layout, position, card, WASTE, may_enter, steps, size)
        steps[size] = move_of(card, WASTE, FOUNDATION)
        size += next_up >> card & 1
    return size


@kernel
def _add_pile_steps(
    layout: Layout, position: Position, source: int, entering: int, steps: Buffer, size: int
) -> int:
    """Append a pile's moves. Part of a pile moves only to free a card for its foundation.

    A run's new holder takes the same cards as the one it leaves (and a space takes any), so
    whatever a line builds on the freed card can go on the other instead. The two differ only
    when the freed card goes up, and the run can wait until then. Blake and Gent prove this for
    winning (arXiv 1906.12314); the same cards go up, so it holds for the count too. Nor does
    a split turn up a card, or bear on a space that takes only kings, since no king lies on a card.
    """
    pile = position.piles[source]
    next_up = positions.wanted(position)
    size = _add_builds(layout, position, highest(pile), source, pile & entering != 0, steps, size)
    if positions.top_of(pile) & next_up:
        steps[size] = move_of(lowest(pile), source, FOUNDATION)
        size += 1
    covered = pile & (pile - 1) & next_up if layout.any_run else 0
    while covered:
        run = pile & (positions.top_of(covered) - 1)
        size = _add_builds(
            layout, position, highest(run), source, layout.runs_to_spaces, steps, size
        )
        covered &= covered - 1
    return size


@kernel
def list_steps(layout: Layout, position: Position, may_turn: bool, steps: Buffer) -> int:
    """Fill `steps` with moves of cards, each with any turns that it needs left unsaid."""
    safe = safe_cards(layout, position)
    forced = forced_step(layout, position, safe)
    if forced >= 0:
        steps[0] = forced
        return 1
    tops = positions.tops_of(position)
    next_up = positions.wanted(position)
    fitting = positions.fitting_on(layout, tops)
    playable = next_up | fitting
    entering = 0  # A whole pile gains nothing by moving to a space, unless that turns up a card.
    if count(tops) < layout.piles:
        playable |= layout.space_takes
        entering = positions.lids_for_spaces(layout, position)
    going_up = next_up if layout.any_run else next_up & tops
    joining = positions.bottoms_of(position) & fitting
    sources = positions.piles_with(position, going_up | joining | entering)
    talon = position.talon if may_turn else positions.waste_top(layout, position)
    size = _add_talon_steps(layout, position, talon & playable, safe, steps)
    while sources:
        size = _add_pile_steps(layout, position, lowest(sources), entering, steps, size)
        sources &= sources - 1
    reserve = positions.reserve_top(layout, position)
    if reserve & playable:
        size = _add_builds(layout, position, lowest(reserve), RESERVE, True, steps, size)
    if reserve & next_up:
        steps[size] = move_of(lowest(reserve), RESERVE, FOUNDATION)
        size += 1
    return size


@kernel
def splits_pile(position: Position, step: int) -> bool:
    """Say whether a step moves part of a pile, and so goes on to send up the card that it frees."""
    source = source_of(step)
    if source >= RESERVE or target_of(step) == FOUNDATION:
        return False
    return bool(position.piles[source] >> card_of(step) > 1)


@kernel
def send_up(position: Position, pile: int) -> int:
    return move_of(lowest(position.piles[pile]), pile, FOUNDATION)


@kernel
def take_step(layout: Layout, position: Position, step: int) -> None:
    if source_of(step) == WASTE and layout.passes:
        stock = count(positions.stock_of(layout, position))
        position.redeals += cards_away(layout, position, card_of(step)) > stock
    splits = splits_pile(position, step)
    positions.move_card(layout, position, step)
    if splits:
        positions.move_card(layout, position, send_up(position, source_of(step)))
