"""The result of an attribution, as tables and JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from typing import Any

from srstylo.attribution.known import Prepared
from srstylo.attribution.model import Model
from srstylo.attribution.stretches import Stretch, stretches
from srstylo.attribution.verdicts import FOLDED, OUTSIDER, REASONS, TIE, Verdict
from srstylo.attribution.windows import Scorer, Windowing
from srstylo.errors import listed
from srstylo.messages import as_sentences, tr
from srstylo.tables import Result, Table
from srstylo.text.quoting import Source


@dataclass(frozen=True)
class Attribution(Result):
    """Who wrote each text, in the order the texts were given."""

    results: list[Verdict]
    model: Model = field(repr=False)
    texts: list[Prepared] = field(repr=False)
    signature: str = ""
    written: Sequence[str] = field(default=(), repr=False)
    windowing: Windowing = field(default_factory=Windowing, repr=False)

    @cached_property
    def stretches(self) -> list[list[Stretch]]:
        """For each text, its stretches by different authors: none, unless it changes hands."""
        return [
            stretches(self.scorer(at), verdict, self.windowing, self.source(at))
            if self._is_long(at)
            else []
            for at, verdict in enumerate(self.results)
        ]

    def scorer(self, at: int) -> Scorer:
        return Scorer.of(self.model, self.texts[at])

    def source(self, at: int) -> Source:
        normal = self.texts[at].text
        return Source(normal, self.written[at] if self.written else normal)

    def window_scores(self) -> Table:
        """Every candidate's score in each window of each text."""
        rows = []
        for at, verdict in enumerate(self.results):
            source = self.source(at)
            spans, scores = self.scorer(at).windows(self.windowing.spans(source.normal))
            for span, row in zip(spans.tolist(), scores.tolist(), strict=True):
                known = [None if isnan(score) else score for score in row]
                rows.append([verdict.id, *map(source.offset, span), *known])
        columns = [tr("Text"), tr("From character"), tr("To character"), *self.model.authors]
        return Table(tr("Scores by window"), columns, rows, caption=tr("The highest score wins."))

    def _is_long(self, at: int) -> bool:
        return self.windowing.is_chosen or len(self.texts[at].text) > 2 * self.windowing.size

    @property
    def lowest_wins(self) -> bool:
        return any(verdict.lowest_wins for verdict in self.results)

    def to_dict(self) -> dict[str, Any]:
        results = [verdict.to_dict() for verdict in self.results]
        if hasattr(self.model.method, "predict_proba"):
            results = [
                one | {key: one.get(key) for key in ("probability", "outsider_rate")}
                for one in results
            ]
        for one, own in zip(results, self.stretches, strict=True):
            if own:
                one |= {"mixed": True, "stretches": [stretch.to_dict() for stretch in own]}
        found = {"signature": self.signature, "results": results, "notes": self.model.advice}
        if self.windowing.is_chosen:
            found["windows"] = [
                {
                    "id": id,
                    "start": start,
                    "end": end,
                    "scores": dict(zip(self.model.authors, scores, strict=True)),
                }
                for id, start, end, *scores in self.window_scores().rows
            ]
        return found

    def tables(self) -> list[Table]:
        windows = [self.window_scores()] if self.windowing.is_chosen else []
        return [*self.answer_tables(), *windows]

    def summary_tables(self) -> list[Table]:
        *answers, last = self.tables()
        return [*answers, last.head(_MOST_WINDOWS) if self.windowing.is_chosen else last]

    @property
    def is_summarised(self) -> bool:
        return self.windowing.is_chosen

    def answer_tables(self) -> list[Table]:
        """The answers and, if some text changes hands, the stretches."""
        return [self._answers(), *([self._changes()] if any(self.stretches) else [])]

    def _changes(self) -> Table:
        rows = [
            [
                verdict.id,
                one.start,
                one.end,
                one.share,
                tr("{author} (weak)", author=one.author) if one.author and one.weak else one.answer,
                one.outsider_rate,
                f"{one.opening}…",
            ]
            for verdict, own in zip(self.results, self.stretches, strict=True)
            for one in own
        ]
        columns = [
            tr("Text"),
            tr("From character"),
            tr("To character"),
            tr("Share"),
            tr("Author"),
            tr("Outsiders"),
            tr("Opens with"),
        ]
        caption = tr("Each stretch is attributed as a text by itself. Its ends are approximate.")
        return Table(
            tr("A change of hands"),
            columns,
            rows,
            {tr("Share"): ".0%", tr("Outsiders"): ".1%"},
            caption,
        )

    def _answers(self) -> Table:
        table = self._table(_as_shown)
        notes = [tr("the lowest score wins") if self.lowest_wins else tr("the highest score wins")]
        if "Needed" in table.headings:
            notes.append(tr("under the score needed, the answer is none of them"))
        if "Probability" in table.headings:
            notes.append(
                tr("a probability allows for none of them, taken to be as likely as not beforehand")
                if getattr(self.model.method, "open_set", False)
                else tr("a probability assumes that the author is a candidate")
            )
        if "Outsiders" in table.headings:
            notes.append(tr("outsiders is how often a text by someone else would score as high"))
        if any(row[2] == "weak" for row in table.rows):
            notes.append(tr("where that is often, the answer is weak: it names only the closest"))
        if any(self.stretches):
            notes.append(tr("a mixed text changes hands, and its scores are those of the whole"))
        for verdict in [one for one in self.results if one.seems][:_MOST_EXPLAINED]:
            notes.append(
                tr("the text {id} seems to be {seems}", id=verdict.id, seems=verdict.seems)
            )
        if folded := [verdict.id for verdict in self.results if verdict.folded]:
            notes.append(
                tr(
                    "{folded}: {value}",
                    folded=FOLDED,
                    value="all" if len(folded) == len(table.rows) else listed(folded),
                )
            )
        return replace(table, caption=as_sentences([*notes, *self.model.advice]))

    def to_frame(self) -> Any:
        return self._table(_cells).to_frame()

    def _table(self, cells: Callable[[Verdict, list[Stretch]], dict[str, Any]]) -> Table:
        rows = [*map(cells, self.results, self.stretches)]
        unused = {name for name in _OPTIONAL if all(row[name] is None for row in rows)}
        columns = [name for name in _COLUMNS if name not in unused]
        formats = {tr("Probability"): ".1%", tr("Outsiders"): ".1%"}
        return Table(
            tr("Who wrote it"), columns, [[row[name] for name in columns] for row in rows], formats
        )


