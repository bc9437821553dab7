"""The whole of `audit`: the payments, the result, the players, the fit and a test of it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from casino_sim.basics.values import MINUTES_A_DAY, counted, dollars
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.scenario.ledger.reading import Ledger
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.plain import HeadedRows, plain, summary_of
from casino_sim.studies.audit import luck
from casino_sim.studies.audit.checks import Check, Finding, hold_against
from casino_sim.studies.audit.crowd import ROUNDS, FittedCrowd, fit_crowd
from casino_sim.studies.audit.decks import Decks
from casino_sim.studies.audit.misfit import Misfit, misfit_of
from casino_sim.studies.audit.mix import Mix, estimate_mix
from casino_sim.studies.audit.payments import Payments
from casino_sim.studies.audit.simulating import Simulated, Simulator
from casino_sim.studies.audit.skills import Skills

# The limits of luck come from simulating this many times the ledger's decks.
_TIMES_THE_LEDGER = 15
_DECKS_SIMULATED = (60_000, 250_000)  # The fewest decks that are simulated for that, and the most.
_DECKS_FOR_A_FIT = 60_000
_SEASONS_CHECKED = 12
# A result is not said to agree if the limits on its edge reach further than this.
_WIDEST_LIMITS = 0.15
_FEWEST_TO_FIT = 100  # A crowd is fitted only to a ledger of at least this many decks.
_FEWEST_NIGHTS = 3
# Nor is it fitted if more than this share of the decks were sold outside the hours.
_MOST_WHILE_CLOSED = 0.05


@dataclass(frozen=True)
class Audit:
    """What an audit found.

    A part that the ledger cannot support is None or empty, and `left_out` says why.
    """

    settings: Settings
    ledger: Ledger
    payments: Payments
    left_out: list[str]
    path: luck.EdgePath | None = None
    # Each type's share of those seated, in the scenario as given.
    usual_shares: list[float] = field(default_factory=list)
    # The house edge against each type, in the scenario as given.
    usual_edges: list[float | None] = field(default_factory=list)
    mix: Mix | None = None
    misfit: Misfit | None = None
    crowd: FittedCrowd | None = None
    fitted_edge: Estimate = Estimate()  # noqa: RUF009
    fitted_decks: float | None = None  # The decks that the fitted crowd buys in a night.
    checks: list[Check] = field(default_factory=list)

    @property
    def books(self) -> Decks:
        return self.payments.decks

    @property
    def house_edge(self) -> float | None:
        return self.books.edge if self.path else None

    @property
    def expected(self) -> Estimate:
        return self.path.expected[-1] if self.path else Estimate()

    @property
    def verdict(self) -> Finding:
        found = Finding.of(self.house_edge, self.expected)
        is_vague = (self.expected.half_width or 0) > _WIDEST_LIMITS
        return Finding.UNDECIDED if found is Finding.AGREES and is_vague else found

    def people(self) -> Iterator[tuple[Any, ...]]:
        """Yield each person's name, decks, net win and chances, with the greatest winner first."""
        decks = self.books.only(self.books.is_named)
        if not len(decks):
            return
        counts = np.bincount(decks.owners).tolist()
        wins = np.bincount(decks.owners, decks["paid"] - decks["price"]).astype(int)
        numbers = decks["person"][decks.begins_person].tolist()
        unknown = [None] * len(self.settings.gamblers)
        for place in np.argsort(-wins, kind="stable").tolist():
            chances = self.mix.chances[place].round(4).tolist() if self.mix else unknown
            yield (
                self.ledger.names[numbers[place]],
                counts[place],
                dollars(int(wins[place])),
                *chances,
            )

    def tables(self) -> dict[str, HeadedRows]:
        columns = ["person", "decks", "net_win", *(f"chance_{x}" for x in self.settings.gamblers)]
        return {"people": HeadedRows(columns, self.people())}

    def _types(self) -> dict[str, Any]:
        mix = self.mix
        return {
            name: {
                "share_of_players": mix.share_of_players[place] if mix else Estimate(),
                "share_of_decks": mix.share_of_decks[place] if mix else Estimate(),
                "attention": mix.attention.get(place) if mix else None,
            }
            for place, name in enumerate(self.settings.gamblers)
        }

    def json(self) -> dict[str, Any]:
        ledger = self.ledger
        fitted = self.crowd and {
            "keys": sorted(map(".".join, self.crowd.fitted)),
            "house_edge": self.fitted_edge,
            "decks_per_night": self.fitted_decks,
        }
        return summary_of(
            {
                "decks": len(self.books),
                "nights": ledger.nights,
                "mispaid": [vars(row) for row in self.payments.mispaid],
                "house_edge": self.house_edge,
                "expected": self.expected,
                "verdict": self.verdict.value,
                "types": self._types(),
                "cards_explained": self.misfit and self.misfit.is_explained_as_given,
                "fitted": fitted,
                "checks": [plain(x) | {"verdict": x.verdict.value} for x in self.checks],
                "columns": ledger.columns,
                "unused_columns": ledger.unused_columns,
                "rows_skipped": ledger.rows_skipped,
                "left_out": self.left_out,
            }
        )


