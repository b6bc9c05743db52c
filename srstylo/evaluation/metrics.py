"""Figures of merit from true and chosen author numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.verdicts import OUTSIDER, REASONS, UNLIKE
from srstylo.evaluation.significance import Hits, bootstrap_interval, mcnemar
from srstylo.messages import tr
from srstylo.tables import Column

ACCURACY = Column("accuracy", tr("Accuracy"), ".1%")


@dataclass(frozen=True)
class Predictions:
    """True authors against chosen ones. The true author of a non-candidate's text is OUTSIDER.

    `works` numbers each text's work from 0. Without it, each text is a work by itself.
    """

    truth: Ints
    choices: Ints
    candidates: int
    works: Ints | None = None

    @classmethod
    def of(cls, truth: Ints, answers: Ints, candidates: int, works: Ints) -> Self:
        """For an outsider, the answer "unlike the known texts" is as right as "none of them"."""
        choices = np.where((truth == OUTSIDER) & (answers == UNLIKE), OUTSIDER, answers)
        return cls(truth, choices, candidates, works)

    @property
    def hits(self) -> Hits:
        return self.truth == self.choices

    @property
    def accuracy(self) -> float:
        return float(self.hits.mean())

    @cached_property
    def texts_by_work(self) -> Ints:
        return np.ones_like(self.truth) if self.works is None else np.bincount(self.works)

    @cached_property
    def interval(self) -> tuple[float, float]:
        right = self.hits if self.works is None else np.bincount(self.works, self.hits)
        return bootstrap_interval(right.astype(float), self.texts_by_work.astype(float))

    def p_against(self, other: "Predictions") -> float:
        """The p-value that other answers to the same texts are right equally often."""
        return mcnemar(self.hits, other.hits, self.works)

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
        """(TP + TN) / N averaged over the candidates: Zečević and Utvić 2012, section 7.

        A wrong author is a miss for one candidate and a false alarm for another. No answer is
        charged the same, or else a method would gain by giving none.
        """
        mistakes = np.where(self.truth == OUTSIDER, 1, 2)[~self.hits].sum()
        return float(1 - mistakes / (self.candidates * len(self.truth)))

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
