"""From the default method's scores to probabilities, and to "none of them".

Slices of one work look far more alike than two works by one author, so the training texts alone
would make any method overconfident. The constants are a correction for that, fitted on tasks that
train and test on different works: see docs/methods.md.
"""

from typing import NamedTuple, Self

import numpy as np

from srstylo.attribution.verdicts import Floats
from srstylo.features.ngrams.keys import Ints

_SHARPNESS = 1.6
_DOUBT = 0.002  # shared evenly among the candidates: no answer is ever certain
_SOFTER = np.linspace(0.05, 1, 20)


class Calibration(NamedTuple):
    sharpness: float
    threshold: float

    @classmethod
    def learn(cls, held_out: Floats, labels: Ints, lengths: Ints) -> Self:
        """From each training slice's scores when it is left out, its author and its length."""
        few = min(held_out.shape[1], 10) / 10
        ceiling = _SHARPNESS * few**0.4
        rows, sample_weight = np.arange(len(labels)), 1 / np.bincount(labels)[labels]

        def loss(sharpness: float) -> float:
            right = cls(sharpness, 0).probabilities(held_out, lengths)[rows, labels]
            return float(-sample_weight @ np.log(right))

        own = float(np.average(held_out[rows, labels], weights=sample_weight))
        threshold = 3.5 + 2.5 * np.log(np.clip(own, 4, 12) / 7) - 1.1 * np.log(few)
        threshold *= max(own / 12, 1)  # past the fitted range, all scores grow in proportion
        return cls(float(min(ceiling * _SOFTER[::-1], key=loss)), float(threshold))

    def probabilities(self, scores: Floats, lengths: Ints) -> Floats:
        """A softmax that is sharper for a longer text."""
        sharpness = self.sharpness * (lengths.clip(200, 5000) / 1000) ** 0.2
        odds = np.exp(sharpness[:, None] * (scores - scores.max(axis=1, keepdims=True)))
        return (1 - _DOUBT) * odds / odds.sum(axis=1, keepdims=True) + _DOUBT / scores.shape[1]
