"""The probability of each candidate, given that the author is one of them."""

import numpy as np

from srstylo.arrays import Bools, Floats

_SHARPNESS = np.geomspace(0.05, 5, 40)
_DOUBT = np.geomspace(1, 16, 5)  # times the least
# The other candidates add next to nothing to a softmax's sum, and would slow the search.
_RIVALS = 32


def fit_softmax(merits: Floats, is_own: Bools, weights: Floats, unseen: float) -> Floats:
    """The sharpness and the doubt that best foretell whether the closest candidate is right."""
    right = is_own[np.arange(len(merits)), merits.argmax(axis=1)] * (1 - unseen)
    gaps = np.sort(merits)[:, -_RIVALS:] - merits.max(axis=1, keepdims=True)
    sums = np.exp(_SHARPNESS[:, None, None] * gaps).sum(axis=2)
    doubts = np.minimum(unseen * _DOUBT, 0.5)[:, None, None]
    stated = ((1 - doubts) / sums + doubts / merits.shape[1]).clip(max=1 - 1e-9)
    losses = -(right * np.log(stated) + (1 - right) * np.log1p(-stated)) @ weights
    doubt, sharpness = np.unravel_index(losses.argmin(), losses.shape)
    return np.array([_SHARPNESS[sharpness], doubts.flat[doubt]])


def softmax(logits: Floats, doubts: Floats) -> Floats:
    """Each row's doubt is spread evenly over the candidates, for the texts that mislead."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares = odds / odds.sum(axis=1, keepdims=True)
    return shares + doubts[:, None] * (1 / logits.shape[1] - shares)
