from itertools import product

import numpy as np
import pytest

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
