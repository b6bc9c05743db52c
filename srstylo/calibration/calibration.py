"""From the trials to probabilities, outsider rates and likelihood ratios.

docs/calibration.md follows this file step by step.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.arrays import Bools, Floats, Ints
from srstylo.calibration.constants import CONSTANTS, Constants
from srstylo.calibration.curves import Curve, Points
from srstylo.calibration.genre import weakening
from srstylo.calibration.norms import Norms, at_lengths
from srstylo.calibration.softmax import fit_softmax, softmax
from srstylo.calibration.trials import Trials

OUTSIDER_RATE, LOWEST_RATE = 0.2, 0.001
# A new writer outscores all of n others once in n + 1 times, so fewer cannot show the usual rate.
FEWEST_WRITERS = round(1 / OUTSIDER_RATE) - 1

# From a method's scores at some lengths to the figures by which it ranks the candidates.
Ranking = Callable[[Norms, Floats, Ints], Floats]


class Likeness(NamedTuple):
    """A row for each text, and a column for each candidate.

    `z` is that of the method's score, `subject` that of the subject, and `merits` rank the
    candidates. `lengths` are those at which the texts were scored: a long text's windows'.
    `characters` are those of all its windows.
    """

    z: Floats
    subject: Floats
    merits: Floats
    lengths: Ints
    characters: Ints

    def means(self, counts: Ints) -> Self:
        """That of texts, from that of so many windows of each."""
        z, subject, merits, lengths, characters = (
            np.add.reduceat(column, counts.cumsum() - counts) for column in self
        )
        each = counts[:, None]
        return type(self)(z / each, subject / each, merits / each, lengths // counts, characters)

    def of(self, candidates: Ints) -> tuple[Floats, Floats]:
        """The z and the subject of each text for one candidate."""
        cells = np.arange(len(candidates)), candidates
        return self.z[cells], self.subject[cells]


class Curves(NamedTuple):
    """Each sets writers' own texts against outsiders', for one question."""

    style: Curve  # against one candidate, on the same subject
    subject: Curve  # against one candidate, by the subject alone
    closest: Curve  # against the closest candidate, on the same subject
    closest_of_any: Curve  # against the closest candidate, on any subject

    def lead_of_closest(self, z: Floats, subject: Floats) -> Floats:
        """The lesser lead, for an outsider who can match this candidate can match the closest."""
        return np.minimum(self.closest.lead(z, subject), self.style.lead(z, subject))

    def z_of_closest(self, lead: float, subject: Floats) -> Floats:
        return np.maximum(self.closest.z_with(lead, subject), self.style.z_with(lead, subject))


class Writers(NamedTuple):
    """The `candidates`, and all the people whose texts the trials have.

    `remoteness` is the candidates' distance from the background, whose middling writer has 1.
    """

    candidates: int
    people: float
    remoteness: float = 0

    def widening(self, constants: Constants) -> float:
        """Remote candidates have peers whom the background lacks, and who would stray further."""
        excess = weakening(self.remoteness, constants.usual_remoteness) - 1
        return 1 + excess * (1 - self.candidates / self.people)


class Calibration(NamedTuple):
    """All that the trials of so many `writers` show. The arrays have a row for each length."""

    writers: float
    norms: Norms
    subject_norms: Norms
    curves: Curves
    softmax: Floats

    @classmethod
    def learn(
        cls,
        trials: Trials,
        writers: Writers,
        ranking: Ranking,
        constants: Constants = CONSTANTS,
    ) -> Self:
        candidates = writers.candidates
        shares = constants.carry_over, constants.subject_carry_over
        bins = [one.in_another_work(*shares) for one in trials.by_length()]
        strangers = Norms.learn(bins, [_as_strangers(one, writers) for one in bins])
        norms = Norms.learn(bins, [one.as_new_work for one in bins])
        norms = norms._replace(centres=strangers.centres)
        subject_norms = Norms.learn(bins, [one.subject for one in bins])
        by_bin = [_curves(one, norms, subject_norms, candidates, ranking) for one in bins]
        curves = (
            Curve(*map(np.array, zip(*own, strict=True))) for own in zip(*by_bin, strict=True)
        )
        norms, subject_norms = norms.first(candidates), subject_norms.first(candidates)
        fitted = Curves(*curves)
        widened = Curves(
            *(one._replace(spread=one.spread * writers.widening(constants)) for one in fitted)
        )._replace(subject=fitted.subject)  # which is meant to count genre and all
        settings = np.array([_softmax(one, norms, ranking) for one in bins])
        return cls(writers.people, norms, subject_norms, widened, settings)

    def state(self) -> dict[str, Any]:
        return {"calibration": self._asdict()}

    @classmethod
    def of(cls, method_state: dict[str, Any]) -> Self:
        state = method_state["calibration"]
        return cls(
            state["writers"],
            Norms(*state["norms"]),
            Norms(*state["subject_norms"]),
            Curves(*(Curve(*one) for one in state["curves"])),
            state["softmax"],
        )

    def likeness(
        self, scores: Floats, subject: Floats, lengths: Ints, ranking: Ranking
    ) -> Likeness:
        z, merits = self.norms.z(scores, lengths), ranking(self.norms, scores, lengths)
        return Likeness(z, self.subject_norms.z(subject, lengths), merits, lengths, lengths)

    def at(self, lengths: Ints) -> Curves:
        """The curves for texts of these lengths."""
        logs = self.norms.log_lengths
        return Curves(*(Curve(*(at_lengths(f, logs, lengths) for f in one)) for one in self.curves))

    def probabilities(self, likeness: Likeness) -> Floats:
        """Of each candidate, given that the author is one of them."""
        sharpness, doubts = at_lengths(self.softmax, self.norms.log_lengths, likeness.lengths).T
        # The mean of several windows is steadier than one.
        sharpness *= np.sqrt(likeness.characters / np.maximum(likeness.lengths, 1))
        return softmax(sharpness[:, None] * likeness.merits, doubts)

    def is_measured(self, lengths: Ints) -> Bools:
        """Whether texts are long enough. Far below the shortest probe, nothing is known."""
        return 2 * lengths >= np.exp(self.norms.log_lengths[0])

    @property
    def candidates(self) -> int:
        return self.norms.centres.shape[1]

    @property
    def knows_outsiders(self) -> bool:
        return self.writers >= FEWEST_WRITERS

    def outsider_rates(self, leads: Floats) -> Floats:
        """How often one more writer has such a lead, as Student's t foretells from these."""
        from scipy.special import stdtr  # slow to import

        return stdtr(self.writers - 1, -leads / sqrt(1 + 1 / self.writers)).clip(LOWEST_RATE)

    def lead_needed(self, outsider_rate: float) -> float:
        from scipy.special import stdtrit

        return float(-stdtrit(self.writers - 1, outsider_rate) * sqrt(1 + 1 / self.writers))

    @property
    def bound(self) -> float:
        """The largest ratio: among these pairs of writers, a rarer mistake could not be seen."""
        return max(self.writers * (self.writers - 1) / 2, 1)

    def log10_ratios(self, likeness: Likeness, candidates: Ints) -> tuple[Floats, Floats]:
        """For a candidate against another writer on the subject, and what the subject adds."""
        (z, subject), curves = likeness.of(candidates), self.at(likeness.lengths)
        style = curves.style.log10_ratio(curves.style.lead(z, subject))
        added = curves.subject.log10_ratio(curves.subject.lead(subject))
        return style, added

    def bounded(self, log10_ratios: Floats) -> Floats:
        """The ratios if, once in `bound` times, a text may score as the other kind does."""
        ratios = 10 ** np.clip(log10_ratios, -12, 12)
        return np.log10((ratios + 1 / self.bound) / (1 + ratios / self.bound))


