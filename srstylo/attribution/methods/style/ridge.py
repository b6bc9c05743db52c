"""Kernel ridge regression, with what it would predict if some rows were left out.

scikit-learn has no such closed form for groups of rows, and takes longer to import than to fit.
"""

from collections.abc import Iterable
from math import prod

import numpy as np
from scipy import linalg, sparse

from srstylo.arrays import Floats, Ints

# A column in more than this share of the rows is quicker to multiply as a dense one: on one side
# of the product, and on both.
_DENSE_SHARE, _FULL_SHARE = 1 / 20, 1 / 7
_COLUMNS_AT_ONCE = 1000


def products(rows: sparse.csr_array, others: sparse.csr_array) -> tuple[Floats, Floats]:
    """`rows @ rows.T`, which is right only on and below the diagonal, and `others @ rows.T`."""
    by_column, others_by_column = rows.T.tocsr(), others.T.tocsr()
    holders = np.diff(by_column.indptr)
    commonest = (-holders).argsort(kind="stable")
    common, rare = np.split(commonest, [np.sum(holders > _DENSE_SHARE * rows.shape[0])])
    across = by_column[rare]
    own, cross = ((left.T.tocsr() @ across).toarray() for left in (across, others_by_column[rare]))
    del across
    # BLAS adds in place, to arrays in Fortran's order, which the transposes are.
    syrk, gemm = linalg.get_blas_funcs(["syrk", "gemm"], [own])
    for start in range(0, len(common), _COLUMNS_AT_ONCE):
        chosen = common[start : start + _COLUMNS_AT_ONCE]
        block, theirs = by_column[chosen].toarray(), others_by_column[chosen]
        own = syrk(1, block.T, 1, own.T, overwrite_c=True).T
        if theirs.nnz > _FULL_SHARE * prod(theirs.shape):
            cross = gemm(1, block.T, theirs.toarray().T, 1, cross.T, 0, 1, overwrite_c=True).T
        else:
            cross += theirs.T @ block
    return own, cross


class KernelRidge:
    """A new row's predictions are its products with the training rows, times `duals`.

    Only the lower triangle of the kernel is read.
    """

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
