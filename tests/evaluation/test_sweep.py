import csv
import json
import pickle

import lxml.html
import pytest

import srstylo
from srstylo import SrstyloError

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

METRICS = ["accuracy", "paper_accuracy", "macro_f1"]


@pytest.mark.parametrize(
    ("method", "options", "count"),
    [
        ("profile", {"n": [1, 3], "size": [400, 5, 60], "measure": ["scap", "cng"]}, 12),
        (
            "profile",
            {
                "features": ["bytes", "syllables"],
                "strategy": ["naive", "sonorant"],
                "n": 1,
                "size": (5, 60),
            },
            6,
        ),
        ("profile", {"open_set": [False, True], "n": [2], "size": 40}, 2),
        ("delta", {"size": range(5, 50, 20), "measure": ["burrows", "cosine"]}, 6),
    ],
)
def test_every_setting_equals_its_own_evaluation(known, method, options, count):
    found = srstylo.sweep(known, method=method, folds=2, **options)
    results = json.loads(json.dumps(found.to_dict()))["results"]
    assert len({str(result) for result in results}) == len(results) == count
    for trial, result in zip(found.trials, results, strict=True):
        figures = [result.pop(metric) for metric in METRICS]
        assert result.keys() >= options.keys()
        alone = srstylo.evaluate(known, folds=2, method=method, **result)
        assert trial.predictions.choices.tolist() == alone.predictions.choices.tolist()
        assert figures == [getattr(alone, metric) for metric in METRICS]
    assert found.best.predictions.accuracy == found.to_frame()["accuracy"].max()


def test_default_grids(known):
    delta = srstylo.sweep(known, method="delta", folds=2)
    assert [trial.size for trial in delta.trials] == list(range(100, 1001, 100))
    assert "|size:100-1000:100|measure:burrows|" in delta.signature
    assert pickle.loads(pickle.dumps(delta)).best.measure == "burrows"
    both = srstylo.sweep(known, features=["chars", "words"], folds=2).to_frame()
    assert both["features"].value_counts().to_dict() == {"chars": 10 * 8, "words": 12}


def test_a_model_keeps_its_other_options_and_is_left_as_it_was(known):
    model = srstylo.DeltaAttributor(measure="cosine")
    found = srstylo.sweep(known, method=model, size=[20, 10], folds=2)
    assert [(one.size, one.measure) for one in found.trials] == [(10, "cosine"), (20, "cosine")]
    assert model.size == 100


def test_functions_of_one_name_stay_apart(known):
    strategies = [lambda word: [word], lambda word: list(word)]
    found = srstylo.sweep(known, features="syllables", strategy=strategies, size=9, folds=2)
    assert [trial.strategy for trial in found.trials] == ["<lambda>", "<lambda> (2)"]


def test_tables_put_each_figure_under_its_own_setting(known):
    found = srstylo.sweep(known, n=[1, 2], size=[3, 30], measure=["cng", "scap"], folds=2)
    table = found.tables()[2]
    assert table.title == "Texts given the right author: bytes, scap, by n and profile size"
    share = {(t.n, t.size): t.predictions.accuracy for t in found.trials if t.measure == "scap"}
    assert table.headings == ["n", "3", "30"]
    assert table.rows == [[n, share[n, 3], share[n, 30]] for n in (1, 2)]


@pytest.mark.parametrize(
    ("options", "plots"),
    [
        ({"size": [5]}, 1),
        ({"size": range(2, 10)}, 1),
        ({"size": 5, "measure": ["burrows", "cosine"]}, 1),
        ({"size": [5, 9], "fold": [True, False], "features": ["words", "chars"]}, 2),
    ],
)
def test_any_number_of_options_is_drawn(known, tmp_path, options, plots):
    found = srstylo.sweep(known, method="delta", folds=2, **options)
    srstylo.write_report(found, tmp_path / "page.html")
    assert len(lxml.html.parse(tmp_path / "page.html").xpath("//svg")) == plots


def test_columns_can_be_named(known, tmp_path):
    with (tmp_path / "texts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("ko", "šta"), *zip(known.authors, known.texts, strict=True)])
    options = {"author_column": "ko", "text_column": "šta", "n": 1, "size": 20}
    assert srstylo.sweep(tmp_path / "texts.csv", **options).to_dict()["documents"] == len(known)
    compared = srstylo.compare(tmp_path / "texts.csv", strategy="naive", **options)
    assert compared.stakes.texts == len(known)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "style"}, "nothing to sweep"),
        ({"n": []}, "n=…` is an empty list"),
        ({"n": [1, "two", 3]}, "whole number"),
        ({"method": "delta", "window": [1, 2]}, "window.* means nothing to delta"),
        ({"strategy": ["naive", "sonorant"]}, "syllables only"),
    ],
)
def test_mistakes_are_named(known, options, message):
    with pytest.raises(SrstyloError, match=message):
        srstylo.sweep(known, **options)
