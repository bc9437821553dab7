"""What a run says of a floor with several games: which earns most, and what each puts at risk."""

from dataclasses import replace

from casino_sim.report.document import Section, Table
from casino_sim.report.pages.run_cash import MARK, bankroll_cell, has_mark
from casino_sim.report.wording import listed, money
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.breakdown import GAME_METRICS, HOUSE_WIN, WIN_PER_HOUR
from casino_sim.stats.cash import SHARES_SURVIVED, Cash, Risk
from casino_sim.stats.estimates import difference_of
from casino_sim.stats.falls import habit_in_words
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import BANKROLL, DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.compare import pairs_among

_SHARE = SHARES_SURVIVED[0]
_GAMES_NAMED = 2  # In the verdict.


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


def _risk(cash: Cash, settings: Settings) -> Risk:
    return cash.risk(settings.house.withdraw_every_nights)


class GamesAndCash:
    """The cash that the floor needs, with every game and without each."""

    def __init__(self, results: RunResults, summary: Summary) -> None:
        self._summary = summary
        self._settings = settings = results.settings
        self._whole = _risk(results.cash, settings)
        self._without = {
            game.name: _risk(results.cash_without(game.name), settings)
            for game in settings.games_played
        }
        # One who chooses would take their money to another game, so a game's win is not its worth.
        chosen_between = {name for x in settings.present_types if x.plays[1:] for name in x.plays}
        self._apart = [name for name in self._without if name not in chosen_between]

    def _raises(self, game: str) -> bool | None:
        """Whether a game raises the cash needed or lowers it, or None if the intervals overlap."""
        needed, without = (x.needed[_SHARE].estimate for x in (self._whole, self._without[game]))
        for more, less in ((needed, without), (without, needed)):
            if less.high is not None and (more.low or 0) > less.high:
                return more is needed
        return None

    def _sentence(self, game: str) -> str:
        win = self._summary[HOUSE_WIN.of_game(game)]
        gains = (win.mean or 0) >= 0
        earns = (
            f"{'wins' if gains else 'loses'} {DOLLARS.show(win if gains else win.scaled(-1), 0)}"
        )
        needed, without = (
            BANKROLL.show(risk.needed[_SHARE].estimate)
            for risk in (self._whole, self._without[game])
        )
        effect = {
            True: f"{'but' if gains else 'and'} raises the cash needed from {without} to {needed}",
            False: f"and lowers the cash needed from {without} to {needed}",
            None: "with no clear effect on the cash needed",
        }
        return f"The game {game} {earns} a night, {effect[self._raises(game)]}."

    def for_verdict(self) -> list[str]:
        """Name the games whose win comes at the price of a larger bankroll."""
        return [self._sentence(game) for game in self._apart if self._raises(game)][:_GAMES_NAMED]

    def _table(self) -> Table:
        house = self._settings.house
        games = self._settings.games_played
        floors = {"With every game": (self._whole, games)} | {
            f"Without {name}": (risk, [game for game in games if game.name != name])
            for name, risk in self._without.items()
        }
        rows = [
            [
                name,
                PERCENT.show(risk.ruin.estimate),
                bankroll_cell(risk.needed[_SHARE].estimate, dealt),
            ]
            for name, (risk, dealt) in floors.items()
        ]
        footnote = "A game's decks are left out, but the costs stay and no seat is refilled."
        if self._settings.has_choosers:
            footnote += " Nor does anyone change games: for that, compare two scenarios."
        if has_mark(rows):
            footnote += f" {MARK} This could not pay the top award."
        return Table(
            f"The cash needed, {habit_in_words(house.withdraw_every_nights)}",
            [
                "Floor",
                f"Ruin, from {money(house.bankroll)}",
                f"Bankroll for {_SHARE:.0%} of seasons",
            ],
            rows,
            footnote=footnote,
        )

    def section(self) -> Section:
        worth = " ".join(map(self._sentence, self._apart))
        return Section(
            "The games",
            "All share the croupiers and the bankroll. So a game is worth what it earns in an hour "
            "of dealing, less the risk that it adds.",
            tables=[replace(_earnings(self._summary), footnote=worth), self._table()],
        )
