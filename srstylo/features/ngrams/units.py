"""The units that n-grams are made of, and their coding as numbers.

A plug-in takes a normalised text and returns its units in order: bytes, a string of
characters, or a list of strings.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import chain

import numpy as np

from srstylo.errors import SrstyloError, option
from srstylo.features.ngrams.keys import KeyIndex, Symbols, window_keys
from srstylo.messages import tr
from srstylo.plugins import Registry
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.syllables.words import get_strategy
from srstylo.text.line_ends import rejoin_words
from srstylo.text.marks import TYPED_AS
from srstylo.text.words import words

Units = bytes | Sequence[str]
Splitter = Callable[[str], Units]

CHARACTER_UNITS = ("plain", "chars", "bytes")

_TYPOGRAPHY = {" ": "\n\t\f", "...": "…", **TYPED_AS}

feature_units: Registry[Callable[..., Units]] = Registry(
    tr("feature"),
    {
        "bytes": "srstylo.features.ngrams.units:utf8_bytes",
        "chars": "srstylo.features.ngrams.units:characters",
        "plain": "srstylo.features.ngrams.units:plain_characters",
        "words": "srstylo.text.words:words",
        "syllables": "srstylo.features.ngrams.units:syllables",
        "lemmas": "srstylo.features.word_forms:lemmas",
        "stems": "srstylo.features.word_forms:stems",
        "pos": "srstylo.features.word_forms:parts_of_speech",
    },
)


def utf8_bytes(text: str) -> bytes:
    return text.encode()


def characters(text: str) -> str:
    return text


def plain_characters(text: str) -> str:
    """The characters without an edition's layout: one kind of space, quotation mark and dash."""
    text = rejoin_words(text)
    for plain, printed in _TYPOGRAPHY.items():
        for mark in printed:
            text = text.replace(mark, plain)
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def syllables(
    text: str, strategy: Strategy, words: Callable[[str], list[str]] = words
) -> list[str]:
    return list(chain.from_iterable(map(strategy.syllables, words(text))))


def splitter(unit: str | Splitter, strategy: StrategyLike | None = None) -> Splitter:
    """The function that gives a text's units."""
    if chosen := strategy_for(unit, strategy):
        return partial(syllables, strategy=get_strategy(chosen))
    if isinstance(unit, str) and unit.startswith("pos:"):
        from srstylo.features.word_forms import tagger

        return tagger(unit.removeprefix("pos:"))
    return feature_units.resolve(unit)


def strategy_for(
    unit: str | Splitter, strategy: StrategyLike | None, default: str = "sonorant"
) -> StrategyLike | None:
    """The strategy of syllables, by name if it has one. No other unit takes a strategy."""
    if unit == "syllables":
        chosen = get_strategy(strategy or default)
        return chosen.name if chosen.registered else chosen
    if strategy is not None:
        raise SrstyloError(
            "a strategy applies to syllables only; add {option}",
            option=option("features", "syllables"),
        )
    return None


@lru_cache(maxsize=1 << 17)
def token_code(token: str) -> int:
    """A number for a word or a syllable that is the same in every corpus and every process."""
    return int.from_bytes(blake2b(token.encode(), digest_size=8).digest())


class Alphabet(dict[str, int]):
    """Turns units into symbols, and remembers the tokens so as to sort and spell them."""

    def __missing__(self, token: str) -> int:
        self[token] = code = token_code(token)
        return code

    def encode(self, units: Units) -> Symbols:
        if isinstance(units, bytes):
            return np.frombuffer(units, np.uint8)
        if isinstance(units, str):
            return np.frombuffer(units.encode("utf-32-le"), "<u4")
        return np.fromiter(map(self.__getitem__, units), "<u8", len(units))

    def sortable(self, grams: Symbols) -> Symbols:
        """The same rows in the smallest numbers that sort as the units' UTF-8 bytes do."""
        if self:
            in_order = KeyIndex(window_keys(self.encode(sorted(self)), 1))
            ranks = in_order.find(window_keys(grams.ravel(), 1))
            grams = ranks.astype(np.uint32).reshape(grams.shape)
        # The gap between texts wraps round to the largest value of the smaller type.
        largest = grams.max(initial=0, where=grams != gap(grams))
        return grams.astype(np.min_scalar_type(int(largest) + 1))

    def spell(self, grams: Symbols) -> list[str]:
        if self:
            token = {code: token for token, code in self.items()}
            return [" ".join(map(token.__getitem__, gram)) for gram in grams.tolist()]
        if grams.itemsize == 1:
            return [gram.tobytes().decode(errors="backslashreplace") for gram in grams]
        joined, n = grams.tobytes().decode("utf-32-le"), grams.shape[1]
        return [joined[at : at + n] for at in range(0, len(joined), n)]


def gap(symbols: Symbols) -> int:
    """The symbol that stands between texts. No UTF-8 byte and no character has its value."""
    return int(np.iinfo(symbols.dtype).max)
