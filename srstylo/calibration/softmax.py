"""The probability of each candidate, given that the author is one of them."""

import numpy as np

from srstylo.arrays import Bools, Floats

_SHARPNESS = np.geomspace(0.05, 5, 40)
_DOUBT = np.geomspace(1, 16, 5)  # times the least
# The other candidates add next to nothing to a softmax's sum, and would slow the search.
_RIVALS = 32


def fit_softmax(merits: Floats, is_own: Bools, weights: Floats, unseen: float) -> Floats:
    """The sharpness and the doubt under which the true writers are likeliest."""
    best = merits.max(axis=1, keepdims=True)
    gaps, own = np.sort(merits)[:, -_RIVALS:] - best, (merits - best)[is_own]
    sums = np.exp(_SHARPNESS[:, None, None] * gaps).sum(axis=2)
    doubts = np.minimum(unseen * _DOUBT, 0.5)[:, None, None]

    def log_stated(gap: Floats) -> Floats:
        shares = np.exp(_SHARPNESS[:, None] * gap) / sums
        return np.log((1 - doubts) * shares + doubts / merits.shape[1])

    # As in Platt's scaling, the runner-up is taken to be right now and then.
    runner_up = gaps[:, max(gaps.shape[1] - 2, 0)]
    losses = -((1 - unseen) * log_stated(own) + unseen * log_stated(runner_up)) @ weights
    doubt, sharpness = np.unravel_index(losses.argmin(), losses.shape)
    return np.array([_SHARPNESS[sharpness], doubts.flat[doubt]])


def softmax(logits: Floats, doubts: Floats) -> Floats:
    """Each row's doubt is spread evenly over the candidates, for the texts that mislead."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares = odds / odds.sum(axis=1, keepdims=True)
    return shares + doubts[:, None] * (1 / logits.shape[1] - shares)
