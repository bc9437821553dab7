"""Putting charts on axes, and figures into PNG. matplotlib is imported only to draw."""

import functools
import io
import math
import textwrap
import warnings
from typing import Any

from casino_sim.report.charts.style import GREY, Axes
from casino_sim.report.document import Draw, Figure

_PANEL_INCHES = 5.6, 3.9
_ALONE_INCHES = 9.5, 4.6
# DejaVu, which comes with matplotlib, has no Chinese, Japanese or Korean.
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Arial Unicode MS", "WenQuanYi Zen Hei")


def draw_on(ax: Axes, draw: Draw) -> None:
    from matplotlib.text import Text

    theirs = {text.get_text() for text in ax.findobj(Text)}
    theirs |= {
        str(artist.get_label()) for artist in ax.get_children()
    }  # Our legend may list these.
    draw(ax)
    for text in ax.findobj(Text):
        if text.get_text() not in theirs:
            text.set_parse_math(False)  # Two dollar signs would otherwise start a formula.


@functools.cache
def _settings() -> dict[str, Any]:
    from matplotlib import font_manager

    present = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in present)]
    # A title at a fixed height spares matplotlib a slow search for one.
    return {"text.parse_math": False, "font.family": fonts, "axes.titley": 1.0}


def png(figure: Figure, footnote: str) -> bytes:
    import matplotlib.style
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure as Sheet

    count = len(figure.charts)
    across = 1 if count == 1 else 3 if count in (3, 5, 6) else 2
    down = math.ceil(count / across)
    width, height = _ALONE_INCHES if count == 1 else _PANEL_INCHES
    width = 4.4 if across == 3 else width
    with matplotlib.style.context(["default", _settings()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        sheet = Sheet((width * across, height * down + 0.3), dpi=140, layout="constrained")
        canvas = FigureCanvasAgg(sheet)
        for index, draw in enumerate(figure.charts.values(), 1):
            draw(sheet.add_subplot(down, across, index))
        note = textwrap.fill(f"{footnote} {figure.caveat}", int(16 * width * across))
        sheet.supxlabel(note, x=0.005, ha="left", fontsize=7.5, color=GREY)
        image = io.BytesIO()
        # savefig would draw everything twice.
        canvas.print_png(image, metadata={"Software": None}, pil_kwargs={"compress_level": 3})  # type: ignore[no-untyped-call]
    return image.getvalue()
