"""One block's vectors in half the memory of a sparse matrix, until they are multiplied."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from srstylo.arrays import Floats, Ints

_COLUMNS_AT_ONCE = 2000


class PackedRows:
    """The values and the columns' numbers have 16 bits each."""

    def __init__(self, width: int) -> None:
        self.width, self._batches = width, list[tuple[Floats, Ints, Ints]]()

    def append(self, rows: sparse.csr_array) -> None:
        self._batches.append(
            (rows.data.astype(np.float16), rows.indices.astype(np.int16), np.diff(rows.indptr))
        )

    def columns_by_row(self) -> list[Ints]:
        """The columns that each row has."""
        split = (np.split(columns, lengths.cumsum()[:-1]) for _, columns, lengths in self._batches)
        return [row for rows in split for row in rows]

    def holders(self) -> Ints:
        """How many rows have each column."""
        counts = np.zeros(self.width, np.intp)
        for _, columns, _ in self._batches:
            counts += np.bincount(columns, minlength=self.width)
        return counts

    def unpacked(self) -> sparse.csr_array:
        return _with_values(self._bits())

    def by_column(self, holders: Ints) -> Iterator[sparse.csc_array]:
        """The matrix in parts, whose columns have about as many `holders`."""
        bits, commonest = self._bits().tocsc(), (-holders).argsort(kind="stable")
        for chosen in np.array_split(commonest, self.width // _COLUMNS_AT_ONCE + 1):
            yield _with_values(bits[:, chosen])

    def _bits(self) -> sparse.csr_array:
        """SciPy has no 16-bit floats, but can move their bits about as integers."""
        values, columns, lengths = zip(*self._batches, strict=True)
        starts = np.concatenate([[0], *lengths]).cumsum(dtype=np.int32)
        bits = np.concatenate(values).view(np.int16)
        parts = bits, np.concatenate(columns, dtype=np.int32), starts
        return sparse.csr_array(parts, (len(starts) - 1, self.width))


def _with_values(bits: Any) -> Any:
    bits.data = bits.data.view(np.float16).astype(np.float32)
    return bits
