"""Burrows's Delta and Cosine Delta: the baseline that stylo's users know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import Clues, State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.delta.measures import (
    Distance,
    delta_measures,
    distances_from,
    scaling,
)
from srstylo.attribution.verdicts import Scores
from srstylo.features.annotated import AnnotatedText
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import Splitter, splitter, strategy_for
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.syllables.strategy import StrategyLike


@dataclass(eq=False, kw_only=True)
class DeltaAttributor(CalibratedAttributor):
    """Compares a text's z-scores for the `size` commonest features with each author's mean.

    Args:
        features: words (default), lemmas, stems, pos, bytes, chars, syllables or a plug-in.
        n: The length of the n-grams.
        size: How many of the commonest n-grams to keep.
        measure: burrows (default), cosine, eder, minmax or a plug-in.
        strategy: The syllabifier (default sonorant).
    """

    # The distance to a short text depends on its length, which holding out a part would change.
    least_lone_text: ClassVar[int] = 25_000

    features: str | Splitter = "words"
    n: int = 1
    size: int = 100
    measure: str | Distance = "burrows"
    strategy: StrategyLike | None = None

    def settings(self) -> dict[str, Any]:
        check_ngrams(self.n, self.size)
        splitter(self.features, self.strategy)
        delta_measures.resolve(self.measure)
        return super().settings() | {"strategy": strategy_for(self.features, self.strategy)}

    def for_workers(self, texts: Sequence[Prepared]) -> Self:
        split, measure = (
            splitter(self.features, self.strategy),
            delta_measures.resolve(self.measure),
        )
        return replace(super().for_workers(texts), features=split, strategy=None, measure=measure)

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return text if isinstance(text, AnnotatedText) else rules.without_typesetting(text)

    def matrix(self, texts: Iterable[str]) -> DocumentTermMatrix:
        split = splitter(self.features, self.strategy)
        return DocumentTermMatrix.of(texts, split, self.n, self.size)

    def learn_candidates(self, known: Known) -> State:
        vocabulary, frequencies = self.matrix(known.texts)
        # Sums in one order, whatever the order of the files.
        order = np.lexsort((frequencies.sum(axis=1), frequencies.max(axis=1), known.labels))
        frequencies = frequencies[order]
        means, deviations = scaling(frequencies, delta_measures.resolve(self.measure))
        sums = np.zeros((len(known.authors), len(means)))
        np.add.at(sums, known.labels[order], (frequencies - means) / deviations)
        return {
            "keys": vocabulary.keys,
            "names": vocabulary.names,
            "means": means,
            "deviations": deviations,
            "authors": sums / np.bincount(known.labels)[:, None],
        }

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        measure, authors = delta_measures.resolve(self.measure), state["authors"]
        rows = [distances_from(authors, text, measure) for text in self._z_scores(state, texts)]
        return Scores(np.array(rows), lowest_wins=True)

    def clues(self, state: State, text: str) -> Clues | None:
        [unknown] = self._z_scores(state, [self.as_counted(text, token_rules(state))])
        terms = delta_measures.resolve(self.measure)(state["authors"], unknown)
        return Clues(state["names"], -terms.T) if terms.ndim == 2 else None

    def _z_scores(self, state: State, texts: Sequence[str]) -> Floats:
        vocabulary = Vocabulary(self.n, state["keys"], state["names"])
        split = token_rules(state).splitter(self.features, self.strategy)
        frequencies = vocabulary.frequencies(map(split, texts))
        frequencies[~frequencies.any(axis=1)] = np.nan
        return (frequencies - state["means"]) / state["deviations"]
