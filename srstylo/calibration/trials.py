"""The table of held-out trials, from which everything else is learnt."""

from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.arrays import Bools, Floats, Ints


class Trials(NamedTuple):
    """A row for each probe, a stretch of known text, and a column for each writer who was learnt.

    `as_new_work` has the method's scores from a model that never saw the probe's work, and
    `as_outsider` from one that never saw its writer. `subject` has the likeness in subject alone.
    Candidates come first among the writers. The background's may have rows but no columns.
    """

    as_new_work: Floats
    as_outsider: Floats
    subject: Floats
    writers: Ints
    units: Ints
    length_bins: Ints
    lengths: Ints
    one_work: Bools  # the writer has no other work, so only a part of the one was left out
    known_lengths: Floats  # of all the writer's text

    def where(self, chosen: Bools) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)

    def by_length(self) -> list[Self]:
        return [self.where(self.length_bins == one) for one in np.unique(self.length_bins)]

    @property
    def is_own(self) -> Bools:
        return self.writers[:, None] == np.arange(self.as_new_work.shape[1])

    @property
    def weights(self) -> Floats:
        """As an outsider every writer counts the same, however many probes each has."""
        return 1 / np.bincount(self.writers)[self.writers]

    @property
    def own_weights(self) -> Floats:
        """As a known writer each counts by their amount of text, for more of it shows more."""
        return self.weights * self.known_lengths

    @property
    def unseen(self) -> float:
        """How often what never happened in these trials may still happen: Laplace's rule."""
        return 1 / (len(np.unique(self.units)) + 2)

    def in_another_work(self, carry_over: float, subject_carry_over: float) -> Self:
        """Trials of one length, with only a share left of a writer's lead within one work."""
        own, weights = self.is_own, self.weights

        def carried(scores: Floats, share: float) -> Floats:
            usual = np.average(scores, 0, ~own * weights[:, None] + 1e-12)
            leads = np.bincount(self.writers, weights * ((scores - usual) * own).sum(axis=1))
            return scores - own * ((1 - share) * self.one_work * leads[self.writers])[:, None]

        return self._replace(
            as_new_work=carried(self.as_new_work, carry_over),
            subject=carried(self.subject, subject_carry_over),
        )
