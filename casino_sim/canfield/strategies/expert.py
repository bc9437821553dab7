"""`expert`: lists the ways to see one more card, and takes the one that plays out best.

A way is judged by guessing the unseen cards and trying it. All ways meet the same guesses, and
the worse half drops out after each round. Decisions are made from `table.seen` alone.
"""

from casino_sim.canfield.engine import flow, positions, sight
from casino_sim.canfield.engine.bits import count
from casino_sim.canfield.engine.compiled import entry, kernel
from casino_sim.canfield.engine.state import PLAYING, RESIGN, TURN, UNLIMITED, Buffer, Game, Table
from casino_sim.canfield.search import best_first, tree
from casino_sim.canfield.strategies import candidates, trials
from casino_sim.canfield.strategies.workspace import Mind

# Head starts, in the points of a trial, which keep a few lucky guesses from overruling sense.
_PER_PLACE_IN_LIST = 60
_PER_CARD_MOVED = 30
_PLAY_OUTS_PER_SEARCH = 4  # Playing out is far cheaper, and noisier.


@kernel
def _guess(table: Table, mind: Mind) -> Game:
    mind.guess = table.seen
    sight.guess(mind.guess, table.luck, table.spare)
    return mind.guess


@kernel
def _rank(mind: Mind, size: int) -> None:
    """Sort the ways by score, best first; ties keep their order."""
    for start in range(1, size):
        way, score, place = mind.ways[start], mind.scores[start], start
        while place and mind.scores[place - 1] < score:
            mind.ways[place], mind.scores[place] = mind.ways[place - 1], mind.scores[place - 1]
            place -= 1
        mind.ways[place], mind.scores[place] = way, score


@kernel
def _best_way(
    table: Table, mind: Mind, size: int, plans: Buffer, nodes: Buffer, slots: Buffer
) -> int:
    view = table.seen
    by_turn, seen_cards = candidates.goes_turn_by_turn(view), view.layout.before[view.slots_seen]
    for index in range(size):
        end = plans[mind.ways[index]].position
        headway = count(end.placed) - count(end.talon) - 2 * end.reserve
        mind.scores[index] = _PER_CARD_MOVED * headway if by_turn else -_PER_PLACE_IN_LIST * index
    guesses = mind.effort.guesses * (_PLAY_OUTS_PER_SEARCH if by_turn else 1)
    while size > 1:
        for _ in range(guesses):
            guess = _guess(table, mind)
            guessed_stock = guess.position.talon & ~seen_cards
            for index in range(size):
                guess.position = plans[mind.ways[index]].position
                guess.position.talon = guess.position.talon & seen_cards | guessed_stock
                if mind.ways[index] == tree.ROOT:
                    positions.turn(guess.layout, guess.position)
                if by_turn:
                    mind.scores[index] += trials.play_out(guess)
                else:
                    mind.scores[index] += trials.search_briefly(guess, mind, nodes, slots)
        _rank(mind, size)
        size = (size + 1) // 2
        guesses += (guesses + 1) // 2
    return int(mind.ways[0])


@kernel
def _best_base(table: Table, mind: Mind, nodes: Buffer, slots: Buffer) -> int:
    size = flow.legal_moves(table.seen, mind.ways)
    for index in range(size):
        mind.scores[index] = 0
        for _ in range(_PLAY_OUTS_PER_SEARCH * mind.effort.guesses):
            guess = _guess(table, mind)
            flow.choose_base(guess, mind.ways[index])
            mind.scores[index] += trials.search_briefly(guess, mind, nodes, slots)
    _rank(mind, size)
    return int(mind.ways[0])


@kernel
def _solve(view: Game, mind: Mind, plans: Buffer, slots: Buffer) -> None:
    """With every card known, search for a win, and failing that for most cards."""
    for win_only in (True, False):
        tree.plant(mind.plans, plans, slots, view.position)
        limit = mind.effort.deep_nodes
        result = best_first.advance(view.layout, mind.plans, plans, slots, limit, win_only)
        if result == best_first.FOUND_WIN:
            break


@kernel
def _play_on(table: Table, mind: Mind, plans: Buffer, nodes: Buffer, slots: Buffer) -> None:
    """Decide on a line of play and make its moves."""
    view, size = table.seen, 0
    if not candidates.stock_is_unseen(view) and sight.hidden_in_reserve(view) <= 1:
        _solve(view, mind, plans, slots)
    elif candidates.goes_turn_by_turn(view):
        size = candidates.list_next_steps(view, mind, plans, slots)
    else:
        size = candidates.list_openings(view, mind, plans, slots)
    # With no way to learn more, take the line that places most cards.
    end = _best_way(table, mind, size, plans, nodes, slots) if size else mind.plans.best
    if end == tree.ROOT:
        flow.make_move(table, TURN if size else RESIGN)
    else:
        best_first.play_line(table, mind.plans, plans, end)


@entry
def play_expert(
    tables: Buffer,
    number: int,
    shuffled: bool,
    minds: Buffer,
    plans: Buffer,
    nodes: Buffer,
    slots: Buffer,
) -> tuple[int, int]:
    table, mind = tables[0], minds[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        sight.observe(table)
        view = table.seen
        choosing = flow.is_choosing(view)
        # With passes unlimited, learning the stock costs nothing.
        if choosing or (candidates.stock_is_unseen(view) and view.layout.passes == UNLIMITED):
            flow.make_move(table, _best_base(table, mind, nodes, slots) if choosing else TURN)
        else:
            _play_on(table, mind, plans, nodes, slots)
    return flow.outcome(table.game)
