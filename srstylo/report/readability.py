"""The page that `readability` writes."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateFormatter, AutoDateLocator, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from srstylo.arrays import Floats
from srstylo.messages import numeral, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import MARKERS, Plot, bars, colour, label
from srstylo.syllable_studies.readability_results import (
    FEWEST_DATES,
    MEASURES,
    Counts,
    Readability,
)
from srstylo.tables import Table, filled

Histories = Mapping[str | None, Mapping[str, Counts]]

_AUTHORS, _BARS, _ROWS, _PARTS = 8, 30, 500, 6
_MOST_JOINED = 12  # dates. More are a cloud of dots, under a line through the means of its parts.


@layout.register
def _page(found: Readability) -> Report:
    shown: list[Plot | Table] = [found.measures_table().head(_ROWS)]
    groups = {name: counts for name, counts in found.groups.items() if counts.words}
    if 1 < len(groups) <= _BARS:
        height = 0.7 + 0.26 * len(groups)
        shown.append(Plot(tr("Side by side"), partial(_draw_groups, groups), height=height))
    sections = [*_over_time(found), Section(tr("Measures"), "", shown)]
    highlights = [
        Highlight(numeral(value, measure.format), measure.heading)
        for measure in MEASURES[::2]
        if (value := getattr(found.total, measure.key))
    ]
    return Report(tr("Readability"), sections, found.summary, highlights)


def _over_time(found: Readability) -> list[Section]:
    longest = sorted(found.histories.items(), key=lambda item: -len(item[1]))[:_AUTHORS]
    if len({date for _, history in longest for date in history}) < 2:
        return []
    caption = tr(
        "A dot is an author's texts of one date. Among many dots, the line joins the means of "
        "successive ones. At most {n} authors are drawn, those with most dates.",
        n=_AUTHORS,
    )
    plot = Plot(tr("Each measure by date"), partial(_draw_dates, dict(longest)), caption, 5.6)
    untested = tr("A trend is tested only for an author with {n} dates or more.", n=FEWEST_DATES)
    shown: list[Plot | Table] = [plot, *filled([found.trends_table().head(_ROWS)])]
    return [Section(tr("Change over time"), untested, shown, [found.dates_table().head(_ROWS)])]


def _draw_groups(groups: Mapping[str | None, Counts], figure: Figure) -> None:
    chosen = [MEASURES[0], *MEASURES[-2:]]
    for axes, measure in zip(figure.subplots(1, len(chosen)), chosen, strict=True):
        values = [getattr(counts, measure.key) or np.nan for counts in groups.values()]
        bars(axes, [name or "–" for name in groups], values, measure.format)
        axes.set_title(measure.heading)
        axes.tick_params(labelleft=measure is chosen[0])


def _draw_dates(histories: Histories, figure: Figure) -> None:
    for axes, measure in zip(figure.subplots(2, 3, sharex=True).flat, MEASURES, strict=True):
        for at, history in enumerate(histories.values()):
            values = np.array([getattr(it, measure.key) for it in history.values()], float)
            _draw_history(axes, date2num(np.array([*history], "datetime64[D]")), values, at)
        axes.set_title(measure.heading)
        axes.grid(axis="y")
        if measure.format.endswith("%"):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=1, maxticks=5))
    axes.xaxis.set_major_formatter(formatter := AutoDateFormatter(locator))
    formatter.scaled = {1: "%Y-%m-%d", 30: "%Y-%m", 365: "%Y"}
    for panel in figure.axes[-3:]:
        panel.tick_params("x", labelrotation=30)
    if any(histories):
        names = [label(name or "–", 24) for name in histories]
        figure.legend(axes.lines[-len(names) :], names, loc="outside upper center", ncols=4)


def _draw_history(axes: Axes, days: Floats, values: Floats, number: int) -> None:
    days, values = days[~np.isnan(values)], values[~np.isnan(values)]
    is_cloud = len(days) > _MOST_JOINED
    if is_cloud:
        axes.scatter(days, values, 7, colour(number), alpha=0.3, lw=0, rasterized=len(days) > 300)
        parts = np.array_split(np.column_stack([days, values]), _PARTS)
        days, values = np.transpose([part.mean(axis=0) for part in parts])
    marker = "" if is_cloud else MARKERS[number]
    axes.plot(days, values, color=colour(number), marker=marker, ms=4, lw=1.5, zorder=3)
