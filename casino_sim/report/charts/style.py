"""The look that all charts share. Nothing here imports matplotlib until a chart is drawn."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from casino_sim.report.wording import Unit
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.fan import Fan

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE, PINK, SKY = (
    "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9",
)  # fmt: skip
INK, GREY = "#1C1C1C", "#777777"
_COLOURS = (BLUE, VERMILION, GREEN, ORANGE, PINK, SKY, INK, GREY)
_MARKERS = "osD^vP<>X"


def colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def short(name: str, width: int = 28) -> str:
    return name if len(name) <= width else f"{name[: width // 2]}…{name[1 - width // 2 :]}"


def label(ax: Axes, title: str, x: str, y: str) -> None:
    ax.set_title(textwrap.fill(title, 56), loc="left", fontweight="bold", fontsize=11.5)
    ax.set(xlabel=x, ylabel=y, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#E6E6E6", linewidth=0.8)


def ticks_in(axis: Any, unit: Unit) -> None:
    def tick(value: float, _: object) -> str:
        digits = f"{abs(value) * unit.scale:,.6f}".rstrip("0").rstrip(".")
        if unit.prefix and digits[-2:-1] == ".":
            digits += "0"
        sign = "\N{MINUS SIGN}" if value < -1e-12 else ""
        return f"{sign}{unit.prefix}{digits}{'%' if unit.suffix == '%' else ''}"

    axis.set_major_formatter(tick)
    if hasattr(axis.get_major_locator(), "_nbins"):
        axis.get_major_locator().set_params(nbins=6, steps=[1, 2, 5, 10])


def whole_ticks(axis: Any) -> None:
    axis.get_major_locator().set_params(integer=True, steps=[1, 2, 5, 10])


def legend(ax: Axes, **options: Any) -> None:
    if ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize=8.5, framealpha=0.85, edgecolor="none", **options)


def say_why_empty(ax: Axes, reason: str) -> None:
    ax.text(0.5, 0.5, reason, transform=ax.transAxes, ha="center", va="center", color=GREY)
    ax.set(xticks=[], yticks=[])


def columns(estimates: Sequence[Estimate]) -> tuple[Floats, Floats, Floats]:
    """Means, lows and highs, with NaN (which is not drawn) for what is unknown."""
    table = np.array([(each.mean, each.low, each.high) for each in estimates], float)
    return table[:, 0], table[:, 1], table[:, 2]


def line_with_band(
    ax: Axes, xs: Sequence[float], estimates: Sequence[Estimate], ink: str, **options: Any
) -> None:
    means, lows, highs = columns(estimates)
    ax.fill_between(xs, lows, highs, color=ink, alpha=0.2, linewidth=0)
    ax.plot(xs, means, color=ink, **options)


def draw_fan(ax: Axes, fan: Fan, of: str) -> None:
    steps = np.arange(len(fan.median))
    ax.fill_between(steps, fan.p5, fan.p95, color=BLUE, alpha=0.15, lw=0, label=f"90% of {of}")
    ax.fill_between(steps, fan.p25, fan.p75, color=BLUE, alpha=0.3, lw=0, label=f"50% of {of}")
    ax.plot(steps, fan.median, color=BLUE, linewidth=2, label="Median")
    ax.margins(x=0)
    whole_ticks(ax.xaxis)


def draw_paths(ax: Axes, paths: Sequence[Floats], name: str) -> None:
    """Each ends in a dot. They are one line with gaps, since each line costs time to draw."""
    xs = np.concatenate([[*range(len(path)), np.nan] for path in paths])
    ys = np.concatenate([[*path, np.nan] for path in paths])
    ends = (np.flatnonzero(np.isnan(xs)) - 1).tolist()
    ax.plot(xs, ys, color=GREY, lw=0.6, alpha=0.6, marker="o", ms=2.5, markevery=ends, label=name)


def bars_with_intervals(
    ax: Axes, names: Sequence[str], estimates: Sequence[Estimate], unit: Unit
) -> None:
    """One bar a row, blue above zero and vermilion below, with its figure in the margin."""
    means, lows, highs = columns(estimates)
    rows = np.arange(len(names))
    ax.barh(rows, means, height=0.55, color=[VERMILION if mean < 0 else BLUE for mean in means])
    ax.hlines(rows, lows, highs, color=INK, linewidth=1.5)
    ax.axvline(0, color=INK, linewidth=0.8)
    size = min(10, 260 / len(names))
    ax.set_yticks(rows, [short(name, 36) for name in names], fontsize=size)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.grid(False, axis="y")
    ticks_in(ax.xaxis, unit)
    ax.xaxis.get_major_locator().set_params(nbins=5)  # type: ignore[call-arg]
    margin = ax.get_yaxis_transform()
    for row, estimate in enumerate(estimates):
        ax.text(1.02, row, unit.show(estimate), transform=margin, va="center", size=min(size, 9))
