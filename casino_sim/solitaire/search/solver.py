"""What a player who sees every card can do with a deal.

The search is that of best_first.py, fitted for millions of positions: they are stored packed,
and each is first tested for being a dead end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from casino_sim.basics.errors import CasinoSimError
from casino_sim.solitaire.cards import DECK_SIZE, Deal, Deals, each
from casino_sim.solitaire.engine import positions
from casino_sim.solitaire.engine.bits import count
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.dealer import MOVE_BITS, Dealer, Played
from casino_sim.solitaire.engine.state import POSITION, Buffer, Layout
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.search import best_first, dead_ends, steps
from casino_sim.solitaire.search.best_first import EXHAUSTED, FOUND_WIN, OUT_OF_BUDGET
from casino_sim.solitaire.search.ceiling import ceiling_with_hand
from casino_sim.solitaire.search.tree import (
    NONE,
    ROOT,
    Tree,
    allocate,
    board_hash,
    clear,
    covers,
    dequeue,
    enqueue,
    enter,
    grew,
    pack,
    packed_type,
    probe,
    unpack,
)

Verdict = Literal["won", "lost", "unknown"]

_SEARCH = np.dtype(
    [
        ("budget", "i8"),
        ("warm_up", "i8"),
        ("win_only", "?"),
        ("has_root", "?"),
        ("most_placed", "i8"),
        ("parent", POSITION),  # Room to unpack into.
        ("child", POSITION),
        ("older", POSITION),
    ],
    align=True,
)
Search: TypeAlias = Buffer

_PAUSED = -1
_SLICE = 10_000  # Nodes taken up between returns to Python, where Ctrl-C is noticed.
# Nodes before dead ends are sought. Easy deals are quicker without, and a lost one gets a line.
_WARM_UP = 1000
# Most deals need no more nodes, so a first look spares them a second search or a hard base.
_GLANCE = 20_000


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    proven: bool  # Whether the search finished for the goal asked.
    line: Played  # The best that was found, as played on the real table.
    nodes: int


@kernel
def _add_child(layout: Layout, search: Search, tree: Tree, nodes: Buffer, slots: Buffer) -> bool:
    """Store `search.child` as a new node, unless an older one covers it."""
    key = board_hash(layout, search.child)
    older, slot = probe(tree, slots, key, key)
    while older != NONE:
        if covers(layout, unpack(nodes[older].packed, search.older), search.child):
            return False
        older, slot = probe(tree, slots, key, slot + 1)
    enter(tree, slots, key, slot, tree.size)
    pack(search.child, nodes[tree.size].packed)
    tree.size += 1
    if grew(tree, slots):
        for node in range(ROOT, tree.size):
            key = board_hash(layout, unpack(nodes[node].packed, search.older))
            enter(tree, slots, key, key, node)
    return True


@kernel
def _expand(
    layout: Layout, search: Search, tree: Tree, nodes: Buffer, slots: Buffer, parent: int
) -> None:
    for index in range(steps.list_steps(layout, search.parent, True, tree.steps)):
        search.child = search.parent
        steps.take_step(layout, search.child, tree.steps[index])
        child = tree.size
        if _add_child(layout, search, tree, nodes, slots):
            nodes[child].parent = parent
            nodes[child].step = tree.steps[index]
            enqueue(tree, nodes, child, best_first.distance(layout, search.child))
            if count(search.child.placed) > search.most_placed:
                search.most_placed = count(search.child.placed)
                tree.best = child


@entry
def _advance(
    tables: Buffer,
    searches: Buffer,
    trees: Buffer,
    nodes: Buffer,
    slots: Buffer,
    provers: Buffer,
    memo: Buffer,
) -> int:
    """Go on with the search for one slice, or start one from the table's position."""
    game = tables[0].game
    layout = game.layout
    search = searches[0]
    tree = trees[0]
    if not tree.size:
        clear(tree, slots)
        dead_ends.forget(provers[0])
    if not search.has_root:
        search.has_root = True
        search.most_placed = count(game.position.placed)
        pack(game.position, nodes[ROOT].packed)
        enqueue(tree, nodes, ROOT, 0)
    for _ in range(_SLICE):
        if search.most_placed == DECK_SIZE:
            return FOUND_WIN
        if tree.size >= search.budget:
            return OUT_OF_BUDGET
        node = dequeue(tree, nodes)
        if node == NONE:
            return EXHAUSTED
        position = unpack(nodes[node].packed, search.parent)
        to_beat = DECK_SIZE - 1 if search.win_only else search.most_placed
        hand = position.talon if positions.may_redeal(layout, position) else 0
        if ceiling_with_hand(layout, position, hand) <= to_beat:
            continue
        is_warm = tree.size >= search.warm_up
        if not (is_warm and dead_ends.is_dead_end(layout, position, to_beat, provers[0], memo)):
            _expand(layout, search, tree, nodes, slots, node)
    return _PAUSED


