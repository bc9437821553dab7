"""A built-in strategy, seated at a table of its own."""

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.engine.dealer import Dealer
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.strategies.registry import Kernel


class CompiledPlayer:
    def __init__(self, rules: Rules, kernel: Kernel) -> None:
        self.dealer = Dealer(rules)
        self._play, self._arguments = kernel

    def play(self, deal: Deal) -> tuple[int, int]:
        return self._play(*self.dealer.load(deal), *self._arguments)

    def play_number(self, number: int) -> tuple[int, int]:
        return self._play(self.dealer.tables, number, True, *self._arguments)
