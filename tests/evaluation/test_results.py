from types import SimpleNamespace

import numpy as np
import pytest

from srstylo.attribution.verdicts import NO_EVIDENCE, OUTSIDER, TIE
from srstylo.evaluation.metrics import Predictions, calibration_error
from srstylo.evaluation.results import Evaluation, MethodComparison


def evaluation(truth, choices, probabilities=None, method="profile"):
    verdicts = [
        SimpleNamespace(
            author="ABC"[choice] if choice >= 0 else None, probability=p, weak=None, to_dict=dict
        )
        for choice, p in zip(choices, probabilities or [None] * len(truth), strict=True)
    ]
    predictions = Predictions(np.array(truth), np.array(choices), 3)
    return Evaluation(method, [*"ABC"], verdicts, ["?"] * len(truth), predictions, [], [])


@pytest.fixture
def open_set():
    pairs = [(0, 0), (0, 0), (0, 1), (0, OUTSIDER), (1, 1), (1, TIE), (1, NO_EVIDENCE), (1, TIE)]
    pairs += [(OUTSIDER, OUTSIDER), (OUTSIDER, 0), (OUTSIDER, 1), (OUTSIDER, TIE)]
    return evaluation(*zip(*pairs, strict=True))


def test_open_set_figures_worked_on_paper(open_set):
    found = open_set.to_dict()
    expected = {"outsiders": 4, "outsiders_refused": 1, "outsiders_named": 2, "ties": 3}
    expected |= {"insiders": 8, "insiders_right": 3, "insiders_refused": 1, "no_evidence": 1}
    assert {name: found[name] for name in expected} == expected
    assert found["authors"]["A"] == pytest.approx(
        {"texts": 4, "right": 2, "recall": 2 / 4, "precision": 2 / 3, "f1": 4 / 7}
    )
    # A, B and the outsiders; C has no text and was given none.
    assert found["macro_f1"] == pytest.approx((4 / 7 + 2 / 7 + 2 / 6) / 3)


def test_the_summary_worked_on_paper(open_set):
    rows = {name: rest for name, *rest in open_set.tables()[0].rows}
    # A guess is wrong two times in three, and then counts against two of the three authors.
    assert rows["Paper accuracy"] == [f"{1 - (2 * 5 + 3) / 36:.3f}", "guessing scores 0.556"]
    assert rows["Ties"][0] == "3"
    assert rows["Outsiders taken for a candidate"] == ["50.0%", "2 of 4 texts"]


def test_calibration_errors_cancel_within_a_bin_only():
    hits = np.array([True, False])
    assert calibration_error(np.array([0.51, 0.59]), hits) == pytest.approx(0.05)
    assert calibration_error(np.array([0.59, 0.61]), hits) == pytest.approx((0.41 + 0.61) / 2)
    assert calibration_error(np.array([0.92, 1.0]), hits) == pytest.approx(0.46)
    assert calibration_error(np.array([0.89, 0.91]), hits) == pytest.approx((0.11 + 0.91) / 2)


def test_calibration_counts_only_the_texts_given_an_author():
    found = evaluation([0, 0, 0], [TIE, 0, 1], [0.5, 0.9, 0.3])
    assert found.calibration_error == pytest.approx((0.1 + 0.3) / 2)


def test_pairs_of_methods_are_corrected_by_holms_method():
    wrong = {"a": 0, "b": 7, "c": 10}
    methods = [evaluation([0] * 10, [1] * n + [0] * (10 - n), method=m) for m, n in wrong.items()]
    # With n wins to none, McNemar's p is 2 / 2**n.
    assert MethodComparison(methods).tables()[1].rows == [
        ["a", "b", 7, 0, 2 * 2 / 2**7, "real"],
        ["a", "c", 10, 0, 3 * 2 / 2**10, "real"],
        ["b", "c", 3, 0, 1 * 2 / 2**3, "may be noise"],
    ]


def test_the_confusion_matrix_numbers_every_candidate():
    table = evaluation([0, 0, 1], [0, TIE, 0]).tables()[2]
    assert table.headings == ["Author", "1", "2", "3", "(tie)"]
    assert table.rows == [["1 A", 1, 0, 0, 1], ["2 B", 1, 0, 0, 0]]


def test_many_authors_get_a_list_of_the_commonest_confusions():
    predictions = Predictions(np.array([0, 0, 12, 12]), np.array([0, 1, 2, 2]), 13)
    table = Evaluation("m", [*"ABCDEFGHIJKLM"], [], [], predictions, [], []).tables()[2]
    assert table.rows == [["M", "C", 2], ["A", "B", 1]]
