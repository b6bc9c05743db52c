"""Three views of a text, each hiding more or less of its names and topic.

text      Juče je Milutin kupio 12 ovaca, zar ne?
spelling  Juče je * kupio 0 ovaca, zar ne?
frame     X je X * 00 *, zar ne?
words     Juče | je | *n | kupio | 0 | *a | , | zar | ne | ?
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from srstylo.syllables.cache import BoundedCache

FRAME_WORDS, COMMON_WORDS = 200, 2000

# Which quotation marks a text has is the printer's choice, not the author's.
_PLAIN_QUOTES = dict.fromkeys("“”„»«", '"') | dict.fromkeys("‘’‚`", "'")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^ ]")


class Views(NamedTuple):
    spelling: str
    frame: str
    words: tuple[str, ...]


# The same as a bare tuple, which is much quicker to make.
_Parts = tuple[str, str, tuple[str, ...]]


class Masks:
    """Which words each view keeps."""

    def __init__(self, shared: list[str], uncapitalised: list[str]) -> None:
        self.shared, self.uncapitalised = shared, uncapitalised
        self._frame, self._common = set(shared[:FRAME_WORDS]), set(shared)
        self._no_names = set(uncapitalised)
        self._runs = BoundedCache(self._mask_run)

    @classmethod
    def learn(cls, authors: Iterable[Iterable[str]]) -> Self:
        """Rank words by how widely the authors share them, given each author's texts."""
        roots: dict[str, list[float]] = defaultdict(list)
        uncapitalised: set[str] = set()
        for texts in authors:
            counts: Counter[str] = Counter()
            for run, times in Counter(" ".join(texts).split(" ")).items():
                for token in (run,) if run.isalpha() else _TOKEN.findall(run):
                    counts[_PLAIN_QUOTES.get(token) or token.lower()] += times
                    if token[0].islower():
                        uncapitalised.add(token.lower())
            shares = np.fromiter(counts.values(), float) / counts.total()
            for word, root in zip(counts, np.sqrt(shares).tolist(), strict=True):
                roots[word].append(root)
        # Without its keenest user, a word that is one author's topic has no spread at all.
        spread = {word: sum(own) - max(own) for word, own in roots.items() if len(own) > 1}
        shared = sorted(spread, key=lambda word: (-spread[word], word))[:COMMON_WORDS]
        return cls(shared, sorted(uncapitalised))

    def views(self, text: str) -> Views:
        return Views(*_joined(" ", list(map(self._runs.__getitem__, text.split(" ")))))

    def _mask_run(self, run: str) -> _Parts:
        """The views of what stands between two spaces."""
        lower, capital = run.lower(), run[:1].isupper()
        if run.isalpha():
            return (
                "*" if capital and lower not in self._no_names else run,
                run if lower in self._frame else "X" if capital else "*",
                (run if lower in self._common else f"*{run[-1]}",),
            )
        if run.isdigit():
            return "0", run if run in self._frame else "0" * len(run), ("0",)
        if len(tokens := _TOKEN.findall(run)) == 1:
            mark = _PLAIN_QUOTES.get(run, run)
            return mark, mark, (mark,)
        return _joined("", [self._runs[token] for token in tokens])


def _joined(space: str, parts: list[_Parts]) -> _Parts:
    return (
        space.join([part[0] for part in parts]),
        space.join([part[1] for part in parts]),
        tuple(chain.from_iterable([part[2] for part in parts])),
    )
