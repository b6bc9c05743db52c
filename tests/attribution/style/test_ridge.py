"""The solver against scikit-learn, and its left-out scores against fitting again without each."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from srstylo.attribution.style.ridge import ridge

PENALTY = 0.5


def regression(rows, columns):
    random = np.random.default_rng(rows)
    density = np.resize([0.02, 0.4], columns)
    table = random.random((rows, columns)) * (random.random((rows, columns)) < density)
    targets, emphasis = random.normal(size=(rows, 3)), random.uniform(1, 4, rows)
    targets -= np.average(targets, axis=0, weights=emphasis)
    single = [part.astype(np.float32) for part in (table, targets, emphasis)]
    return table, targets, emphasis, ridge(sparse.csr_array(single[0]), *single[1:], PENALTY)


def left_out_in_turn(table, targets, emphasis):
    """The columns keep the centres of the whole table, and the intercept is one more column."""
    centred = table - np.average(table, axis=0, weights=emphasis)
    rows = np.column_stack([centred, np.ones(len(table))])
    scores = []
    for kept in ~np.eye(len(rows), dtype=bool):
        model = Ridge(PENALTY, fit_intercept=False).fit(rows[kept], targets[kept], emphasis[kept])
        scores.append(model.predict(rows[~kept])[0])
    return np.array(scores)


@pytest.mark.parametrize("shape", [(70, 150), (60, 60), (61, 60), (4100, 20)])
def test_the_fit_is_scikit_learns(shape):
    table, targets, emphasis, found = regression(*shape)
    expected = Ridge(PENALTY).fit(table, targets, emphasis).predict(table)
    assert (table - found.means) @ found.weights == pytest.approx(expected, abs=1e-4)


def test_with_few_rows_each_left_out_score_is_exact():
    *problem, found = regression(70, 150)
    assert found.held_out == pytest.approx(left_out_in_turn(*problem), abs=1e-4)


def test_with_many_rows_the_left_out_errors_are_of_the_right_size():
    table, targets, emphasis, found = regression(150, 60)
    expected = targets - left_out_in_turn(table, targets, emphasis)
    errors = targets - found.held_out
    assert errors.std() == pytest.approx(expected.std(), rel=0.04)
    assert np.corrcoef(errors.ravel(), expected.ravel())[0, 1] > 0.95
