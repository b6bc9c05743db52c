"""Kernel ridge regression, with what it would predict if some rows were left out.

scikit-learn has no such closed form for groups of rows, and takes longer to import than to fit.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import prod

import numpy as np
from scipy import linalg, sparse

from srstylo.arrays import Floats, Ints
from srstylo.parallel import threaded_map

# A matrix that is fuller than this is quicker to multiply as a dense one.
_DENSE_BY_ITSELF, _DENSE_BY_OTHERS = 1 / 10, 1 / 5

# Some rows, and other rows with the same columns.
Pair = tuple[sparse.csc_array, sparse.csc_array]


def products(parts: Iterable[Pair]) -> tuple[Floats, Floats]:
    """`rows @ rows.T` and `others @ rows.T`, from some of the columns after others."""
    of_parts = threaded_map(_products, parts)
    own, cross = next(of_parts)
    for more_own, more_cross in of_parts:
        own += more_own
        cross += more_cross
    return own, cross


def _products(part: Pair) -> tuple[Floats, Floats]:
    rows, others = part
    dense = rows.T.toarray()
    own = (dense.T if _filled(rows) > _DENSE_BY_ITSELF else rows) @ dense
    return own, (others.toarray() if _filled(others) > _DENSE_BY_OTHERS else others) @ dense


def _filled(matrix: sparse.csc_array) -> float:
    return float(matrix.nnz / max(prod(matrix.shape), 1))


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
