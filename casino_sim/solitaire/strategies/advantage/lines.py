"""One decision by the network alone: list the lines of play, rate them, and play one.

A line ends where there is something new to see, so it is legal whatever the unseen cards are.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import flow, positions, sight
from casino_sim.solitaire.engine.bits import ALL_CARDS, count
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    IN_SUIT,
    MAX_LEGAL_MOVES,
    PLAYING,
    RESIGN_CODE,
    TURN,
    WASTE,
    Buffer,
    CardTable,
    GameState,
    Layout,
    Position,
    card_of,
    source_of,
    target_of,
)
from casino_sim.solitaire.search import best_first, steps, tree
from casino_sim.solitaire.strategies import planning
from casino_sim.solitaire.strategies.advantage import network
from casino_sim.solitaire.strategies.advantage.description import has_passes_to_spare
from casino_sim.solitaire.strategies.advantage.network import Estimate


class Breadth(NamedTuple):
    lines: int  # How many lines to rate.
    nodes: int  # How far to look for more lines, once there is one.
    deep_nodes: int  # How far to look for the first line, or for a win with all cards known.


MAX_LINES = 128 + MAX_LEGAL_MOVES  # The last expansion may overshoot the greatest breadth.
PLANNER = np.dtype(
    [
        ("breadth", [(name, "i8") for name in Breadth._fields]),
        ("pays", "f8", DECK_SIZE + 1),
        ("size", "i8"),
        ("ends", "i8", MAX_LINES),  # Each line's last node.
        ("worths", "f8", MAX_LINES),
        ("by_turn", "?"),  # Lines make no turns, and one that uncovers no card ends in a turn.
        ("complete", "?"),  # No line was left out.
        ("playable", "i8"),  # The cards that could be played from the waste, after some line.
        ("estimate", network.ESTIMATE),
        ("tree", tree.TREE),
    ],
    align=True,
)
Planner: TypeAlias = Buffer
Planning: TypeAlias = tuple[Planner, Buffer, Buffer]  # With the nodes and slots of its tree.

# The best of many estimates is flattered, most of all a long line's. So each step discounts it.
_DISCOUNT_A_STEP = 0.04


@kernel
def best_stop(pays: Buffer, least: int, most: int) -> int:
    """Return the number of cards in this range that pays best: the largest, if several do."""
    best = most
    for cards in range(most - 1, least - 1, -1):
        if pays[cards] > pays[best]:
            best = cards
    return best


@kernel
def _can_gain(pays: Buffer, placed: int) -> bool:
    cards = placed + 1
    while cards <= DECK_SIZE and pays[cards] <= pays[placed]:
        cards += 1
    return cards <= DECK_SIZE


@kernel
def _add_line(planner: Planner, end: int) -> None:
    planner.ends[planner.size] = end
    planner.size += 1


@kernel
def _wants_more(planner: Planner) -> bool:
    breadth = planner.breadth
    most_nodes = breadth.nodes if planner.size else breadth.deep_nodes
    return bool(planner.size < breadth.lines and planner.tree.size < most_nodes)


@kernel
def _playable(layout: Layout, position: Position) -> int:
    tops = positions.tops_of(position)
    entering = layout.space_takes if count(tops) < layout.piles else 0
    return int(positions.wanted(position) | positions.fitting_on(layout, tops) | entering)


@kernel
def _can_build_for_free(layout: Layout, position: Position) -> bool:
    """In suit, a card's one holder can hold no other, and cannot go up before it."""
    if layout.build != IN_SUIT or layout.draw != 1:
        return False
    loose = positions.reserve_top(layout, position) | positions.waste_top(layout, position)
    fitting = positions.fitting_on(layout, positions.tops_of(position))
    return bool(fitting & (loose | positions.bottoms_of(position)))


