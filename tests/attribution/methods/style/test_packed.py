import numpy as np
from scipy import sparse

from srstylo.attribution.methods.style.packed import PackedRows


def test_every_view_of_packed_rows_is_the_matrix_to_three_digits():
    random = np.random.default_rng(0)
    table = random.uniform(0.01, 1, (30, 4500)) * (random.random((30, 4500)) < random.random(4500))
    table[7] = 0
    packed = PackedRows(4500)
    for batch in np.split(table, [1, 8]):
        packed.append(sparse.csr_array(batch))
    np.testing.assert_allclose(packed.unpacked().toarray(), table, 1e-3)
    assert packed.holders().tolist() == np.count_nonzero(table, axis=0).tolist()
    assert [[*row] for row in packed.columns_by_row()] == [[*row.nonzero()[0]] for row in table]
    parts = [part.toarray() for part in packed.by_column(packed.holders())]
    assert len(parts) > 1
    np.testing.assert_allclose(sum(part @ part.T for part in parts), table @ table.T, 1e-3)
