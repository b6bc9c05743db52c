"""The profile method at every measure, n and size, from one count of each text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.known import Prepared
from srstylo.attribution.methods.profile.measures import Measure, is_built_in, lowest_wins, measured
from srstylo.attribution.methods.profile.profiles import (
    Candidates,
    Pairing,
    Profile,
    Profiles,
    profiles,
)
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.documents import author_key
from srstylo.errors import CorpusError, listed
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.packed_ngrams import (
    MOST_BITS,
    TAG_BITS,
    PackedNgrams,
    SymbolTexts,
    in_batches,
)
from srstylo.evaluation.splits import Experiment
from srstylo.evaluation.symbol_texts import ByteTexts, SyllableTexts, WordTexts
from srstylo.features.ngrams.units import Splitter, syllables, utf8_bytes
from srstylo.messages import tr
from srstylo.parallel import parallel_map
from srstylo.progress import track
from srstylo.syllables.strategy import Strategy
from srstylo.text.diacritics import DiacriticLoss

# Symbols of unknown text, alone and times the authors, that fit into the processor's cache.
_SYMBOLS_AT_ONCE, _PAIRS_AT_ONCE = 40_000, 500_000


@dataclass(frozen=True)
class ProfileGrid:
    """`ns` and `sizes` are in rising order."""

    splitter: Splitter
    ns: Sequence[int]
    sizes: Sequence[int]
    measures: Sequence[Measure]
    fold: bool

    def evaluate(self, experiment: Experiment) -> tuple[list[Predictions], list[str]]:
        """The predictions for `product(measures, ns, sizes)`, and the notes on them."""
        [predictions], notes = evaluate_grids([self], experiment)
        return predictions, notes


def evaluate_grids(
    grids: Sequence[ProfileGrid], experiment: Experiment
) -> tuple[list[list[Predictions]], list[str]]:
    """`evaluate` for several grids that fold diacritics alike, which share one reading."""
    rounds = _rounds(experiment, grids[0].fold)
    truth, authors = experiment.truth(), len(rounds[0].authors)
    shapes = [len(grid.measures) * len(grid.ns) * len(grid.sizes) for grid in grids]
    choices = [np.empty((settings, len(truth)), np.int32) for settings in shapes]
    for one in rounds:
        # Grids of syllables share one array of words, which is let go before another is made.
        for _, alike in groupby(range(len(grids)), lambda at: bool(_strategy(grids[at]))):
            numbers, texts = list(alike), _FoldedTexts(experiment.texts(), one.folding)
            jobs = _LazyJobs(
                (_job(grids[at], texts, len(one.tests)) for at in numbers), len(numbers)
            )
            found = parallel_map(partial(_choose, one), jobs, tr("Comparing"))
            for at, chosen in zip(numbers, found, strict=True):
                choices[at][:, np.concatenate(one.answers)] = chosen.T
    return (
        [[Predictions(truth, row, authors) for row in own] for own in choices],
        experiment.closing_notes(any(one.folding for one in rounds)),
    )


class _Round(NamedTuple):
    """All that is tested at one folding of diacritics. Texts are known by their places.

    For each split, `trains` flags the training texts, `tests` lists the tested ones, and `answers`
    says where those stand in the results.
    """

    folding: DiacriticLoss
    authors: list[str]
    labels: Ints
    trains: np.ndarray
    tests: list[Ints]
    answers: list[Ints]


def _rounds(experiment: Experiment, fold: bool) -> list[_Round]:
    samples = [sample for side in experiment.splits[0] for sample in side]
    place = {id(sample): at for at, sample in enumerate(samples)}
    answer = {id(sample): at for at, sample in enumerate(experiment.tested)}
    names = {author_key(one.author): one.author for one in experiment.splits[0].train}
    if len(names) < 2:
        experiment.splits[0].known(fold)  # which refuses it, in the words of every other method
    number = {key: at for at, key in enumerate(sorted(names))}
    labels = np.array([number.get(author_key(one.author), -1) for one in samples])
    damage = np.array([one.prepared.damage if fold else DiacriticLoss.NONE for one in samples])
    by_folding: dict[int, list[tuple[np.ndarray, Ints, Ints]]] = {}
    for split in experiment.splits:
        trains = np.zeros(len(samples), bool)
        trains[[place[id(one)] for one in split.train]] = True
        tests, answers = (np.array([at[id(one)] for one in split.test]) for at in (place, answer))
        needs = np.maximum(damage.take(tests), damage[trains].max())
        for need in set(needs.tolist()):
            own = needs == need
            by_folding.setdefault(need, []).append((trains, tests[own], answers[own]))
    authors = [names[key] for key in number]
    return [
        _Round(DiacriticLoss(need), authors, labels, np.array(trains), list(tests), list(answers))
        for need, splits in sorted(by_folding.items())
        for trains, tests, answers in [zip(*splits, strict=True)]
    ]


@dataclass(frozen=True)
class _FoldedTexts:
    prepared: Sequence[Prepared]
    folding: DiacriticLoss

    def __iter__(self) -> Iterator[str]:
        return (one.folded(self.folding) for one in self.prepared)

    @cached_property
    def words(self) -> WordTexts:
        return WordTexts(track(self, tr("Reading"), len(self.prepared)))


@dataclass(frozen=True)
class _LazyJobs:
    """Jobs that are made one at a time, since each is large, and whose number is known."""

    jobs: Iterator["_Job"]
    number: int

    def __iter__(self) -> Iterator["_Job"]:
        return self.jobs

    def __len__(self) -> int:
        return self.number


class _Counter(Protocol):
    def each(self, places: Ints) -> list[Profiles]:
        """For each n, the profile of each of these texts."""

    def together(self, places: Ints, used: np.ndarray) -> list[list[Profile]]:
        """For each row of `used`, which flags some of these texts, their joint profile by n."""


class _HashedNgrams(NamedTuple):
    """Counts as the method itself does, for the n-grams that are too long to be packed."""

    texts: list[str]
    grid: ProfileGrid

    def each(self, places: Ints) -> list[Profiles]:
        by_text = (self._profiles(places[at : at + 1]) for at in range(len(places)))
        return list(map(Profiles.of, zip(*by_text, strict=True)))

    def together(self, places: Ints, used: np.ndarray) -> list[list[Profile]]:
        return [self._profiles(places[flags]) for flags in used]

    def _profiles(self, places: Ints) -> list[Profile]:
        texts = map(self.texts.__getitem__, places.tolist())
        return profiles(texts, self.grid.splitter, self.grid.ns, self.grid.sizes[-1])


class _Job(NamedTuple):
    grid: ProfileGrid
    counter: _Counter
    lengths: Ints


def _strategy(grid: ProfileGrid) -> Strategy | None:
    split = grid.splitter
    if isinstance(split, partial) and split.func is syllables:
        return split.keywords["strategy"]
    return None


def _job(grid: ProfileGrid, texts: _FoldedTexts, splits: int) -> _Job:
    symbols: SymbolTexts | None = None
    if strategy := _strategy(grid):
        symbols = SyllableTexts(texts.words, strategy)
    elif grid.splitter is utf8_bytes and ByteTexts.bits * grid.ns[-1] <= MOST_BITS:
        symbols = ByteTexts(texts)
    if symbols and symbols.bits * grid.ns[-1] <= MOST_BITS and splits < 2**TAG_BITS - 1:
        return _Job(grid, PackedNgrams(symbols, grid.ns, grid.sizes[-1]), symbols.lengths)
    folded = list(texts)
    return _Job(grid, _HashedNgrams(folded, grid), np.array(list(map(len, folded))))


def _choose(tested: _Round, job: _Job) -> Ints:
    """The author chosen for each tested text, split after split, at each setting."""
    owns = [np.flatnonzero(tested.labels == at) for at in range(len(tested.authors))]
    by_author = [
        job.counter.together(own, tested.trains[:, own]) for own in track(owns, tr("Counting"))
    ]
    # A plug-in may compare the authors' scores with each other, so it sees one text at a time.
    most = 2**TAG_BITS if all(map(is_built_in, job.grid.measures)) else 1
    room = min(_SYMBOLS_AT_ONCE, _PAIRS_AT_ONCE // len(owns))
    choices = []
    for known, tests in zip(zip(*by_author, strict=True), tested.tests, strict=True):
        _check_lengths(known, tested.authors, job.grid.ns[-1])
        candidates = list(map(Candidates.of, zip(*known, strict=True)))
        for batch in track([*in_batches(job.lengths.take(tests), room, most)], tr("Attributing")):
            choices.append(_choices(job.grid, candidates, job.counter.each(tests[batch])))
    return np.concatenate(choices)


def _choices(grid: ProfileGrid, candidates: list[Candidates], unknown: list[Profiles]) -> Ints:
    texts = len(unknown[0].lengths)
    choices = np.empty((len(grid.measures), len(grid.ns), len(grid.sizes), texts), np.int32)
    for n, pair in enumerate(zip(candidates, unknown, strict=True)):
        pairing = Pairing(*pair, grid.sizes)
        for at, measure in enumerate(grid.measures):
            values = measured(measure, pairing).reshape(len(grid.sizes), texts, -1)
            choices[at, n] = Scores(values, lowest_wins(measure)).choices()
    return choices.reshape(-1, texts).T


def _check_lengths(known: Sequence[list[Profile]], authors: list[str], n: int) -> None:
    pairs = zip(authors, known, strict=True)
    if empty := [name for name, own in pairs if not len(own[-1].keys)]:
        raise CorpusError(
            "the texts of {names} are too short to give a single {ns}-gram; add more text or "
            "lower n",
            names=listed(empty),
            ns=n,
        )
