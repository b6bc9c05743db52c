"""Normalisation and n-gram counts as steps of a scikit-learn pipeline."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import InputTags, Tags
from sklearn.utils.validation import check_is_fitted

from srstylo.errors import several
from srstylo.features.ngrams.counts import MOST_SIZE, check_ngrams
from srstylo.features.ngrams.encoding import EncodedTexts, encode
from srstylo.features.ngrams.units import Splitter, splitter
from srstylo.features.ngrams.vocabulary import Vocabulary, count_matrix
from srstylo.syllables.strategy import StrategyLike
from srstylo.text.normalization.normalize import normalize


class _OfTexts(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = InputTags(two_d_array=False, string=True)
        tags.requires_fit = not isinstance(self, Normalizer)
        return tags


class Normalizer(_OfTexts):
    """Puts texts into normalised Latin, for steps that know nothing of the two scripts."""

    def fit(self, texts: Iterable[str], y: Any = None) -> Self:
        return self

    def transform(self, texts: Iterable[str]) -> list[str]:
        return [normalize(text) for text in several(texts)]


class NgramVectorizer(_OfTexts):
    """Counts n-grams of normalised text. `n` is one length or several; `size` limits each."""

    def __init__(
        self,
        features: str | Splitter = "chars",
        n: int | Iterable[int] = 3,
        size: int = MOST_SIZE,
        strategy: StrategyLike | None = None,
    ) -> None:
        self.features = features
        self.n = n
        self.size = size
        self.strategy = strategy

    def fit(self, texts: Iterable[str], y: Any = None) -> Self:
        return self._fit(self._units(texts))

    def transform(self, texts: Iterable[str]) -> csr_array:
        check_is_fitted(self)
        return self._transform(self._units(texts))

    def fit_transform(self, texts: Iterable[str], y: Any = None) -> csr_array:
        units = self._units(texts)
        return self._fit(units)._transform(units)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array([name for one in self.vocabularies_ for name in one.names], object)

    def _units(self, texts: Iterable[str]) -> EncodedTexts:
        return encode(map(normalize, several(texts)), splitter(self.features, self.strategy))

    def _fit(self, units: EncodedTexts) -> Self:
        ns = list(self.n) if isinstance(self.n, Iterable) else [self.n]
        for n in ns:
            check_ngrams(n, self.size)
        self.vocabularies_ = Vocabulary.commonest(units, dict.fromkeys(ns, self.size))
        return self

    def _transform(self, units: EncodedTexts) -> csr_array:
        return count_matrix(self.vocabularies_, units)
