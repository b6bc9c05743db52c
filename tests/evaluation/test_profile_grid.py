"""The grid's shared counts give the answers of the method itself."""

from dataclasses import replace
from itertools import product

import pytest

import srstylo
from srstylo.attribution.methods.profile.measures import measures
from srstylo.evaluation import packed_ngrams
from srstylo.evaluation.profile_grid import ProfileGrid
from srstylo.evaluation.splits import plan
from srstylo.features.ngrams.units import splitter
from srstylo.text.diacritics import stripped

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


def farthest_from_the_mean(pairing):
    values = measures["stamatatos"](pairing)
    return -abs(values - values.mean(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("features", "ns", "chosen"),
    [
        ("syllables", [1, 3], ["stamatatos", "cng", "scap"]),
        ("syllables", [7], ["scap"]),
        ("bytes", [2, 6], ["cng", farthest_from_the_mean]),
        ("words", [1], ["stamatatos"]),
    ],
)
def test_every_cell_is_that_of_evaluate(known, monkeypatch, features, ns, chosen):
    monkeypatch.setattr(packed_ngrams, "_SYMBOLS_AT_ONCE", 500)
    corpus = list(known)
    corpus[0] = replace(corpus[0], text=stripped(srstylo.normalize(corpus[0].text)))
    corpus[5] = replace(corpus[5], text="Dà")
    corpus[9] = replace(corpus[9], text="12")
    strategy = {"strategy": "sonorant"} if features == "syllables" else {}
    split, sizes = splitter(features, **strategy), [30, 5000]
    grid = ProfileGrid(split, ns, sizes, list(map(measures.resolve, chosen)), fold=True)
    predictions, _ = grid.evaluate(plan(corpus))
    for found, (measure, n, size) in zip(predictions, product(chosen, ns, sizes), strict=True):
        options = {"features": features, "measure": measure, "n": n, "size": size, **strategy}
        alone = srstylo.evaluate(corpus, method="profile", **options)
        assert found.choices.tolist() == alone.predictions.choices.tolist()
