"""How sure a share of right answers is, and whether two methods really differ."""

from math import comb, sqrt

import numpy as np
from numpy.typing import NDArray

Hits = NDArray[np.bool_]

_Z_95 = 1.959963984540054


def interval(right: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    centre = right + _Z_95**2 / 2
    reach = _Z_95 * sqrt(right * (total - right) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max((centre - reach) / scale, 0.0), min((centre + reach) / scale, 1.0)


def mcnemar(first: Hits, second: Hits) -> float:
    """The exact two-sided p-value that two methods are equally often right on the same texts."""
    wins, losses = int((first & ~second).sum()), int((second & ~first).sum())
    tail = sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1))
    return min(2 * tail / 2 ** (wins + losses), 1.0)
