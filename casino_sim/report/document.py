"""A study's report, in a form that does not care where it will be shown."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.stats.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = 1

Row = dict[str, Any]
Draw = Callable[["Axes"], None]


@dataclass(frozen=True)
class Table:
    """For reading: every cell is text."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # So many columns on the left hold words, not figures.
    in_terminal: bool = True
    folded: bool | None = None  # On the page, until it is asked for. By default, if it is long.


class Headline(NamedTuple):
    label: str
    figure: str


class Chart(NamedTuple):
    draw: Draw
    caption: str


@dataclass(frozen=True)
class Picture:
    """A PNG file of one or more charts."""

    name: str
    charts: Mapping[str, Chart]
    caveat: str = ""  # Goes wherever the picture does.


@dataclass(frozen=True)
class Section:
    title: str
    lead: str  # What to see in it.
    charts: Sequence[str] = ()  # By name.
    tables: Sequence[Table] = ()
    template: str | None = None  # Of whatever else it holds, such as the sliders.
    content: Callable[[], Any] = dict  # For the template; made only for a page.


@dataclass(frozen=True)
class Document:
    command: str
    title: str
    verdict: str
    basis: str  # What the verdict holds for.
    summary: dict[str, Any]
    change: Section | None = None  # What was changed since the last run, and what that did.
    headlines: list[Headline] = field(default_factory=list)
    headlines_of: str = ""  # Which point they are for, if the study has several.
    lead_chart: str | None = None  # The one that carries the verdict.
    sections: list[Section] = field(default_factory=list)
    transcript: Callable[[], Iterable[str]] = list
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    input_warnings: list[str] = field(default_factory=list)  # The terminal has had these already.
    pictures: list[Picture] = field(default_factory=list)
    data: dict[str, Callable[[], Iterable[Row]]] = field(default_factory=dict)  # One CSV each.
    attachments: dict[str, bytes] = field(default_factory=dict)
    books: Callable[[], bytes] | None = None  # What the next run is compared with.

    @property
    def charts(self) -> dict[str, Chart]:
        return {name: chart for picture in self.pictures for name, chart in picture.charts.items()}


def plain(value: Any) -> Any:
    """Results as the dictionaries and lists that JSON has."""
    if hasattr(value, "fields"):
        return plain(value.fields())
    if dataclasses.is_dataclass(value):
        return {key.name: plain(getattr(value, key.name)) for key in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def summary_of(*parts: Any) -> dict[str, Any]:
    merged = {"format": FORMAT}
    for part in parts:
        merged |= plain(part)
    return merged


def flat(values: Any, prefix: str = "") -> Row:
    """The single values and estimates of a result as a row: `x`, `x_low` and `x_high`."""
    row: Row = {}
    for key, value in (values if isinstance(values, dict) else vars(values)).items():
        if isinstance(value, Estimate):
            name = prefix + key
            row |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
        elif isinstance(value, str | int | float):
            row[prefix + key] = value
    return row