@kernel
def _search_for_lines(view: GameState, planner: Planner, nodes: Buffer, slots: Buffer) -> None:
    """List lines, shortest first, leaving out any whose last moves could wait for the new card.

    To spot those, the search goes on past each line that uncovers a card. Whatever it reaches
    that way is in the tree already when the same moves come up in the other order.
    """
    layout = view.layout
    plans = planner.tree
    tree.plant(plans, nodes, slots, view.position)
    while _wants_more(planner):
        node = tree.dequeue(plans, nodes)
        if node == tree.NONE:
            planner.complete = True
            return
        position = nodes[node].position
        cost = plans.first_priority
        forced = planning.is_forced(layout, position)
        uncovered = position.reserve < view.position.reserve
        if planner.by_turn:
            planner.playable |= ALL_CARDS if uncovered else _playable(layout, position)
            if not (forced or uncovered or _can_build_for_free(layout, position)):
                _add_line(planner, node)
        for index in range(steps.list_steps(layout, position, not planner.by_turn, plans.steps)):
            step = plans.steps[index]
            if not tree.add_step(layout, plans, nodes, slots, node, step):
                continue
            child = plans.size - 1
            if nodes[child].position.reserve < position.reserve:
                if not uncovered:
                    _add_line(planner, child)
                    tree.enqueue(plans, nodes, child, cost)
            else:
                tree.enqueue(plans, nodes, child, planning.cost_after(cost, step, forced))


@kernel
def _cards_moved(planner: Planner, size: int) -> tuple[int, int]:
    """Return the cards that the listed steps send up, and those that they build."""
    going_up = built = 0
    for step in planner.tree.steps[:size]:
        going_up |= (target_of(step) == FOUNDATION) << card_of(step)
        built |= (target_of(step) != FOUNDATION) << card_of(step)
    return going_up, built


@kernel
def _search_face_down(view: GameState, planner: Planner, nodes: Buffer, slots: Buffer) -> None:
    """List lines, shortest first, leaving out any with a move that could wait.

    A step that turns up a card comes as soon as it is possible, since the others can follow it.
    Any other move from a pile loses nothing by waiting until a step needs it.
    """
    layout = view.layout
    plans = planner.tree
    face_down = positions.face_down_of(layout, view.position)
    tree.plant(plans, nodes, slots, view.position)
    while _wants_more(planner):
        node = tree.dequeue(plans, nodes)
        if node == tree.NONE:
            planner.complete = True
            break
        position = nodes[node].position
        cost = plans.first_priority
        forced = planning.is_forced(layout, position)
        could_go_up = could_build = 0
        is_early = False  # Whether the last step is one that should wait until it is needed.
        before = nodes[nodes[node].parent].position
        if node != tree.ROOT and not planning.is_forced(layout, before):
            size = steps.list_steps(layout, before, not planner.by_turn, plans.steps)
            could_go_up, could_build = _cards_moved(planner, size)
            is_early = source_of(nodes[node].step) != WASTE
        if planner.by_turn:
            planner.playable |= _playable(layout, position)
            if not (forced or is_early):
                _add_line(planner, node)
        for index in range(steps.list_steps(layout, position, not planner.by_turn, plans.steps)):
            step = plans.steps[index]
            could = could_go_up if target_of(step) == FOUNDATION else could_build
            is_late = not forced and could >> card_of(step) & 1 != 0  # It was possible before.
            if is_late and is_early and source_of(step) == WASTE:
                continue
            if not tree.add_step(layout, plans, nodes, slots, node, step):
                continue
            child = plans.size - 1
            if positions.face_down_of(layout, nodes[child].position) == face_down:
                tree.enqueue(plans, nodes, child, planning.cost_after(cost, step, forced))
            elif not is_late:
                _add_line(planner, child)
    # Placing cards may be worth more than turning one up.
    rests = positions.face_down_of(layout, nodes[plans.best].position) == face_down
    if planner.size and not planner.by_turn and rests and plans.best != tree.ROOT:
        _add_line(planner, plans.best)


@kernel
def list_lines(view: GameState, planner: Planner, nodes: Buffer, slots: Buffer) -> None:
    """List the lines that show a new card. With none, the tree's best node has most cards."""
    planner.size = 0
    planner.complete = False
    planner.playable = 0
    if planning.knows_every_card(view):
        planner.by_turn = False
        planning.solve(view, planner.tree, nodes, slots, planner.breadth.deep_nodes)
    else:
        planner.by_turn = not has_passes_to_spare(view.layout) and flow.turn_or_resign(view) == TURN
        if view.layout.face_down:
            _search_face_down(view, planner, nodes, slots)
        else:
            _search_for_lines(view, planner, nodes, slots)


