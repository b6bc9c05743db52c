"""The classifiers of Ruseti and Rebedea (2012), section 3, with the defaults they have in WEKA.

Each learns plain arrays from a table of slices, and judges slices from those arrays alone.
"""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Bools, Ints
from srstylo.attribution.contract import State
from srstylo.attribution.methods.ruseti.logistic import fit_sigmoid
from srstylo.features.linguistic.groups import Matrix

# Chosen on novels and speeches, so that the mean probability is near the share of right answers.
_NEAREST_RIVAL = 0.1


class Classifier(NamedTuple):
    """`merits` ranks the authors for each slice. `probabilities` needs `learn(…, True)`.

    `margins` say by how much, over one text's slices, each author leads the rivals that are
    marked in their row of a square table.
    """

    learn: Callable[[Matrix, Ints, bool], State]
    merits: Callable[[State, Matrix], Matrix]
    probabilities: Callable[[State, Matrix], Matrix]
    margins: Callable[[State, Matrix, Bools], Matrix]


def _learn_svm(values: Matrix, labels: Ints, with_probabilities: bool) -> State:
    """A linear machine with C = 1 for each pair of authors; a positive margin is for the first."""
    from sklearn.svm import SVC

    sizes, machine = np.bincount(labels), SVC(kernel="linear", C=1).fit(values, labels)
    sign = -1 if len(sizes) == 2 else 1  # scikit-learn turns a lone pair round
    state: State = {
        "weights": sign * machine.coef_,
        "biases": sign * machine.intercept_,
        "sizes": sizes,
    }
    if with_probabilities:
        pairs = zip(
            combinations(range(len(sizes)), 2), state["weights"], state["biases"], strict=True
        )
        state["sigmoids"] = np.array(
            [
                fit_sigmoid(
                    values[labels == a] @ weights + bias, values[labels == b] @ weights + bias
                )
                for (a, b), weights, bias in pairs
            ]
        )
    return state


def _margins(state: State, values: Matrix) -> Matrix:
    return values @ state["weights"].T + state["biases"]


def _against(state: State, pairwise: Matrix) -> Matrix:
    """For each slice, a square table of how far the row's author leads the column's."""
    authors = len(state["sizes"])
    table = np.zeros((len(pairwise), authors, authors))
    table[:, *np.triu_indices(authors, 1)] = pairwise
    return table - table.transpose(0, 2, 1)


def _svm_merits(state: State, values: Matrix) -> Matrix:
    """The pairs that each author wins. The sum of the margins parts those who win as many."""
    leads = _against(state, _margins(state, values))
    total = leads.sum(axis=2)
    return (leads > 0).sum(axis=2) + total / (2 * (1 + abs(total)))


def _svm_margins(state: State, values: Matrix, rivals: Bools) -> Matrix:
    """Over the nearest rival. An outsider, too, leads the far ones, and so leads on average."""
    [leads] = _against(state, _margins(state, values.mean(axis=0, keepdims=True)))
    return np.where(rivals, leads, np.inf).min(axis=1)


def _svm_probabilities(state: State, values: Matrix) -> Matrix:
    slopes, intercepts = state["sigmoids"].T
    return couple(_against(state, _margins(state, values) * slopes + intercepts))


def couple(log_odds: Matrix) -> Matrix:
    """One probability for each author, from `log_odds[slice, a, b]` of a rather than b.

    The formula of Price, Knerr, Personnaz and Dreyfus (1995): 1 / p(a) is the sum over b of
    p(b) / p(a). WEKA iterates instead, and stops so early that among 30 authors one who surely
    wins every pair can get 0.65.
    """
    return _normalised(-np.logaddexp.reduce(-log_odds, axis=2))


def _normalised(logarithms: Matrix) -> Matrix:
    return np.exp(logarithms - np.logaddexp.reduce(logarithms, axis=1, keepdims=True))


def _learn_bayes(values: Matrix, labels: Ints, _with_probabilities: bool) -> State:
    """A normal curve for each author and feature, no narrower than the feature's grain allows."""
    sizes = np.bincount(labels)
    own = [values[labels == author] for author in range(len(sizes))]
    gaps = np.diff(np.sort(values, axis=0), axis=0)
    steps = np.count_nonzero(gaps, axis=0)
    grain = np.where(steps, gaps.sum(axis=0), 1) / np.maximum(steps, 1)
    return {
        "means": np.array([rows.mean(axis=0) for rows in own]),
        "deviations": np.maximum([rows.std(axis=0) for rows in own], grain / 6),
        "sizes": sizes,
    }


def _bayes_merits(state: State, values: Matrix) -> Matrix:
    """The logarithm of prior times likelihood, but for a constant."""
    z = (values[:, None, :] - state["means"]) / state["deviations"]
    return np.log(state["sizes"] + 1) - (z**2 / 2 + np.log(state["deviations"])).sum(axis=2)


def _bayes_probabilities(state: State, values: Matrix) -> Matrix:
    return _normalised(_bayes_merits(state, values))


def _bayes_margins(state: State, values: Matrix, rivals: Bools) -> Matrix:
    """Over all the rivals and in logarithms, since one stray feature can make a lead huge.

    That alone is little more than a rank, in which a clear winner is as near to the runner-up as a
    narrow one. So the lead over the nearest rival counts a little more.
    """
    merits = _bayes_merits(state, values).mean(axis=0)
    leads = np.sign(gaps := merits[:, None] - merits) * np.log1p(abs(gaps))
    nearest = np.where(rivals, leads, np.inf).min(axis=1)
    return leads.mean(axis=1, where=rivals) + _NEAREST_RIVAL * nearest


CLASSIFIERS = {
    "svm": Classifier(_learn_svm, _svm_merits, _svm_probabilities, _svm_margins),
    "bayes": Classifier(_learn_bayes, _bayes_merits, _bayes_probabilities, _bayes_margins),
}
