"""A corpus in several units, of which many may be syllables: it is split into words only once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby

import numpy as np

from srstylo.arrays import runs, starts_of
from srstylo.features.ngrams.alphabets import GAP, Lexicon
from srstylo.features.ngrams.encoding import EncodedTexts, encode
from srstylo.features.ngrams.units import Splitter, syllables
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import is_plain
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.word_list import WordList, numbered
from srstylo.text.words import words

_WORDS_AT_ONCE = 1 << 16


def encode_each(texts: Sequence[str], splitters: Iterable[Splitter]) -> Iterator[EncodedTexts]:
    """`encode(texts, split)` for one splitter after another."""
    for are_syllables, alike in groupby(splitters, _gives_syllables):
        if are_syllables:
            strategies = (split.keywords["strategy"] for split in alike)  # type: ignore[attr-defined]
            yield from map(_Words(encode(texts, words)).in_syllables, strategies)
        else:
            yield from (encode(texts, split) for split in alike)


def _gives_syllables(split: Splitter) -> bool:
    return isinstance(split, partial) and split.func is syllables and len(split.keywords) == 1


class _Words:
    """The distinct words are parted into plain ones, which are divided as arrays, and others."""

    def __init__(self, texts: EncodedTexts) -> None:
        assert isinstance(texts.alphabet, Lexicon)
        found = texts.alphabet.tokens[1:]
        is_usual = [bool(is_plain(word) and find_syllable(word)) for word in found]
        order = np.logical_not(is_usual).argsort(kind="stable")
        distinct, usual = [found[at] for at in order.tolist()], sum(is_usual)
        self._plain, self._others = WordList(distinct[:usual]), distinct[usual:]
        self._texts, self._places = texts, order.argsort()

    def in_syllables(self, strategy: Strategy) -> EncodedTexts:
        divisions, lexicon = Divisions.of(self._plain, strategy), Lexicon()
        others = [*map(strategy.divide, self._others)]
        lots = divisions.syllables, numbered([*chain.from_iterable(others)])
        spelt = np.concatenate([lexicon.add(distinct).take(numbers) for distinct, numbers in lots])
        sizes = np.append(divisions.lengths, np.array([*map(len, others)], np.intp))
        # The gap is a word of one syllable, which is a gap too.
        spelt = np.insert(spelt, 0, GAP)
        starts = np.append(0, starts_of(sizes).take(self._places) + 1)
        sizes = np.append(1, sizes.take(self._places))

        def divided(texts: EncodedTexts) -> EncodedTexts:
            running = texts.stream()
            symbols = spelt.take(runs(starts.take(running), sizes.take(running)))
            lengths = np.diff(np.flatnonzero(symbols == GAP), prepend=-1) - 1
            return EncodedTexts.end_to_end(lexicon, symbols, lengths)

        return EncodedTexts.concatenated(map(divided, self._texts.batches(_WORDS_AT_ONCE)))