def _as_strangers(trials: Trials, writers: Writers) -> Floats:
    """Scores that are centred as new texts' are. A writer of one work stands in as an outsider."""
    stands_in = trials.one_work[:, None] & (writers.people >= FEWEST_WRITERS)
    return np.where(stands_in, trials.as_outsider, trials.as_new_work)


def _curves(
    trials: Trials,
    norms: Norms,
    subject_norms: Norms,
    candidates: int,
    ranking: Ranking,
) -> Curves:
    is_own, lengths, unseen = trials.is_own, trials.lengths, trials.unseen
    z = norms.z(np.where(is_own, trials.as_new_work, trials.as_outsider), lengths)
    subject = subject_norms.z(trials.subject, lengths)
    weights = np.where(is_own, trials.own_weights[:, None], trials.weights[:, None])
    is_candidate = np.arange(z.shape[1]) < candidates
    others = ~is_own & is_candidate
    merits = np.where(others, ranking(norms, trials.as_outsider, lengths), -np.inf)
    is_closest = others & (merits.argmax(axis=1)[:, None] == np.arange(z.shape[1]))
    own, outsiders, inside, closest = (
        Points(z[cells], subject[cells], weights[cells])
        for cells in (is_own, ~is_own, is_own & is_candidate, is_closest)
    )
    by_subject = Curve.fit(own.of_subject_alone(), outsiders.of_subject_alone(), unseen)
    # An outsider counts as a rival as far as the subject alone would take them for the writer.
    odds = 10 ** by_subject.log10_ratio(by_subject.lead(outsiders.subject)).clip(-6, 6)
    rivals = outsiders._replace(weights=outsiders.weights * odds / (1 + odds))
    return Curves(
        Curve.fit(own, rivals, unseen),
        by_subject,
        Curve.fit(inside, closest, unseen),
        Curve.fit(inside.of_any_subject(), closest.of_any_subject(), unseen),
    )


def _softmax(trials: Trials, norms: Norms, ranking: Ranking) -> Floats:
    candidates = norms.centres.shape[1]
    inside = trials.where(trials.writers < candidates)
    merits = ranking(norms, inside.as_new_work[:, :candidates], inside.lengths)
    return fit_softmax(merits, inside.is_own[:, :candidates], inside.own_weights, inside.unseen)
