"""Texts that repeat one another, found in near-linear time from hashes of their shingles.

`TextIndex` tells whether a text gives away much of a known one, as a test text must not.
`find_duplicates` has a stricter idea of a copy, and needs the same small memory for any text.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from string import ascii_letters, digits
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.diacritics import DiacriticLoss, fold

MIN_CONTAINMENT = 2 / 3  # the share of a duplicate's shingles that another text has
_SHINGLE = 16  # letters, or about four words
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)

# A copy with one word in five changed keeps about this share of its shingles.
_MIN_OVERLAP = 0.3
# A text is pieced together if half of it is from others that each give a tenth.
_MIN_PIECED, _MIN_SOURCE = 0.5, 0.1
_PHRASE, _SENTENCE = 24, 64  # shingles. Texts share the one by chance, and seldom the other.
_FEWEST_FINGERPRINTS = 3
_SAMPLING, FINE_SAMPLING = 16, 4  # enough to know an excerpt of 200 characters, and one of 100
_SHORT_TEXT, _SMALL_CORPUS = 1000, 10_000_000  # characters
_STOCK = 10  # a shingle in more texts than this may be a formula or a footer
_MIN_STOCK_OVERLAP = 0.5  # with such shingles counted
# Whatever may have been č, ć, š, ž or đ is dropped, so kuća, kuca and ku?a are the same.
_KEPT = {*ascii_letters, *digits} - {*"cszdjCSZDJ"}
_DROPPED = bytes(byte for byte in range(256) if chr(byte) not in _KEPT)
_LOWER_CASE = bytes(range(256)).lower()

_SKETCH = 32
_SHARED = 3  # hashes of the sketch that make two texts candidates
_CANDIDATES = 4  # the most that one text is compared with
_FEWEST_SHINGLES = 12

Hashes = NDArray[np.uint64]
Flags = NDArray[np.bool_]


class Overlap(NamedTuple):
    """A text's likeness to the known text that was added as number `known`, from 0.

    `share` is how much of the text is in known ones, and `known_share` how much of that known
    text is in it. An excerpt has the first near 1, and a text that takes another in the second.
    """

    known: int
    share: float
    known_share: float
    is_exact: bool = False


class TextIndex:
    """Fingerprints of normalised texts, by which copies, near copies and excerpts are recognised.

    Case, diacritics, punctuation, spacing and hyphenation make no difference. A fingerprint is
    the hash of a shingle, and only one in `sampling` is kept, so the texts cannot be read back.
    Saved models hold these hashes: to change them is to change the models' format.
    """

    def __init__(self, texts: Iterable[str] = (), sampling: int = _SAMPLING) -> None:
        self._sampling = sampling
        self._wholes: list[int] = []
        self._sizes: list[int] = []
        self._fingerprints = bytearray()
        for text in texts:
            self.add(text)

    def __len__(self) -> int:
        return len(self._wholes)

    def add(self, text: str) -> None:
        whole, fingerprints = _fingerprints(text, self._sampling)
        self._wholes.append(whole)
        self._sizes.append(len(fingerprints))
        self._fingerprints += fingerprints.tobytes()
        vars(self).pop("_table", None)

    def state(self) -> dict[str, NDArray[Any]]:
        """The index as plain arrays, about a sixth of the size of its texts."""
        return {
            "sampling": np.array([self._sampling]),
            "wholes": np.array(self._wholes, np.uint64),
            "sizes": np.array(self._sizes, np.int64),
            "fingerprints": np.frombuffer(bytes(self._fingerprints), np.uint32),
        }

    @classmethod
    def from_state(cls, state: Mapping[str, NDArray[Any]]) -> Self:
        index = cls(sampling=int(state["sampling"][0]))
        index._wholes, index._sizes = state["wholes"].tolist(), state["sizes"].tolist()
        index._fingerprints = bytearray(state["fingerprints"].astype(np.uint32).tobytes())
        return index

    def find(self, text: str, among: Flags | None = None) -> Overlap | None:
        """The known text that a normalised text copies, is cut from or takes in, if there is one.

        Args:
            text: The text to look for.
            among: For each known text, whether it counts. By default all do.
        """
        return self._find(*_fingerprints(text, self._sampling), among)

    def find_own(self, number: int, among: Flags) -> Overlap | None:
        """`find` for the text that was added under this number, which need not be read again."""
        start, size = self._table.starts[number], self._sizes[number]
        own = np.frombuffer(self._fingerprints[4 * start : 4 * (start + size)], np.uint32)
        return self._find(self._wholes[number], own, among)

    def _find(
        self, whole: int, fingerprints: NDArray[np.uint32], among: Flags | None
    ) -> Overlap | None:
        table = self._table
        for known in table.copies.get(whole, ()):
            if among is None or among[known]:
                return Overlap(known, 1.0, 1.0, True)
        places, holders, is_rare = table.holders(fingerprints, among)
        if len(places) < _FEWEST_FINGERPRINTS:
            return None
        sources, source_of, shared = np.unique(holders, return_inverse=True, return_counts=True)
        size, sizes = len(fingerprints), table.sizes[sources]
        rare = np.bincount(source_of, is_rare)
        shorter = np.minimum(size, sizes)
        matches = (rare >= self._needed(shorter, _MIN_OVERLAP)) | (
            shared >= self._needed(shorter, _MIN_STOCK_OVERLAP)
        )
        if not matches.any():
            matches = rare >= self._needed(size, _MIN_SOURCE)
            if len(np.unique(places[matches[source_of] & is_rare])) < _MIN_PIECED * size:
                return None
        best = (shared * matches).argmax()
        share = len(np.unique(places[matches[source_of]])) / size
        return Overlap(int(table.numbers[sources[best]]), share, float(shared[best] / sizes[best]))

    def _needed(self, size: Any, share: float) -> Any:
        """How many fingerprints make this share of a text. Of a short text it takes nearly all."""
        least = np.minimum(0.8 * size, _SENTENCE / self._sampling)
        fewest = max(_FEWEST_FINGERPRINTS, _PHRASE / self._sampling)
        return np.maximum(share * size, np.maximum(least, fewest))

    @cached_property
    def _table(self) -> "_Table":
        return _Table(self.state())


class _Table:
    """Which texts hold each fingerprint. Texts are ranked by content, so their order is lost."""

    def __init__(self, state: Mapping[str, NDArray[Any]]) -> None:
        self.copies: dict[int, list[int]] = {}
        for number, whole in enumerate(state["wholes"].tolist()):
            self.copies.setdefault(whole, []).append(number)
        self.numbers = state["wholes"].argsort(kind="stable")
        self.starts: list[int] = [0, *state["sizes"].cumsum().tolist()]
        self.sizes = state["sizes"][self.numbers]
        pairs = state["fingerprints"].astype(np.uint64) << np.uint64(32)
        pairs |= self.numbers.argsort().astype(np.uint32).repeat(state["sizes"])
        pairs.sort()
        self._fingerprints = (pairs >> np.uint64(32)).astype(np.uint32)
        self._ranks = pairs.astype(np.uint32)

    def holders(self, fingerprints: NDArray[np.uint32], among: Flags | None) -> tuple[Any, ...]:
        """For each find: the fingerprint's place, its holder's rank, and whether it is rare."""
        starts = self._fingerprints.searchsorted(fingerprints)
        counts = self._fingerprints.searchsorted(fingerprints, "right") - starts
        # A stock phrase may be in every text, and following it to all would take quadratic time.
        followed = np.minimum(counts, 4 * _STOCK)
        places = np.arange(len(fingerprints)).repeat(followed)
        ranks = self._ranks[
            np.arange(len(places)) + (starts + followed - followed.cumsum())[places]
        ]
        if among is not None:
            wanted = among[self.numbers[ranks]]
            places, ranks = places[wanted], ranks[wanted]
        return places, ranks, counts[places] <= _STOCK


def _fingerprints(text: str, sampling: int) -> tuple[int, NDArray[np.uint32]]:
    """The hash of the whole text, and the sorted, distinct hashes of a sample of its shingles."""
    letters = text.encode(errors="replace").translate(_LOWER_CASE, _DROPPED)
    if len(letters) < max(_SHINGLE, len(text) / 4):  # a word or two, or Greek and the like
        letters = "".join(fold(text, DiacriticLoss.STRIPPED).lower().split()).encode(
            errors="replace"
        )
    whole = int.from_bytes(blake2b(letters, digest_size=8).digest())
    if len(letters) < _SHINGLE:
        return whole, np.empty(0, np.uint32)
    eights = _eights(letters)
    # The letters themselves decide which shingles are kept, so every copy keeps the same ones.
    starts = (eights[:-8] * _MIXERS[1] <= np.uint64((2**64 - 1) // sampling)).nonzero()[0]
    return whole, _distinct((_hashes(eights, starts) >> np.uint64(32)).astype(np.uint32))


def _eights(letters: bytes) -> Hashes:
    """The eight bytes from each position on, as one number."""
    return np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))


def _hashes(eights: Hashes, starts: NDArray[np.intp]) -> Hashes:
    hashes = eights[starts] * _MIXERS[0]
    return (hashes ^ (hashes >> np.uint64(29)) ^ eights[starts + 8]) * _MIXERS[1]


def _distinct(hashes: NDArray[Any]) -> NDArray[Any]:
    hashes.sort()
    return np.concatenate([hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]]])


def sampling_for(texts: Sequence[str]) -> int:
    """The fine sampling where the texts are short enough to need it, or few enough to afford it."""
    size = sum(map(len, texts))
    return FINE_SAMPLING if size < max(_SMALL_CORPUS, _SHORT_TEXT * len(texts)) else _SAMPLING


def find_overlaps(texts: Sequence[str]) -> dict[int, Overlap]:
    """Return, by number, the normalised texts to leave out so that none gives another away.

    Of two that overlap the longer stays, and of two that are the same the earlier.
    """
    index = TextIndex(track(texts, tr("Fingerprinting")), sampling_for(texts))
    order = sorted(range(len(texts)), key=lambda at: (-index._sizes[at], index._wholes[at]))
    kept, overlaps = np.zeros(len(texts), bool), {}
    for at in track(order, tr("Comparing texts")):
        if overlap := index.find_own(at, kept):
            overlaps[at] = overlap
        else:
            kept[at] = True
    return overlaps


class Duplicate(NamedTuple):
    """`share` is how much of the text is also in the one that it was matched with."""

    original: int
    share: float
    is_exact: bool


def find_duplicates(count: int, wording: Callable[[int], bytes]) -> dict[int, Duplicate]:
    """Return the duplicates by text number. Of two alike, the one with the lower number stays.

    Only texts that share some of their smallest hashes (Broder's sketch, 1997) are compared.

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

    for later, earlier in track(_candidates(sketches), tr("Comparing texts")):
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
    for at in track(range(count), tr("Finding duplicates")):
        if not (words := wording(at)):
            continue
        first = firsts.setdefault(blake2b(words, digest_size=12).digest(), at)
        if first != at:
            duplicates[at] = Duplicate(first, 1.0, True)
        elif len(sketch := _shingles(words)[:_SKETCH]) >= _FEWEST_SHINGLES:
            sketches[at, : len(sketch)] = sketch
    return duplicates, sketches


def _shingles(words: bytes) -> Hashes:
    """The sorted, distinct hashes of the shingles that start at a word."""
    padded = b" " + words + bytes(_SHINGLE)
    starts = (np.frombuffer(padded, np.uint8) == ord(" ")).nonzero()[0] + 1
    return _distinct(_hashes(_eights(padded), starts))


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
