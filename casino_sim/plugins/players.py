"""Whole games by a built-in strategy, a plug-in or the solver. Importing this loads Numba."""

import textwrap
from collections.abc import Callable

from casino_sim.basics import keyed_random
from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.basics.errors import CasinoSimError, brief
from casino_sim.execution.abandoning import stop_if_abandoned
from casino_sim.plugins.faults import PLUGIN_FAULTS, trace_fault
from casino_sim.plugins.isolation import seed_global_generators
from casino_sim.plugins.loading import STRATEGY, Plugin
from casino_sim.plugins.spec import PluginSpec, replay_command
from casino_sim.solitaire.cards import DECK_SIZE, Deal
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import Game, start_game
from casino_sim.solitaire.rules import RESIGN, Rules
from casino_sim.solitaire.strategies import Kernel


class CompiledPlayer:
    def __init__(self, rules: Rules, kernel: Callable[[Rules], Kernel]) -> None:
        self.dealer = Dealer(rules)
        self._play, self._arguments = kernel(rules)

    def play(self, deal: Deal) -> tuple[int, int]:
        return self._play(*self.dealer.load(deal), *self._arguments)

    def play_number(self, number: int) -> tuple[int, int]:
        return self._play(self.dealer.tables, number, True, *self._arguments)


class CeilingPlayer:
    """Scores the most cards that anybody could place, or more on a deal that is left unproven."""

    def __init__(self, rules: Rules, most_cards: int) -> None:
        from casino_sim.solitaire.search.solver import Solver  # A parlour's workers never need it.

        self._solver = Solver(rules, SOLVER_BUDGET)
        self._most_cards = most_cards
        self.dealer = self._solver.dealer

    def play(self, deal: Deal) -> tuple[int, int]:
        stop_if_abandoned()
        found = self._solver.solve(deal, most_cards=True)
        cards = found.line.cards if found.proven else DECK_SIZE - (found.verdict == "lost")
        return min(cards, self._most_cards), len(found.line.moves)

    def play_number(self, number: int) -> tuple[int, int]:
        return self.play(Deal(number))


class PluginPlayer:
    """Plays whole games by asking a strategy for each move."""

    def __init__(self, spec: PluginSpec, rules: Rules) -> None:
        self.dealer = Dealer(rules)
        self._plugin = Plugin(spec)
        self._payouts = tuple(cents / 100 for cents in spec.pays)

    def play(self, deal: Deal) -> tuple[int, int]:
        stop_if_abandoned()
        # Hashed, so that the generator does not give away the deal number.
        own_seed, global_seed, *_ = keyed_random.draw(keyed_random.PLUGIN, deal.number)
        seed_global_generators(global_seed)
        game = start_game(self.dealer, deal, own_seed, self._payouts)
        self._plugin.begin("on one of your decks" if deal.deck else f"on deal {deal.number}")
        try:
            choose = self._plugin.new(STRATEGY)
            while moves := game.moves:
                move = choose(game.view, moves)
                if not isinstance(move, str) or (move not in moves and move != RESIGN):
                    break
                game.play(move)
        except PLUGIN_FAULTS as error:
            raise self._failure(trace_fault(error), game, deal) from error
        finally:
            self._plugin.restore()
        if game.moves:
            fault = f"choose returned {brief(move)}, which is neither a legal move nor RESIGN"
            raise self._failure(f"{self._plugin.place_of(STRATEGY)}: {fault}", game, deal)
        return self.dealer.outcome()

    def play_number(self, number: int) -> tuple[int, int]:
        return self.play(Deal(number))

    def _failure(self, fault: str, game: Game, deal: Deal) -> CasinoSimError:
        spec = self._plugin.spec
        which = (
            f"deal {deal.number}" if deal.deck is None else f"the deck {self.dealer.played().deck}"
        )
        position = textwrap.indent(f"{game.view}\nlegal moves  {' '.join(game.moves)}", "  ")
        error = CasinoSimError(
            f"strategy {spec} failed at move {game.view.moves_made + 1}: {fault}\n{position}\n"
            f"It was playing {which}, under the rules {self.dealer.rules}."
        )
        if deal.deck is None and (command := replay_command(spec, self.dealer.rules)):
            error.command = f"{command} {deal.number}"
        return error


# Each plays a game to its end, and returns the cards placed and the moves made.
Player = CompiledPlayer | CeilingPlayer | PluginPlayer
