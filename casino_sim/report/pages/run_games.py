"""What a run says of a floor with several games: which earns most, and what each puts at risk."""

from casino_sim.report.document import Section, Table
from casino_sim.report.pages.run_cash import MARK, bankroll_cell, has_mark
from casino_sim.report.wording import listed, money
from casino_sim.stats.breakdown import GAME_METRICS, WIN_PER_HOUR
from casino_sim.stats.cash import SHARES_SURVIVED
from casino_sim.stats.estimates import difference_of
from casino_sim.stats.falls import habit_in_words
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.compare import pairs_among

_SHARE = SHARES_SURVIVED[0]


def best_game(summary: Summary) -> str:
    """Say which game earns most for an hour of dealing, as far as the intervals show it."""
    by_game = summary.by_game(WIN_PER_HOUR)
    wins = {name: win for name, win in by_game.items() if win.half_width is not None}
    if len(wins) < 2:
        return ""
    best = max(wins, key=lambda name: wins[name].mean or 0)
    seasons = summary.settings.replications
    leads = {
        name: widened(difference_of(wins[best], win, 0), seasons, pairs_among(len(wins)))
        for name, win in wins.items()
        if name != best
    }
    level = [name for name, lead in leads.items() if judge(lead) is not Verdict.BETTER]
    win = DOLLARS.show(wins[best])
    if level:
        return f"For an hour of dealing, {best} earns {win}, in a tie with {listed(level)}."
    return f"For an hour of dealing, {best} earns most: {win}."


def _earnings(summary: Summary) -> Table:
    rows = [
        [
            game.name,
            money(game.paytable.deck_price),
            f"{summary.decks_by_game[game.name]:,}",
            *(each.unit.show(summary[each.of_game(game.name)]) for each in GAME_METRICS),
        ]
        for game in summary.settings.games_played
    ]
    figures = [metric.row or metric.heading for metric in GAME_METRICS]
    return Table("", ["Game", "A deck", "Decks", *figures], rows)


def _cash(results: RunResults) -> Table:
    house = results.settings.house
    games = results.settings.games_played
    floors = {"With every game": (results.cash, games)} | {
        f"Without {game.name}": (
            results.cash_without(game.name),
            [other for other in games if other != game],
        )
        for game in games
    }
    rows = []
    for name, (cash, dealt) in floors.items():
        risk = cash.risk(house.withdraw_every_nights)
        needed = bankroll_cell(risk.needed[_SHARE].estimate, dealt)
        rows.append([name, PERCENT.show(risk.ruin.estimate), needed])
    footnote = "A game's decks are left out, but the costs stay and no seat is refilled."
    if has_mark(rows):
        footnote += f" {MARK} This could not pay the top award."
    return Table(
        f"The cash needed, {habit_in_words(house.withdraw_every_nights)}",
        ["Floor", f"Ruin, from {money(house.bankroll)}", f"Bankroll for {_SHARE:.0%} of seasons"],
        rows,
        footnote=footnote,
    )


def games_section(results: RunResults, summary: Summary) -> Section:
    return Section(
        "The games",
        "All share the croupiers and the bankroll. So a game is worth what it earns in an hour of "
        "dealing, less the risk that it adds.",
        tables=[_earnings(summary), _cash(results)],
    )
