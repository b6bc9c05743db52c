"""The page that `compare` writes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import (
    GREY,
    MARKERS,
    Plot,
    bars,
    colour,
    heatmap,
    intervals,
    label,
    percent_axis,
)
from srstylo.syllable_studies.annotators import AnnotatorAgreement
from srstylo.syllable_studies.attribution_accuracy import BASELINE, AttributionAccuracy
from srstylo.syllable_studies.comparison import CLUSTERS_SHOWN, Comparison
from srstylo.syllable_studies.disagreements import Disagreements
from srstylo.syllable_studies.gold import GoldComparison
from srstylo.syllable_studies.summaries import (
    InventorySummary,
    inventory_table,
    nucleus_table,
    shape_table,
)
from srstylo.tables import Ours, Table


@layout.register
def _page(result: Comparison) -> Report:
    sections = [
        result.disagreements and _differences(result.disagreements),
        _inventories(result.inventories),
        _gold(result.gold_comparisons),
        result.annotators and _annotators(result.annotators),
        _authorship(result.stakes),
    ]
    return Report(
        "Syllabification strategies compared",
        [section for section in sections if section],
        f"Measured on {result.words:,} running words, {result.distinct_words:,} of them distinct."
        if result.words
        else "",
        _highlights(result),
    )


def _highlights(result: Comparison) -> list[Highlight]:
    highlights = []
    if result.disagreements and len(result.strategies) > 1:
        share = f"{result.disagreements.unanimous:.1%}"
        highlights.append(Highlight(share, "of running words are divided alike by all strategies"))
    for compared in result.gold_comparisons[:1]:
        best = max(score.accuracy for score in compared.scores.values())
        leaders = [name for name, score in compared.scores.items() if score.accuracy == best]
        said = f"right on {compared.gold.name}, by {', '.join(leaders)}"
        highlights.append(Highlight(f"{best:.1%}", said))
    if accuracy := result.stakes:
        *strategies, baseline = (one.accuracy for one in accuracy.best_trials.values())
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


def _inventories(inventories: dict[str, InventorySummary]) -> Section | None:
    if not inventories:
        return None
    shapes = shape_table(inventories)
    return Section(
        "What they yield",
        shown=[
            inventory_table(inventories),
            Plot("Syllable shapes", partial(_draw_shares, shapes), shapes.caption, height=3.1),
            nucleus_table(inventories),
        ],
        collapsed=[shapes],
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
    percent_axis(axes)
    axes.legend(drawn, [label(name) for name in table.headings[1:]])


def _gold(golds: list[GoldComparison]) -> Section | None:
    if not golds:
        return None
    height = (len(golds) + 1) // 2 * (0.8 + 0.42 * len(golds[0].scores))
    caption = "Entries that each strategy gets right, with 95% intervals."
    tables = [table for one in golds for table in (one.table(), one.example_table())]
    return Section(
        "How right they are",
        " ".join(compared.verdict for compared in golds),
        [Plot("Right answers", partial(_draw_gold, golds), caption, height=height), *tables],
        [table for one in golds for table in (one.test_table(), one.miss_table()) if table.rows],
    )


def _draw_gold(golds: list[GoldComparison], figure: Figure) -> None:
    for at, compared in enumerate(golds, 1):
        axes = figure.add_subplot((len(golds) + 1) // 2, min(len(golds), 2), at)
        names = list(compared.scores)
        shares = [score.accuracy for score in compared.scores.values()]
        intervals(axes, names, shares, list(map(compared.interval, names)), _colours(names))
        axes.set_title(label(compared.gold.name))


def _annotators(agreement: AnnotatorAgreement) -> Section:
    disputes = agreement.dispute_table()
    return Section(
        "How far annotators agree", "", [agreement.table()], [disputes] * bool(disputes.rows)
    )


def _authorship(accuracy: AttributionAccuracy | None) -> Section | None:
    if not accuracy:
        return None
    ns = {trial.n for trials in accuracy.grids.values() for trial in trials}
    return Section(
        "Whether it matters for authorship",
        accuracy.verdict,
        [
            Plot(
                "Each strategy at its best setting",
                partial(_draw_best_trials, accuracy),
                "Texts given the right author, with 95% intervals from resampling whole works.",
                height=0.6 + 0.44 * len(accuracy.best_trials),
            ),
            accuracy.best_table(),
            Plot(
                "Accuracy across the grid",
                partial(_draw_grid, accuracy),
                "Texts given the right author, by the number of n-grams in a profile. cng fails "
                "once an author has too few distinct n-grams to fill one.",
                height=0.9 + 2.1 * len(ns),
            ),
            accuracy.test_table(),
        ],
        accuracy.grid_tables(),
    )


def _draw_best_trials(accuracy: AttributionAccuracy, figure: Figure) -> None:
    best_trials = accuracy.best_trials.values()
    intervals(
        figure.subplots(),
        [*accuracy.grids, Ours(BASELINE)],
        [one.accuracy for one in best_trials],
        [one.interval for one in best_trials],
        [*_colours(list(accuracy.grids)), GREY],
    )


def _draw_grid(accuracy: AttributionAccuracy, figure: Figure) -> None:
    first = next(iter(accuracy.grids.values()))
    measures, ns = ([*dict.fromkeys(t.settings[name] for t in first)] for name in ("measure", "n"))
    panels = figure.subplots(len(ns), len(measures), sharex=True, sharey="row", squeeze=False)
    baseline = accuracy.best_trials[BASELINE].accuracy
    for (row, column), axes in np.ndenumerate(panels):
        setting = measures[column], ns[row]
        for at, own in enumerate(accuracy.grids.values()):
            points = [(t.size, t.predictions.accuracy) for t in own if (t.measure, t.n) == setting]
            marker = MARKERS[at % len(MARKERS)]
            axes.plot(*zip(*points, strict=True), color=colour(at), marker=marker, ms=3, lw=1.3)
        axes.axhline(baseline, color=GREY, ls="--", lw=1.2)
        axes.set_title(f"{label(setting[0])}, {setting[1]}-grams")
        percent_axis(axes)
    figure.supxlabel("Profile size", color=GREY, size="medium")
    names = [*map(label, accuracy.grids), BASELINE]
    figure.legend(axes.lines, names, loc="outside upper center", ncols=min(len(names), 4))


def _colours(names: Sequence[str]) -> list[str]:
    return [colour(at) for at in range(len(names))]
