"""From scores to answers: an author, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import isnan
from typing import Any, Self

import numpy as np

from srstylo.arrays import Bools, Floats, Ints
from srstylo.attribution.borrowed import Borrowing
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.errors import SrstyloError
from srstylo.messages import tr

# What stands in place of an author's number when there is no author to name.
NO_EVIDENCE, TIE, OUTSIDER, UNLIKE = -1, -2, -3, -4
REASONS = {
    NO_EVIDENCE: "no evidence",
    TIE: "tie",
    OUTSIDER: "outsider",
    UNLIKE: "unlike the known texts",
}
NO_AUTHOR = {
    REASONS[NO_EVIDENCE]: tr("(no evidence)"),
    REASONS[TIE]: tr("(tie)"),
    REASONS[OUTSIDER]: tr("(none of them)"),
    REASONS[UNLIKE]: tr("(unlike the known texts)"),
}
FOLDED = tr("compared with diacritics folded on both sides, because some text had lost them")

# Sums of the same terms in another order differ by about this share.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Scores:
    """What a method makes of some texts: a row for each text, a column for each author.

    A row of NaN means that the text gave no evidence. An open-set method either marks the
    `outsiders`, or gives the `threshold` that the highest score must reach. The rest is for a
    `Verdict`'s fields of like names, with NaN where a text has none. `mismatches` says what a
    text is, if it is not prose like the known texts. A method that scores a long text in `parts`
    may pass on their likeness, which spares a second look for a change of hands.
    """

    values: Floats
    lowest_wins: bool = False
    probabilities: Floats | None = None
    outsiders: Bools | None = None
    threshold: float | Floats | None = None
    outsider_rates: Floats | None = None
    weak: Bools | None = None
    rest_on_subject: Bools | None = None
    mismatches: Sequence[str | None] | None = None
    parts: Sequence[Likeness] | None = None
    in_deviations: bool = False

    def merits(self) -> Floats:
        """The scores, turned so that the highest wins."""
        return -self.values if self.lowest_wins else self.values

    def choices(self) -> Ints:
        """The winner along the last axis, or NO_EVIDENCE, TIE, OUTSIDER or UNLIKE."""
        merits = self.merits()
        best = merits.max(axis=-1, keepdims=True)
        leaders = merits >= best - _ROUNDING * np.abs(best)
        choices = np.where(leaders.sum(axis=-1) == 1, leaders.argmax(axis=-1), TIE)
        if self.outsiders is not None:
            choices[self.outsiders] = OUTSIDER
        if self.threshold is not None:
            choices[best[..., 0] < self.threshold] = OUTSIDER
        if self.mismatches is not None:
            choices[[bool(one) for one in self.mismatches]] = UNLIKE
        choices[np.isnan(best[..., 0]) & (choices != UNLIKE)] = NO_EVIDENCE
        return choices

    def verdicts(self, ids: list[str], authors: list[str]) -> list["Verdict"]:
        if self.values.shape != (len(ids), len(authors)):
            raise SrstyloError("the method or measure must give one score for each text and author")
        rankings = (-self.merits()).argsort(kind="stable")
        closest = np.arange(len(ids)), rankings[:, 0]
        columns = {
            "threshold": self.threshold,
            "probability": None if self.probabilities is None else self.probabilities[closest],
            "outsider_rate": self.outsider_rates,
            "weak": self.weak,
            "rests_on_subject": self.rest_on_subject,
        }
        figures = {
            name: np.broadcast_to(column, len(ids)).tolist()
            for name, column in columns.items()
            if column is not None
        }
        verdicts = []
        for at, choice in enumerate(self.choices().tolist()):
            values = self.values[at].tolist()
            ranking = [] if any(map(isnan, values)) else rankings[at].tolist()
            stated = {name: own[at] for name, own in figures.items() if not isnan(own[at])}
            verdicts.append(
                Verdict(
                    ids[at],
                    authors[choice] if choice >= 0 else None,
                    {authors[rank]: values[rank] for rank in ranking},
                    REASONS.get(choice),
                    lowest_wins=self.lowest_wins,
                    seems=self.mismatches[at] if self.mismatches else None,
                    parts=self.parts[at] if self.parts else None,
                    **(stated if ranking and choice != UNLIKE else {}),
                )
            )
        return verdicts


def judged(
    scores: Scores, likeness: Likeness, calibration: Calibration, rate: float, open_set: bool
) -> Scores:
    """The scores with their probabilities, and weak where over `rate` of outsiders reach them."""
    ranks = np.nan_to_num(scores.merits()).argsort(kind="stable")
    (z, subject), curves = likeness.of(ranks[:, -1]), calibration.at(likeness.lengths)
    unmeasured = np.where(calibration.is_measured(likeness.lengths), 0, np.nan)
    # A long text's windows may rank the candidates otherwise than the whole, which decides.
    chances = np.sort(calibration.probabilities(likeness))
    probabilities = np.take_along_axis(chances, ranks.argsort(), 1) + unmeasured[:, None]
    weak = np.ones(len(z), bool)
    # A published method's own threshold decides its open set, for the texts that it gives one.
    has_no_rule = True if scores.threshold is None else np.isnan(scores.threshold)
    if calibration.knows_outsiders:
        lead = curves.lead_of_closest(z, subject) + unmeasured
        rates = calibration.outsider_rates(lead)
        weak = ~(rates <= rate)
        of_any = calibration.outsider_rates(curves.closest_of_any.lead(z) + unmeasured)
        scores = replace(scores, outsider_rates=rates, rest_on_subject=weak & (of_any <= rate))
        if open_set:
            probabilities /= 1 + 10 ** -curves.closest.log10_ratio(lead)[:, None].clip(-12)
        if open_set and scores.in_deviations:
            needed = curves.z_of_closest(calibration.lead_needed(rate), subject)
            scores = replace(scores, threshold=needed)
    outsiders = weak & open_set & has_no_rule
    return replace(scores, probabilities=probabilities, weak=weak, outsiders=outsiders)


@dataclass(frozen=True)
class Verdict:
    """The answer for one text. `scores` runs from the closest author to the farthest.

    `outsider_rate` is how often an outsider who writes on the text's subject would score as high,
    and the answer is `weak` where that is often or cannot be told. It `rests_on_subject` if other
    outsiders would seldom do so. `seems` says what a text is that is unlike the known texts.
    `borrowed` has the passages that were left out, since a known or background text has them.
    """

    id: str
    author: str | None
    scores: dict[str, float]
    reason: str | None = None
    probability: float | None = None
    folded: bool = False
    threshold: float | None = None
    lowest_wins: bool = False
    outsider_rate: float | None = None
    weak: bool | None = None
    rests_on_subject: bool | None = None
    seems: str | None = None
    borrowed: Sequence[Borrowing] = ()
    is_copy: bool = False
    parts: Likeness | None = field(default=None, repr=False, compare=False)

    @property
    def answer(self) -> str:
        return NO_AUTHOR[str(self.reason)] if self.author is None else self.author

    @property
    def is_only_closer(self) -> bool:
        """Whether the writers were too few to tell anything but which is closer."""
        return self.probability is not None and self.weak is True and self.outsider_rate is None

    def without_outsiders(self) -> Self:
        """The verdict on a question whose candidates are all that there are."""
        return replace(self, outsider_rate=None, weak=None, rests_on_subject=None)

    def as_copy(self) -> Self:
        """The verdict on a text that is all borrowed, whose likeness therefore proves nothing."""
        return replace(self.without_outsiders(), is_copy=True, weak=True, probability=None)

    def to_dict(self) -> dict[str, Any]:
        optional = {
            "reason": self.reason,
            "seems": self.seems,
            "probability": self.probability,
            "outsider_rate": self.outsider_rate,
            "weak": self.weak,
            "rests_on_subject": self.rests_on_subject,
            "threshold": self.threshold,
            "diacritics_folded": self.folded or None,
            "borrowed": [one.to_dict() for one in self.borrowed] or None,
            "is_copy": self.is_copy or None,
        }
        present = {key: value for key, value in optional.items() if value is not None}
        return {"id": self.id, "author": self.author, **present, "scores": self.scores}
