"""Trees drawn with a readable name at every leaf."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from srstylo.exploration.trees import STABLE, Tree
from srstylo.messages import tr
from srstylo.report.labelling import text_width
from srstylo.report.palette import Look, Palette
from srstylo.report.plots import GREY, INK

WIDTH = 7.2  # inches: the text block of a journal

_MIXED = "#475061"
_DASHES = (0, (2.2, 1.6))
_MOST_IN_A_LIST = 60


@dataclass(frozen=True)
class TreeDrawing:
    """A branch takes a group's colour if all its leaves are in that group."""

    tree: Tree
    names: Sequence[str]
    groups: Sequence[str | None]
    palette: Palette
    legend: str | None
    to_scale: bool = True

    @property
    def type_size(self) -> float:
        return float(np.interp(self.tree.leaves, [30, 100], [8.5, 6.5]))

    @property
    def list_height(self) -> float:
        """In inches. A hundred names fit a page."""
        spacing = np.interp(self.tree.leaves, [10, 30, 100], [2.4, 1.6, 1.08])
        return float(self.tree.leaves * self.type_size * spacing / 72) + 0.6 + self._legend_height

    @property
    def consensus_height(self) -> float:
        return WIDTH + self._legend_height if self._is_round else self.list_height - 0.4

    def dendrogram(self, figure: Figure) -> None:
        axes = self._as_list(figure, bottom=0.5)
        axes.set_xlabel(tr("Distance at which the branches join"), size=9)
        axes.tick_params(labelsize=8, color=GREY)
        axes.spines["bottom"].set(visible=True, color=GREY)

    def consensus(self, figure: Figure) -> None:
        axes = self._as_circle(figure) if self._is_round else self._as_list(figure, bottom=0.1)
        axes.set_xticks([])
        for node, (_, height, support) in enumerate(self.tree.branches[:-1], self.tree.leaves):
            text, place = f"{100 * (support or 0):.0f}", self._places[node]
            if not self._is_round:
                beside: dict[str, Any] = {
                    "xytext": (-2, 1.5),
                    "textcoords": "offset points",
                    "ha": "right",
                }
                axes.annotate(text, (height, place), color=GREY, size=self.type_size - 2, **beside)
            elif support != 1:
                x, y = self._on_circle(np.array([[height, place]]))[0]
                box = {"boxstyle": "round,pad=0.08", "fc": "white", "lw": 0}
                axes.text(x, y, text, color=INK, size=5, ha="center", va="center", bbox=box)

    @property
    def _is_round(self) -> bool:
        return self.tree.leaves > _MOST_IN_A_LIST

    @property
    def _legend_height(self) -> float:
        return self.palette.legend_height if self.legend else 0

    @cached_property
    def _floor(self) -> float:
        """Where the leaves are drawn. The empty stretch below the first join is cut short."""
        first, last = min(it.height for it in self.tree.branches), self.tree.branches[-1].height
        is_far = last > first > last / 3 and self.to_scale
        return first - (last - first) / 5 if is_far else 0.0

    @cached_property
    def _places(self) -> list[float]:
        """Each node's place along the list of leaves."""
        places: list[float] = np.argsort(self.tree.leaves_under()).tolist()
        for branch in self.tree.branches:
            own = [places[child] for child in branch.children]
            places.append((min(own) + max(own)) / 2)
        return places

    @cached_property
    def _colours(self) -> list[str]:
        groups = list(self.groups)
        for branch in self.tree.branches:
            own = {groups[child] for child in branch.children}
            groups.append(own.pop() if len(own) == 1 else None)
        return [self.palette[group].colour if group else _MIXED for group in groups]

    def _lines(self) -> tuple[list[np.ndarray], dict[str, Any]]:
        """For each node but the root, the way to its parent, as pairs of a height and a place."""
        tree, lines, colours, dashes = self.tree, list[np.ndarray](), list[str](), list[Any]()
        for parent, branch in enumerate(tree.branches, tree.leaves):
            for node in branch.children:
                along = np.linspace(
                    self._places[node], self._places[parent], 24 if self._is_round else 2
                )
                stem = np.array(
                    [(max(tree.height(node), self._floor), along[0]), (branch.height, along[0])]
                )
                lines += stem, np.column_stack([np.full(len(along), branch.height), along])
                colours += self._colours[node], self._colours[parent]
                support = tree.branches[node - tree.leaves].support if node >= tree.leaves else None
                dashes += _DASHES if support is not None and support < STABLE else "solid", "solid"
        width = 1.1 if tree.leaves <= _MOST_IN_A_LIST else 0.8
        return lines, {"colors": colours, "linestyles": dashes, "lw": width, "clip_on": False}

    def _as_list(self, figure: Figure, bottom: float) -> Axes:
        size, height = self.type_size, figure.get_figheight()
        names = (max(text_width(name, size) for name in self.names) + 14) / 72
        tall = height - bottom - 0.05 - self._legend_height
        axes = self._axes(figure, 0.15, bottom, WIDTH - names - 0.2, tall)
        lines, style = self._lines()
        axes.add_collection(LineCollection(lines, **style))
        top, floor = self.tree.branches[-1].height or 1, self._floor
        axes.set(xlim=(top + (top - floor) / 50, floor), ylim=(self.tree.leaves - 0.4, -0.6))
        for name, (colour, marker), place in self._leaves():
            axes.plot(floor, place, marker, color=colour, ms=0.5 * size, mew=0, clip_on=False)
            beside: dict[str, Any] = {
                "xytext": (6, 0),
                "textcoords": "offset points",
                "va": "center",
            }
            axes.annotate(
                name, (floor, place), color=colour, size=size, annotation_clip=False, **beside
            )
        return axes

    def _as_circle(self, figure: Figure) -> Axes:
        size = min(self.type_size, 680 / self.tree.leaves + 0.5)
        names = (max(text_width(name, size) for name in self.names) + 8) / 72
        reach = WIDTH / 2 / (WIDTH / 2 - names)
        axes = self._axes(figure, 0, 0, WIDTH, WIDTH)
        axes.set(xlim=(-reach, reach), ylim=(-reach, reach))
        lines, style = self._lines()
        axes.add_collection(LineCollection(list(map(self._on_circle, lines)), **style))
        for name, (colour, marker), place in self._leaves():
            x, y = self._on_circle(np.array([[0, place]]))[0]
            axes.plot(x, y, marker, color=colour, ms=0.5 * size, mew=0)
            angle = np.degrees(np.arctan2(y, x)) + 180 * (x < 0)
            turned: dict[str, Any] = {
                "rotation": angle,
                "rotation_mode": "anchor",
                "ha": "right" if x < 0 else "left",
            }
            axes.text(1.03 * x, 1.03 * y, name, color=colour, size=size, va="center", **turned)
        return axes

    def _on_circle(self, line: np.ndarray) -> np.ndarray:
        radius = 1 - 0.85 * line[:, 0] / self.tree.branches[-1].height
        angle = 2 * np.pi * (line[:, 1] + 0.5) / self.tree.leaves
        return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])

    def _leaves(self) -> list[tuple[str, Look, float]]:
        looks = (self.palette[group] for group in self.groups)
        return list(zip(self.names, looks, self._places, strict=False))

    def _axes(self, figure: Figure, left: float, bottom: float, wide: float, tall: float) -> Axes:
        figure.set_layout_engine("none")
        width, height = figure.get_size_inches()
        axes = figure.add_axes((left / width, bottom / height, wide / width, tall / height))
        axes.spines[:].set_visible(False)
        axes.set_yticks([])
        if self.legend:
            self.palette.draw_legend(figure, self.legend)
        return axes
