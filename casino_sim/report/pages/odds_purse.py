"""The gambler's side of `odds`: the purse that each strategy needs, and how it fares."""

from collections.abc import Sequence
from functools import partial

from casino_sim.report.charts.games import gambler_results
from casino_sim.report.document import Chart, Picture, Section, Table
from casino_sim.stats.purse import DECKS, SHARE_WHO_LAST
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.studies.odds import Entrant

_CHARTED = 4


def purse_picture(entrants: Sequence[Entrant], with_rules: bool) -> Picture:
    """Chart the strategies that are paid best."""
    best_first = sorted(entrants, key=lambda each: -(each.sheet.return_to_player.mean or 0))
    names = list(dict.fromkeys(each.name for each in entrants))
    charts = {
        f"bankroll:{each.title(with_rules)}": Chart(
            partial(
                gambler_results,
                each.title(with_rules),
                names.index(each.name),
                each.sheet.histogram,
                [(cents - each.payouts.deck_price) / 100 for cents in each.payouts.paytable.pays],
            ),
            "What gamblers who never run short have won or lost, drawn from the games played.",
        )
        for each in best_first[:_CHARTED]
    }
    return Picture("gambler_bankroll", charts)


def purse_section(
    entrants: Sequence[Entrant], picture: Picture, with_rules: bool, in_terminal: bool
) -> Section:
    header = ["Strategy", *(f"{decks:,} decks" for decks in DECKS)]
    needed, ahead = [], []
    for each in entrants:
        purses = each.sheet.purse
        needed.append([each.title(with_rules), *(DOLLARS.show(x.needed) for x in purses)])
        ahead.append([each.title(with_rules), *(PERCENT.show(x.chance_ahead) for x in purses)])
    is_progressive = any(each.payouts.progressive for each in entrants)
    table = partial(Table, in_terminal=in_terminal)
    return Section(
        "The gambler's side",
        f"With the purse that is needed, {SHARE_WHO_LAST:.0%} of gamblers can buy every deck."
        + (" The jackpot is taken at its starting level." if is_progressive else ""),
        list(picture.charts),
        [
            table(f"The purse with which {SHARE_WHO_LAST:.0%} can buy every deck", header, needed),
            table("The chance of being ahead at the end", header, ahead),
        ],
    )
