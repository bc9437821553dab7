"""The report of `price`."""

from functools import partial

import numpy as np

from casino_sim.basics import limits
from casino_sim.basics.shell import command_line
from casino_sim.report import wording
from casino_sim.report.charts.games import edge_by_price
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.wording import counted
from casino_sim.scenario.loading.python_values import as_text
from casino_sim.scenario.schema.games import key_of
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.units import CENTS, DOLLARS, PERCENT
from casino_sim.studies.price.goal import Obstacle
from casino_sim.studies.price.study import Price, TypePrice

_LEVER_NAMES = {
    "per_card": "payout per card",
    "table": "payout in the first band",
    "jackpot": "jackpot",
    "deck_price": "deck price",
}


def _why_no_effect(price: Price) -> str:
    if price.goal.lever != "jackpot":
        return (
            "no game ended in a band" if price.goal.lever == "table" else "no game was paid by it"
        )
    stops_short = price.answer.payouts.paytable.gain_from_stopping_short
    return "no game was won while 51 cards paid more" if stops_short else "no game was won"


def _reason(price: Price, lever: str) -> str | None:
    is_price = price.goal.lever == "deck_price"
    match price.obstacle:
        case Obstacle.NO_EFFECT:
            return f"{_why_no_effect(price)}, so the {lever} has no effect on the edge"
        case Obstacle.UNDER_THE_LEAST | Obstacle.OVER_THE_LIMIT if price.goal.edge >= 1:
            return "the house cannot keep all that it takes while the game pays anything"
        case Obstacle.UNDER_THE_LEAST if is_price:
            return "the game pays so little that even a one-cent deck leaves a higher edge"
        case Obstacle.UNDER_THE_LEAST:
            return f"the {'cards' if lever == 'jackpot' else 'other prizes'} alone pay too much"
        case Obstacle.OVER_THE_LIMIT:
            return f"the {lever} would be over the limit of ${limits.DOLLARS:,}"
        case Obstacle.BETWEEN_CENTS:
            sides = sorted([price.cents, price.cents + (-1 if is_price else 1)])
            edges = (
                f"{CENTS(x / 100)} gives {PERCENT(price.rounds[x].house_edge.mean)}" for x in sides
            )
            return f"it lies between two whole cents, since {' and '.join(edges)}"
        case Obstacle.PRICED_OUT if is_price:
            return "at a higher price nobody can afford a deck, or cares to"
        case Obstacle.PRICED_OUT:
            return "when it pays less nobody comes"
        case Obstacle.UNSETTLED:
            what = "the mix of decks" if price.summary else "its play"
            return f"{what} shifts too sharply near it for the search to settle"
    return None


def _verdict(price: Price, lever: str) -> str:
    edge = PERCENT.show(price.answer.house_edge)
    result = f"{lever} of {CENTS(price.cents / 100)}, which gives an edge of {edge}"
    wanted = f"an edge of {PERCENT(price.goal.edge)} against {price.against}"
    if reason := _reason(price, lever):
        nearest = (
            "nearest that keeps as much" if price.obstacle is Obstacle.BETWEEN_CENTS else "nearest"
        )
        return f"No {lever} gives {wanted}: {reason}. The {nearest} is a {result}."
    return f"For {wanted}, set a {result}."


def _chart(price: Price, lever: str) -> Chart:
    payouts, games, edge, _ = price.answer
    widest = 2 * max(*price.rounds, 5)
    least = max(price.cents // 2, 1) if price.goal.least else 0
    cents = sorted({round(value) for value in np.linspace(least, widest, 40)})
    played = {name: own for name, own in price.games_by_type.items() if own.deals}
    lines = {price.against: games} | (played if len(played) > 1 else {})
    edges = {
        name: [price.goal.edge_on(own, payouts, value) for value in cents]
        for name, own in lines.items()
    }
    values = [value / 100 for value in cents]
    found = (price.cents / 100, edge.mean or 0)
    return Chart(
        partial(edge_by_price, lever, values, edges, price.goal.edge, found),
        f"The edge at each {lever}, with 95% intervals, on the games played at the answer.",
    )


def _break_even(kind: TypePrice) -> str:
    if kind.break_even.mean is None:
        return "not known" if kind.plays_for_the_table else "none"
    return CENTS.show(kind.break_even)


def _types_table(price: Price, lever: str) -> Table:
    rows = [
        [
            name,
            f"{kind.decks:,}",
            PERCENT.show(kind.house_edge),
            _break_even(kind),
        ]
        for name, kind in price.types.items()
    ]
    return Table("", ["Against", "Decks played", "House edge", f"Break-even {lever}"], rows)


def _settings(price: Price) -> str:
    """Write the lever's amount, or that of each of its tiers.

    A game that is a multiple of another needs payouts of its own before one of them can differ.
    """
    if price.is_at_a_stake:
        own = as_text(price.answer.payouts.model_dump())
        return command_line([f"games.{price.game}.stake=1", f"games.{price.game}.payouts={own}"])
    return " ".join(
        f"{key_of(price.game, 'payouts')}.{lever}={cents / 100:.2f}"
        for lever, cents in price.answer.payouts.paytable.levers.items()
        if lever.partition(".")[0] == price.goal.lever
    )


def document(price: Price) -> Document:
    lever = _LEVER_NAMES[price.goal.lever]
    run = price.summary
    notes = []
    if price.value_interval.low is not None:
        span = CENTS.range(price.value_interval.low, price.value_interval.high)
        notes.append(f"The {lever} that gives exactly that edge is {span}, at 95% confidence.")
    if price.goal.lever == "table":
        notes.append("The other bands keep their proportions to it, and the jackpot stays.")
    if run:
        notes.append(
            f"The edge is from a full simulation at that value, one of {len(price.rounds)} made, "
            f"since payouts shift the mix of decks. To repeat it, run with {_settings(price)}"
        )
    if responding := [name for name, kind in price.types.items() if kind.plays_for_the_table]:
        notes.append(
            f"The play of {wording.listed(responding)} changes with the paytable, so only the edge "
            "at the answer is known. To break even against such a player, price against that "
            "strategy for an edge of 0."
        )
    decks = counted(sum(kind.decks for kind in price.types.values()), "deck")
    terms = wording.terms(price.answer.payouts.paytable)
    paytable = price.answer.payouts.paytable
    remark = wording.nights_counted(run.settings) if run else wording.what_is_fed(paytable)
    lead = f"The edge at this {lever}, and the {lever} at which the house would break even."
    sections = [Section("Against each player", lead, tables=[_types_table(price, lever)])]
    return Document(
        title=f"Pricing the {lever}",
        verdict=_verdict(price, lever),
        basis=f"From {decks} at {terms}, under {price.rules} rules.{remark} {wording.INTERVALS}",
        said={"reason": _reason(price, lever)},
        headlines=[
            Headline(lever.capitalize(), CENTS.show(price.value_interval)),
            Headline("House edge", PERCENT.show(price.answer.house_edge)),
            *([Headline("Profit per night", DOLLARS.show(run[PROFIT]))] if run else []),
        ],
        lead_chart="price",
        sections=sections + ([assumptions(run.settings)] if run else []),
        notes=notes,
        warnings=price.warnings,
        pictures=[Picture("price", {"price": _chart(price, lever)})],
    )
