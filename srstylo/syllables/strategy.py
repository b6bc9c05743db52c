"""A syllabifier with what every one of them needs around it: accents, checks and a cache."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.plugins import Registry
from srstylo.syllables.cache import BoundedCache
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import as_written, is_plain
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

Syllabifier = Callable[[str], Sequence[str]]

syllabifiers: Registry[Syllabifier] = Registry(
    "syllabifier",
    {
        "sonorant": "srstylo.syllables.sonorant:sonorant",
        "morphemic": "srstylo.syllables.sonorant:morphemic",
        "naive": "srstylo.syllables.naive:naive",
        "naive-syllabic-r": "srstylo.syllables.naive:naive_syllabic_r",
        "pyphen": "srstylo.syllables.patterns:serbian_patterns",
    },
)

_DIGRAPH = re.compile("[ln]j|dž")
_PARTED = re.compile(" (?:(?<=[ln] )j|(?<=d )ž)")


class Strategy:
    """A syllabifier that takes words in any script and case, checks its answers and caches them.

    `registered` is true if `name` alone finds it again.

    Args:
        source: A registered name, a function from a lower-case Latin word to its syllables,
            `FILE.py:function`, or the path of a hyphenation pattern file.
    """

    syllables: Callable[[str], tuple[str, ...]]

    def __init__(self, source: "StrategyLike") -> None:
        self.__setstate__(_resolve(source))

    @property
    def files(self) -> list[str]:
        """The user's file that this came from, if any, which no output may replace."""
        return [self.function.path] if hasattr(self.function, "path") else []

    def divide(self, word: str) -> tuple[str, ...]:
        """The syllables of one word, which join back to it, or none if it has no nucleus.

        `syllables` is this with a cache.
        """
        return self._checked(word) if is_plain(word) else as_written(self._checked, word)

    def _checked(self, word: str) -> tuple[str, ...]:
        if not ("a" in word or "o" in word or find_syllable(word)):
            return ()
        try:
            answer = self.function(word)
            pieces = tuple(answer)
            joined = "".join(pieces)
        except Exception as error:
            raise SrstyloError(
                f"the syllabifier '{self.name}' failed on '{word}': {error!r}"
            ) from error
        if joined != word or isinstance(answer, str):
            raise SrstyloError(
                f"the syllabifier '{self.name}' gave {answer!r} for '{word}'; "
                "it must return a list of syllables that join back to the word"
            )
        if "" in pieces or (("j" in word or "ž" in word) and _PARTED.search(" ".join(pieces))):
            return _between_letters(word, pieces)
        return pieces

    def __getstate__(self) -> tuple[str, Syllabifier, bool]:
        return self.name, self.function, self.registered

    def __setstate__(self, state: tuple[str, Syllabifier, bool]) -> None:
        self.name, self.function, self.registered = state
        self.syllables = BoundedCache(self.divide).__getitem__

    def __repr__(self) -> str:
        return f"Strategy({self.name!r})"

    def __str__(self) -> str:
        """For signatures: a file may be edited, so its digest goes with its name."""
        digest = getattr(self.function, "digest", None)
        return f"{self.name}@{digest}" if digest else self.name


StrategyLike = str | os.PathLike[str] | Syllabifier | Strategy


def _between_letters(word: str, pieces: Sequence[str]) -> tuple[str, ...]:
    """Move a cut inside lj, nj or dž to just before it."""
    inside = {pair.start() + 1 for pair in _DIGRAPH.finditer(word)} - {*false_digraphs(word)}
    return cut(word, (end - (end in inside) for end in accumulate(map(len, pieces))))


def _resolve(source: Any) -> tuple[str, Syllabifier, bool]:
    if isinstance(source, Strategy):
        return source.__getstate__()
    if callable(source):
        return getattr(source, "__name__", type(source).__name__), source, False
    if not isinstance(source, str | os.PathLike):
        raise SrstyloError(f"{source!r} is no strategy; give a name, a function or a file")
    if isinstance(source, str) and (source in syllabifiers or not re.search(r"[./\\]", source)):
        return source, syllabifiers[source], True
    from srstylo.syllables.from_file import from_file

    return *from_file(os.fspath(source)), False
