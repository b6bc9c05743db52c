"""The page that `compare` writes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from srstylo.messages import joined, numeral, plural, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import (
    GREY,
    MARKERS,
    Plot,
    bars,
    colour,
    grouped_bars,
    heatmap,
    intervals,
    label,
    percent_axis,
    word_label,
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
from srstylo.tables import Table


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
        tr("Syllabification strategies compared"),
        [section for section in sections if section],
        result.summary,
        _highlights(result),
    )


def _highlights(result: Comparison) -> list[Highlight]:
    highlights = []
    if result.words:
        highlights.append(Highlight(numeral(result.words), tr("running words")))
    if result.gold_comparisons and result.disagreements and result.strategies[1:]:
        share = numeral(result.disagreements.unanimous, ".1%")
        highlights.append(
            Highlight(share, tr("of running words are divided alike by all strategies"))
        )
    if accuracy := result.stakes:
        *strategies, baseline = (one.accuracy for one in accuracy.best_trials.values())
        span = "–".join(dict.fromkeys(f"{100 * end(strategies):.0f}" for end in (min, max)))
        highlights.append(
            Highlight(tr("{span}%", span=span), tr("of texts get the right author from syllables"))
        )
        highlights.append(
            Highlight(
                numeral(baseline, ".0%"),
                tr("get the right author from {baseline}", baseline=BASELINE),
            )
        )
    return highlights


def _differences(found: Disagreements) -> Section | None:
    names = found.names
    if len(names) < 2:
        return None
    if not found.clusters:
        return Section(tr("How they differ"), tr("They divide every word of this corpus alike."))
    return Section(
        tr("How they differ"),
        plural(
            "They disagree on {count:.1%} of running words, in {n:,} consonant cluster.",
            "They disagree on {count:.1%} of running words, in {n:,} different consonant clusters.",
            len(found.clusters),
            count=1 - found.unanimous,
        ),
        [
            Plot(tr("Agreement, and where it ends"), partial(_draw_differences, found), height=3.9),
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
        left.set_title(tr("Running words divided alike"))
    clusters = found.clusters[:10]
    bars(right, [word_label(one.letters) for one in clusters], [one.uses for one in clusters], ",")
    right.set_title(tr("Disputed words, by cluster"))


def _inventories(inventories: dict[str, InventorySummary]) -> Section | None:
    if not inventories:
        return None
    shapes = shape_table(inventories)
    return Section(
        tr("What they yield"),
        shown=[
            inventory_table(inventories),
            Plot(tr("Syllable shapes"), partial(_draw_shares, shapes), shapes.caption, height=3.1),
            nucleus_table(inventories),
        ],
        collapsed=[shapes],
    )


def _draw_shares(table: Table, figure: Figure) -> None:
    keys, *columns = zip(*table.rows, strict=True)
    grouped_bars(figure.subplots(), keys, [*map(label, table.headings[1:])], columns)


def _gold(golds: list[GoldComparison]) -> Section | None:
    if not golds:
        return None
    height = (len(golds) + 1) // 2 * (0.8 + 0.42 * len(golds[0].scores))
    caption = tr("Entries that each strategy gets right, with 95% intervals.")
    if any(one.gold.weights for one in golds):
        caption = tr("Estimates for the corpus that the words were drawn from, with 95% intervals.")
    tables = [table for one in golds for table in (one.table(), one.example_table())]
    return Section(
        tr("How right they are"),
        joined((compared.verdict for compared in golds), " "),
        [Plot(tr("Right answers"), partial(_draw_gold, golds), caption, height=height), *tables],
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
        tr("How far annotators agree"), "", [agreement.table()], [disputes] * bool(disputes.rows)
    )


def _authorship(accuracy: AttributionAccuracy | None) -> Section | None:
    if not accuracy:
        return None
    ns = {trial.n for trials in accuracy.grids.values() for trial in trials}
    return Section(
        tr("Whether it matters for authorship"),
        accuracy.verdict,
        [
            Plot(
                tr("Each strategy at its best setting"),
                partial(_draw_best_trials, accuracy),
                tr("Texts given the right author, with 95% intervals from resampling whole works."),
                height=0.6 + 0.44 * len(accuracy.best_trials),
            ),
            accuracy.best_table(),
            Plot(
                tr("Accuracy across the grid"),
                partial(_draw_grid, accuracy),
                tr(
                    "Texts given the right author, by the number of n-grams in a profile. cng "
                    "fails once an author has too few distinct n-grams to fill one."
                ),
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
        [*accuracy.grids, tr(BASELINE)],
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
        axes.set_title(tr("{measure}, {n}-grams", measure=label(setting[0]), n=setting[1]))
        percent_axis(axes)
    figure.supxlabel(tr("Profile size"), color=GREY, size="medium")
    names = [*map(label, accuracy.grids), tr(BASELINE)]
    figure.legend(axes.lines, names, loc="outside upper center", ncols=min(len(names), 4))


def _colours(names: Sequence[str]) -> list[str]:
    return [colour(at) for at in range(len(names))]
