"""Texts as samples of the hashes of their shingles, each with its place.

Case, diacritics, punctuation, spacing and hyphenation make no difference. Saved models hold these
hashes: to change them is to change the models' format.
"""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from string import ascii_letters, digits
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Bools, Ints, runs, starts_of
from srstylo.memo import memoised
from srstylo.text.diacritics import DiacriticLoss, fold

SHINGLE = 16  # letters, or about four words
FINE_SAMPLING = 4
# Characters. A larger corpus is sampled half as densely, and past the second a quarter.
_LARGE, _HUGE = 10_000_000, 100_000_000
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)
# Whatever may have been č, ć, š, ž or đ is dropped, so kuća, kuca and ku?a are the same.
_KEPT = {*ascii_letters, *digits} - {*"cszdjCSZDJ"}
_IS_KEPT = bytes(chr(byte) in _KEPT for byte in range(256))
_DROPPED = bytes(byte for byte in range(256) if not _IS_KEPT[byte])
_LOWER_CASE = bytes(range(256)).lower()


@dataclass(frozen=True)
class Fingerprints:
    """One shingle in `sampling` of some normalised texts, text after text.

    Each text has the hash of all of it in `wholes`, its number of kept letters in `lengths`, and
    its number of fingerprints in `sizes`. `places` count kept letters from the start of a text.
    Models of format 2 have no places, and their lengths are estimates.
    """

    sampling: int
    wholes: NDArray[np.uint64]
    lengths: Ints
    sizes: Ints
    hashes: NDArray[np.uint32]
    places: Ints | None

    @classmethod
    def of(cls, texts: Iterable[str], sampling: int = FINE_SAMPLING) -> Self:
        """Read the texts once, holding none of them."""
        wholes, lengths, sizes, hashes, places = (array(code) for code in "QqqIi")
        for text in texts:
            whole, length, found, starts = memoised(_of_text, text, sampling)
            wholes.append(whole)
            lengths.append(length)
            sizes.append(len(found) // hashes.itemsize)
            hashes.frombytes(found)
            places.frombytes(starts)
        return cls(sampling, *map(np.asarray, (wholes, lengths, sizes, hashes, places)))

    def __len__(self) -> int:
        return len(self.wholes)

    @cached_property
    def owners(self) -> Ints:
        """The number of each fingerprint's text."""
        return np.arange(len(self), dtype=np.int32).repeat(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        """The number of each text's first fingerprint."""
        return starts_of(self.sizes)

    def longest_first(self) -> Ints:
        """An order of the texts in which that of their files plays no part."""
        return np.lexsort((self.wholes, -self.lengths))

    def take(self, order: Ints) -> Self:
        """The texts with these numbers, in this order."""
        at = runs(self.starts[order], self.sizes[order])
        return replace(
            self._with(at, self.sizes[order]),
            wholes=self.wholes[order],
            lengths=self.lengths[order],
        )

    def thinned(self, kept: Bools) -> Self:
        """The same texts with only the fingerprints that are marked."""
        return self._with(kept, np.bincount(self.owners[kept], minlength=len(self)))

    def _with(self, at: Ints | Bools, sizes: Ints) -> Self:
        places = None if self.places is None else self.places[at]
        return replace(self, sizes=sizes, hashes=self.hashes[at], places=places)

    def state(self) -> dict[str, NDArray[Any]]:
        """Plain arrays, from which `from_state` makes the same fingerprints."""
        state: dict[str, NDArray[Any]] = {
            "sampling": np.array([self.sampling]),
            "wholes": self.wholes,
            "lengths": self.lengths,
            "sizes": self.sizes,
            "fingerprints": self.hashes,
        }
        if self.places is not None:
            state["places"] = self.places.astype(np.min_scalar_type(self.places.max(initial=0)))
        return state

    @classmethod
    def from_state(cls, state: Mapping[str, NDArray[Any]]) -> Self:
        """Read what `state` gave, or the index of a model of format 2."""
        sampling, sizes = int(state["sampling"][0]), state["sizes"].astype(np.int64)
        return cls(
            sampling,
            state["wholes"],
            state.get("lengths", sizes * sampling + SHINGLE),
            sizes,
            state["fingerprints"],
            state["places"].astype(np.int32) if "places" in state else None,
        )


def sampling_for(texts: Iterable[str] | int) -> int:
    """The finest sampling that these texts, or so many characters, can afford."""
    size = texts if isinstance(texts, int) else sum(map(len, texts))
    return FINE_SAMPLING << ((size > _LARGE) + (size > _HUGE))


def letter_offsets(text: str) -> Ints:
    """Where each kept letter stands among the characters of the text."""
    if _kept_letters(text):
        kept = text.encode("ascii", "replace").translate(_IS_KEPT)
        return np.frombuffer(kept, bool).nonzero()[0]
    count = len(_any_letters(text))  # these are bytes, which lie evenly enough
    return np.arange(count) * len(text) // max(count, 1)


def _of_text(text: str, sampling: int) -> tuple[int, int, bytes, bytes]:
    """The hash and the number of its kept letters, and its fingerprints with their places."""
    letters = _kept_letters(text) or _any_letters(text)
    starts, found = _sampled(letters, sampling)
    whole = int.from_bytes(blake2b(letters, digest_size=8).digest())
    return whole, len(letters), found.astype(np.uint32).tobytes(), starts.astype(np.int32).tobytes()


def _kept_letters(text: str) -> bytes:
    """Nothing for a word or two, or for Greek and the like."""
    letters = text.encode(errors="replace").translate(_LOWER_CASE, _DROPPED)
    return letters if len(letters) >= max(SHINGLE, len(text) / 4) else b""


def _any_letters(text: str) -> bytes:
    return "".join(fold(text, DiacriticLoss.STRIPPED).lower().split()).encode(errors="replace")


def _sampled(letters: bytes, sampling: int) -> tuple[Ints, NDArray[np.uint64]]:
    """The places and hashes of one shingle in `sampling`."""
    if len(letters) < SHINGLE:
        return np.empty(0, np.intp), np.empty(0, np.uint64)
    eights: NDArray[np.uint64] = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
    # The letters themselves decide which shingles are kept, so every copy keeps the same ones.
    starts = (eights[:-8] * _MIXERS[1] <= np.uint64((2**64 - 1) // sampling)).nonzero()[0]
    hashes = eights[starts] * _MIXERS[0]
    hashes = (hashes ^ (hashes >> np.uint64(29)) ^ eights[starts + 8]) * _MIXERS[1]
    return starts, hashes >> np.uint64(32)
