"""Whether a difference between strategies is more than chance would give.

For authorship, a *grid* counts right answers, with a row for each work and a column for each
setting. Texts of one work stand or fall together, so works are what is resampled and swapped. All
grids share the same draws, which are most of the cost.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.evaluation.statistics import SIGNIFICANCE_LEVEL, Hits, wilson_interval
from srstylo.messages import tr
from srstylo.progress import track

TEST_HEADS = (tr("Ahead"), tr("Behind"), tr("Points"), "p", tr("Verdict"))

_SWAPS, _RESAMPLES = 9_999, 2_000
_NUMBERS_AT_ONCE, _MOST_DRAWS_AT_ONCE = 4_000_000, 500
_SLACK = 1e-4


class PairedTest(NamedTuple):
    """How far one system's accuracy is ahead of another's, with Holm's adjusted `p`."""

    ahead: str
    behind: str
    difference: float
    p: float

    @property
    def significant(self) -> bool:
        return self.p < SIGNIFICANCE_LEVEL

    def row(self) -> list[Any]:
        verdict = tr("real") if self.significant else tr("may be noise")
        return [self.ahead, self.behind, 100 * self.difference, self.p, verdict]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"significant": self.significant}


def weighted_mcnemar(first: Hits, second: Hits, weights: Floats) -> float:
    """The two-sided p-value from swapping two strategies' answers on a random half of the words."""
    gaps = (weights * (first.astype(int) - second))[first != second]
    observed = abs(gaps.sum()) * (1 - 1e-9)
    return _p(sum(int((abs(signs @ gaps) >= observed).sum()) for signs in _signs(len(gaps))))


class Resampled(NamedTuple):
    """For a grid's best setting: its 95% interval, and how much it owes to being picked."""

    interval: tuple[float, float]
    optimism: float


def resample_best(grids: Sequence[Floats], texts: Floats) -> list[Resampled]:
    """Efron's bootstrap over works. No interval is narrower than if texts were independent."""
    right, edges = _side_by_side(grids)
    drawn = np.concatenate([w @ right / (w @ texts)[:, None] for w in _resamples(len(texts))])
    found = []
    for grid, own in zip(grids, np.split(drawn, edges, axis=1), strict=True):
        totals = grid.sum(axis=0)
        low, high = np.quantile(own[:, totals.argmax()], [0.025, 0.975]).tolist()
        plain_low, plain_high = wilson_interval(round(totals.max()), round(texts.sum()))
        gain = (own.max(axis=1) - totals[own.argmax(axis=1)] / texts.sum()).mean()
        interval = min(low, plain_low), max(high, plain_high)
        found.append(Resampled(interval, max(float(gain), 0.0) if len(totals) > 1 else 0.0))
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
    for signs in track(_signs(len(gaps)), tr("Testing"), len(_batch_sizes(len(gaps), _SWAPS))):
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
    return (as_extreme + 1) / (_SWAPS + 1)


def _resamples(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works, _RESAMPLES):
        cells = random.integers(works, size=(draws, works)) + works * np.arange(draws)[:, None]
        yield np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype("f")


def _signs(works: int) -> Iterator[Floats]:
    random = np.random.default_rng(0)
    for draws in _batch_sizes(works, _SWAPS):
        octets = random.integers(256, size=(draws, works // 8 + 1), dtype=np.uint8)
        yield (np.unpackbits(octets, axis=1, count=works).view(np.int8) * 2 - 1).astype("f")


def _batch_sizes(works: int, draws: int) -> list[int]:
    most = min(max(_NUMBERS_AT_ONCE // max(works, 1), 1), _MOST_DRAWS_AT_ONCE)
    return [min(most, draws - done) for done in range(0, draws, most)]
