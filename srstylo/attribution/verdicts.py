"""From scores to answers: an author, or the reason why there is none."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from srstylo.attribution.known import Prepared
from srstylo.errors import listed
from srstylo.features.keys import Ints
from srstylo.tables import Result, Table

if TYPE_CHECKING:
    from srstylo.attribution.base import Attributor

Floats = NDArray[np.floating[Any]]

# What stands in place of an author's number when there is no author to name.
NO_EVIDENCE, TIE, OUTSIDER = -1, -2, -3
REASONS = {NO_EVIDENCE: "no evidence", TIE: "tie", OUTSIDER: "outsider"}

# Sums of the same terms in another order differ by about this share.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Scores:
    """What a method makes of some texts: a row for each text, a column for each author.

    A row of NaN means that the text gave no evidence. `outsiders` marks the texts that an
    open-set method refuses.
    """

    values: Floats
    lowest_wins: bool = False
    probabilities: Floats | None = None
    outsiders: NDArray[np.bool_] | None = None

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
        choices[np.isnan(best[..., 0])] = NO_EVIDENCE
        return choices

    def verdicts(self, ids: list[str], authors: list[str], folded: bool) -> list["Verdict"]:
        rankings = (-self.merits()).argsort(kind="stable").tolist()
        verdicts = []
        for at, choice in enumerate(self.choices().tolist()):
            ranking = [] if choice == NO_EVIDENCE else rankings[at]
            values = self.values[at].tolist()
            probability = None
            if ranking and self.probabilities is not None:
                probability = float(self.probabilities[at, ranking[0]])
            author = authors[choice] if choice >= 0 else None
            scores = {authors[rank]: values[rank] for rank in ranking}
            verdicts.append(
                Verdict(ids[at], author, scores, REASONS.get(choice), probability, folded)
            )
        return verdicts


@dataclass(frozen=True)
class Verdict:
    """The answer for one text. `scores` runs from the closest author to the farthest."""

    id: str
    author: str | None
    scores: dict[str, float]
    reason: str | None = None
    probability: float | None = None
    folded: bool = False

    @property
    def answer(self) -> str:
        if self.author is not None:
            return self.author
        return "(none of them)" if self.reason == REASONS[OUTSIDER] else f"({self.reason})"

    def to_dict(self) -> dict[str, Any]:
        optional = {
            "reason": self.reason,
            "probability": self.probability,
            "diacritics_folded": self.folded or None,
        }
        present = {key: value for key, value in optional.items() if value is not None}
        return {"id": self.id, "author": self.author, **present, "scores": self.scores}


FOLDED = "compared with diacritics folded on both sides, because some text had lost them"


@dataclass(frozen=True)
class Attribution(Result):
    """Who wrote each text, in the order the texts were given."""

    results: list[Verdict]
    model: "Attributor" = field(repr=False)
    texts: list[Prepared] = field(repr=False)
    lowest_wins: bool = False
    signature: str = ""

    def to_dict(self) -> dict[str, Any]:
        results = [verdict.to_dict() for verdict in self.results]
        if hasattr(self.model, "predict_proba"):
            results = [result | {"probability": result.get("probability")} for result in results]
        return {"signature": self.signature, "results": results}

    def tables(self) -> list[Table]:
        columns = ["Text", "Author", "Probability", "Closest", "Score", "Runner-up", "Its score"]
        rows = [*map(_row, self.results)]
        shown = {
            "Probability": any(verdict.probability is not None for verdict in self.results),
            "Closest": any(verdict.reason and verdict.scores for verdict in self.results),
        }
        kept = [at for at, column in enumerate(columns) if shown.get(column, True)]
        caption = f"The {'lowest' if self.lowest_wins else 'highest'} score wins."
        if folded := [verdict.id for verdict in self.results if verdict.folded]:
            which = "All were" if len(folded) == len(rows) else f"{listed(folded)}:"
            caption += f" {which} {FOLDED}."
        return [
            Table(
                "Who wrote it",
                [columns[at] for at in kept],
                [[row[at] for at in kept] for row in rows],
                {"Probability": ".1%"},
                caption,
            )
        ]


def _row(verdict: Verdict) -> list[Any]:
    first, second, *_ = *verdict.scores.items(), (None, None), (None, None)
    probability = verdict.probability if verdict.reason is None else None
    return [verdict.id, verdict.answer, probability, *first, *second]