@kernel
def make_plain_move(table: CardTable, planner: Planner) -> bool:
    """Resign or turn if the cards on top leave nothing to weigh; return whether it did."""
    view = table.game
    layout = view.layout
    if not _can_gain(planner.pays, count(view.position.placed)):
        flow.make_move(table, RESIGN_CODE)
        return True
    # With passes to spare, learning the stock costs nothing.
    if sight.stock_is_unseen(view) and (
        has_passes_to_spare(layout)
        or not steps.list_steps(layout, view.position, False, planner.tree.steps)
    ):
        flow.make_move(table, TURN)
        return True
    return False


@kernel
def _ends_in_turn(view: GameState, planner: Planner, nodes: Buffer, end: int) -> bool:
    position = nodes[end].position
    if not planner.by_turn or position.reserve < view.position.reserve:
        return False
    face_down = positions.face_down_of(view.layout, view.position)
    return not (face_down and face_down & positions.tops_of(position))


@kernel
def estimate_line(
    view: GameState, weights: Buffer, planner: Planner, nodes: Buffer, end: int, into: Estimate
) -> int:
    """Estimate the chances at a line's end, and return the cards placed there."""
    position = nodes[end].position
    network.estimate_chances(
        weights, view, position, _ends_in_turn(view, planner, nodes, end), into
    )
    return count(position.placed)


@kernel
def rate_lines(view: GameState, weights: Buffer, planner: Planner, nodes: Buffer) -> int:
    """Find what each line is worth, if need be by stopping on the way. Return the best's index."""
    pays = planner.pays
    best = 0
    for index in range(planner.size):
        end = planner.ends[index]
        placed = estimate_line(view, weights, planner, nodes, end, planner.estimate)
        sure = pays[best_stop(pays, count(view.position.placed), placed)]
        hope = max(network.expected_pay(planner.estimate, placed, pays) - sure, 0.0)
        if not planner.by_turn:
            hope /= 1 + _DISCOUNT_A_STEP * tree.trace(planner.tree, nodes, end)
        planner.worths[index] = sure + hope
        if planner.worths[index] > planner.worths[best]:
            best = index
    return best


@kernel
def _turn(table: CardTable, planner: Planner) -> None:
    """Turn, and on past new cards that no line could play: they leave the choices as they were."""
    game = table.game
    flow.make_move(table, TURN)
    while (
        planner.complete
        and game.ending == PLAYING
        and sight.stock_is_unseen(game)
        and not positions.waste_top(game.layout, game.position) & planner.playable
    ):
        flow.make_move(table, TURN)


@kernel
def play_line(
    table: CardTable, view: GameState, weights: Buffer, planner: Planner, nodes: Buffer, index: int
) -> None:
    """Play a listed line or, with none, for most cards; but not past a better place to stop."""
    pays = planner.pays
    end = planner.ends[index] if planner.size else int(planner.tree.best)
    placed = count(nodes[end].position.placed)
    stop = best_stop(pays, count(view.position.placed), placed)
    stops = not planner.size
    if planner.size and stop < placed:
        estimate_line(view, weights, planner, nodes, end, planner.estimate)
        stops = pays[stop] >= network.expected_pay(planner.estimate, placed, pays)
    # If lines were left out, look again before turning: a better one may go on from this one.
    turns = _ends_in_turn(view, planner, nodes, end) and (planner.complete or end == tree.ROOT)
    if stops:
        turns = False
        while end != tree.ROOT and count(nodes[nodes[end].parent].position.placed) >= stop:
            end = int(nodes[end].parent)
        if end == tree.ROOT:
            flow.make_move(table, RESIGN_CODE)
    best_first.play_line(table, planner.tree, nodes, end)
    game = table.game
    if turns and game.ending == PLAYING and positions.may_turn(game.layout, game.position):
        _turn(table, planner)
