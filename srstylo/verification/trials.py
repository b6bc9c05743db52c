"""Rehearsals of the question, in which the answer is known.

Some writers are taken out of the background. As much of each one's text as the author has stands
as known, and is compared with their own other texts and with the other writers'.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Floats, Ints
from srstylo.attribution.holdout import Holdout, Probe
from srstylo.attribution.methods.style.fitting import training_slices
from srstylo.messages import tr
from srstylo.parallel import parallel_map
from srstylo.verification.scorers import Scorer, Vectors

AUTHOR = 0  # the number of the author in question among the writers

_PROBE_LENGTHS, _PROBES = (120, 500, 2000, 5000), 160
_FOLDS = 6
_MOST_STAND_INS = 48
_MOST_KNOWN_SHARE = 0.7  # of a stand-in's text. The rest is questioned.


class Reference(NamedTuple):
    """Slices that stand as one writer's known text, and the units that they come from."""

    writer: int
    rows: Ints
    units: Ints


@dataclass(frozen=True)
class Slices:
    """The author's and the background's bare text. The first reference is the author's whole.

    Past the slices that `writers` numbers, `texts` has those cut to the size of a short reference.
    """

    texts: list[str]
    writers: Ints
    references: list[Reference]

    @classmethod
    def of(cls, holdout: Holdout) -> Self:
        texts, by_unit, by_writer = training_slices(holdout)
        units, writers = np.array(by_unit), np.array(by_writer)
        sizes = np.array([*map(len, texts)])
        (own,) = (writers == AUTHOR).nonzero()
        references, size = [Reference(AUTHOR, own, units[own])], int(sizes[own].sum())
        stand_ins = sorted(set(by_writer), key=lambda one: bool(one) and one in holdout.one_work)
        for writer in stand_ins[:_MOST_STAND_INS]:
            for rows in _divisions((writers == writer).nonzero()[0], units, sizes, size):
                used = units[rows]
                if sizes[rows[0]] > 1.3 * size:
                    texts.append(texts[rows[0]][:size])
                    rows = np.array([len(texts) - 1])
                references.append(Reference(writer, rows, used))
        return cls(texts, writers, references)

    def background(self, without: Sequence[int] = ()) -> Ints:
        return np.isin(self.writers, [AUTHOR, *without], invert=True).nonzero()[0]


def _divisions(rows: Ints, units: Ints, sizes: Ints, size: int) -> Iterator[Ints]:
    """A writer's first slices and then their last, up to a size, leaving a unit to question."""
    for order in (rows, rows[::-1]):
        room = min(size, _MOST_KNOWN_SHARE * sizes[rows].sum())
        fits = sizes[order].cumsum() - sizes[order] / 2 <= room
        fits[0] = True
        if len(chosen := order[fits & (units[order] != units[order[-1]])]):
            yield chosen


class Trials(NamedTuple):
    """For each comparison of a probe with a reference: its score and what was compared.

    `of_author` marks those against the author's whole known text.
    """

    scores: Floats
    known_writers: Ints
    writers: Ints
    known_lengths: Ints
    rungs: Ints
    lengths: Ints
    of_author: NDArray[np.bool_]

    @property
    def is_same(self) -> NDArray[np.bool_]:
        return np.equal(self.known_writers, self.writers)

    def where(self, chosen: NDArray[np.bool_]) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)

    def longest_mean(self) -> tuple[float, int]:
        """The mean score and length of the longest probes."""
        longest = self.where(self.rungs == self.rungs.max())
        return float(longest.scores.mean()), max(int(longest.lengths.mean()), 1)


def probes_of(holdout: Holdout) -> list[Probe]:
    return holdout.probes(_PROBE_LENGTHS, _PROBES)


def run_trials(scorer: Scorer, slices: Slices, probes: list[Probe], vectors: Vectors) -> Trials:
    """Each fold of writers leaves the background in turn. The author is in every fold."""
    others = np.unique(slices.writers)[1:].tolist()
    folds = [others[at::_FOLDS] for at in range(min(_FOLDS, len(others)))]
    facts = np.array([(one.writer, one.unit, one.rung, len(one.text)) for one in probes])
    job = partial(_fold_trials, scorer, slices, facts, vectors)
    return Trials(
        *map(np.concatenate, zip(*parallel_map(job, folds, tr("Calibrating")), strict=True))
    )


def _fold_trials(
    scorer: Scorer, slices: Slices, facts: Ints, vectors: Vectors, fold: list[int]
) -> Trials:
    references = [one for one in slices.references if one.writer in (AUTHOR, *fold)]
    (places,) = np.isin(facts[:, 0], [AUTHOR, *fold]).nonzero()
    scoring = scorer.fit([one.rows for one in references], slices.background(fold))
    scores = scoring([table[places] for table in vectors])
    writers, units, rungs, lengths = facts[places].T
    fair = np.column_stack([np.isin(units, one.units, invert=True) for one in references])
    known_writers = np.array([one.writer for one in references])
    # The author's texts are not the background's kind for certain, so they play no outsider.
    fair[np.ix_(writers == AUTHOR, known_writers != AUTHOR)] = False
    fair[np.ix_(writers != AUTHOR, known_writers == AUTHOR)] = False
    fair[:, 0] = writers != AUTHOR
    probe, reference = fair.nonzero()
    return Trials(
        scores[fair],
        known_writers[reference],
        writers[probe],
        np.array([sum(len(slices.texts[at]) for at in one.rows) for one in references])[reference],
        rungs[probe],
        lengths[probe],
        reference == 0,
    )
