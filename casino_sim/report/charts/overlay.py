"""Charts on a user's own axes, which several results may share.

A chart is drawn as it would be alone. Its marks are then given one colour and one name, and the
axes are widened to hold whatever was there before.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, QuadMesh
from matplotlib.colors import is_color_like, to_hex
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from casino_sim.basics.errors import InputError, bad_argument, brief
from casino_sim.report.charts import style
from casino_sim.report.document import Draw

_DASHES = ("-", "--", ":", "-.")
_BAR_OPACITIES = (0.65, 0.35)
_GUIDE_INKS = {to_hex(style.INK), to_hex(style.GREY)}


@dataclass
class _Layer:
    """What one result drew."""

    artists: list[Any]
    handles: list[Any]  # Those of the legend.
    is_marked: bool = False


def _layers_on(ax: Axes) -> list[_Layer]:
    """List the layers that are still there. They are kept on the axes, and so go when it does."""
    layers: list[_Layer] = vars(ax).setdefault("_casino_sim_layers", [])
    present = set(ax.get_children())
    layers[:] = [layer for layer in layers if present.intersection(layer.artists)]
    return layers


def _ink_of(artist: Any) -> str:
    if isinstance(artist, Line2D):
        return to_hex(artist.get_color())
    if isinstance(artist, Patch):
        return to_hex(artist.get_facecolor() if artist.get_fill() else artist.get_edgecolor())
    is_lines = isinstance(artist, LineCollection)
    inks: Any = artist.get_edgecolor() if is_lines else artist.get_facecolor()
    return to_hex(inks[0]) if len(inks) else to_hex(style.INK)


def _mark(layer: _Layer, label: str, colour: Any) -> None:
    """Give a layer its colour and name. Dashes and shades stand in for the colours that it had."""
    drawn = [artist for artist in layer.artists if not isinstance(artist, Text)]
    marks = [each for each in drawn if each in layer.handles or _ink_of(each) not in _GUIDE_INKS]
    inks = list(dict.fromkeys(map(_ink_of, marks)))
    for mark in marks:
        series = inks.index(_ink_of(mark))
        is_line = not (mark.get_fill() if isinstance(mark, Patch) else False)
        if is_line and series and mark.get_linestyle() in ("-", "solid"):
            mark.set_linestyle(_DASHES[series % len(_DASHES)])
        if not is_line:
            mark.set(alpha=_BAR_OPACITIES[series % 2 if layer.handles else 0], linewidth=0)
        mark.set_color(colour)
    for handle in layer.handles:
        handle.set_label(style.entry(f"{label}: {handle.get_label()}"))
    if len(inks) == 1 or not layer.handles:
        for main in (layer.handles or marks)[:1]:
            main.set_label(style.entry(label))
    layer.is_marked = True


def _move_down(layer: _Layer, rows: float) -> None:
    shift = Affine2D().translate(0, rows)
    for each in layer.artists:
        own = each.get_data_transform() if isinstance(each, Patch) else each.get_transform()
        each.set_transform(shift + own)


def _draw_layer(ax: Axes, draw: Draw) -> _Layer:
    artists = set(ax.get_children())
    handles = ax.get_legend_handles_labels()[0]
    draw(ax)
    return _Layer(
        [each for each in ax.get_children() if each not in artists and each is not ax.get_legend()],
        [each for each in ax.get_legend_handles_labels()[0] if each not in handles],
    )


def _draw_beside_others(ax: Axes, draw: Draw) -> _Layer:
    xs, ys = ax.get_xlim(), ax.get_ylim()
    had_rows = ax.yaxis_inverted()
    title = ax.get_title("left")
    ax.autoscale()
    layer = _draw_layer(ax, draw)
    if ax.get_title("left") not in title:
        style.title(ax, f"{title}\n{ax.get_title('left')}")
    else:
        style.title(ax, title)
    xs_wanted, ys_wanted = [*xs, *ax.get_xlim()], [*ys, *ax.get_ylim()]
    ax.set_xlim(min(xs_wanted), max(xs_wanted))
    if had_rows and ax.yaxis_inverted():
        rows = ys[0] - ys[1]
        _move_down(layer, rows)
        ax.set_ylim(ax.get_ylim()[0] + rows, ys[1])
    else:
        ax.set_ylim(min(ys_wanted), max(ys_wanted))
    return layer


def _users_own_words(ax: Axes, layers: list[_Layer]) -> set[str]:
    ours = [each for layer in layers for each in (*layer.artists, *layer.handles)]
    everything: list[Any] = [*ax.get_children(), *ax.containers]
    theirs = [each for each in everything if each not in ours]
    texts = (text for each in theirs if each is not ax.get_legend() for text in _texts_in(each))
    return {*(str(each.get_label()) for each in theirs), *(text.get_text() for text in texts)}


def _texts_in(artist: Any) -> list[Text]:
    return [] if isinstance(artist, tuple) else artist.findobj(Text)


def draw_on(ax: Axes, draw: Draw, label: str | None, colour: Any) -> None:
    """Draw a chart. With no label or colour, it keeps its own until another joins it."""
    if colour is not None and not is_color_like(colour):
        raise bad_argument("color", f"{brief(colour)} is not a colour that matplotlib knows")
    layers = _layers_on(ax)
    theirs = _users_own_words(ax, layers)
    layer = _draw_beside_others(ax, draw) if layers else _draw_layer(ax, draw)
    layers.append(layer)
    if len(layers) > 1 or label is not None or colour is not None:
        if any(isinstance(mark, AxesImage | QuadMesh) for each in layers for mark in each.artists):
            for artist in layers.pop().artists:
                artist.remove()
            raise InputError("a map has colours of its own, and needs an axes to itself")
        for index, each in enumerate(layers):
            name, ink = (label, colour) if each is layer else (None, None)
            if not each.is_marked:
                name = f"Result {index + 1}" if name is None else str(name)
                _mark(each, name, style.colour(index) if ink is None else ink)
        style.legend(ax)
    for text in ax.findobj(Text):
        if text.get_text() not in theirs:
            text.set_parse_math(False)  # Two dollar signs would otherwise start a formula.
