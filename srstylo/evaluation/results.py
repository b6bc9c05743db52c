"""What an evaluation found, as tables and JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from srstylo.attribution.verdicts import (
    NO_AUTHOR,
    NO_EVIDENCE,
    OUTSIDER,
    REASONS,
    TIE,
    UNLIKE,
    Verdict,
)
from srstylo.evaluation.metrics import ACCURACY, Predictions, calibration_error
from srstylo.evaluation.significance import INTERVAL, Hits, holm, reading_of
from srstylo.messages import as_sentences, joined, numeral, plural, tr
from srstylo.tables import Column, Result, Table

# Past this many authors a confusion matrix is unreadable, and a list of its cells is shown.
_WIDEST_MATRIX = 12
_MAJORITY = 0.55
_UNANSWERED = [
    (tr("Ties"), TIE),
    (tr("No evidence"), NO_EVIDENCE),
    (tr("Unlike the known texts"), UNLIKE),
]
_COMMONEST_CONFUSIONS = 20
_AUTHOR, _TEXTS = Column("author", tr("Author")), Column("texts", tr("Texts"))
# In the order that the reasons' negative numbers index a list from its end.
_NO_AUTHOR = [NO_AUTHOR[REASONS[code]] for code in sorted(REASONS)]
# Only the 2012 paper's own method is set beside that paper, whose measure flatters any answer.
_PAPERS_METHOD = "profile"

_Figure = tuple[str, str, str]  # its name, its value and a word on it


@dataclass(frozen=True)
class Evaluation(Result):
    """One method's answers on the tested texts, and the figures that follow from them.

    `flattered` marks the texts whose work was also trained on. Where a field stands in for the
    author, the works are `by_real_authors`: all that one person wrote.
    """

    method: str
    authors: list[str]
    results: Sequence[Verdict]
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

    @property
    def summary(self) -> str:
        truth, (low, high) = self.predictions.truth, self.predictions.interval
        answer = plural(
            "The {method} method gave the right answer for {right:,} of {n:,} text "
            "({accuracy:.1%}; 95% interval {low:.0%} to {high:.0%}), where always giving the "
            "commonest right answer would score {chance:.0%}.",
            "The {method} method gave the right answer for {right:,} of {n:,} texts "
            "({accuracy:.1%}; 95% interval {low:.0%} to {high:.0%}), where always giving the "
            "commonest right answer would score {chance:.0%}.",
            len(self.results),
            method=self.method,
            right=self.predictions.hits.sum(),
            accuracy=self.accuracy,
            low=low,
            high=high,
            chance=np.unique(truth, return_counts=True)[1].max() / len(truth),
        )
        if not (flattered := self.flattered.sum()):
            return answer
        caution = tr(
            "The figures may be too high: {flattered:,} texts are from works also trained on.",
            flattered=flattered,
        )
        return joined([answer, caution], " ")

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
            [_AUTHOR, *(Column(names[at], names[at]) for at in columns)],
            [
                [names[at], *matrix[at, columns].tolist()]
                for at in np.flatnonzero(matrix.any(axis=1))
            ],
            name="confusion",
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
        columns = [
            *(_AUTHOR, _TEXTS, Column("right", tr("Right"))),
            Column("recall", tr("Recall"), ".1%"),
            Column("precision", tr("Precision"), ".1%"),
            Column("f1", "F1"),
        ]
        return Table(tr("By author"), columns, rows, name="authors")

    def tables(self) -> list[Table]:
        return [self._summary(), self.per_author(), self._readable_confusion()]

    def to_frame(self) -> Any:
        """A row for each tested text."""
        answers = zip(self.results, self.true_authors, self.predictions.hits.tolist(), strict=True)
        rows = [[one.id, author, one.author, hit, one.probability] for one, author, hit in answers]
        return Table("", ["id", "true_author", "author", "right", "probability"], rows).to_frame()

    def contents(self) -> dict[str, Any]:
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
            "authors": self.per_author().indexed(),
            "confusion": {
                author: {answer: n for answer, n in answers.items() if n}
                for author, answers in self.confusion().indexed().items()
            },
            "left_out": self.left_out,
            "results": [
                {"true_author": author, **verdict.to_dict()}
                for author, verdict in zip(self.true_authors, self.results, strict=True)
            ],
        }

    def _summary(self) -> Table:
        columns = [
            Column("figure", tr("Figure")),
            Column("value", tr("Value")),
            Column("detail", ""),
        ]
        title, rows = tr("The {method} method", method=self.method), [*map(list, self._figures())]
        return Table(title, columns, rows, caption=as_sentences(self.notes), name="figures")

    def _figures(self) -> Iterator[_Figure]:
        predictions, counts = self.predictions, self.open_set()
        yield tr("Accuracy"), numeral(self.accuracy, ".1%"), self._accuracy_detail()
        yield from self._flattery()
        written = predictions.counts[0][: len(self.authors)]
        if (share := written.max() / len(predictions.truth)) > _MAJORITY:
            yield (
                tr("Always the same answer"),
                numeral(share, ".1%"),
                self.authors[written.argmax()],
            )
        if self.method == _PAPERS_METHOD:
            chance = 1 - 2 * (predictions.candidates - 1) / predictions.candidates**2
            guessing = tr("guessing scores {chance:.3f}", chance=chance)
            yield tr("Paper accuracy"), numeral(self.paper_accuracy, ".3f"), guessing
        yield tr("Macro-F1"), numeral(self.macro_f1, ".3f"), ""
        if (error := self.calibration_error) is not None:
            yield tr("Calibration error"), numeral(error, ".3f"), tr("0 if probabilities are exact")
        if len(weak := predictions.hits[np.flatnonzero(self.weak)]):
            right = tr("{mean:.1%} of them are right", mean=weak.mean())
            yield tr("Weak answers"), numeral(len(weak)), right
        for name, choice in _UNANSWERED:
            if count := (predictions.choices == choice).sum():
                yield name, numeral(count), tr("counted as wrong")
        if not (counts["outsiders"] or counts["insiders_refused"]):
            return
        for name, part, whole in [
            (tr("Candidates' texts right"), counts["insiders_right"], counts["insiders"]),
            (tr("Candidates' texts refused"), counts["insiders_refused"], counts["insiders"]),
            (tr("Outsiders taken for a candidate"), counts["outsiders_named"], counts["outsiders"]),
        ]:
            if whole:
                of = plural("{sum:,} of {n:,} text", "{sum:,} of {n:,} texts", whole, sum=part)
                yield name, numeral(part / whole, ".1%"), of

    def _accuracy_detail(self) -> str:
        hits, works = self.predictions.hits, len(self.predictions.texts_by_work)
        right, texts = hits.sum(), len(hits)
        low, high = self.predictions.interval
        if self.by_real_authors:
            return plural(
                "{right:,} of {n:,} texts by {works:,} authors; 95% interval {low:.1%} to "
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
                "{right:,} of {n:,} texts from {works:,} works; 95% interval {low:.1%} to "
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

    def _flattery(self) -> Iterator[_Figure]:
        """The accuracy apart for texts whose work or real author was trained on, if any was."""
        if not self.flattered.any():
            return
        names = [tr("On works also trained on"), tr("On other works")]
        if self.by_real_authors:
            names = [tr("On authors also trained on"), tr("On other authors")]
        seen, new = (self.predictions.hits[it] for it in (self.flattered, ~self.flattered))
        warning = plural(
            "{n:,} text; this figure is too high", "{n:,} texts; this figure is too high", len(seen)
        )
        yield names[0], numeral(seen.mean(), ".1%"), warning
        if len(new):
            yield (
                names[1],
                numeral(new.mean(), ".1%"),
                plural("{n:,} text", "{n:,} texts", len(new)),
            )

    def _readable_confusion(self) -> Table:
        matrix = self.confusion()
        answers = matrix.headings[1:]
        if len(self.authors) <= _WIDEST_MATRIX:
            number = {name: str(at) for at, name in enumerate(self.authors, 1)}
            rows = [[f"{number[a]} {a}" if a in number else a, *row] for a, *row in matrix.rows]
            columns = [_AUTHOR, *(Column(a, number.get(a, a)) for a in answers)]
            return Table(matrix.title, columns, rows, name="confusion")
        mistakes: list[list[Any]] = [
            [name, answer, count]
            for name, *row in matrix.rows
            for answer, count in zip(answers, row, strict=True)
            if count and answer != name
        ]
        mistakes.sort(key=lambda mistake: -mistake[2])
        columns = [_AUTHOR, Column("answer", tr("Taken for")), _TEXTS]
        commonest = mistakes[:_COMMONEST_CONFUSIONS]
        return Table(tr("Commonest confusions"), columns, commonest, name="confusion")


@dataclass(frozen=True)
class MethodComparison(Result):
    """Several methods on the same texts, with a paired test for each two."""

    evaluations: list[Evaluation]

    def __post_init__(self) -> None:
        vars(self)["signature"] = "\n".join(one.signature for one in self.evaluations)
        vars(self)["notes"] = self.evaluations[0].notes

    @property
    def summary(self) -> str:
        best, second, *_ = sorted(self.evaluations, key=lambda one: -one.accuracy)
        two = {best.method, second.method}
        p = next(pair["p"] for pair in self.pairs() if {pair["first"], pair["second"]} == two)
        return tr(
            "The {best} method is right for {accuracy:.1%} of the texts and {second} for "
            "{next:.1%}, and the difference {reading}.",
            best=best.method,
            accuracy=best.accuracy,
            second=second.method,
            next=second.accuracy,
            reading=tr("is real") if reading_of(p) == reading_of(0) else tr("may be due to chance"),
        )

    def tables(self) -> list[Table]:
        return [self._methods(), self._pairs()]

    def contents(self) -> dict[str, Any]:
        methods = [evaluation.to_dict() for evaluation in self.evaluations]
        return {"methods": methods, "pairs": self.pairs()}

    def pairs(self) -> list[dict[str, Any]]:
        """McNemar's test for each two methods, with p corrected for the number of pairs."""
        return self._pairs().without("verdict").records()

    def _methods(self) -> Table:
        texts = len(self.evaluations[0].results)
        title = plural("Methods on the same {n:,} text", "Methods on the same {n:,} texts", texts)
        columns = [
            *(Column("method", tr("Method")), ACCURACY, *INTERVAL),
            Column("macro_f1", tr("Macro-F1")),
        ]
        rows = [
            [one.method, one.accuracy, *one.predictions.interval, one.macro_f1]
            for one in self.evaluations
        ]
        return Table(title, columns, rows, caption=as_sentences(self.notes), name="methods")

    def _pairs(self) -> Table:
        pairs, rows = list(combinations(self.evaluations, 2)), []
        p_values = holm([a.predictions.p_against(b.predictions) for a, b in pairs])
        for (first, second), p in zip(pairs, p_values, strict=True):
            a, b = first.predictions.hits, second.predictions.hits
            alone = int((a > b).sum()), int((a < b).sum())
            rows.append([first.method, second.method, *alone, p, reading_of(p)])
        columns = [
            Column("first", tr("First")),
            Column("second", tr("Second")),
            Column("only_first_right", tr("Only first right")),
            Column("only_second_right", tr("Only second right")),
            Column("p", "p", ".2g"),
            Column("verdict", tr("Difference")),
        ]
        how = tr("McNemar's exact test over whole works, with Holm's correction for several pairs.")
        return Table(tr("Paired tests"), columns, rows, caption=how, name="pairs")
