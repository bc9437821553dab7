"""The one kernel that plays every playbook, and so `greedy`, `casual` and `tips` too."""

from casino_sim.solitaire.engine import flow, splitmix
from casino_sim.solitaire.engine.bits import lowest
from casino_sim.solitaire.engine.compiled import entry, kernel, kernel_apart
from casino_sim.solitaire.engine.dealer import move_name
from casino_sim.solitaire.engine.state import PLAYING, RESIGN_CODE, Buffer, CardTable, GameState
from casino_sim.solitaire.game import View, record_of_view
from casino_sim.solitaire.playbooks import moves
from casino_sim.solitaire.playbooks.conditions import meeting
from casino_sim.solitaire.playbooks.moves import CodedLine, Options
from casino_sim.solitaire.playbooks.vocabulary import Line, Playbook
from casino_sim.solitaire.rules import RESIGN


@kernel
def allowed_by(line: CodedLine, game: GameState, options: Options) -> int:
    """Return the cards that a line allows to move."""
    cards = moves.named_by(line, options)
    conditions = line.when | line.unless
    while cards and conditions:
        condition = lowest(conditions)
        meeting_it = meeting(game, condition)
        cards &= meeting_it if line.when >> condition & 1 else ~meeting_it
        conditions &= conditions - 1
    return cards


@kernel
def next_move(game: GameState, lines: Buffer, sees_tableau: bool) -> tuple[int, int]:
    """Return a playbook's move, and the index of the line that gives it.

    The index is past the last line if the move is a turn, the choice of a base, or to stop.
    """
    if flow.is_choosing(game):
        return flow.first_offer(game), len(lines)
    options = moves.options_of(game, sees_tableau)
    for index in range(len(lines) if moves.movable(options) else 0):
        cards = allowed_by(lines[index], game, options)
        if cards:
            return moves.move_for(game, lines[index], options, cards), index
    return flow.turn_or_resign(game), len(lines)


@kernel_apart
def play_out(table: CardTable, lines: Buffer, attention: float) -> tuple[int, int]:
    """Finish the game. `attention` is the chance, at each decision, of seeing tableau moves."""
    while table.game.ending == PLAYING:
        sees_tableau = attention >= 1.0 or splitmix.happens(table.luck, attention)
        flow.make_move(table, next_move(table.game, lines, sees_tableau)[0])
    return flow.outcome(table.game)


@entry
def play_by_book(
    tables: Buffer, number: int, shuffled: bool, lines: Buffer, attention: float
) -> tuple[int, int]:
    flow.deal(tables[0], number, shuffled)
    return play_out(tables[0], lines, attention)


@entry
def _consult(games: Buffer, lines: Buffer) -> tuple[int, int]:
    return next_move(games[0], lines, True)


def consult(playbook: Playbook, view: View) -> tuple[str, Line | None]:
    """Return a playbook's move, or RESIGN, and the line that gives it if one does."""
    seen = record_of_view(view)
    move, index = _consult(seen, moves.coded(playbook))
    name = RESIGN if move == RESIGN_CODE else move_name(move, int(seen[0]["layout"]["base"]))
    return name, playbook[index] if index < len(playbook) else None
