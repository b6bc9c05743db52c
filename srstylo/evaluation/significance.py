"""Confidence intervals and significance tests for accuracy.

Texts of one work stand or fall together, so works are what is resampled and swapped. A
*grid* counts right answers, with a row for each work and a column for each setting. The grids of a
call share the same draws, which are most of the cost.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.tables import Column

Hits = NDArray[np.bool_]

SIGNIFICANCE_LEVEL = 0.05
INTERVAL = Column("low", tr("95% from"), ".1%"), Column("high", tr("to"), ".1%")

_Z_95 = NormalDist().inv_cdf(0.975)
_DRAWS, _RESAMPLES = 9_999, 2_000
_NUMBERS_AT_ONCE, _MOST_DRAWS_AT_ONCE = 4_000_000, 500
_SLACK = 1e-4


def reading_of(p: float) -> str:
    """What a p-value lets one say of a difference."""
    return tr("real") if p < SIGNIFICANCE_LEVEL else tr("may be noise")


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


def weighted_mcnemar(first: Hits, second: Hits, weights: Floats) -> float:
    """The two-sided p-value from swapping two strategies' answers on a random half of the words."""
    gaps = (weights * (first.astype(int) - second))[first != second]
    observed = abs(gaps.sum()) * (1 - 1e-9)
    return _p(sum(int((abs(signs @ gaps) >= observed).sum()) for signs in _signs(len(gaps))))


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
    from scipy.special import stdtrit  # Student's t; scipy.stats takes far longer to import

    return NormalDist().cdf(stdtrit(works - 1, 0.025) * sqrt(works / (works - 1)))


def optimism(grids: Sequence[Floats], texts: Floats) -> list[float]:
    """How much the accuracy of each grid's best setting owes to being picked (Efron 1983)."""
    right, edges = _side_by_side(grids)
    drawn = np.concatenate([w @ right / (w @ texts)[:, None] for w in _resamples(len(texts))])
    found = []
    for grid, own in zip(grids, np.split(drawn, edges, axis=1), strict=True):
        totals = grid.sum(axis=0)
        gain = (own.max(axis=1) - totals[own.argmax(axis=1)] / texts.sum()).mean()
        found.append(max(float(gain), 0.0) if len(totals) > 1 else 0.0)
    return found


def swap_tests(grids: Sequence[Floats], baseline: Floats) -> tuple[list[float], list[float]]:
    """Two-sided p-values for each pair of like grids' best settings, and for each and a baseline.

    A draw swaps two systems' answers on a random half of the works. Between grids, both best
    settings are then picked again, so the luck of picking is part of the null distribution. To
    count as better than the baseline, a setting must beat the largest gain that chance gives any
    setting (Westfall and Young's maximum statistic). To count as worse it needs no such allowance.
    """
    gaps, edges = _side_by_side(grids)
    gaps -= baseline[:, None]
    totals = np.split(gaps.sum(axis=0), edges)
    scales = np.split(np.maximum(np.einsum("ij,ij->j", gaps, gaps), 1) ** -0.5, edges)
    pairs = list(combinations(range(len(grids)), 2))
    as_large, above, below = [0] * len(pairs), [0] * len(grids), [0] * len(grids)
    for signs in track(_signs(len(gaps)), tr("Testing"), len(_batch_sizes(len(gaps), _DRAWS))):
        # A row for each setting, so that a maximum runs down contiguous rows.
        drawn = np.split(gaps.T @ signs.T, edges)
        for at, (a, b) in enumerate(pairs):
            both, moved = (totals[a] + totals[b])[:, None], drawn[a] - drawn[b]
            lead = ((both + moved).max(axis=0) - (both - moved).max(axis=0)) / 2
            as_large[at] += int((abs(lead) >= abs(totals[a].max() - totals[b].max())).sum())
        for at, (own, total, scale) in enumerate(zip(drawn, totals, scales, strict=True)):
            best = total.argmax()
            largest = (own * scale[:, None]).max(axis=0)
            above[at] += int((largest >= total[best] * scale[best] - _SLACK).sum())
            below[at] += int((own[best] <= total[best]).sum())
    one_sided = map(_p, map(min, above, below))
    return [*map(_p, as_large)], [min(2 * p, 1.0) for p in one_sided]


def _side_by_side(grids: Sequence[Floats]) -> tuple[Floats, list[int]]:
    """Single precision holds these whole numbers exactly, and multiplies twice as fast."""
    edges = list(accumulate(grid.shape[1] for grid in grids[:-1]))
    return np.hstack(grids, dtype=np.float32), edges


def _p(as_extreme: int) -> float:
    return (as_extreme + 1) / (_DRAWS + 1)


def _resamples(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works, _RESAMPLES):
        cells = random.integers(works, size=(draws, works)) + works * np.arange(draws)[:, None]
        yield np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype("f")


def _signs(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works, _DRAWS):
        octets = random.integers(256, size=(draws, works // 8 + 1), dtype=np.uint8)
        yield (np.unpackbits(octets, axis=1, count=works).view(np.int8) * 2 - 1).astype("f")


def _batch_sizes(works: int, draws: int) -> list[int]:
    most = min(max(_NUMBERS_AT_ONCE // max(works, 1), 1), _MOST_DRAWS_AT_ONCE)
    return [min(most, draws - done) for done in range(0, draws, most)]
