"""What `advantage` would do next in somebody else's game."""

from collections import deque
from collections.abc import Sequence

from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import game_after
from casino_sim.solitaire.rules import RESIGN, Rules
from casino_sim.solitaire.strategies import advantage

# It decides on a line of several moves. Asked afresh in mid-line, it might go round in circles.
_lines_advised: deque[tuple[Rules, int, list[int], int, list[str]]] = deque(maxlen=32)


def hint(rules: Rules, deal: int, moves: Sequence[str], pays: Sequence[int]) -> str:
    """Return a move, or RESIGN. Like all its decisions, it rests only on the cards seen."""
    made = len(moves)
    for *game, start, line in reversed(_lines_advised):
        follows = start <= made < len(line) and line[:made] == list(moves)
        if follows and game == [rules, deal, list(pays)]:
            return line[made]
    dealer = Dealer(rules)
    game_after(dealer, Deal(deal), moves)
    dealer.forget_moves()
    advantage.decide_once(dealer.tables, rules, "medium", pays)
    advised = dealer.played().moves or [RESIGN]
    _lines_advised.append((rules, deal, list(pays), made, [*moves, *advised]))
    return advised[0]
