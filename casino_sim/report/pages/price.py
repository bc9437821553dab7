"""The report of `price`."""

from functools import partial

import numpy as np

from casino_sim.report import wording
from casino_sim.report.charts.games import edge_by_price
from casino_sim.report.document import (
    Chart,
    Document,
    Headline,
    Picture,
    Section,
    Table,
    flat,
    summary_of,
)
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.wording import counted
from casino_sim.stats.metrics import (
    PROFIT,
)
from casino_sim.stats.units import CENTS, DOLLARS, PERCENT
from casino_sim.studies.price import LEVER_NAMES, Price, TypePrice


def _verdict(price: Price, lever: str) -> str:
    result = (
        f"{lever} of {CENTS(price.value)}, which gives an edge of {PERCENT.show(price.house_edge)}"
    )
    wanted = f"an edge of {PERCENT(price.goal.edge)} against {price.against}"
    if price.reason:
        return f"No {lever} gives {wanted}: {price.reason}. The nearest is a {result}."
    return f"For {wanted}, set a {result}."


def _chart(price: Price, lever: str) -> Chart:
    answer = round(price.value * 100)
    widest = 2 * max(answer, *(round(trial.value * 100) for trial in price.trials), 50)
    least = max(answer // 2, 1) if price.goal.lever == "deck_price" else 0
    cents = sorted({round(value) for value in np.linspace(least, widest, 40)})
    played = {name: games for name, games in price.games_by_type.items() if games.decks_in_all}
    lines = {price.against: price.games} | (played if len(played) > 1 else {})
    edges = {
        name: [games.edge(price.terms_at(value)) for value in cents]
        for name, games in lines.items()
    }
    values = [value / 100 for value in cents]
    found = (price.value, price.house_edge.mean or 0)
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
    """The lever's amount, or that of each of its tiers."""
    return " ".join(
        f"payouts.{lever}={cents / 100:.2f}"
        for lever, cents in price.payouts.paytable.levers.items()
        if lever.partition(".")[0] == price.goal.lever
    )


def document(price: Price) -> Document:
    lever = LEVER_NAMES[price.goal.lever]
    run = price.summary
    notes = []
    if price.value_interval.low is not None:
        span = CENTS.range(price.value_interval.low, price.value_interval.high)
        notes.append(f"The {lever} that gives exactly that edge is {span}, at 95% confidence.")
    if price.goal.lever == "table":
        notes.append("The other bands keep their proportions to it, and the jackpot stays.")
    if run:
        notes.append(
            f"The edge is from a full simulation at that value, one of {len(price.trials)} made, "
            f"since payouts shift the mix of decks. To repeat it, run with {_settings(price)}"
        )
    if responding := [name for name, kind in price.types.items() if kind.plays_for_the_table]:
        notes.append(
            f"The play of {wording.listed(responding)} changes with the paytable, so only the edge "
            "at the answer is known. To break even against such a player, price against that "
            "strategy for an edge of 0."
        )
    decks = counted(sum(kind.decks for kind in price.types.values()), "deck")
    terms = wording.terms(price.payouts.paytable)
    lead = f"The edge at this {lever}, and the {lever} at which the house would break even."
    sections = [Section("Against each player", lead, tables=[_types_table(price, lever)])]
    return Document(
        command="price",
        title=f"Pricing the {lever}",
        verdict=_verdict(price, lever),
        basis=f"From {decks} at {terms}, under {price.rules} rules. {wording.INTERVALS}",
        summary=summary_of(
            {
                "value": price.value,
                "value_interval": price.value_interval,
                "house_edge": price.house_edge,
                "house_edge_stopping_short": price.house_edge_stopping_short,
                "payouts": price.payouts.model_dump(),
                "adjust": price.goal.lever,
                "wanted_edge": price.goal.edge,
                "reached": price.reason is None,
                "reason": price.reason,
                "types": price.types,
                "trials": price.trials,
                "summary": run and summary_of(run),
                "warnings": price.warnings,
            }
        ),
        headlines=[
            Headline(lever.capitalize(), CENTS.show(price.value_interval)),
            Headline("House edge", PERCENT.show(price.house_edge)),
            *([Headline("Profit per night", DOLLARS.show(run[PROFIT]))] if run else []),
        ],
        lead_chart="price",
        sections=sections + ([assumptions(run.settings)] if run else []),
        notes=notes,
        warnings=price.warnings,
        pictures=[Picture("price", {"price": _chart(price, lever)})],
        data={"price": lambda: ({"type": name} | flat(kind) for name, kind in price.types.items())},
    )
