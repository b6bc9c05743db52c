"""Pieces from the middles of texts, as the words and marks that the domain check measures."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints, starts_of
from srstylo.features.ngrams.tokens import spaced_tokens
from srstylo.features.style.tokens import ELLIPSIS, NUMBER

PIECE = 1000  # characters
# Longer words count as this long, since a corpus has too few of each such length.
LONGEST = 10

# Gives a text's bare tokens, one space apart.
AsBare = Callable[[str], str]


@dataclass(frozen=True)
class Pieces:
    """The pieces that have a word. Words are known by their places in `vocabulary`.

    For each piece, `texts` has its text's number, and `signs` its numbers, marks and marks of
    speech. `running` has the words of piece after piece. `words` has each piece's distinct ones,
    and `holders` the piece of each of those.
    """

    vocabulary: list[str]
    texts: Ints
    signs: Floats
    running: Ints
    running_sizes: Ints
    words: Ints
    holders: Ints

    @classmethod
    def of(cls, texts: Iterable[str], most: Iterable[int], as_bare: AsBare) -> Self:
        """At `most` so many pieces of each text."""
        cut = [[*_middles(text, count)] for text, count in zip(texts, most, strict=False)]
        raw = [piece for own in cut for piece in own]
        tokens, numbers, lengths = spaced_tokens(bare := [*map(as_bare, raw)])
        is_word = np.fromiter(map(str.isalpha, tokens), bool)
        (places,) = is_word.take(numbers).nonzero()
        running = (is_word.cumsum() - 1).take(numbers.take(places))
        sizes = np.diff(places.searchsorted(lengths.cumsum()), prepend=0)
        (kept,) = sizes.nonzero()
        digits, speech = (
            np.array([sum(map(piece.count, marks)) for piece in bare], int)
            for marks in (NUMBER, "?!" + ELLIPSIS)
        )
        counts = np.column_stack([digits, lengths - sizes - digits, speech])[kept]
        characters = np.fromiter(map(len, raw), int)[kept]
        cells = np.sort(np.arange(len(kept)).repeat(sizes[kept]) << 32 | running)
        cells = cells[np.diff(cells, prepend=-1) > 0]
        return cls(
            [*compress(tokens, is_word.tolist())],
            np.arange(len(cut)).repeat([*map(len, cut)])[kept],
            # The root of a count varies by chance as much when it is small as when it is large.
            np.sqrt(counts * PIECE / characters[:, None]),
            running,
            sizes[kept],
            cells & 0xFFFFFFFF,
            cells >> 32,
        )

    @cached_property
    def worded(self) -> Ints:
        """The texts that have a piece."""
        return self.texts[np.diff(self.texts, prepend=-1) > 0]

    @cached_property
    def sizes(self) -> Ints:
        """How many distinct words each piece has."""
        return np.bincount(self.holders)

    @cached_property
    def lengths(self) -> Ints:
        """Of the `words`."""
        return np.fromiter(map(len, self.vocabulary), int).clip(max=LONGEST).take(self.words)

    def running_words(self, text: int) -> list[list[int]]:
        """Those of each piece of one text."""
        own = slice(*self.texts.searchsorted([text, text + 1]))
        spans = zip(self._running_starts[own], self.running_sizes[own], strict=True)
        return [self.running[start : start + size].tolist() for start, size in spans]

    @cached_property
    def _running_starts(self) -> Ints:
        return starts_of(self.running_sizes)

    def by_piece(self, values: NDArray[Any]) -> Floats:
        """The sums of a value for each of the `words`."""
        return np.bincount(self.holders, values).astype(float)

    def by_text(self, values: NDArray[Any]) -> Floats:
        """For the `worded` texts, the sums of a value for each piece."""
        return np.add.reduceat(values, self.texts.searchsorted(self.worded))

    def measures(self, familiarity: Floats, usual: Floats) -> Floats:
        """A row for each piece, given the familiarity of the `words`, and the usual by length."""
        expected = usual.take(self.lengths)
        found, squares = self.by_piece(familiarity * expected), self.by_piece(expected**2)
        lack = 1 - np.divide(found, squares, out=np.ones(len(found)), where=squares > 0)
        return np.column_stack([lack, self.by_piece(self.lengths) / self.sizes, self.signs])


def _middles(text: str, most: int) -> Iterator[str]:
    """The middles of equal parts of a text, so no title page."""
    count = min(max(round(len(text) / PIECE), 1), most)
    size = min(len(text) // count, PIECE)
    for at in range(count):
        start = ((2 * at + 1) * len(text) // count - size) // 2
        yield text[start : start + size]
