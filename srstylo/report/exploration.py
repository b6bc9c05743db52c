"""The report of `explore`: the findings, then trees, maps and neighbours."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from matplotlib.figure import Figure

from srstylo.exploration.pooling import Pooling
from srstylo.exploration.resemblance import Resemblance
from srstylo.exploration.results import Exploration
from srstylo.exploration.trees import STABLE
from srstylo.messages import numeral, plural, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.map_plots import MapDrawing
from srstylo.report.palette import Palette
from srstylo.report.plots import COLOURS, Plot, bars, label, word_label
from srstylo.report.tree_plots import WIDTH, TreeDrawing
from srstylo.tables import Table

_LOADINGS = 10
_COLOURED_IN_A_CLOUD = 33
_MOST_IN_A_LEGEND = 24
_MOST_BARS = 40


@layout.register
def _page(result: Exploration) -> Report:
    shown = result.shown
    # Colours are given in the order of the tree, so that neighbouring groups differ.
    palette = Palette(shown.samples[at].group for at in shown.tree.leaves_under())
    groups, neighbours = result.groups_table(), result.neighbours_table()
    by_group: list[Plot | Table] = [*_own_neighbours(result), groups] if groups.rows else []
    is_long = len(neighbours.rows) > len(shown.samples)
    sections = [
        Section("", result.summary),
        Section(tr("Trees"), "", [*_trees(result, palette)], [result.branches_table()]),
        Section(tr("Maps"), "", [*_maps(result, palette)], [result.loadings_table()]),
        Section(
            tr("Neighbours"),
            "",
            by_group if is_long else [*by_group, neighbours],
            [neighbours] * is_long,
        ),
    ]
    title = tr("Which texts resemble each other")
    return Report(title, sections, _answer(result), [*_highlights(result)])


def _answer(result: Exploration) -> str:
    if (agreement := result.same_author).texts:
        return plural(
            "For {hits:,} of {n:,} text, the nearest is another work by the same author, where "
            "chance would give {chance:,.0f}.",
            "For {hits:,} of {n:,} texts, the nearest is another work by the same author, where "
            "chance would give {chance:,.0f}.",
            agreement.texts,
            hits=agreement.hits,
            chance=agreement.chance,
        )
    texts = result.texts
    nearest = texts.neighbours[:, 0]
    first = int(texts.distances[range(len(nearest)), nearest].argmin())
    return plural(
        "Of {n:,} texts, the nearest neighbours are {first} and {second}.",
        "Of {n:,} texts, the nearest neighbours are {first} and {second}.",
        len(texts.samples),
        first=texts.labels[first],
        second=texts.labels[nearest[first]],
    )


def _highlights(result: Exploration) -> Iterator[Highlight]:
    yield Highlight(numeral(len(result.given)), tr("texts"))
    if len(result.shown.sizes) > 1:
        stable, branches = result.stable_branches
        yield Highlight(
            tr("{named} of {n}", named=stable, n=branches), tr("branches of the tree are stable")
        )


def _trees(result: Exploration, palette: Palette) -> Iterator[Plot]:
    shown = result.shown
    groups, legend = [one.group for one in shown.samples], _legend(result, palette)
    drawing = TreeDrawing(shown.tree, _names(shown, 48), groups, palette, legend)
    caption = tr(
        "The further to the right two branches join, the more alike their texts are. A dashed "
        "branch is in fewer than {stable:.0%} of the trees made with other numbers of features.",
        stable=STABLE,
    )
    yield Plot(tr("Dendrogram"), drawing.dendrogram, caption, drawing.list_height, WIDTH)
    names = _names(shown, 48 if len(groups) <= 60 else 30)
    drawing = TreeDrawing(shown.consensus, names, groups, palette, legend, to_scale=False)
    caption = plural(
        "The branches that most of {n} trees have, made with {sizes:,} to {sizes2:,} features. A "
        "number is the percentage of the trees with that branch, and a branch with no number is "
        "in all. The lengths of the lines mean nothing.",
        "The branches that most of {n} trees have, made with {sizes:,} to {sizes2:,} features. A "
        "number is the percentage of the trees with that branch, and a branch with no number is "
        "in all. The lengths of the lines mean nothing.",
        len(shown.sizes),
        sizes=shown.sizes[0],
        sizes2=shown.sizes[-1],
    )
    yield Plot(tr("Consensus tree"), drawing.consensus, caption, drawing.consensus_height, WIDTH)


def _maps(result: Exploration, palette: Palette) -> Iterator[Plot]:
    shown = result.shown
    groups, legend = [one.group for one in shown.samples], _legend(result, palette)
    drawing = partial(MapDrawing, _names(shown, 30), groups, palette, legend)
    points, (first, second) = shown.pca[0]
    pca = drawing(
        points, (tr("PC1 ({first:.1%})", first=first), tr("PC2 ({second:.1%})", second=second))
    )
    caption = tr(
        "The two directions in which the z-scores of the features vary most. They hold {n:.0%} of "
        "the variation, and the rest is not seen.",
        n=first + second,
    )
    yield Plot(tr("Principal components"), pca.draw, caption, pca.height, WIDTH)
    caption = tr("The features that rise and fall most closely with each principal component.")
    yield Plot(tr("Loadings of the components"), partial(_loadings, result), caption, 4.2, WIDTH)
    points, (first, second) = shown.mds
    mds = drawing(
        points,
        (
            tr("Dimension 1 ({first:.1%})", first=first),
            tr("Dimension 2 ({second:.1%})", second=second),
        ),
    )
    caption = tr(
        "The distances as well as a plane can show them. Where the map and the tree disagree, the "
        "tree is the surer, for it uses the distances whole."
    )
    yield Plot(tr("Multidimensional scaling"), mds.draw, caption, mds.height, WIDTH)
    if result.pooling:
        yield _every_text(result, result.pooling)


def _every_text(result: Exploration, pooling: Pooling) -> Plot:
    texts = result.texts
    groups = [one.group or pooling.pool_of.get(one.id) for one in texts.samples]
    given = {one.group for one in texts.samples}
    # Texts of no group are likely the disputed ones, so they are named before the largest groups.
    sizes = Counter(filter(None, groups))
    ranked = sorted(sizes, key=lambda group: (group in given, -sizes[group]))
    palette = Palette(ranked[:_COLOURED_IN_A_CLOUD], every=True)

    def draw(figure: Figure) -> None:
        MapDrawing(_names(texts, 30), groups, palette, None, texts.embedding, None).draw(figure)

    caption = tr(
        "A dot for each text, placed beside its neighbours by t-SNE; the gaps between the islands "
        "mean nothing. The largest groups are coloured, and named where they are densest."
    )
    return Plot(tr("Every text"), draw, caption, 6.8, WIDTH)


def _loadings(result: Exploration, figure: Figure) -> None:
    for component, axes in enumerate(figure.subplots(1, 2)):
        ranked = sorted(result.loadings.items(), key=lambda item: -item[1][component])
        ends = dict(ranked[:_LOADINGS] + ranked[-_LOADINGS:])
        values = [pair[component] for pair in ends.values()]
        colours = [COLOURS[0] if value > 0 else COLOURS[2] for value in values]
        axes.barh(range(len(ends)), values, height=0.68, color=colours)
        for at, (name, value) in enumerate(zip(ends, values, strict=True)):
            side = "right" if value > 0 else "left"
            axes.text(
                -0.03 if value > 0 else 0.03, at, word_label(name), ha=side, va="center", size=8.5
            )
        axes.set(
            xlim=(-1, 1), ylim=(len(ends) - 0.3, -0.7), yticks=[], xticks=[-1, -0.5, 0, 0.5, 1]
        )
        axes.set_xlabel(tr("Correlation with PC{n}", n=component + 1), size=9)
        axes.tick_params(labelsize=8)
        axes.spines["left"].set_visible(False)


def _own_neighbours(result: Exploration) -> Iterator[Plot]:
    groups = result.groups_table().only("group", "own").rows
    rows = [(group, own) for group, own in groups if own is not None][:_MOST_BARS]
    if not (result.pooling and rows):
        return
    names, shares = zip(*sorted(rows, key=lambda row: -row[1]), strict=True)
    title = tr("Texts whose neighbour is of their own group")

    def draw(figure: Figure) -> None:
        bars(figure.subplots(subplot_kw={"xlabel": title}), names, shares, ".0%")

    yield Plot(
        title,
        draw,
        tr("For the groups with the most texts. A short bar is a group that blends in."),
        0.6 + 0.22 * len(rows),
        WIDTH,
    )


def _legend(result: Exploration, palette: Palette) -> str | None:
    """Colours need no legend where the names say what they stand for."""
    is_named = result.by == "author" or all(one.id == one.group for one in result.shown.samples)
    return result.by if not is_named and 0 < len(palette) <= _MOST_IN_A_LEGEND else None


def _names(texts: Resemblance, longest: int) -> list[str]:
    """Long names are cut in the middle, for their ends tell files and slices apart."""
    names = [
        name if len(name) <= longest else f"{name[: longest - 7].rstrip()}…{name[-6:]}"
        for name in texts.labels
    ]
    short = [label(name, longest) for name in texts.labels]
    uses = Counter(short)
    return [
        it if uses[it] == 1 else label(name, longest) for it, name in zip(short, names, strict=True)
    ]
