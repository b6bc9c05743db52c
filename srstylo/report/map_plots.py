"""Maps of texts, with names for as many of them as can be read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from srstylo.exploration.samples import surnames
from srstylo.report.labelling import label_points
from srstylo.report.palette import Palette
from srstylo.report.plots import GREY, RULE, label
from srstylo.report.tree_plots import WIDTH

_MOST_NAMED = 40
_MOST_GROUPS_NAMED = 60
_CLOUD = 150  # more points than this are drawn small, and not joined to their group's centre
_MOST_AS_VECTORS = 1500


@dataclass(frozen=True)
class MapDrawing:
    """Few texts are named one by one. Of many, each group is named at its centre."""

    names: Sequence[str]
    groups: Sequence[str | None]
    palette: Palette
    legend: str | None
    points: np.ndarray
    axis_names: tuple[str, str] | None

    @property
    def height(self) -> float:
        return float(np.interp(len(self.names), [5, 30, 100], [4, 6, 6.8])) + self._legend_height

    @property
    def _legend_height(self) -> float:
        return self.palette.legend_height if self.legend else 0

    def draw(self, figure: Figure) -> None:
        axes, points = framed_axes(figure, self._legend_height), self.points
        if self.axis_names:
            axes.set_xlabel(self.axis_names[0], size=9)
            axes.set_ylabel(self.axis_names[1], size=9)
            axes.axhline(0, color=RULE, lw=0.7, zorder=0)
            axes.axvline(0, color=RULE, lw=0.7, zorder=0)
        else:
            axes.set(xticks=[], yticks=[], position=(0.01, 0.01, 0.98, 0.98))
        _to_one_scale(axes, points)
        sizes, is_cloud = Counter(self.groups), len(points) > _CLOUD
        members = {group: points[[own == group for own in self.groups]] for group in sizes}
        for group in sorted(sizes, key=lambda group: group in self.palette):
            colour, marker = self.palette[group]
            axes.scatter(
                members[group][:, 0],
                members[group][:, 1],
                s=np.interp(len(points), [30, 150, 5000], [30, 18, 6]),
                color=colour if group in self.palette or not is_cloud else "#b8bec8",
                marker=marker,
                alpha=0.7 if is_cloud else 1,
                lw=0,
                zorder=1 + (not is_cloud),
                rasterized=len(points) > _MOST_AS_VECTORS,
            )
        named = [group for group, _ in sizes.most_common() if group is not None]
        if self.legend:
            self.palette.draw_legend(figure, self.legend)
        if is_cloud:
            self._name_groups(axes, {it: members[it] for it in named if it in self.palette})
        elif len(points) <= _MOST_NAMED or not 0 < len(named) <= min(
            _MOST_GROUPS_NAMED, 0.7 * len(points)
        ):
            colours = [self.palette[group].colour for group in self.groups]
            size = float(np.interp(len(points), [10, 30, 100], [9, 7.5, 5.5]))
            label_points(axes, points, self.names, colours, size)
        elif not self.legend:
            self._name_groups(axes, {group: members[group] for group in named})

    def _name_groups(self, axes: Axes, members: dict[str, np.ndarray]) -> None:
        points, is_cloud = self.points, len(self.names) > _CLOUD
        centres = [_densest(own) if is_cloud else own.mean(axis=0) for own in members.values()]
        short = surnames(filter(None, self.groups))
        names = [label(short[group], 24) for group in members]
        colours = [self.palette[group].colour for group in members]
        for (group, own), centre in zip(members.items(), centres, strict=True):
            colour, marker = self.palette[group]
            if is_cloud:
                axes.plot(*centre, marker, color=colour, ms=7, mec="white", mew=0.9, zorder=2.5)
            else:
                spokes = [(centre, point) for point in own]
                axes.add_collection(LineCollection(spokes, colors=colour, lw=0.6, alpha=0.45))
        # A few texts of no group are likely the disputed ones.
        if len(loose := [at for at, it in enumerate(self.groups) if it is None]) <= 10:
            centres += list(points[loose])
            names += [self.names[at] for at in loose]
            colours += [self.palette[None].colour] * len(loose)
        label_points(axes, centres, names, colours, 7.5, None if is_cloud else points)
        for text in axes.texts:
            edge = {"ec": text.get_color(), "lw": 0.5} if is_cloud else {"alpha": 0.8, "lw": 0}
            text.set_bbox({"boxstyle": "round,pad=0.14", "fc": "white", **edge})


def framed_axes(figure: Figure, room_above: float = 0) -> Axes:
    """Axes at a fixed place, so that labels can be placed before the figure is laid out."""
    figure.set_layout_engine("none")
    height = figure.get_figheight()
    box = 0.72 / WIDTH, 0.52 / height, 1 - 0.82 / WIDTH, 1 - (0.62 + room_above) / height
    axes = figure.add_axes(box)
    axes.spines[:].set(visible=True, color=GREY, lw=0.6)
    axes.tick_params(labelsize=8, color=GREY, width=0.6)
    return axes


def _densest(points: np.ndarray) -> np.ndarray:
    """The point with most others close by. A mean might fall between a group's islands."""
    some = points[:: len(points) // 300 + 1]
    return np.asarray(some[np.sqrt(abs(some[:, None] - some).sum(axis=2)).sum(axis=1).argmin()])


def _to_one_scale(axes: Axes, points: np.ndarray) -> None:
    """A distance on the page means the same in every direction."""
    low, high, room = points.min(axis=0), points.max(axis=0), np.array(axes.bbox.size)
    half = room * (max((high - low) / room) or 1) * (0.53 if len(points) > _CLOUD else 0.58)
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    axes.set(xlim=(left, right), ylim=(bottom, top))
