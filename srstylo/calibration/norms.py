"""What other writers' texts score for each candidate, at any length."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.calibration.trials import Trials


def at_lengths(table: Floats, log_lengths: Floats, lengths: Ints) -> Floats:
    """A row for each length, from a table with one for each length of probe."""
    places = np.interp(np.log(np.maximum(lengths, 1)), log_lengths, np.arange(len(table)))
    below = places.astype(int)
    above, share = np.minimum(below + 1, len(table) - 1), places - below
    return (table[below].T * (1 - share) + table[above].T * share).T


class Norms(NamedTuple):
    """Their mean and their deviation: a row for each length, a column for each writer."""

    log_lengths: Floats
    centres: Floats
    deviations: Floats

    @classmethod
    def learn(cls, bins: Sequence[Trials], scores: Sequence[Floats]) -> Self:
        centres, deviations = map(np.array, zip(*map(_moments, bins, scores), strict=True))
        # A writer's deviation is steadier when half of it is taken from all lengths together.
        relative = np.log(deviations) - np.log(deviations).mean(axis=1, keepdims=True)
        deviations *= np.exp((relative.mean(axis=0) - relative) / 2)
        log_lengths = np.array([np.log(np.maximum(one.lengths, 1)).mean() for one in bins])
        return cls(log_lengths, centres, deviations)

    @property
    def longest(self) -> int:
        """The length past which nothing was measured."""
        return round(np.exp(self.log_lengths[-1]))

    def first(self, writers: int) -> Self:
        return type(self)(self.log_lengths, self.centres[:, :writers], self.deviations[:, :writers])

    def z(self, scores: Floats, lengths: Ints) -> Floats:
        """How many deviations each score stands above what other writers score for that one."""
        centres, deviations = (at_lengths(one, self.log_lengths, lengths) for one in self[1:])
        return (scores - centres) / deviations

    def in_deviations(self, scores: Floats, lengths: Ints) -> Floats:
        """The scores on about the scale of z, but in their own order."""
        return scores / at_lengths(self.deviations.mean(axis=1), self.log_lengths, lengths)[:, None]


def _moments(trials: Trials, scores: Floats) -> tuple[Floats, Floats]:
    shares = ~trials.is_own * trials.weights[:, None] + 1e-12
    shares /= shares.sum(axis=0)
    centres = (shares * scores).sum(axis=0)
    variances = (shares * (scores - centres) ** 2).sum(axis=0)
    # With a handful of probes, one more is imagined that is as far off as any score is.
    floor = scores.var() * (shares**2).sum(axis=0) ** 2
    return centres, np.sqrt(variances + floor) + 1e-9
