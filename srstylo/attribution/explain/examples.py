"""Texts laid beside what a method counts in them, so that a feature can be counted and quoted."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from srstylo.attribution.explain.shapes import Shape
from srstylo.text.quoting import Source, in_script
from srstylo.text.words import WORD

_MOST_CHARACTERS = 200_000
_SAMPLE_PIECE = 2000
_WORDS_AROUND = 3
_LONGEST_QUOTED = 40  # characters of one word


class Quotable(NamedTuple):
    """A normalised text, and how to quote a span of it."""

    normal: str
    quote: Callable[[int, int], str]

    @classmethod
    def written(cls, source: Source) -> "Quotable":
        return cls(source.normal, source.quote)

    @classmethod
    def kept(cls, normal: str, cyrillic: bool) -> "Quotable":
        """Of a known text, a model keeps only the Latin form and which script it came in."""
        return cls(normal, lambda start, end: in_script(normal[start:end], cyrillic))


class _Word(NamedTuple):
    """Words with the same `piece` follow one another in one text."""

    piece: tuple[int, int]
    text: Quotable
    start: int
    end: int


class Concordance:
    """An even sample of some texts. `counted` has each word as the method sees it."""

    def __init__(self, texts: list[Quotable], as_counted: Callable[[str], str]) -> None:
        stride = _SAMPLE_PIECE * max(sum(len(one.normal) for one in texts) / _MOST_CHARACTERS, 1)
        self._words = [*_sampled(texts, stride)]
        self.words = [word.text.normal[word.start : word.end] for word in self._words]
        self._forms = [*map(cache(as_counted), self.words)]
        self._as_counted = as_counted
        self._found: dict[Shape, list[tuple[int, int]]] = {}
        self.counted = f" {' '.join(self._forms)} "
        self._starts = [*accumulate((len(form) + 1 for form in self._forms), initial=1)]
        self.size = max(sum(any(map(str.isalnum, word)) for word in self.words), 1)

    def find(self, shape: Shape, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
        """The first and the last word of each match of the shape's `regex`."""
        if shape not in self._found:  # an author's texts are searched again for each disputed one
            self._found[shape] = self._search(shape, pattern)
        return self._found[shape]

    def _search(self, shape: Shape, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
        matches = (pattern.match(self.counted, at) for at in sorted({*shape.starts(self.counted)}))
        spans = (found.span(1) for found in matches if found)
        found = (
            (self._word_at(start + (self.counted[start] == " ")), self._word_at(end - 1))
            for start, end in spans
        )
        return [(a, b) for a, b in found if self._words[a].piece == self._words[b].piece]

    def quote(self, first: int, last: int) -> str:
        """These words in square brackets, among their neighbours."""
        opening, closing = self._words[first], self._words[last]
        around = self._words[max(first - _WORDS_AROUND, 0) : last + 1 + _WORDS_AROUND]
        near = [word for word in around if word.piece == opening.piece]
        # All at once, because a lone I would be taken for a Roman numeral.
        written = opening.text.quote(near[0].start, near[-1].end).split()
        return " ".join(
            "[" * (word is opening) + shown[:_LONGEST_QUOTED] + "]" * (word is closing)
            for word, shown in zip(near, written, strict=False)
        )

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest spelling of each counted word, diacritics and all."""
        counts = Counter(WORD.findall(" ".join(self.words).lower()))
        return {self._as_counted(word): word for word, _ in reversed(counts.most_common())}

    def _word_at(self, offset: int) -> int:
        return min(max(bisect_right(self._starts, offset) - 1, 0), len(self.words) - 1)


def _sampled(texts: list[Quotable], stride: float) -> Iterable[_Word]:
    """The words that start in the first `_SAMPLE_PIECE` characters of each stride."""
    done, word = 0, re.compile(r"(?<!\S)\S+")
    for number, text in enumerate(texts):
        for piece in range(int(done // stride), int((done + len(text.normal)) // stride) + 1):
            start = round(piece * stride) - done
            for found in word.finditer(text.normal, max(start, 0)):
                if found.start() >= start + _SAMPLE_PIECE:
                    break
                yield _Word((number, piece * (stride > _SAMPLE_PIECE)), text, *found.span())
        done += len(text.normal)
