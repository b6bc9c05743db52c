"""The page that `compare` writes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from srstylo.lab.attribution_accuracy import BASELINE, Stakes
from srstylo.lab.comparison import CLUSTERS_SHOWN, Comparison
from srstylo.lab.disagreements import Disagreements
from srstylo.lab.gold import Marking
from srstylo.lab.inventories import Yield, inventory_table, nucleus_table, shape_table
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import GREY, MARKERS, Plot, bars, colour, heatmap, intervals, label
from srstylo.tables import Table


@layout.register
def _page(result: Comparison) -> Report:
    sections = [
        _differences(result.disagreements),
        _yields(result.yields),
        _gold(result.markings),
        _authorship(result.stakes),
    ]
    return Report(
        "Syllabification strategies compared",
        [section for section in sections if section],
        f"Measured on {result.words:,} running words, {result.distinct_words:,} of them distinct.",
        _highlights(result),
        result.notes,
    )


def _highlights(result: Comparison) -> list[Highlight]:
    highlights = []
    if len(result.yields) > 1:
        share = f"{result.disagreements.unanimous:.1%}"
        highlights.append(Highlight(share, "of running words are divided alike by all strategies"))
    for marking in result.markings[:1]:
        best = max(marks.accuracy for marks in marking.marks.values())
        leaders = [name for name, marks in marking.marks.items() if marks.accuracy == best]
        said = f"right on {marking.gold.name}, by {' and '.join(leaders)}"
        highlights.append(Highlight(f"{best:.1%}", said))
    if stakes := result.stakes:
        *strategies, baseline = (one.best.predictions.accuracy for one in stakes.standings.values())
        span = "–".join(dict.fromkeys(f"{100 * end(strategies):.0f}" for end in (min, max)))
        highlights.append(Highlight(f"{span}%", "of texts get the right author from syllables"))
        highlights.append(Highlight(f"{baseline:.0%}", f"get the right author from {BASELINE}"))
    return highlights


def _differences(found: Disagreements) -> Section | None:
    names = found.names
    if len(names) < 2:
        return None
    if not found.clusters:
        return Section("How they differ", "They divide every word of this corpus alike.")
    return Section(
        "How they differ",
        f"They disagree on {1 - found.unanimous:.1%} of running words, in {len(found.clusters):,} "
        f"different consonant clusters.",
        [
            Plot("Agreement, and where it ends", partial(_draw_differences, found), height=3.9),
            found.cluster_table(CLUSTERS_SHOWN),
        ],
        [found.agreement_table(), found.cluster_table()],
    )


def _draw_differences(found: Disagreements, figure: Figure) -> None:
    if len(found.names) == 2:  # their agreement is one number, which the text gives
        right = figure.subplots()
    else:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        agreement = np.where(np.eye(len(found.names)), np.nan, found.agreement)
        limits = min(np.nanmin(agreement), 0.9), 1.0
        heatmap(left, agreement, found.names, found.names, ".1%", limits)
        left.set_title("Running words divided alike")
    clusters = found.clusters[:10]
    bars(right, [one.letters for one in clusters], [one.uses for one in clusters], ",")
    right.set_title("Disputed words, by cluster")


def _yields(yields: dict[str, Yield]) -> Section:
    shapes = shape_table(yields)
    return Section(
        "What they yield",
        shown=[
            inventory_table(yields),
            Plot("Syllable shapes", partial(_draw_shares, shapes), shapes.caption, height=3.1),
            nucleus_table(yields),
        ],
        folded=[shapes],
    )


def _draw_shares(table: Table, figure: Figure) -> None:
    axes = figure.subplots()
    keys, *columns = zip(*table.rows, strict=True)
    width = 0.82 / len(columns)
    drawn = [
        axes.bar(np.arange(len(keys)) + (at + 0.5) * width - 0.41, shares, width, color=colour(at))
        for at, shares in enumerate(columns)
    ]
    axes.set_xticks(range(len(keys)), [label(key, 9) for key in keys])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    axes.legend(drawn, [label(name) for name in table.columns[1:]])


def _gold(markings: list[Marking]) -> Section | None:
    if not markings:
        return None
    rows = (len(markings) + 1) // 2
    height = rows * (0.6 + 0.29 * len(markings[0].marks))
    tables = [marking.table() for marking in markings]
    return Section(
        "How right they are",
        " ".join(marking.verdict for marking in markings),
        [Plot("Right answers", partial(_draw_gold, markings), height=height), *tables],
        [marking.miss_table() for marking in markings],
    )


def _draw_gold(markings: list[Marking], figure: Figure) -> None:
    for at, marking in enumerate(markings, 1):
        axes = figure.add_subplot((len(markings) + 1) // 2, min(len(markings), 2), at)
        names = list(marking.marks)
        bars(axes, names, [one.accuracy for one in marking.marks.values()], colours=_colours(names))
        axes.set_xlim(0, 1.2)
        axes.set_title(
            f"{label(marking.gold.name)}: {'words' if marking.gold.divides else 'counts'}"
        )


def _authorship(stakes: Stakes | None) -> Section | None:
    if not stakes:
        return None
    ns = {cell.n for cells in stakes.grids.values() for cell in cells}
    return Section(
        "Whether it matters for authorship",
        stakes.verdict,
        [
            Plot(
                "Each strategy at its best setting",
                partial(_draw_standings, stakes),
                "Texts given the right author, with 95% intervals from resampling whole works.",
                height=0.6 + 0.44 * len(stakes.standings),
            ),
            stakes.standing_table(),
            Plot(
                "Accuracy across the grid",
                partial(_draw_grid, stakes),
                "Texts given the right author, by the number of n-grams in a profile. cng fails "
                "once an author has too few distinct n-grams to fill one.",
                height=0.9 + 2.1 * len(ns),
            ),
            stakes.gap_table(),
        ],
        stakes.grid_tables(),
    )


def _draw_standings(stakes: Stakes, figure: Figure) -> None:
    standings = stakes.standings.values()
    intervals(
        figure.subplots(),
        list(stakes.standings),
        [one.best.predictions.accuracy for one in standings],
        [one.interval for one in standings],
        [*_colours(list(stakes.grids)), GREY],
    )


def _draw_grid(stakes: Stakes, figure: Figure) -> None:
    cells = next(iter(stakes.grids.values()))
    measures, ns = (list(dict.fromkeys(cell[part] for cell in cells)) for part in (0, 1))
    panels = figure.subplots(len(ns), len(measures), sharex=True, sharey="row", squeeze=False)
    baseline = stakes.standings[BASELINE].best.predictions.accuracy
    for (row, column), axes in np.ndenumerate(panels):
        setting = measures[column], ns[row]
        for at, own in enumerate(stakes.grids.values()):
            points = [(cell.size, cell.predictions.accuracy) for cell in own if cell[:2] == setting]
            marker = MARKERS[at % len(MARKERS)]
            axes.plot(*zip(*points, strict=True), color=colour(at), marker=marker, ms=3, lw=1.3)
        axes.axhline(baseline, color=GREY, ls="--", lw=1.2)
        axes.set_title(f"{label(setting[0])}, {setting[1]}-grams")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    figure.supxlabel("Profile size", color=GREY, size="medium")
    names = [label(name) for name in stakes.standings]
    figure.legend(axes.lines, names, loc="outside upper center", ncols=min(len(names), 6))


def _colours(names: Sequence[str]) -> list[str]:
    return [colour(at) for at in range(len(names))]
