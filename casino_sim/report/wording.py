"""Terms, counts, lists and differences in words."""

import re
from collections.abc import Mapping, Sequence

from casino_sim.basics.values import counted as counted
from casino_sim.basics.values import listed as listed
from casino_sim.basics.values import money as money
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import CENTS, DOLLARS, PERCENT, Unit
from casino_sim.stats.verdicts import Verdict

INTERVALS = "± and brackets are 95% intervals."
PAIRING = "which sharpens a difference as far as the two are alike."
_BANDS_NAMED = 10


# What a verdict on a difference in profit says of the one that is compared.
EARNINGS = {
    Verdict.BETTER: "earns more",
    Verdict.WORSE: "earns less",
    Verdict.TIE: "a tie",
    Verdict.CANNOT_TELL: "cannot tell",
}


def more_or_less(difference: Estimate, unit: Unit = DOLLARS) -> str:
    is_more = (difference.mean or 0) >= 0
    return (
        f"{unit.show(difference if is_more else difference.scaled(-1), 0)} "
        f"{'more' if is_more else 'less'}"
    )


def figures_so_far(figures: Mapping[str, Estimate]) -> str:
    """Word what a run or a search offers while it works, for a progress bar."""
    if payout := figures.get("mean_payout"):
        return f"{CENTS.show(payout)} a deck"
    profit, edge = figures["profit_per_night"], figures["house_edge"]
    return f"{DOLLARS.show(profit)} a night, edge {PERCENT.show(edge)}"


def capitalised(text: str) -> str:
    """Capitalise the first letter, and leave a user's own capitals alone."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def terms(paytable: Paytable) -> str:
    parts = [f"{money(paytable.deck_price)} a deck"]
    for card, cents in paytable.per_card[:1]:
        parts.append(f"{money(cents)} a card" + (f" from the {ordinal(card)}" if card > 1 else ""))
    parts += [f"{money(cents)} from the {ordinal(card)}" for card, cents in paytable.per_card[1:]]
    bands = [f"{money(cents)} from {counted(cards, 'card')}" for cards, cents in paytable.table]
    if len(bands) > _BANDS_NAMED:
        bands = [f"{len(bands)} bands ({bands[0]} up to {bands[-1]})"]
    parts += bands
    parts += [
        f"a bonus of {money(cents)} at {counted(card, 'card')}" for card, cents in paytable.bonus
    ]
    if not paytable.has_jackpot:
        return listed(parts)
    parts.append(f"a {money(paytable.jackpot)} jackpot")
    parts[-1] += " on top" if paytable.jackpot_adds_to_cards else ""
    if growth := paytable.contribution:
        amount = money(int(growth)) if growth.denominator == 1 else f"${float(growth) / 100:,.6g}"
        parts[-1] += f" that grows by {amount} a deck"
    return listed(parts)


def what_is_fed(paytable: Paytable) -> str:
    """Return a sentence on how a progressive jackpot counts in one player's return, if it does."""
    return " What a player adds to the jackpot counts as paid." if paytable.contribution else ""


def nights_counted(*points: Settings) -> str:
    """Return a sentence on which figures count closed nights, if the calendar has any."""
    closed = {settings.nights - settings.open_nights for settings in points}
    if closed == {0}:
        return ""
    nights = f"a season's {counted(max(closed), 'closed night')}"
    return (
        f" Money per night counts {nights if len(closed) == 1 else 'closed nights'} too. The "
        "chance of a losing night, and the figures of the floor, are of open nights."
    )


def deals_played(count: int, first: int | None) -> str:
    if first is None:
        return f"{counted(count, 'deck')} of your own"
    return f"{counted(count, 'deal')} from number {first}"


def gathered(warnings: Mapping[str, Sequence[str]]) -> list[str]:
    """Gather several runs' warnings. Those that differ only in their numbers are given once."""
    alike: dict[str, list[tuple[str, str]]] = {}
    for run, own in warnings.items():
        for warning in own:
            alike.setdefault(re.sub(r"-?\$?\d[\d,.]*", "", warning), []).append((run, warning))
    lines = []
    for (run, warning), *others in alike.values():
        everywhere = len(others) + 1 == len(warnings) and all(text == warning for _, text in others)
        more = f", and likewise for {counted(len(others), 'other')}" if others else ""
        lines.append(warning if everywhere else f"{warning} That is for {run}{more}.")
    return lines
