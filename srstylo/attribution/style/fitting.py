"""One ridge regression for each candidate against all other writers, and its held-out scores."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np
from scipy import sparse

from srstylo.attribution.calibrated import held_out_scores
from srstylo.attribution.calibration import HeldOutScores
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.style.ridge import KernelRidge, products
from srstylo.attribution.verdicts import Floats
from srstylo.corpus.slices import equal_slices
from srstylo.errors import CorpusError, listed
from srstylo.features.ngrams.keys import Ints
from srstylo.features.style.tokens import has_enough_letters
from srstylo.features.style.vectors import StyleVectorizer, shared_words
from srstylo.progress import track

_PROBE_LENGTHS, _PROBES = (100, 400, 1600, 6400), 400
_SHORTEST_SLICE = 1500
# The solver's time grows with the cube of the slices, so a larger corpus gets longer ones.
_SLICES_WANTED = 1500
_CHARACTERS_FOR_VOCABULARY = 6_000_000
_COMMON_WORDS = 3000
_PENALTY = 0.05


def fit(holdout: Holdout) -> tuple[State, HeldOutScores]:
    """The state has a table of weights, n-gram by candidate, for each block of the vectorizer."""
    slices, units, writers = training_slices(holdout)
    _check_enough(holdout.known.authors, slices, writers)
    step = -(-sum(map(len, slices)) // _CHARACTERS_FOR_VOCABULARY)
    sample = [*zip(writers, slices, strict=True)][::step]
    words = shared_words([text for _, text in own] for _, own in groupby(sample, lambda s: s[0]))
    vectorizer = StyleVectorizer.learn(slices[::step], words)
    probes = holdout.probes(_PROBE_LENGTHS, _PROBES)
    tables = _tables(vectorizer, slices, "Learning")
    kernel, cross = (
        np.zeros((len(slices),) * 2, np.float32),
        np.zeros((len(probes), len(slices)), np.float32),
    )
    probed = _tables(vectorizer, [p.text for p in probes], "Probing")
    for table, others in zip(tables, probed, strict=True):
        own, other = products(table, others)
        kernel += own
        cross += other
    targets = (np.array(writers)[:, None] == np.arange(len(holdout.known.authors))).astype(
        np.float32
    )
    ridge = KernelRidge(kernel, targets, _PENALTY)

    def held_out(groups: list[int], training_groups: list[int]) -> Floats:
        new, old = np.array(groups), np.array(training_groups)
        kept = sum(_kept_squares(*pair, old, new) for pair in zip(tables, probed, strict=True))
        return ridge.held_out(cross, new, old) / np.sqrt(np.maximum(kept, 0.1))[:, None]

    state = {
        "vectorizer": vectorizer.state(),
        "common_words": words[:_COMMON_WORDS],
        "weights": [(table.T @ ridge.duals).astype(np.float16) for table in tables],
    }
    by = [probe.writer for probe in probes]
    as_new_work, as_outsider = (
        held_out([probe.unit for probe in probes], units),
        held_out(by, writers),
    )
    relevance = _relevance(as_outsider, np.array(by))
    return state, held_out_scores(holdout, probes, as_new_work, as_outsider, relevance)


def _relevance(as_outsider: Floats, writers: Ints) -> Floats:
    """How far each writer, unseen, passes for one of the candidates, as they do for each other.

    A background of another genre scores low for all of them, and says little of real outsiders.
    """
    candidates = as_outsider.shape[1]
    likeness = np.bincount(writers, as_outsider.sum(axis=1)) / np.maximum(np.bincount(writers), 1)
    relevance = np.clip(likeness / max(likeness[:candidates].mean(), 1e-9), 0.02, 1) ** 2
    relevance[:candidates] = 1
    return relevance


def _check_enough(authors: list[str], slices: list[str], writers: list[int]) -> None:
    texts = {
        writer: "".join(text[:100] for _, text in own)
        for writer, own in groupby(zip(writers, slices, strict=True), lambda pair: pair[0])
    }
    if short := [
        str(name) for at, name in enumerate(authors) if not has_enough_letters(texts.get(at, ""))
    ]:
        raise CorpusError(f"the texts of {listed(short)} are too short to learn from; add more")


def training_slices(holdout: Holdout) -> tuple[list[str], list[int], list[int]]:
    """The bare training slices, with the unit and the writer of each."""
    size = max(
        sum(part.end - part.start for part in holdout.parts) // _SLICES_WANTED, _SHORTEST_SLICE
    )
    slices, units, writers = [], [], []
    for (unit, writer), parts in groupby(
        track(holdout.parts, "Slicing"), attrgetter("unit", "writer")
    ):
        text = " ".join(map(holdout.text_of, parts))
        for piece in equal_slices(text, size):
            slices.append(piece.strip())
            units.append(unit)
            writers.append(writer)
    return slices, units, writers


def _tables(
    vectorizer: StyleVectorizer, texts: Sequence[str], label: str
) -> list[sparse.csr_array]:
    by_block = [*map(list, zip(*vectorizer.vectors(track(texts, label)), strict=True))]
    # Taken off the list one by one, so that only one block is ever held twice.
    return [sparse.vstack(by_block.pop(0), "csr") for _ in range(len(by_block))]


def _kept_squares(
    table: sparse.csr_array, probes: sparse.csr_array, training_groups: Ints, groups: Ints
) -> Floats:
    """Each probe's squared length in the n-grams that would be kept without its group.

    The others would not count in a new text, and would make the probe score lower than one.
    """
    holders = np.bincount(table.indices, minlength=table.shape[1])
    fewest, kept = holders.min(initial=len(training_groups)), np.ones(len(probes.data), bool)
    for group in np.unique(groups).tolist():
        (start, end), (first, last) = (
            np.searchsorted(g, [group, group + 1]) for g in (training_groups, groups)
        )
        own = np.bincount(
            table.indices[table.indptr[start] : table.indptr[end]], minlength=len(holders)
        )
        cells = slice(probes.indptr[first], probes.indptr[last])
        columns = probes.indices[cells]
        needed = max(fewest * (1 - (end - start) / len(training_groups)) - 0.5, 1)
        kept[cells] = holders.take(columns) - own.take(columns) >= needed
    return sparse.csr_array(
        (probes.data**2 * kept, probes.indices, probes.indptr), probes.shape
    ).sum(axis=1)