@entry
def _play_best(tables: Buffer, trees: Buffer, nodes: Buffer) -> None:
    best_first.play_line(tables[0], trees[0], nodes, trees[0].best)


class Solver:
    """A solver searches until it has an answer or holds `budget` positions."""

    def __init__(self, rules: Rules, budget: int, warm_up: int = _WARM_UP) -> None:
        self.dealer = Dealer(rules)
        self.budget = budget
        self._choices = range(rules.piles + 1 if rules.base == "chosen" else 1)
        self._searches = np.zeros(1, _SEARCH)
        self._searches["warm_up"] = warm_up
        packed = packed_type(rules.piles)
        node = np.dtype(
            [("packed", packed), ("parent", "i4"), ("next_in_queue", "i4"), ("step", "i2")]
        )
        try:
            self._trees, self._nodes, self._slots = allocate(budget, node)
        except MemoryError:
            raise CasinoSimError(f"no memory for {budget:,} nodes; lower the budget") from None
        self._prover = dead_ends.allocate(packed)

    def search(self, win_only: bool, budget: int) -> tuple[int, int]:
        """Search from the table's position, and play the best line. Returns result and nodes."""
        self._start_afresh(win_only, budget)
        result = self._search_from_table()
        _play_best(self.dealer.tables, self._trees, self._nodes)
        return result, int(self._trees["size"][0])

    def count_lost(self, games: Sequence[bytes]) -> tuple[int, bool]:
        """Search saved games of one deal in turn, until one is not shown to be lost.

        Returns how many were lost, and whether the next can be won; if so, the table has that win.
        A search that finds no win leaves only lost positions in its tree, so the next search keeps
        them and need not try them again. They all share one budget.
        """
        self._start_afresh(True, self.budget)
        for lost, game in enumerate(games):
            self.dealer.resume(game)
            result = self._search_from_table()
            if result == FOUND_WIN:
                _play_best(self.dealer.tables, self._trees, self._nodes)
            if result != EXHAUSTED:
                return lost, result == FOUND_WIN
        return len(games), False

    def _start_afresh(self, win_only: bool, budget: int) -> None:
        self._searches["win_only"] = win_only
        self._searches["budget"] = budget
        self._trees["size"] = 0

    def _search_from_table(self) -> int:
        buffers = (self._searches, self._trees, self._nodes, self._slots, *self._prover)
        self._searches["has_root"] = False
        result = _PAUSED
        while result == _PAUSED:
            result = _advance(self.dealer.tables, *buffers)
        return result

    def solve(self, deal: Deal, most_cards: bool = False) -> Solution:
        lines: list[Played] = []
        sizes: list[int] = []

        def finishes(win_only: bool, budget: int) -> bool:
            results = []
            for choice in self._choices:
                legal = self.dealer.deal(deal)
                if self.dealer.rules.base == "chosen":
                    self.dealer.move(legal[choice] & MOVE_BITS)
                result, size = self.search(win_only, budget)
                lines.append(self.dealer.played())
                sizes.append(size)
                if result == FOUND_WIN:
                    return True
                results.append(result)
            return OUT_OF_BUDGET not in results

        proven = False
        if most_cards or len(self._choices) > 1:
            proven = finishes(not most_cards, min(_GLANCE, self.budget))
        # After that a win is sought first for either goal, since that search can prune far more.
        settled = proven or finishes(True, self.budget)
        if not proven:
            is_enough = not most_cards or lines[-1].cards == DECK_SIZE
            proven = settled if is_enough else finishes(False, self.budget)
        best = max(lines, key=lambda line: line.cards)
        if best.cards == DECK_SIZE:
            return Solution("won", True, best, sum(sizes))
        return Solution("lost" if settled or proven else "unknown", proven, best, sum(sizes))


def solve_batch(deals: Deals, rules: Rules, most_cards: bool, budget: int) -> list[Solution]:
    solver = Solver(rules, budget)
    return [solver.solve(deal, most_cards) for deal in each(deals)]


def use_solver() -> None:
    """Make a first call, to compile or load the kernels."""
    Solver(Rules(), 10).solve(Deal(0))
