"""What the moves of a person's game are worth, on what they could know at the time.

A move's worth is the mean payout when it is made and `advantage` plays on, over guesses at the
unseen cards. Moves are picked on some guesses and measured on others, since the best of several
noisy figures flatters itself. Money is in dollars.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import Game, View, replaying
from casino_sim.solitaire.playbooks.files import best_shipped_for
from casino_sim.solitaire.playbooks.player import consult
from casino_sim.solitaire.playbooks.vocabulary import Line
from casino_sim.solitaire.rules import RESIGN, Rules
from casino_sim.solitaire.strategies.advice import Adviser
from casino_sim.stats.estimates import Counts, Estimate
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes, paired_lead
from casino_sim.stats.verdicts import Verdict, judge, widened

_WORK_FOR_A_HINT = 3_000_000  # Nodes searched. benchmarks/hints.py shows how long that takes.
_SHARE_FOR_PICKING = 0.3
_MOVES_SHOWN = 3
_HEATS = 3  # In a review, each with a hint's work, before the worst decisions are confirmed.
_DECISIONS_CONFIRMED = 4
_WORK_TO_CONFIRM = 3 * _WORK_FOR_A_HINT


class GameSoFar(NamedTuple):
    rules: Rules
    paytable: Paytable
    deal: Deal
    moves: Sequence[str]


class RatedMove(NamedTuple):
    move: str
    worth: Estimate
    behind: Estimate  # How much less it is worth than the hint's first move, on the same guesses.


class Hint(NamedTuple):
    rated: list[RatedMove]  # The move that is advised comes first.
    guesses: int
    reason: Line | None  # From the shipped playbook, if that makes the same move.


class CostlyDecision(NamedTuple):
    made: int  # The moves before it.
    move: str
    better: str
    cost: Estimate
    reason: Line | None


def _views(game: GameSoFar) -> tuple[list[View], Game]:
    """Return what the player saw after the deal and after each move, and the game as it stands."""
    views = []
    for played in replaying(Dealer(game.rules), game.deal, game.moves):
        views.append(played.view)
    return views, played


def _choices(game: Game) -> list[str]:
    """List the moves worth weighing. One space is as good as another."""
    face_down = game.view.face_down
    moves: dict[object, str] = {}
    for move in game.moves:
        is_bare = move.from_pile and not move.splits_pile and not face_down[move.from_pile - 1]
        if not (is_bare and move.target == "space"):
            moves.setdefault((move.card, "space") if move.target == "space" else move, str(move))
    return list(moves.values())


def _lead(first: Counts, second: Counts, view: View, paytable: Paytable) -> Estimate:
    """Estimate how much more one move is paid than another, from the cards on each guess."""
    dollars = np.divide(paytable.pays, 100)
    if len(view.unseen) <= 1:
        return Estimate.certain(float(dollars[first[0]] - dollars[second[0]]))
    dollars[: view.cards_placed] = dollars[view.cards_placed]  # Fewer can no longer be placed.
    joint = np.zeros((len(CARD_COUNTS),) * 2, np.int64)
    np.add.at(joint, (first, second), 1)
    return paired_lead(joint, dollars)


def _worth(move: str, cards: Counts, view: View, paytable: Paytable) -> Estimate:
    dollars = np.divide(paytable.pays, 100)
    if move == RESIGN or len(view.unseen) <= 1:
        return Estimate.certain(float(dollars[cards[0]]))
    histogram = np.bincount(cards, minlength=len(CARD_COUNTS))
    return Outcomes.alone(histogram, view.cards_placed).mean(dollars)


def _reason(move: str, view: View) -> Line | None:
    own, line = consult(best_shipped_for(view.rules), view)
    return line if own == move else None


def hint(game: GameSoFar, seed: int = 0) -> Hint:
    """Rate the best few moves. `advantage`'s own is advised, unless another is clearly better."""
    views, played = _views(game)
    view, paytable = views[-1], game.paytable
    adviser = Adviser(game.rules, paytable.pays, seed)
    own = adviser.own_moves(views, game.moves)[-1]
    others = [move for move in _choices(played) if move != own]
    work: float = _WORK_FOR_A_HINT
    if len(others) >= _MOVES_SHOWN:
        paid = np.take(paytable.pays, adviser.play_out(view, others, _SHARE_FOR_PICKING * work))
        best = np.argsort(-paid.mean(axis=0), kind="stable")[: _MOVES_SHOWN - 1]
        others = [others[place] for place in best]
        work -= _SHARE_FOR_PICKING * work
    placed = adviser.play_out(view, [own, *others], work)
    cards = dict(zip([own, *others], placed.T, strict=True))
    worths = {move: _worth(move, cards[move], view, paytable) for move in cards}
    order = sorted(cards, key=lambda move: -(worths[move].mean or 0))
    lead = widened(_lead(cards[order[0]], cards[own], view, paytable), len(placed), len(others))
    first = order[0] if judge(lead) is Verdict.BETTER else own
    rated = [
        RatedMove(move, worths[move], _lead(cards[first], cards[move], view, paytable))
        for move in dict.fromkeys([first, *order])
    ]
    return Hint(rated, len(placed), _reason(first, view))


def costly_decisions(game: GameSoFar) -> list[CostlyDecision]:
    """Find the moves of a finished game that are shown to have cost money, the worst first.

    Each move that `advantage` would not have made is played out beside the one that it would.
    Those that seem to cost most go on to more guesses, and the last few are measured afresh.
    """
    views = _views(game)[0][: len(game.moves)]
    paytable = game.paytable
    adviser = Adviser(game.rules, paytable.pays)
    own = adviser.own_moves(views, game.moves)
    doubtful = [made for made, move in enumerate(game.moves) if move != own[made]]

    def play_out(made: int, work: float) -> Counts:
        return adviser.play_out(views[made], [own[made], game.moves[made]], work / len(doubtful))

    gaps: dict[int, list[float]] = {made: [] for made in doubtful}
    for heats_left in range(_HEATS, 0, -1):
        if len(doubtful) > _DECISIONS_CONFIRMED:
            for made in doubtful:
                paid = np.take(paytable.pays, play_out(made, _WORK_FOR_A_HINT))
                gaps[made] += (paid[:, 0] - paid[:, 1]).tolist()
            going_on = len(doubtful) * (_DECISIONS_CONFIRMED / len(doubtful)) ** (1 / heats_left)
            doubtful = sorted(doubtful, key=lambda made: -np.mean(gaps[made]))[: round(going_on)]
    found = []
    for made in doubtful:
        cards = play_out(made, _WORK_TO_CONFIRM)
        cost = _lead(cards[:, 0], cards[:, 1], views[made], paytable)
        if judge(widened(cost, len(cards), len(doubtful))) is Verdict.BETTER:
            reason = _reason(own[made], views[made])
            found.append(CostlyDecision(made, game.moves[made], own[made], cost, reason))
    return sorted(found, key=lambda decision: -(decision.cost.mean or 0))
