"""The pages of an evaluation, of several methods side by side, and of a sweep."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from srstylo.evaluation.results import Evaluation, MethodComparison
from srstylo.evaluation.sweep_results import Sweep, Trial, option_heading
from srstylo.messages import numeral, plural, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import GREY, INK, MARKERS, Plot, colour, curve, heatmap, intervals, label
from srstylo.tables import Table

_ACCURACIES = tr("Accuracy, with 95% intervals")
_MOST_AUTHORS_DRAWN = 30
_MOST_TEXTS_DRAWN = 1500
_MOST_VALUES_NAMED = 7


@layout.register
def _evaluation(result: Evaluation) -> Report:
    highlights = [
        Highlight(numeral(result.accuracy, ".1%"), tr("right answers")),
        Highlight(numeral(len(result.authors)), tr("candidates")),
    ]
    if (tested := len({*result.true_authors} & {*result.authors})) < len(result.authors):
        highlights.append(Highlight(numeral(tested), tr("of them with a text to test")))
    sections = [
        Section(tr("Figures"), shown=[result.table("figures"), result.table("authors")]),
        Section(
            tr("Who is taken for whom"), shown=_mistakes(result) or [result.table("confusion")]
        ),
    ]
    return Report(
        tr("How often is the {method} method right?", method=result.method),
        sections,
        result.summary,
        highlights,
    )


@layout.register
def _method_comparison(result: MethodComparison) -> Report:
    methods = result.evaluations
    draw = partial(_accuracies, "", [one.method for one in methods], methods)
    plot = Plot(_ACCURACIES, draw, height=0.9 + 0.5 * len(methods))
    sections = [Section(tr("Side by side"), shown=[plot, *result.tables()])]
    sections += [Section(one.method, "", _mistakes(one), one.tables()) for one in methods]
    highlights = [Highlight(numeral(one.accuracy, ".1%"), one.method) for one in methods]
    return Report(tr("Which method is right most often?"), sections, result.summary, highlights)


@layout.register
def _sweep(result: Sweep) -> Report:
    grids = [table for table in result.tables() if table.name != "best"]
    best, options = result.best.predictions, result.swept or result.options[-1:]
    shares = [trial.predictions.accuracy for trial in result.trials]
    if len(options) == 1:
        values = [trial.settings[options[0]] for trial in result.trials]
        plots = [Plot(_ACCURACIES, partial(_accuracies, options[0], values, result.trials))]
    else:
        draw = partial(_pivot, options[-1], (min(shares), max(shares)))
        plots = [
            Plot(table.title, partial(draw, table), height=1 + len(table.rows) / 3)
            for table in result.pivots(options)
        ]
    highlights = [
        Highlight(
            numeral(best.accuracy, ".1%"),
            plural(
                "right at best, of {n:,} text", "right at best, of {n:,} texts", len(best.truth)
            ),
        )
    ]
    title = tr("Which setting of the {method} method works best?", method=result.method)
    sections = [Section("", shown=[result.table("best"), *plots], collapsed=grids)]
    return Report(title, sections, result.summary, highlights)


def _accuracies(
    option: str, values: Sequence[Any], runs: Sequence[Evaluation | Trial], figure: Figure
) -> None:
    axes, shares = figure.subplots(), [run.predictions.accuracy for run in runs]
    bounds = [run.predictions.interval for run in runs]
    if len(values) > _MOST_VALUES_NAMED and all(isinstance(one, int | float) for one in values):
        curve(axes, values, shares, bounds)
        axes.set(xlabel=option_heading(option))
    else:
        intervals(axes, values, shares, bounds)
        axes.set(ylabel=option_heading(option))


def _pivot(across: str, limits: tuple[float, float], table: Table, figure: Figure) -> None:
    axes, shares = figure.subplots(), [row[1:] for row in table.rows]
    heatmap(axes, shares, [row[0] for row in table.cells()], table.headings[1:], limits=limits)
    axes.set(xlabel=option_heading(across), ylabel=table.headings[0])


def _mistakes(result: Evaluation) -> list[Plot]:
    if len(result.authors) > _MOST_AUTHORS_DRAWN:
        return []
    matrix = result.confusion()
    height = 1.8 + 0.3 * len(matrix.rows)
    plots = [Plot(tr("Confusion matrix"), partial(_confusion, matrix), height=height)]
    if len({tuple(verdict.scores.values()) for verdict in result.results if verdict.scores}) > 3:
        caption = tr(
            "Texts lie close together when the method scores them alike (t-SNE of the scores). A "
            "ring marks a wrong answer."
        )
        plots.append(
            Plot(tr("Map of the texts by author"), partial(_map, result), caption, height=6)
        )
    return plots


def _confusion(matrix: Table, figure: Figure) -> None:
    counts = np.array([row[1:] for row in matrix.rows])
    axes, names = figure.subplots(), [row[0] for row in matrix.rows]
    shown = np.where(counts, counts, np.nan)
    heatmap(axes, shown, names, matrix.headings[1:], ".0f", (0, counts.max()))
    axes.set(xlabel=tr("answer"), ylabel=tr("true author"))


def _map(result: Evaluation, figure: Figure) -> None:
    from sklearn.manifold import TSNE

    scored = [at for at, verdict in enumerate(result.results) if verdict.scores]
    drawn = scored[:: -(-len(scored) // _MOST_TEXTS_DRAWN)]
    scores = np.array([[result.results[at].scores[a] for a in result.authors] for at in drawn])
    embedding = TSNE(perplexity=min(30, len(drawn) / 3), init="random", random_state=0)
    x, y = embedding.fit_transform(scores - scores.mean(axis=1, keepdims=True)).T
    truth, axes = result.predictions.truth[drawn], figure.subplots()
    dots, names = [], []
    for number in dict.fromkeys(sorted(truth.tolist(), key=lambda number: (number < 0, number))):
        ink, shape = colour(number), MARKERS[number // 8 % len(MARKERS)]
        if number < 0:
            ink, shape = GREY, "x"
        own = truth == number
        dots.append(axes.scatter(x[own], y[own], s=22, color=ink, marker=shape))
        names.append(label(result.authors[number]) if number >= 0 else tr("outsiders"))
    wrong = ~result.predictions.hits[drawn]
    axes.scatter(x[wrong], y[wrong], s=90, facecolors="none", edgecolors=INK, linewidths=0.7)
    axes.set_axis_off()
    figure.legend(dots, names, loc="outside right upper", fontsize=9)
