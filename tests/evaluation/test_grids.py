"""Every cell of a sweep has the answers that `evaluate` gives at its setting."""

from dataclasses import replace

import pytest

import srstylo
from srstylo import Document
from srstylo.attribution.methods.profile.measures import measures
from srstylo.features.ngrams import counts
from srstylo.text.diacritics import stripped

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


def farthest_from_the_mean(pairing):
    values = measures["stamatatos"](pairing)
    return -abs(values - values.mean(axis=1, keepdims=True))


def assert_as_evaluate(known, test=None, *, measure, n, size, **options):
    swept = srstylo.sweep(known, test, measure=measure, n=n, size=size, **options)
    cells = [{"measure": a, "n": b, "size": c} for a in measure for b in n for c in size]
    for trial, cell in zip(swept.trials, cells, strict=True):
        alone = srstylo.evaluate(known, test, **cell, **options).predictions
        assert trial.predictions.choices.tolist() == alone.choices.tolist()
    return swept


@pytest.mark.parametrize(
    ("method", "features", "n", "measure"),
    [
        ("profile", "syllables", [1, 7], ["cng", "scap"]),
        ("profile", "bytes", [2, 9], ["stamatatos", farthest_from_the_mean]),
        ("profile", "words", [1], ["stamatatos"]),
        ("delta", "words", [1, 2], ["burrows", "minmax"]),
        ("delta", "syllables", [1], ["cosine"]),
    ],
)
def test_with_damaged_and_tiny_texts(known, monkeypatch, method, features, n, measure):
    monkeypatch.setattr(counts, "_LONGEST_SORT", 5000)
    corpus = list(known)
    corpus[0] = replace(corpus[0], text=stripped(srstylo.normalize(corpus[0].text)))
    corpus[5] = replace(corpus[5], text="Dà")
    corpus[9] = replace(corpus[9], text="12")
    options = {"method": method, "features": features, "folds": 3}
    assert_as_evaluate(corpus, measure=measure, n=n, size=[30, 5000], **options)


def test_a_text_that_is_no_prose_gets_no_author_in_a_sweep_either(known):
    by_author = {one.author: one for one in known}
    test = [*by_author.values()][:4]
    train = [one for one in known if one not in test]
    chant = " ".join(test[0].text.split()[:40] * 20)
    test.append(Document("chant", chant, test[0].author))
    options = {"method": "profile", "measure": ["stamatatos"], "n": [4], "size": [3000]}
    swept = assert_as_evaluate(train, test, **options)
    assert not swept.best.predictions.hits[-1]


def test_ijekavian_is_folded_in_a_sweep_too():
    known = [Document("a", "mlijeko vrijeme dijete", "A"), Document("b", "mleko i so", "B")]
    test = [Document("c", "dete vreme mleko", "A")]
    options = {"features": "words", "measure": ["scap"], "n": [1], "size": [5, 10]}
    swept = assert_as_evaluate(known, test, method="profile", fold_ijekavian=True, **options)
    assert swept.best.predictions.accuracy == 1


def test_outsiders_and_the_order_of_the_texts(known):
    corpus = list(known)[::-1]
    train = [one for one in corpus[::2] if one.author != corpus[0].author]
    test = [*corpus[1::2], Document("list", "12 " * 300, "Nobody")]
    assert_as_evaluate(train, test, method="profile", measure=["cng"], n=[3], size=[50, 500])


def test_borrowed_words_are_left_out_in_a_sweep_too(known):
    own, *others = (one for one in known if one.author == "Storyteller")
    lent = [one for one in known if one.author == "Adviser"]
    quotations = [srstylo.normalize(one.text)[:130] for one in lent]
    text = "\n".join([srstylo.normalize(own.text)[:500], *quotations])
    train, test = [*others, *lent], [Document("quoting", text, own.author)]
    options = {"method": "profile", "measure": ["scap"], "n": [10], "size": [5000]}
    assert assert_as_evaluate(train, test, **options).best.predictions.accuracy == 1
