import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from srstylo.attribution.methods.style.ridge import KernelRidge, products

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.random((130, 300)) * (RANDOM.random((130, 300)) < np.linspace(0.005, 0.2, 300))
TRAIN, NEW = ROWS[:100], ROWS[100:]
TARGETS = RANDOM.normal(size=(100, 3))


@pytest.mark.parametrize("filled", [0.1, 1])
def test_products_are_those_of_the_dense_tables(filled):
    new = np.where(np.random.default_rng(0).random(NEW.shape) < filled, NEW + 1, 0)
    halves = slice(100), slice(100, None)  # one is multiplied as sparse, and one as dense
    own, cross = products(
        (sparse.csc_array(TRAIN[:, half]), sparse.csc_array(new[:, half])) for half in halves
    )
    assert own == pytest.approx(TRAIN @ TRAIN.T)
    assert cross == pytest.approx(new @ TRAIN.T)


def test_the_fit_is_scikit_learns():
    ridge = KernelRidge(TRAIN @ TRAIN.T, TARGETS, 0.3)
    expected = Ridge(0.3, fit_intercept=False).fit(TRAIN, TARGETS)
    assert TRAIN.T @ ridge.duals == pytest.approx(expected.coef_.T)


def test_held_out_predictions_are_those_of_a_fit_without_the_group():
    old, new = RANDOM.integers(5, size=100), RANDOM.integers(5, size=30)
    found = KernelRidge(TRAIN @ TRAIN.T, TARGETS, 0.3).held_out(NEW @ TRAIN.T, new, old)
    for group in range(5):
        refit = Ridge(0.3, fit_intercept=False).fit(TRAIN[old != group], TARGETS[old != group])
        assert found[new == group] == pytest.approx(refit.predict(NEW[new == group]))
