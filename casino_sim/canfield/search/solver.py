"""What a player who sees every card can do with a deal."""

from dataclasses import dataclass
from typing import Literal

from casino_sim.basics.errors import CasinoSimError
from casino_sim.canfield.cards import DECK_SIZE, Deal, Deals, each
from casino_sim.canfield.engine import flow
from casino_sim.canfield.engine.compiled import entry
from casino_sim.canfield.engine.dealer import Dealer, Played
from casino_sim.canfield.engine.state import FOUNDATION, OFFER, Buffer, move_of
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.search import best_first, tree
from casino_sim.canfield.search.best_first import FOUND_WIN, OUT_OF_BUDGET

Verdict = Literal["won", "lost", "unknown"]

_SLICE = 200_000  # Nodes between returns to Python, where Ctrl-C is noticed.
_GLANCE = 20_000  # With bases to choose from, most wins show this soon under one of them.


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    proven: bool  # Whether the search finished for the goal asked.
    line: Played  # The best that was found, as played on the real table.
    nodes: int


@entry
def _deal(tables: Buffer, number: int, shuffled: bool, choice: int) -> None:
    table = tables[0]
    flow.deal(table, number, shuffled)
    if flow.is_choosing(table.game):
        flow.make_move(table, move_of(table.game.offer[choice], OFFER, FOUNDATION))


@entry
def _search(
    tables: Buffer, trees: Buffer, nodes: Buffer, slots: Buffer, limit: int, win_only: bool
) -> int:
    """Go on with the search, or start one if the tree is empty."""
    game = tables[0].game
    if not trees[0].size:
        tree.plant(trees[0], nodes, slots, game.position)
    return best_first.advance(game.layout, trees[0], nodes, slots, limit, win_only)


@entry
def _play_best(tables: Buffer, trees: Buffer, nodes: Buffer) -> None:
    best_first.play_line(tables[0], trees[0], nodes, trees[0].best)


class Solver:
    """Searches until it has an answer or holds `budget` positions."""

    def __init__(self, rules: Rules, budget: int) -> None:
        self.dealer = Dealer(rules)
        self._budget = budget
        self._choices = range(rules.piles + 1 if rules.base == "chosen" else 1)
        try:
            self._trees, self._nodes, self._slots = tree.allocate(budget)
        except MemoryError:
            raise CasinoSimError(f"no memory for {budget:,} nodes; lower the budget") from None

    def search(self, win_only: bool, budget: int) -> tuple[int, int]:
        """Search from the table's position, and play the best line. Returns result and nodes."""
        buffers = self.dealer.tables, self._trees, self._nodes
        self._trees["size"] = 0
        limit = 0
        result = OUT_OF_BUDGET
        while result == OUT_OF_BUDGET and limit < budget:
            limit = min(limit + _SLICE, budget)
            result = _search(*buffers, self._slots, limit, win_only)
        _play_best(*buffers)
        return result, int(self._trees["size"][0])

    def solve(self, deal: Deal, most_cards: bool = False) -> Solution:
        lines: list[Played] = []
        sizes: list[int] = []

        def finishes(win_only: bool, budget: int) -> bool:
            results = []
            for choice in self._choices:
                _deal(*self.dealer.load(deal), choice)
                result, size = self.search(win_only, budget)
                lines.append(self.dealer.played())
                sizes.append(size)
                if result == FOUND_WIN:
                    return True
                results.append(result)
            return OUT_OF_BUDGET not in results

        # A win is sought first for either goal, because that search can prune far more.
        settled = len(self._choices) > 1 and finishes(True, min(_GLANCE, self._budget))
        settled = settled or finishes(True, self._budget)
        proven = settled
        if most_cards and lines[-1].cards < DECK_SIZE:
            proven = finishes(False, self._budget)
        best = max(lines, key=lambda line: line.cards)
        if best.cards == DECK_SIZE:
            return Solution("won", True, best, sum(sizes))
        return Solution("lost" if settled or proven else "unknown", proven, best, sum(sizes))


def solve_batch(deals: Deals, rules: Rules, most_cards: bool, budget: int) -> list[Solution]:
    solver = Solver(rules, budget)
    return [solver.solve(deal, most_cards) for deal in each(deals)]


def use_solver() -> None:
    """A first call, to compile or load the kernels."""
    Solver(Rules(), 10).solve(Deal(0))
