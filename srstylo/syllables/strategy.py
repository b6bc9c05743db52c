"""A syllabifier with what every one of them needs around it: accents, checks and a cache."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Self

from srstylo.errors import SrstyloError
from srstylo.names import shown_name
from srstylo.syllables.cache import BoundedCache
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.sources import Resolved, Syllabifier, resolve, restore
from srstylo.syllables.sources import syllabifiers as syllabifiers
from srstylo.syllables.spelling import as_written, is_plain
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

_DIGRAPH = re.compile("[ln]j|dž")
_PARTED = re.compile(" (?:(?<=[ln] )j|(?<=d )ž)")


class Strategy:
    """A syllabifier that takes words in any script and case, checks its answers and caches them.

    Args:
        source: A registered name, a function from a lower-case Latin word to its syllables,
            `FILE.py:function`, or the path of a hyphenation pattern file. A string may carry a
            label and parameters, as in `strict=sonority:distance=2`.
        label: What tables call it.
        **parameters: Those of the syllabifier, such as `distance=2`.
    """

    syllables: Callable[[str], tuple[str, ...]]

    def __init__(self, source: "StrategyLike", label: str | None = None, **parameters: Any) -> None:
        if isinstance(source, Strategy) and not parameters:
            resolved = source._resolved
        else:
            resolved = resolve(source, parameters)
        self.__setstate__(resolved._replace(label=label) if label else resolved)

    @property
    def name(self) -> str:
        return self._resolved.label or shown_name(self._resolved.name)

    @property
    def registered(self) -> bool:
        """Whether `name` alone finds it again."""
        return self._resolved.saved == self._resolved.name and not self._resolved.label

    @property
    def files(self) -> list[str]:
        """The user's files that this came from, which no output may replace."""
        return list(self._resolved.files)

    def to_saved(self) -> Any:
        """Plain JSON for a saved model: a name, and parameters with the data of their files."""
        if self._resolved.saved is None:
            raise SrstyloError(
                "a saved model can use only a registered plug-in as its strategy, and {name} is "
                "not one; install or register it",
                name=self.name,
            )
        return self._resolved.saved

    @classmethod
    def from_saved(cls, saved: Any) -> Self:
        """The strategy that `to_saved` described. No file is opened, and no code is run."""
        strategy = cls.__new__(cls)
        strategy.__setstate__(restore(saved))
        return strategy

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
                "the syllabifier '{name}' failed on '{word}': {error!r}",
                name=self.name,
                word=word,
                error=error,
            ) from error
        if joined != word or isinstance(answer, str):
            raise SrstyloError(
                "the syllabifier '{name}' gave {answer!r} for '{word}'; it must return a list of "
                "syllables that join back to the word",
                name=self.name,
                answer=answer,
                word=word,
            )
        if "" in pieces or (("j" in word or "ž" in word) and _PARTED.search(" ".join(pieces))):
            return _between_letters(word, pieces)
        return pieces

    def __getstate__(self) -> Resolved:
        return self._resolved

    def __setstate__(self, resolved: Resolved) -> None:
        self._resolved, self.function = resolved, resolved.function
        self.syllables = BoundedCache(self.divide).__getitem__

    def __repr__(self) -> str:
        return f"Strategy({self.name!r})"

    def __str__(self) -> str:
        """For signatures: the label, every parameter, and the digest of every file."""
        label, signed = self._resolved.label, self._resolved.signed
        return f"{label}={signed}" if label else signed


StrategyLike = str | os.PathLike[str] | Syllabifier | Strategy


def _between_letters(word: str, pieces: Sequence[str]) -> tuple[str, ...]:
    """Move a cut inside lj, nj or dž to just before it."""
    inside = {pair.start() + 1 for pair in _DIGRAPH.finditer(word)} - {*false_digraphs(word)}
    return cut(word, (end - (end in inside) for end in accumulate(map(len, pieces))))
