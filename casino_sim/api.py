"""The studies as functions, for scripts and notebooks. docs/api.md describes them."""

import io
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from rich.console import Console

from casino_sim.basics.defaults import SOLVER_BUDGET
from casino_sim.basics.errors import InputError, suggest
from casino_sim.commands import jobs as studies
from casino_sim.execution.workers import Workers
from casino_sim.parlour.books import Sale
from casino_sim.plugins.protocols import Strategy
from casino_sim.report import files, terminal
from casino_sim.report.document import Document, Row
from casino_sim.report.folder import Draft
from casino_sim.report.ledger import sale_values
from casino_sim.scenario import grid
from casino_sim.scenario.source import Scenario, Source
from casino_sim.studies.price import Goal
from casino_sim.studies.run import Target

if TYPE_CHECKING:
    from matplotlib.axes import Axes

StrategyLike = str | type[Strategy] | Mapping[str, Any]
PathName = str | PathLike[str]


class Result:
    """What a study found. Printing it gives the terminal's report."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._charts = {
            name: draw for figure in document.figures for name, draw in figure.charts.items()
        }

    @property
    def summary(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._document.summary

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """The rows of each CSV file, by its name; `pandas.DataFrame` takes them as they are."""
        return {name: list(rows()) for name, rows in self._document.data.items()}

    @property
    def charts(self) -> list[str]:
        return list(self._charts)

    def plot(self, chart: str, ax: "Axes | None" = None) -> "Axes":
        """Draw one of `charts` on the given axes, or in a new pyplot figure."""
        from casino_sim.report.charts.canvas import draw_on

        if chart not in self._charts:
            raise InputError(f"there is no chart {chart!r}; {suggest(chart, self._charts)}")
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(layout="constrained").add_subplot()
        draw_on(ax, self._charts[chart])
        return ax

    def save(self, folder: PathName) -> None:
        """Write the files that the command writes to `--out`."""
        with Draft(Path(folder), self._document.command, []) as draft:
            files.publish(self._document, draft)

    def __repr__(self) -> str:
        text = io.StringIO()
        terminal.show(self._document, Console(file=text, width=100, force_jupyter=False))
        return text.getvalue().rstrip()


def _or_default(scenario: Scenario | None) -> Scenario:
    return scenario or Scenario._of(Source.default())


def _several(specs: Any) -> list[Any]:
    return [specs] if isinstance(specs, str | type | Mapping) else list(specs)


def run(
    scenario: Scenario,
    *,
    ledger: bool = False,
    precision: str | float | None = None,
    max_replications: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Simulate the parlour. With `ledger`, the table `decks` holds every sale, in memory."""
    target = None if precision is None else Target.read(precision, None, max_replications)
    sales: list[Sale] = []
    sink = sales.extend if ledger else None
    document = studies.run(scenario._settings, target, sink, Workers(jobs, scheduler))
    if ledger:
        document.data["decks"] = lambda: (
            dict(zip(Sale._fields, sale_values(sale), strict=True)) for sale in sales
        )
    return Result(document)


def odds(
    strategies: StrategyLike | Sequence[StrategyLike],
    scenario: Scenario | None = None,
    *,
    deals: int | None = None,
    first_deal: int | None = None,
    rules: str | Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Play the same deals with each strategy, under the scenario's rules or each preset named."""
    base, choices = _or_default(scenario), studies.read_strategies(_several(strategies))
    if not choices:
        raise InputError("name at least one strategy")
    variants = [base.with_settings({"rules": name}) for name in _several(rules)] or [base]
    numbers = studies.deals_for(choices, base._settings, deals, first_deal)
    all_rules = [variant._settings.rules for variant in variants]
    workers = Workers(jobs, scheduler)
    return Result(studies.odds(base._settings, all_rules, choices, numbers, workers))


def replay(
    strategy: StrategyLike,
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: PathName | None = None,
    jobs: int | None = None,
) -> Result:
    """Play one deal, or the decks in a file, keeping the moves."""
    settings = _or_default(scenario)._settings
    chosen = studies.chosen_deals(settings, deal, Path(decks) if decks else None, None, None)
    [choice] = studies.read_strategies([strategy])
    return Result(studies.replay(settings, choice, chosen, Workers(jobs)))


def solve(
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: PathName | None = None,
    deals: int | None = None,
    first_deal: int | None = None,
    goal: Literal["win", "cards"] = "win",
    budget: int = SOLVER_BUDGET,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Search with every card known. Give one of `deal`, `decks` and `deals`."""
    settings, file = _or_default(scenario)._settings, Path(decks) if decks else None
    chosen = studies.chosen_deals(settings, deal, file, deals, first_deal)
    workers = Workers(jobs, scheduler)
    return Result(studies.solve(settings, chosen, goal, budget, deals is None, workers))


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Sequence[Any]],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Run the scenario at each value of one or two dotted keys."""
    return Result(studies.sweep(grid.plan(scenario._source, vary), Workers(jobs, scheduler)))


def compare(
    scenarios: Mapping[str, Scenario], *, jobs: int | None = None, scheduler: str | None = None
) -> Result:
    """Run labelled scenarios on the same random numbers; differences are from the first."""
    points = [scenario._settings for scenario in scenarios.values()]
    return Result(studies.compare(list(scenarios), points, Workers(jobs, scheduler)))


def price(
    scenario: Scenario,
    *,
    edge: str | float,
    adjust: Literal["per_card", "jackpot", "deck_price"] = "per_card",
    strategy: StrategyLike | None = None,
    deals: int | None = None,
    first_deal: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Find the payout or price that gives an edge, against the crowd or one strategy."""
    settings = scenario._settings
    against = studies.opponent(settings, strategy, deals, first_deal)
    goal = Goal.read(edge, adjust)
    return Result(studies.price(settings, goal, against, Workers(jobs, scheduler)))
