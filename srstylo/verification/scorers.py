"""The two ways of scoring a text against one author's known text and a background.

Both are made from the vectors of all slices. A reference is the slices that stand as known text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import linalg, sparse

from srstylo.arrays import Floats, Ints
from srstylo.attribution.methods.style.ridge import products
from srstylo.features.document_term import means_and_deviations
from srstylo.features.style.vectors import BLOCKS

Vectors = Sequence[sparse.csr_array]
# From texts' vectors to a score for each text and reference.
Scoring = Callable[[Vectors], Floats]

_PENALTY = 0.05
# More known text makes larger weights. Divided by this power of their size, scores keep one scale.
_SIZE_POWER = 1.5

_NGRAMS, _ROUNDS = 2000, 100
_FOUR_GRAMS = [(block.view, block.n) for block in BLOCKS].index(("characters", 4))


class Scorer(Protocol):
    def fit(self, references: Sequence[Ints], background: Ints) -> Scoring: ...


class Ridge:
    """A ridge regression of each reference against the background, which is solved only once."""

    def __init__(self, slices: Vectors, writers: Ints) -> None:
        self._slices = slices
        self._kernel = np.sum([products(table, table[:0])[0] for table in slices], axis=0)

    def fit(self, references: Sequence[Ints], background: Ints) -> Scoring:
        kernel = self._kernel
        factor = linalg.cho_factor(_penalised(kernel[np.ix_(background, background)]))
        duals = np.zeros((len(kernel), len(references)), np.float32)
        for at, rows in enumerate(references):
            shared = kernel[np.ix_(background, rows)]
            explained = linalg.cho_solve(factor, shared, check_finite=False)
            residual = kernel[np.ix_(rows, rows)] - shared.T @ explained
            own = np.linalg.solve(_penalised(residual), np.ones(len(rows)))
            own /= (own @ residual @ own) ** (_SIZE_POWER / 2)
            duals[rows, at], duals[background, at] = own, -explained @ own
        return _Linear([table.T @ duals for table in self._slices])


@dataclass(frozen=True)
class _Linear:
    weights: list[Floats]

    def __call__(self, texts: Vectors) -> Floats:
        return np.sum([one @ two for one, two in zip(texts, self.weights, strict=True)], axis=0)


def _penalised(kernel: Floats) -> Floats:
    return kernel + _PENALTY * np.eye(len(kernel), dtype=kernel.dtype)


class Impostors:
    """General Impostors (Koppel and Winter 2014), with Cosine Delta on character 4-grams.

    The score is the share of rounds in which the text is nearer to the reference than to every
    impostor. Each round takes half the n-grams and half the writers at random.
    """

    def __init__(self, slices: Vectors, writers: Ints) -> None:
        table = slices[_FOUR_GRAMS]
        self._columns = (-np.bincount(table.indices)).argsort(kind="stable")[:_NGRAMS]
        self._slices, self._writers = _rates(slices, self._columns), writers

    def fit(self, references: Sequence[Ints], background: Ints) -> Scoring:
        writers, size = self._writers[background], max(map(len, references))
        impostors = [background[writers == writer][:size] for writer in np.unique(writers)]
        profiles = np.array([self._slices[rows].mean(axis=0) for rows in [*references, *impostors]])
        means, deviations = means_and_deviations(self._slices[background])
        z = (profiles - means) / deviations
        return _Rounds(self._columns, means, deviations, z, len(references))


@dataclass(frozen=True)
class _Rounds:
    """`profiles` has the z-scores of the references, and then those of the impostors."""

    columns: Ints
    means: Floats
    deviations: Floats
    profiles: Floats
    references: int

    def __call__(self, texts: Vectors) -> Floats:
        z = (_rates(texts, self.columns) - self.means) / self.deviations
        chance, wins = np.random.default_rng(0), np.zeros((len(z), self.references))
        count = len(self.profiles) - self.references
        for _ in range(_ROUNDS):
            profiles = self.profiles * (chance.random(len(self.columns)) < 0.5)
            likeness = z @ profiles.T / (np.linalg.norm(profiles, axis=1) + 1e-9)
            rivals = self.references + chance.permutation(count)[: -(-count // 2)]
            wins += likeness[:, : self.references] > likeness[:, rivals].max(axis=1, keepdims=True)
        return wins / _ROUNDS


def _rates(texts: Vectors, columns: Ints) -> Floats:
    counts = texts[_FOUR_GRAMS][:, columns].toarray()
    return counts / (counts.sum(axis=1, keepdims=True) + np.float32(1e-9))


SCORERS: dict[str, Callable[[Vectors, Ints], Scorer]] = {"style": Ridge, "impostors": Impostors}
