"""The pages of an evaluation, of several methods side by side, and of a sweep."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from srstylo.evaluation.results import Evaluation, MethodComparison
from srstylo.evaluation.sweep import Sweep
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import GREY, INK, MARKERS, Plot, colour, heatmap, intervals, label
from srstylo.tables import Table

_MOST_AUTHORS_DRAWN = 30
_MOST_TEXTS_DRAWN = 1500


@layout.register
def _evaluation(result: Evaluation) -> Report:
    low, high = result.predictions.interval
    highlights = [
        Highlight(f"{result.accuracy:.1%}", f"right; 95% interval {low:.0%} to {high:.0%}"),
        Highlight(f"{result.macro_f1:.2f}", "macro-F1"),
        Highlight(f"{result.paper_accuracy:.2f}", "the 2012 paper's accuracy"),
    ]
    summary = f"{len(result.results):,} texts tested against {len(result.authors):,} candidates."
    figures, by_author, confusion = result.tables()
    sections = [
        Section("Figures", shown=[figures, by_author]),
        Section("Who is taken for whom", shown=_mistakes(result) or [confusion]),
    ]
    return Report(f"How often is the {result.method} method right?", sections, summary, highlights)


@layout.register
def _contest(result: MethodComparison) -> Report:
    def accuracies(figure: Figure) -> None:
        shares, bounds = [one.accuracy for one in runs], [one.predictions.interval for one in runs]
        intervals(figure.subplots(), [one.method for one in runs], shares, bounds)

    runs = result.evaluations
    plot = Plot("Accuracy, with 95% intervals", accuracies, height=0.9 + 0.5 * len(runs))
    sections = [Section("Side by side", shown=[plot, *result.tables()])]
    sections += [Section(one.method, shown=_mistakes(one), folded=one.tables()) for one in runs]
    highlights = [Highlight(f"{one.accuracy:.1%}", one.method) for one in runs]
    return Report("Which method is right most often?", sections, highlights=highlights)


@layout.register
def _sweep(result: Sweep) -> Report:
    measure, n, size, predictions = result.best
    shares = [cell.predictions.accuracy for cell in result.cells]
    *grids, best = result.tables()
    plots = [
        Plot(
            grid.title,
            partial(_grid, grid, min(shares), max(shares)),
            height=1 + len(grid.rows) / 3,
        )
        for grid in map(result.grid, dict.fromkeys(cell.measure for cell in result.cells))
    ]
    highlights = [
        Highlight(
            f"{predictions.accuracy:.1%}", f"right at best, of {len(predictions.truth):,} texts"
        ),
        Highlight(f"n = {n}", "n-gram length"),
        Highlight(f"M = {size:,}", f"profile size, with {measure}"),
    ]
    sections = [Section("", shown=[*plots, best], folded=grids)]
    return Report("Which profile works best?", sections, highlights=highlights)


def _grid(grid: Table, low: float, high: float, figure: Figure) -> None:
    axes, shares = figure.subplots(), [row[1:] for row in grid.rows]
    heatmap(axes, shares, [row[0] for row in grid.rows], grid.columns[1:], limits=(low, high))
    axes.set(xlabel="profile size M", ylabel="n")


def _mistakes(result: Evaluation) -> list[Plot]:
    if len(result.authors) > _MOST_AUTHORS_DRAWN:
        return []
    matrix = result.confusion()
    height = 1.8 + 0.3 * len(matrix.rows)
    plots = [Plot("Confusion matrix", partial(_confusion, matrix), height=height)]
    if len({tuple(verdict.scores.values()) for verdict in result.results if verdict.scores}) > 3:
        caption = (
            "Texts lie close together when the method scores them alike (t-SNE of the scores). "
            "A ring marks a wrong answer."
        )
        plots.append(Plot("Map of the texts by author", partial(_map, result), caption, height=6))
    return plots


def _confusion(matrix: Table, figure: Figure) -> None:
    counts = np.array([row[1:] for row in matrix.rows])
    axes, names = figure.subplots(), [row[0] for row in matrix.rows]
    shown = np.where(counts, counts, np.nan)
    heatmap(axes, shown, names, matrix.columns[1:], ".0f", (0, counts.max()))
    axes.set(xlabel="answer", ylabel="true author")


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
        names.append(label(result.authors[number]) if number >= 0 else "outsiders")
    wrong = ~result.predictions.hits[drawn]
    axes.scatter(x[wrong], y[wrong], s=90, facecolors="none", edgecolors=INK, linewidths=0.7)
    axes.set_axis_off()
    figure.legend(dots, names, loc="outside right upper", fontsize=9)
