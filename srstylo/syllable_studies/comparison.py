"""Syllabification strategies side by side on one corpus."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.files import PathLike
from srstylo.messages import plural, tr
from srstylo.parallel import parallel_map
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.spool import Spool
from srstylo.syllable_studies.disagreements import Disagreements
from srstylo.syllable_studies.summaries import (
    InventorySummary,
    inventory_table,
    nucleus_table,
    shape_table,
)
from srstylo.syllable_studies.syllable_counts import Analysis, SyllableCounts
from srstylo.syllable_studies.word_counts import WordCounts
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.selection import LEARNT, Strategies, as_sources, strategies_from
from srstylo.syllables.sources import parse
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.tables import Column, Result, Table, filled, keeps_notes
from srstylo.text.normalization.normalize import normalize

# A comparison of divisions alone is over sooner than these could be imported.
if TYPE_CHECKING:
    from srstylo.attribution.methods.profile.measures import Measure
    from srstylo.syllable_studies.annotators import AnnotatorAgreement
    from srstylo.syllable_studies.attribution_accuracy import AttributionAccuracy
    from srstylo.syllable_studies.gold import GoldComparison
    from srstylo.syllables.gold_lists import Gold

T = TypeVar("T")

CLUSTERS_SHOWN = 15
_CLUSTERS_IN_SUMMARY = 5


@dataclass(frozen=True)
class Comparison(Result):
    """`words` counts running words. `stakes` is the authorship part.

    Without a corpus there are no `inventories` and no `disagreements`.
    """

    strategies: list[str]
    words: int
    distinct_words: int
    inventories: dict[str, InventorySummary]
    disagreements: Disagreements | None
    gold_comparisons: "list[GoldComparison]"
    annotators: "AnnotatorAgreement | None"
    stakes: "AttributionAccuracy | None"
    notes: list[str]
    signature: str = ""

    @property
    def summary(self) -> str:
        if self.gold_comparisons:
            return self.gold_comparisons[0].answer
        if not (self.disagreements and self.strategies[1:]):
            return plural(
                "Measured on {n:,} running word, {distinct_words:,} of them distinct.",
                "Measured on {n:,} running words, {distinct_words:,} of them distinct.",
                self.words,
                distinct_words=self.distinct_words,
            )
        return plural(
            "The strategies divide {share:.1%} of {n:,} running word alike.",
            "The strategies divide {share:.1%} of {n:,} running words alike.",
            self.words,
            share=self.disagreements.unanimous,
        )

    def tables(self) -> list[Table]:
        tables = []
        if self.inventories:
            tables += [
                one(self.inventories) for one in (inventory_table, shape_table, nucleus_table)
            ]
        if (differences := self.disagreements) and len(self.strategies) > 1:
            tables += [differences.agreement_table(), differences.cluster_table(CLUSTERS_SHOWN)]
        for one in self.gold_comparisons:
            tables += [one.table(), one.test_table(), one.example_table()]
        if self.annotators:
            tables += [self.annotators.table(), self.annotators.dispute_table()]
        if accuracy := self.stakes:
            tables += [accuracy.best_table(), accuracy.test_table(), *accuracy.grid_tables()]
        tables += [differences.cluster_table()] if differences else []
        tables += [one.miss_table() for one in self.gold_comparisons]
        return filled([*tables, *self._verdicts()])

    def summary_tables(self) -> list[Table]:
        """The answers come last, where a terminal leaves them in view."""
        tables = [inventory_table(self.inventories)]
        if self.disagreements:
            tables.append(self.disagreements.cluster_table(_CLUSTERS_IN_SUMMARY, others=False))
        tables += [self.stakes.best_table()] if self.stakes else []
        tables += [self.annotators.table()] if self.annotators else []
        tables += [one.table() for one in self.gold_comparisons]
        if len(self.gold_comparisons) == 1:
            tables.append(self.gold_comparisons[0].example_table())
        return filled([*tables, *self._verdicts()])

    def contents(self) -> dict[str, Any]:
        return {
            "strategies": self.strategies,
            "words": self.words,
            "distinct_words": self.distinct_words,
            "yields": {name: one._asdict() for name, one in self.inventories.items()},
            **(self.disagreements.to_dict() if self.disagreements else {}),
            "gold": [compared.to_dict() for compared in self.gold_comparisons],
            "annotators": self.annotators and self.annotators.to_dict(),
            "authorship": self.stakes and self.stakes.to_dict(),
        }

    def _verdicts(self) -> list[Table]:
        on_gold = [[one.verdict] for one in self.gold_comparisons]
        on_authors = [[self.stakes.verdict]] if self.stakes else []
        heads = [Column("verdict", tr("Verdict"))]
        return [
            Table(tr("Which strategy is right most often?"), heads, on_gold, name="gold_verdicts"),
            Table(
                tr("Does the strategy matter for authorship?"),
                heads,
                on_authors,
                name="authorship_verdict",
            ),
        ]


@keeps_notes
def compare(
    corpus: CorpusLike | None = None,
    test: CorpusLike | None = None,
    *,
    strategy: Strategies | None = None,
    gold: PathLike | Iterable[PathLike] = (),
    gold_column: str | int | Iterable[str | int] = (),
    authorship: bool = True,
    n: int | Iterable[int] | None = None,
    size: int | Iterable[int] | None = None,
    measure: "str | Measure | Iterable[str | Measure] | None" = None,
    folds: int | None = None,
    **options: Any,
) -> Comparison:
    """Compare syllabification strategies: their divisions, inventories and accuracy.

    Args:
        corpus: The texts to divide, and to train on if they have authors. `gold` needs none.
        test: The corpus to test authorship on. Without it, `corpus` is cross-validated.
        strategy: The strategies, as names or functions; by default all that are installed.
            "learnt" learns from the first gold list of divisions, and is cross-validated.
        gold: Files of words with their right divisions or syllable counts.
        gold_column: The column of divisions, or each annotator's, by heading or number.
        authorship: Whether to test if the strategy matters for attribution.
        n: The lengths of syllable n-grams to try; 1 to 3 by default.
        size: The profile sizes to try; 100 to 1,200 by default.
        measure: The measures to try; the paper's three by default.
        folds: The number of folds in cross-validation; 5 by default.
        **options: Those of `read_corpus`.

    Returns:
        The tables and verdicts. Its `stakes` holds the authorship part, or None.
    """
    reading = pop_reading_options(options)
    for name in options:
        raise SrstyloError("{option} means nothing to compare; leave it out", option=option(name))
    grid = {"n": n, "size": size, "measure": measure}
    asked = [name for name, v in {"test": test, "folds": folds, **grid}.items() if v is not None]
    if asked and not authorship:
        raise SrstyloError(
            "{value} needs the authorship part; leave out either it or {option}",
            value=tr("a test set") if test is not None else option(asked[0]),
            option=option("authorship", False),
        )
    golds = _read_golds(gold, gold_column)
    given = None if strategy is None else [_taught(one, golds) for one in as_sources(strategy)]
    compared = _Study(strategies_from(given), forgiving=strategy is None)
    if corpus is None:
        if not golds or asked or any(reading.values()):
            raise SrstyloError(
                "there is no corpus; name one, or give only {option}", option=option("gold")
            )
        return compared.result(golds)

    known = documents_of(corpus, **reading)
    unknown = None if test is None else documents_of(test, **reading)
    if authorship:
        known, unknown = _normalized(known), None if unknown is None else _normalized(unknown)
    texts = (("", one.text) for one in chain(known, unknown or ()))
    compared.divide(WordCounts.of(texts, are_normalized=authorship))
    if authorship:
        compared.attribute(known, unknown, folds, grid, is_asked=bool(asked))
    return compared.result(golds)


class _Study:
    """A comparison as it grows. Where `forgiving`, a strategy that fails is left out."""

    def __init__(self, strategies: list[Strategy], forgiving: bool) -> None:
        self._strategies, self._forgiving = strategies, forgiving
        self._result = Comparison([], 0, 0, {}, None, [], None, None, [])
        self._settings: dict[str, Any] = {}

    def divide(self, counted: WordCounts) -> None:
        job = partial(_attempt, Divisions.of, counted.words)
        outcomes = self._sound(parallel_map(job, self._strategies, tr("Dividing")))
        # A worker's answer comes with a copy of the words, which they can share again.
        divided = {name: replace(one, words=counted.words) for name, one in outcomes.items()}
        self._settings["corpus"] = counted.digest
        self._result = replace(
            self._result,
            words=counted.total,
            distinct_words=len(counted.words),
            inventories={
                name: InventorySummary.of(SyllableCounts(Analysis(one), counted.whole))
                for name, one in divided.items()
            },
            disagreements=Disagreements(divided, counted.whole.counts),
        )

    def attribute(
        self,
        known: Iterable[Document],
        unknown: Iterable[Document] | None,
        folds: int | None,
        given: dict[str, Any],
        is_asked: bool,
    ) -> None:
        if not is_asked and len({author_key(one.author) for one in known if one.author}) < 2:
            self._note(tr("authorship is left out: the corpus does not name two authors"))
            return
        from srstylo.evaluation.splits import plan
        from srstylo.syllable_studies.attribution_accuracy import AttributionAccuracy, grid_of

        grid = grid_of(given)
        try:
            experiment = plan(iter(known), unknown and iter(unknown), folds)
            accuracy = AttributionAccuracy.evaluate(experiment, self._strategies, grid)
        except CorpusError as error:
            if is_asked:
                raise
            self._note(tr("authorship is left out: {error}", error=error))
            return
        self._settings |= {**grid, **experiment.settings}
        self._result.notes.extend(accuracy.notes)
        self._result = replace(self._result, stakes=accuracy)

    def result(self, golds: "list[Gold]") -> Comparison:
        if golds:
            self._score(golds)
        return replace(
            self._result,
            strategies=[one.name for one in self._strategies],
            signature=signature({"strategies": self._strategies, **self._settings}),
        )

    def _score(self, golds: "list[Gold]") -> None:
        from srstylo.syllable_studies.annotators import AnnotatorAgreement
        from srstylo.syllable_studies.gold import GoldComparison, is_learnt, score_on_each

        job = partial(_attempt, score_on_each, golds)
        scores = self._sound(parallel_map(job, self._strategies, tr("Scoring")))
        learnt = [one.name for one in self._strategies if is_learnt(one)]
        digest = self._settings["gold"] = Digest()
        for gold in golds:
            digest.add(repr([sorted(it.items()) for it in (gold.answers, gold.weights or {})]))
        self._result = replace(
            self._result,
            gold_comparisons=[
                GoldComparison(gold, {name: own[at] for name, own in scores.items()}, learnt)
                for at, gold in enumerate(golds)
            ],
            annotators=AnnotatorAgreement.among(golds),
        )

    def _sound(self, outcomes: Iterable[T | SrstyloError]) -> dict[str, T]:
        """The outcomes by strategy. The strategies that failed are dropped."""
        sound: dict[str, T] = {}
        for one, outcome in zip(self._strategies, outcomes, strict=True):
            if not isinstance(outcome, SrstyloError):
                sound[one.name] = outcome
            elif self._forgiving:
                self._note(tr("{outcome}; it is left out", outcome=outcome))
            else:
                raise outcome
        self._strategies = [one for one in self._strategies if one.name in sound]
        return sound

    def _note(self, message: str) -> None:
        self._result.notes.append(message)
        note(message)


def _attempt(job: Callable[..., T], *arguments: Any) -> T | SrstyloError:
    """A strategy's error is returned, so that the others can go on."""
    try:
        return job(*arguments)
    except SrstyloError as error:
        return error


