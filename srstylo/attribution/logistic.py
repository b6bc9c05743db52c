"""Logistic regression on one number."""

import numpy as np

from srstylo.arrays import Floats

_RIDGE = 1e-8
_NEWTON_STEPS = 30
_PERCENTILES = (np.arange(100) + 0.5) / 100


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


def fit_log_odds(firsts: Floats, seconds: Floats) -> Floats:
    """The line from a score to the log-odds of the first of two even samples. It never falls."""
    # Each side is lent the other's middle, so that the curve is never a step.
    line = fit_sigmoid(np.append(firsts, np.median(seconds)), np.append(seconds, np.median(firsts)))
    return line if line[0] > 0 else 0 * line


def even_sample(values: Floats, weights: Floats) -> Floats:
    """A hundred values of equal weight that stand for these."""
    return quantiles(values, weights, _PERCENTILES)


def quantiles(values: Floats, weights: Floats, shares: Floats) -> Floats:
    order = values.argsort(kind="stable")
    below = (weights[order].cumsum() - weights[order] / 2) / weights.sum()
    return np.interp(shares, below, values[order])
