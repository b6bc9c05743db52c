import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from srstylo.attribution.methods.ruseti.classifiers import CLASSIFIERS, couple
from srstylo.attribution.methods.ruseti.logistic import fit_sigmoid


def clouds(authors, seed):
    labels = np.arange(authors).repeat(40)
    return np.random.default_rng(seed).normal(np.eye(6)[labels], 0.4), labels


@pytest.mark.parametrize("authors", [2, 3, 5])
@pytest.mark.parametrize(
    ("name", "reference"), [("svm", SVC(kernel="linear", break_ties=True)), ("bayes", GaussianNB())]
)
def test_the_arrays_decide_as_scikit_learn_does(authors, name, reference):
    (values, labels), (unseen, _) = clouds(authors, 1), clouds(authors, 2)
    classifier = CLASSIFIERS[name]
    state = classifier.learn(values, labels, True)
    expected = reference.fit(values, labels).predict(unseen)
    assert classifier.merits(state, unseen).argmax(axis=1).tolist() == expected.tolist()
    probabilities = classifier.probabilities(state, unseen)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (probabilities.argmax(axis=1) == expected).mean() > 0.9


@given(st.lists(st.integers(1, 9), min_size=2, max_size=6))
def test_coupling_recovers_the_probabilities_behind_the_pairs(weights):
    chances = np.array(weights) / sum(weights)
    assert couple(np.log(chances[:, None] / chances)[None])[0] == pytest.approx(chances)


def test_who_surely_wins_every_pair_is_sure_among_many_authors():
    places = np.arange(100)
    assert couple(15.0 * np.sign(places - places[:, None])[None])[0, 0] > 0.99


def test_the_sigmoid_is_that_of_logistic_regression():
    margins = np.random.default_rng(0).normal([1] * 30 + [-1] * 50)
    reference = LogisticRegression(C=1e8, tol=1e-10).fit(margins[:, None], np.arange(80) < 30)
    expected = [reference.coef_.item(), reference.intercept_.item()]
    assert fit_sigmoid(margins[:30], margins[30:]) == pytest.approx(expected, abs=1e-4)


def test_margins_that_do_not_overlap_give_a_steep_sigmoid():
    slope, intercept = fit_sigmoid(np.ones(1), -np.ones(1))
    # At the optimum the likelihood pulls the slope up as hard as the ridge pulls it down.
    assert (2 / (1 + np.exp(slope)), intercept) == pytest.approx((2e-8 * slope, 0), abs=1e-8)
