"""The report of `design`: the new table beside the sketch, and then its PAR sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from casino_sim.basics.shell import command_line
from casino_sim.plugins.spec import CEILING
from casino_sim.report import wording
from casino_sim.report.charts.games import changes_by_band
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages import par as par_page
from casino_sim.report.wording import counted, money
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.design.study import Conflict, Design, Limit

DESIGNED = "designed.yaml"
_HEADER = "# The scenario with the table that `design` found. For its sheet, run:\n#   {}\n"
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
    if band := conflict.band_to_add:
        first_paid = next(cards for cards, cents in sketch.table.items() if cents)
        return (
            f"{text}. The cause is that the sketch pays nothing for fewer than "
            f"{counted(first_paid, 'card')}, where {design.confirmed.weakest} often ends, and "
            f"zeros stay. Add a band such as {band['from']}: {band['pays']} to its table"
        )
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
    if design.is_close:
        return f"fresh deals did not confirm {' and '.join(_asked(design))}; more deals may do so"
    sketch = design.brief.sketch
    if not sketch.table[DECK_SIZE]:
        return "the sketch's jackpot is 0, and no band may pay more than it; give it a jackpot"
    return (
        f"no table in multiples of {money(sketch.step)} has an edge within a point of the one "
        "asked for; use finer rounding, or keep fewer amounts"
    )


def _beside(found: Estimate, asked: float) -> str:
    words = {Verdict.WORSE: "short of", Verdict.BETTER: "above"}.get(judge(found, asked))
    return f"{words or 'not shown to reach'} the {100 * asked:g}% asked for"


def _of_the_sketch(design: Design) -> str:
    brief = design.brief
    sketched = design.sketched
    text = (
        f"The sketch has an edge of {PERCENT.show(sketched.house_edge, brief.edge)} against "
        f"{_opponent(design)}, {_beside(sketched.house_edge, brief.edge)}."
    )
    if brief.least_return is not None:
        text += (
            f" It returns {PERCENT.show(sketched.weakest_return, brief.least_return)} to "
            f"{sketched.weakest}, {_beside(sketched.weakest_return, brief.least_return)}."
        )
    return text


def _verdict(design: Design) -> str:
    brief = design.brief
    found = design.confirmed
    edge = f"an edge of {PERCENT.show(found.house_edge, brief.edge)} against {_opponent(design)}"
    if found.weakest:
        paid = PERCENT.show(found.weakest_return, brief.least_return)
        edge += f", and returns {paid} to {found.weakest}"
    if reason := _reason(design):
        return f"Not reached: {reason}. {_of_the_sketch(design)} The nearest table keeps {edge}."
    if not design.largest_change:
        asked = wording.listed(_asked(design))
        return f"The sketch needs no change: it keeps {edge}. You asked for {asked}."
    return f"{_of_the_sketch(design)} This table keeps {edge}."


def _warnings(design: Design) -> list[str]:
    warnings = []
    if design.deals_needed:
        warnings.append(
            f"The edge is over a point above the {100 * design.brief.edge:g}% asked for, because "
            "few deals were played and the table keeps a margin for their error. About "
            f"{design.deals_needed:,} deals would bring it within a point."
        )
    elif design.brief.sampling.precision:
        warnings += design.precision.warnings
    conflict = design.conflict
    if conflict and not conflict.band_to_add and (to_ask := conflict.edge_to_ask) is not None:
        warnings.append(
            "A table is confirmed only with a margin for the error of the deals. So ask for an "
            f"edge of {PERCENT(to_ask)} or less, or for more deals."
        )
    return warnings + design.par.warnings


def _why(design: Design, cards: int) -> str:
    sketch = design.brief.sketch
    if cards not in design.moved_by:
        return "kept, as asked" if cards in sketch.kept else ""
    return {
        Limit.EDGE: f"for the edge against {_opponent(design)}",
        Limit.RETURN: f"for the return to {design.confirmed.weakest}",
        Limit.NEAR_THE_EDGE: "to keep the edge near the one asked for",
        Limit.ORDER: "so that no band pays less than the one before",
        Limit.ROUNDING: f"to a multiple of {money(sketch.step)}",
    }[design.moved_by[cards]]


def _table(design: Design) -> Table:
    sketched = design.brief.sketch.table
    rows = [
        [
            str(cards),
            money(cents),
            money(sketched[cards]),
            f"{change:+.1%}" if change else "none",
            _why(design, cards),
        ]
        for (cards, cents), change in zip(
            design.confirmed.table.items(), design.changes, strict=True
        )
    ]
    header = ["From cards", "Pays", "Sketch", "Change", "Why"]
    return Table("", header, rows, ends_in_words=True)


def _method(design: Design) -> str:
    text = (
        f"It is the table in multiples of {money(design.brief.sketch.step)} that strays least from "
        f"the sketch. It was solved in {counted(design.rounds, 'round')}, on the deals that gave "
        "the sketch's figures, and measured on others."
    )
    margin = " Each limit has a margin for the error of the deals, which more deals would narrow."
    return text + (margin if design.largest_change else "")


def document(
    design: Design,
    command: Sequence[str],
    sheet_command: Sequence[str],
    paying: Callable[[Payouts], Settings],
) -> Document:
    """Make the report. `paying` returns the whole scenario, with new payouts for this game."""
    found = design.confirmed
    par = design.par
    warnings = _warnings(design)
    changes = Chart(
        partial(changes_by_band, list(found.table), design.changes),
        "How far each band's amount has moved from the sketch.",
    )
    header = _HEADER.format(command_line(sheet_command)) + ("" if design.reached else _FALLS_SHORT)
    return Document(
        title=f"A paytable for {par.one_game.title}",
        verdict=_verdict(design),
        basis=f"From {counted(found.answer.deals, 'fresh deal')}. {par_page.basis_of(par)}",
        said={"reason": _reason(design)},
        headlines=[
            Headline(f"House edge against {_opponent(design)}", PERCENT.show(found.house_edge)),
            Headline("The sketch's edge", PERCENT.show(design.sketched.house_edge)),
            Headline("Edge asked for", f"{100 * design.brief.edge:g}%"),
            Headline("Largest change of an amount", PERCENT(design.largest_change)),
        ],
        lead_chart="returns",
        sections=[
            Section("The new table", _method(design), ["changes"], [_table(design)]),
            *par_page.sections(par, command),
        ],
        notes=[
            f"{DESIGNED}, in the report's folder, is the scenario with this table.",
            f"Its PAR sheet follows. {par_page.verdict_of(par)}",
        ],
        warnings=warnings,
        pictures=[Picture("design", {"changes": changes, "returns": par_page.returns_chart(par)})],
        attachments=scenario_files(paying(par.one_game.payouts), DESIGNED, header),
    )
