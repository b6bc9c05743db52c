"""Scaling and voting, seen through a classifier that hands back the rows it is given."""

import numpy as np
import pytest

from srstylo.attribution.methods.ruseti.classifiers import Classifier
from srstylo.attribution.methods.ruseti.voting import learn_slices, weigh_slices

pytestmark = pytest.mark.filterwarnings("ignore:ruseti seldom refuses")

ECHO = Classifier(
    lambda rows, labels, _: {"sizes": np.bincount(labels)},
    lambda _, rows: rows,
    lambda _, rows: rows,
    None,
)


def scores(training, halves, open_set):
    state = learn_slices(np.array(training, float), np.arange(3), ECHO, open_set)
    return weigh_slices(state, [np.array(halves, float)], ECHO, 0.75 if open_set else None).values[
        0
    ]


def test_a_feature_is_measured_from_its_mean_in_ranges_and_rows_are_brought_near_length_four():
    # The means are 1, 20 and 5, and the ranges 3, 30 and none: the row is (2, -2, 0).
    found = scores([[0, 10, 5], [0, 10, 5], [3, 40, 5]], [[7, -40, 9]], open_set=True)
    assert found == pytest.approx(4 * np.array([2, -2, 0]) / (1 + 8) ** 0.5)


def test_halves_are_averaged_in_twos_and_an_odd_one_joins_the_last_slice():
    halves = [[2, 0, 0], [0, 0, 2], [3, 0, 0], [0, 6, 0], [0, 0, 9]]
    slices = [scores(np.eye(3), [row], open_set=True) for row in ([1, 0, 1], [1, 2, 3])]
    assert scores(np.eye(3), halves, open_set=True) == pytest.approx(np.mean(slices, axis=0))


def test_authors_who_tie_for_a_slice_share_its_vote():
    halves = [[1, 1, 0]] * 2 + [[0, 0, 1]] * 2
    assert scores(np.eye(3), halves, open_set=False) == pytest.approx([0.25, 0.25, 0.5], abs=1e-5)


def test_texts_keep_their_scores_when_many_authors_force_judging_in_blocks():
    authors = np.eye(1000)
    state = learn_slices(authors, np.arange(1000), ECHO, False)
    found = weigh_slices(state, [*authors[:10, None]], ECHO, None)
    assert found.values.argmax(axis=1).tolist() == [*range(10)]
