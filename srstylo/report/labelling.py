"""Naming the points of a plot so that no name covers another name or a point."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from srstylo.arrays import Floats

# In points. Beyond the first gap, a line leads from the name to its point.
_GAPS = (4.5, 10.0, 15.0, 22.0, 30.0, 40.0, 52.0, 66.0, 82.0, 100.0, 125.0, 150.0)
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240, 15, 165, 345, 195])
_MARKER = 3.0


def text_width(text: str, size: float) -> float:
    """In points."""
    font = FontProperties(size=size)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def label_points(
    axes: Axes,
    points: ArrayLike,
    names: Sequence[str],
    colours: Sequence[str],
    size: float,
    others: ArrayLike | None = None,
) -> None:
    """Put each name at the nearest free place. The axes' limits and position must be final.

    `others` are more points to keep clear of.
    """
    data = np.asarray(points, float).reshape(-1, 2)
    scale = 72 / axes.figure.dpi
    spots = axes.transData.transform(data) * scale
    marks = (
        spots if others is None else np.vstack([spots, axes.transData.transform(others) * scale])
    )
    frame = axes.bbox.get_points() * scale
    boxes = np.column_stack([marks, np.full(marks.shape, _MARKER)])
    lines = np.zeros((0, 2))
    gaps = np.repeat(_GAPS, len(_ANGLES))
    ways = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
    crowding = (np.linalg.norm(spots[:, None] - spots, axis=2) < 40).sum(axis=1)
    for at in np.argsort(-crowding, kind="stable"):
        half = np.array([text_width(names[at], size) / 2 + 1.5, 0.62 * size])
        ends = spots[at] + ways * gaps[:, None]
        centres = ends + np.sign(ways.round(6)) * half * np.where(abs(ways) > 0.3, 1, 0)
        paths = spots[at] + (ends - spots[at])[:, None] * np.linspace(0.2, 1, 12)[:, None]
        outside = ((centres - half < frame[0]) | (centres + half > frame[1])).any(axis=1)
        crossed = _overlaps(paths.reshape(-1, 2), np.zeros(2), boxes[len(marks) :])
        cost = (
            gaps
            + 1000 * (2 * outside + _overlaps(centres, half, boxes))
            + 150 * crossed.reshape(len(gaps), -1).any(axis=1)
            + 150 * (_overlaps(centres, half, np.column_stack([lines, 0 * lines])) > 0)
        )
        best = int(cost.argmin())
        boxes = np.vstack([boxes, [*centres[best], *half]])
        (x, y), end = axes.transData.inverted().transform(
            np.array([centres[best], ends[best]]) / scale
        )
        axes.text(x, y, names[at], color=colours[at], size=size, ha="center", va="center")
        if gaps[best] > _GAPS[0]:
            lines = np.vstack([lines, paths[best]])
            line = np.transpose([data[at], end])
            axes.plot(*line, color=colours[at], lw=0.4, alpha=0.7, scalex=False, scaley=False)


def _overlaps(centres: Floats, half: Floats, boxes: Floats) -> Floats:
    """How many boxes, each a centre and a half size, a box at each of these centres would touch."""
    # NumPy is many times slower along an axis of two.
    x, y = (abs(centres[:, [at]] - boxes[:, at]) < half[at] + boxes[:, 2 + at] for at in (0, 1))
    return (x & y).sum(axis=1)
