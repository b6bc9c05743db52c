"""The calibration, on made-up writers who each favour some of the same words."""

import numpy as np
import pytest

import srstylo
from srstylo import Document, RusetiAttributor
from srstylo.attribution.methods.ruseti import method
from srstylo.features.linguistic.groups import feature_groups

OPTIONS = {"feature_groups": "trigrams,word-lengths", "slice_size": 1000}
TEXT = """je da se na su od za ne to pa kao ali sve bio kad samo tako onda posle kuća voda selo
majka put dan noć reka gora vetar polje čovek vreme jutro prozor zemlja pesma uvek nikada"""
WORDS = TEXT.split()
READ = []


@feature_groups.register("test-reading")
def reading(piece):
    READ.append(piece.text)
    return {"words": len(piece.words)}


def texts(writers, works, sentences=40):
    documents = []
    for writer in writers:
        habits = np.random.default_rng(writer).dirichlet([6] * len(WORDS))
        for work in works:
            words = np.random.default_rng([writer, work]).choice(WORDS, (sentences, 10), p=habits)
            text = " ".join(" ".join(one).capitalize() + "." for one in words)
            documents.append(Document(f"{writer}-{work}", text, str(writer), {"work": str(work)}))
    return documents


KNOWN, OWN = texts(range(8), range(1, 5)), texts(range(8), range(5, 8))
OUTSIDERS = texts(range(100, 160), [1], sentences=20)


@pytest.fixture(scope="module")
def model():
    return RusetiAttributor(**OPTIONS).fit_corpus(KNOWN)


def test_an_outsider_wins_every_slice_and_is_marked_weak(model):
    verdicts = model.attribute(OUTSIDERS).results
    assert all(max(one.scores.values()) == pytest.approx(1) for one in verdicts)
    assert all(0 < one.probability < 1 and 0 < one.outsider_rate <= 1 for one in verdicts)
    assert np.mean([one.weak for one in verdicts]) >= 0.75


def test_the_open_set_refuses_short_outsiders_and_leaves_long_texts_to_the_papers_rule():
    model = RusetiAttributor(**OPTIONS, open_set=True).fit_corpus(KNOWN)
    assert np.mean([bool(one.author) for one in answers(model, OUTSIDERS)]) <= 0.25
    own = answers(model, OWN)
    assert np.mean([a.author == b.author for a, b in zip(own, OWN, strict=True)]) >= 0.8
    assert {one.threshold for one in own} == {None}
    [long] = answers(model, texts([0], [9], sentences=120))
    assert (long.author, long.threshold) == ("0", 0.75)


def answers(model, documents):
    return model.attribute(documents).results


def test_three_candidates_name_nobody_until_they_have_a_background():
    three, own = KNOWN[:12], OWN[:9]
    alone = srstylo.attribute(three, own, method="ruseti", open_set=True, **OPTIONS)
    assert {one.reason for one in alone.results} == {"outsider"}
    assert any("so few writers" in note for note in alone.notes)
    model = RusetiAttributor(**OPTIONS, open_set=True, background=texts(range(20, 32), [1]))
    model.fit_corpus(three)
    assert sum(a.author == b.author for a, b in zip(answers(model, own), own, strict=True)) >= 7
    assert np.mean([bool(one.author) for one in answers(model, OUTSIDERS)]) <= 0.25


def test_no_text_is_measured_twice():
    READ.clear()
    [long] = texts([0], [9], sentences=400)
    model = RusetiAttributor(feature_groups="trigrams,test-reading", slice_size=1000)
    result = model.fit_corpus(KNOWN).attribute([long])
    assert result.to_dict()["results"][0]["probability"]
    assert sum(map(len, READ)) == sum(len(one.text) for one in [*KNOWN, long])


def test_ablation_calibrates_only_for_the_open_set(monkeypatch):
    calls = []
    real = method.cross_validated_slices
    monkeypatch.setattr(method, "cross_validated_slices", lambda *a: calls.append(a) or real(*a))
    plain = srstylo.ablate(KNOWN, OWN, **OPTIONS)
    assert not calls
    assert plain.whole.accuracy == srstylo.evaluate(KNOWN, OWN, method="ruseti", **OPTIONS).accuracy
    opened = srstylo.ablate(KNOWN, OWN, open_set=True, **OPTIONS)
    assert calls
    assert all(one.outsider_rate or one.seems for one in opened.whole.results)
