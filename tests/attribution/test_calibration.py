"""The calibration against the formulas in docs/methods.md."""

from math import log

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from srstylo.attribution.calibration import Calibration


@pytest.mark.parametrize(("length", "counted"), [(20, 200), (1000, 1000), (90_000, 5000)])
def test_probabilities_are_a_softmax_that_sharpens_with_length(length, counted):
    scores = np.array([[2.0, 0.5, -1.0, 0.0]])
    expected = 0.998 * softmax(0.7 * (counted / 1000) ** 0.2 * scores) + 0.002 / 4
    assert Calibration(0.7, 0).probabilities(scores, np.array([length])) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("authors", "own_score", "sharpness", "threshold"),
    [
        (10, 7, 1.6, 3.5),
        (20, 2, 1.6, 3.5 + 2.5 * log(4 / 7)),
        (10, 18, 1.6, 1.5 * (3.5 + 2.5 * log(12 / 7))),
        (2, 7, 1.6 * 0.2**0.4, 3.5 + 1.1 * log(5)),
    ],
)
def test_authors_who_are_never_confused_get_the_ceiling(authors, own_score, sharpness, threshold):
    found = Calibration.learn(
        own_score * np.eye(authors), np.arange(authors), np.full(authors, 1000)
    )
    assert found == pytest.approx((sharpness, threshold))


def test_the_sharpness_fits_every_author_alike_however_many_slices_each_has():
    # The first author's 90 slices are all right, and 3 of the second's 10 are wrong.
    winners, labels = np.repeat([0, 1, 0], [90, 7, 3]), np.repeat([0, 1], [90, 10])
    found = Calibration.learn(4 * np.eye(2)[winners], labels, np.full(100, 1000))
    best = minimize_scalar(lambda s: -np.log(softmax([4 * s, 0])) @ [0.85, 0.15]).x
    assert found.sharpness == pytest.approx(best, abs=0.03)


def test_the_threshold_weighs_every_author_alike_too():
    labels = np.repeat([0, 1], [9, 1])
    found = Calibration.learn(np.diag([5.0, 9.0])[labels], labels, np.full(10, 1000))
    assert found.threshold == pytest.approx(3.5 + 1.1 * log(5))
