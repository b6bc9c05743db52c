"""Texts as bytes or syllables in numbers. They are split into words once, for every strategy."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from srstylo.arrays import Ints
from srstylo.features.ngrams.keys import KeyIndex
from srstylo.features.terms import number_words
from srstylo.parallel import batches
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import is_plain
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.word_list import WordList, runs, starts_of


class _EndToEnd:
    """Texts as one array, which worker processes can share, and the length of each."""

    def __init__(self, texts: Iterable[bytes | np.ndarray], dtype: type) -> None:
        content, sizes = bytearray(), [0]
        for text in texts:
            content += memoryview(text)  # type: ignore[arg-type]
            sizes.append(len(content))
        self._values: Ints = np.frombuffer(content, dtype)
        self._starts = np.array(sizes) // self._values.itemsize
        self.lengths: Ints = np.diff(self._starts)

    def joined(self, places: Ints) -> Ints:
        spans = zip(self._starts[places].tolist(), self._starts[places + 1].tolist(), strict=True)
        return np.concatenate([self._values[start:end] for start, end in spans])


class ByteTexts(_EndToEnd):
    bits = 8

    def __init__(self, texts: Iterable[str]) -> None:
        super().__init__(map(str.encode, texts), np.uint8)

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        # UTF-8 has no byte 255, so there is room to count from 1.
        return self.joined(places) + 1, self.lengths.take(places)


class WordTexts(_EndToEnd):
    """Every running word as a number. `places` finds it among the `plain` words and `others`."""

    def __init__(self, texts: Iterable[str]) -> None:
        found: list[str] = []
        super().__init__(_in_numbers(texts, found), np.int32)
        is_usual = [bool(is_plain(word) and find_syllable(word)) for word in found]
        order = np.logical_not(is_usual).argsort(kind="stable")
        distinct = list(map(found.__getitem__, order.tolist()))
        self.plain, self.others = WordList(distinct[: sum(is_usual)]), distinct[sum(is_usual) :]
        self.places = order.argsort()


def _in_numbers(texts: Iterable[str], found: list[str]) -> Iterator[Ints]:
    """Each text as the places of its words in `found`, which gains the new ones."""
    index = KeyIndex()
    for batch in batches(texts):
        in_batch, keys, tokens = number_words(batch)
        new: list[Ints] = [np.zeros(0, np.intp)]
        numbers = index.add(keys, new).astype(np.int32)
        found += map(bytes.decode, tokens.take(np.concatenate(new)))
        yield from map(numbers.take, in_batch)


class SyllableTexts:
    def __init__(self, texts: WordTexts, strategy: Strategy) -> None:
        divisions = Divisions.of(texts.plain, strategy)
        distinct, numbers = divisions.syllables
        others: Sequence[Sequence[str]] = list(map(strategy.divide, texts.others))
        rank = {one: at for at, one in enumerate(sorted(set(distinct).union(*others)), 1)}
        self._symbols = np.concatenate(
            [
                np.array([rank[one] for one in distinct], np.int32).take(numbers),
                np.array([rank[one] for division in others for one in division], np.int32),
            ]
        )
        sizes = np.append(divisions.lengths, np.array([*map(len, others)], int))
        self._sizes, self._firsts = sizes.take(texts.places), starts_of(sizes).take(texts.places)
        self._texts = texts
        self.bits = max(len(rank).bit_length(), 1)
        self.lengths: Ints = 2 * texts.lengths

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        lengths, numbers = self._texts.lengths.take(places), self._texts.joined(places)
        sizes = self._sizes.take(numbers)
        ends = np.append(0, sizes.cumsum()).take(lengths.cumsum())
        return self._symbols.take(runs(self._firsts.take(numbers), sizes)), np.diff(ends, prepend=0)
