"""From the trials' scores to a likelihood ratio, at the length of the text in question."""

from collections.abc import Collection
from math import log, log10
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints
from srstylo.attribution.logistic import even_sample, fit_log_odds
from srstylo.errors import CorpusError
from srstylo.verification.trials import AUTHOR, Trials

# How much of a writer's lead within one work is left in another work. It is measured by
# `python -m benchmarks verification`.
CARRY_OVER = 0.35
# A writer of one work shows less than one of several, and counts for this much.
_ONE_WORK_WEIGHT = 0.1
# What the author's own works weigh, if there are several, beside all the other writers'.
_AUTHOR_WEIGHT = 0.4
# A discount weakens the evidence for the author, and never turns it against them.
_LEAST_KEPT = 0.1


class Distributions(NamedTuple):
    """What texts of one length score, by the known text's author and by others: percentiles."""

    same: Floats
    different: Floats

    @property
    def lead(self) -> float:
        """How much more a text scores against its own writer."""
        return float(self.same.mean() - self.different.mean())

    def log10_ratio(self, score: float, discount: float = 0) -> float:
        """`discount` is how much of the score, in leads, must not count for the author."""
        slope, intercept = fit_log_odds(self.same, self.different)
        whole, rest = (slope * np.array([score, score - discount * self.lead]) + intercept) / log(
            10
        )
        return float(min(whole, max(rest, _LEAST_KEPT * whole)))


class RatioCalibration(NamedTuple):
    """`same` and `different` have a row for each length of probe."""

    log_lengths: Floats
    same: Floats
    different: Floats

    @classmethod
    def learn(cls, trials: Trials, one_work: Collection[int]) -> Self:
        rungs = [trials.where(trials.rungs == number) for number in np.unique(trials.rungs)]
        rows = [_rung(rung, one_work) for rung in rungs if rung.is_same.any()]
        if not rows:
            raise CorpusError("the texts are too short to show what one writer's texts score")
        return cls(*map(np.array, zip(*sorted(rows, key=lambda row: row[0]), strict=True)))

    @property
    def longest(self) -> int:
        """The length past which nothing was measured."""
        return round(np.exp(self.log_lengths[-1]))

    def at(self, length: int) -> Distributions:
        same, different = (
            np.array([np.interp(log(length), self.log_lengths, column) for column in table.T])
            for table in (self.same, self.different)
        )
        # Under the shortest probe, the author's lead is taken to shrink as a mean's does.
        lost = 1 - min(length / np.exp(self.log_lengths[0]), 1) ** 0.5
        return Distributions(same - lost * (same.mean() - different.mean()), different)

    def authors_lead(self, trials: Trials, one_work: Collection[int]) -> float:
        """The author's own lead, where that of a writer of the background is 1."""
        own = trials.where(trials.is_same & (trials.writers == AUTHOR))
        if not len(own.scores):
            return 1
        score, length = own.longest_mean()
        usual, kept = self.at(length), CARRY_OVER if AUTHOR in one_work else 1
        return max(kept * (score - usual.different.mean()) / usual.lead, 0) if usual.lead > 0 else 1


def _rung(trials: Trials, one_work: Collection[int]) -> tuple[float, Floats, Floats]:
    same, others = trials.where(trials.is_same), trials.where(~trials.is_same)
    weights = _evenly(others.writers * 2 + others.of_author)
    different = even_sample(others.scores, weights)
    within_work = np.isin(same.writers, list(one_work))
    weights = _same_author_weights(same, within_work)
    usual = np.bincount(same.writers, same.scores * _evenly(same.writers))[same.writers]
    scores = same.scores - within_work * (1 - CARRY_OVER) * (usual - different.mean())
    return (
        float(np.average(np.log(np.maximum(same.lengths, 1)), weights=weights)),
        even_sample(scores, weights),
        different,
    )


def _same_author_weights(same: Trials, within_work: NDArray[np.bool_]) -> Floats:
    """A writer who has less text than the question has is a poorer rehearsal of it."""
    weights = _evenly(same.writers) * np.sqrt(same.known_lengths) * np.sqrt(same.lengths + 1)
    weights[within_work] *= _ONE_WORK_WEIGHT
    if (own := (same.writers == AUTHOR) & ~within_work).any():
        weights[own] *= 1 + _AUTHOR_WEIGHT * weights.sum() / weights[own].sum()
    return weights


def _evenly(groups: Ints) -> Floats:
    """Weights by which every group counts the same."""
    return 1 / np.bincount(groups)[groups]


def supported_ratio(writers: float) -> float:
    """The pairs of writers, the author among them: a rarer mistake could not have been seen."""
    return max(writers * (writers + 1) / 2, 1)


def bounded(log10_ratio: float, bound: float) -> float:
    """The ratio if, once in `bound` times, a text may score as the other kind does."""
    ratio = 10 ** min(max(log10_ratio, -12), 12)
    return log10((ratio + 1 / bound) / (1 + ratio / bound))
