"""A closed-set method at many settings, from texts that are encoded once for all the folds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import Method, State
from srstylo.attribution.known import FoldedTexts, Known, Spool
from srstylo.attribution.model import Model, own_words
from srstylo.attribution.verdicts import UNLIKE, Scores
from srstylo.errors import collected_notes
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.splits import Experiment
from srstylo.features.annotated import conllu_of
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.syllable_texts import encode_each
from srstylo.features.ngrams.units import Splitter
from srstylo.memo import memoising
from srstylo.messages import tr
from srstylo.parallel import Sharing, parallel_map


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
    answers, first, folded = list[int](), 0, False
    for split in experiment.splits:
        texts, ids = [one.prepared for one in split.test], [one.id for one in split.test]
        with memoising(experiment.memo):
            trained = Model.learn(recorder, split.known(recorder.fold))
            with collected_notes(quiet=True):
                own = own_words(trained.sources, texts, ids)
            for places, folding, _ in trained.weigh([one.prepared for one in own]):
                answers += (first + at for at in places)
                folded |= bool(folding)
        first += len(split.test)
    rounds, order = recorder.rounds, np.argsort(answers).take(experiment.input_order())
    jobs = _Jobs(grids, recorder.texts(), rounds)
    sharing: Sharing = "threads" if all(one.sharing == "threads" for one in grids) else "processes"
    found = [*parallel_map(_choose, jobs, tr("Comparing"), experiment.affordable(sharing))]
    truth, works, authors = experiment.truth(), experiment.works(), len(trained.authors)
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
    _spool: Spool = field(default_factory=Spool)
    _numbers: dict[int, int] = field(default_factory=dict)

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
        for grid, texts in zip(self.grids, map(EncodedTexts.in_byte_order, encoded), strict=True):
            yield from ((grid, texts, one) for one in self.rounds)

    def __len__(self) -> int:
        return len(self.grids) * len(self.rounds)


def _choose(job: tuple[Grid, EncodedTexts, _Round]) -> Ints:
    grid, texts, one = job
    chosen = grid.choices(texts[one.trains], one.labels, one.authors, texts[one.tests])
    return np.where(one.unlike, UNLIKE, chosen).astype(np.int32)
