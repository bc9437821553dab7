"""The look that all charts share. Nothing here imports matplotlib until a chart is drawn."""

import functools
import itertools
import textwrap
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from casino_sim.stats.units import Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE = "#0072B2"
VERMILION = "#D55E00"
GREEN = "#009E73"
ORANGE = "#E69F00"
PINK = "#CC79A7"
SKY = "#56B4E9"
INK = "#1C1C1C"
GREY = "#6B6B6B"
COLOURS = (BLUE, ORANGE, PINK, GREEN, SKY, VERMILION, INK, GREY)

# On a phone of 390 px a panel is 364 px wide, which makes this text 11.5 px.
PANEL_INCHES = 4.6
TEXT_POINTS = 10.5
LINE_INCHES = 0.18
_X_AXIS_INCHES = 0.52
_AXIS_LINES = 3
_LEGEND_INCHES = 4.3
_HANDLE_INCHES = 0.5
_X_LABELS_INCHES = 3.1  # The least width of a plot.
_LETTERS_BEFORE = 5


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


@functools.lru_cache(maxsize=1000)
def width_of(text: str) -> float:
    """Estimate the text's width in inches, with a little to spare for fitting it to pixels."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    with warnings.catch_warnings(action="ignore"):  # Of glyphs that the font lacks.
        font = FontProperties(size=TEXT_POINTS)
        points = max(
            text_to_path.get_text_width_height_descent(line, font, False)[0]
            for line in text.split("\n")
        )
        return 1.02 * float(points) / 72


def short(name: str, inches: float = 3.6) -> str:
    """Shorten a name in the middle, since names often differ only at one end."""
    cut = name
    keep = min(len(name), 80)
    while keep > 2 and width_of(cut) > inches:
        keep -= 2
        cut = f"{name[: keep - keep // 2]}…{name[-(keep // 2) :] if keep > 1 else ''}"
    return cut


def _from_where_it_differs(name: str, alike: set[str]) -> str:
    columns = zip(*alike, strict=False)
    shared = sum(1 for _ in itertools.takewhile(lambda each: len(set(each)) == 1, columns))
    start = shared - _LETTERS_BEFORE
    return f"…{name[start:]}" if len(alike) > 1 and start > 0 else name


def told_apart(names: Sequence[str], inches: Sequence[float]) -> list[str]:
    """Shorten some names. Any that would then read alike are cut elsewhere, or numbered."""
    cuts = {name: short(name, min(inches)) for name in names}
    shown = [
        _from_where_it_differs(name, {other for other in cuts if cuts[other] == cuts[name]})
        for name in names
    ]
    if len({short(name, min(inches)) for name in shown}) < len(cuts):
        shown = [f"{number}. {name}" for number, name in enumerate(shown, 1)]
    return list(map(short, shown, inches))


def wrapped(text: str, inches: float, letters: int) -> str:
    """Wrap text on lines of at most so many letters, or of fewer if those are too wide."""
    if width_of(lines := textwrap.fill(text, letters)) <= inches or letters <= 4:
        return lines
    return wrapped(text, inches, letters - 2)


def title(ax: Axes, text: str, **options: Any) -> None:
    ax.set_title(text, loc="left", fontweight="bold", fontsize=11.5, pad=9, **options)


def _axis_title(text: str, inches: float) -> str:
    """Wrap an axis's title. Only one that holds a user's very long name is cut short."""
    return wrapped(short(text, _AXIS_LINES * inches), inches, 60) if text else ""


def below_plot(ax: Axes) -> float:
    """Return the room that the x axis needs for its tick labels and its title, in inches."""
    return _X_AXIS_INCHES + LINE_INCHES * ax.get_xlabel().count("\n")


def label(ax: Axes, heading: str, x: str, y: str) -> None:
    title(ax, wrapped(heading, 3.45, 38))
    ax.set(xlabel=_axis_title(x, 3.3), ylabel=_axis_title(y, 2.4), axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color("#999999")
    ax.tick_params(color="#999999")
    ax.grid(color="#E9E6DF", linewidth=0.8)


def _tick(value: float, unit: Unit, largest: float) -> str:
    size = ""
    amount = abs(value) * unit.scale
    for letter, step in (("bn", 1e9), ("m", 1e6), ("k", 1e3)):
        if amount >= step and largest * unit.scale >= 1e4:
            size = letter
            amount = amount / step
            break
    digits = f"{amount:,.6f}".rstrip("0").rstrip(".")
    if unit.prefix and not size and digits[-2:-1] == ".":
        digits += "0"
    sign = "\N{MINUS SIGN}" if value < -1e-12 else ""
    return f"{sign}{unit.prefix}{digits}{size}{'%' if unit.suffix == '%' else ''}"


def ticks_in(axis: Any, unit: Unit, whole: bool = False) -> None:
    """Label an axis's ticks in a unit. Call it once the axis has its limits."""
    from matplotlib.ticker import MaxNLocator, NullLocator

    ends = axis.get_view_interval()
    text = functools.partial(_tick, unit=unit, largest=max(map(abs, ends)))
    axis.set_major_formatter(lambda value, _: text(value))
    axis.set_minor_locator(NullLocator())
    if axis.get_scale() != "linear":
        return
    for bins in (6, 5, 4, 3, 2):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        widest = max(width_of(text(tick)) for tick in locator.tick_values(*ends))
        if axis.axis_name == "y" or bins * (widest + 0.1) < _X_LABELS_INCHES:
            break
    axis.set_major_locator(locator)


def ticks_at(axis: Any, values: Sequence[float]) -> None:
    """Move the ticks to as many of these values as have room. Call it after `ticks_in`."""
    low, high = axis.get_view_interval()
    widest = max(width_of(axis.get_major_formatter()(value)) for value in values)
    room = (widest + 0.1) / _X_LABELS_INCHES * (high - low)
    ticks: list[float] = []
    for value in sorted(values):
        if not ticks or value - ticks[-1] >= room:
            ticks.append(value)
    axis.set_ticks(ticks)


def legend(ax: Axes) -> None:
    """Put the legend below the plot, where it hides nothing."""
    from matplotlib.transforms import ScaledTranslation

    if labels := ax.get_legend_handles_labels()[1]:
        drop = ScaledTranslation(0, -below_plot(ax), ax.figure.dpi_scale_trans)
        ax.legend(
            ncols=max(1, int(_LEGEND_INCHES / (max(map(width_of, labels)) + _HANDLE_INCHES))),
            loc="upper left",
            bbox_to_anchor=(0, 0),
            bbox_transform=ax.transAxes + drop,
            frameon=False,
            borderpad=0,
            borderaxespad=0.2,
            handlelength=1.5,
            handletextpad=0.5,
            columnspacing=1.2,
            labelspacing=0.3,
        )


def finish(ax: Axes, x: Unit | None, y: Unit, whole: bool = False) -> None:
    """Label the ticks and add the legend. With no `x`, that axis is left as it is."""
    if x:
        ticks_in(ax.xaxis, x, whole)
    ticks_in(ax.yaxis, y)
    legend(ax)


def entry(name: str, inches: float = 3.6) -> str:
    """Make a user's name safe for a legend, which hides any that starts with an underscore."""
    return wrapped(f" {name}" if name.startswith("_") else name, inches, 50)


def say_why_empty(ax: Axes, reason: str) -> None:
    text = textwrap.fill(reason, 36)
    ax.text(0.5, 0.5, text, transform=ax.transAxes, ha="center", va="center", color=GREY)
    ax.set(xticks=[], yticks=[])
