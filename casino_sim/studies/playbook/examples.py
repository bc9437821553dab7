"""Finding a small position that shows what a line of a playbook does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from casino_sim.plugins.game_records import position_seen
from casino_sim.solitaire.game import Game, View
from casino_sim.solitaire.playbooks.edits import Edit
from casino_sim.solitaire.playbooks.player import consult
from casino_sim.solitaire.playbooks.vocabulary import Line, Playbook
from casino_sim.solitaire.rules import Rules


class Example(NamedTuple):
    position: dict[str, Any]
    text: str  # The same position, for a page without JavaScript.
    move: str


def _parting(rules: Rules, playbook: Playbook, line: Line, deal: int) -> tuple[View, str]:
    """Find the first position of a game in which leaving out this line would change the move."""
    without = Edit(line).applied_to(playbook)
    game = Game.from_deal(deal, rules)
    while (move := consult(playbook, game.view)[0]) == consult(without, game.view)[0]:
        game.play(move)
    return game.view, move


def example_of(task: tuple[Line, Sequence[int]], rules: Rules, playbook: Playbook) -> Example:
    """Find the example with the fewest cards showing.

    `task` is a line, with some deals on which it matters.
    """
    line, deals = task
    found = (_parting(rules, playbook, line, deal) for deal in deals)
    view, move = min(found, key=lambda each: each[0].cards_placed + sum(map(len, each[0].piles)))
    position = position_seen(view)
    # A line may speak of the card under the waste's top one.
    position["waste"]["seen"] = list(map(str, view.waste[-max(rules.draw, 2) :]))
    return Example(position, str(view), move)


def use_examples() -> None:
    game = Game.from_deal(0)
    game.play(consult((), game.view)[0])
