from itertools import product

import numpy as np
import pytest
from scipy.stats import bootstrap, norm, t

from srstylo.evaluation import statistics
from srstylo.evaluation.statistics import mcnemar, wilson_interval


@pytest.fixture
def random():
    return np.random.default_rng(7)


def test_one_cell_and_independent_texts_give_mcnemars_test(random):
    first, second = random.random(80) < 0.8, random.random(80) < 0.65
    a, b = first[:, None] * 1.0, second[:, None] * 1.0
    assert statistics.best_against_best(a, b) == pytest.approx(mcnemar(first, second), abs=0.02)
    assert statistics.best_against_baseline(a, b[:, 0]) == pytest.approx(
        mcnemar(first, second), abs=0.02
    )


def test_the_p_value_is_that_of_trying_every_swap(random):
    first, second = random.integers(3, 9, (7, 5)) * 1.0, random.integers(1, 8, (7, 5)) * 1.0

    def gap(swapped):
        a, b = np.where(swapped, second.T, first.T), np.where(swapped, first.T, second.T)
        return abs(a.sum(axis=1).max() - b.sum(axis=1).max())

    exact = np.mean([gap(swap) >= gap([False] * 7) for swap in product([False, True], repeat=7)])
    assert statistics.best_against_best(first, second) == pytest.approx(exact, abs=0.02)


def test_the_best_of_many_coin_tosses_is_not_taken_for_skill(random):
    grid, fixed, texts = (random.random((60, 200)) < 0.5) * 1.0, np.arange(60) % 2.0, np.ones(60)
    best = grid.sum(axis=0).argmax()
    assert grid[:, best].mean() > 0.64
    assert statistics.best_against_baseline(grid, fixed) > 0.5
    assert statistics.optimism(grid, texts) > 0.07


def test_a_true_gap_is_found_in_either_direction(random):
    grid = (random.random((200, 30)) < 0.6) * 1.0
    for share in (0.3, 0.95):
        assert statistics.best_against_baseline(grid, (random.random(200) < share) * 1.0) < 0.01


def test_many_texts_from_few_works_are_little_evidence():
    better, worse, texts = np.full((3, 1), 100.0), np.full((3, 1), 50.0), np.full(3, 100.0)
    assert statistics.best_against_best(better, worse) == pytest.approx(2 / 2**3, abs=0.02)
    assert statistics.bootstrap_interval(np.array([100.0, 0, 100]), texts)[0] < 0.34
    assert statistics.bootstrap_interval(worse[:, 0], texts) == wilson_interval(150, 300)


def test_holm_worked_by_hand():
    assert statistics.holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_optimism_is_that_of_trying_every_resample():
    right, texts = np.array([[3.0, 1], [0, 2], [4, 3]]), np.array([3.0, 2, 6])
    gains = []
    for works in map(list, product(range(3), repeat=3)):
        drawn = right[works].sum(axis=0) / texts[works].sum()
        gains.append(drawn.max() - right[:, drawn.argmax()].sum() / 11)
    assert statistics.optimism(right, texts) == pytest.approx(np.mean(gains), abs=0.005)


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


@pytest.mark.parametrize("baseline", [2.0, 6.0])
def test_the_maximum_statistic_is_that_of_trying_every_swap(random, baseline):
    grid = np.round(random.normal(3, [0.7, 2, 5], (8, 3))).clip(0)
    gains, best = grid - baseline, grid.sum(axis=0).argmax()

    def t(signs):
        return (np.dot(signs, gains) / np.sqrt((gains**2).sum(axis=0))).round(9)

    swaps, observed = [t(signs) for signs in product([1, -1], repeat=8)], t([1] * 8)[best]
    better = np.mean([swap.max() >= observed for swap in swaps])
    worse = np.mean([swap[best] <= observed for swap in swaps])
    p = statistics.best_against_baseline(grid, np.full(8, baseline))
    assert p == pytest.approx(min(2 * better, 2 * worse, 1), abs=0.02)


def test_a_permutation_test_never_says_zero_or_more_than_one():
    always, never = np.ones((300, 1)), np.zeros((300, 1))
    assert statistics.best_against_best(always, never) == 1 / 10_000
    assert statistics.best_against_baseline(always, never[:, 0]) == 2 / 10_000
    assert statistics.best_against_best(always, always) == 1
    assert statistics.best_against_baseline(always, always[:, 0]) == 1
    assert statistics.holm([0.7, 0.8]) == [1, 1]
