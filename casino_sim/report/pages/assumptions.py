"""What a result rests on: the scenario, in words."""

from collections.abc import Iterator
from typing import Any

from casino_sim.basics.values import clock_text, money
from casino_sim.plugins.spec import PluginSpec
from casino_sim.report.document import Section, Table
from casino_sim.report.labels import value_of
from casino_sim.report.pages.run_verdict import terms_of_game
from casino_sim.report.wording import capitalised, counted, listed
from casino_sim.scenario.quantities import ENDURANCE_MINUTES
from casino_sim.scenario.schema.choices import BarLimits, QuitLimits
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.falls import habit_in_words
from casino_sim.stats.units import PERCENT, Unit

LEAD = (
    "The cards are really played. The crowd, the hours and the costs are assumptions, and the "
    "intervals do not allow for their being wrong."
)
_NIGHTS_NAMED = 8


def _staff(settings: Settings) -> str:
    house = settings.house
    periods = [
        f"{counted(period.croupiers, 'croupier')} from {clock_text(house.opens + period.start)} "
        f"to {clock_text(house.opens + period.end)}"
        for period in settings.staff.roster(house)
    ]
    rule = settings.staff.breaks.rule
    breaks = f", resting for {counted(rule.minutes, 'minute')} after every {rule.every:,}"
    wage = f"at {money(settings.staff.wage_per_hour)} an hour"
    return f"{listed(periods or ['nobody'])}, {wage}{breaks if rule.minutes else ''}"


def _calendar(settings: Settings, is_open: bool) -> str:
    nights = [
        f"night {key}" if isinstance(key, int) else key.title()
        for key, own in settings.calendar.items()
        if bool(own) == is_open
    ]
    if len(nights) > _NIGHTS_NAMED:
        nights[_NIGHTS_NAMED:] = [f"{len(nights) - _NIGHTS_NAMED:,} more"]
    return listed(nights) if nights else ""


def _doorman(bars: BarLimits | PluginSpec) -> str:
    if isinstance(bars, PluginSpec):
        return f"the plug-in {bars.short_name}"
    limits = [
        bars.net_win is not None and f"{money(bars.net_win)} won",
        bars.jackpots is not None and counted(bars.jackpots, "jackpot"),
    ]
    return f"bars a gambler at {' or '.join(limit for limit in limits if limit)}"


def _house(settings: Settings) -> Table:
    house = settings.house
    pace = settings.pace.model_dump()
    shuffle, move = (value_of("", pace[key]) for key in ("shuffle_seconds", "move_seconds"))
    hours = f"between {clock_text(house.opens)} and {clock_text(house.closes)}"
    if house.never_closes:
        hours = f"which is the 24 hours from {clock_text(house.opens)}"
    newcomers = settings.arrivals_a_night * settings.nights / max(settings.open_nights, 1)
    rows = {
        f"Terms of {game.name}" if settings.games else "Terms": terms_of_game(game)
        for game in settings.games_played
    } | {
        "Money": f"a bankroll of {money(house.bankroll)}, "
        f"{habit_in_words(house.withdraw_every_nights)}, and overhead of "
        f"{money(house.overhead_per_night)} a night",
        "Staff": _staff(settings),
        "Tables": "one for each croupier" if house.tables is None else f"{house.tables:,}",
        "Crowd": f"{Unit(1)(newcomers)} newcomers on an average open night, {hours}, at the "
        "usual terms",
        "Queue": "of any length" if house.max_queue is None else f"of at most {house.max_queue:,}",
        "Pace": f"seconds to shuffle: {shuffle}; seconds a move: {move}",
    }
    for name, is_open in (("Nights that differ", True), ("Closed", False)):
        if nights := _calendar(settings, is_open):
            rows[name] = nights
    if settings.has_doorman:
        rows["Doorman"] = _doorman(house.bars)
    lines = [[name, capitalised(text)] for name, text in rows.items()]
    return Table("The house", ["", ""], lines, labels=2, in_terminal=False)


def _after(amount: Any, noun: str) -> str:
    """Word a limit, as in "after 12 decks" or "after 1 to 30 decks"."""
    figure, average, _ = value_of("", amount).partition(" on average")
    return f"after {figure} {noun}{'' if amount == 1 else 's'}{average}"


def _leaves(rule: QuitLimits | PluginSpec, never_closes: bool) -> str:
    endurance = never_closes and f"after {ENDURANCE_MINUTES // 60} hours"
    limits: list[str | bool]
    if isinstance(rule, PluginSpec):
        limits = [f"when {rule.short_name} says", endurance]
    else:
        written = rule.model_dump()
        limits = [
            rule.max_decks is not None and _after(written["max_decks"], "deck"),
            _after(written["max_minutes"], "minute") if rule.max_minutes else endurance,
            rule.stop_loss is not None and f"{money(rule.stop_loss)} down",
            rule.win_goal is not None and f"{money(rule.win_goal)} up",
        ]
    return ", or ".join(str(limit) for limit in limits if limit) or "when broke, or at closing"


def _habits(kind: GamblerType, settings: Settings) -> Iterator[tuple[str, str]]:
    written = kind.model_dump()
    returns = kind.returns
    lessons = (
        f", then {lesson.strategy.short_name} after {counted(lesson.after_decks, 'deck')}"
        for lesson in kind.learns
    )
    yield "Share of newcomers", PERCENT(settings.share_of(kind))
    yield "Plays", kind.strategy.short_name + "".join(lessons)
    if settings.games:
        yield "Game", ", ".join(kind.plays)
    if settings.has_choosers:
        yield "Betting", kind.betting if isinstance(kind.betting, str) else kind.betting.short_name
    if settings.has_priorities:
        yield "Priority", f"{kind.priority:,}"
    yield "Brings", value_of("gamblers.any.bankroll", written["bankroll"])
    patience = written["patience_minutes"]
    endurance = f"{ENDURANCE_MINUTES:,}" if settings.house.never_closes else "no limit"
    yield "Minutes of patience", endurance if patience is None else value_of("", patience)
    if any(each.move_seconds for each in settings.gamblers.values()):
        usual = settings.pace.model_dump()["move_seconds"]
        yield (
            "Seconds a move",
            value_of("", written["move_seconds"] if kind.move_seconds else usual),
        )
    yield "Leaves", _leaves(kind.quit, settings.house.never_closes)
    if settings.has_elasticity:
        yield "Elasticity", f"{kind.elasticity:g}"
    if settings.has_returns:
        gain, loss = (PERCENT(chance, 0) for chance in (returns.after_gain, returns.after_loss))
        yield "Comes back", f"{gain} after a gain, {loss} after a loss" if returns.ever else "never"


def _gamblers(settings: Settings) -> Table:
    habits = {name: dict(_habits(kind, settings)) for name, kind in settings.gamblers.items()}
    header = ["Gambler", *next(iter(habits.values()))]
    rows = [[name, *own.values()] for name, own in habits.items()]
    return Table("The gamblers", header, rows, labels=len(header), in_terminal=False)


def assumptions(settings: Settings, remark: str = "", charts: tuple[str, ...] = ()) -> Section:
    tables = [_house(settings), _gamblers(settings)]
    return Section("Assumptions", f"{LEAD} {remark}".strip(), charts, tables, "settings.html")
