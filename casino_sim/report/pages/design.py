"""The report of `design`: the new table beside the sketch, and then its PAR sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from casino_sim.basics.values import dollars
from casino_sim.plugins.spec import CEILING
from casino_sim.report import wording
from casino_sim.report.charts.games import changes_by_band
from casino_sim.report.document import (
    Chart,
    Document,
    Headline,
    Picture,
    Row,
    Section,
    Table,
    summary_of,
)
from casino_sim.report.pages import par as par_page
from casino_sim.report.wording import counted, money
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.stats.units import PERCENT
from casino_sim.studies.design.study import Conflict, Design

DESIGNED = "designed.yaml"
_HEADER = "# The scenario with the table that `design` found. `casino-sim par` gives its sheet.\n"
_FALLS_SHORT = "# This table falls short of what was asked; it is only the nearest.\n"


def _opponent(design: Design) -> str:
    spec = design.brief.opponent
    return "the ceiling" if spec == CEILING else spec.short_name


def _asked(design: Design) -> list[str]:
    brief = design.brief
    asked = [f"an edge of {100 * brief.edge:g}% against {_opponent(design)}"]
    if brief.least_return is not None:
        asked.append(f"a return of {100 * brief.least_return:g}% to {design.confirmed.weakest}")
    return asked


def _conflict(design: Design, conflict: Conflict) -> str:
    sketch = design.brief.sketch
    held = [f"multiples of {money(sketch.step)}"]
    held += [f"the {money(sketch.table[cards])} kept at {cards}" for cards in sorted(sketch.kept)]
    asked = _asked(design)
    text = f"no table of {wording.listed(held)} is shown to give {' and also '.join(asked)}"
    if conflict.most_edge is not None:
        given = "with that return, " if len(asked) > 1 else ""
        text += f"; {given}the most edge that can be had is about {PERCENT(conflict.most_edge)}"
    if conflict.most_return is not None:
        text += f"; with that edge, the most return is about {PERCENT(conflict.most_return)}"
    return text


def _reason(design: Design) -> str | None:
    if design.conflict:
        return _conflict(design, design.conflict)
    if design.reached:
        return None
    return f"fresh deals did not confirm {' and '.join(_asked(design))}; more deals may do so"


def _changes(design: Design) -> list[float]:
    return design.brief.sketch.changes(design.confirmed.table)


def _largest_change(design: Design) -> float:
    return max(map(abs, _changes(design)))


def _verdict(design: Design) -> str:
    found = design.confirmed
    edge = f"an edge of {PERCENT.show(found.house_edge)} against {_opponent(design)}"
    if found.weakest:
        edge += f", and returns {PERCENT.show(found.weakest_return)} to {found.weakest}"
    if reason := _reason(design):
        return f"Not reached: {reason}. The nearest table keeps {edge}."
    if not _largest_change(design):
        return f"The sketch needs no change: it keeps {edge}."
    return (
        f"This table keeps {edge}. No amount is more than {PERCENT(_largest_change(design))} from "
        "the sketch."
    )


def _warnings(design: Design) -> list[str]:
    warnings = []
    if design.reached and not design.is_close:
        warnings.append(
            f"No table in multiples of {money(design.brief.sketch.step)} has an edge within a "
            "point of the one asked for. Finer rounding, or keeping fewer amounts, may give one."
        )
    return warnings + design.par.warnings


def _rows(design: Design) -> Iterator[Row]:
    sketched = design.brief.sketch.table
    for (cards, cents), change in zip(
        design.confirmed.table.items(), _changes(design), strict=True
    ):
        yield {
            "from": cards,
            "sketch": dollars(sketched[cards]),
            "pays": dollars(cents),
            "change": change,
        }


def _table(design: Design) -> Table:
    sketched = design.brief.sketch.table
    rows = [
        [str(cards), money(cents), money(sketched[cards]), f"{change:+.1%}" if change else "none"]
        for (cards, cents), change in zip(
            design.confirmed.table.items(), _changes(design), strict=True
        )
    ]
    return Table("", ["From cards", "Pays", "Sketch", "Change"], rows, folded=False)


def document(design: Design, command: Sequence[str]) -> Document:
    found = design.confirmed
    par = design.par
    warnings = _warnings(design)
    changes = Chart(
        partial(changes_by_band, list(found.table), _changes(design)),
        "How far each band's amount has moved from the sketch.",
    )
    lead = (
        f"It was solved on other deals than those reported, in {counted(design.rounds, 'round')}. "
        "The edge is set above the one asked for, by enough for fresh deals to confirm it. "
        "More deals bring it nearer."
    )
    header = _HEADER if design.reached else _HEADER + _FALLS_SHORT
    return Document(
        command="design",
        title=f"A paytable for {par.settings.name}",
        verdict=_verdict(design),
        basis=f"From {counted(found.answer.deals, 'fresh deal')}. {par_page.basis_of(par)}",
        summary=summary_of(
            {
                "reached": design.reached,
                "reason": _reason(design),
                "against": design.brief.opponent.short_name,
                "wanted_edge": design.brief.edge,
                "table": {str(cards): dollars(cents) for cards, cents in found.table.items()},
                "largest_change": _largest_change(design),
                "house_edge": found.house_edge,
                "conflict": design.conflict,
                "par": par_page.summary(par),
                "warnings": warnings,
            }
        ),
        headlines=[
            Headline(f"House edge against {_opponent(design)}", PERCENT.show(found.house_edge)),
            Headline("Largest change", PERCENT(_largest_change(design))),
        ],
        lead_chart="returns",
        sections=[
            Section("The new table", lead, ["changes"], [_table(design)]),
            *par_page.sections(par, command),
        ],
        notes=[f"Its PAR sheet follows. {par_page.verdict_of(par)}"],
        warnings=warnings,
        pictures=[Picture("design", {"changes": changes, "returns": par_page.returns_chart(par)})],
        data={"design": partial(_rows, design)},
        attachments=scenario_files(par.settings, DESIGNED, header),
    )
