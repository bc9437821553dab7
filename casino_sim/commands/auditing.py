"""`audit`: a house's own ledger, held against the model."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from casino_sim.basics import values
from casino_sim.basics.errors import reading
from casino_sim.commands.declaration import (
    Jobs,
    Option,
    Parlour,
    Preset,
    Question,
    Scheduler,
    Seed,
    command,
)

if TYPE_CHECKING:
    from casino_sim.commands.job import Job


def _headings(given: Any) -> dict[str, str]:
    """Read the headings that were named for roles, as a map or as `role=HEADING`."""
    from casino_sim.commands.arguments import several
    from casino_sim.scenario.ledger.columns import ROLES

    if not isinstance(given, Mapping):
        given = dict(text.partition("=")[::2] for text in several(given))
    with reading("column"):
        if not all(given.values()):
            raise ValueError("needs a role and a heading, as in person=Member")
        return {values.one_of(role, ROLES): values.unquoted(str(x)) for role, x in given.items()}


@command(
    Question.HOUSE,
    "scenarios/1890s.yaml scenarios/ledger.csv",
    "people.csv fitted.yaml audit.png",
)
def audit(
    scenario: Parlour,
    ledger: Annotated[
        str | PathLike[str],
        Option("A CSV file with a row for each deck.", "LEDGER", is_argument=True),
    ],
    *,
    column: Annotated[
        str | Sequence[str] | Mapping[str, str],
        Option("Name a column that is not plainly headed.", "ROLE=HEADING", repeats=True),
    ] = (),
    rules: Preset = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> "Job[Any]":
    """Hold a house's ledger against the model, and fit the crowd to it.

    Returns:
        A `Result`, whose `summary` has the `mispaid` rows, the `verdict` on the house's result, and
        the share of each of the `types`.

    Example:
        >>> import casino_sim, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     ledger = pathlib.Path(folder, "ledger.csv")
        ...     _ = ledger.write_text("time,cards,paid\\n20:15,4,20\\n20:19,6,35")
        ...     found = casino_sim.audit({"gamblers": {"tourist": {}}}, ledger, jobs=1)
        >>> found.summary["mispaid"]
        [{'line': 3, 'paid': 35, 'due': 30}]
    """
    from casino_sim.commands.job import Job
    from casino_sim.report.pages import audit as page
    from casino_sim.scenario.ledger.reading import read_ledger
    from casino_sim.scenario.loading.writing import plugin_files
    from casino_sim.scenario.scenario import source_of
    from casino_sim.studies.audit.payments import check_payments
    from casino_sim.studies.audit.study import audit_ledger

    source = source_of(scenario)
    settings = source.validate()
    books = read_ledger(Path(ledger), settings, _headings(column))
    payments = check_payments(books, settings)
    return Job(
        source,
        lambda workers, _: audit_ledger(settings, books, payments, workers),
        page.document,
        own_warnings=[*books.log.warnings, *payments.warnings],
        own_inputs=[Path(ledger)],
        known_files=plugin_files(settings),
    )