def _lacking(ledger: Ledger, payments: Payments) -> Iterator[str]:
    """Say what cannot be answered for want of a column."""
    columns = ledger.columns
    if "paid" not in columns:
        yield "With no amounts paid, the payments are not checked, and are taken as right."
    if "cards" not in columns:
        yield "With no cards placed, a payment is checked only against the paytable's amounts."
    if not ledger.names:
        yield "With no names, nobody is told apart, and the length of a visit is not fitted."
        if "end" not in columns:
            yield "With no end times either, the pace is not fitted."
    elif unnamed := int((~payments.decks.is_named).sum()):
        yield f"The {counted(unnamed, 'deck')} with no name are taken to be played as the others."
    if payments.in_doubt:
        edge = "" if "price" in columns else "the result, "
        yield (
            f"{counted(payments.in_doubt, 'deck')} could be of more than one game, so {edge}the "
            "players and the fit are left out. The ledger needs a column for the game."
        )


def _with_result(audit: Audit, usual: Decks) -> Audit:
    places = range(len(audit.settings.gamblers))
    first_decks = usual["type"][usual.begins_person]
    return replace(
        audit,
        path=luck.edge_path(audit.books, usual),
        usual_shares=[float((first_decks == place).mean()) for place in places],
        usual_edges=[usual.only(usual["type"] == place).edge for place in places],
    )


def _obstacle_to_a_fit(books: Decks, settings: Settings) -> str | None:
    """Say why no crowd can be fitted, if none can. `settings` start on the ledger's first night."""
    if len(books) < _FEWEST_TO_FIT:
        return f"There are under {_FEWEST_TO_FIT} decks"
    is_open = np.array(settings.model_copy(update={"nights": books["night"].max()}).open_by_night)
    in_hours = books["start"] % MINUTES_A_DAY < settings.house.minutes_open
    share = 1 - (is_open[books["night"] - 1] & in_hours).mean()
    is_much = share > _MOST_WHILE_CLOSED
    return f"The scenario is closed for {share:.0%} of these decks" if is_much else None


def _with_fit(audit: Audit, usual: Simulated, simulator: Simulator) -> Audit:
    """Fit the crowd to the whole ledger, and find how well that fixes the house's edge."""
    assert audit.mix
    assert audit.misfit
    books = audit.books
    crowd = fit_crowd(audit.settings, books, audit.mix, usual, simulator)
    made = simulator.simulate(crowd.settings, _DECKS_FOR_A_FIT).decks
    # The fit has the luck of the ledger's decks, and that of its own last round.
    decks = math.ceil(1 / (1 / len(books) + 1 / crowd.decks_simulated))
    [allowed] = luck.limits(made, [decks])
    edge = allowed
    if allowed.mean is not None and allowed.margin is not None:
        miss = 0 if audit.misfit.is_explained else abs(allowed.mean - (books.edge or 0))
        reach = allowed.margin + miss
        edge = Estimate(allowed.mean, allowed.mean - reach, min(allowed.mean + reach, 1))
    nightly = len(made) / len(made.sold_nights())
    return replace(audit, crowd=crowd, fitted_edge=edge, fitted_decks=nightly)


def _checks(audit: Audit, usual: Simulated, skills: Skills, simulator: Simulator) -> list[Check]:
    earlier, later = audit.books.split()
    mix = estimate_mix(earlier, usual.decks, audit.settings, skills)
    crowd = fit_crowd(audit.settings, earlier, mix, usual, simulator)
    _, made = simulator.simulate(crowd.settings, _DECKS_FOR_A_FIT, _SEASONS_CHECKED).decks.split()
    return hold_against(
        later, made, set(audit.ledger.columns), [len(earlier), crowd.decks_simulated]
    )


def audit_ledger(settings: Settings, ledger: Ledger, payments: Payments, workers: Workers) -> Audit:
    books = payments.decks
    audit = Audit(settings, ledger, payments, list(_lacking(ledger, payments)))
    if payments.in_doubt and "price" not in ledger.columns:
        return audit
    progress.begin("Simulations", 2 * len(ROUNDS) + 3)
    simulator = Simulator(books, ledger.times.first_weekday, settings, workers)
    usual = simulator.simulate(
        settings, int(np.clip(_TIMES_THE_LEDGER * len(books), *_DECKS_SIMULATED))
    )
    audit = _with_result(audit, usual.decks)
    if payments.in_doubt:
        return audit
    skills = Skills(settings, "cards" in ledger.columns, workers)
    mix = estimate_mix(books, usual.decks, settings, skills)
    audit = replace(audit, mix=mix, misfit=misfit_of(mix, settings, skills))
    if obstacle := _obstacle_to_a_fit(books, simulator.on_these_nights(settings)):
        audit.left_out.append(f"{obstacle}, so the crowd is not fitted.")
        return audit
    audit = _with_fit(audit, usual, simulator)
    if len(np.unique(books["night"])) < _FEWEST_NIGHTS or len(books.split()[0]) < _FEWEST_TO_FIT:
        audit.left_out.append("There are too few nights and decks to test the fit on later ones.")
        return audit
    return replace(audit, checks=_checks(audit, usual, skills, simulator))
