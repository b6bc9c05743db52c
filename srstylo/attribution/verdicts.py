"""From scores to answers: an author, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints
from srstylo.errors import SrstyloError
from srstylo.messages import tr

# What stands in place of an author's number when there is no author to name.
NO_EVIDENCE, TIE, OUTSIDER, UNLIKE = -1, -2, -3, -4
REASONS = {
    NO_EVIDENCE: tr("no evidence"),
    TIE: "tie",
    OUTSIDER: "outsider",
    UNLIKE: tr("unlike the known texts"),
}

# Sums of the same terms in another order differ by about this share.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Scores:
    """What a method makes of some texts: a row for each text, a column for each author.

    A row of NaN means that the text gave no evidence. An open-set method either marks the
    `outsiders`, or gives the `threshold` that the highest score must reach. `outsider_rates` says
    how often an outsider would score as high, and `weak` where that is too often. `mismatches`
    says what a text is, if it is not prose like the known texts. A method that scores a long
    text in `parts` may pass on their z, which spares a second look for a change of hands.
    """

    values: Floats
    lowest_wins: bool = False
    probabilities: Floats | None = None
    outsiders: NDArray[np.bool_] | None = None
    threshold: float | Floats | None = None
    outsider_rates: Floats | None = None
    weak: NDArray[np.bool_] | None = None
    mismatches: Sequence[str | None] | None = None
    parts: Sequence[Floats] | None = None

    def merits(self) -> Floats:
        """The scores, turned so that the highest wins."""
        return -self.values if self.lowest_wins else self.values

    def choices(self) -> Ints:
        """The winner along the last axis, or NO_EVIDENCE, TIE or OUTSIDER."""
        merits = self.merits()
        best = merits.max(axis=-1, keepdims=True)
        leaders = merits >= best - _ROUNDING * np.abs(best)
        choices = np.where(leaders.sum(axis=-1) == 1, leaders.argmax(axis=-1), TIE)
        if self.outsiders is not None:
            choices[self.outsiders] = OUTSIDER
        if self.threshold is not None:
            choices[best[..., 0] < self.threshold] = OUTSIDER
        choices[np.isnan(best[..., 0])] = NO_EVIDENCE
        if self.mismatches is not None:
            choices[[bool(one) for one in self.mismatches]] = UNLIKE
        return choices

    def verdicts(self, ids: list[str], authors: list[str]) -> list["Verdict"]:
        if self.values.shape != (len(ids), len(authors)):
            raise SrstyloError("the method or measure must give one score for each text and author")
        rankings = (-self.merits()).argsort(kind="stable").tolist()
        thresholds = np.broadcast_to(np.array(self.threshold, object), len(ids))
        verdicts = []
        for at, choice in enumerate(self.choices().tolist()):
            values = self.values[at].tolist()
            ranking = [] if any(map(isnan, values)) else rankings[at]
            figures: dict[str, Any] = {"parts": self.parts[at] if self.parts else None}
            if choice == UNLIKE and self.mismatches:
                figures["seems"] = self.mismatches[at]
            elif ranking:
                figures["threshold"] = thresholds[at] and float(thresholds[at])
                if self.probabilities is not None:
                    figures["probability"] = float(self.probabilities[at, ranking[0]])
                if self.outsider_rates is not None and self.weak is not None:
                    figures |= {
                        "outsider_rate": float(self.outsider_rates[at]),
                        "weak": bool(self.weak[at]),
                    }
            author = authors[choice] if choice >= 0 else None
            scores = {authors[rank]: values[rank] for rank in ranking}
            verdicts.append(
                Verdict(
                    ids[at],
                    author,
                    scores,
                    REASONS.get(choice),
                    lowest_wins=self.lowest_wins,
                    **figures,
                )
            )
        return verdicts


@dataclass(frozen=True)
class Verdict:
    """The answer for one text. `scores` runs from the closest author to the farthest.

    `outsider_rate` is how often an outsider would score as high, and the answer is `weak` where
    that is often. `seems` says what a text is that is unlike the known texts.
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
    seems: str | None = None
    parts: Floats | None = field(default=None, repr=False, compare=False)

    @property
    def answer(self) -> str:
        if self.author is not None:
            return self.author
        return (
            tr("(none of them)")
            if self.reason == REASONS[OUTSIDER]
            else tr("({reason})", reason=self.reason)
        )

    def to_dict(self) -> dict[str, Any]:
        optional = {
            "reason": self.reason,
            "seems": self.seems,
            "probability": self.probability,
            "outsider_rate": self.outsider_rate,
            "weak": self.weak,
            "threshold": self.threshold,
            "diacritics_folded": self.folded or None,
        }
        present = {key: value for key, value in optional.items() if value is not None}
        return {"id": self.id, "author": self.author, **present, "scores": self.scores}


FOLDED = tr("compared with diacritics folded on both sides, because some text had lost them")
