import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import SVC

from srstylo.attribution.methods.ruseti.svm import pairwise_machines


@settings(max_examples=40)
@given(
    st.integers(0, 10**6), st.lists(st.integers(1, 25), min_size=2, max_size=5), st.integers(1, 30)
)
def test_small_machines_are_scikit_learns(seed, sizes, features):
    chance, labels = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    values = chance.normal(size=(len(labels), features)) + labels[:, None] / 3
    values[-1] = values[0]  # two authors may have the same slice
    weights, biases = pairwise_machines(values, labels)
    machine, sign = SVC(kernel="linear", tol=1e-6).fit(values, labels), 1 if sizes[2:] else -1
    assert np.allclose(weights, sign * machine.coef_, atol=0.05)
    assert np.allclose(biases, sign * machine.intercept_, atol=0.05)
