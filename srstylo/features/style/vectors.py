"""Bare texts as sparse vectors of the n-grams of their views."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import starmap
from operator import matmul
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Ints
from srstylo.features.ngrams.counts import reaching_top
from srstylo.features.ngrams.tokens import spaced_tokens
from srstylo.features.style import views
from srstylo.features.style.views import BUCKET_BITS
from srstylo.messages import tr
from srstylo.parallel import batches, threaded_map
from srstylo.progress import track

if TYPE_CHECKING:
    from scipy.sparse import csr_array

T = TypeVar("T")

FRAME_WORDS = 120


class Block(NamedTuple):
    """The n-grams of one length in one view.

    `share` is the block's part in the likeness of two texts. An n-gram's value is divided by
    the share of slices that have it, raised to `rarity`.
    """

    view: str
    n: int
    share: float
    rarity: float


BLOCKS = (
    Block("characters", 2, 0.08, 0.25),
    Block("characters", 3, 0.17, 0.25),
    Block("characters", 4, 0.14, 0),
    Block("frame", 8, 0.21, 0),
    Block("words", 1, 0.19, 0.25),
    Block("words", 2, 0.21, 0),
)
MOST_NGRAMS = 20_000

# N-grams are counted by sorting their buckets together with their texts' numbers.
_TEXTS_AT_ONCE = (1 << (32 - BUCKET_BITS)) - 1
_CHARACTERS_AT_ONCE = 100_000
_NO_NGRAM = np.uint32(2**32 - 1)

Values = NDArray[np.float32]
# For each batch of texts, a matrix for each block. A text's rows have length 1 in all.
Vectors = Iterator[list["csr_array"]]


class Counts(NamedTuple):
    """The buckets of text after text, the roots of their counts, and where each text's start."""

    buckets: Ints
    roots: Values
    starts: Ints


class StyleVectorizer:
    """`buckets` and `scales` give, for each block, the n-grams kept and what each is worth."""

    def __init__(self, frame: list[str], buckets: list[Ints], scales: list[Values]) -> None:
        self.frame, self.buckets, self.scales = frame, buckets, scales
        self._in_frame = views.frame_buckets(frame)

    @classmethod
    def learn(cls, slices: Sequence[str], shared_words: list[str]) -> tuple[Self, Vectors]:
        """Keep, of each block, the n-grams that are in the most slices. Give their vectors too."""
        frame = shared_words[:FRAME_WORDS]
        counted = deque(_by_batch(cls(frame, [], [])._counts, slices, tr("Counting")))
        kept = threaded_map(partial(_commonest, counted), range(len(BLOCKS)))
        learnt = cls(frame, *map(list, zip(*kept, strict=True)))
        # A batch's counts are let go as soon as they have served.
        batches = (counted.popleft() for _ in range(len(counted)))
        return learnt, threaded_map(learnt._matrices, batches)

    def state(self) -> dict[str, Any]:
        return {"frame": self.frame, "buckets": self.buckets, "scales": self.scales}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.frame, self.buckets, self.scales)

    def vectors(self, texts: Iterable[str]) -> Vectors:
        return _by_batch(lambda batch: self._matrices(self._counts(batch)), texts, tr("Counting"))

    def scores(self, texts: Iterable[str], weights: list[Values]) -> Values:
        """Each text's vector times the weights, which are a table for each block."""

        def products(batch: list[str]) -> Values:
            return np.sum([*map(matmul, self._matrices(self._counts(batch)), weights)], axis=0)

        return np.concatenate([*_by_batch(products, texts, tr("Attributing"))])

    def ngrams(self, text: str) -> list[dict[int, str]]:
        """For each block, the columns that a text has, and how each is spelt."""
        viewed, found = views.views([text], self._in_frame), []
        for block, columns in zip(BLOCKS, self._columns, strict=True):
            symbols, n = viewed[block.view].symbols, block.n
            numbers, starts = np.unique(columns[views.buckets(symbols, n)], return_index=True)
            spelt: Any = text.split() if block.view == "words" else symbols.tobytes()
            grams = (spelt[start : start + n] for start in starts.tolist())
            names = [
                " ".join(g) if block.view == "words" else g.decode(errors="replace") for g in grams
            ]
            found.append(
                {at: name for at, name in zip(numbers.tolist(), names, strict=True) if at >= 0}
            )
        return found

    @cached_property
    def _scales(self) -> list[Values]:
        return [scales.astype(np.float32) for scales in self.scales]

    @cached_property
    def _columns(self) -> list[Ints]:
        tables = [np.full(1 << BUCKET_BITS, -1, np.int16) for _ in BLOCKS]
        for table, buckets in zip(tables, self.buckets, strict=True):
            table[buckets] = np.arange(len(buckets))
        return [*tables]

    def _counts(self, batch: list[str]) -> list[Counts]:
        viewed = views.views(batch, self._in_frame)
        return [_count(viewed[block.view], block.n) for block in BLOCKS]

    def _matrices(self, counted: list[Counts]) -> list["csr_array"]:
        return [*starmap(self._matrix, enumerate(counted))]

    def _matrix(self, at: int, counts: Counts) -> "csr_array":
        from scipy.sparse import csr_array  # slow to import

        columns = self._columns[at].take(counts.buckets)
        (kept,) = (columns >= 0).nonzero()
        columns = columns.take(kept).astype(np.int32)
        values = counts.roots.take(kept)
        values *= self._scales[at].take(columns)
        starts = kept.searchsorted(counts.starts).astype(np.int32)
        squares = np.add.reduceat(np.append(np.square(values), np.float32(0)), starts)[:-1]
        values /= np.sqrt(squares / np.float32(BLOCKS[at].share)).repeat(np.diff(starts))
        return csr_array((values, columns, starts), (len(starts) - 1, len(self.buckets[at])))


