"""Kernel ridge regression, with what it would predict if some rows were left out.

scikit-learn has no such closed form for groups of rows, and takes longer to import than to fit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod

import numpy as np
from scipy import linalg, sparse

from srstylo.arrays import Floats, Ints
from srstylo.parallel import threaded_map

# Columns that are in more than this share of the rows are quicker to multiply as dense ones: by
# themselves, which is half the work, and by others.
_DENSE_SHARES = 1 / 10, 1 / 5
_COLUMNS_AT_ONCE = 2000

# Some rows, and other rows with the same columns.
Pair = tuple[sparse.csr_array, sparse.csr_array]


def products(blocks: Iterable[Pair]) -> tuple[Floats, Floats]:
    """`rows @ rows.T` and `others @ rows.T`, each summed over the blocks."""
    parts = threaded_map(_products, (part for block in blocks for part in _by_column(*block)))
    own, cross = next(parts)
    for more_own, more_cross in parts:
        own += more_own
        cross += more_cross
    return own, cross


def _by_column(rows: sparse.csr_array, others: sparse.csr_array) -> Iterator[Pair]:
    """Both transposed, in parts whose columns are about equally common."""
    rows, others = rows.T.tocsr(), others.T.tocsr()
    commonest = (-np.diff(rows.indptr)).argsort(kind="stable")
    for chosen in np.array_split(commonest, len(commonest) // _COLUMNS_AT_ONCE + 1):
        yield rows[chosen], others[chosen]


def _products(part: Pair) -> tuple[Floats, Floats]:
    dense = part[0].toarray()
    rows, others = (
        (dense if one is part[0] else one.toarray()) if one.nnz > share * prod(one.shape) else one
        for one, share in zip(part, _DENSE_SHARES, strict=True)
    )
    return rows.T @ dense, others.T @ dense


class KernelRidge:
    """A new row's predictions are its products with the training rows, times `duals`."""

    def __init__(self, kernel: Floats, targets: Floats, penalty: float) -> None:
        root = linalg.cholesky(kernel + penalty * np.eye(len(kernel), dtype=kernel.dtype), True)
        inverse, _ = linalg.get_lapack_funcs("potri", [root])(root, lower=True, overwrite_c=True)
        self._inverse = inverse + np.tril(inverse, -1).T
        self.duals = self._inverse @ targets

    def held_out(self, cross: Floats, groups: Ints, training_groups: Ints) -> Floats:
        """Each new row's predictions from a fit without the training rows of its group."""
        predictions, rows = cross @ self.duals, members(training_groups)
        for group, new in members(groups).items():
            columns = self._inverse[out := rows[group]]
            residuals = np.linalg.solve(columns[:, out], self.duals[out])
            predictions[new] -= (cross[new] @ columns.T) @ residuals
        return predictions


def members(groups: Ints) -> dict[int, list[int]]:
    """The rows of each group."""
    rows = defaultdict(list)
    for row, group in enumerate(groups.tolist()):
        rows[group].append(row)
    return rows
