"""What a run says when many gamblers walk out: what that costs, and how to find a better staff."""

import math

from casino_sim.basics import limits
from casino_sim.report.document import Advice
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.stats.walk_outs import forgone_win, share_unseated

_MANY = 0.1  # Of the arrivals.
_STEPS = 4  # In the sweep that is offered.


def _ample_staff(results: RunResults) -> int:
    """Guess at enough croupiers to seat nearly everyone in the rush, by the square-root rule."""
    settings = results.settings
    usual = settings.schedule[settings.open_by_night.index(True)]
    came = results.total("arrivals").sum() / (results.seasons * settings.open_nights)
    rush = max(span.rate for span in usual.arrival_rates) * came / usual.usual_arrivals
    visit_hours = results.total("busy_minutes").sum() / results.total("played").sum() / 60
    load = float(rush * visit_hours)
    return math.ceil((load + 3 * math.sqrt(load)) / usual.breaks.share_on_floor)


def _next_step(results: RunResults) -> tuple[str, list[str]]:
    """Choose `sweep` for a house with one number of croupiers, and `roster` for any other."""
    settings = results.settings
    tables = ["--set", "house.tables=null"] if settings.house.tables else []
    if settings.staff.shifts is not None or any(settings.calendar.values()):
        return "roster", tables
    now = settings.staff.croupiers
    step = max(1, math.ceil((_ample_staff(results) - now) / _STEPS))
    most = min(now + _STEPS * step, limits.CROUPIERS)
    return "sweep", ["--vary", f"staff.croupiers={now}..{most}:{step}", *tables]


def walk_out_advice(results: RunResults) -> Advice | None:
    share = share_unseated(results)
    if share < _MANY:
        return None
    who = f"{PERCENT(share, 0)} of arrivals could pay, but walk out for want of a seat."
    if not results.decks.any():
        return Advice(f"{who} To find the staff that earns most:", "roster")
    win = forgone_win(results)
    if judge(win) is Verdict.WORSE:
        lost = DOLLARS.show(win.scaled(-1))
        return Advice(f"{who} That saves the house about {lost} a night, since they would beat it.")
    doubt = (
        "" if judge(win) is Verdict.BETTER else ", though these seasons cannot tell it from nothing"
    )
    return Advice(
        f"{who} That costs the house about {DOLLARS.show(win, 0)} a night, before the wages of "
        f"more croupiers{doubt}. To find the staff that earns most:",
        *_next_step(results),
    )