_COLUMNS = [
    tr("Text"),
    tr("Author"),
    tr("Probability"),
    tr("Outsiders"),
    tr("Score"),
    tr("Needed"),
    tr("Runner-up"),
    tr("Its score"),
    tr("Mixed"),
]
_OPTIONAL = [tr("Probability"), tr("Outsiders"), tr("Needed"), tr("Mixed")]
_MOST_WINDOWS = 20
_MOST_EXPLAINED = 10


def shares(own: list[Stretch]) -> list[tuple[str, float]]:
    """Each answer's share of a mixed text, the largest first."""
    totals: dict[str, float] = {}
    for stretch in own:
        totals[stretch.answer] = totals.get(stretch.answer, 0) + stretch.share
    return sorted(totals.items(), key=lambda total: -total[1])


def _cells(verdict: Verdict, own: list[Stretch]) -> dict[str, Any]:
    ranked = [] if verdict.seems else verdict.scores.items()
    (_, score), second, *_ = *ranked, (None, None), (None, None)
    probability = verdict.probability if verdict.reason is None else None
    cells = [
        verdict.id,
        verdict.author,
        probability,
        verdict.outsider_rate,
        score,
        verdict.threshold,
        *second,
        bool(own) or None,
    ]
    return dict(zip(_COLUMNS, cells, strict=True))


def _as_shown(verdict: Verdict, own: list[Stretch]) -> dict[str, Any]:
    cells = _cells(verdict, []) | {tr("Author"): verdict.answer}
    if own:
        return cells | {tr("Author"): tr("(mixed)"), tr("Probability"): None}
    if verdict.author and verdict.weak:
        cells["Probability"] = tr("weak")
    if verdict.reason == REASONS[OUTSIDER]:
        cells["Author"] = tr("(none of them; closest {name})", name=next(iter(verdict.scores)))
    elif verdict.reason == REASONS[TIE]:
        cells["Author"] = tr("(tie; closest {name})", name=next(iter(verdict.scores)))
    return cells
