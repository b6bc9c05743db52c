"""The report of `explore`: the findings, then trees, maps and neighbours."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from matplotlib.figure import Figure

from srstylo.exploration.maps import Map
from srstylo.exploration.resemblance import Resemblance
from srstylo.exploration.results import STABLE, Exploration
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.map_plots import MapDrawing
from srstylo.report.palette import Palette
from srstylo.report.plots import COLOURS, Plot, bars, label
from srstylo.report.tree_plots import WIDTH, TreeDrawing
from srstylo.tables import Ours

_LOADINGS = 10
_COLOURED_IN_A_CLOUD = 11
_MOST_IN_A_LEGEND = 24
_MOST_BARS = 40


@layout.register
def _page(result: Exploration) -> Report:
    shown = result.shown
    # Colours are given in the order of the tree, so that neighbouring groups differ.
    palette = Palette(shown.samples[at].group for at in shown.tree.leaves_under())
    groups, neighbours = result.groups_table(), result.neighbours_table()
    by_group = [*_own_neighbours(result), groups] if groups.rows else []
    is_long = len(neighbours.rows) > len(shown.samples)
    sections = [
        Section("Trees", "", [*_trees(result, palette)], [result.branches_table()]),
        Section("Maps", "", [*_maps(result, palette)], [result.loadings_table()]),
        Section("Neighbours", "", by_group + [neighbours] * (not is_long), [neighbours] * is_long),
    ]
    title = "Which texts resemble each other"
    return Report(title, sections, result.summary, [*_highlights(result)], result.notes)


def _highlights(result: Exploration) -> Iterator[Highlight]:
    yield Highlight(f"{len(result.given):,}", "texts")
    if (agreement := result.same_author).texts:
        share = agreement.hits / agreement.texts
        yield Highlight(f"{share:.0%}", "are nearest to another work of their own author")
    if len(result.shown.sizes) > 1:
        stable, branches = result.stable_branches
        yield Highlight(Ours(f"{stable} of {branches}"), "branches of the tree are stable")


def _trees(result: Exploration, palette: Palette) -> Iterator[Plot]:
    shown = result.shown
    groups, legend = [one.group for one in shown.samples], _legend(result, shown, palette)
    drawing = TreeDrawing(shown.tree, _names(shown, 48), groups, palette, legend)
    caption = (
        f"The further to the right two branches join, the more alike their texts are. A dashed "
        f"branch is in fewer than {STABLE:.0%} of the trees made with other numbers of features."
    )
    yield Plot("Dendrogram", drawing.dendrogram, caption, drawing.list_height, WIDTH)
    names = _names(shown, 48 if len(groups) <= 60 else 30)
    drawing = TreeDrawing(shown.consensus, names, groups, palette, legend)
    caption = (
        f"The branches that most of {len(shown.sizes)} trees have, made with {shown.sizes[0]:,} to "
        f"{shown.sizes[-1]:,} features. A number is the percentage of the trees with that branch, "
        f"and a branch with no number is in all. The lengths of the lines mean nothing."
    )
    yield Plot("Consensus tree", drawing.consensus, caption, drawing.consensus_height, WIDTH)


def _maps(result: Exploration, palette: Palette) -> Iterator[Plot]:
    def drawn(title: str, caption: str, texts: Resemblance, plane: Map, colours: Palette) -> Plot:
        first, second = plane.shares
        axes = (
            (f"PC1 ({first:.1%})", f"PC2 ({second:.1%})")
            if plane is result.shown.pca[0]
            else (f"Dimension 1 ({first:.1%})", f"Dimension 2 ({second:.1%})")
        )
        groups, legend = [one.group for one in texts.samples], _legend(result, texts, colours)
        drawing = MapDrawing(plane, axes, _names(texts, 32), groups, colours, legend)
        held = f"The two axes hold {first + second:.0%} of the variation, and the rest is not seen."
        return Plot(title, drawing.draw, f"{caption} {held}", drawing.height, WIDTH)

    shown, texts = result.shown, result.texts
    caption = "The two directions in which the z-scores of the features vary most."
    yield drawn("Principal components", caption, shown, shown.pca[0], palette)
    caption = "The features that rise and fall most closely with each principal component."
    yield Plot("Loadings of the components", partial(_loadings, result), caption, 4.2, WIDTH)
    caption = "The distances between the texts, as well as a plane can show them."
    yield drawn("Multidimensional scaling", caption, shown, shown.mds, palette)
    if texts is not shown:
        sizes = Counter(one.group for one in texts.samples if one.group)
        largest = Palette(group for group, _ in sizes.most_common(_COLOURED_IN_A_CLOUD))
        caption = (
            "A dot for each text. The largest groups are coloured, and named at their centres."
        )
        yield drawn("Every text", caption, texts, texts.mds, largest)


def _loadings(result: Exploration, figure: Figure) -> None:
    for component, axes in enumerate(figure.subplots(1, 2)):
        ranked = sorted(result.loadings.items(), key=lambda item: -item[1][component])
        ends = dict(ranked[:_LOADINGS] + ranked[-_LOADINGS:])
        values = [pair[component] for pair in ends.values()]
        colours = [COLOURS[0] if value > 0 else COLOURS[2] for value in values]
        axes.barh(range(len(ends)), values, height=0.68, color=colours)
        for at, (name, value) in enumerate(zip(ends, values, strict=True)):
            side = "right" if value > 0 else "left"
            axes.text(-0.03 if value > 0 else 0.03, at, label(name), ha=side, va="center", size=8.5)
        axes.set(
            xlim=(-1, 1), ylim=(len(ends) - 0.3, -0.7), yticks=[], xticks=[-1, -0.5, 0, 0.5, 1]
        )
        axes.set_xlabel(f"Correlation with PC{component + 1}", size=9)
        axes.tick_params(labelsize=8)
        axes.spines["left"].set_visible(False)


def _own_neighbours(result: Exploration) -> Iterator[Plot]:
    rows = [row for row in result.groups_table().rows if row[2] is not None][:_MOST_BARS]
    if not (result.pooling and rows):
        return
    names, _, shares, _ = zip(*sorted(rows, key=lambda row: -row[2]), strict=True)
    yield Plot(
        "Texts whose neighbour is of their own group",
        lambda figure: bars(figure.subplots(), names, shares, ".0%"),
        "For the groups with the most texts. A short bar is a group that blends in.",
        0.4 + 0.22 * len(rows),
        WIDTH,
    )


def _legend(result: Exploration, texts: Resemblance, palette: Palette) -> str | None:
    """Colours need no legend where the names say what they stand for."""
    is_named = result.by == "author" or all(one.id == one.group for one in texts.samples)
    is_cloud = texts is not result.shown
    return None if is_named or is_cloud or len(palette) > _MOST_IN_A_LEGEND else result.by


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