def _normalized(documents: Iterable[Document]) -> Spool[Document]:
    """They are read more than once, and a large corpus waits on disk meanwhile."""
    from srstylo.attribution.known import CHARACTERS_IN_MEMORY

    normal = (replace(one, text=normalize(one.text)) for one in track(documents, tr("Reading")))
    return Spool(normal, CHARACTERS_IN_MEMORY, lambda one: len(one.text))


def _read_golds(paths: Any, columns: Any) -> "list[Gold]":
    columns = [columns] if isinstance(columns, str | int) else list(columns or ())
    if not paths:
        if columns:
            raise SrstyloError(
                "{option} needs {option2}; add it",
                option=option("gold_column"),
                option2=option("gold"),
            )
        return []
    from srstylo.syllables.gold_lists import Gold

    paths = [paths] if isinstance(paths, str | os.PathLike) else list(dict.fromkeys(paths))
    golds = [Gold.read(path, columns) for path in paths]
    names = [gold.name for gold in golds]
    return [
        replace(gold, name=str(path)) if names.count(gold.name) > 1 else gold
        for gold, path in zip(golds, paths, strict=True)
    ]


def _taught(source: StrategyLike, golds: "Sequence[Gold]") -> StrategyLike:
    """`learnt` with no list of its own learns from the one that it is scored on."""
    if isinstance(source, str) and golds:
        label, name, parameters = parse(source)
        if name == LEARNT and not parameters:
            from srstylo.syllables.learnt import divisions_in

            teacher = next((gold for gold in golds if gold.divides), golds[0])
            return Strategy(LEARNT, label or LEARNT, gold=divisions_in(teacher))
    return source
