"""From places in the normalised text back to the text as it was given."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from srstylo.text.marks import INVISIBLE_JOINERS
from srstylo.text.normalization.normalize import normalize
from srstylo.text.sentences import sentence_spans
from srstylo.text.spans import Located, Span
from srstylo.text.words import WORD

_CHUNK = re.compile(rf"[^\s{INVISIBLE_JOINERS}][^\s,;./]*")
_UP_TO_LAST_SIGN = re.compile(rf"(?s).*[^\s{INVISIBLE_JOINERS}]|")
_MOST_SKIPPED = 50
_normalized = lru_cache(1 << 16)(normalize)


def find_words(text: str) -> list[Located]:
    """Return the words that we count, each as it is written, with its `start` and `end`.

    Args:
        text: Text in either script, which need not be normalised.
    """
    normal = normalize(text)
    return Places(text, normal).located(word.span() for word in WORD.finditer(normal))


def find_sentences(text: str, language: str = "sr") -> list[Located]:
    """Return the sentences that we count, each as it is written, with its `start` and `end`.

    Args:
        text: Text in either script, which need not be normalised.
        language: sr or en, whose abbreviations do not end a sentence.
    """
    normal = normalize(text)
    return Places(text, normal).located(sentence_spans(normal, language))


class Places:
    """Finds in a text what stands at some place in its normalised form.

    Normalisation keeps the order of the chunks between spaces and stops, and seldom joins two.
    """

    def __init__(self, written: str, normal: str) -> None:
        self._written, self._normal, self._is_same = written, normal, written == normal

    def located(self, spans: Iterable[Span]) -> list[Located]:
        """These stretches of the normalised text as they are written, without outer spaces."""
        found = []
        for start, end in spans:
            stretch = self._normal[start:end]
            start, end = end - len(stretch.lstrip()), start + len(stretch.rstrip())
            start, end = self.of(start), self.of(end)
            found.append(Located(self._written[start:end], start, end))
        return found

    def of(self, at: int) -> int:
        """The offset in the written text for one in the normalised text."""
        if self._is_same:
            return at
        ours, theirs = self._starts
        chunk = bisect_right(ours, at, hi=len(ours) - 1) - 1
        if chunk < 0 or at == ours[chunk]:
            return theirs[chunk] if chunk >= 0 else 0
        normal = self._normal[ours[chunk] : ours[chunk + 1]].rstrip()
        [written, *_] = _UP_TO_LAST_SIGN.findall(self._written, theirs[chunk], theirs[chunk + 1])
        return theirs[chunk] + _in_chunk(written, normal, at - ours[chunk])

    @cached_property
    def _starts(self) -> tuple[list[int], list[int]]:
        """Where each chunk of the normalised text starts in both texts, and then their ends."""
        ours, theirs = (
            [*map(re.Match.start, _CHUNK.finditer(text))] for text in (self._normal, self._written)
        )
        if len(ours) != len(theirs):
            paired = _paired(_CHUNK.findall(self._normal), _CHUNK.findall(self._written))
            theirs = [theirs[at] for at in paired]
        return [*ours, len(self._normal)], [*theirs, len(self._written)]


def _paired(normal: list[str], written: list[str]) -> Iterator[int]:
    """For each chunk, the number of the first one that it was made from."""
    mended, at = [*map(_normalized, written)], 0
    for number, chunk in enumerate(normal):
        if chunk not in mended[at : at + 1]:
            # Two chunks must agree after a skip, or a repeated word would mislead.
            spare = min(len(written) - at - (len(normal) - number), _MOST_SKIPPED)
            ahead = normal[number : number + 2]
            skips = (n for n in range(spare + 1) if mended[at + n : at + n + 2] == ahead)
            at += next(skips, 0)
        yield min(at, len(written) - 1)
        # A word that was divided at the end of a line goes on in the next chunk.
        at += 1 + (at + 1 < len(written) and _is_joined(chunk, mended[at], mended[at + 1]))


def _is_joined(chunk: str, first: str, second: str) -> bool:
    return chunk != first and chunk in (first + second, first[:-1] + second)


def _in_chunk(written: str, normal: str, at: int) -> int:
    if at >= len(normal) or written.endswith(normal[at:]):
        return len(written) - len(normal[at:])
    if written.startswith(normal[:at]):
        return at
    ends = range(min(len(written), 4 * at + 4))
    first = bisect_left(ends, at, key=lambda end: len(_normalized(written[:end])))
    # An accent, or the rest of a garbled letter, adds nothing to the length.
    exact = (end for end in ends[first : first + 4] if _normalized(written[:end]) == normal[:at])
    return next(exact, first)
