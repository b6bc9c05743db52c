"""Syllabification strategies side by side on one corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from srstylo.attribution.profile.measures import Measure
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import CorpusError, SrstyloError, note
from srstylo.evaluation.splits import plan
from srstylo.evaluation.sweep import each
from srstylo.files import PathLike
from srstylo.lab.attribution_accuracy import GRID, Stakes
from srstylo.lab.disagreements import Disagreements, Division
from srstylo.lab.gold import Marking, Marks, mark
from srstylo.lab.gold_files import Gold
from srstylo.lab.inventories import Yield, inventory_table, nucleus_table, shape_table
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
    """`words` counts the running words that have a syllable."""

    words: int
    distinct_words: int
    yields: dict[str, Yield]
    disagreements: Disagreements
    markings: list[Marking]
    stakes: Stakes | None
    notes: list[str]
    signature: str = ""

    def tables(self) -> list[Table]:
        tables = [table(self.yields) for table in (inventory_table, shape_table, nucleus_table)]
        if len(self.yields) > 1:
            tables.append(self.disagreements.agreement_table())
        if self.disagreements.clusters:
            tables.append(self.disagreements.cluster_table(CLUSTERS_SHOWN))
        if stakes := self.stakes:
            tables += [*stakes.grid_tables(), stakes.standing_table(), stakes.gap_table()]
        # The answers come last, where a terminal leaves them in view.
        tables += [marking.table() for marking in self.markings]
        if verdicts := [[marking.verdict] for marking in self.markings]:
            tables.append(Table("Which strategy is right most often?", ["Verdict"], verdicts))
        if stakes:
            question = "Does the strategy matter for authorship?"
            tables.append(Table(question, ["Verdict"], [[stakes.verdict]]))
        return tables

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "strategies": list(self.yields),
            "words": self.words,
            "distinct_words": self.distinct_words,
            "yields": {name: one._asdict() for name, one in self.yields.items()},
            **self.disagreements.to_dict(),
            "gold": [marking.to_dict() for marking in self.markings],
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
) -> Comparison:
    """How strategies differ, what they yield, how right they are, and whether it matters.

    Without `strategy`, all that are installed take part. Authorship is tested on `test`, or by
    cross-validation, wherever the corpus has authors.
    """
    given = {"n": n, "size": size, "measure": measure}
    grid = {name: each(value, GRID[name]) for name, value in given.items()}
    insists = any(option is not None for option in (test, folds, *given.values()))
    if insists and not authorship:
        raise SrstyloError("a test set, folds, n, size and measure all need the authorship part")
    strategies = _chosen(strategy)
    golds = [Gold.read(path) for path in each(gold, ())] if gold else []
    known = list(documents_of(corpus))
    unknown = None if test is None else list(documents_of(test))
    uses, digest = _vocabulary([*known, *(unknown or [])])

    notes: list[str] = []
    entries, faults = _entries(strategies, uses, golds)
    for fault in faults:
        if strategy is not None:
            raise fault
        _say(notes, f"{fault}; it is left out")

    working = [one for one in strategies if one.name in entries]
    settings = {"strategies": working, "corpus": digest, "gold": _digests(golds)}
    stakes = None
    try:
        if insists or (authorship and _has_authors(known)):
            experiment = plan(known, unknown, folds)
            stakes = Stakes.measure(experiment, working, grid)
            settings |= {**grid, **experiment.settings}
            notes += stakes.notes
        elif authorship:
            _say(notes, "authorship is left out: the corpus does not name two authors")
    except CorpusError as error:
        if insists:
            raise
        _say(notes, f"authorship is left out: {error}")

    return Comparison(
        uses.total(),
        len(uses),
        {name: entry.yields for name, entry in entries.items()},
        Disagreements.among({name: entry.divisions for name, entry in entries.items()}, uses),
        [
            Marking(one, {name: entry.marks[at] for name, entry in entries.items()})
            for at, one in enumerate(golds)
        ],
        stakes,
        notes,
        signature(settings),
    )


class _Entry(NamedTuple):
    divisions: list[Division]
    yields: Yield
    marks: list[Marks]


def _entries(
    strategies: list[Strategy], uses: Counter[str], golds: list[Gold]
) -> tuple[dict[str, _Entry], list[SrstyloError]]:
    outcomes = list(parallel_map(partial(_enter, uses, golds), strategies, "Dividing"))
    pairs = zip(strategies, outcomes, strict=True)
    entries = {one.name: outcome for one, outcome in pairs if isinstance(outcome, _Entry)}
    return entries, [outcome for outcome in outcomes if isinstance(outcome, SrstyloError)]


def _enter(uses: Counter[str], golds: list[Gold], strategy: Strategy) -> _Entry | SrstyloError:
    """All that one strategy does alone. Its fault is returned, so that the others can go on."""
    try:
        divisions = list(map(strategy.syllables, uses))
        return _Entry(divisions, Yield.of(divisions, uses), [mark(strategy, one) for one in golds])
    except SrstyloError as fault:
        return fault


def _chosen(given: StrategyLike | Iterable[StrategyLike] | None) -> list[Strategy]:
    if given is not None and not given:
        raise SrstyloError("there is nothing to compare; name at least one strategy")
    strategies = list(map(Strategy, each(given, syllabifiers.working() if given is None else ())))
    seen: Counter[str] = Counter()
    for strategy in strategies:
        seen[strategy.name] += 1
        if seen[strategy.name] > 1:  # two lambdas, or two versions of one function
            strategy.name += f" ({seen[strategy.name]})"
    return strategies


def _vocabulary(documents: Sequence[Document]) -> tuple[Counter[str], Digest]:
    """How often each plain word that has a syllable is used."""
    written: Counter[str] = Counter()
    digest = Digest()
    for document in track(documents, "Reading"):
        text = normalize(document.text)
        digest.add(text)
        written.update(words(text))
    uses: Counter[str] = Counter()
    for word, count in written.items():
        if find_syllable(key := plain(word)):
            uses[key] += count
    if not uses:
        raise CorpusError("there is no word with a syllable in it; give Serbian text")
    return uses, digest


def _has_authors(documents: Sequence[Document]) -> bool:
    return len({author_key(one.author) for one in documents if one.author}) > 1


def _digests(golds: list[Gold]) -> Digest | None:
    digest = Digest()
    for gold in golds:
        digest.add(repr(sorted(gold.answers.items())))
    return digest if golds else None


def _say(notes: list[str], message: str) -> None:
    notes.append(message)
    note(message)
