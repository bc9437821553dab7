"""The Python API, for scripts and notebooks. docs/api.md describes it."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Number
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import cloudpickle
from rich.console import Console

from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.basics.errors import (
    InputError,
    InputWarning,
    brief,
    suggest,
)
from casino_sim.canfield.rules import Rules
from casino_sim.commands import Job, decisions, games, paytables
from casino_sim.commands.roster import roster as roster_command
from casino_sim.commands.run import run as run_command
from casino_sim.execution.workers import Workers
from casino_sim.plugins.protocols import Strategy
from casino_sim.report import files, terminal
from casino_sim.report.charts.canvas import draw_on
from casino_sim.report.document import Row
from casino_sim.scenario.loading.python_values import as_written
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.yaml_tree import ParsedYaml
from casino_sim.studies.grid import axis_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """What a study found. Printing it gives the terminal's report."""

    def __init__(self, job: Job, findings: Any) -> None:
        self._job = job
        self._findings = findings
        self._document = job.report(findings)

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
        return list(self._document.charts)

    def plot(self, chart: str, ax: "Axes | None" = None) -> "Axes":
        """Draw one of `charts` on the given axes, or in a new pyplot figure."""
        if chart not in self._document.charts:
            raise InputError(
                f"there is no chart {chart!r}; {suggest(chart, self._document.charts)}"
            )
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(layout="constrained").add_subplot()
        draw_on(ax, self._document.charts[chart].draw)
        return ax

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the files that the command writes to `--out`."""
        with self._job.draft(Path(folder)) as draft, Workers(jobs=1) as workers:
            document = self._job.report(self._job.for_page(self._findings, workers))
            files.publish(document, draft, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        """Through cloudpickle, since a scenario may hold a class that has no importable name."""
        return _unpickle, (cloudpickle.dumps((self._job, self._findings)),)

    def __repr__(self) -> str:
        text = io.StringIO()
        terminal.show(self._document, Console(file=text, width=100, force_jupyter=False))
        return text.getvalue().rstrip()


class Scenario:
    """A checked scenario. It never changes; `with_settings` gives a new one."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        """Build one from a dictionary with the keys of a scenario file."""
        tree = as_written(settings)
        if isinstance(tree, list):
            tree = as_written(dict(settings))  # Pairs of key and value.
        if not isinstance(tree, dict):
            raise InputError(f"{brief(settings)} is no dictionary; Scenario.load reads a file")
        self._adopt(Source("scenario", ParsedYaml(tree)), [])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Scenario":
        """Read a scenario file. One that names a plug-in runs that code."""
        return cls.__new__(cls)._adopt(Source.read(Path(path)), [])

    def with_settings(self, changes: Mapping[str, Any]) -> "Scenario":
        """A copy with some dotted keys changed, as in `{"payouts.per_card": 6}`."""
        written = [(key, as_written(value, key.split("."))) for key, value in dict(changes).items()]
        changed = self._source.with_changes(written)
        return type(self).__new__(type(self))._adopt(changed, self._warnings)

    @property
    def rules(self) -> Rules:
        """As `Game.from_deal` takes them."""
        return self._settings.rules

    def to_dict(self) -> dict[str, Any]:
        """Every setting, defaults included, as a scenario file would have it."""
        return self._settings.model_dump(exclude=None if self._source.has_crowd else {"gamblers"})

    def __repr__(self) -> str:
        return f"<Scenario {self._settings.name!r}>"

    def _adopt(self, source: Source, warned_of: list[str]) -> "Scenario":
        self._source = source
        # Rules or payouts without a crowd will do for a question about the game alone.
        checked = source.with_any_crowd() if source.has_terms else source
        self._settings = checked.validate()
        self._warnings = checked.warnings
        for warning in self._warnings:
            if warning not in warned_of:
                warnings.warn(warning, InputWarning, stacklevel=3)
        return self


StrategyLike = str | type[Strategy] | Mapping[str, Any]
Decks = str | PathLike[str] | Iterable[str | Sequence[str]]


def _source_of(scenario: Any) -> Source:
    """A path or a dictionary will do for a scenario too."""
    if scenario is None:
        return Source.default()
    if not isinstance(scenario, Scenario):
        is_path = isinstance(scenario, str | PathLike)
        scenario = Scenario.load(scenario) if is_path else Scenario(scenario)
    source: Source = scenario._source
    return source


def _done(job: Job, jobs: int | None, scheduler: str | None = None) -> Result:
    for warning in job.warnings:
        warnings.warn(warning, InputWarning, stacklevel=3)
    with Workers(jobs, scheduler) as workers:
        return Result(job, job.study(workers, None))


def _several(specs: Any) -> list[Any]:
    return [specs] if isinstance(specs, str | type | Mapping | Number) else list(specs)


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
        _source_of(scenario),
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
    decks: Decks | None = None,
    rules: str | Sequence[str] = (),
    tables: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Play the same deals with each strategy, under the scenario's rules or each preset named."""
    base = _source_of(scenario)
    variants = [base.with_changes([("rules", name)]) for name in _several(rules)] or [base]
    job = games.odds(
        variants,
        _several(strategies),
        deals=deals,
        first_deal=first_deal,
        decks=decks,
        tables=tables,
    )
    return _done(job, jobs, scheduler)


