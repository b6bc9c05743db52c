"""What an evaluation found, as tables and JSON."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from srstylo.attribution.verdicts import NO_EVIDENCE, OUTSIDER, REASONS, TIE, UNLIKE, Verdict
from srstylo.evaluation.metrics import Predictions, calibration_error
from srstylo.evaluation.statistics import SIGNIFICANCE_LEVEL, Hits, holm
from srstylo.messages import as_sentences, plural, tr
from srstylo.tables import Result, Table

# Past this many authors a confusion matrix is unreadable, and a list of its cells is shown.
_WIDEST_MATRIX = 12
_MAJORITY = 0.55
_UNANSWERED = [
    (tr("Ties"), TIE),
    (tr("No evidence"), NO_EVIDENCE),
    (tr("Unlike the known texts"), UNLIKE),
]
_COMMONEST_CONFUSIONS = 20
# In the order that the reasons' negative numbers index a list from its end.
_NO_AUTHOR = [
    (tr("(none of them)") if code == OUTSIDER else tr("({reasons})", reasons=REASONS[code]))
    for code in sorted(REASONS)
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
        names = [*self.authors, *_NO_AUTHOR]
        matrix = np.zeros((len(names), len(names)), int)
        np.add.at(matrix, (self.predictions.truth, self.predictions.choices), 1)
        columns = [at for at in range(len(names)) if at < len(self.authors) or matrix[:, at].any()]
        return Table(
            tr("Confusion matrix: true authors in rows, answers in columns"),
            [tr("Author"), *(names[at] for at in columns)],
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
        columns = [tr("Author"), tr("Texts"), tr("Right"), tr("Recall"), tr("Precision"), "F1"]
        return Table(tr("By author"), columns, rows, {tr("Recall"): ".1%", tr("Precision"): ".1%"})

    def tables(self) -> list[Table]:
        return [self._summary(), self.per_author(), self._readable_confusion()]

    def to_frame(self) -> Any:
        """A row for each tested text."""
        answers = zip(self.results, self.true_authors, self.predictions.hits.tolist(), strict=True)
        rows = [[one.id, author, one.author, hit, one.probability] for one, author, hit in answers]
        return Table(
            "", ["id", "true_author", "author", "right", tr("probability")], rows
        ).to_frame()

    def contents(self) -> dict[str, Any]:
        confusion, per_author = self.confusion(), self.per_author()
        figures = [column.lower() for column in per_author.headings[1:]]
        return {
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
            "results": [
                {"true_author": author, **verdict.to_dict()}
                for author, verdict in zip(self.true_authors, self.results, strict=True)
            ],
        }

    def _summary(self) -> Table:
        predictions, counts = self.predictions, self.open_set()
        chance = 1 - 2 * (predictions.candidates - 1) / predictions.candidates**2
        rows = [
            [tr("Accuracy"), f"{self.accuracy:.1%}", self._accuracy_detail()],
            *self._flattery(),
            *self._majority(),
            [
                tr("Paper accuracy"),
                f"{self.paper_accuracy:.3f}",
                tr("guessing scores {chance:.3f}", chance=chance),
            ],
            [tr("Macro-F1"), f"{self.macro_f1:.3f}", ""],
        ]
        if (error := self.calibration_error) is not None:
            rows.append(
                [tr("Calibration error"), f"{error:.3f}", tr("0 if probabilities are exact")]
            )
        if len(weak := predictions.hits[np.flatnonzero(self.weak)]):
            rows.append(
                [
                    tr("Weak answers"),
                    f"{len(weak):,}",
                    tr("{mean:.1%} of them are right", mean=weak.mean()),
                ]
            )
        for name, choice in _UNANSWERED:
            if count := (predictions.choices == choice).sum():
                rows.append([name, f"{count:,}", tr("counted as wrong")])
        if counts["outsiders"] or counts["insiders_refused"]:
            for name, part, whole in [
                (tr("Candidates' texts right"), "insiders_right", "insiders"),
                (tr("Candidates' texts refused"), "insiders_refused", "insiders"),
                (tr("Outsiders taken for a candidate"), "outsiders_named", "outsiders"),
            ]:
                if counts[whole]:
                    share = f"{counts[part] / counts[whole]:.1%}"
                    rows.append(
                        [
                            name,
                            share,
                            plural(
                                "{sum:,} of {n:,} text",
                                "{sum:,} of {n:,} texts",
                                counts[whole],
                                sum=counts[part],
                            ),
                        ]
                    )
        columns = [tr("Figure"), tr("Value"), ""]
        return Table(
            tr("The {method} method", method=self.method),
            columns,
            rows,
            {},
            as_sentences(self.notes),
            columns,
        )

    def _accuracy_detail(self) -> str:
        hits, works = self.predictions.hits, len(self.predictions.texts_by_work)
        right, texts = hits.sum(), len(hits)
        low, high = self.predictions.interval
        if self.by_real_authors:
            return plural(
                "{right:,} of {n:,} text by {works:,} authors; 95% interval {low:.1%} to "
                "{high:.1%}",
                "{right:,} of {n:,} texts by {works:,} authors; 95% interval {low:.1%} to "
                "{high:.1%}",
                texts,
                right=right,
                works=works,
                low=low,
                high=high,
            )
        if works < texts:
            return plural(
                "{right:,} of {n:,} text from {works:,} works; 95% interval {low:.1%} to "
                "{high:.1%}",
                "{right:,} of {n:,} texts from {works:,} works; 95% interval {low:.1%} to "
                "{high:.1%}",
                texts,
                right=right,
                works=works,
                low=low,
                high=high,
            )
        return plural(
            "{right:,} of {n:,} text; 95% interval {low:.1%} to {high:.1%}",
            "{right:,} of {n:,} texts; 95% interval {low:.1%} to {high:.1%}",
            texts,
            right=right,
            low=low,
            high=high,
        )

    def _flattery(self) -> list[list[str]]:
        """The accuracy apart for texts whose work or real author was trained on, if any was."""
        if not self.flattered.any():
            return []
        names = [tr("On works also trained on"), tr("On other works")]
        if self.by_real_authors:
            names = [tr("On authors also trained on"), tr("On other authors")]
        seen, new = (self.predictions.hits[it] for it in (self.flattered, ~self.flattered))
        rows = [
            [
                names[0],
                f"{seen.mean():.1%}",
                plural(
                    "{n:,} text; this figure is too high",
                    "{n:,} texts; this figure is too high",
                    len(seen),
                ),
            ]
        ]
        if len(new):
            rows.append(
                [names[1], f"{new.mean():.1%}", plural("{n:,} text", "{n:,} texts", len(new))]
            )
        return rows

    def _majority(self) -> list[list[str]]:
        """What there is to beat, where one answer is right for most of the texts."""
        written = self.predictions.counts[0][: len(self.authors)]
        if (share := written.max() / len(self.predictions.truth)) <= _MAJORITY:
            return []
        return [[tr("Always the same answer"), f"{share:.1%}", self.authors[written.argmax()]]]

    def _readable_confusion(self) -> Table:
        matrix = self.confusion()
        answers = matrix.headings[1:]
        if len(self.authors) <= _WIDEST_MATRIX:
            number = {name: str(at) for at, name in enumerate(self.authors, 1)}
            rows = [[f"{number.get(name, '')} {name}".strip(), *row] for name, *row in matrix.rows]
            return Table(matrix.title, [tr("Author"), *(number.get(a, a) for a in answers)], rows)
        mistakes: list[list[Any]] = [
            [name, answer, count]
            for name, *row in matrix.rows
            for answer, count in zip(answers, row, strict=True)
            if count and answer != name
        ]
        mistakes.sort(key=lambda mistake: -mistake[2])
        columns = [tr("Author"), tr("Taken for"), tr("Texts")]
        return Table(tr("Commonest confusions"), columns, mistakes[:_COMMONEST_CONFUSIONS])


@dataclass(frozen=True)
class MethodComparison(Result):
    """Several methods on the same texts, with a paired test for each two."""

    evaluations: list[Evaluation]

    def __post_init__(self) -> None:
        vars(self)["signature"] = "\n".join(one.signature for one in self.evaluations)
        vars(self)["notes"] = self.evaluations[0].notes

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

    def contents(self) -> dict[str, Any]:
        methods = [evaluation.to_dict() for evaluation in self.evaluations]
        return {"methods": methods, "pairs": self.pairs()}

    def tables(self) -> list[Table]:
        shares = [tr("Accuracy"), tr("95% from"), "to"]
        methods = Table(
            plural(
                "Methods on the same {n:,} text",
                "Methods on the same {n:,} texts",
                len(self.evaluations[0].results),
            ),
            [tr("Method"), *shares, tr("Paper accuracy"), tr("Macro-F1")],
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
            as_sentences(self.evaluations[0].notes),
        )
        pairs = Table(
            tr("Paired tests"),
            [
                tr("First"),
                tr("Second"),
                tr("Only first right"),
                tr("Only second right"),
                "p",
                tr("Difference"),
            ],
            [
                [
                    *pair.values(),
                    tr("real") if pair["p"] < SIGNIFICANCE_LEVEL else tr("may be noise"),
                ]
                for pair in self.pairs()
            ],
            {"p": ".2g"},
            tr("McNemar's exact test over whole works, with Holm's correction for several pairs."),
            ours=[tr("Difference")],
        )
        return [methods, pairs]
