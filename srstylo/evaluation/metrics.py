"""Figures of merit from true and chosen author numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from srstylo.attribution.verdicts import OUTSIDER, REASONS, Floats
from srstylo.evaluation.statistics import Hits, wilson_interval
from srstylo.features.ngrams.keys import Ints


@dataclass(frozen=True)
class Predictions:
    """True authors against chosen ones. The true author of a non-candidate's text is OUTSIDER."""

    truth: Ints
    choices: Ints
    candidates: int

    @property
    def hits(self) -> Hits:
        return self.truth == self.choices

    @property
    def accuracy(self) -> float:
        return float(self.hits.mean())

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(int(self.hits.sum()), len(self.hits))

    @cached_property
    def counts(self) -> tuple[Ints, Ints, Ints]:
        """For each class: texts it has, texts it was given, and texts it was given rightly.

        The classes are the candidates, then the reasons, which negative numbers index.
        """
        classes = self.candidates + len(REASONS)
        written, given, right = (
            np.bincount(numbers % classes, minlength=classes)
            for numbers in (self.truth, self.choices, self.truth[self.hits])
        )
        return written, given, right

    @property
    def paper_accuracy(self) -> float:
        """(TP + TN) / N averaged over the candidates: Zečević and Utvić 2012, section 7."""
        written, given, right = (count[: self.candidates] for count in self.counts)
        mistakes = (written - right) + (given - right)
        return float(1 - mistakes.mean() / len(self.truth))

    @property
    def f1(self) -> Floats:
        """F1 of each class; NaN for one that neither has texts nor was given any."""
        written, given, right = self.counts
        return 2 * right / np.where(written + given, written + given, np.nan)

    @property
    def macro_f1(self) -> float:
        classes = [*range(self.candidates), *([OUTSIDER] if OUTSIDER in self.truth else [])]
        return float(np.nanmean(self.f1[classes]))


def calibration_error(probabilities: Floats, hits: Hits, bins: int = 10) -> float:
    """The mean gap between stated probability and share right, over equal-width bins."""
    which = np.minimum((probabilities * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(which, probabilities - hits)).sum() / len(hits))
