"""General Impostors (Koppel and Winter 2014), with Cosine Delta on character 4-grams.

The score is the share of rounds in which a text is nearer to a writer than to every impostor.
Each round takes half the n-grams and half the writers at random.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from srstylo.arrays import Bools, Floats, Ints
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.methods.style.method import StyleAttributor
from srstylo.attribution.probing import HeldOut
from srstylo.features.style.vectors import BLOCKS, StyleVectorizer, shared_words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_NGRAMS, _ROUNDS = 2000, 100
_PROBE_LENGTHS, _PROBES = (100, 400, 1600, 6400), 160
_FOUR_GRAMS = [(block.view, block.n) for block in BLOCKS].index(("characters", 4))


@dataclass(eq=False, kw_only=True)
class Impostors(StyleAttributor):
    """Reads texts as the default method does, and scores them against every writer's profile."""

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOut]:
        slices, *groups = zip(*holdout.slices(), strict=True)
        units, writers = map(np.array, groups)
        vectorizer, vectors = StyleVectorizer.learn(slices, [])
        tables = [matrices[_FOUR_GRAMS] for matrices in vectors]
        holders = np.bincount(np.concatenate([table.indices for table in tables]))
        columns = (-holders).argsort(kind="stable")[:_NGRAMS]
        rates = _rates(tables, columns)
        means, deviations = rates.mean(axis=0), rates.std(axis=0) + np.float32(1e-9)
        by_writer, by_unit = (_sums((rates - means) / deviations, own) for own in (writers, units))
        state = {
            "vectorizer": vectorizer.state(),
            "common_words": shared_words([text] for text in slices[:: len(slices) // 100 + 1]),
            "scaling": (columns, means, deviations),
            "profiles": by_writer,
            "candidates": len(holdout.known.authors),
        }
        probes = holdout.probes(_PROBE_LENGTHS, _PROBES)
        writer, unit = np.array([(one.writer, one.unit) for one in probes]).T
        z, own_profiles = _z(state, [one.text for one in probes]), by_writer[writer] - by_unit[unit]
        is_own, wins = writer[:, None] == np.arange(len(by_writer)), []
        for kept, impostors in _rounds(*by_writer.shape):
            nearness = z @ _directions(by_writer * kept).T
            nearness[is_own] = (z * _directions(own_profiles * kept)).sum(axis=1)
            wins.append(_wins(nearness, impostors & ~is_own))
        scores = np.mean(wins, axis=0)
        return state, HeldOut(probes, scores, scores)

    def held_out_scale(self, state: State, windows: Sequence[str]) -> Floats:
        z, profiles = _z(state, windows), state["profiles"]
        wins = [
            _wins(z @ _directions(profiles * kept).T, impostors)[:, : state["candidates"]]
            for kept, impostors in _rounds(*profiles.shape)
        ]
        return np.mean(wins, axis=0)


def _rounds(writers: int, ngrams: int) -> Iterator[tuple[Bools, Bools]]:
    chance = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        yield chance.random(ngrams) < 0.5, chance.permutation(writers) < writers / 2


def _wins(nearness: Floats, impostors: Bools) -> Bools:
    """Whether each writer is at least as near as every impostor, who may be that writer."""
    return nearness >= np.where(impostors, nearness, -np.inf).max(axis=1, keepdims=True)


def _rates(tables: Iterable["csr_array"], columns: Ints) -> Floats:
    values = np.vstack([table[:, columns].toarray() for table in tables])
    return values / (values.sum(axis=1, keepdims=True) + np.float32(1e-9))


def _z(state: State, texts: Sequence[str]) -> Floats:
    columns, means, deviations = state["scaling"]
    vectors = StyleVectorizer(**state["vectorizer"]).vectors(texts)
    return (_rates((matrices[_FOUR_GRAMS] for matrices in vectors), columns) - means) / deviations


def _directions(rows: Floats) -> Floats:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-9))


def _sums(rows: Floats, groups: Ints) -> Floats:
    return (groups == np.arange(groups.max() + 1)[:, None]).astype(np.float32) @ rows
