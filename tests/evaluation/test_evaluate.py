import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import f1_score, multilabel_confusion_matrix

import srstylo
from srstylo import Document, SrstyloError, SrstyloNote
from srstylo.attribution.verdicts import TIE
from srstylo.evaluation.metrics import Predictions, calibration_error
from srstylo.evaluation.significance import mcnemar, wilson_interval
from srstylo.evaluation.splits import plan

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


def corpus(*rows):
    return [
        Document(f"text-{at}", text, author, {"work": work[0]} if work else {})
        for at, (author, text, *work) in enumerate(rows)
    ]


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 1, 2, 3, TIE])), min_size=1))
def test_figures_equal_scikit_learns(pairs):
    truth, choices = np.array(pairs).T
    predictions = Predictions(truth, choices, 4)
    wrong_instead_of_none = np.where(choices == TIE, (truth + 1) % 4, choices)
    matrices = multilabel_confusion_matrix(truth, wrong_instead_of_none, labels=range(4))
    assert predictions.paper_accuracy == pytest.approx(
        np.mean([m.trace() / m.sum() for m in matrices])
    )
    present = sorted({*truth, *choices} - {TIE})
    assert predictions.macro_f1 == pytest.approx(
        f1_score(truth, choices, labels=present, average="macro")
    )


def test_the_papers_096_is_88_percent_of_texts():
    truth = np.arange(67) % 6
    predictions = Predictions(truth, np.where(np.arange(67) < 8, (truth + 1) % 6, truth), 6)
    assert (round(predictions.accuracy, 2), round(predictions.paper_accuracy, 2)) == (0.88, 0.96)


@given(st.integers(0, 60), st.integers(1, 60))
def test_interval_and_paired_test_equal_scipys(wins, losses):
    test = binomtest(wins, wins + losses)
    assert wilson_interval(wins, wins + losses) == pytest.approx(
        test.proportion_ci(method="wilson")
    )
    first = np.array([True] * wins + [False] * losses + [True, False])
    second = np.array([False] * wins + [True] * losses + [True, False])
    assert mcnemar(first, second) == pytest.approx(test.pvalue)


def test_calibration_error_worked_on_paper():
    stated, hits = np.array([0.95, 0.95, 0.55, 0.55]), np.array([True, False, True, False])
    assert calibration_error(stated, hits) == pytest.approx((0.45 + 0.05) / 2)


def test_ties_and_outsiders_count_as_wrong_and_copies_are_left_out():
    known = corpus(("A", "abc"), ("B", "abd"))
    test = corpus(("A", "bc"), ("A", "ab"), ("C", "bd"), ("B", "абд\r\n"))
    with pytest.warns(SrstyloNote, match="also in the training set: text-3"):
        found = srstylo.evaluate(known, test, method="profile", n=2, measure="scap").to_dict()
    assert (found["documents"], found["accuracy"]) == (3, pytest.approx(1 / 3))
    assert (found["ties"], found["outsiders"], found["left_out"]) == (1, 1, ["text-3"])
    assert found["confusion"] == {"A": {"A": 1, "(tie)": 1}, "(none of them)": {"B": 1}}


@given(
    st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from([None, "x", "y"])), min_size=4),
    st.integers(2, 6),
)
def test_folds_keep_works_whole_and_every_author_in_training(rows, folds):
    documents = corpus(*((author, f"tekst {at}", work) for at, (author, work) in enumerate(rows)))
    experiment = plan(documents, folds=folds)

    def works(samples, author):
        return {sample.work or sample.id for sample in samples if sample.author == author}

    for train, test in experiment.splits:
        for author in {author for author, _ in rows}:
            assert works(train, author)
            if len(works(train + test, author)) > 1:
                assert not works(train, author) & works(test, author)
    in_splits = [sample.id for _, test in experiment.splits for sample in test]
    assert [in_splits[at] for at in experiment.input_order()] == [
        sample.id for sample in experiment.tested
    ]
    assert len(set(in_splits)) == len(in_splits)


def test_cross_validation_says_when_it_must_split_a_work():
    rows = [("A", "prvi", "w"), ("A", "drugi", "w"), ("B", "treći", "x"), ("B", "peti", "y")]
    with pytest.warns(SrstyloNote, match="only work had to be split: A$"):
        plan(corpus(*rows))


def test_a_work_is_one_work_in_either_script():
    rows = [
        ("A", "prvi", "Seobe"),
        ("A", "drugi", "СЕОБЕ"),
        ("B", "treći", "x"),
        ("B", "peti", "y"),
    ]
    with pytest.warns(SrstyloNote, match="only work had to be split: A$"):
        plan(corpus(*rows))


def test_results_become_frames_and_notebook_tables(known):
    result = srstylo.evaluate(known, method="profile", n=np.int64(1))
    assert result.to_frame()["right"].mean() == result.accuracy < 1
    assert "<td" in result._repr_html_()
    grid = srstylo.sweep(known, n=np.arange(1, 3), size=3000).to_frame()
    assert grid["accuracy"][0] == result.accuracy


def test_cross_validation_does_not_depend_on_file_order(known):
    def answers(documents):
        found = srstylo.evaluate(documents, method="profile")
        return found.signature, {result.id: result.scores for result in found.results}

    assert answers(list(known)) == answers(list(known)[::-1])


def test_a_corpus_cannot_be_tested_on_itself(known):
    with pytest.raises(SrstyloError, match="every test text is also a training text"):
        srstylo.evaluate(known, known)
