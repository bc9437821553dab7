"""The report of `solve`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from casino_sim.plugins.game_records import record_of
from casino_sim.report.charts.games import cards_placed
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.games import GAMES_ON_A_PAGE, NOTATION, board_section, for_board
from casino_sim.report.pages.replay import moves_with_boards
from casino_sim.report.pages.run_verdict import terms_of_game
from casino_sim.report.wording import counted, deals_played
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.search.solver import Solution
from casino_sim.stats.units import MEAN_CARDS, NOTHING, PERCENT, Unit
from casino_sim.studies.solve import Bounds, Solved

_DEALS_NAMED = 5
_VERDICTS = {"won": "Can be won", "lost": "Cannot be won", "unknown": "Not settled"}


def _one_verdict(solved: Solved, solution: Solution) -> str:
    if solution.verdict == "won":
        return f"This deal can be won; the line below takes {len(solution.line.moves)} moves."
    opening = "This deal cannot be won" if solution.verdict == "lost" else "The budget ran out"
    if solved.goal == "cards" and solution.proven:
        return f"{opening}; the most that can be placed is {counted(solution.line.cards, 'card')}."
    if solved.goal != "cards":  # That search stops once a win is ruled out, so its line is poor.
        return f"{opening}. To find the most cards that can be placed, make the goal cards."
    return f"{opening}; the best line found places {counted(solution.line.cards, 'card')}."


def _between(bounds: Bounds, unit: Unit) -> str:
    exact = bounds.at_least == bounds.at_most
    return unit(bounds.at_least) if exact else unit.range(bounds.at_least, bounds.at_most)


def _bounds_table(solved: Solved) -> Table:
    def row(name: str, bounds: Bounds, unit: Unit) -> list[str]:
        sampled = NOTHING if bounds.low is None else unit.range(bounds.low, bounds.high)
        return [name, _between(bounds, unit), sampled]

    rows = [row("Can be won", solved.winnable, Unit(2, suffix="%", scale=100))]
    if solved.most_cards and solved.house_edge_floor:
        floor = solved.house_edge_floor
        rows += [
            row("Most cards, mean", solved.most_cards, MEAN_CARDS),
            ["Least house edge", PERCENT(floor.mean), PERCENT.show(floor)],
        ]
    floor_note = "No strategy gets below that edge; unproven deals count at the top payout."
    header = ["Figure", "These deals", "All deals (95%)"]
    return Table("", header, rows, footnote=floor_note if solved.house_edge_floor else "")


def _notes(solved: Solved) -> list[str]:
    notes = []
    if solved.unproven:
        named = ", ".join(map(str, solved.unproven_deals[:_DEALS_NAMED]))
        more = " and more" if solved.unproven > _DEALS_NAMED else ""
        notes.append(f"{solved.unproven:,} not proven ({named}{more}); a higher budget may do it.")
    return notes


def _transcript(
    solutions: list[tuple[Deal, Solution]], rules: Rules, boards: bool
) -> Iterator[str]:
    if boards or len(solutions) == 1:
        yield NOTATION
    for _, solution in solutions if boards else []:
        yield f"\nDeck: {solution.line.deck}"
        yield from moves_with_boards(solution.line, rules)
    if len(solutions) == 1:
        yield f"\nMoves: {' '.join(solutions[0][1].line.moves) or 'none'}"


def _for_boards(solutions: list[tuple[Deal, Solution]], one_game: OneGame) -> list[dict[str, Any]]:
    paytable = one_game.paytable
    lines = [solution.line for _, solution in solutions[:GAMES_ON_A_PAGE]]
    return [
        for_board(record_of(line, one_game.rules), paytable.deck_price, paytable.pays[line.cards])
        | {"name": f"Deck {number}"}
        for number, line in enumerate(lines, 1)
    ]


def document(solved: Solved, one_game: OneGame, boards: bool) -> Document:
    solutions = solved.solutions
    games = solved.games
    counts = {"won": solved.won, "lost": solved.lost, "unknown": solved.unknown}
    sections = []
    if len(games) > 1:
        rows = [
            [str(number), game["verdict"], str(game["cards"]), "yes" if game["proven"] else "no"]
            for number, game in enumerate(games, 1)
        ]
        each = Table("", ["Deck", "Verdict", "Cards placed", "Proven"], rows, labels=2)
        sections.append(Section("Deck by deck", "The best line found for each.", tables=[each]))
    if len(games) == 1:
        verdict = _one_verdict(solved, solutions[0][1])
    else:
        tally = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        verdict = (
            f"With every card known, {_between(solved.winnable, PERCENT)} can be won: {tally}."
        )
        lead = "No player can do better. A range allows for the deals that were not settled."
        sections.insert(0, Section("The limit of skill", lead, tables=[_bounds_table(solved)]))
    if games:
        lines = partial(_for_boards, solutions, one_game)
        sections.append(board_section(one_game.rules, len(games), lines, "solve.csv"))
    sought = "a win" if solved.goal == "win" else "the most cards"
    which = deals_played(solved.deals, solved.first_deal)
    title = "Most cards that can be placed" if solved.goal == "cards" else "Cards in the line found"
    chart = partial(cards_placed, {"solver": solved.histogram}, title)
    return Document(
        title=f"{one_game.rules.game} with every card known",
        verdict=verdict,
        basis=f"From {which}, at {terms_of_game(one_game)}. Each search for {sought} held up to "
        f"{solved.budget:,} positions.",
        headlines=[
            Headline(_VERDICTS[name], f"{count:,}")
            for name, count in counts.items()
            if len(games) != 1
        ],
        lead_chart=None if len(games) == 1 else "cards",
        sections=sections,
        transcript=partial(_transcript, solutions, one_game.rules, boards),
        notes=_notes(solved),
        warnings=solved.warnings,
        pictures=[
            Picture(
                "solved_cards", {"cards": Chart(chart, "How far the search got with each deal.")}
            )
        ],
    )
