"""Confidence intervals and significance tests for accuracy.

Texts of one work stand or fall together, so works are what is resampled and swapped.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints

Hits = NDArray[np.bool_]

SIGNIFICANCE_LEVEL = 0.05

_Z_95 = 1.959963984540054
_DRAWS = 9_999


def wilson_interval(right: float, total: float) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    centre = right + _Z_95**2 / 2
    margin = _Z_95 * sqrt(right * (total - right) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max((centre - margin) / scale, 0.0), min((centre + margin) / scale, 1.0)


def mcnemar(first: Hits, second: Hits, works: Ints | None = None) -> float:
    """The exact two-sided p-value that two methods are equally often right on the same texts.

    With `works`, which numbers each text's work, the answers are swapped a whole work at a time.
    """
    gains = first.astype(int) - second
    if works is not None:
        gains = np.bincount(works, gains).astype(int)
    behind = min(gains[gains > 0].sum(), -gains[gains < 0].sum())
    # The chance of each total up to `behind`, if every gain could as well be the other method's.
    chances = np.zeros(behind + 1)
    chances[0] = 1
    for gain in np.abs(gains[gains != 0]):
        chances[gain:] += chances[:-gain]
        chances /= 2
    return min(2 * float(chances.sum()), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, in their order, adjusted for making all of these tests (Holm 1979)."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1.0)[order.argsort()].tolist()


def bootstrap_interval(right: Floats, texts: Floats) -> tuple[float, float]:
    """A 95% interval from resampled works, never narrower than if the texts were independent.

    Args:
        right: For each work, how many of its texts were given the right author.
        texts: For each work, how many texts it has.
    """
    low, high = wilson_interval(round(right.sum()), round(texts.sum()))
    works = len(texts)
    if works == texts.sum() or works == 1:
        return low, high
    # Works with the same counts are drawn as one kind, which is quicker and needs no order.
    kinds, often = np.unique(np.column_stack([right, texts]), axis=0, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(works, often / works, _DRAWS) @ kinds
    tail = _expanded_tail(works)
    ends = np.quantile(drawn[:, 0] / drawn[:, 1], [tail, 1 - tail])
    return min(float(ends[0]), low), max(float(ends[1]), high)


def _expanded_tail(works: int) -> float:
    """The share to cut from each end, which is under 2.5% because few works vary too little."""
    student = _Z_95 + (_Z_95**3 + _Z_95) / (4 * (works - 1))  # Student's t, to the first order
    return NormalDist().cdf(-student * sqrt(works / (works - 1)))
