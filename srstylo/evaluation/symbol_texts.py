"""Texts as bytes or syllables in numbers. They are split into words once, for every strategy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from srstylo.features.ngrams.keys import Ints
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import is_plain
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.word_list import WordList, runs, starts_of
from srstylo.text.words import words


class ByteTexts:
    bits = 8

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [text.encode() for text in texts]
        self.lengths: Ints = np.array(list(map(len, self._texts)))

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        joined = b"".join(map(self._texts.__getitem__, places.tolist()))
        # UTF-8 has no byte 255, so there is room to count from 1.
        return np.frombuffer(joined, np.uint8) + 1, self.lengths.take(places)  # type: ignore[return-value]


class WordTexts:
    """Every running word as the number of a distinct one: first the `plain`, then the `others`."""

    def __init__(self, texts: Iterable[str]) -> None:
        number: dict[str, int] = defaultdict(count().__next__)
        each = [
            np.fromiter(map(number.__getitem__, own), np.int32, len(own))
            for own in map(words, texts)
        ]
        is_usual = [bool(is_plain(word) and find_syllable(word)) for word in number]
        order = np.logical_not(is_usual).argsort(kind="stable")
        distinct = list(map(list(number).__getitem__, order.tolist()))
        self.plain, self.others = WordList(distinct[: sum(is_usual)]), distinct[sum(is_usual) :]
        self.numbers = order.argsort().astype(np.int32)[np.concatenate(each)]
        self.lengths: Ints = np.array(list(map(len, each)))
        self.starts = starts_of(self.lengths)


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
        self._sizes = np.append(divisions.lengths, np.array([*map(len, others)], int))
        self._firsts, self._texts = starts_of(self._sizes), texts
        self.bits = max(len(rank).bit_length(), 1)
        self.lengths: Ints = 2 * texts.lengths

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        lengths = self._texts.lengths.take(places)
        numbers = self._texts.numbers.take(runs(self._texts.starts.take(places), lengths))
        sizes = self._sizes.take(numbers)
        ends = np.append(0, sizes.cumsum()).take(lengths.cumsum())
        return self._symbols.take(runs(self._firsts.take(numbers), sizes)), np.diff(ends, prepend=0)
