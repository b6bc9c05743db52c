from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from lxml import html
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import srstylo
from srstylo.report.labelling import label_points
from srstylo.report.map_plots import framed_axes

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

HOSTILE = "<script>$x$"


def page(result, folder):
    srstylo.write_report(result, folder / "page.html")
    found = html.fromstring((folder / "page.html").read_text("utf-8"))
    assert not found.xpath("//script")
    return found


def drawn(page, title):
    return page.xpath(f"//div[starts-with(@aria-label, '{title}')]//text/text()")


def test_every_figure_names_every_text(known, tmp_path):
    texts = [replace(known[0], id=HOSTILE, author=None), *known[1:]]
    found = page(srstylo.explore(texts), tmp_path)
    for title in ["Dendrogram", "Consensus tree", "Principal components", "Multidimensional"]:
        assert {HOSTILE, "Analyst: skola"} <= set(drawn(found, title))


@pytest.mark.parametrize(("count", "title"), [(70, "Consensus tree"), (160, "Every text")])
def test_many_texts_are_named_too(known, tmp_path, count, title):
    texts = [
        srstylo.Document(f"t{at}", one.text[3 * at :], one.author)
        for at, one in enumerate((10 * list(known))[:count])
    ]
    names = drawn(page(srstylo.explore(texts, size=200), tmp_path), title)
    assert sum(name.startswith("Analyst") for name in names) == (18 if count == 70 else 1)


def test_a_contrast_and_a_concordance_are_drawn(known, tmp_path):
    result = srstylo.contrast(3 * list(known), sides="Analyst")
    found, [first, _] = page(result, tmp_path), result.to_dict()["results"][0]["sides"]
    assert first["zeta"][0] in drawn(found, "Preferred by Zeta")
    assert first["log_likelihood"][0] in drawn(found, "Preferred by log-likelihood")
    found = page(srstylo.concordance(known, "je"), tmp_path)
    assert set(known.authors) <= set(drawn(found, "Uses per"))


def test_names_on_a_map_do_not_cover_each_other():
    figure = Figure((7.2, 6))
    axes, points = framed_axes(figure), np.random.default_rng(0).normal(size=(30, 2))
    axes.set(xlim=(-4, 4), ylim=(-4, 4))
    label_points(axes, points, [f"Author: a title {at}" for at in range(30)], ["k"] * 30, 7.5)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in axes.texts]
    assert len(boxes) == 30
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
