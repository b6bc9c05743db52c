"""Delta's scores, at one setting or at many: the features of a size are the first of a larger."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.methods.delta.measures import Distance, distances_from, scaling
from srstylo.attribution.verdicts import Scores
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.units import Splitter
from srstylo.features.term_counts import TermCounts
from srstylo.parallel import Sharing


class Centroids(NamedTuple):
    """What makes z-scores of each feature, and each author's mean z-scores."""

    means: Floats
    deviations: Floats
    authors: Floats

    @classmethod
    def learn(cls, frequencies: Floats, labels: Ints, measure: Distance) -> Self:
        """`frequencies` has a row for each known text, and `labels` the number of its author."""
        # Sums in one order, whatever the order of the files.
        order = np.lexsort((frequencies.sum(axis=1), frequencies.max(axis=1), labels))
        frequencies, texts = frequencies[order], np.bincount(labels)
        means, deviations = scaling(frequencies, measure)
        own = np.split((frequencies - means) / deviations, texts.cumsum()[:-1])
        return cls(means, deviations, np.array([rows.sum(axis=0) for rows in own]) / texts[:, None])

    def z_scores(self, frequencies: Floats) -> Floats:
        """NaN for a text that has none of the features."""
        z = (frequencies - self.means) / self.deviations
        z[~frequencies.any(axis=1)] = np.nan
        return z

    def scores(self, frequencies: Floats, measure: Distance) -> Scores:
        """The distance of each unknown text from each author."""
        rows = [distances_from(self.authors, z, measure) for z in self.z_scores(frequencies)]
        return Scores(np.array(rows), lowest_wins=True)


class DeltaGrid(NamedTuple):
    """The settings are `product(measures, ns, sizes)`."""

    split: Splitter
    measures: Sequence[Distance]
    ns: Sequence[int]
    sizes: Sequence[int]

    @property
    def sharing(self) -> Sharing:
        return "processes"

    def choices(
        self, known: EncodedTexts, labels: Ints, authors: list[str], unknown: EncodedTexts
    ) -> Ints:
        """The author chosen, by setting and unknown text."""
        choices = np.empty((len(self.measures), len(self.ns), len(self.sizes), len(unknown)), int)
        for row, n in enumerate(self.ns):
            counts = TermCounts.of_encoded([known], n)
            vocabulary, learnt = DocumentTermMatrix.of_counts(counts, max(self.sizes))
            tested = vocabulary.frequencies(unknown)
            for at, measure in enumerate(self.measures):
                for column, size in enumerate(self.sizes):
                    centroids = Centroids.learn(learnt[:, :size], labels, measure)
                    choices[at, row, column] = centroids.scores(tested[:, :size], measure).choices()
        return choices.reshape(-1, len(unknown))
