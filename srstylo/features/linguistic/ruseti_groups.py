"""The six feature groups of Ruseti and Rebedea (2012), section 2."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from srstylo.features.linguistic.groups import FeatureGroup, Matrix, Slice
from srstylo.features.ngrams.encoding import EncodedTexts, encode, encode_in_batches
from srstylo.features.ngrams.units import characters
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.features.term_counts import TermCounts
from srstylo.messages import tr
from srstylo.syllables.cache import BoundedCache
from srstylo.text.language import LANGUAGES
from srstylo.text.lexicon import entries
from srstylo.text.marks import APOSTROPHE
from srstylo.text.speech import speech_spans
from srstylo.text.words import letters

LONGEST_WORD = 15
# "Most" is no mo-st and "kost" no k-ost, whatever a stemmer takes off their other cases.
SHORTEST_STEM = {"sr": 3, "en": 2}


def commonest_ngrams(readings: Sequence[bytes], sizes: Mapping[int, int]) -> list[str]:
    """For each n, as many of the commonest n-grams of characters as `sizes` says."""
    names = []
    for n, size in sizes.items():
        counts = TermCounts.of_encoded((part.joined() for part in _encoded(readings)), n)
        names += counts.commonest(size)[0].names
    return names


def ngram_shares(readings: Sequence[bytes], grams: Sequence[str]) -> Matrix:
    """Each n-gram's share of all the n-grams of its length in each reading."""
    shares = np.zeros((len(readings), len(grams)))
    for n in set(map(len, grams)):
        columns = [at for at, gram in enumerate(grams) if len(gram) == n]
        names = [grams[at] for at in columns]
        spelt = encode(["".join(names)], characters)
        keys = spelt.alphabet.keys(spelt.symbols[:-1].reshape(-1, n))
        vocabulary, end = Vocabulary(n, keys, names), 0
        for part in _encoded(readings):
            start, end = end, end + len(part)
            shares[start:end, columns] = vocabulary.frequencies(part)
    return shares


def _encoded(readings: Sequence[bytes]) -> Iterator[EncodedTexts]:
    """Readings wait as UTF-8, since a string with one č in it takes twice the memory."""
    return encode_in_batches(map(bytes.decode, readings), characters)


def _without_layout(piece: Slice) -> bytes:
    return " ".join(piece.text.lower().split()).encode()


def _tags(piece: Slice) -> bytes:
    return piece.parse.tags.astype("<U1").tobytes().decode("utf-32-le").encode()


class _Shares(Mapping[str, float]):
    """Named numbers in a sixth of a dictionary's memory. `places` is shared by all the slices."""

    __slots__ = ("_numbers", "_places")

    def __init__(self, places: dict[str, int], numbers: Iterable[float]) -> None:
        self._places, self._numbers = places, array("d", numbers)

    def __getitem__(self, name: str) -> float:
        return self._numbers[self._places[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class _WordKinds:
    """Sorts words into named kinds, each word once. `kind_of` counts from 1; 0 is no kind.

    `total` names the share of all the kinds together, if that is wanted.
    """

    def __init__(
        self, names: Sequence[str], kind_of: Callable[[str], int], total: str = ""
    ) -> None:
        self.names, self.kind_of, self.total = names, BoundedCache(kind_of).__getitem__, total
        self.places = {name: at for at, name in enumerate([*names, total] if total else names)}

    def shares(self, words: list[str]) -> _Shares:
        kinds = np.fromiter(map(self.kind_of, words), np.intp, len(words))
        counts = np.bincount(kinds, minlength=len(self.names) + 1)[1:]
        shares = (counts / len(words)).tolist()
        return _Shares(self.places, [*shares, sum(shares)] if self.total else shares)


def word_lengths(piece: Slice) -> Mapping[str, float]:
    return _by_length(piece.language).shares(piece.words)


@cache
def _by_length(language: str) -> _WordKinds:
    def length(word: str) -> int:
        word = word.replace(APOSTROPHE, "")
        plain = language == "en" or (word.isalpha() and "j" not in word and "dž" not in word)
        return min(len(word if plain else letters(word)), LONGEST_WORD)

    return _WordKinds([*map(str, range(1, LONGEST_WORD + 1))], length)


def suffixes(piece: Slice) -> Mapping[str, float]:
    return _by_suffix(piece.language).shares(piece.words)


@cache
def _by_suffix(language: str) -> _WordKinds:
    from Stemmer import Stemmer

    stem = Stemmer(LANGUAGES[language].lower(), maxCacheSize=0).stemWord
    lines = [line.split() for line in entries(f"suffixes-{language}.txt")]
    line_of = {form: number for number, forms in enumerate(lines, 1) for form in forms}
    # Backwards, a suffix is a prefix, which a regular expression finds in one step.
    backwards = "|".join(re.escape(form[::-1]) for form in sorted(line_of, key=len, reverse=True))
    longest = re.compile(f"(?:{backwards})(?=.{{{SHORTEST_STEM[language]}}})").match

    def suffix(word: str) -> int:
        found = longest(word[::-1])
        return line_of[word[-found.end() :]] if found and stem(word) != word else 0

    return _WordKinds([forms[0] for forms in lines], suffix, "any")


def _trees(piece: Slice) -> dict[str, float]:
    parse = piece.parse
    if not len(parse.tags):
        return {}
    starts = (parse.lengths.cumsum() - parse.lengths)[parse.lengths > 0]
    depths = np.maximum.reduceat(parse.depths, starts)
    distances = parse.distances[parse.distances > 0]
    shares = np.bincount(parse.relations, minlength=len(parse.relation_names)) / len(parse.tags)
    relations = zip(parse.relation_names.tolist(), shares.tolist(), strict=True)
    return {
        tr("mean sentence length"): len(parse.tags) / len(starts),
        tr("mean tree depth"): float(depths.mean()),
        tr("greatest tree depth"): float(depths.max()),
        tr("mean dependency distance"): float(distances.sum() / max(len(distances), 1)),
        tr("greatest dependency distance"): float(distances.max(initial=0)),
        **{name: share for name, share in sorted(relations) if share},
    }


def speech(piece: Slice) -> dict[str, float]:
    # Speech is found in the whole text, because a slice may start in the middle of it.
    spoken = _spoken(piece.whole)[piece.start : piece.start + len(piece.text)]
    return {"share": np.count_nonzero(spoken) / len(spoken)}


@lru_cache(1)
def _spoken(text: str) -> NDArray[np.bool_]:
    spoken = np.zeros(len(text), bool)
    for start, end in speech_spans(text):
        spoken[start:end] = True
    return spoken


trigrams = FeatureGroup(_without_layout, partial(commonest_ngrams, sizes={3: 100}), ngram_shares)
pos = FeatureGroup(_tags, partial(commonest_ngrams, sizes={2: 50, 3: 100}), ngram_shares, True)
syntax = FeatureGroup(_trees, syntactic=True)
