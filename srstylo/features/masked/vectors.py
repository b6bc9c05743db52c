"""The default method's features: n-grams of the three masked views, as weighted sparse rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.features.masked.views import Masks, Views
from srstylo.features.ngrams.keys import ABSENT, Ints, KeyIndex, Keys
from srstylo.features.ngrams.units import Alphabet
from srstylo.features.ngrams.vocabulary import Rows, Vocabulary, ngram_rows
from srstylo.parallel import batches

# The two n-gram lengths counted in each view.
LENGTHS = {"spelling": (3, 5), "frame": (4, 6), "words": (1, 2)}
_SHARES = {"spelling": 0.25, "frame": 0.25, "words": 0.5}

_FEWEST_SLICES = 3

Values = NDArray[np.float32]


class Row(NamedTuple):
    columns: Ints
    values: Values


class _Block(NamedTuple):
    """The n-grams of one length in one view, and the column at which they start."""

    n: int
    numbers: KeyIndex
    start: int


class StyleFeatures:
    def __init__(self, masks: Masks, keys: list[Keys], scales: Values) -> None:
        self._masks, self._keys, self._scales = masks, keys, scales
        self._alphabet = Alphabet()
        self._blocks: dict[str, list[_Block]] = {view: [] for view in LENGTHS}
        self.width = 0
        for (view, n), own in zip(_view_lengths(), keys, strict=True):
            self._blocks[view].append(_Block(n, KeyIndex(own), self.width))
            self.width += len(own)

    @classmethod
    def learn(cls, authors: Sequence[Sequence[str]], most: int) -> Self:
        """Keep, of each view and length, the `most` n-grams that are in the most slices."""
        masks, alphabet = Masks.learn(authors), Alphabet()
        views = [masks.views(text) for slices in authors for text in slices]
        keys, scales = [], []
        for view, lengths in LENGTHS.items():
            symbols = [alphabet.encode(getattr(one, view)) for one in views]
            for n in lengths:
                index = KeyIndex()
                _, columns, counts = ngram_rows(symbols, n, index.add)
                slices = np.bincount(columns, minlength=len(index))
                (kept,) = (slices >= min(_FEWEST_SLICES, len(views) // len(authors))).nonzero()
                kept = kept[(-slices[kept]).argsort(kind="stable")[:most]]
                keys.append(index.keys[kept])
                # Topic comes in bursts, so an n-gram is divided by its mean value where it occurs.
                scales.append(slices[kept] / np.bincount(columns, _damped(counts))[kept])
        return cls(masks, keys, np.concatenate(scales, dtype=np.float32))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        masks = Masks(state["shared_words"], state["uncapitalised_words"])
        return cls(masks, [state[f"{view}_{n}"] for view, n in _view_lengths()], state["scales"])

    def state(self) -> dict[str, Any]:
        names = (f"{view}_{n}" for view, n in _view_lengths())
        return {
            "shared_words": self._masks.shared,
            "uncapitalised_words": self._masks.uncapitalised,
            "scales": self._scales,
            **dict(zip(names, self._keys, strict=True)),
        }

    def rows(self, texts: Iterable[str]) -> Iterator[Row]:
        """A row of length 1 for each text, to whose square each view gives its share."""
        for batch in batches(texts):
            views = [self._masks.views(text) for text in batch]
            for parts in zip(*(self._view_rows(views, view) for view in LENGTHS), strict=True):
                yield Row(*map(np.concatenate, zip(*parts, strict=True)))

    def names(self, text: str) -> dict[int, str]:
        """The spelling of each column that the text has."""
        views, names = self._masks.views(text), dict[int, str]()
        for view, blocks in self._blocks.items():
            found = Vocabulary.commonest([getattr(views, view)], LENGTHS[view], len(text))
            for (_, index, start), grams in zip(blocks, found, strict=True):
                numbers = zip(index.find(grams.keys).tolist(), grams.names, strict=True)
                names |= {start + at: name for at, name in numbers if at != ABSENT}
        return names

    def _view_rows(self, views: list[Views], view: str) -> Iterator[Row]:
        symbols = [self._alphabet.encode(getattr(one, view)) for one in views]
        blocks = [
            self._weighted(ngram_rows(symbols, n, index.find), start)
            for n, index, start in self._blocks[view]
        ]
        for parts in zip(*blocks, strict=True):
            columns, values = map(np.concatenate, zip(*parts, strict=True))
            yield Row(columns, values / np.sqrt(np.square(values).sum() / _SHARES[view]))

    def _weighted(self, rows: Rows, start: int) -> Iterator[Row]:
        columns = rows.columns + start
        values = _damped(rows.counts) * self._scales.take(columns)
        end = 0
        for length in rows.lengths.tolist():
            yield Row(columns[end : end + length], values[end : end + length])
            end += length


def _view_lengths() -> list[tuple[str, int]]:
    return [(view, n) for view, lengths in LENGTHS.items() for n in lengths]


def _damped(counts: Ints) -> Values:
    return 1 + np.log(counts, dtype=np.float32)
