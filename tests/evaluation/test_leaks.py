"""Corpora whose labels are arbitrary, so that any accuracy above chance is a leak."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import srstylo
from srstylo import Document, SrstyloError, SrstyloNote
from srstylo.attribution.verdicts import TIE
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.significance import bootstrap_interval, mcnemar
from srstylo.evaluation.splits import plan

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

WORDS = ["".join(letters) for letters in product("bgklmnprtv", "aeiou", "lmnr", "aei")]


def prose(seed, words=150):
    return " ".join(Random(seed).choices(WORDS, k=words))


def edited(document):
    words = [word if at % 12 else "novo" for at, word in enumerate(document.text.split())]
    return replace(document, id=f"{document.id}-v2", text=srstylo.to_cyrillic(" ".join(words)))


def excerpt(document):
    return replace(document, id=f"{document.id}-part", text=document.text[200:400])


def chapters(author, *characters, count=4):
    cast = "".join(f" reče {name}," for name in characters * 3)
    ids = [f"{characters[0]}{at}" for at in range(count)]
    return [Document(id, prose(id) + cast, author) for id in ids]


STORIES = [Document(f"t{at}", prose(at), "ABCD"[at % 4]) for at in range(40)]


@pytest.mark.parametrize("copy", [edited, excerpt])
def test_copies_do_not_raise_cross_validation_above_chance(copy):
    doubled = [*STORIES, *map(copy, STORIES)]
    found = srstylo.evaluate(doubled, method="profile")
    assert found.accuracy < 0.5
    assert sorted(id.partition("-")[0] for id in found.left_out) == sorted(it.id for it in STORIES)
    assert srstylo.sweep(doubled, n=5, size=[3000]).best.predictions.accuracy == found.accuracy


def test_test_texts_that_give_training_texts_away_are_left_out_and_named():
    host = Document("host", prose("before", 900) + STORIES[2].text, "C")
    test = [edited(STORIES[0]), excerpt(STORIES[1]), host, Document("new", prose("new"), "A")]
    with pytest.warns(SrstyloNote, match="training set: t0-v2, t1-part, host$"):
        assert [sample.id for sample in plan(STORIES, test).tested] == ["new"]
    with pytest.raises(SrstyloError, match=r"excerpt of one \(t0-v2, t1-part, host\)"):
        plan(STORIES, test[:3])


def test_copies_among_the_test_texts_count_as_one_work():
    works = plan(STORIES[:8], [STORIES[8], STORIES[9], edited(STORIES[8])]).works()
    assert works[0] == works[2] != works[1]


def test_chapters_stay_in_one_fold_though_no_work_is_stated():
    books = [("A", "Milica", "Lenka"), ("A", "Sofka", "Magda"), ("B", "Vuja", "Stanka")]
    corpus = [text for book in [*books, ("B", "Gojko", "Pera")] for text in chapters(*book)]
    experiment = plan(corpus)
    assert [len(test) for _, test in experiment.splits] == [4] * 4
    assert not experiment.flattered().any()


def test_chapters_of_an_only_book_are_noticed_with_or_without_a_test_set():
    corpus = chapters("A", "Milica", "Lenka") + chapters("B", "Sofka", "Magda")
    for sets in [corpus], [corpus[::2], corpus[1::2]]:
        with pytest.warns(SrstyloNote, match="too high .* one book .*: A, B$"):
            found = srstylo.evaluate(*sets, method="profile")
        assert found.to_dict()["flattered"] == len(found.results)
        assert found.tables()[0].rows[1][0] == "On works also trained on"


def test_what_the_figure_cannot_show_is_said_only_where_nothing_is_known_of_works():
    dated = [replace(it, fields={"date": "2020-01-01"}) for it in STORIES]
    assert ["cannot show" in plan(it).notes[-1] for it in (STORIES, dated)] == [True, False]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.sampled_from("ABCDE"), st.sampled_from("xyz"))), st.integers(2, 5))
def test_real_authors_are_kept_apart_when_a_field_stands_in(rows, folds):
    rows += [("P", "x"), ("Q", "x"), ("R", "x")]
    corpus = [Document(str(at), f"tekst {at}", a, {"period": p}) for at, (a, p) in enumerate(rows)]
    for train, test in plan(corpus, folds=folds, as_author="period").splits:
        assert not {it.real_author for it in train} & {it.real_author for it in test}
        assert {it.author for it in train} == {period for _, period in rows}


def test_a_field_is_not_learnt_through_its_authors():
    corpus = [
        Document(f"{a}-{at}", prose(f"{a} {at}") + f" {WORDS[a]}" * 40, f"A{a}", {"g": a % 2})
        for a, at in product(range(20), range(3))
    ]
    found = srstylo.evaluate(corpus, method="profile", as_author="g").to_dict()
    assert (found["works"], found["flattered"]) == (20, 0)
    assert found["accuracy"] < 0.75
    with pytest.warns(SrstyloNote, match="a real author is on both sides: A0$"):
        plan(corpus[1:], corpus[:1], as_author="g")


def test_giving_no_answer_scores_no_better_than_being_wrong():
    truth = np.arange(60) % 6
    silent, wrong = (Predictions(truth, it, 6) for it in (np.full(60, TIE), (truth + 1) % 6))
    assert silent.paper_accuracy == wrong.paper_accuracy == pytest.approx(2 / 3)


def test_the_interval_covers_the_truth_when_works_differ():
    random, texts = np.random.default_rng(0), np.full(12, 30.0)
    draws = (random.binomial(30, random.beta(3, 1, 12)) * 1.0 for _ in range(150))
    intervals = [bootstrap_interval(right, texts) for right in draws]
    assert np.mean([low <= 0.75 <= high for low, high in intervals]) > 0.9


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(0, 5)), min_size=1))
def test_the_paired_test_is_that_of_swapping_whole_works_in_every_way(rows):
    first, second, works = map(np.array, zip(*rows, strict=True))
    gains = np.bincount(works, first * 1 - second, minlength=6)
    swaps = [abs(gains @ signs) >= abs(gains.sum()) for signs in product([1, -1], repeat=6)]
    assert mcnemar(first, second, works) == pytest.approx(np.mean(swaps))


def test_test_texts_are_taken_out_of_a_background():
    test = [*STORIES[12:16], Document("outsider", prose("outsider"), "E")]
    others = [Document(f"other{at}", prose(f"other{at}"), "EFG"[at % 3]) for at in range(6)]
    leaky = [*others, replace(excerpt(STORIES[12]), author="F")]
    with pytest.warns(SrstyloNote, match="taken out of the background.*: t12-part$"):
        found = srstylo.evaluate(STORIES[:12], test, background=leaky)
    assert found.results == srstylo.evaluate(STORIES[:12], test, background=others).results
    assert found.notes[-1].endswith("the background has other texts of theirs: E")
    grid = srstylo.sweep(STORIES[:12], test, n=3, size=[99], open_set=True, background=leaky)
    assert "taken out of the background" in " ".join(grid.notes)
    with pytest.raises(SrstyloError, match="is also a test text"):
        srstylo.evaluate(STORIES, background=leaky[-1:])
    with pytest.raises(SrstyloError, match="changes no answer"):
        srstylo.sweep(STORIES, background=others)


def test_a_text_unlike_the_known_ones_is_rightly_refused_only_for_an_outsider(known):
    lists = [" ".join(f"{item} {n}" for n in range(300)) for item in ("soba", "paket")]
    test = [Document("own", lists[0], "Adviser"), Document("other", lists[1], "Clerk")]
    found = srstylo.evaluate(known, test).to_dict()
    assert (found["accuracy"], found["unlike"], found["outsiders_refused"]) == (0.5, 1, 1)
