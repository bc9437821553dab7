"""A Document on the terminal. Everything is passed as Text, so no name is read as markup."""

import re
from pathlib import Path

from rich import box
from rich.console import Console, JustifyMethod
from rich.measure import Measurement
from rich.table import Table as RichTable
from rich.text import Text

from casino_sim.report.document import Advice, Document, Table
from casino_sim.scenario.loading.writing import SCENARIO

_ANY_WIDTH = 1000
_RED_CARD = r"\b[A2-9TJQK][DH]\b"


def _table(table: Table, columns: list[int]) -> RichTable:
    drawn = RichTable(
        box=box.SIMPLE_HEAD,
        show_header=any(table.header),
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
    )
    for index in columns:
        justify: JustifyMethod = "left" if table.holds_words(index) else "right"
        drawn.add_column(Text(table.header[index]), justify=justify, overflow="fold")
    for row in table.rows:
        style = "bold" if table.ends_in_total and row is table.rows[-1] else None
        drawn.add_row(*(Text(row[index]) for index in columns), style=style)
    return drawn


def _fitted(table: Table, console: Console) -> list[RichTable]:
    """A table too wide for the screen is split by columns, so that no figure is broken."""
    roomy = console.options.update_width(_ANY_WIDTH)
    labels = list(range(table.labels))
    parts = [labels]
    for index in range(table.labels, len(table.header)):
        width = Measurement.get(console, roomy, _table(table, [*parts[-1], index])).maximum
        if width > console.width and len(parts[-1]) > len(labels):
            parts.append(labels)
        parts[-1] = [*parts[-1], index]
    return [_table(table, columns) for columns in parts]


def show_table(table: Table, console: Console) -> None:
    for index, part in enumerate(_fitted(table, console)):
        console.print()
        if table.title and not index:
            console.print(Text(table.title, "bold"))
        console.print(part)
    if table.footnote:
        console.print(Text(table.footnote))


def show_passage(passage: str, console: Console) -> None:
    if not console.is_terminal or not re.search(_RED_CARD, passage):
        print(passage, file=console.file)  # Rich would take a minute over a long list of games.
        return
    text = Text(passage)
    text.highlight_regex(_RED_CARD, "red")
    console.print(text, soft_wrap=True)


def _show_advice(advice: Advice, console: Console, folder: Path | None) -> None:
    where = " Run this where the report is saved:" if advice.command and not folder else ""
    console.print(Text(advice.text + where))
    if advice.command:
        line = advice.command_line(((folder or Path()) / SCENARIO).as_posix())
        console.print(Text(f"  {line}"), soft_wrap=True)


def show(document: Document, console: Console, folder: Path | None = None) -> None:
    """Print a report. `folder` is where its files are, if they were written."""
    console.print(Text(document.title, "bold"))
    console.print(Text(document.verdict, "bold cyan"))
    for caveat in document.caveats:
        console.print(Text(caveat, "yellow"))
    if document.accounts:
        show_table(document.accounts, console)
        console.print()
    if change := document.change:
        console.print(Text(change.lead))
        for table in change.tables:
            show_table(table, console)
        console.print()
    if document.advice:
        _show_advice(document.advice, console, folder)
    console.print(Text(document.basis))
    for section in document.sections:
        for table in section.tables:
            if table.in_terminal:
                show_table(table, console)
        if section.terminal_line:
            console.print(Text(section.terminal_line), soft_wrap=True)
    for passage in document.transcript():
        show_passage(passage, console)
    if document.notes or document.warnings:
        console.print()
    for note in document.notes:
        console.print(Text(note), soft_wrap=not console.is_terminal)
    for warning in document.warnings:
        console.print(Text(f"Warning: {warning}", "yellow"), soft_wrap=not console.is_terminal)
