"""The report of `par`: a sheet that could be printed and handed in."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from casino_sim.basics.shell import command_line
from casino_sim.report import wording
from casino_sim.report.charts.games import returns_by_skill
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.par_background import background
from casino_sim.report.wording import counted, money
from casino_sim.scenario.paytable import PayBand
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.par import BandReturn, PlayerSheet
from casino_sim.stats.units import CENTS, DOLLARS, FINE_PERCENT, PERCENT, WHOLE, Unit
from casino_sim.studies.par import Par, Safety

_BANDS_IN_TERMINAL = 15
_RATIO = Unit(2)


def _jackpot(level: Estimate) -> str:
    if level.mean is not None:
        return DOLLARS.show(level)
    return "not known" if level.low is None else f"over {DOLLARS(level.low)}"


def _lowest(level: Estimate | None) -> float:
    """Return the lowest jackpot at which a player may break even, by their interval."""
    return math.inf if level is None or level.low is None else level.low


def _from(level: Estimate | None) -> str:
    if (lowest := _lowest(level)) == math.inf:
        return "though these deals do not say from what level"
    return f"once it passes {DOLLARS(math.floor(lowest))}" if lowest >= 1 else "at any level"


def verdict_of(par: Par) -> str:
    ceiling = par.ceiling_break_even_jackpot
    if ceiling is None or par.verdict is Safety.BEATABLE:
        return _safety(par)
    first = min(par.players, key=lambda each: _lowest(each.break_even_jackpot))
    return (
        f"{_safety(par)} But a player gains from a jackpot that others have fed far enough. Of "
        f"these players, {first.name} may be the first to gain, {_from(first.break_even_jackpot)}. "
        f"One who sees every card may gain {_from(ceiling)}."
    )


def _safety(par: Par) -> str:
    ceiling = PERCENT.show(par.ceiling, 1)
    best = max(par.winners or par.players, key=lambda each: each.return_to_player.mean or 0)
    found = PERCENT.show(best.return_to_player, 1)
    if par.verdict is Safety.SAFE:
        safe = "Safe for the house as a whole" if par.one_game.payouts.progressive else "Safe"
        return (
            f"{safe}: even a player who sees every card gets back only {ceiling} of their stakes."
        )
    text = (
        f"Undecided: the best player found, {best.name}, gets back {found} of their stakes, and "
        f"one who sees every card {ceiling}."
    )
    if par.verdict is Safety.BEATABLE:
        text = f"Beatable: {best.name} gets back {found} of their stakes."
    if remedy := par.remedy:
        text += (
            f" To make it safe, raise the deck price to {CENTS(remedy.deck_price)}, or cut every "
            f"payout by {PERCENT(remedy.payout_cut, 0)}."
        )
    return text


def returns_chart(par: Par) -> Chart:
    players = sorted(par.players, key=lambda each: each.return_to_player.mean or 0)
    returns = [
        ("Giving up at once", Estimate.certain(par.least_return)),
        *((each.name, each.return_to_player) for each in players),
        ("Ceiling", par.ceiling),
    ]
    return Chart(
        partial(returns_by_skill, returns),
        "Past the line at 100%, the player beats the house. The best honest play lies between the "
        "best player found and the ceiling, who knows every card.",
    )


def cards_of(band: PayBand) -> str:
    return str(band.first) if band.first == band.last else f"{band.first} to {band.last}"


def _by_band(par: Par, title: str, cell: Callable[[BandReturn], str], *totals: str) -> Table:
    rows = [
        [cards_of(same[0].band), money(same[0].band.pays), *map(cell, same)]
        for same in zip(*(each.bands for each in par.players), strict=True)
    ]
    if totals and (share := par.one_game.payouts.progressive):
        rows.append(["Fed to the jackpot", "", *[FINE_PERCENT(share)] * len(totals)])
    return Table(
        title,
        ["Cards", "Pays", *(each.name for each in par.players)],
        rows + ([["All", "", *totals]] if totals else []),
        in_terminal=len(rows) <= _BANDS_IN_TERMINAL,
    )


def _top_award(sheet: PlayerSheet) -> str:
    odds = sheet.top_award_one_in
    return f"more than {WHOLE(odds.low)}" if odds.mean is None else WHOLE.show(odds)


def _by_player(par: Par) -> Table:
    figures: dict[str, Callable[[PlayerSheet], str]] = {
        "Return to player": lambda each: PERCENT.show(each.return_to_player),
        "Hit frequency": lambda each: PERCENT.show(each.hit_frequency),
        "Chance to profit": lambda each: PERCENT.show(each.chance_to_profit),
        "All 52: one deck in": _top_award,
        "Standard deviation": lambda each: _RATIO(each.sd_per_stake),
        "Volatility index": lambda each: _RATIO(each.volatility_index),
        "Deals played": lambda each: f"{each.deals:,}",
    }
    if par.one_game.payouts.progressive:
        figures["Break-even jackpot"] = lambda each: _jackpot(each.break_even_jackpot or Estimate())
    rows = [[name, *map(figure, par.players)] for name, figure in figures.items()]
    return Table("By player", ["Figure", *(each.name for each in par.players)], rows)


def _limits(par: Par) -> Table:
    rows = [
        [f"{same[0].decks:,}", *(PERCENT.range(each.low, each.high) for each in same)]
        for same in zip(*(each.limits for each in par.players), strict=True)
    ]
    title = f"The return in {100 * par.confidence:g}% of runs"
    return Table(title, ["Decks", *(each.name for each in par.players)], rows)


def sections(par: Par, command: Sequence[str]) -> Iterator[Section]:
    """Make the sections of the sheet. `command` repeats the study from the report's folder."""
    yield from background(par)
    totals = (FINE_PERCENT(each.return_to_player.mean) for each in par.players)
    yield Section(
        "The table, band by band",
        "A band's contribution is its chance times what it pays, as a share of the deck's price.",
        tables=[
            _by_band(par, "Chances", lambda band: FINE_PERCENT.show(band.chance)),
            _by_band(par, "Contributions", lambda band: FINE_PERCENT(band.contribution), *totals),
        ],
    )
    yield Section(
        "Hits and volatility",
        "A hit is a deck that pays anything. The standard deviation is that of one deck's payout, "
        f"in stakes, and the volatility index scales it to {100 * par.confidence:g}% confidence.",
        tables=[_by_player(par)],
    )
    yield Section(
        "Limits by number of decks",
        "These allow for luck, for rare awards and for the error in the chances above. So they "
        "differ from the usual return ± index / √decks.",
        tables=[_limits(par)],
    )
    yield Section(
        "How to repeat it",
        f"All met the same deals, from number {par.first_deal}, and the slow players' figures are "
        "corrected for the luck of those deals, by a fast player's games on them. "
        f"The ceiling is from {counted(par.ceiling_deals, 'deal')}; one that the solver left "
        "unproven counts at the most that it could pay. "
        "This sheet claims compliance with no regulation.",
        template="commands.html" if command else None,
        content=lambda: {
            "lead": "In the folder that holds this page, run:",
            "commands": [command_line(command)],
        },
    )


def basis_of(par: Par) -> str:
    terms = wording.terms(par.one_game.paytable)
    fed = wording.what_is_fed(par.one_game.paytable)
    return f"At {terms}, under {par.one_game.rules} rules.{fed} {wording.INTERVALS}"


def document(par: Par, command: Sequence[str]) -> Document:
    best = par.best_found
    return Document(
        title=f"PAR sheet: {par.one_game.title}",
        verdict=verdict_of(par),
        basis=basis_of(par),
        headlines=[
            Headline(f"Best return found ({best.name})", PERCENT.show(best.return_to_player)),
            Headline("Return at the ceiling", PERCENT.show(par.ceiling)),
            Headline(
                f"Return to {par.players[0].name}", PERCENT.show(par.players[0].return_to_player)
            ),
            Headline("Return on giving up at once", PERCENT(par.least_return)),
        ],
        lead_chart="returns",
        sections=list(sections(par, command)),
        transcript=lambda: [f"\nGiving up at once returns {PERCENT(par.least_return)}."],
        warnings=par.warnings,
        pictures=[Picture("par", {"returns": returns_chart(par)})],
    )
