"""Probabilities from scores: a softmax of some sharpness, and some doubt that is spread evenly."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats

# Doubt is for the texts that mislead, so no answer is ever certain.
DOUBTS = (0.006, 0.012, 0.02, 0.04)
_SHARPNESS_GRID = np.geomspace(0.02, 1, 40)


def softmax(logits: Floats, doubt: Floats | float = DOUBTS[0]) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return (1 - doubt) * odds / odds.sum(axis=1, keepdims=True) + doubt / logits.shape[1]


def fit_softmax(
    merits: Floats, is_own: NDArray[np.bool_], weights: Floats, sharpest: float
) -> tuple[float, float]:
    """The sharpness and the doubt that best foretell whether the closest candidate is right."""
    # As in Platt's scaling, a handful of probes cannot show that a mistake never happens.
    unseen = 1 / (len(merits) + 1)
    right = is_own[np.arange(len(merits)), merits.argmax(axis=1)] * (1 - unseen)
    # Where one answer in ten is wrong, none is stated at 99%.
    least = min(max(unseen, float(np.average(1 - right, weights=weights)) / 10), DOUBTS[-1])

    def log_loss(setting: tuple[float, float]) -> float:
        stated = softmax(setting[0] * merits, setting[1]).max(axis=1)
        return float(-weights @ (right * np.log(stated) + (1 - right) * np.log1p(-stated)))

    doubts = [doubt for doubt in DOUBTS if doubt >= least]
    return min(product((sharpest * _SHARPNESS_GRID).tolist(), doubts), key=log_loss)
