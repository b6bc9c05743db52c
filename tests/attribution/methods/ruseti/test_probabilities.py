"""The classifiers' probabilities against scikit-learn's and SciPy's."""

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import srstylo
from srstylo.attribution.methods.ruseti.classifiers import CLASSIFIERS


def probabilities(name, values, labels, unseen):
    classifier = CLASSIFIERS[name]
    return classifier.probabilities(classifier.learn(values, labels, True), unseen)


def clouds(sizes):
    labels = np.arange(len(sizes)).repeat(sizes)
    return np.random.default_rng(0).normal(np.eye(3)[labels]), labels


def test_the_svms_are_a_logistic_regression_on_its_margins():
    values, labels = clouds([25, 60])
    margins = SVC(kernel="linear").fit(values, labels).decision_function(values)[:, None]
    expected = LogisticRegression(C=1e8, tol=1e-10).fit(margins, labels).predict_proba(margins)
    assert probabilities("svm", values, labels, values) == pytest.approx(expected, abs=1e-4)


def test_bayes_counts_one_more_slice_for_each_author_in_its_priors():
    values, labels = clouds([9, 19, 49])
    expected = GaussianNB(priors=[1 / 8, 2 / 8, 5 / 8]).fit(values, labels).predict_proba(values)
    assert probabilities("bayes", values, labels, values) == pytest.approx(expected, abs=1e-6)


def test_bayes_gives_a_feature_that_never_varies_a_sixth_of_its_grain():
    values, labels = np.array([[0.0], [0], [3], [3]]), np.array([0, 0, 1, 1])
    likelihoods = norm.pdf(1.4, [0, 3], 3 / 6)
    [found] = probabilities("bayes", values, labels, np.array([[1.4]]))
    assert found == pytest.approx(likelihoods / likelihoods.sum())


def test_bayes_states_about_its_accuracy_on_novels(data):
    train, test = (data / "tasks" / "novels-b" / f"{part}.jsonl" for part in ("train", "test"))
    options = {"method": "ruseti", "classifier": "bayes", "without": "pos,syntax", "fold": False}
    result = srstylo.evaluate(train, test, **options)
    stated = np.mean([one.probability for one in result.results if one.probability])
    assert stated == pytest.approx(result.accuracy, abs=0.1)


def test_the_machines_probabilities_come_with_their_caveat(known, unknown):
    result = srstylo.attribute(known, unknown, method="ruseti", without="pos,syntax")
    assert any("too high" in note for note in result.to_dict()["notes"])
