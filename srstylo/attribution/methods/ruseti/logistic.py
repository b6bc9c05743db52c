"""Logistic regression on one number."""

import numpy as np

from srstylo.arrays import Floats

_RIDGE = 1e-8
_NEWTON_STEPS = 30


def fit_sigmoid(firsts: Floats, seconds: Floats) -> Floats:
    """The slope and intercept of a logistic model that tells two samples of margins apart.

    Newton's method: the margins seldom overlap, and scikit-learn's solvers then stop short.
    """
    margins = np.append(firsts, seconds)
    inputs = np.column_stack([margins, np.ones(len(margins))])
    is_first = np.arange(len(margins)) < len(firsts)
    penalty = np.diag([2 * _RIDGE * margins.var(), 0])
    line = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(inputs @ line / 2)) / 2
        curvature = inputs.T * chances * (1 - chances) @ inputs + penalty
        line += np.linalg.lstsq(curvature, (is_first - chances) @ inputs - penalty @ line)[0]
    return line