def replay(
    strategy: StrategyLike | Sequence[StrategyLike],
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: Decks | None = None,
    boards: bool = False,
    against: StrategyLike | None = None,
    budget: int | None = None,
    jobs: int | None = None,
) -> Result:
    """Play one deal, or some decks, keeping the moves. `against` adds a review of each game."""
    job = games.replay(
        _source_of(scenario),
        _several(strategy),
        deal=deal,
        decks=decks,
        boards=boards,
        against=against,
        budget=budget,
    )
    return _done(job, jobs)


def solve(
    scenario: Scenario | None = None,
    *,
    deal: int | None = None,
    decks: Decks | None = None,
    deals: int | None = None,
    first_deal: int | None = None,
    goal: Literal["win", "cards"] = "win",
    budget: int = SOLVER_BUDGET,
    boards: bool = False,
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
        boards=boards,
        budget=budget,
    )
    return _done(job, jobs, scheduler)


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Any],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Run the scenario at each value of one or two dotted keys."""
    axes = [axis_of(key, values) for key, values in vary.items()]
    return _done(decisions.sweep(_source_of(scenario), axes), jobs, scheduler)


def compare(
    scenarios: Mapping[str, Scenario], *, jobs: int | None = None, scheduler: str | None = None
) -> Result:
    """Run labelled scenarios on the same random numbers; differences are from the first."""
    sources = {str(label): _source_of(scenario) for label, scenario in scenarios.items()}
    return _done(decisions.compare(sources), jobs, scheduler)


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
    job = decisions.price(
        _source_of(scenario),
        edge=edge,
        adjust=adjust,
        strategy=strategy,
        deals=deals,
        first_deal=first_deal,
    )
    return _done(job, jobs, scheduler)


def par(
    scenario: Scenario | None = None,
    *,
    deals: int | None = None,
    confidence: str | float = "90%",
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """The paytable's PAR sheet, and whether anybody can beat it."""
    job = paytables.par(_source_of(scenario), deals=deals, confidence=confidence)
    return _done(job, jobs, scheduler)


def design(
    scenario: Scenario | None = None,
    *,
    edge: str | float,
    against: StrategyLike = "advantage",
    least_return: str | float | None = None,
    round: str | float = 1,
    keep: int | Sequence[int] = (),
    deals: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Find the table nearest to the scenario's that keeps an edge, and confirm it."""
    job = paytables.design(
        _source_of(scenario),
        edge=edge,
        against=against,
        least_return=least_return,
        rounding=round,
        keep=_several(keep),
        deals=deals,
    )
    return _done(job, jobs, scheduler)


def optimise(
    scenario: Scenario,
    vary: Mapping[str, Any],
    *,
    require: str | Sequence[str] = (),
    maximise: str | None = None,
    minimise: str | None = None,
    budget: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Search up to eight keys for the best point that meets the requirements, and confirm it."""
    job = decisions.optimise(
        _source_of(scenario),
        [axis_of(key, values) for key, values in vary.items()],
        require=_several(require),
        maximise=maximise,
        minimise=minimise,
        budget=budget,
    )
    return _done(job, jobs, scheduler)


optimize = optimise


def sensitivity(
    scenario: Scenario,
    vary: Mapping[str, Any] | None = None,
    *,
    by: str | float | None = None,
    figure: str | None = None,
    global_: bool = False,
    samples: int | None = None,
    replications: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Move each assumption, or each key of `vary` between two values, and rank the effects."""
    job = decisions.sensitivity(
        _source_of(scenario),
        list((vary or {}).items()),
        by=by,
        figure=figure,
        all_at_once=global_,
        samples=samples,
        replications=replications,
    )
    return _done(job, jobs, scheduler)


def roster(
    scenario: Scenario,
    *,
    seated: str | float | None = None,
    within: float | None = None,
    shift_hours: str | float | Iterable[float] | None = None,
    starts_every: int = 60,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """The fewest hours that seat that share within so many minutes, or else the most profit."""
    job = roster_command(
        _source_of(scenario),
        seated=seated,
        within=within,
        shift_hours=shift_hours,
        starts_every=starts_every,
    )
    return _done(job, jobs, scheduler)


def _unpickle(pickled: bytes) -> Result:
    return Result(*cloudpickle.loads(pickled))
