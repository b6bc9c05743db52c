"""From a method's scores to probabilities, and to how often an outsider would score as high.

All is learnt from the user's own texts, scored while their work or their writer was left out, at
several lengths. `python -m benchmarks constants` weighs the constants that remain.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints
from srstylo.attribution.logistic import even_sample, fit_log_odds, quantiles
from srstylo.attribution.softmax import fit_softmax, softmax

# Among this many writers or fewer, leaving one out changes the task too much to show an outsider.
FEW_WRITERS = 3


class Constants(NamedTuple):
    """What no corpus can show of itself."""

    # How much of a writer's likeness to their only known work is left in another work.
    carry_over: float = 0.47
    # And how much of their likeness to several works is left in one from another time.
    lasting: float = 0.85
    # Among few writers: how far an outsider leans to a candidate, as a share of their own lead.
    outsider_lean: float = 0.3
    # The most log-odds that one deviation is worth. Held-out texts may show no mistake at all.
    sharpest: float = 2.5
    # Few works show less than the whole variety of outsiders. Of n works, a rate is raised to
    # the power n / (n + caution).
    caution: float = 4.0


CONSTANTS = Constants()

# Below this, leaving a writer out makes the others look so alike that no more caution is needed.
_FEWEST_WORKS = 10

# The shares of outsiders at which their scores are kept. Past the last, the tail is exponential.
RATES = np.array([1, 0.95, 0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.14, 0.1, 0.05, 0.02])
_TAIL_FROM = 6
LOWEST_RATE = 0.001


class HeldOutScores(NamedTuple):
    """Scores of probes, highest best: a row for each probe and a column for each candidate.

    `as_new_work` is from a model that never saw the probe's work, and `as_outsider` from one that
    never saw its writer. Writers past the candidates are the background's, and `relevance` says
    how far each writer is the kind of outsider to expect, from 0 to 1.
    """

    as_new_work: Floats
    as_outsider: Floats
    writers: Ints
    works: Ints
    rungs: Ints
    lengths: Ints
    one_work: NDArray[np.bool_]
    relevance: Floats

    def rung(self, number: int) -> Self:
        return type(self)(*(column[self.rungs == number] for column in self))

    def number_of(self, groups: Ints) -> float:
        """How many writers or works there are, each counted by its relevance."""
        return float(self.relevance @ (1 / np.bincount(groups)[groups]))

    @property
    def weights(self) -> Floats:
        """Every writer counts the same, however many probes each has."""
        weights = self.relevance / np.bincount(self.writers)[self.writers]
        return weights / weights.sum()

    @property
    def is_own(self) -> NDArray[np.bool_]:
        return self.writers[:, None] == np.arange(self.as_new_work.shape[1])


class Calibration(NamedTuple):
    """Each array has a row for each length of probe, and is interpolated between them.

    A score's z is how many deviations it stands above what outsiders score for that candidate.
    `outsider_z` and `own_z` are the z that each share in `RATES` reaches: of outsiders' texts for
    their closest candidate, and of the candidates' own texts.
    """

    writers: float
    rate_power: float
    ranks_by_z: bool
    log_lengths: Floats
    centres: Floats
    deviations: Floats
    sharpness: Floats
    doubt: Floats
    outsider_z: Floats
    own_z: Floats
    insider_odds: Floats

    @classmethod
    def learn(
        cls, held_out: HeldOutScores, ranks_by_z: bool, constants: Constants = CONSTANTS
    ) -> Self:
        """With `ranks_by_z` the highest z wins, and otherwise the highest score."""
        writers = held_out.number_of(held_out.writers)
        rungs = [held_out.rung(number) for number in np.unique(held_out.rungs)]
        log_lengths = np.array([np.log(np.maximum(rung.lengths, 1)).mean() for rung in rungs])
        centres, deviations = map(
            np.array, zip(*(_norm(rung, writers) for rung in rungs), strict=True)
        )
        # A candidate's deviation is steadier when half of it is taken from all lengths together.
        relative = np.log(deviations) - np.log(deviations).mean(axis=1, keepdims=True)
        deviations *= np.exp((relative.mean(axis=0) - relative) / 2)
        works = max(held_out.number_of(held_out.works), _FEWEST_WORKS)
        power, blank = works / (works + constants.caution), np.zeros(0)
        scale = cls(writers, power, ranks_by_z, log_lengths, centres, deviations, *[blank] * 5)
        parts = zip(*(scale._fit_rung(rung, constants) for rung in rungs), strict=True)
        return cls(*scale[:6], *map(np.array, parts))

    @property
    def longest(self) -> int:
        """The length past which nothing was measured."""
        return round(np.exp(self.log_lengths[-1]))

    def z(self, scores: Floats, lengths: Ints) -> Floats:
        return (scores - self._at(lengths, self.centres)) / self._at(lengths, self.deviations)

    def merits(self, scores: Floats, lengths: Ints) -> Floats:
        """The scores in deviations, in the method's own order."""
        if self.ranks_by_z:
            return self.z(scores, lengths)
        return scores / self._at(lengths, self.deviations).mean(axis=1, keepdims=True)

    def winners_z(self, scores: Floats, lengths: Ints) -> Floats:
        winners = np.nan_to_num(self.merits(scores, lengths), nan=-np.inf).argmax(axis=1)
        return self.z(scores, lengths)[np.arange(len(scores)), winners]

    def probabilities(self, merits: Floats, lengths: Ints) -> Floats:
        """Of each candidate, given that the author is one of them."""
        shorter = np.sqrt(np.minimum(lengths / np.exp(self.log_lengths[0]), 1))
        sharpness = shorter * self._at(lengths, self.sharpness)
        return softmax(merits * sharpness[:, None], self._at(lengths, self.doubt)[:, None])

    def outsider_rates(self, z: Floats, lengths: Ints) -> Floats:
        """How often an outsider's text of each length gives some candidate this z or more."""
        log_rates = [
            np.interp(one, *self._tail(levels))
            for one, levels in zip(z, self._at(lengths, self.outsider_z), strict=True)
        ]
        return np.exp(log_rates)

    def thresholds(self, rate: float, lengths: Ints) -> Floats:
        """The z that this share of outsiders reaches, at each length."""
        curves = map(self._tail, self._at(lengths, self.outsider_z))
        return np.array([np.interp(-np.log(rate), -logs, levels) for levels, logs in curves])

    def insider_probabilities(self, z: Floats, lengths: Ints) -> Floats:
        """That the author is a candidate at all, if that was as likely as not beforehand."""
        slopes, intercepts = self._at(lengths, self.insider_odds).T
        return softmax(np.column_stack([slopes * z + intercepts, 0 * z]))[:, 0]

    def _tail(self, levels: Floats) -> tuple[Floats, Floats]:
        logs = np.log(RATES) * self.rate_power
        slope = (levels[-1] - levels[_TAIL_FROM]) / (logs[-1] - logs[_TAIL_FROM])
        end = np.log(LOWEST_RATE)
        return np.append(levels, levels[-1] + slope * (end - logs[-1])), np.append(logs, end)

    def _at(self, lengths: Ints, table: Floats) -> Floats:
        places = np.interp(np.log(np.maximum(lengths, 1)), self.log_lengths, np.arange(len(table)))
        below = places.astype(int)
        above, share = np.minimum(below + 1, len(table) - 1), places - below
        return (table[below].T * (1 - share) + table[above].T * share).T

    def _new_texts(self, rung: HeldOutScores, constants: Constants) -> tuple[Floats, Floats]:
        """The probes' scores as if from another work by their writer, and as if by an outsider."""
        own, inside = rung.is_own, np.asarray(rung.is_own.any(axis=1))[:, None]
        usual = _by_writer(rung.as_new_work, rung.writers)
        kept = np.where(rung.one_work, constants.carry_over, constants.lasting)[:, None]
        if self.writers > FEW_WRITERS + 0.5:
            outsiders = np.where(own, np.nan, rung.as_outsider)
            unknown = np.where(own, self._at(rung.lengths, self.centres), rung.as_outsider)
            lean: Floats = usual - _by_writer(unknown, rung.writers)
        else:
            lean = inside * (usual - np.average(usual, 0, rung.weights * inside[:, 0]))
            leaning = np.random.default_rng(0).normal(0, constants.outsider_lean, inside.shape)
            outsiders = rung.as_new_work - (1 - kept * leaning) * lean
        return rung.as_new_work - (1 - kept) * lean, outsiders

    def _fit_rung(
        self, rung: HeldOutScores, constants: Constants
    ) -> tuple[float, float, Floats, Floats, Floats]:
        own, weights, lengths = rung.is_own, rung.weights, rung.lengths
        inside = own.any(axis=1)
        insiders, outsiders = self._new_texts(rung, constants)
        insiders = insiders[inside]
        merits = self.merits(insiders, lengths[inside])
        inside_z = self.winners_z(insiders, lengths[inside])
        outside_z = self.winners_z(outsiders, lengths)
        odds = fit_log_odds(even_sample(inside_z, weights[inside]), even_sample(outside_z, weights))
        return (
            *fit_softmax(merits, own[inside], weights[inside], constants.sharpest),
            # Rising strictly, so that a rate can be read back from a z.
            quantiles(outside_z, weights, 1 - RATES) + 1e-6 * np.arange(len(RATES)),
            quantiles(self.z(insiders, lengths[inside])[own[inside]], weights[inside], 1 - RATES),
            odds,
        )


def _norm(rung: HeldOutScores, writers: float) -> tuple[Floats, Floats]:
    """The mean and the deviation of each candidate's score on other writers' texts.

    A writer with one work has no new work to show, and stands in as an outsider; but the fewer
    the writers, the less a model without one of them is like the real one.
    """
    trust = max(1 - 2 / writers, 0) * rung.one_work[:, None]
    scores = np.where(rung.is_own, 0, trust * rung.as_outsider + (1 - trust) * rung.as_new_work)
    shares = ~rung.is_own * rung.weights[:, None] + 1e-12
    shares /= shares.sum(axis=0)
    centres = (shares * scores).sum(axis=0)
    variances = (shares * (scores - centres) ** 2).sum(axis=0)
    # With a handful of probes, one more is imagined that is as far off as any score is.
    floor = rung.as_new_work.var() * (shares**2).sum(axis=0) ** 2
    return centres, np.sqrt(variances + floor) + 1e-9


def _by_writer(scores: Floats, writers: Ints) -> Floats:
    """For each probe, the mean scores of its writer's probes."""
    sums = np.zeros((writers.max() + 1, scores.shape[1]))
    np.add.at(sums, writers, scores)
    return sums[writers] / np.bincount(writers)[writers, None]
