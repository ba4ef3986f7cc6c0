"""The one style of every figure. Series differ in marker and dash as well as in colour."""

import functools
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib import font_manager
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
SETTINGS: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a label such as $x_1$ is the user's text, not a formula
    "axes.titlesize": 10.5,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": matplotlib.rcsetup.cycler(color=COLOURS),
    "figure.titlesize": 12,
    "figure.titleweight": "bold",
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}


@contextmanager
def styled() -> Iterator[None]:
    """Build figures inside this. The user's own matplotlib settings are left as they were."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        yield


def new_figure(title: str, width: float = 6.4, height: float = 4.0) -> Figure:
    """An empty figure, in inches, that needs no display."""
    figure = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(label(title, 90))
    return figure


def series(number: int) -> dict[str, Any]:
    """The keyword arguments of `plot` for one of several lines."""
    n = number % len(COLOURS)
    return {"color": COLOURS[n], "marker": MARKERS[n], "linestyle": DASHES[n]}


def label(text: object, most: int = 24) -> str:
    """A user's text, on one short line. A character that the font lacks becomes its code."""
    pieces = [
        c if ord(c) in _glyphs() and unicodedata.category(c)[0] != "C" else f"<{ord(c):04X}>"
        for c in " ".join(str(text).split())[: most + 1]
    ]
    if sum(map(len, pieces)) > most:
        while sum(map(len, pieces)) >= most:
            pieces.pop()
        pieces.append("…")
    return "".join(pieces)


@functools.cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(FONT)).get_charmap())