def shared_words(writers: Iterable[Iterable[str]]) -> list[str]:
    """The tokens that several writers use, the most widely shared first, from their bare texts."""
    tokens, numbers, lengths = spaced_tokens([" ".join(texts) for texts in writers])
    sums, keenest = np.zeros((2, len(tokens)))
    for own in np.split(numbers, lengths.cumsum()):
        used, counts = np.unique(own, return_counts=True)
        roots = np.sqrt(counts / max(len(own), 1))
        sums[used] += roots
        keenest[used] = np.maximum(keenest[used], roots)
    # Without its keenest user, a word that is one writer's topic has no spread at all.
    (shared,) = (spread := sums - keenest).nonzero()
    ranked = zip((-spread[shared]).tolist(), map(tokens.__getitem__, shared.tolist()), strict=True)
    return [token for _, token in sorted(ranked)]


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    for long in batches(texts, _CHARACTERS_AT_ONCE):
        yield from (long[at : at + _TEXTS_AT_ONCE] for at in range(0, len(long), _TEXTS_AT_ONCE))


def _by_batch(job: Callable[[list[str]], T], texts: Iterable[str], label: str) -> Iterator[T]:
    waiting = [*_batches(texts)]
    yield from track(threaded_map(job, waiting), label, len(waiting))


def _count(view: views.View, n: int) -> Counts:
    firsts = np.arange(len(view.lengths) + 1, dtype=np.uint32) << BUCKET_BITS
    codes = firsts.repeat(np.append(view.lengths, 1))
    found = views.buckets(view.symbols, n)
    codes[: len(found)] |= found
    spanning = (view.lengths.cumsum()[:, None] - np.arange(1, n)).ravel()
    codes[spanning[spanning >= 0]] = codes[-1] = _NO_NGRAM
    codes.sort()
    (lasts,) = (codes[1:] != codes[:-1]).nonzero()
    distinct, counts = codes.take(lasts), np.empty(len(lasts), np.float32)
    counts[:1], counts[1:] = lasts[:1] + 1, lasts[1:] - lasts[:-1]
    starts = distinct.searchsorted(firsts)
    distinct &= (1 << BUCKET_BITS) - 1
    return Counts(distinct.view(np.int32), np.sqrt(counts, out=counts), starts)


def _commonest(counted: Iterable[list[Counts]], at: int) -> tuple[Ints, Values]:
    """The buckets of one block that are kept, and their scales."""
    holders, sums = np.zeros(1 << BUCKET_BITS, np.int32), np.zeros(1 << BUCKET_BITS, np.float32)
    for batch in counted:
        np.add.at(holders, batch[at].buckets, np.int32(1))
        np.add.at(sums, batch[at].buckets, batch[at].roots)
    kept = reaching_top(holders, MOST_NGRAMS)
    kept = np.sort(kept[(-holders[kept]).argsort(kind="stable")[:MOST_NGRAMS]])
    # Topic comes in bursts, so an n-gram is divided by its mean value where it occurs.
    bursts = sums[kept] / holders[kept]
    scales = (holders[kept] + 1.0) ** -BLOCKS[at].rarity / bursts
    return kept.astype(np.int32), scales.astype(np.float16)
