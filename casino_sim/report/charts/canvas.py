"""Charts as PNG images. matplotlib is imported only to draw.

Each chart is drawn once, as a panel that a phone can show whole. The page uses the panels, and a
picture's file has them side by side.
"""

import functools
import io
import itertools
import math
import textwrap
import warnings
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.execution.local import lasting_objects
from casino_sim.report.charts import style
from casino_sim.report.charts.style import Axes
from casino_sim.report.document import Draw, Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from PIL.Image import Image

Box = tuple[int, int, int, int]  # Left, top, right and bottom, in pixels.
_DPI = 200
_FILE_EFFORT = 4
_PANEL_EFFORT = 6  # Panels are most of a page's size, so they are packed a little harder.
# In inches.
_PLOT_HEIGHT = 2.3
_ROW_HEIGHT = 0.52
_TITLE_LINE = 0.21
_Y_LABEL = 0.24
_MARGIN = 0.12
_RIGHT_MARGIN = 0.32
# DejaVu, which comes with matplotlib, has no Chinese, Japanese or Korean.
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Arial Unicode MS", "WenQuanYi Zen Hei")


class Panel(NamedTuple):
    title: str
    width: int
    height: int
    png: bytes


class Drawn(NamedTuple):
    name: str
    png: bytes
    panels: dict[str, Panel]


@functools.cache
def _settings() -> dict[str, Any]:
    from matplotlib import font_manager

    present = {font.name for font in font_manager.fontManager.ttflist}
    return {
        "text.parse_math": False,
        "font.family": ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in present)],
        "font.size": style.TEXT_POINTS,
        "text.hinting": "none",  # It is slow, and at this resolution makes no difference.
        "axes.titley": 1.0,  # A title at a fixed height spares matplotlib a slow search for one.
    }


def _sheet(width: float, height: float) -> "Figure":
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    return FigureCanvasAgg(Figure((width, height), _DPI)).figure


def _arrange(sheet: "Figure", ax: Axes) -> None:
    """Give the plot its size, and the words around it their room.

    matplotlib's own layout would shrink the plot to fit instead, and takes as long as drawing.
    """
    labels = [label.get_text() for label in ax.get_yticklabels()]
    left = 2 * _MARGIN + max(map(style.width_of, labels), default=0)
    left += _Y_LABEL + style.LINE_INCHES * ax.get_ylabel().count("\n") if ax.get_ylabel() else 0
    if not labels:  # The first figure on the x axis may be centred on the plot's edge.
        figures = [label.get_text() for label in ax.get_xticklabels()]
        left = max(left, max(map(style.width_of, figures[:2]), default=0) / 2 + _MARGIN / 2)
    width = style.PANEL_INCHES - left - _RIGHT_MARGIN
    # A chart of rows has them from the top down, one unit each.
    height = abs(ax.get_ylim()[0]) * _ROW_HEIGHT + 0.3 if ax.yaxis_inverted() else _PLOT_HEIGHT
    legend = ax.get_legend()
    title = ax.get_title("left")
    below = style.below_plot(ax) + _MARGIN / 2
    below += legend.get_window_extent().height / _DPI + _MARGIN / 2 if legend else 0
    total = below + height + _TITLE_LINE * len(title.splitlines()) + 2 * _MARGIN
    sheet.set_size_inches(style.PANEL_INCHES, total)
    across = style.PANEL_INCHES
    ax.set_position((left / across, below / total, width / across, height / total))
    style.title(ax, title, x=(_MARGIN - left) / width)
    if legend:
        legend.set_bbox_to_anchor(
            (_MARGIN / across, (below - style.below_plot(ax)) / total), sheet.transFigure
        )


def panel_of(draw: Draw) -> "Figure":
    """Draw one chart on a panel of its own. Call it within `our_style`."""
    sheet = _sheet(style.PANEL_INCHES, 4)
    ax = sheet.add_axes((0.2, 0.2, 0.7, 0.6))
    draw(ax)
    _arrange(sheet, ax)
    return sheet


