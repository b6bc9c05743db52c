"""The default method's n-grams, with none left out.

A vocabulary chosen on the background would favour its writers over the author in question, and
the trials among them would then say little of the real one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from srstylo.arrays import Ints
from srstylo.features.style.vectors import BLOCKS, FRAME_WORDS, StyleVectorizer, Values
from srstylo.features.style.views import BUCKET_BITS

_RARITY = 0.3
_RAREST_SHARE = 0.01


@dataclass(frozen=True)
class Vectorizer:
    """For each block, `scales` has every n-gram's worth, and `seen` those in the training rows."""

    counter: StyleVectorizer
    scales: list[Values]
    seen: list[Ints]

    @classmethod
    def learn(
        cls, rows: Iterable[str], writers: Ints, words: list[str]
    ) -> tuple[Self, list[sparse.csr_array]]:
        """The vectorizer and the rows' vectors. Rows whose writer is 0 do not affect the scales."""
        counter = StyleVectorizer(words[:FRAME_WORDS], [], [])
        tables = _damped_counts(counter, rows)
        (others,) = writers.nonzero()
        by_writer = sparse.csr_array(
            (np.ones(len(others), np.float32), (writers[others], others)),
            (writers.max() + 1, len(writers)),
        )
        scales, seen = [], []
        for table in tables:
            holders = by_writer @ table.sign()
            keenest = np.zeros(table.shape[1], np.float32)
            np.maximum.at(keenest, holders.indices, holders.data)
            # Without its keenest user, an n-gram is as rare to that writer as to a stranger.
            spread = holders.sum(axis=0) - keenest + np.float32(_RAREST_SHARE * len(others))
            scales.append(spread ** np.float32(-_RARITY))
            seen.append(np.bincount(table.indices).nonzero()[0])
        learnt = cls(counter, scales, seen)
        return learnt, learnt._scaled(tables)

    def vectors(self, texts: Iterable[str]) -> list[sparse.csr_array]:
        """A matrix for each block, with a row for each bare text."""
        return self._scaled(_damped_counts(self.counter, texts))

    def _scaled(self, tables: list[sparse.csr_array]) -> list[sparse.csr_array]:
        for block, table, scales in zip(BLOCKS, tables, self.scales, strict=True):
            table.data *= scales.take(table.indices)
            lengths = np.sqrt(table.power(2).sum(axis=1) / np.float32(block.share))
            table.data /= lengths.repeat(np.diff(table.indptr))
        return [table[:, seen] for table, seen in zip(tables, self.seen, strict=True)]


def _damped_counts(counter: StyleVectorizer, texts: Iterable[str]) -> list[sparse.csr_array]:
    batches = [
        [
            sparse.csr_array(
                (
                    np.sqrt(own.counts, dtype=np.float32),
                    own.buckets,
                    own.texts.searchsorted(np.arange(size + 1)).astype(np.int32),
                ),
                (size, 1 << BUCKET_BITS),
            )
            for own in counts
        ]
        for size, counts in counter.counts(texts)
    ]
    return [sparse.vstack(parts, "csr") for parts in zip(*batches, strict=True)]
