import numpy as np
import pytest
from scipy.stats import bootstrap, norm, t

from srstylo.evaluation import statistics
from srstylo.evaluation.statistics import wilson_interval


@pytest.fixture
def random():
    return np.random.default_rng(7)


def test_many_texts_from_few_works_are_little_evidence():
    texts = np.full(3, 100.0)
    assert statistics.bootstrap_interval(np.array([100.0, 0, 100]), texts)[0] < 0.34
    assert statistics.bootstrap_interval(texts / 2, texts) == wilson_interval(150, 300)


def test_holm_worked_on_paper():
    assert statistics.holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert statistics.holm([0.7, 0.8]) == [1, 1]


def test_the_bootstrap_interval_equals_scipys(random):
    texts = random.integers(20, 60, 40) * 1.0
    right = np.round(texts * random.random(40))
    theirs = bootstrap(
        (right, texts),
        lambda a, b, axis: a.sum(axis) / b.sum(axis),
        paired=True,
        method="percentile",
        confidence_level=1 - 2 * norm.cdf(-t.ppf(0.975, 39) * (40 / 39) ** 0.5),
        random_state=1,
    )
    ours = statistics.bootstrap_interval(right, texts)
    assert ours == pytest.approx(theirs.confidence_interval, abs=0.004)
