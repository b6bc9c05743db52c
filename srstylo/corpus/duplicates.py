"""Duplicates and near duplicates among many texts, in near-linear time.

A text is a set of shingles: the 16 letters from the start of each word on. Texts that share some of
their smallest shingle hashes (Broder's sketch, 1997) are candidates, and only those are compared.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srstylo.progress import track

MIN_CONTAINMENT = 2 / 3  # the share of a text's shingles that another must have
_SKETCH = 32
_SHARED = 3  # hashes of the sketch that make two texts candidates
_CANDIDATES = 4  # the most that one text is compared with
_FEWEST_SHINGLES = 12
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)

Hashes = NDArray[np.uint64]


class Duplicate(NamedTuple):
    """`share` is how much of the text is also in the one that it was matched with."""

    original: int
    share: float
    is_exact: bool


def find_duplicates(count: int, wording: Callable[[int], bytes]) -> dict[int, Duplicate]:
    """Return the duplicates by text number. Of two alike, the one with the lower number stays.

    Args:
        count: The number of texts.
        wording: Gives the `text.wording.wording` of a text by number, so none is held in memory.
    """
    duplicates, sketches = _exact_duplicates_and_sketches(count, wording)
    shingles = lru_cache(maxsize=64)(lambda at: _shingles(wording(at)))

    def original(at: int) -> int:
        while at in duplicates:
            at = duplicates[at].original
        return at

    for later, earlier in track(_candidates(sketches), "Comparing texts"):
        if later in duplicates or original(earlier) == later:
            continue
        common = len(np.intersect1d(shingles(later), shingles(earlier), assume_unique=True))
        # An earlier brief that a later article takes in whole is the one to go.
        for duplicate, other in (later, earlier), (earlier, later):
            if (
                duplicate not in duplicates
                and (share := common / len(shingles(duplicate))) >= MIN_CONTAINMENT
            ):
                duplicates[duplicate] = Duplicate(other, share, False)
                break
    return {at: duplicate._replace(original=original(at)) for at, duplicate in duplicates.items()}


def _exact_duplicates_and_sketches(
    count: int, wording: Callable[[int], bytes]
) -> tuple[dict[int, Duplicate], Hashes]:
    duplicates: dict[int, Duplicate] = {}
    firsts: dict[bytes, int] = {}
    sketches = np.zeros((count, _SKETCH), np.uint64)
    for at in track(range(count), "Finding duplicates"):
        if not (words := wording(at)):
            continue
        first = firsts.setdefault(blake2b(words, digest_size=12).digest(), at)
        if first != at:
            duplicates[at] = Duplicate(first, 1.0, True)
        elif len(sketch := _shingles(words)[:_SKETCH]) >= _FEWEST_SHINGLES:
            sketches[at, : len(sketch)] = sketch
    return duplicates, sketches


def _shingles(words: bytes) -> Hashes:
    """The sorted, distinct hashes of a text's shingles."""
    padded = b" " + words + bytes(16)
    starts = (np.frombuffer(padded, np.uint8) == ord(" ")).nonzero()[0] + 1
    eights: Hashes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    hashes = eights[starts] * _MIXERS[0]
    hashes = (hashes ^ (hashes >> np.uint64(29)) ^ eights[starts + 8]) * _MIXERS[1]
    hashes.sort()
    return np.concatenate([hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]]])


def _candidates(sketches: Hashes) -> Iterator[tuple[int, int]]:
    """Pairs of a later and an earlier text, by the later one, its likeliest original first."""
    count = len(sketches)
    unfilled = sketches.size - np.count_nonzero(sketches)
    order = np.argsort(sketches, axis=None, kind="stable")[unfilled:]
    hashes, texts = sketches.ravel()[order], order // _SKETCH
    again = np.flatnonzero(hashes[1:] == hashes[:-1]) + 1
    first = np.searchsorted(hashes, hashes[again])
    # A stock phrase is in thousands of texts. Pairing each with only the first of them and the one
    # before it keeps the pairs few, and still chains a group of copies together.
    apart = again - 1 != first
    later = texts[np.concatenate([again, again[apart]])]
    earlier = texts[np.concatenate([first, again[apart] - 1])]
    pairs, shared = np.unique(later * count + earlier, return_counts=True)
    pairs, shared = pairs[shared >= _SHARED], shared[shared >= _SHARED]
    pairs = pairs[np.lexsort((-shared, pairs // count))]
    rank = np.arange(len(pairs)) - np.searchsorted(pairs // count, pairs // count)
    return (divmod(pair, count) for pair in pairs[rank < _CANDIDATES].tolist())
