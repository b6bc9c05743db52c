"""A closed-set method at many settings, from texts that are encoded once for all the folds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import Method, State
from srstylo.attribution.known import FoldedTexts, Known, text_spool
from srstylo.attribution.model import Model, own_words
from srstylo.attribution.verdicts import UNLIKE, Scores
from srstylo.errors import collected_notes
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.splits import Experiment, Split
from srstylo.features.annotated import conllu_of
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.syllable_texts import encode_each
from srstylo.features.ngrams.units import Splitter
from srstylo.memo import memoising
from srstylo.messages import tr
from srstylo.parallel import Sharing, parallel_map
from srstylo.spool import Spool


class Grid(Protocol):
    """Settings of a method that count the same units."""

    @property
    def split(self) -> Splitter:
        """What gives a text's units."""

    @property
    def sharing(self) -> Sharing:
        """What runs its `choices` side by side."""

    def choices(
        self, known: EncodedTexts, labels: Ints, authors: list[str], unknown: EncodedTexts
    ) -> Ints:
        """The author chosen, by setting and unknown text. The symbols are in byte order."""


def evaluate_grids(
    experiment: Experiment, model: CalibratedAttributor, grids: Sequence[Grid]
) -> tuple[list[list[Predictions]], list[str]]:
    """Each grid's predictions at each setting, and the notes on them.

    `model` has the options that are in no grid: how texts are folded, and what is left out of them.
    """
    recorder = _Recorder(fold=model.folds_diacritics, model=model)
    answers, folded = list[int](), False
    for split in experiment.splits:
        with memoising(experiment.memo):
            places, is_folded = recorder.record(split)
        first = len(answers)
        answers += (first + at for at in places)
        folded |= is_folded
    rounds, order = recorder.rounds, np.argsort(answers).take(experiment.input_order())
    jobs = _Jobs(grids, recorder.texts(), rounds)
    sharing: Sharing = "threads" if all(one.sharing == "threads" for one in grids) else "processes"
    found = [*parallel_map(_choose, jobs, tr("Comparing"), experiment.affordable(sharing))]
    truth, works, authors = experiment.truth(), experiment.works(), len(rounds[0].authors)
    by_grid = (np.hstack(found[at : at + len(rounds)]) for at in range(0, len(found), len(rounds)))
    predictions = [
        [Predictions.of(truth, row, authors, works) for row in rows[:, order]] for rows in by_grid
    ]
    return predictions, experiment.closing_notes(folded)


class _Round(NamedTuple):
    """What one split tests at one folding of diacritics. Texts are known by their numbers."""

    trains: Ints
    labels: Ints
    authors: list[str]
    tests: Ints
    unlike: list[bool]


@dataclass(eq=False, kw_only=True)
class _Recorder(Method):
    """Stands in for the method, and so is given the very texts that `evaluate` would give it.

    It scores nothing. It numbers the distinct texts, since most come again in every fold.
    """

    model: CalibratedAttributor
    rounds: list[_Round] = field(default_factory=list)
    _spool: Spool[str] = field(default_factory=text_spool)
    _numbers: dict[int, int] = field(default_factory=dict)

    def record(self, split: Split) -> tuple[list[int], bool]:
        """The places of its test texts, in the order of the new rounds, and if any is folded."""
        texts, ids = [one.prepared for one in split.test], [one.id for one in split.test]
        trained = Model.learn(self, split.known(self.fold))
        with collected_notes(quiet=True):
            own = own_words(trained.sources, texts, ids)
        weighed = [*trained.weigh([one.prepared for one in own])]
        foldings = (folding for _, folding, _ in weighed)
        return [at for places, _, _ in weighed for at in places], any(foldings)

    def learn(self, known: Known) -> State:
        return {"known": known}

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        known: Known = state["known"]
        trains, tests = ([*map(self._number, own)] for own in (known.texts, texts))
        check = self.model.domain_check(FoldedTexts(self._spool, trains), known.labels.tolist())
        unlike = [*map(bool, check.mismatches(FoldedTexts(self._spool, tests), self.model.as_bare))]
        self.rounds.append(
            _Round(np.array(trains), known.labels, known.authors, np.array(tests), unlike)
        )
        return Scores(np.zeros((len(texts), len(known.authors))))

    def texts(self) -> Sequence[str]:
        """The distinct texts by their numbers, as the method counts them."""
        return FoldedTexts(self._spool, range(len(self._numbers)))

    def _number(self, text: str) -> int:
        # The texts themselves would fill the memory.
        if (key := hash((text, conllu_of(text)))) not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._spool.append(self.model._counted(text))
        return self._numbers[key]


@dataclass(frozen=True)
class _Jobs:
    """Each grid in each round. They are made one at a time, since the encoded texts are large."""

    grids: Sequence[Grid]
    texts: Sequence[str]
    rounds: list[_Round]

    def __iter__(self) -> Iterator[tuple[Grid, EncodedTexts, _Round]]:
        encoded = encode_each(self.texts, [grid.split for grid in self.grids])
        for grid in self.grids:
            yield from product([grid], [next(encoded).in_byte_order()], self.rounds)

    def __len__(self) -> int:
        return len(self.grids) * len(self.rounds)


def _choose(job: tuple[Grid, EncodedTexts, _Round]) -> Ints:
    grid, texts, one = job
    chosen = grid.choices(texts[one.trains], one.labels, one.authors, texts[one.tests])
    return np.where(one.unlike, UNLIKE, chosen).astype(np.int32)
