"""The result of an attribution, as tables and JSON."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from typing import Any

from srstylo.attribution.answers import answer
from srstylo.attribution.known import Prepared
from srstylo.attribution.model import Model
from srstylo.attribution.pronunciations import pronunciation_caveat
from srstylo.attribution.stretches import Stretch, stretches
from srstylo.attribution.verdicts import FOLDED, OUTSIDER, REASONS, TIE, Verdict
from srstylo.attribution.windows import Scorer, Windowing
from srstylo.messages import as_sentences, listed, tr
from srstylo.tables import Column, Result, Table
from srstylo.text.quoting import Source

_MOST_WINDOWS = 20
_MOST_EXPLAINED = 10

_TEXT, _AUTHOR = Column("id", tr("Text")), Column("author", tr("Author"))
_OUTSIDERS = Column("outsider_rate", tr("Outsiders"), ".1%")
_SPAN = [Column("start", tr("From character")), Column("end", tr("To character"))]
_ANSWERS = [
    _TEXT,
    _AUTHOR,
    Column("probability", tr("Probability"), ".1%"),
    _OUTSIDERS,
    Column("score", tr("Score")),
    Column("threshold", tr("Needed")),
    Column("runner_up", tr("Runner-up")),
    Column("runner_up_score", tr("Its score")),
    Column("mixed", tr("Mixed")),
]
_OPTIONAL = ["probability", "outsider_rate", "threshold", "mixed"]


@dataclass(frozen=True)
class Attribution(Result):
    """Who wrote each text, in the order the texts were given."""

    results: list[Verdict]
    model: Model = field(repr=False)
    texts: list[Prepared] = field(repr=False)
    signature: str = ""
    written: Sequence[str] = field(default=(), repr=False)
    windowing: Windowing = field(default_factory=Windowing, repr=False)
    # False where another field stands in for the author, so that there are no outsiders.
    is_of_writers: bool = field(default=True, repr=False)

    @cached_property
    def notes(self) -> Sequence[str]:  # type: ignore[override]
        """The caveats, and what was left out of the known texts."""
        return [*self.caveats(), *self.model.sources.notes()]

    @cached_property
    def stretches(self) -> list[list[Stretch]]:
        """For each text, its stretches by different authors: none, unless it changes hands."""
        return [
            stretches(self.scorer(at), verdict, self.windowing, self.source(at))
            if self.model.method.finds_stretches and self._is_long(at)
            else []
            for at, verdict in enumerate(self.results)
        ]

    @cached_property
    def explained(self) -> dict[int, Any]:
        """What `Explainer` has found, for a report, a Word file and figures each ask for it."""
        return {}

    @property
    def summary(self) -> str:
        return answer(self.results, self.stretches)

    def scorer(self, at: int) -> Scorer:
        verdict = self.results[at]
        return Scorer.of(self.model, self.texts[at], () if verdict.is_copy else verdict.borrowed)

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
        columns = [_TEXT, *_SPAN, *Column.each(map(str, self.model.authors))]
        caption = tr("The highest score wins.")
        return Table(tr("Scores by window"), columns, rows, caption=caption, name="windows")

    def _is_long(self, at: int) -> bool:
        return self.windowing.is_chosen or len(self.texts[at].text) > 2 * self.windowing.size

    @property
    def lowest_wins(self) -> bool:
        return any(verdict.lowest_wins for verdict in self.results)

    def contents(self) -> dict[str, Any]:
        results = [verdict.to_dict() for verdict in self.results]
        if self.model.method.is_calibrated:
            always = ("probability", "outsider_rate")
            results = [one | {key: one.get(key) for key in always} for one in results]
        for one, own in zip(results, self.stretches, strict=True):
            if own:
                one |= {"mixed": True, "stretches": [stretch.to_dict() for stretch in own]}
        if not self.windowing.is_chosen:
            return {"results": results}
        windows = [
            {
                "id": id,
                "start": start,
                "end": end,
                "scores": dict(zip(self.model.authors, scores, strict=True)),
            }
            for id, start, end, *scores in self.window_scores().rows
        ]
        return {"results": results, "windows": windows}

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
        table = self._table(_as_shown)
        answers = replace(table, caption=as_sentences([*self._legend(table), *self.caveats()]))
        return [answers, *([self._changes()] if any(self.stretches) else [])]

    def _changes(self) -> Table:
        rows = [
            [
                verdict.id,
                one.start,
                one.end,
                one.share,
                one.answer,
                one.outsider_rate,
                f"{one.opening}…",
            ]
            for verdict, own in zip(self.results, self.stretches, strict=True)
            for one in own
        ]
        share, opening = Column("share", tr("Share"), ".0%"), Column("opening", tr("Opens with"))
        columns = [_TEXT, *_SPAN, share, _AUTHOR, _OUTSIDERS, opening]
        caption = tr("Each stretch is attributed as a text by itself. Its ends are approximate.")
        if all(one.outsider_rate is None for own in self.stretches for one in own):
            too_few = tr("with so few writers, a change of subject may pass for a change of hands")
            caption = as_sentences([caption, too_few])
        return Table(tr("A change of hands"), columns, rows, caption=caption, name="stretches")

    def _legend(self, table: Table) -> Iterator[str]:
        yield tr("the lowest score wins") if self.lowest_wins else tr("the highest score wins")
        if "threshold" in table.keys:
            yield tr("under the score needed, the answer is none of them")
        if "probability" in table.keys:
            yield (
                tr("a probability allows for none of them, taken to be as likely as not beforehand")
                if self.model.method.allows_outsiders and "outsider_rate" in table.keys
                else tr("a probability assumes that the author is a candidate")
            )
        if "outsider_rate" in table.keys:
            yield tr("outsiders is how often someone else on the same subject would score as high")
            if any(one.author and one.weak for one in self.results):
                yield tr("where that is often, the answer is weak: it names only the closest")
        if any(self.stretches):
            yield tr("a mixed text changes hands, and its scores are those of the whole")

    def caveats(self) -> list[str]:
        """What a reader must know of some of the answers. They are among the notes too."""

        def about(message: str, ids: list[str]) -> str:
            is_all = len(ids) == len(self.results) > 1
            names = tr("all") if is_all else listed(ids)
            return tr("{why}: {names}", why=message, names=names) if ids else ""

        unlike = [one for one in self.results if one.seems][:_MOST_EXPLAINED]
        caveats = [
            about(
                tr("the lead rests on the subject, and another writer on it could have as much"),
                [one.id for one in self.results if one.rests_on_subject],
            ),
            about(FOLDED, [one.id for one in self.results if one.folded]),
            *(
                tr("the text {id} seems to be {seems}", id=one.id, seems=one.seems)
                for one in unlike
            ),
        ]
        is_calibrated = all(one.probability is not None for one in self.results)
        advice = self.model.advice if self.is_of_writers or not is_calibrated else []
        return [*advice, *filter(None, [self.copies_note, *caveats, self._pronunciations])]

    @cached_property
    def _pronunciations(self) -> str:
        return pronunciation_caveat(self.model)

    @property
    def copies_note(self) -> str | None:
        if not (copies := [one.id for one in self.results if one.is_copy]):
            return None
        return tr(
            "the answer proves nothing for a copy or an excerpt of a known text: {names}",
            names=listed(copies),
        )

    def to_frame(self) -> Any:
        return self._table(_cells).to_frame()

    def _table(self, cells: Callable[[Verdict, list[Stretch]], dict[str, Any]]) -> Table:
        rows = [[*row.values()] for row in map(cells, self.results, self.stretches)]
        table = Table(tr("Who wrote it"), _ANSWERS, rows, name="results")
        return table.without(*(key for key in _OPTIONAL if {*table.column(key)} <= {None}))


def closer(verdict: Verdict) -> str:
    first, second, *_ = verdict.scores
    return tr("closer to {first} than to {second}", first=first, second=second)


def _cells(verdict: Verdict, own: list[Stretch]) -> dict[str, Any]:
    ranked = [] if verdict.seems else verdict.scores.items()
    (_, score), second, *_ = *ranked, (None, None), (None, None)
    cells = [
        verdict.id,
        verdict.author,
        verdict.probability if verdict.reason is None else None,
        verdict.outsider_rate,
        score,
        verdict.threshold,
        *second,
        bool(own) or None,
    ]
    return dict(zip((column.key for column in _ANSWERS), cells, strict=True))


def _as_shown(verdict: Verdict, own: list[Stretch]) -> dict[str, Any]:
    cells = _cells(verdict, []) | {"author": verdict.answer}
    if own:
        return cells | {"author": tr("(mixed)"), "probability": None}
    if verdict.reason == REASONS[TIE]:
        return cells | {"author": tr("(tie; closest {name})", name=next(iter(verdict.scores)))}
    if verdict.is_only_closer:
        return cells | {"author": closer(verdict), "probability": tr("weak")}
    if verdict.reason == REASONS[OUTSIDER]:
        closest = next(iter(verdict.scores))
        return cells | {"author": tr("(none of them; closest {name})", name=closest)}
    return cells | ({"probability": tr("weak")} if verdict.author and verdict.weak else {})
