"""The document-term matrix: how often each text has each of the commonest n-grams."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple, Self

import numpy as np

from srstylo.errors import CorpusError
from srstylo.features.ngrams.units import Splitter
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.features.term_counts import TermCounts

_COLUMNS_AT_ONCE = 256


class DocumentTermMatrix(NamedTuple):
    """`frequencies` has a row for each text, and a column for each n-gram, commonest first."""

    vocabulary: Vocabulary
    frequencies: np.ndarray

    @classmethod
    def of(
        cls, texts: Iterable[str], split: Splitter, n: int, size: int, culling: float = 0
    ) -> Self:
        """With `culling`, only n-grams that this percentage of the texts have are kept."""
        return cls.of_counts(TermCounts.of(texts, split, n), size, culling)

    @classmethod
    def of_counts(cls, counts: TermCounts, size: int, culling: float = 0) -> Self:
        """The same, for texts that are counted already."""
        vocabulary, numbers = counts.commonest(size, ceil(culling * len(counts.lengths) / 100))
        table = counts.table(numbers)
        table /= np.maximum(counts.lengths, 1)[:, None]
        return cls(vocabulary, table)


def means_and_deviations(frequencies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What makes z-scores of each column. One that never varies gets a z-score of 0 everywhere."""
    if not (varies := np.ptp(frequencies, axis=0) > 0).any():
        raise CorpusError("the texts are too few, short or alike to tell apart; add more text")
    # NumPy would copy the whole table, which for an archive is hundreds of megabytes.
    blocks = np.array_split(frequencies, len(varies) // _COLUMNS_AT_ONCE + 1, axis=1)
    deviations = np.concatenate([block.std(axis=0, ddof=1) for block in blocks])
    return frequencies.mean(axis=0), np.where(varies, deviations, np.inf)
