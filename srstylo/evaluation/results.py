"""What an evaluation found, as tables and JSON."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from srstylo.attribution.verdicts import NO_EVIDENCE, OUTSIDER, REASONS, TIE, UNLIKE, Verdict
from srstylo.evaluation.metrics import Predictions, calibration_error
from srstylo.evaluation.statistics import SIGNIFICANCE_LEVEL, Hits, holm
from srstylo.tables import Ours, Result, Table, Verbatim, said

# Past this many authors a confusion matrix is unreadable, and a list of its cells is shown.
_WIDEST_MATRIX = 12
_MAJORITY = 0.55
_UNANSWERED = [("Ties", TIE), ("No evidence", NO_EVIDENCE), ("Unlike the known texts", UNLIKE)]
_COMMONEST_CONFUSIONS = 20
# In the order that the reasons' negative numbers index a list from its end.
_NO_AUTHOR = [
    Ours("(none of them)" if code == OUTSIDER else f"({REASONS[code]})") for code in sorted(REASONS)
]


@dataclass(frozen=True)
class Evaluation(Result):
    """One method's answers on the tested texts, and the figures that follow from them.

    `flattered` marks the texts whose work was also trained on. Where a field stands in for the
    author, the works are `by_real_authors`: all that one person wrote.
    """

    method: str
    authors: list[str]
    results: list[Verdict]
    true_authors: list[str]
    predictions: Predictions
    left_out: list[str]
    notes: list[str]
    signature: str = ""
    flattered: Hits = field(default_factory=lambda: np.zeros(0, bool))
    by_real_authors: bool = False

    @property
    def accuracy(self) -> float:
        return self.predictions.accuracy

    @property
    def paper_accuracy(self) -> float:
        return self.predictions.paper_accuracy

    @property
    def macro_f1(self) -> float:
        return self.predictions.macro_f1

    @property
    def calibration_error(self) -> float | None:
        """How far the stated probabilities are from the shares right, where an author is named."""
        named = [at for at, one in enumerate(self.results) if one.author and one.probability]
        if not named:
            return None
        probabilities = np.array([self.results[at].probability for at in named])
        return calibration_error(probabilities, self.predictions.hits[named])

    @property
    def weak(self) -> Hits:
        """Which answers name an author, but with a score that outsiders often reach."""
        return np.array([bool(one.author and one.weak) for one in self.results], bool)

    def open_set(self) -> dict[str, int]:
        """The two kinds of open-set error, and what they are out of."""
        outsider, refused = self.predictions.truth == OUTSIDER, self.predictions.choices == OUTSIDER
        counts = {
            "outsiders": outsider,
            "outsiders_refused": outsider & refused,
            "outsiders_named": outsider & (self.predictions.choices >= 0),
            "insiders": ~outsider,
            "insiders_right": ~outsider & self.predictions.hits,
            "insiders_refused": ~outsider & refused,
        }
        return {name: int(flags.sum()) for name, flags in counts.items()}

    def confusion(self) -> Table:
        """A row for each true author and a column for each answer."""
        names = [*map(Verbatim, self.authors), *_NO_AUTHOR]
        matrix = np.zeros((len(names), len(names)), int)
        np.add.at(matrix, (self.predictions.truth, self.predictions.choices), 1)
        columns = [at for at in range(len(names)) if at < len(self.authors) or matrix[:, at].any()]
        return Table(
            "Confusion matrix: true authors in rows, answers in columns",
            ["Author", *(names[at] for at in columns)],
            [
                [names[at], *matrix[at, columns].tolist()]
                for at in np.flatnonzero(matrix.any(axis=1))
            ],
        )

    def per_author(self) -> Table:
        written, given, right = (count.tolist() for count in self.predictions.counts)
        f1 = self.predictions.f1.tolist()
        precision = [hits / n if n else None for hits, n in zip(right, given, strict=True)]
        rows = [
            [name, written[at], right[at], right[at] / written[at], precision[at], f1[at]]
            for at, name in enumerate([*self.authors, *_NO_AUTHOR])
            if written[at]
        ]
        columns = ["Author", "Texts", "Right", "Recall", "Precision", "F1"]
        return Table("By author", columns, rows, {"Recall": ".1%", "Precision": ".1%"})

    def tables(self) -> list[Table]:
        return [self._summary(), self.per_author(), self._readable_confusion()]

    def to_frame(self) -> Any:
        """A row for each tested text."""
        answers = zip(self.results, self.true_authors, self.predictions.hits.tolist(), strict=True)
        rows = [[one.id, author, one.author, hit, one.probability] for one, author, hit in answers]
        return Table("", ["id", "true_author", "author", "right", "probability"], rows).to_frame()

    def to_dict(self) -> dict[str, Any]:
        confusion, per_author = self.confusion(), self.per_author()
        figures = [column.lower() for column in per_author.headings[1:]]
        return {
            "signature": self.signature,
            "method": self.method,
            "documents": len(self.results),
            "works": len(self.predictions.texts_by_work),
            "flattered": int(self.flattered.sum()),
            "accuracy": self.accuracy,
            "interval": list(self.predictions.interval),
            "paper_accuracy": self.paper_accuracy,
            "macro_f1": self.macro_f1,
            "calibration_error": self.calibration_error,
            "ties": int((self.predictions.choices == TIE).sum()),
            "no_evidence": int((self.predictions.choices == NO_EVIDENCE).sum()),
            "unlike": int((self.predictions.choices == UNLIKE).sum()),
            "weak": int(self.weak.sum()),
            **self.open_set(),
            "authors": {
                name: dict(zip(figures, row, strict=True)) for name, *row in per_author.rows
            },
            "confusion": {
                name: {
                    answer: n for answer, n in zip(confusion.headings[1:], row, strict=True) if n
                }
                for name, *row in confusion.rows
            },
            "left_out": self.left_out,
            "notes": self.notes,
            "results": [
                {"true_author": author, **verdict.to_dict()}
                for author, verdict in zip(self.true_authors, self.results, strict=True)
            ],
        }

    def _summary(self) -> Table:
        predictions, counts = self.predictions, self.open_set()
        chance = 1 - 2 * (predictions.candidates - 1) / predictions.candidates**2
        rows = [
            ["Accuracy", f"{self.accuracy:.1%}", self._accuracy_detail()],
            *self._flattery(),
            *self._majority(),
            ["Paper accuracy", f"{self.paper_accuracy:.3f}", f"guessing scores {chance:.3f}"],
            ["Macro-F1", f"{self.macro_f1:.3f}", ""],
        ]
        if (error := self.calibration_error) is not None:
            rows.append(["Calibration error", f"{error:.3f}", "0 if probabilities are exact"])
        if len(weak := predictions.hits[np.flatnonzero(self.weak)]):
            rows.append(["Weak answers", f"{len(weak):,}", f"{weak.mean():.1%} of them are right"])
        for name, choice in _UNANSWERED:
            if count := (predictions.choices == choice).sum():
                rows.append([name, f"{count:,}", "counted as wrong"])
        if counts["outsiders"] or counts["insiders_refused"]:
            for name, part, whole in [
                ("Candidates' texts right", "insiders_right", "insiders"),
                ("Candidates' texts refused", "insiders_refused", "insiders"),
                ("Outsiders taken for a candidate", "outsiders_named", "outsiders"),
            ]:
                if counts[whole]:
                    share = f"{counts[part] / counts[whole]:.1%}"
                    rows.append([name, share, f"{counts[part]:,} of {counts[whole]:,} texts"])
        columns = ["Figure", "Value", ""]
        return Table(f"The {self.method} method", columns, rows, {}, said(self.notes), columns)

    def _accuracy_detail(self) -> str:
        hits, works = self.predictions.hits, len(self.predictions.texts_by_work)
        right, texts = hits.sum(), len(hits)
        low, high = self.predictions.interval
        if self.by_real_authors:
            return (
                f"{right:,} of {texts:,} texts by {works:,} authors; "
                f"95% interval {low:.1%} to {high:.1%}"
            )
        if works < texts:
            return (
                f"{right:,} of {texts:,} texts from {works:,} works; "
                f"95% interval {low:.1%} to {high:.1%}"
            )
        return f"{right:,} of {texts:,} texts; 95% interval {low:.1%} to {high:.1%}"

    def _flattery(self) -> list[list[str]]:
        """The accuracy apart for texts whose work or real author was trained on, if any was."""
        if not self.flattered.any():
            return []
        names = ["On works also trained on", "On other works"]
        if self.by_real_authors:
            names = ["On authors also trained on", "On other authors"]
        seen, new = (self.predictions.hits[it] for it in (self.flattered, ~self.flattered))
        rows = [[names[0], f"{seen.mean():.1%}", f"{len(seen):,} texts; this figure is too high"]]
        if len(new):
            rows.append([names[1], f"{new.mean():.1%}", f"{len(new):,} texts"])
        return rows

    def _majority(self) -> list[list[str]]:
        """What there is to beat, where one answer is right for most of the texts."""
        written = self.predictions.counts[0][: len(self.authors)]
        if (share := written.max() / len(self.predictions.truth)) <= _MAJORITY:
            return []
        return [
            ["Always the same answer", f"{share:.1%}", Verbatim(self.authors[written.argmax()])]
        ]

    def _readable_confusion(self) -> Table:
        matrix = self.confusion()
        answers = matrix.headings[1:]
        if len(self.authors) <= _WIDEST_MATRIX:
            number = {name: str(at) for at, name in enumerate(self.authors, 1)}
            rows = [[f"{number.get(name, '')} {name}".strip(), *row] for name, *row in matrix.rows]
            return Table(matrix.title, ["Author", *(number.get(a, a) for a in answers)], rows)
        mistakes: list[list[Any]] = [
            [name, answer, count]
            for name, *row in matrix.rows
            for answer, count in zip(answers, row, strict=True)
            if count and answer != name
        ]
        mistakes.sort(key=lambda mistake: -mistake[2])
        columns = ["Author", "Taken for", "Texts"]
        return Table("Commonest confusions", columns, mistakes[:_COMMONEST_CONFUSIONS])


@dataclass(frozen=True)
class MethodComparison(Result):
    """Several methods on the same texts, with a paired test for each two."""

    evaluations: list[Evaluation]

    def __post_init__(self) -> None:
        vars(self)["signature"] = "\n".join(one.signature for one in self.evaluations)

    def pairs(self) -> list[dict[str, Any]]:
        """McNemar's test for each two methods, with p corrected for the number of pairs."""
        pairs = list(combinations(self.evaluations, 2))
        p_values = holm([a.predictions.p_against(b.predictions) for a, b in pairs])
        return [
            {
                "first": first.method,
                "second": second.method,
                "only_first_right": int((first.predictions.hits > second.predictions.hits).sum()),
                "only_second_right": int((first.predictions.hits < second.predictions.hits).sum()),
                "p": p,
            }
            for (first, second), p in zip(pairs, p_values, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        methods = [evaluation.to_dict() for evaluation in self.evaluations]
        return {"signature": self.signature, "methods": methods, "pairs": self.pairs()}

    def tables(self) -> list[Table]:
        shares = ["Accuracy", "95% from", "to"]
        methods = Table(
            f"Methods on the same {len(self.evaluations[0].results):,} texts",
            ["Method", *shares, "Paper accuracy", "Macro-F1"],
            [
                [
                    one.method,
                    one.accuracy,
                    *one.predictions.interval,
                    one.paper_accuracy,
                    one.macro_f1,
                ]
                for one in self.evaluations
            ],
            dict.fromkeys(shares, ".1%"),
            said(self.evaluations[0].notes),
        )
        pairs = Table(
            "Paired tests",
            ["First", "Second", "Only first right", "Only second right", "p", "Difference"],
            [
                [*pair.values(), "real" if pair["p"] < SIGNIFICANCE_LEVEL else "may be noise"]
                for pair in self.pairs()
            ],
            {"p": ".2g"},
            "McNemar's exact test over whole works, with Holm's correction for several pairs.",
            ours=["Difference"],
        )
        return [methods, pairs]
