"""Texts as arrays of symbols, which is the form in which they are counted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np

from srstylo.arrays import Ints, runs, starts_of
from srstylo.features.ngrams.alphabets import GAP, Alphabet, Bytes, Characters, Lexicon
from srstylo.features.ngrams.keys import Symbols
from srstylo.features.ngrams.tokens import Tokens, spaced_tokens
from srstylo.features.ngrams.units import Splitter
from srstylo.messages import tr
from srstylo.parallel import batches, parallel_map
from srstylo.syllables.word_list import numbered
from srstylo.text.words import spaced_words, words

_CHARACTERS_AT_ONCE = 500_000
# A word needs a string only once in a batch, so batches of words are this many times as long.
_MORE_FOR_WORDS = 12


@dataclass(frozen=True)
class EncodedTexts:
    """Each text is `lengths` of the `symbols` from its place in `starts`, and then a GAP."""

    alphabet: Alphabet
    symbols: Symbols
    starts: Ints
    lengths: Ints

    @classmethod
    def end_to_end(cls, alphabet: Alphabet, symbols: Symbols, lengths: Ints) -> Self:
        """`symbols` have the gaps already."""
        return cls(alphabet, symbols, starts_of(lengths + 1), lengths)

    @classmethod
    def of_tokens(cls, tokens: Tokens, lexicon: Lexicon) -> Self:
        """`lexicon` gains the tokens that are new to it."""
        symbols = lexicon.add(tokens.distinct).take(tokens.numbers)
        with_gaps = np.insert(symbols, tokens.lengths.cumsum(), GAP)
        return cls.end_to_end(lexicon, with_gaps, tokens.lengths)

    @classmethod
    def concatenated(cls, parts: Iterable[Self]) -> Self:
        """The parts have one alphabet."""
        every = list(parts)
        if len(every) < 2:
            none = np.zeros(0, np.intp)
            return every[0] if every else cls(Lexicon(), np.zeros(0, np.uint8), none, none)
        symbols = np.concatenate([part.stream() for part in every])
        lengths = np.concatenate([part.lengths for part in every])
        return cls.end_to_end(every[0].alphabet, symbols, lengths)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, places: Ints | slice) -> Self:
        return replace(self, starts=self.starts[places], lengths=self.lengths[places])

    def stream(self) -> Symbols:
        """The symbols of just these texts, end to end, with their gaps."""
        starts, ends = self.starts, self.starts + self.lengths + 1
        if len(self) and (starts[1:] == ends[:-1]).all():
            return self.symbols[starts[0] : ends[-1]]
        spans = map(slice, starts.tolist(), ends.tolist())
        return np.concatenate([self.symbols[:0], *map(self.symbols.__getitem__, spans)])

    def joined(self) -> Self:
        """All as one text. The gaps stay, so no n-gram spans two of them."""
        symbols = self.stream() if len(self) else np.full(1, GAP, np.uint8)
        return self.end_to_end(self.alphabet, symbols, np.array([len(symbols) - 1]))

    def segments(self, size: int, n: int) -> tuple[Self, Ints]:
        """Each text in runs of `size` n-grams and the rest, and how many runs each text has."""
        counts = np.maximum(-(-(self.lengths - n + 1) // size), 0)
        offsets = runs(0 * counts, counts) * size
        lengths = np.minimum(self.lengths.repeat(counts) - offsets, size + n - 1)
        symbols = self.symbols.take(runs(self.starts.repeat(counts) + offsets, lengths + 1))
        symbols[(lengths + 1).cumsum() - 1] = GAP
        return self.end_to_end(self.alphabet, symbols, lengths), counts

    def batches(self, room: int) -> Iterator[Self]:
        """Runs of texts that have at most so many symbols. A longer text is a run by itself."""
        start, ends = 0, np.append(0, (self.lengths + 1).cumsum())
        while start < len(self):
            end = max(int(ends.searchsorted(ends[start] + room, side="right")) - 1, start + 1)
            yield self[start:end]
            start = end

    def in_byte_order(self) -> Self:
        """The same texts, in symbols that sort as their units' UTF-8 bytes do."""
        if not isinstance(self.alphabet, Lexicon):
            return self
        tokens = self.alphabet.tokens
        order = sorted(range(1, len(tokens)), key=tokens.__getitem__)
        ranks = np.zeros(len(tokens), np.min_scalar_type(len(tokens)))
        ranks[order] = np.arange(1, len(tokens))
        lexicon = Lexicon([tokens[at] for at in order])
        return replace(self, alphabet=lexicon, symbols=ranks[self.symbols])


def encode(texts: Iterable[Any], split: Splitter) -> EncodedTexts:
    """The units that `split` gives for each text, as symbols."""
    return EncodedTexts.concatenated(encode_in_batches(texts, split))


def encode_in_batches(texts: Iterable[Any], split: Splitter) -> Iterator[EncodedTexts]:
    """`encode` for some texts after others, which need not fit into memory together."""
    length = _CHARACTERS_AT_ONCE * (_MORE_FOR_WORDS if split is words else 1)
    lexicon, in_batches = Lexicon(), batches(texts, length)
    for batch in parallel_map(partial(_split, split), in_batches, tr("Counting")):
        yield EncodedTexts.of_tokens(batch, lexicon) if isinstance(batch, Tokens) else batch


def _split(split: Splitter, texts: list[Any]) -> Tokens | EncodedTexts:
    if split is words:
        return spaced_tokens([*map(spaced_words, texts)])
    units: list[Any] = [*map(split, texts)]
    lengths = np.array([*map(len, units)])
    if isinstance(units[0], bytes):
        symbols = np.frombuffer(b"\xff".join([*units, b""]), np.uint8) + 1
        return EncodedTexts.end_to_end(Bytes(), symbols, lengths)
    if isinstance(units[0], str):
        points = np.frombuffer(" ".join([*units, ""]).encode("utf-32-le"), "<u4")
        symbols = points.astype(np.min_scalar_type(points.max() + 1)) + 1
        symbols[(lengths + 1).cumsum() - 1] = GAP
        return EncodedTexts.end_to_end(Characters(), symbols, lengths)
    return Tokens(*numbered([*chain.from_iterable(units)]), lengths)
