"""The probability of each candidate, given that the author is one of them."""

from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Bools, Floats, Ints

_USUAL_LENGTH = 1000
_SHARPNESS = np.geomspace(0.05, 5, 40)
# Evidence grows with length, but no faster than its square root.
_GROWTH = np.linspace(0, 0.5, 6)
_DOUBT = np.geomspace(1, 16, 5)  # times the least
# The other candidates add next to nothing to a softmax's sum, and would slow the search.
_RIVALS = 32


class Softmax(NamedTuple):
    """`doubt` is spread evenly over the candidates, for the texts that mislead."""

    sharpness: float
    growth: float
    doubt: float

    @classmethod
    def fit(
        cls, merits: Floats, is_own: Bools, lengths: Ints, weights: Floats, unseen: float
    ) -> Self:
        """The settings that best foretell whether the closest candidate is the right one."""
        count = merits.shape[1]
        right = is_own[np.arange(len(merits)), merits.argmax(axis=1)] * (1 - unseen)
        gaps = (np.sort(merits)[:, -_RIVALS:] - merits.max(axis=1, keepdims=True)).astype("f4")
        doubts = np.minimum(unseen * _DOUBT, 0.5)[:, None, None]
        losses = []
        for growth in _GROWTH:
            grown = gaps * ((lengths / _USUAL_LENGTH) ** growth).astype("f4")[:, None]
            sums = np.array([np.exp(grown * one).sum(axis=1) for one in _SHARPNESS.tolist()])
            stated = ((1 - doubts) / sums + doubts / count).clip(max=1 - 1e-9)
            losses.append(-(right * np.log(stated) + (1 - right) * np.log1p(-stated)) @ weights)
        by_growth, by_doubt, by_sharpness = np.unravel_index(np.argmin(losses), np.shape(losses))
        best = _SHARPNESS[by_sharpness], _GROWTH[by_growth], doubts.flat[by_doubt]
        return cls(*map(float, best))

    def probabilities(self, merits: Floats, lengths: Ints) -> Floats:
        sharpness = self.sharpness * (lengths / _USUAL_LENGTH) ** self.growth
        odds = np.exp(sharpness[:, None] * (merits - merits.max(axis=1, keepdims=True)))
        shares = odds / odds.sum(axis=1, keepdims=True)
        return (1 - self.doubt) * shares + self.doubt / merits.shape[1]
