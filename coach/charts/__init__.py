"""Charts that read on a phone, in a font of our own, since a server has no Chinese one.

The font is the GB2312 and Latin part of Noto Sans CJK SC; its licence is beside it.
"""

import io
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FONT = Path(__file__).with_name("NotoSansSC-GB2312.otf")
BLUE, ORANGE, GREEN, GREY = "#2f6fde", "#e8833a", "#2e9e6b", "#8a919c"
# A phone shows a picture about 360 points wide, so 5 inches keep 12-point text at its size.
_WIDTH_INCHES, _DOTS_AN_INCH = 5.0, 200
_drawing = threading.Lock()  # matplotlib's settings are global


def picture(draw: Callable[["Figure"], None], height_inches: float) -> bytes:
    """A PNG. This blocks, so call it off the event loop."""
    # Imported here because it takes a second and 40 MB, and many runs draw nothing.
    import matplotlib
    from matplotlib.figure import Figure

    with _drawing, matplotlib.rc_context(_style()):  # type: ignore[arg-type]
        figure = Figure((_WIDTH_INCHES, height_inches), _DOTS_AN_INCH, layout="constrained")
        draw(figure)
        png = io.BytesIO()
        figure.savefig(png, format="png")
    return png.getvalue()


@cache
def _style() -> dict[str, object]:
    from matplotlib import font_manager

    font_manager.fontManager.addfont(FONT)
    return {
        "font.family": font_manager.FontProperties(fname=FONT).get_name(),
        "font.size": 12,
        "axes.titlesize": 14,
        "axes.titlelocation": "left",
        "axes.unicode_minus": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.axisbelow": True,
        "grid.color": "#e6e8ec",
        "legend.frameon": False,
        "text.parse_math": False,
    }
