"""The one style of every figure. Series differ in marker and dash as well as in colour."""

import functools
import io
import logging
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib import font_manager, rcsetup
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under every common kind of colour blindness.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
INK, GREY, FAINT = "#1C1C1C", "#6E6E6E", "#DDDDDD"
MARKERS = ("o", "s", "^", "D", "v", "X")
DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)))
FONT = "DejaVu Sans"  # it comes with matplotlib, so figures look the same everywhere
# It has no Chinese, Japanese, Korean, Hindi or Thai. Whichever of these is installed fills in.
SPARE_FONTS = (
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Noto Sans Devanagari", "Noto Sans Thai"),
    *("Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
)
SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a label such as $x_1$ is the user's text, not a formula
    "axes.titlesize": 10.5,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
    "figure.titlesize": 13,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}

# matplotlib complains that a spare font has no bold even when nothing is drawn in that font.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda message: not any(name in message.getMessage() for name in SPARE_FONTS)
)


@contextmanager
def styled() -> Iterator[None]:
    """Build figures inside this. The user's own matplotlib settings are left as they were."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        matplotlib.rcParams["font.family"] = _fonts()
        yield


class Drawing(Figure):
    """A Figure that a notebook shows even when pyplot has not been imported."""

    def _repr_png_(self) -> bytes:
        return as_png(self, 100)


def as_png(figure: Figure, dots_per_inch: int = 150) -> bytes:
    picture = io.BytesIO()
    with styled():
        figure.savefig(picture, format="png", dpi=dots_per_inch)
    return picture.getvalue()


def new_figure(title: str, width: float = 6.4, height: float = 4.0) -> Figure:
    """An empty figure, in inches, that needs no display."""
    figure = Drawing(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(label(title, 90))
    return figure


def series(number: int) -> dict[str, Any]:
    """The keyword arguments of `plot` for one of several lines."""
    n = number % len(COLOURS)
    return {"color": COLOURS[n], "marker": MARKERS[n], "linestyle": DASHES[n]}


def label(text: object, most: int = 24) -> str:
    """A user's text, on one short line. A character that no font has becomes its code."""
    line = " ".join(str(text).split())
    line = line if len(line) <= 2 * most else line[:most] + line[-most:]
    pieces = [
        c if ord(c) in _glyphs() and unicodedata.category(c)[0] != "C" else f"<{ord(c):04X}>"
        for c in line
    ]
    if sum(map(len, pieces)) > most:  # long names often differ only at the end, so that is kept
        while sum(map(len, pieces)) >= most:
            del pieces[2 * len(pieces) // 3]
        pieces.insert((2 * len(pieces) + 2) // 3, "…")
    return "".join(pieces)


def _fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [FONT, *(name for name in SPARE_FONTS if name in installed)]


@functools.cache
def _glyphs() -> frozenset[int]:
    files = (font_manager.findfont(name) for name in _fonts())
    return frozenset(code for file in files for code in font_manager.get_font(file).get_charmap())
