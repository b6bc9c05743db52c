"""Confidence intervals and significance tests for accuracy.

The resampling functions take counts of right answers with a row for each work and a column for
each setting of a grid, and `texts`, the number of texts in each work. Texts of one work stand or
fall together, so works are what is resampled and swapped.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from srstylo.attribution.verdicts import Floats
from srstylo.features.ngrams.keys import Ints

Hits = NDArray[np.bool_]

SIGNIFICANCE_LEVEL = 0.05

_Z_95 = 1.959963984540054
_DRAWS = 9_999
_NUMBERS_AT_ONCE = 2_000_000


def wilson_interval(right: int, total: int) -> tuple[float, float]:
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


def optimism(right: Floats, texts: Floats) -> float:
    """How much of the best setting's accuracy is owed to picking it: Efron's bootstrap estimate."""
    accuracies = right.sum(axis=0) / texts.sum()
    gains = []
    for weights in _resamples(len(texts)):
        drawn = weights @ right / (weights @ texts)[:, None]
        gains.append(drawn.max(axis=1) - accuracies[drawn.argmax(axis=1)])
    return max(float(np.concatenate(gains).mean()), 0.0)


def bootstrap_interval(right: Floats, texts: Floats) -> tuple[float, float]:
    """A 95% interval from resampled works, never narrower than if the texts were independent."""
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


def best_against_best(first: Floats, second: Floats) -> float:
    """The two-sided p-value for the gap between the best settings of two like grids.

    Each draw swaps the two systems' answers on a random half of the works, and picks both best
    settings again, so the luck of picking is part of the null distribution.
    """
    both, gap = (first + second).sum(axis=0), first - second
    observed = abs(first.sum(axis=0).max() - second.sum(axis=0).max())
    as_large = 0
    for signs in _signs(len(gap)):
        moved = signs @ gap
        drawn = ((both + moved).max(axis=1) - (both - moved).max(axis=1)) / 2
        as_large += int((abs(drawn) >= observed).sum())
    return (as_large + 1) / (_DRAWS + 1)


def best_against_baseline(grid: Floats, baseline: Floats) -> float:
    """The two-sided p-value for the gap between a grid's best setting and a fixed baseline.

    To count as better, it must beat the largest gain that chance gives any setting (Westfall and
    Young's maximum statistic). To count as worse it needs no such allowance.
    """
    best = grid.sum(axis=0).argmax()
    gap = grid - baseline[:, None]
    gap /= np.maximum(np.linalg.norm(gap, axis=0), 1)
    observed, slack = gap[:, best].sum(), 1e-9
    above = below = 0
    for signs in _signs(len(gap)):
        drawn = signs @ gap
        above += int((drawn.max(axis=1) >= observed - slack).sum())
        below += int((drawn[:, best] <= observed + slack).sum())
    return min(2 * (min(above, below) + 1) / (_DRAWS + 1), 1.0)


def _resamples(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works):
        yield random.multinomial(works, np.full(works, 1 / works), draws).astype(float)


def _signs(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works):
        yield random.integers(2, size=(draws, works)) * 2.0 - 1


def _batch_sizes(works: int) -> list[int]:
    most = max(_NUMBERS_AT_ONCE // works, 1)
    return [min(most, _DRAWS - done) for done in range(0, _DRAWS, most)]
