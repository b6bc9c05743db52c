"""The symbols that stand for units while they are counted, and the codes that saved models hold."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import count, islice
from typing import Any

import numpy as np

from srstylo.features.ngrams.keys import Keys, Symbols, window_keys

# The symbol that follows every text. Units are numbered from 1.
GAP = 0


class Alphabet(ABC):
    """`grams` are rows of symbols."""

    @abstractmethod
    def codes(self, symbols: Symbols) -> Symbols:
        """For each symbol, a number that is the same in every corpus and every process."""

    @abstractmethod
    def spell(self, grams: Symbols) -> list[str]:
        """Each n-gram as users see it."""

    def keys(self, grams: Symbols) -> Keys:
        """The key by which a saved model knows each n-gram."""
        return window_keys(self.codes(grams.ravel()), grams.shape[1], step=grams.shape[1])

    def sortable(self, symbols: Symbols) -> Symbols:
        """Numbers in place of the symbols, which sort as the units' UTF-8 bytes do."""
        return symbols


class Bytes(Alphabet):
    """A symbol is a byte plus one, for which there is room, since UTF-8 has no byte 255."""

    def codes(self, symbols: Symbols) -> Symbols:
        return (symbols - 1).astype(np.uint8, copy=False)

    def spell(self, grams: Symbols) -> list[str]:
        return [gram.tobytes().decode(errors="backslashreplace") for gram in self.codes(grams)]


class Characters(Alphabet):
    """A symbol is a code point plus one."""

    def codes(self, symbols: Symbols) -> Symbols:
        return (symbols - 1).astype("<u4", copy=False)

    def spell(self, grams: Symbols) -> list[str]:
        joined, n = self.codes(grams).tobytes().decode("utf-32-le"), grams.shape[1]
        return [joined[at : at + n] for at in range(0, len(joined), n)]


class Lexicon(Alphabet):
    """Words, syllables or other strings, numbered as they come. `tokens` has each at its symbol."""

    def __init__(self, distinct: Sequence[str] = ()) -> None:
        self.tokens = ["", *distinct]
        self._symbols: dict[str, int] = {}
        self._codes: Symbols = np.zeros(0, "<u8")

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.tokens[1:],)

    def add(self, distinct: Sequence[str]) -> Symbols:
        """The symbol of each token. The first lot, often the only one, needs no search."""
        if len(self.tokens) == 1:
            self.tokens += distinct
            return np.arange(1, len(self.tokens), dtype=np.min_scalar_type(len(self.tokens)))
        if not self._symbols:
            known = zip(self.tokens[1:], count(1))
            self._symbols = defaultdict(count(len(self.tokens)).__next__, known)
        symbols = np.fromiter(map(self._symbols.__getitem__, distinct), np.uint32, len(distinct))
        new = islice(reversed(self._symbols), len(self._symbols) + 1 - len(self.tokens))
        self.tokens += reversed([*new])
        return symbols.astype(np.min_scalar_type(len(self.tokens)))

    def codes(self, symbols: Symbols) -> Symbols:
        if new := self.tokens[len(codes := self._codes) :]:  # read once, for threads share it
            codes = self._codes = np.append(codes, np.fromiter(map(_code, new), "<u8"))
        return codes.take(symbols)

    def spell(self, grams: Symbols) -> list[str]:
        return [" ".join(map(self.tokens.__getitem__, gram)) for gram in grams.tolist()]

    def keys(self, grams: Symbols) -> Keys:
        # These n-grams may need few of the tokens, and a code takes long.
        tokens = map(self.tokens.__getitem__, grams.ravel().tolist())
        codes = np.fromiter(map(_code, tokens), "<u8")
        return window_keys(codes, grams.shape[1], step=grams.shape[1])

    def sortable(self, symbols: Symbols) -> Symbols:
        used = np.zeros(len(self.tokens), bool)
        used[symbols] = True
        in_order = sorted(np.flatnonzero(used).tolist(), key=self.tokens.__getitem__)
        ranks = np.zeros(len(used), symbols.dtype)
        ranks[in_order] = np.arange(len(in_order))
        return ranks[symbols]


@lru_cache(maxsize=1 << 17)
def _code(token: str) -> int:
    return int.from_bytes(blake2b(token.encode(), digest_size=8).digest())
