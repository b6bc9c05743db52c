"""A colour and a marker for each of many groups."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from srstylo.report.plots import INK, MARKERS, label

# Dark enough for small type on white, and in an order that keeps neighbours apart.
_COLOURS = [
    *["#0072b2", "#d55e00", "#00805c", "#a2428f", "#8a6d00", "#332288"],
    *["#c0223b", "#17879c", "#5c7a1e", "#7a4a2b", "#6f5bd0"],
]
_LEGEND_COLUMNS = 4


class Look(NamedTuple):
    colour: str
    marker: str


PLAIN = Look(INK, "o")
MINOR = Look("#6b7280", "o")


class Palette(dict[str | None, Look]):
    """Where groups outnumber the colours, those of one text are grey, unless `every` is to have
    a colour. Markers part the groups that share a colour."""

    def __init__(self, groups: Iterable[str | None], every: bool = False) -> None:
        sizes = Counter(group for group in groups if group is not None)
        shared = [group for group, size in sizes.items() if size > 1]
        for at, group in enumerate(sizes if every or len(sizes) <= len(_COLOURS) else shared):
            self[group] = Look(_COLOURS[at % len(_COLOURS)], MARKERS[at % len(MARKERS)])

    def __missing__(self, group: str | None) -> Look:
        if group is None:
            return PLAIN
        return MINOR if self else Look(_COLOURS[0], "o")

    @property
    def legend_height(self) -> float:
        """In inches."""
        return 0.32 + 0.19 * ceil(len(self) / _LEGEND_COLUMNS)

    def draw_legend(self, figure: Figure, title: str) -> None:
        """At the top of the figure."""
        entries = sorted(self.items())
        marks = [
            Line2D([], [], ls="", marker=it.marker, color=it.colour, ms=5) for _, it in entries
        ]
        names = [label(group, 22) for group, _ in entries]
        small = {"fontsize": 8, "title_fontsize": 8.5, "handletextpad": 0.1}
        figure.legend(
            marks, names, loc="upper center", ncols=_LEGEND_COLUMNS, title=label(title), **small
        )
