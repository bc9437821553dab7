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
from casino_sim.commands import games, terms
from casino_sim.commands.arguments import workers_for
from casino_sim.commands.job import Job
from casino_sim.commands.run import run as run_command
from casino_sim.execution.workers import Workers
from casino_sim.plugins.protocols import Strategy
from casino_sim.report import files, terminal
from casino_sim.report.charts.canvas import draw_on
from casino_sim.report.document import Document, Row
from casino_sim.report.folder import Draft
from casino_sim.scenario.source import Scenario, Source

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
            files.publish(self._document, draft, Workers(jobs=1))

    def __repr__(self) -> str:
        text = io.StringIO()
        terminal.show(self._document, Console(file=text, width=100, force_jupyter=False))
        return text.getvalue().rstrip()


def _source_of(scenario: Scenario | None) -> Source:
    return scenario._source if scenario else Source.default()


def _done(job: Job, jobs: int | None, scheduler: str | None = None) -> Result:
    with workers_for(jobs, scheduler) as workers:
        return Result(job.work(workers, None))


def _several(specs: Any) -> list[Any]:
    return [specs] if isinstance(specs, str | type | Mapping) else list(specs)


def run(
    scenario: Scenario,
    *,
    ledger: bool = False,
    visits: bool = False,
    events: bool = False,
    precision: str | float | None = None,
    max_replications: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Simulate the parlour. `ledger`, `visits` and `events` each add a table, held in memory."""
    job = run_command(
        scenario._source,
        ledger=ledger,
        visits=visits,
        events=events,
        precision=precision,
        max_replications=max_replications,
    )
    return _done(job, jobs, scheduler)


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
    base = _source_of(scenario)
    variants = [base.with_changes([("rules", name)], "") for name in _several(rules)] or [base]
    job = games.odds(variants, _several(strategies), deals=deals, first_deal=first_deal)
    return _done(job, jobs, scheduler)


def replay(
    strategy: StrategyLike,
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: PathName | None = None,
    jobs: int | None = None,
) -> Result:
    """Play one deal, or the decks in a file, keeping the moves."""
    return _done(games.replay(_source_of(scenario), strategy, deal=deal, decks=decks), jobs)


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
    job = games.solve(
        _source_of(scenario),
        deal=deal,
        decks=decks,
        deals=deals,
        first_deal=first_deal,
        goal=goal,
        budget=budget,
    )
    return _done(job, jobs, scheduler)


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Sequence[Any]],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Run the scenario at each value of one or two dotted keys."""
    return _done(terms.sweep(scenario._source, list(vary.items())), jobs, scheduler)


def compare(
    scenarios: Mapping[str, Scenario], *, jobs: int | None = None, scheduler: str | None = None
) -> Result:
    """Run labelled scenarios on the same random numbers; differences are from the first."""
    sources = {label: scenario._source for label, scenario in scenarios.items()}
    return _done(terms.compare(sources), jobs, scheduler)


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
    job = terms.price(
        scenario._source,
        edge=edge,
        adjust=adjust,
        strategy=strategy,
        deals=deals,
        first_deal=first_deal,
    )
    return _done(job, jobs, scheduler)
