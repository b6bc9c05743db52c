"""The six feature groups of Ruseti and Rebedea (2012), section 2."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from srstylo.features.counts import count_ngrams
from srstylo.features.groups import FeatureGroup, Matrix, Slice
from srstylo.features.keys import KeyIndex, window_keys
from srstylo.features.units import Alphabet
from srstylo.text.language import LANGUAGES
from srstylo.text.lexicon import entries
from srstylo.text.speech import speech_spans
from srstylo.text.words import letters

LONGEST_WORD = 15
# "Most" is no mo-st and "kost" no k-ost, whatever a stemmer takes off their other cases.
SHORTEST_STEM = {"sr": 3, "en": 2}
_WORDS_REMEMBERED = 1 << 18


def commonest_ngrams(strings: Sequence[str], sizes: Mapping[int, int]) -> list[str]:
    """For each n, as many of the commonest n-grams as `sizes` says."""
    counts = count_ngrams(strings, max(sizes))
    ranked = (counts.ranked(n, size)[0] for n, size in sizes.items())
    return [gram for grams in ranked for gram in counts.alphabet.spell(grams)]


def ngram_shares(strings: Sequence[str], grams: Sequence[str]) -> Matrix:
    """Each n-gram's share of all the n-grams of its length in each string."""
    encode, shares = Alphabet().encode, np.zeros((len(strings), len(grams)))
    for n in set(map(len, grams)):
        columns = [at for at, gram in enumerate(grams) if len(gram) == n]
        index = KeyIndex(window_keys(encode("".join(grams[at] for at in columns)), n, step=n))
        for row, string in zip(shares, strings, strict=True):
            found = index.find(window_keys(encode(string), n)) + 1
            row[columns] = np.bincount(found, minlength=len(columns) + 1)[1:] / max(len(found), 1)
    return shares


def _without_layout(piece: Slice) -> str:
    return " ".join(piece.text.lower().split())


def _tags(piece: Slice) -> str:
    return piece.parse.tags.astype("<U1").tobytes().decode("utf-32-le")


def suffixes(piece: Slice) -> dict[str, float]:
    names = list(dict.fromkeys(_suffix_forms(piece.language).values()))
    shares = _word_shares(piece, _suffix_finder(piece.language), len(names))
    return {**dict(zip(names, shares, strict=True)), "any": sum(shares)}


def word_lengths(piece: Slice) -> dict[str, float]:
    length = _serbian_length if piece.language == "sr" else _english_length
    shares = _word_shares(piece, length, LONGEST_WORD)
    return {str(length): share for length, share in enumerate(shares, 1)}


def _word_shares(piece: Slice, kind_of: Callable[[str], int], kinds: int) -> list[float]:
    """The share of the words in each kind, counted from 1."""
    counts = np.bincount([*map(kind_of, piece.words)], [*piece.words.values()], kinds + 1)
    return (counts[1:] / max(counts.sum(), 1)).tolist()


@lru_cache(_WORDS_REMEMBERED)
def _serbian_length(word: str) -> int:
    return min(len(letters(word)), LONGEST_WORD)


def _english_length(word: str) -> int:
    return min(len(word), LONGEST_WORD)


@cache
def _suffix_forms(language: str) -> dict[str, str]:
    lines = map(str.split, entries(f"suffixes-{language}.txt"))
    return {form: forms[0] for forms in lines for form in forms}


@cache
def _suffix_finder(language: str) -> Callable[[str], int]:
    """A function from a word to its suffix's line in the list, or 0."""
    from Stemmer import Stemmer

    stem = Stemmer(LANGUAGES[language].lower(), maxCacheSize=0).stemWord
    forms = _suffix_forms(language)
    lines = {name: at for at, name in enumerate(dict.fromkeys(forms.values()), 1)}

    @lru_cache(_WORDS_REMEMBERED)
    def find(word: str) -> int:
        for start in range(SHORTEST_STEM[language], len(word)):
            if word[start:] in forms:
                return lines[forms[word[start:]]] if stem(word) != word else 0
        return 0

    return find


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
        "mean sentence length": len(parse.tags) / len(starts),
        "mean tree depth": float(depths.mean()),
        "greatest tree depth": float(depths.max()),
        "mean dependency distance": float(distances.sum() / max(len(distances), 1)),
        "greatest dependency distance": float(distances.max(initial=0)),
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