def our_style() -> Any:
    import matplotlib.style

    return matplotlib.style.context(["default", _settings()])


def _image(sheet: "Figure") -> "Image":
    from PIL import Image

    canvas: Any = sheet.canvas
    canvas.draw()
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")


def _reduced(image: "Image") -> "Image":
    """Give the image a palette, which makes its file a third of the size."""
    from PIL import Image

    reduced = image.quantize(method=Image.Quantize.FASTOCTREE)
    # Each colour is the mean of those that it stands for, which would leave white a shade off.
    reduced.putpalette([255 if level > 250 else level for level in reduced.getpalette() or []])
    return reduced


def _png(image: "Image", effort: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()


@functools.lru_cache(maxsize=3)  # A report has one footnote, and pictures of three widths.
def _footnote(text: str, inches: float) -> "Image":
    lines = textwrap.wrap(text, int(14.5 * inches))
    sheet = _sheet(inches, 0.15 * len(lines) + _MARGIN)
    sheet.text(_MARGIN / inches, 1, "\n".join(lines), va="top", fontsize=8, color=style.GREY)
    return _image(sheet)


def _heading(title: str, sentence: str, inches: float) -> "Image":
    lines = textwrap.wrap(sentence, int(10.5 * inches))
    height = 0.62 + 0.22 * len(lines)
    sheet = _sheet(inches, height)
    place: dict[str, Any] = {"x": _MARGIN / inches, "va": "top"}
    name = style.short(title, (inches - 2 * _MARGIN) / 1.9)  # That is measured in smaller type.
    sheet.text(y=1 - 0.16 / height, s=name, fontsize=17, fontweight="bold", **place)
    sheet.text(y=1 - 0.52 / height, s="\n".join(lines), fontsize=12, **place)
    return _image(sheet)


def _side_by_side(
    images: list["Image"], footnote: str, heading: Sequence[str]
) -> tuple["Image", list[Box]]:
    """The whole picture, and where each image lies in it."""
    from PIL import Image

    across = 2 if len(images) == 4 else min(len(images), 3)
    rows = [images[row * across :][:across] for row in range(math.ceil(len(images) / across))]
    rows.append([_footnote(footnote, across * style.PANEL_INCHES)])
    if heading:
        title, sentence = heading
        rows.insert(0, [_heading(title, sentence, across * style.PANEL_INCHES)])
    heights = [max(image.height for image in row) for row in rows]
    whole = Image.new("RGB", (across * images[0].width, sum(heights)), "white")
    boxes = []
    for row, top in zip(rows, itertools.accumulate(heights, initial=0), strict=False):
        for column, image in enumerate(row):
            boxes.append(
                (column * image.width, top, (column + 1) * image.width, top + image.height)
            )
            whole.paste(image, boxes[-1])
    return _reduced(whole), boxes[1:] if heading else boxes


def _titled_image(draw: Draw) -> tuple[str, "Image"]:
    sheet = panel_of(draw)
    return " ".join(sheet.axes[0].get_title("left").split()), _image(sheet)


def render(picture: Picture, footnote: str, on_page: Collection[str | None]) -> Drawn:
    """Draw a picture's file, and a panel of each of its charts that is `on_page`."""
    with our_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        titles, images = zip(
            *(_titled_image(chart.draw) for chart in picture.charts.values()), strict=True
        )
        whole, boxes = _side_by_side(list(images), f"{footnote} {picture.caveat}", picture.heading)
    panels = {
        name: Panel(title, image.width, image.height, _png(whole.crop(box), _PANEL_EFFORT))
        for name, title, image, box in zip(picture.charts, titles, images, boxes, strict=False)
        if name in on_page
    }
    return Drawn(picture.name, _png(whole, _FILE_EFFORT), panels)


def warm_up(_: None) -> None:
    """Load matplotlib in a worker, which takes as long as drawing several charts."""
    with lasting_objects():
        _sheet(1, 1)
