"""Bare texts in three views, as arrays of symbols.

characters   juce je milutin kupio 0 ovaca , zar ne ?
frame        * je * * 0 * , zar ne ?
words        juce | je | milutin | kupio | 0 | ovaca | , | zar | ne | ?

The frame keeps only the words that all writers share, so it says nothing of the topic.
Saved models depend on the hashes here.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Ints
from srstylo.features.ngrams.keys import Symbols

HIDDEN = "*"
# An n-gram is known only by its bucket, a hash of this many bits.
BUCKET_BITS = 20

_ODD_32, _ODD_64 = np.uint32(0x9E3779B1), np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_STARTS_A_WORD = np.array([chr(byte).isalpha() or byte > 127 for byte in range(256)])


class View(NamedTuple):
    """Some texts' symbols end to end, and how many of them each text has."""

    symbols: Symbols
    lengths: Ints


def views(texts: list[str], frame: NDArray[np.bool_]) -> dict[str, View]:
    """`frame` marks the buckets of the words that the frame keeps."""
    encoded = [f" {text} ".encode() for text in texts]
    lengths = np.fromiter(map(len, encoded), np.intp, len(texts))
    characters = np.frombuffer(b"".join(encoded), np.uint8)
    in_word = characters != ord(" ")
    starts, ends = ((in_word[1:] != in_word[:-1]).nonzero()[0] + 1).reshape(-1, 2).T
    codes = _word_codes(characters, starts, ends)
    (hidden,) = (
        ~frame.take(buckets(codes, 1)) & _STARTS_A_WORD.take(characters.take(starts))
    ).nonzero()
    masked, edges = characters.copy(), np.zeros(len(characters), np.uint8)
    masked[starts.take(hidden)] = ord(HIDDEN)
    edges[starts.take(hidden) + 1] = 1
    edges[ends.take(hidden)] ^= 1
    (kept,) = (np.bitwise_xor.accumulate(edges) == 0).nonzero()
    bounds = np.append(0, lengths.cumsum())
    return {
        "characters": View(characters, lengths),
        "frame": View(masked.take(kept), np.diff(kept.searchsorted(bounds))),
        "words": View(codes, np.diff(starts.searchsorted(bounds))),
    }


def frame_buckets(words: list[str]) -> NDArray[np.bool_]:
    marked = np.zeros(1 << BUCKET_BITS, bool)
    marked[buckets(views(words or [""], marked)["words"].symbols, 1)] = True
    return marked


def buckets(symbols: Symbols, n: int) -> NDArray[np.uint32]:
    """The bucket of each run of n symbols, which take at most four bytes, or else eight."""
    width, count = n * symbols.itemsize, max(len(symbols) - n + 1, 0)
    padded = symbols.tobytes() + bytes(8)
    if width > 4:
        runs = np.ndarray(count, "<u8", padded, strides=(symbols.itemsize,)) * _ODD_64
        return (runs >> np.uint64(64 - BUCKET_BITS)).astype(np.uint32)
    # Shifting the multiplier drops the bytes that are past the run.
    multiplier = _ODD_32 << np.uint32(32 - 8 * width)
    hashes = np.ndarray(count, "<u4", padded, strides=(symbols.itemsize,)) * multiplier
    hashes >>= 32 - BUCKET_BITS
    return hashes


def _word_codes(characters: Symbols, starts: Ints, ends: Ints) -> NDArray[np.uint32]:
    """A hash of each word's first and last eight bytes."""
    eights = np.ndarray(len(characters), "<u8", characters.tobytes() + bytes(8), strides=(1,))
    mask = _FIRST_BYTES.take(ends - starts, mode="clip")
    codes = (eights[starts] & mask) * _ODD_64
    codes ^= codes >> np.uint64(32)
    codes += eights[np.maximum(ends - 8, starts)] & mask
    return (codes * _ODD_64 >> np.uint64(32)).astype(np.uint32)
