"""What a run found, in a sentence and a few figures."""

from casino_sim.report.document import Headline
from casino_sim.report.pages.run_cash import ruin_headline
from casino_sim.report.pages.run_games import best_game
from casino_sim.report.wording import INTERVALS, counted, listed, nights_counted, terms
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT, TREND, WALKED_OUT, nights_at_each_end
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import DOLLARS
from casino_sim.stats.verdicts import Verdict, judge

_TYPES_NAMED = 3
_OUTCOMES = {Verdict.BETTER: "beats", Verdict.WORSE: "loses to"}


def seasons_run(settings: Settings) -> str:
    return f"{counted(settings.replications, 'season')} of {counted(settings.nights, 'night')}"


def terms_of_game(game: HouseGame | OneGame) -> str:
    return f"{terms(game.paytable)}, under {game.rules} rules"


def terms_of(settings: Settings) -> str:
    first, *others = games = settings.games_played
    if others:
        return f"the terms of {len(games)} games ({listed(game.name for game in games)})"
    return terms_of_game(first)


def basis(settings: Settings) -> str:
    return (
        f"From {seasons_run(settings)} (seed {settings.seed}) at {terms_of(settings)}."
        f"{nights_counted(settings)} {INTERVALS}"
    )


def profit_in_words(summary: Summary) -> str:
    profit = summary[PROFIT]
    verdict = judge(summary[PROFIT])
    gains = (profit.mean or 0) >= 0
    amount = f"{DOLLARS.show(profit if gains else profit.scaled(-1), 0)} a night"
    if profit.low == profit.high == 0:
        return "The house neither makes nor loses money."
    if verdict is Verdict.CANNOT_TELL:
        return f"In this one season the house {'made' if gains else 'lost'} {amount}."
    if verdict is Verdict.TIE:
        return f"The house cannot be told from breaking even, at {DOLLARS.show(profit, 0)} a night."
    return f"The house {'makes' if gains else 'loses'} {amount}."


def _types(summary: Summary) -> str:
    if not summary.decks_sold:
        return "It sells no decks."
    if len(summary.gamblers) == 1:
        verb = _OUTCOMES.get(judge(summary[HOUSE_EDGE]))
        return f"It {verb} its gamblers." if verb else ""  # Their name may be "all", or a letter.
    clauses = []
    for verdict, verb in _OUTCOMES.items():
        names = [
            name if name.lower().startswith("the ") else f"the {name}"
            for name, edge in summary.by_type(HOUSE_EDGE).items()
            if judge(edge) is verdict
        ]
        if len(names) > _TYPES_NAMED:
            clauses.append(f"{verb} {len(names)} types of gambler")
        elif names:
            clauses.append(f"{verb} {listed(names)}")
    return f"It {', but '.join(clauses)}." if clauses else ""


def _trend(summary: Summary) -> str:
    early, late, change = (summary[metric] for metric in TREND)
    if not judge(change).is_clear:
        return ""
    way = "grows" if judge(change) is Verdict.BETTER else "decays"
    span = counted(nights_at_each_end(summary.settings), "night").removeprefix("1 ")
    return (
        f"Its profit {way}, from {DOLLARS.show(early)} a night in the season's first {span} "
        f"to {DOLLARS.show(late)} in its last."
    )


def verdict(summary: Summary) -> str:
    sentences = (profit_in_words(summary), _types(summary), best_game(summary), _trend(summary))
    return " ".join(filter(None, sentences))


def headlines(summary: Summary) -> list[Headline]:
    usual = [
        Headline(label, metric.unit.show(summary[metric]))
        for metric, label in (
            (PROFIT, PROFIT.heading),
            (HOUSE_EDGE, HOUSE_EDGE.heading),
            (WALKED_OUT, WALKED_OUT.row),
        )
    ]
    return [*usual, ruin_headline(summary)]
