"""Syllabification strategies side by side on one corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from srstylo.attribution.profile.measures import Measure
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.evaluation.splits import plan
from srstylo.evaluation.sweep import as_list, unique_labels
from srstylo.files import PathLike
from srstylo.lab.attribution_accuracy import GRID, AttributionAccuracy
from srstylo.lab.disagreements import Disagreements, Division
from srstylo.lab.gold import GoldComparison, GoldScore, score_strategy
from srstylo.lab.gold_files import Gold
from srstylo.lab.inventories import InventorySummary, inventory_table, nucleus_table, shape_table
from srstylo.parallel import parallel_map
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import plain
from srstylo.syllables.strategy import Strategy, StrategyLike, syllabifiers
from srstylo.tables import Result, Table
from srstylo.text.normalization.normalize import normalize
from srstylo.text.words import words

CLUSTERS_SHOWN = 15


@dataclass(frozen=True)
class Comparison(Result):
    """`words` counts the running words that have a syllable. `stakes` is the authorship part."""

    words: int
    distinct_words: int
    inventories: dict[str, InventorySummary]
    disagreements: Disagreements
    gold_comparisons: list[GoldComparison]
    stakes: AttributionAccuracy | None
    notes: list[str]
    signature: str = ""

    def tables(self) -> list[Table]:
        tables = [
            table(self.inventories) for table in (inventory_table, shape_table, nucleus_table)
        ]
        if len(self.inventories) > 1:
            tables.append(self.disagreements.agreement_table())
        if self.disagreements.clusters:
            tables.append(self.disagreements.cluster_table(CLUSTERS_SHOWN))
        if accuracy := self.stakes:
            tables += [*accuracy.grid_tables(), accuracy.best_table(), accuracy.test_table()]
        # The answers come last, where a terminal leaves them in view.
        tables += [compared.table() for compared in self.gold_comparisons]
        if verdicts := [[compared.verdict] for compared in self.gold_comparisons]:
            tables.append(Table("Which strategy is right most often?", ["Verdict"], verdicts))
        if accuracy:
            question = "Does the strategy matter for authorship?"
            tables.append(Table(question, ["Verdict"], [[accuracy.verdict]]))
        return tables

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "strategies": list(self.inventories),
            "words": self.words,
            "distinct_words": self.distinct_words,
            "yields": {name: one._asdict() for name, one in self.inventories.items()},
            **self.disagreements.to_dict(),
            "gold": [compared.to_dict() for compared in self.gold_comparisons],
            "authorship": self.stakes and self.stakes.to_dict(),
            "notes": self.notes,
        }


def compare(
    corpus: CorpusLike,
    test: CorpusLike | None = None,
    *,
    strategy: StrategyLike | Iterable[StrategyLike] | None = None,
    gold: PathLike | Iterable[PathLike] = (),
    authorship: bool = True,
    n: int | Iterable[int] | None = None,
    size: int | Iterable[int] | None = None,
    measure: str | Measure | Iterable[str | Measure] | None = None,
    folds: int | None = None,
    **options: Any,
) -> Comparison:
    """Compare syllabification strategies: their divisions, inventories and accuracy.

    Args:
        corpus: The texts to divide, and to train on if they have authors.
        test: The corpus to test authorship on. Without it, `corpus` is cross-validated.
        strategy: The strategies, as names or functions; by default all that are installed.
        gold: Files of words with their right divisions or syllable counts.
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
        raise SrstyloError(f"{option(name)} means nothing to compare; leave it out")
    given = {"n": n, "size": size, "measure": measure}
    grid = {name: as_list(name, GRID[name] if v is None else v) for name, v in given.items()}
    asked = [name for name, v in {"test": test, "folds": folds, **given}.items() if v is not None]
    if asked and not authorship:
        raise SrstyloError(
            f"{'a test set' if test is not None else option(asked[0])} needs the authorship "
            f"part; leave out either it or {option('authorship', False)}"
        )
    strategies = _strategies(strategy)
    golds = [Gold.read(path) for path in as_list("gold", gold)] if gold else []
    known = list(documents_of(corpus, **reading))
    unknown = None if test is None else list(documents_of(test, **reading))
    word_counts, digest = _count_words([*known, *(unknown or [])])

    notes: list[str] = []
    results: dict[str, _StrategyResult] = {}
    job = partial(_run_strategy, word_counts, golds)
    for one, outcome in zip(strategies, parallel_map(job, strategies, "Dividing"), strict=True):
        if isinstance(outcome, _StrategyResult):
            results[one.name] = outcome
        elif strategy is None:
            _add_note(notes, f"{outcome}; it is left out")
        else:
            raise outcome

    working = [one for one in strategies if one.name in results]
    settings = {"strategies": working, "corpus": digest, "gold": _digests(golds)}
    accuracy = None
    try:
        if asked or (authorship and _has_authors(known)):
            experiment = plan(known, unknown, folds)
            accuracy = AttributionAccuracy.evaluate(experiment, working, grid)
            settings |= {**grid, **experiment.settings}
            notes += accuracy.notes
        elif authorship:
            _add_note(notes, "authorship is left out: the corpus does not name two authors")
    except CorpusError as error:
        if asked:
            raise
        _add_note(notes, f"authorship is left out: {error}")

    return Comparison(
        word_counts.total(),
        len(word_counts),
        {name: result.inventory for name, result in results.items()},
        Disagreements.among({name: one.divisions for name, one in results.items()}, word_counts),
        [
            GoldComparison(one, {name: result.scores[at] for name, result in results.items()})
            for at, one in enumerate(golds)
        ],
        accuracy,
        notes,
        signature(settings),
    )


class _StrategyResult(NamedTuple):
    divisions: list[Division]
    inventory: InventorySummary
    scores: list[GoldScore]


def _run_strategy(
    word_counts: Counter[str], golds: list[Gold], strategy: Strategy
) -> _StrategyResult | SrstyloError:
    """All that one strategy does alone. Its error is returned, so that the others can go on."""
    try:
        divisions = list(map(strategy.syllables, word_counts))
        scores = [score_strategy(strategy, one) for one in golds]
        return _StrategyResult(divisions, InventorySummary.of(divisions, word_counts), scores)
    except SrstyloError as error:
        return error


def _strategies(given: StrategyLike | Iterable[StrategyLike] | None) -> list[Strategy]:
    chosen = list(syllabifiers.working()) if given is None else as_list("strategy", given)
    strategies = list(map(Strategy, chosen))
    for one, name in zip(strategies, unique_labels(one.name for one in strategies), strict=True):
        one.name = name
    return strategies


def _count_words(documents: Sequence[Document]) -> tuple[Counter[str], Digest]:
    """How often each plain word that has a syllable is used."""
    written: Counter[str] = Counter()
    digest = Digest()
    for document in track(documents, "Reading"):
        text = normalize(document.text)
        digest.add(text)
        written.update(words(text))
    word_counts: Counter[str] = Counter()
    for word, count in written.items():
        if find_syllable(key := plain(word)):
            word_counts[key] += count
    if not word_counts:
        raise CorpusError("there is no word with a syllable in it; give Serbian text")
    return word_counts, digest


def _has_authors(documents: Sequence[Document]) -> bool:
    return len({author_key(one.author) for one in documents if one.author}) > 1


def _digests(golds: list[Gold]) -> Digest | None:
    digest = Digest()
    for gold in golds:
        digest.add(repr(sorted(gold.answers.items())))
    return digest if golds else None


def _add_note(notes: list[str], message: str) -> None:
    notes.append(message)
    note(message)
