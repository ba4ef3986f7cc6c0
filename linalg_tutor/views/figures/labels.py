"""Name the points of a plot, so that no name covers another or leaves the plot."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.transforms import Bbox

from ...core.arithmetic import Array
from .style import GREY, label

MOST_TRIED = 400
DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
NEAR, FAR = 4.0, 13.0  # in points. A name that stands far off gets a line to its point.


def name_points(
    axes: Any, points: Array, names: Sequence[str], size: float = 8.5, outward: bool = False
) -> int:
    """Give each name the first free place round its point. Returns how many found one.

    With `outward`, places away from the origin are tried first.
    Call this last: it fixes the layout, because the places depend on it.
    """
    figure = axes.get_figure()
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    pixel = figure.dpi / 72
    spots = axes.transData.transform(points)
    dots = np.hstack([spots - 2 * pixel, spots + 2 * pixel])
    taken, frame = np.empty((0, 4)), axes.bbox
    placed = 0
    for i in _outermost_first(spots)[:MOST_TRIED]:
        text = axes.annotate(
            label(names[i], 20), points[i], (0, 0), textcoords="offset points", fontsize=size
        )
        text.set(ha="center", va="center", zorder=6)
        half = text.get_window_extent().size / 2 + pixel
        ways = list(DIRECTIONS)
        if outward:
            ways = [ways[j] for j in np.argsort(-DIRECTIONS @ points[i] / np.hypot(*DIRECTIONS.T))]
        for gap, direction in itertools.product((NEAR, FAR), ways):
            shift = direction * (half + gap * pixel / np.hypot(*direction) - pixel)
            box = np.concatenate([spots[i] + shift - half, spots[i] + shift + half])
            inside = frame.contains(*box[:2]) and frame.contains(*box[2:])
            if inside and not _touches(box, taken) and not _touches(box, dots):
                text.xyann = shift / pixel
                taken = np.vstack([taken, box])
                if gap == FAR:
                    end = spots[i] + direction / np.hypot(*direction) * (gap - 1) * pixel
                    line = axes.transData.inverted().transform([spots[i], end])
                    axes.plot(*line.T, color=GREY, linewidth=0.5, scalex=False, scaley=False)
                    taken = np.vstack([taken, Bbox(np.sort([spots[i], end], axis=0)).extents])
                placed += 1
                break
        else:
            text.remove()
    return placed


def _outermost_first(spots: Array) -> Array:
    """Outlying points say most about a map, and have the most room."""
    return np.argsort(-np.hypot(*(spots - np.median(spots, axis=0)).T), kind="stable")


def _touches(box: Array, boxes: Array) -> bool:
    return bool(((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1).any())
