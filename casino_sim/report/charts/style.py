"""The look that all charts share. Nothing here imports matplotlib until a chart is drawn."""

import functools
import textwrap
import warnings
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
X_AXIS_INCHES = 0.52  # For its ticks and label.
_LEGEND_INCHES = 4.3
_HANDLE_INCHES = 0.5


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


@functools.lru_cache(maxsize=1000)
def width_of(text: str) -> float:
    """In inches, with a little to spare for how letters are fitted to pixels."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    with warnings.catch_warnings(action="ignore"):  # Of glyphs that the font lacks.
        font = FontProperties(size=TEXT_POINTS)
        return 1.02 * float(text_to_path.get_text_width_height_descent(text, font, False)[0]) / 72


def short(name: str, inches: float = 3.6) -> str:
    """Cut in the middle, since names often differ only at one end."""
    cut = name
    keep = min(len(name), 80)
    while keep > 2 and width_of(cut) > inches:
        keep -= 2
        cut = f"{name[: keep - keep // 2]}…{name[-(keep // 2) :] if keep > 1 else ''}"
    return cut


def title(ax: Axes, text: str, **options: Any) -> None:
    ax.set_title(text, loc="left", fontweight="bold", fontsize=11.5, pad=9, **options)


def label(ax: Axes, heading: str, x: str, y: str) -> None:
    title(ax, "\n".join(short(line, 3.45) for line in textwrap.wrap(heading, 38)))
    ax.set(xlabel=short(x, 3.3), ylabel=short(y, 2.5), axisbelow=True)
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
    """Call it once the axis has its limits, so that it gets no more labels than will fit."""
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
        if axis.axis_name == "y" or bins * (widest + 0.1) < 3.1:
            break
    axis.set_major_locator(locator)


def legend(ax: Axes) -> None:
    """Below the plot, where it hides nothing."""
    from matplotlib.transforms import ScaledTranslation

    if labels := ax.get_legend_handles_labels()[1]:
        drop = ScaledTranslation(0, -X_AXIS_INCHES, ax.figure.dpi_scale_trans)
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
    """The ticks and the legend. Without `x`, that axis has its ticks already."""
    if x:
        ticks_in(ax.xaxis, x, whole)
    ticks_in(ax.yaxis, y)
    legend(ax)


def entry(name: str, inches: float = 3.6) -> str:
    """A user's name for a legend, which would leave out one that starts with an underscore."""
    return short(f" {name}" if name.startswith("_") else name, inches)


def say_why_empty(ax: Axes, reason: str) -> None:
    text = textwrap.fill(reason, 36)
    ax.text(0.5, 0.5, text, transform=ax.transAxes, ha="center", va="center", color=GREY)
    ax.set(xticks=[], yticks=[])
