"""A linear support vector machine, with C = 1, for each pair of authors."""

from itertools import combinations

import numpy as np

from srstylo.arrays import Ints
from srstylo.features.linguistic.groups import Matrix

# Up to these sizes, NumPy has solved the problems before scikit-learn could be imported.
_MOST_ROWS_OF_A_PAIR = 400
_MOST_KERNEL_CELLS = 2_000_000

_TOLERANCE = 1e-3  # as in scikit-learn
_ROUNDING = 1e-12


def pairwise_machines(values: Matrix, labels: Ints) -> tuple[Matrix, Matrix]:
    """The weights and the bias for each pair of labels. A positive margin is for the first."""
    sizes = np.bincount(labels)
    pairs, widest = len(sizes) * (len(sizes) - 1) // 2, int(np.sort(sizes)[-2:].sum())
    if widest <= _MOST_ROWS_OF_A_PAIR and pairs * widest**2 <= _MOST_KERNEL_CELLS:
        return _small_machines(values, labels, widest)
    from sklearn.svm import SVC

    machine = SVC(kernel="linear", C=1).fit(values, labels)
    sign = -1 if pairs == 1 else 1  # scikit-learn turns a lone pair round
    return sign * machine.coef_, sign * machine.intercept_


def _small_machines(values: Matrix, labels: Ints, widest: int) -> tuple[Matrix, Matrix]:
    """LIBSVM's method (Fan, Chen and Lin 2005), with each step taken in all the pairs at once.

    A step raises one row's coefficient and lowers another's. Coefficients carry their row's sign,
    which is 0 for a row that only pads a pair to the common size.
    """
    rows, signs = _padded_pairs(labels, widest)
    points, each = values[rows], np.arange(len(rows))
    kernels, squares = points @ points.transpose(0, 2, 1), (points**2).sum(axis=2)
    coefficients, gradient = np.zeros(signs.shape), signs.copy()
    while True:
        above, below = np.maximum(signs, 0) - coefficients, coefficients - np.minimum(signs, 0)
        rising = np.where(above > _ROUNDING, gradient, -np.inf)
        falling = np.where(below > _ROUNDING, gradient, np.inf)
        up = each, rising.argmax(axis=1)
        gaps = np.maximum(rising[up][:, None] - falling, 0)
        if not (is_open := gaps.max(axis=1) >= _TOLERANCE).any():
            biases = (rising.max(axis=1) + falling.min(axis=1)) / 2
            return np.einsum("pr,prf->pf", coefficients, points), biases
        steps = gaps / np.maximum(squares[up][:, None] + squares - 2 * kernels[up], _ROUNDING)
        down = each, (gaps * steps).argmax(axis=1)
        step = np.minimum(steps[down], np.minimum(above[up], below[down])) * is_open
        coefficients[up] += step
        coefficients[down] -= step
        gradient -= step[:, None] * (kernels[up] - kernels[down])


def _padded_pairs(labels: Ints, widest: int) -> tuple[Ints, Matrix]:
    pairs = list(combinations(range(labels.max() + 1), 2))
    rows, signs = np.zeros((len(pairs), widest), np.intp), np.zeros((len(pairs), widest))
    for at, (first, second) in enumerate(pairs):
        (own,) = ((labels == first) | (labels == second)).nonzero()
        rows[at, : len(own)], signs[at, : len(own)] = own, np.where(labels[own] == first, 1, -1)
    return rows, signs
