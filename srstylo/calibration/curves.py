"""What a score is worth once the subject is known.

Outsiders score higher the nearer their subject is to a candidate's. A text's *lead* is how many
deviations its z stands above the line that shows this. A logistic curve makes a ratio of the lead.
"""

from math import log, pi, sqrt
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats

PERCENTILES = (np.arange(100) + 0.5) / 100

_NEWTON_STEPS = 30
# A normal distribution's deviation, in its mean absolute errors.
_DEVIATION = sqrt(pi / 2)


class Points(NamedTuple):
    """Trials of one kind: the z of each, that of its subject, and its weight."""

    z: Floats
    subject: Floats
    weights: Floats

    def of_any_subject(self) -> Self:
        return self._replace(subject=0 * self.subject)

    def of_subject_alone(self) -> Self:
        return self._replace(z=self.subject).of_any_subject()


class Curve(NamedTuple):
    """The last axis of each field has what the comments say. Any axis before it is the texts'."""

    line: Floats  # outsiders' z: its intercept, and its slope over the subject
    spread: Floats  # the same for their deviation, which grows with a near subject
    log_odds: Floats  # the same over the lead, for the writer against an outsider
    own: Floats  # the leads of writers' own texts, at PERCENTILES
    outsiders: Floats

    @classmethod
    def fit(cls, own: Points, outsiders: Points, unseen: float) -> Self:
        """`unseen` is how often a text may pass for the other kind though none was seen to."""
        z, subject, weights = outsiders
        line = _rising_line(subject, z, weights)
        errors = _DEVIATION * abs(z - _along(line, subject))
        spread = _rising_line(subject.clip(0), errors, weights)
        # A few trials may fit a line exactly, whose deviation would make every lead endless.
        spread[0] = max(spread[0], 1 / sqrt(len(z)))
        scale = cls(line, spread, *[np.zeros(0)] * 3)
        leads = [(scale.lead(one.z, one.subject), one.weights) for one in (own, outsiders)]
        return cls(line, spread, _log_odds(leads, unseen), *(_percentiles(*one) for one in leads))

    def lead(self, z: Floats, subject: Floats | float = 0) -> Floats:
        return (z - _along(self.line, subject)) / _along(self.spread, np.maximum(subject, 0))

    def z_with(self, lead: float, subject: Floats) -> Floats:
        """The z that has this lead."""
        return _along(self.line, subject) + lead * _along(self.spread, subject.clip(0))

    def log10_ratio(self, lead: Floats) -> Floats:
        return _along(self.log_odds, lead) / log(10)


def _along(line: Floats, x: Floats | float) -> Floats:
    return line[..., 0] + line[..., 1] * x


def _rising_line(x: Floats, y: Floats, weights: Floats) -> Floats:
    """Least squares, but level where the line would fall."""
    mean_x, mean_y = weights @ x / weights.sum(), weights @ y / weights.sum()
    covariance = float(weights @ ((x - mean_x) * (y - mean_y)))
    slope = max(covariance, 0) / (weights @ (x - mean_x) ** 2 + 1e-9)
    return np.array([mean_y - slope * mean_x, slope])


def _log_odds(samples: list[tuple[Floats, Floats]], unseen: float) -> Floats:
    """Platt's scaling, with both samples weighing the same. The line never falls.

    By Newton's method, since scikit-learn's logistic regression takes no soft targets.
    """
    x = np.concatenate([leads for leads, _ in samples])
    weights = np.concatenate([own / own.sum() for _, own in samples])
    targets = np.where(np.arange(len(x)) < len(samples[0][0]), 1 - unseen, unseen)
    inputs, line = np.stack([np.ones(len(x)), x]), np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(line @ inputs / 2)) / 2
        curvature = (inputs * (weights * chances * (1 - chances))) @ inputs.T
        line += (step := np.linalg.lstsq(curvature, inputs @ (weights * (targets - chances)))[0])
        if abs(step).max() < 1e-6:
            break
    return line if line[1] > 0 else 0 * line


def _percentiles(values: Floats, weights: Floats) -> Floats:
    order = values.argsort(kind="stable")
    below = (weights[order].cumsum() - weights[order] / 2) / weights.sum()
    return np.interp(PERCENTILES, below, values[order])
