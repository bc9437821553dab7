"""A study's report, in a form that does not care where it will be shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.basics.shell import command_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Draw = Callable[["Axes"], None]


@dataclass(frozen=True)
class Table:
    """A table that is meant for reading, so that every cell is text."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # So many columns on the left hold words, not figures.
    in_terminal: bool = True
    footnote: str = ""
    folded: bool | None = None  # On the page, until it is asked for. By default, if it is long.
    ends_in_words: bool = False  # Whether the last column holds words too.
    links: Sequence[str | None] = ()  # On the page, where each row's first cell leads.
    ends_in_total: bool = False

    def holds_words(self, column: int) -> bool:
        return column < self.labels or (self.ends_in_words and column == len(self.header) - 1)


class Headline(NamedTuple):
    label: str
    figure: str
    remark: str = ""


class Chart(NamedTuple):
    draw: Draw
    caption: str


@dataclass(frozen=True)
class Picture:
    """A PNG file of one or more charts."""

    name: str
    charts: Mapping[str, Chart]
    caveat: str = ""  # Goes wherever the picture does.
    heading: Sequence[str] = ()  # A title and a sentence, for a picture that must stand alone.


class Advice(NamedTuple):
    """A finding, and the command that follows it up on the report's saved scenario."""

    text: str
    command: str = ""
    options: Sequence[str] = ()

    def command_line(self, scenario: str) -> str:
        return command_line(["casino-sim", self.command, scenario, *self.options])


@dataclass(frozen=True)
class Section:
    title: str
    lead: str  # What to see in it.
    charts: Sequence[str] = ()  # By name.
    tables: Sequence[Table] = ()
    template: str | None = None  # Of whatever else it holds, such as the sliders.
    content: Callable[[], Any] = dict  # For the template; made only for a page.
    terminal_line: str = ""  # What the terminal has in the template's place.
    folded: bool = False  # On the page, until it is asked for.


@dataclass(frozen=True)
class Document:
    title: str
    verdict: str
    basis: str  # What the verdict holds for.
    caveats: list[str] = field(default_factory=list)  # To be read along with the verdict.
    said: dict[str, Any] = field(default_factory=dict)  # The fields of the JSON that are words.
    accounts: Table | None = None
    change: Section | None = None  # What was changed since the last run, and what that did.
    advice: Advice | None = None
    headlines: list[Headline] = field(default_factory=list)
    headlines_of: str = ""  # Which point they are for, if the study has several.
    lead_chart: str | None = None  # The one that carries the verdict.
    sections: list[Section] = field(default_factory=list)
    transcript: Callable[[], Iterable[str]] = list
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    input_warnings: list[str] = field(default_factory=list)  # The terminal has had these already.
    pictures: list[Picture] = field(default_factory=list)
    other_charts: Mapping[str, Chart] = field(default_factory=dict)  # Drawn only on request.
    attachments: dict[str, bytes] = field(default_factory=dict)

    @property
    def charts(self) -> dict[str, Chart]:
        drawn = {name: chart for each in self.pictures for name, chart in each.charts.items()}
        return drawn | dict(self.other_charts)

    @property
    def charts_on_page(self) -> set[str | None]:
        return {self.lead_chart, *(name for section in self.sections for name in section.charts)}
