"""The fitted crowd of an audit: its table, its test on later nights, and its scenario file."""

import textwrap
from collections.abc import Sequence

from casino_sim.basics.errors import KeyPath
from casino_sim.basics.yaml_tree import fold
from casino_sim.report import wording
from casino_sim.report.document import Section, Table
from casino_sim.report.wording import capitalised
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema.keys import Kind, walk
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.units import PERCENT, WHOLE
from casino_sim.studies.audit.checks import FIGURES, Check, Finding
from casino_sim.studies.audit.crowd import FittedCrowd
from casino_sim.studies.audit.study import Audit

FITTED = "fitted.yaml"
_OF_THE_CROWD = {"arrivals", "demand", "gamblers", "pace"}
_NEAR_ENOUGH = 0.1
_WIDTH = 96
_STILL_ASSUMED = (
    "A ledger shows nobody who walked out, and nothing of patience. So the fitted arrivals are as "
    "many as it would take to seat its players, given the scenario's staff and patience. They are "
    "rough for an hour in which the tables were full."
)


def _of_the_fit(audit: Audit) -> str:
    sold = len(audit.books) / audit.ledger.nights
    text = (
        f"The fitted crowd buys {WHOLE(audit.fitted_decks)} decks an open night, where the ledger "
        f"has {WHOLE(sold)}. Its house edge is {PERCENT.show(audit.fitted_edge)}, allowing for the "
        "luck in the ledger. A run's own interval leaves that out."
    )
    if abs((audit.fitted_decks or 0) / sold - 1) > _NEAR_ENOUGH:
        text += " No crowd was found that buys as many; check the scenario's staff and hours."
    return text


def _value(settings: Settings, path: KeyPath) -> str:
    """Word one of a type's values briefly. One that varies is given by its mean."""
    kind = settings.gamblers[path[1]]
    usual = {
        ("share",): PERCENT(settings.share_of(kind)),
        ("move_seconds",): settings.pace_of(kind),
        ("strategy", "attention"): kind.strategy.parameters.get("attention"),
    }
    value = usual.get(path[2:]) or dict(walk(kind)).get(path[2:])
    if isinstance(value, Distribution):
        return f"{value.mean:,.3g}" if value.mean < 1000 else f"{value.mean:,.0f}"
    if isinstance(value, int) and path[-1] in ("stop_loss", "win_goal"):
        return wording.money(value)
    return "none" if value is None else str(value)


def fit_section(audit: Audit, crowd: FittedCrowd) -> Section:
    both = audit.settings, crowd.settings
    names = list(audit.settings.gamblers)
    paths = sorted(
        (path for path in crowd.fitted if path[0] == "gamblers"),
        key=lambda path: (names.index(path[1]), path[2] != "share", path),
    )
    rows = [["Newcomers on an average night", *(f"{x.arrivals_a_night:,.1f}" for x in both)]]
    rows += [
        [capitalised(Settings.describe(path).label), *(_value(each, path) for each in both)]
        for path in paths
    ]
    note = f"Where a value varies, its mean is given. {_STILL_ASSUMED}"
    header = ["Input", "Given", "Fitted"]
    table = Table("What was fitted", header, rows, footnote=note, folded=False)
    return Section(
        "What crowd would give these books?",
        _of_the_fit(audit),
        tables=[table],
        terminal_line=_of_the_fit(audit),
    )


def checks_section(checks: Sequence[Check]) -> Section:
    def row(check: Check) -> list[str]:
        unit = FIGURES[check.figure][0]
        allowed = check.simulated
        expected = "n/a" if allowed.half_width is None else unit.range(allowed.low, allowed.high)
        return [
            capitalised(check.figure.replace("_", " ")),
            unit(check.observed),
            expected,
            check.verdict,
        ]

    failed = [x.figure.replace("_", " ") for x in checks if x.verdict is Finding.DIFFERS]
    answer = (
        f"It misses the {wording.listed(failed)}, so the crowd has changed, or the model lacks "
        "something."
        if failed
        else "No figure is further off than luck allows."
    )
    header = ["On the later nights", "Observed", "Simulated", "Verdict"]
    return Section(
        "Does that model hold?",
        "The crowd was fitted again to the first two thirds of the nights alone, and then had to "
        f"foretell the rest. {answer}",
        tables=[Table("The fit, tested", header, list(map(row, checks)), ends_in_words=True)],
    )


def fitted_files(audit: Audit) -> dict[str, bytes]:
    """Write the scenario with the fitted crowd, and a mark on each value for where it came from."""
    fitted = {tuple(map(fold, path)) for path in audit.crowd.fitted} if audit.crowd else set()

    def mark(path: KeyPath) -> str:
        if any(path[:length] in fitted for length in range(1, len(path) + 1)):
            return "fitted"
        is_guess = _OF_THE_CROWD & set(path) or Settings.describe(path).key.kind is Kind.ASSUMPTION
        return "assumed" if is_guess else "as given"

    about = f"{_of_the_fit(audit)} {_STILL_ASSUMED}" if audit.crowd else "Nothing could be fitted."
    lines = textwrap.wrap(
        f"This is the scenario, fitted to a ledger by `casino-sim audit`. {about}", _WIDTH
    )
    header = "".join(f"# {line}\n" for line in lines)
    settings = audit.crowd.settings if audit.crowd else audit.settings
    return scenario_files(settings, FITTED, header, mark=mark)
