"""Two principles that give a syllable the longest onset allowed: by a list, or by sonority."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar

from srstylo.errors import SrstyloError, listed
from srstylo.syllables.locality import ClusterRule
from srstylo.syllables.morpheme_boundaries import (
    divided_apart,
    hidden_boundaries,
    with_hidden_boundaries,
)
from srstylo.syllables.sounds import NUCLEI, sounds_of
from srstylo.syllables.spelling import plain
from srstylo.text.lexicon import entries, terms
from srstylo.text.spans import cut

_CONSONANTS = "b c č ć d dž đ f g h j k l lj m n nj p r s š t v z ž".split()  # noqa: SIM905
_FOREIGN_LETTERS = str.maketrans("qwxy", "kvkj")
_LONGEST_ONSET = 6


class _LongestOnset(ABC):
    """Finds the nuclei as `sonorant` does. One consonant is always an onset."""

    @abstractmethod
    def allows(self, onset: Sequence[str]) -> bool:
        """Whether these two or more sounds may open a syllable."""

    def __call__(self, word: str) -> list[str]:
        return divided_apart(self._divide, word, hidden_boundaries(word))

    @property
    def divide_list(self) -> ClusterRule:
        return ClusterRule(self._divide, with_hidden_boundaries)

    def _divide(self, word: str) -> list[str]:
        cuts = []
        for before, after in pairwise(NUCLEI.finditer(word)):
            between = sounds_of(word[before.end() : after.start()])[-_LONGEST_ONSET:]
            onset = [sound.translate(_FOREIGN_LETTERS) for sound in between]
            while len(onset) > 1 and not self.allows(onset):
                del onset[0]
            cuts.append(after.start() - len("".join(onset)))
        return list(cut(word, cuts))


def _read_lines(path: Path, _parameters: Mapping[str, Any]) -> list[list[str]]:
    """The plain words on each line of a file in either script, without what follows a #."""
    from srstylo.text.decoding import decode
    from srstylo.text.normalization.normalize import normalize
    from srstylo.text.words import words

    text = re.sub("#.*", "", normalize(decode(path.read_bytes(), str(path))))
    return [found for line in text.splitlines() if (found := [*map(plain, words(line))])]


def _read_onsets(path: Path, parameters: Mapping[str, Any]) -> list[str]:
    """A list of clusters as it is. From a text, the clusters that its words begin with."""
    found = {word for line in _read_lines(path, parameters) for word in line}
    with_vowels = [word for word in found if re.search("[aeiou]", word)]
    if 2 * len(with_vowels) > len(found):
        found = {word[: first.start()] for word in with_vowels if (first := NUCLEI.search(word))}
    if not found:
        raise SrstyloError(
            "{path}: it has no onsets; list clusters such as st, pr and zdr", path=path
        )
    return sorted(found - {""})


class MaximalOnset(_LongestOnset):
    """A syllable opens with the longest cluster that can open a word: se-stra, maj-ka, le-ptir.

    Args:
        onsets: The clusters that are allowed, or a file that lists them, or a text whose words
            show them. By default, `dictionaries/onsets.txt`.
        longest: The most consonants in an onset.
    """

    file_readers: ClassVar = {"onsets": _read_onsets}

    def __init__(self, onsets: Sequence[str] | None = None, longest: int = _LONGEST_ONSET) -> None:
        self._onsets = frozenset(terms("onsets.txt") if onsets is None else onsets)
        self._longest = _whole_number("longest", longest, least=1)

    def allows(self, onset: Sequence[str]) -> bool:
        return len(onset) <= self._longest and "".join(onset) in self._onsets


class SonoritySequencing(_LongestOnset):
    """A syllable opens with the longest cluster whose sonority rises: ses-tra, je-dnak, lep-tir.

    Args:
        scale: The classes of consonants from the least sonorous up, or a file with a class on each
            line. By default, `dictionaries/sonority.txt`.
        distance: How many classes sonority must rise from one consonant to the next.
        appendix: Consonants that may open any onset whatever their sonority, such as "szšž".
    """

    file_readers: ClassVar = {"scale": _read_lines}

    def __init__(
        self, scale: Sequence[Sequence[str]] | None = None, distance: int = 1, appendix: str = ""
    ) -> None:
        classes = [line.split() for line in entries("sonority.txt")] if scale is None else scale
        ranked = [(sound, rank) for rank, sounds in enumerate(classes) for sound in sounds]
        self._ranks = dict(ranked)
        if missing := [sound for sound in _CONSONANTS if sound not in self._ranks]:
            raise SrstyloError(
                "the sonority scale lacks {names}; give every consonant a line, from the least "
                "sonorous up, with spaces between consonants",
                names=listed(missing),
            )
        if twice := [sound for sound, rank in ranked if self._ranks[sound] != rank]:
            raise SrstyloError(
                "the sonority scale has {names} on two lines; keep one", names=listed(twice)
            )
        self._distance = _whole_number("distance", distance, least=0)
        self._appendix = sounds_of(plain(str(appendix)))

    def allows(self, onset: Sequence[str]) -> bool:
        ranks = [self._ranks.get(sound, 0) for sound in onset[onset[0] in self._appendix :]]
        return all(after - before >= self._distance for before, after in pairwise(ranks))


def _whole_number(name: str, value: object, least: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise SrstyloError(
            "{name} must be a whole number from {least} up, not {value!r}",
            name=name,
            least=least,
            value=value,
        )
    return value
