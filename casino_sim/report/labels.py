"""Scenario keys and their values, in words."""

import re
from typing import Any, NamedTuple

from casino_sim.basics.values import money
from casino_sim.report.wording import listed, setting


class _Term(NamedTuple):
    name: str  # With {0} for what the key's * stood for.
    unit: str = ""
    phrase: str = "the {name} at {value}"


_TERMS = {
    "rules": _Term("rules", "", "{value} rules"),
    "rules.preset": _Term("rules", "", "{value} rules"),
    "rules.passes": _Term("passes", "", "{value} passes"),
    "rules.draw": _Term("cards to a turn", "", "{value} cards to a turn"),
    "rules.piles": _Term("piles", "", "{value} piles"),
    "rules.reserve": _Term("cards in the reserve", "", "{value} cards in the reserve"),
    "rules.*": _Term("rule on {0}"),
    "payouts.deck_price": _Term("deck price", "$", "{value} a deck"),
    "payouts.per_card": _Term("payout per card", "$", "{value} a card"),
    "payouts.per_card.*": _Term("payout from card {0}", "$", "{value} a card from card {0}"),
    "payouts.bonus.*": _Term("bonus at {0} cards", "$", "a bonus of {value} at {0} cards"),
    "payouts.jackpot": _Term("jackpot", "$", "a {value} jackpot"),
    "payouts.progressive": _Term("jackpot's share of a deck", "%"),
    "house.bankroll": _Term("house's bankroll", "$", "a bankroll of {value}"),
    "house.opens": _Term("opening time", "", "opening at {value}"),
    "house.closes": _Term("closing time", "", "closing at {value}"),
    "house.overhead_per_night": _Term("overhead", "$", "an overhead of {value}"),
    "house.max_queue": _Term("longest queue", "", "a queue of at most {value}"),
    "house.bars": _Term("doorman"),
    "house.bars.net_win": _Term("doorman's limit on winnings", "$", "barring at {value} won"),
    "house.bars.jackpots": _Term("doorman's limit on jackpots", "", "barring at {value} jackpots"),
    "staff.croupiers": _Term("croupiers", "", "{value} croupiers"),
    "staff.wage_per_hour": _Term("hourly wage", "$", "a wage of {value} an hour"),
    "staff.shifts.*.croupiers": _Term(
        "croupiers on shift {0}", "", "{value} croupiers on shift {0}"
    ),
    "staff.shifts.*.from": _Term("start of shift {0}"),
    "staff.shifts.*.to": _Term("end of shift {0}"),
    "arrivals.per_hour": _Term("arrivals an hour", "", "{value} arrivals an hour"),
    "arrivals.per_hour.*": _Term("arrivals an hour from {0}"),
    "arrivals.scale": _Term("size of the crowd", "", "{value} times the crowd"),
    "pace.shuffle_seconds": _Term("seconds to shuffle"),
    "pace.move_seconds": _Term("seconds a move"),
    "demand.max_multiple": _Term("cap on demand"),
    "gamblers.*.share": _Term("{0}'s share"),
    "gamblers.*.strategy": _Term("{0}'s strategy"),
    "gamblers.*.strategy.*": _Term("{0}'s {1}"),
    "gamblers.*.bankroll": _Term("{0}'s bankroll", "$"),
    "gamblers.*.patience_minutes": _Term("{0}'s minutes of patience"),
    "gamblers.*.quit.max_decks": _Term("{0}'s limit on decks"),
    "gamblers.*.quit.max_minutes": _Term("{0}'s limit on minutes"),
    "gamblers.*.quit.stop_loss": _Term("{0}'s limit on losses", "$"),
    "gamblers.*.quit.win_goal": _Term("{0}'s goal in winnings", "$"),
    "gamblers.*.elasticity": _Term("{0}'s elasticity"),
    "gamblers.*.jackpot_appeal": _Term("jackpot's appeal to the {0}"),
    "gamblers.*.returns.after_gain": _Term("{0}'s returns after a gain", "%"),
    "gamblers.*.returns.after_loss": _Term("{0}'s returns after a loss", "%"),
    "gamblers.*.returns.after_walk_out": _Term("{0}'s returns after walking out", "%"),
    "gamblers.*.returns.nights_later": _Term("{0}'s nights between visits"),
    "gamblers.*.learns.*.after_decks": _Term("{0}'s decks before lesson {1}"),
    "nights": _Term("nights in a season", "", "{value} nights"),
    "replications": _Term("seasons", "", "{value} seasons"),
}
_PARTS_OF_AN_AMOUNT = {"mean": "mean", "sd": "spread", "low": "least", "high": "most"}
_SINGULARS = {"croupiers": "croupier", "passes": "pass", "jackpots": "jackpot", "nights": "night"}


def _term(key: str) -> _Term:
    """With its blanks filled in, but for the value."""
    if night := re.fullmatch(r"calendar\.([^.]+)\.(.+)", key, re.IGNORECASE):
        when = f" on night {night[1]}" if night[1].isdecimal() else f" on {night[1].title()}"
        usual = _term(night[2])
        return _Term(usual.name + when, usual.unit, usual.phrase + when)
    for pattern, term in _TERMS.items():
        if found := re.fullmatch(re.escape(pattern).replace(r"\*", "(.+?)"), key, re.IGNORECASE):
            blanks = list(found.groups())
            if "shifts" in pattern or "learns" in pattern:  # Keys count from 0; people, from 1.
                blanks[-1] = str(int(blanks[-1]) + 1)
            name = term.name.format(*blanks)
            return _Term(name, term.unit, term.phrase.format(*blanks, name=name, value="\0"))
    whole, _, part = key.rpartition(".")
    if whole and part in _PARTS_OF_AN_AMOUNT:
        name, unit, _ = _term(whole)
        name = f"{name} ({_PARTS_OF_AN_AMOUNT[part]})"
    else:
        name = re.sub("[._]", " ", key)
        unit = ""
    return _Term(name, unit, f"the {name} at \0")


def name_of(key: str) -> str:
    """As in "payout per card"."""
    return _term(key).name


def unit_of(key: str) -> str:
    """`$`, `%` or nothing."""
    return _term(key).unit


def value_of(key: str, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, dict) and "distribution" in value:
        if "mean" in value:
            return f"{value_of(key, value['mean'])} on average"
        return f"{value_of(key, value['low'])} to {value_of(key, value['high'])}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return setting(value)
    if unit_of(key) == "$":
        return money(round(100 * value))
    return f"{100 * value:.4g}%" if unit_of(key) == "%" else f"{value:,.12g}"


def phrase(key: str, value: Any) -> str:
    """As in "$5 a card" or "16 croupiers"."""
    if value is None:
        return f"no {name_of(key)}"
    text = _term(key).phrase.replace("\0", value_of(key, value))
    return re.sub(r"(?<![\d,.])1 (\w+)", lambda one: f"1 {_SINGULARS.get(one[1], one[1])}", text)


def phrases(settings: dict[str, Any]) -> str:
    return listed(phrase(key, value) for key, value in settings.items())
