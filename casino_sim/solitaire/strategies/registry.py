"""The built-in strategies: all that the rest of the program knows of them.

Kernels are imported only when a player is made, so that reading a scenario does not load Numba.
"""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from casino_sim.basics import values
from casino_sim.solitaire.playbooks.files import shipped, tips_for
from casino_sim.solitaire.playbooks.vocabulary import Playbook
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies import CARDS_AND_A_WIN, Kernel


class Parameter(NamedTuple):
    default: Any
    read: Callable[[Any], Any]


class Cost(NamedTuple):
    """About how long a game takes, for sizing tasks and for the most deals that a study plays.

    The times are milliseconds with one pass, with a few, and with any number.
    """

    canfield: tuple[float, float, float]
    klondike: tuple[float, float, float]
    demand_deals: int  # In the sample behind demand. Stored scenarios' books depend on it.

    def under(self, rules: Rules) -> float:
        """Return the seconds that a game takes."""
        one, few, many = self.klondike if rules.face_down else self.canfield
        passes = math.inf if rules.passes == "unlimited" else rules.passes
        return (one if passes == 1 else few if passes <= _FEW_PASSES else many) / 1000

    @property
    def seconds(self) -> float:
        return self.under(Rules())


_FEW_PASSES = 5
PLAYBOOK_COST = Cost((0.005,) * 3, (0.005,) * 3, 200_000)


class BuiltIn(NamedTuple):
    """`make` takes the rules, the parameters and any `pays` it reads; `cost` the parameters."""

    summary: str
    make: Callable[..., Kernel]
    parameters: Mapping[str, Parameter] = {}
    cost: Callable[..., Cost] = lambda **_: PLAYBOOK_COST
    reads_paytable: bool = False

    def kernel(self, **parameters: Any) -> Callable[[Rules], Kernel]:
        """Leave the choice of kernel to the rules, so that only their game's is compiled."""
        return functools.partial(self.make, **parameters)


PLUGIN_COST = Cost((1, 1, 1), (1, 1, 1), 4000)
_ADVANTAGE_COSTS = {
    "low": Cost((0.03, 0.07, 0.5), (0.045, 0.06, 0.55), 2000),
    "medium": Cost((0.03, 1.2, 4), (1.6, 2.5, 17), 500),
    "high": Cost((3, 20, 70), (17, 22, 170), 100),
}
_EXPERT_COSTS = {
    "low": _ADVANTAGE_COSTS["low"]._replace(canfield=(0.1, 0.25, 0.4)),
    "medium": _ADVANTAGE_COSTS["medium"]._replace(canfield=(0.2, 0.5, 3)),
    "high": _ADVANTAGE_COSTS["high"]._replace(canfield=(3, 20, 80)),
}
_EFFORT = {"effort": Parameter("medium", lambda value: values.one_of(value, _EXPERT_COSTS))}


def by_book(playbook: Playbook, attention: float = 1) -> Kernel:
    from casino_sim.solitaire.playbooks import moves, player

    return player.play_by_book, (moves.coded(playbook), float(attention))


def _greedy(_rules: Rules, attention: float = 1) -> Kernel:
    return by_book(shipped("greedy"), attention)


def _tips(rules: Rules) -> Kernel:
    return by_book(tips_for(rules))


def _expert(rules: Rules, effort: str) -> Kernel:
    if rules.face_down:  # Here the network is far stronger than searches on guesses.
        return _advantage(rules, effort, CARDS_AND_A_WIN)
    from casino_sim.solitaire.strategies.expert import EFFORTS, new_workspace, play_expert

    return play_expert, new_workspace(EFFORTS[effort])


def _advantage(rules: Rules, effort: str, pays: tuple[int, ...]) -> Kernel:
    from casino_sim.solitaire.strategies import advantage

    return advantage.kernel(rules, effort, pays)


BUILT_IN = {
    "casual": BuiltIn(
        "greedy, but notices a move to the tableau only with probability `attention`",
        _greedy,
        {"attention": Parameter(0.12, values.fraction)},
    ),
    "greedy": BuiltIn("makes the first move on a fixed list, foundations first", _greedy),
    "tips": BuiltIn("follows the traditional advice for Canfield, or for Klondike", _tips),
    "expert": BuiltIn(
        "remembers, guesses the unseen cards and searches; `effort` is low, medium or high",
        _expert,
        _EFFORT,
        lambda effort: _EXPERT_COSTS[effort],
    ),
    "advantage": BuiltIn(
        "plays for the most money under the paytable in force; `effort` is low, medium or high",
        _advantage,
        _EFFORT,
        lambda effort: _ADVANTAGE_COSTS[effort],
        reads_paytable=True,
    ),
}
