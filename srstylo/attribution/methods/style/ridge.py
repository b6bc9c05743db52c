"""Kernel ridge regression, with what it would predict if some rows were left out.

scikit-learn has no such closed form for groups of rows, and takes longer to import than to fit.
"""

from collections.abc import Iterable

import numpy as np
from scipy import linalg, sparse

from srstylo.arrays import Floats, Ints

# A column in more than this share of the rows is quicker to multiply as a dense one.
_DENSE_SHARE = 1 / 30
_COLUMNS_AT_ONCE, _CELLS_AT_ONCE = 4000, 1_000_000


def holders_of(rows: sparse.csr_array) -> Ints:
    """How many rows have each column. `bincount` would copy all the cells at twice their size."""
    parts = np.array_split(rows.indices, rows.nnz // _CELLS_AT_ONCE + 1)
    return np.array([np.bincount(part, minlength=rows.shape[1]) for part in parts]).sum(axis=0)


def products(rows: sparse.csr_array, others: sparse.csr_array) -> tuple[Floats, Floats]:
    """`rows @ rows.T` and `others @ rows.T`."""
    dense = holders_of(rows) > _DENSE_SHARE * rows.shape[0]
    rare = rows[:, ~dense]
    own, cross = (
        (rare @ (across := rare.T.tocsr())).toarray(),
        (others[:, ~dense] @ across).toarray(),
    )
    del rare, across
    (columns,) = dense.nonzero()
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        chosen = columns[start : start + _COLUMNS_AT_ONCE]
        block = rows[:, chosen].toarray()
        own += block @ block.T
        cross += others[:, chosen].toarray() @ block.T
    return own, cross


class KernelRidge:
    """A new row's predictions are its products with the training rows, times `duals`."""

    def __init__(self, kernel: Floats, targets: Floats, penalty: float) -> None:
        root = linalg.cholesky(kernel + penalty * np.eye(len(kernel), dtype=kernel.dtype), True)
        inverse, _ = linalg.get_lapack_funcs("potri", [root])(root, lower=True, overwrite_c=True)
        self._inverse = inverse + np.tril(inverse, -1).T
        self.duals = self._inverse @ targets

    def held_out(self, cross: Floats, groups: Ints, training_groups: Ints) -> Floats:
        """Each new row's predictions from a fit without the training rows of its group."""
        predictions = cross @ self.duals
        for group, new in _places(groups):
            (out,) = (training_groups == group).nonzero()
            columns = self._inverse[out]
            residuals = np.linalg.solve(columns[:, out], self.duals[out])
            predictions[new] -= (cross[new] @ columns.T) @ residuals
        return predictions


def _places(groups: Ints) -> Iterable[tuple[int, Ints]]:
    order = groups.argsort(kind="stable")
    names, starts = np.unique(groups[order], return_index=True)
    return zip(names.tolist(), np.split(order, starts[1:]), strict=False)
