"""Counting the syllables of divided words, and their onsets, nuclei, codas and shapes."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

import numpy as np

from srstylo.arrays import Ints, starts_of
from srstylo.syllable_studies.word_counts import Uses, commonest_first
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.sounds import sounds_of
from srstylo.syllables.word_list import VOWELS, numbered
from srstylo.syllables.words import nucleus_span

UNITS = ("syllables", "onsets", "nuclei", "codas", "shapes")
POSITIONS = ("monosyllable", "initial", "medial", "final")

_EXAMPLES = 3


class Analysis:
    """One strategy's syllables of every word, taken apart once for all groups of texts."""

    def __init__(self, divisions: Divisions) -> None:
        self.divisions = divisions
        self.syllables, self.numbers = divisions.syllables
        self._units: dict[str, tuple[list[str], Ints]] = {}

    def units(self, unit: str) -> tuple[list[str], Ints]:
        """The distinct onsets, say, and the number of each distinct syllable's onset."""
        if unit not in self._units:
            self._units[unit] = numbered([*map(itemgetter(UNITS.index(unit)), self._parts)])
        return self._units[unit]

    @cached_property
    def positions(self) -> Ints:
        """Where each syllable of word after word stands, as a place in POSITIONS."""
        lengths = self.divisions.lengths
        positions = np.full(len(self.numbers), POSITIONS.index("medial"), np.int8)
        positions[lengths.cumsum() - 1] = POSITIONS.index("final")
        positions[starts_of(lengths)] = lengths > 1
        return positions

    def examples(self, unit: str) -> dict[str, list[str]]:
        """The commonest words that have each unit."""
        names, numbers = self.units(unit)
        return self._first_words(names, numbers.take(self.numbers), self._owners)

    def length_examples(self) -> dict[str, list[str]]:
        lengths = self.divisions.lengths
        names = [str(length) for length in range(lengths.max() + 1)]
        return self._first_words(names, lengths, np.arange(len(lengths)))

    def words_with(self, nucleus: str) -> Ints:
        names, numbers = self.units("nuclei")
        return np.unique(self._owners[numbers.take(self.numbers) == names.index(nucleus)])

    def _first_words(self, names: list[str], units: Ints, owners: Ints) -> dict[str, list[str]]:
        order = units.astype(np.min_scalar_type(len(names))).argsort(kind="stable")
        units, owners = units.take(order), owners.take(order)
        new = np.append(True, (units[1:] != units[:-1]) | (owners[1:] != owners[:-1]))
        units, owners = units[new], owners[new]
        first = np.append(np.ones(_EXAMPLES, bool), units[_EXAMPLES:] != units[:-_EXAMPLES])
        first = first[: len(units)]
        examples: dict[str, list[str]] = {}
        for unit, owner in zip(units[first].tolist(), owners[first].tolist(), strict=True):
            examples.setdefault(names[unit], []).append(self.divisions.words.words[owner])
        return examples

    @cached_property
    def _owners(self) -> Ints:
        return np.arange(len(self.divisions.lengths)).repeat(self.divisions.lengths)

    @cached_property
    def _parts(self) -> list[tuple[str, ...]]:
        return list(map(_units_of, self.syllables))


@lru_cache(maxsize=1 << 16)
def _units_of(syllable: str) -> tuple[str, ...]:
    start, end = nucleus_span(syllable)
    onset, nucleus, coda = syllable[:start], syllable[start:end], syllable[end:]
    return syllable, onset, nucleus, coda, _shape(onset) + "V" * len(nucleus) + _shape(coda)


@lru_cache(maxsize=1 << 12)
def _shape(letters: str) -> str:
    return "".join("V" if sound in VOWELS else "C" for sound in sounds_of(letters))


def is_consonant(nucleus: str) -> bool:
    return bool(re.fullmatch("[^aeiouy]", nucleus))


@dataclass(frozen=True)
class SyllableCounts:
    """What some words hold: each counted as often as `uses` says."""

    analysis: Analysis
    uses: Uses

    def of_types(self) -> "SyllableCounts":
        """The same with every distinct word counted once."""
        return SyllableCounts(self.analysis, Uses(self.uses[0], np.ones_like(self.uses[1])))

    @property
    def words(self) -> int:
        return int(self.uses.counts.sum())

    @property
    def syllables(self) -> int:
        return int(self._by_syllable[1].sum())

    @property
    def distinct_syllables(self) -> int:
        return len(self._by_syllable[0])

    def counts(self, unit: str) -> dict[str, int]:
        """How often each syllable, onset, nucleus, coda, shape or word length occurs."""
        if unit == "word_lengths":
            totals = np.bincount(self._lengths, self.uses.counts)
            return {str(n): int(totals[n]) for n in np.flatnonzero(totals).tolist()}
        return self._totals(unit, self._by_syllable[1].sum(axis=1))

    def by_position(self, unit: str) -> dict[str, dict[str, int]]:
        columns = zip(POSITIONS, self._by_syllable[1].T, strict=True)
        return {position: self._totals(unit, counts) for position, counts in columns}

    def to_dict(self) -> dict[str, Any]:
        counts = {unit: self.counts(unit) for unit in (*UNITS, "word_lengths")}
        return {
            "words": self.words,
            **counts,
            "syllabic_consonants": {k: n for k, n in counts["nuclei"].items() if is_consonant(k)},
            "shapes_by_position": self.by_position("shapes"),
            "nuclei_by_position": self.by_position("nuclei"),
        }

    def _totals(self, unit: str, counts: Ints) -> dict[str, int]:
        names, numbers = self.analysis.units(unit)
        totals = np.bincount(numbers.take(self._by_syllable[0]), counts).astype(np.int64)
        used = np.flatnonzero(totals)
        found = zip(map(names.__getitem__, used.tolist()), totals[used].tolist(), strict=True)
        return commonest_first(dict(found))

    @cached_property
    def _lengths(self) -> Ints:
        return self.analysis.divisions.lengths.take(self.uses.numbers)

    @cached_property
    def _by_syllable(self) -> tuple[Ints, Ints]:
        """The numbers of the syllables that occur, and their counts in each position."""
        analysis = self.analysis
        places = analysis.divisions.places(self.uses.numbers)
        cells = analysis.numbers.take(places) * len(POSITIONS) + analysis.positions.take(places)
        size = len(analysis.syllables) * len(POSITIONS)
        table = np.bincount(cells, self.uses.counts.repeat(self._lengths), size)
        table = table.astype(np.int64).reshape(-1, len(POSITIONS))
        used = np.flatnonzero(table.any(axis=1))
        return used, table[used]
