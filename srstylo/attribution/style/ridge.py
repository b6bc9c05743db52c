"""Weighted ridge regression on sparse rows, solved exactly from whichever side is smaller.

Importing scikit-learn takes longer than most of these fits.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from srstylo.attribution.verdicts import Floats
from srstylo.features.masked.vectors import Row

# A column in more than this share of the rows is quicker to multiply as a dense one.
_DENSE_SHARE = 1 / 30
_ROWS_AT_ONCE = 2000
_LEVERAGE_SAMPLE = 500


class Ridge(NamedTuple):
    """A row scores `(row - means) @ weights`. `held_out` scores each as if it were left out."""

    means: Floats
    weights: Floats
    held_out: Floats


def stack(rows: Iterable[Row], width: int) -> sparse.csr_array:
    columns, values = zip(*rows, strict=True)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    parts = np.concatenate(values), np.concatenate(columns), starts
    return sparse.csr_array(parts, (len(columns), width))


def ridge(table: sparse.csr_array, targets: Floats, sample_weight: Floats, penalty: float) -> Ridge:
    """`sample_weight` weighs each row, and the targets' weighted mean must be zero."""
    means = table.T @ (sample_weight / sample_weight.sum())
    solve = _by_rows if table.shape[0] <= table.shape[1] else _by_columns
    return Ridge(means, *solve(table, means, targets, sample_weight, penalty))


def _by_rows(
    table: sparse.csr_array, means: Floats, targets: Floats, sample_weight: Floats, penalty: float
) -> tuple[Floats, Floats]:
    dense = np.bincount(table.indices, minlength=len(means)) > _DENSE_SHARE * len(targets)
    frequent, rare = table[:, dense].toarray(), table[:, ~dense]
    kernel = frequent @ frequent.T
    kernel += (rare @ rare.T).toarray()
    middle = table @ means
    kernel -= middle
    kernel -= middle[:, None] - means @ means - 1  # the 1 is the intercept, to be left out too
    kernel[np.diag_indices_from(kernel)] += penalty / sample_weight
    root = linalg.cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    root, _ = linalg.lapack.strtri(root, lower=True, overwrite_c=True)
    duals = root.T @ (root @ targets)
    held_out = targets - duals / np.einsum("ij,ij->j", root, root)[:, None]
    return table.T @ duals - np.outer(means, duals.sum(axis=0)), held_out


def _by_columns(
    table: sparse.csr_array, means: Floats, targets: Floats, sample_weight: Floats, penalty: float
) -> tuple[Floats, Floats]:
    def blocks() -> Iterator[tuple[slice, Floats]]:
        for start in range(0, len(targets), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            yield rows, table[rows].toarray() - means

    scatter = np.zeros((len(means), len(means)), np.float32, order="F")
    np.fill_diagonal(scatter, penalty)
    moments = np.zeros((len(means), targets.shape[1]), np.float32)
    for rows, block in blocks():
        moments += block.T @ (targets[rows] * sample_weight[rows, None])
        block *= np.sqrt(sample_weight[rows, None])
        scatter = linalg.blas.ssyrk(1, block.T, 1, scatter, lower=True, overwrite_c=True)
    root = linalg.cholesky(scatter, lower=True, overwrite_a=True, check_finite=False)
    weights = linalg.cho_solve((root, True), moments, check_finite=False)
    # Each row's own leverage would double the cost, so the mean of a sample stands for all.
    sample = slice(None, None, max(len(targets) // _LEVERAGE_SAMPLE, 1))
    centred = (table[sample].toarray() - means).T
    whitened = linalg.solve_triangular(root, centred, lower=True, check_finite=False)
    leverage = (sample_weight[sample] * np.square(whitened).sum(axis=0)).mean()
    fitted = np.concatenate([block @ weights for _, block in blocks()])
    return np.ascontiguousarray(weights), targets - (targets - fitted) / (1 - leverage)
