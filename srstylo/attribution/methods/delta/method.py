"""Burrows's Delta and Cosine Delta: the baseline that stylo's users know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import CLUE_UNITS, Clues, State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.delta.grid import Centroids, DeltaGrid
from srstylo.attribution.methods.delta.measures import (
    Distance,
    delta_measures,
)
from srstylo.attribution.verdicts import Scores
from srstylo.features.annotated import AnnotatedText
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.encoding import encode_in_batches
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
        split, [measure], *_ = self.grid()
        return replace(super().for_workers(texts), features=split, strategy=None, measure=measure)

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return text if isinstance(text, AnnotatedText) else rules.without_typesetting(text)

    def learn_candidates(self, known: Known) -> State:
        split, [measure], *_ = self.grid()
        vocabulary, frequencies = DocumentTermMatrix.of(known.texts, split, self.n, self.size)
        centroids = Centroids.learn(frequencies, known.labels, measure)
        return {"keys": vocabulary.keys, "names": vocabulary.names, **centroids._asdict()}

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        measure = delta_measures.resolve(self.measure)
        return _centroids(state).scores(self._frequencies(state, texts), measure)

    @property
    def clue_unit(self) -> str | None:
        return CLUE_UNITS.get(self.features)

    def clues(self, state: State, text: str) -> Clues | None:
        frequencies = self._frequencies(state, [self.as_counted(text, token_rules(state))])
        [unknown] = _centroids(state).z_scores(frequencies)
        terms = delta_measures.resolve(self.measure)(state["authors"], unknown)
        return Clues(state["names"], -terms.T) if terms.ndim == 2 else None

    def grid(self, rules: TokenRules = CURRENT) -> DeltaGrid:
        """This method's one setting."""
        split = rules.splitter(self.features, self.strategy)
        return DeltaGrid(split, [delta_measures.resolve(self.measure)], [self.n], [self.size])

    def _frequencies(self, state: State, texts: Sequence[str]) -> Floats:
        vocabulary = Vocabulary(self.n, state["keys"], state["names"])
        in_batches = encode_in_batches(texts, self.grid(token_rules(state)).split)
        return np.concatenate([*map(vocabulary.frequencies, in_batches)])


def _centroids(state: State) -> Centroids:
    return Centroids(state["means"], state["deviations"], state["authors"])
