"""Burrows's Delta and Cosine Delta: the baseline that stylo's users know."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from srstylo.attribution.base import Attributor, Clues, State
from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Floats, Scores
from srstylo.errors import CorpusError, SrstyloError
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import Splitter, splitter, strategy_for
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.progress import track
from srstylo.syllables.strategy import StrategyLike


def burrows(known: Floats, unknown: Floats) -> Floats:
    """Burrows 2002: the mean absolute difference of z-scores."""
    return np.abs(known - unknown) / len(unknown)


def cosine(known: Floats, unknown: Floats) -> Floats:
    """Smith and Aldridge 2011: one minus the cosine between the z-scores."""
    lengths = np.linalg.norm(known, axis=1, keepdims=True) * np.linalg.norm(unknown)
    return 1 / len(unknown) - known * unknown / np.where(lengths, lengths, 1)


# Each gives, by author and feature, the terms that sum to the distance.
DISTANCES: dict[str, Callable[[Floats, Floats], Floats]] = {"burrows": burrows, "cosine": cosine}


def standard(frequencies: Floats) -> tuple[Floats, Floats]:
    """Each feature's mean and deviation. One that never varies gets a z-score of 0 everywhere."""
    if not np.ptp(frequencies, axis=0).any():
        raise CorpusError("the texts are too few, short or alike to tell apart; add more text")
    deviations = frequencies.std(axis=0, ddof=1)
    return frequencies.mean(axis=0), np.where(np.ptp(frequencies, axis=0), deviations, np.inf)


@dataclass(eq=False, kw_only=True)
class DeltaAttributor(Attributor):
    """Compares a text's z-scores for the `size` commonest features with each author's mean."""

    name: ClassVar[str] = "delta"

    features: str | Splitter = "words"
    n: int = 1
    size: int = 100
    measure: str = "burrows"
    strategy: StrategyLike | None = None

    def settings(self) -> dict[str, Any]:
        check_ngrams(self.n, self.size)
        splitter(self.features, self.strategy)
        if self.measure not in DISTANCES:
            raise SrstyloError(f"delta has no measure '{self.measure}'; choose burrows or cosine")
        return self.get_params() | {"strategy": strategy_for(self.features, self.strategy)}

    def resolved(self) -> Self:
        return replace(self, features=splitter(self.features, self.strategy), strategy=None)

    def table(self, texts: Sequence[str]) -> tuple[Vocabulary, Floats]:
        """The commonest features of these texts, and their frequencies in each."""
        split = splitter(self.features, self.strategy)
        [vocabulary] = Vocabulary.commonest(
            map(split, track(texts, "Counting")), [self.n], self.size
        )
        return vocabulary, vocabulary.frequencies(map(split, track(texts, "Tabulating")))

    def learn(self, known: Known) -> State:
        vocabulary, frequencies = self.table(known.texts)
        # Sums in one order, whatever the order of the files.
        order = np.lexsort((frequencies.sum(axis=1), frequencies.max(axis=1), known.labels))
        frequencies = frequencies[order]
        means, deviations = standard(frequencies)
        sums = np.zeros((len(known.authors), len(means)))
        np.add.at(sums, known.labels[order], (frequencies - means) / deviations)
        return {
            "keys": vocabulary.keys,
            "names": vocabulary.names,
            "means": means,
            "deviations": deviations,
            "authors": sums / np.bincount(known.labels)[:, None],
        }

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        distance, authors = DISTANCES[self.measure], state["authors"]
        rows = [distance(authors, unknown).sum(axis=1) for unknown in self._z_scores(state, texts)]
        return Scores(np.array(rows), lowest_wins=True)

    def clues(self, state: State, text: str) -> Clues:
        [unknown] = self._z_scores(state, [text])
        return Clues(state["names"], -DISTANCES[self.measure](state["authors"], unknown).T)

    def _z_scores(self, state: State, texts: Sequence[str]) -> Floats:
        vocabulary = Vocabulary(self.n, state["keys"], state["names"])
        frequencies = vocabulary.frequencies(map(splitter(self.features, self.strategy), texts))
        frequencies[~frequencies.any(axis=1)] = np.nan
        return (frequencies - state["means"]) / state["deviations"]
