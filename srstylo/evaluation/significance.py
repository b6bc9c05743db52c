"""Statistics for the best cell of a grid, which chance flatters, on texts that come in works.

Every function takes counts of right answers with a row for each work and a column for each
cell. Texts of one work stand or fall together, so works are what is resampled and swapped.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from srstylo.attribution.verdicts import Floats
from srstylo.evaluation.statistics import interval

LEVEL = 0.05

_DRAWS = 9_999
_NUMBERS_AT_ONCE = 2_000_000


def optimism(right: Floats, texts: Floats) -> float:
    """How much of the best cell's accuracy is owed to picking it: Efron's bootstrap estimate."""
    accuracies = right.sum(axis=0) / texts.sum()
    gains = []
    for weights in _resamples(len(texts)):
        drawn = weights @ right / (weights @ texts)[:, None]
        gains.append(drawn.max(axis=1) - accuracies[drawn.argmax(axis=1)])
    return max(float(np.concatenate(gains).mean()), 0.0)


def interval_by_work(right: Floats, texts: Floats) -> tuple[float, float]:
    """A 95% bootstrap interval for one cell, never narrower than if texts were independent."""
    drawn = np.concatenate([w @ right / (w @ texts) for w in _resamples(len(texts))])
    low, high = np.quantile(drawn, [0.025, 0.975])
    plain_low, plain_high = interval(round(right.sum()), round(texts.sum()))
    return min(float(low), plain_low), max(float(high), plain_high)


def best_against_best(first: Floats, second: Floats) -> float:
    """The two-sided p-value for the gap between the best cells of two grids of one shape.

    Each draw swaps the two systems' answers on a random half of the works, and picks both best
    cells again, so the luck of picking is part of the null distribution.
    """
    both, gap = (first + second).sum(axis=0), first - second
    seen = abs(first.sum(axis=0).max() - second.sum(axis=0).max())
    as_large = 0
    for signs in _signs(len(gap)):
        moved = signs @ gap
        drawn = ((both + moved).max(axis=1) - (both - moved).max(axis=1)) / 2
        as_large += int((abs(drawn) >= seen).sum())
    return (as_large + 1) / (_DRAWS + 1)


def best_against_one(grid: Floats, fixed: Floats) -> float:
    """The two-sided p-value for the gap between a grid's best cell and a setting fixed beforehand.

    To count as better, the cell must beat the largest gain that chance gives any cell (Westfall
    and Young's maximum statistic). To count as worse it needs no such allowance.
    """
    best = grid.sum(axis=0).argmax()
    gap = grid - fixed[:, None]
    gap /= np.maximum(np.linalg.norm(gap, axis=0), 1)
    seen, slack = gap[:, best].sum(), 1e-9
    above = below = 0
    for signs in _signs(len(gap)):
        drawn = signs @ gap
        above += int((drawn.max(axis=1) >= seen - slack).sum())
        below += int((drawn[:, best] <= seen + slack).sum())
    return min(2 * (min(above, below) + 1) / (_DRAWS + 1), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values adjusted for making all of these tests."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1.0)[order.argsort()].tolist()


def _resamples(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _portions(works):
        yield random.multinomial(works, np.full(works, 1 / works), draws).astype(float)


def _signs(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _portions(works):
        yield random.integers(2, size=(draws, works)) * 2.0 - 1


def _portions(works: int) -> list[int]:
    most = max(_NUMBERS_AT_ONCE // works, 1)
    return [min(most, _DRAWS - done) for done in range(0, _DRAWS, most)]
