from itertools import product

import numpy as np
import pytest
from scipy.stats import bootstrap, norm, t

from srstylo.evaluation.significance import (
    bootstrap_interval,
    holm,
    mcnemar,
    optimism,
    swap_tests,
    weighted_mcnemar,
    wilson_interval,
)


@pytest.fixture
def random():
    return np.random.default_rng(7)


def test_many_texts_from_few_works_are_little_evidence():
    texts = np.full(3, 100.0)
    assert bootstrap_interval(np.array([100.0, 0, 100]), texts)[0] < 0.34
    assert bootstrap_interval(texts / 2, texts) == wilson_interval(150, 300)


def test_holm_worked_on_paper():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.8]) == [1, 1]


@pytest.mark.parametrize("works", [6, 40])
def test_the_bootstrap_interval_equals_scipys(random, works):
    texts = random.integers(20, 60, works) * 1.0
    right = np.round(texts * random.random(works))
    theirs = bootstrap(
        (right, texts),
        lambda a, b, axis: a.sum(axis) / b.sum(axis),
        paired=True,
        method="percentile",
        confidence_level=1 - 2 * norm.cdf(-t.ppf(0.975, works - 1) * (works / (works - 1)) ** 0.5),
        random_state=1,
    )
    ours = bootstrap_interval(right, texts)
    assert ours == pytest.approx(theirs.confidence_interval, abs=0.16 / works)


def test_with_one_setting_and_equal_weights_all_are_mcnemars(random):
    first, second = random.random(60) < 0.8, random.random(60) < 0.6
    [between], [against, _] = swap_tests(
        [1.0 * first[:, None], 1.0 * second[:, None]], 1.0 * second
    )
    expected = pytest.approx(mcnemar(first, second), abs=0.015)
    assert [between, against, weighted_mcnemar(first, second, np.full(60, 0.3))] == [expected] * 3


def test_best_against_best_is_that_of_trying_every_swap(random):
    first, second = random.integers(5, size=(2, 8, 4)).astype(float)

    def gap(swapped):
        a, b = np.where(swapped, second, first), np.where(swapped, first, second)
        return abs(a.sum(axis=0).max() - b.sum(axis=0).max())

    swaps = np.array(list(product([False, True], repeat=8)))[:, :, None]
    exact = np.mean([gap(swapped) >= gap(False) for swapped in swaps])
    assert swap_tests([first, second], np.zeros(8))[0] == [pytest.approx(exact, abs=0.015)]


def test_the_luckiest_of_many_equal_settings_is_not_called_better(random):
    grid, fixed = 1.0 * (random.random((100, 100)) < 0.5), 1.0 * (np.arange(100) % 2)
    assert swap_tests([grid], fixed)[1][0] > 0.2
    assert optimism([grid], np.ones(100))[0] > 0.07


def test_the_extremes():
    always, never = np.ones((40, 1)), np.zeros((40, 1))
    assert swap_tests([always, never, always], never[:, 0]) == ([1e-4, 1, 1e-4], [2e-4, 1, 2e-4])


def test_optimism_is_that_of_trying_every_resample():
    right, texts = np.array([[3.0, 0], [1, 2], [0, 3]]), np.array([3.0, 2, 4])
    gains = []
    for works in map(list, product(range(3), repeat=3)):
        drawn = right[works].sum(axis=0) / texts[works].sum()
        gains.append(drawn.max() - right[:, drawn.argmax()].sum() / texts.sum())
    assert optimism([right], texts)[0] == pytest.approx(np.mean(gains), abs=0.015)
