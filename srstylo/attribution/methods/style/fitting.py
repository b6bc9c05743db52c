"""One ridge regression for each candidate against all other writers, and its held-out scores."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

import numpy as np
from scipy import sparse

from srstylo.arrays import Floats, Ints
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.methods.style.ridge import KernelRidge, Pair, members, products
from srstylo.attribution.probing import HeldOut
from srstylo.errors import CorpusError, listed
from srstylo.features.style.tokens import has_enough_letters
from srstylo.features.style.vectors import StyleVectorizer, Vectors, shared_words
from srstylo.messages import tr
from srstylo.parallel import threaded_map
from srstylo.progress import track

_PROBE_LENGTHS, _PROBES = (100, 400, 1600, 6400), 400
_CHARACTERS_FOR_VOCABULARY = 5_000_000
_COMMON_WORDS = 3000
_PENALTY = 0.05
_CELLS_AT_ONCE = 1_000_000


def fit(holdout: Holdout) -> tuple[State, HeldOut]:
    """The state has a table of weights, n-gram by candidate, for each block of the vectorizer."""
    slices, units, writers = map(list, zip(*holdout.slices(), strict=True))
    _check_enough(holdout.known.authors, slices, writers)
    step = -(-sum(map(len, slices)) // _CHARACTERS_FOR_VOCABULARY)
    sample = groupby(zip(writers[::step], slices[::step], strict=True), itemgetter(0))
    words = shared_words([text for _, text in own] for _, own in sample)
    vectorizer, of_sample = StyleVectorizer.learn(slices[::step], words)
    # The rows are the sample's and then the other slices'.
    order = (np.arange(len(slices)) % step > 0).argsort(kind="stable")
    others = [slices[at] for at in order.tolist() if at % step]
    tables = _tables(vectorizer, chain(of_sample, vectorizer.vectors(others)))
    del slices, others
    probes = holdout.probes(_PROBE_LENGTHS, _PROBES)
    probed = _tables(vectorizer, vectorizer.vectors(one.text for one in probes))

    # Each row's group among the slices and among the probes: by unit, and then by writer.
    groupings = [
        (np.take(units, order), np.array([probe.unit for probe in probes])),
        (np.take(writers, order), np.array([probe.writer for probe in probes])),
    ]
    kept = np.zeros((len(groupings), len(probes)))

    def blocks() -> Iterator[Pair]:
        for packed in track([*zip(tables, probed, strict=True)], tr("Learning")):
            table, others = (one.unpacked() for one in packed)
            yield table, others
            holders = _holders(table)
            kept[:] += [_kept_squares(table, holders, others, *groups) for groups in groupings]

    kernel, cross = products(blocks())
    # The background's writers are learnt too, since their trials show as much as the candidates'.
    targets = np.take(writers, order)[:, None] == np.arange(writers[-1] + 1)
    ridge = KernelRidge(kernel, targets.astype(np.float32), _PENALTY)
    as_new_work, as_outsider = (
        ridge.held_out(cross, new, old) / np.sqrt(np.maximum(squares, 0.1))[:, None]
        for (old, new), squares in zip(groupings, kept, strict=True)
    )
    duals = ridge.duals[:, : len(holdout.known.authors)]
    state = {
        "vectorizer": vectorizer.state(),
        "common_words": words[:_COMMON_WORDS],
        "weights": [
            *threaded_map(lambda one: (one.unpacked().T @ duals).astype(np.float16), tables)
        ],
    }
    return state, HeldOut(probes, as_new_work, as_outsider)


def _check_enough(authors: list[str], slices: list[str], writers: list[int]) -> None:
    texts = {
        writer: "".join(text[:100] for _, text in own)
        for writer, own in groupby(zip(writers, slices, strict=True), lambda pair: pair[0])
    }
    if short := [
        str(name) for at, name in enumerate(authors) if not has_enough_letters(texts.get(at, ""))
    ]:
        raise CorpusError(
            "the texts of {names} are too short to learn from; add more", names=listed(short)
        )


class _Table:
    """The rows of one block, in half the memory of a sparse matrix until they are needed."""

    def __init__(self, width: int) -> None:
        self._width, self._parts = width, list[tuple[Floats, Ints, Ints]]()

    def append(self, rows: sparse.csr_array) -> None:
        self._parts.append(
            (rows.data.astype(np.float16), rows.indices.astype(np.int16), np.diff(rows.indptr))
        )

    def unpacked(self) -> sparse.csr_array:
        values, columns, lengths = zip(*self._parts, strict=True)
        starts = np.concatenate([[0], *lengths]).cumsum(dtype=np.int32)
        parts = (
            np.concatenate(values, dtype=np.float32),
            np.concatenate(columns, dtype=np.int32),
            starts,
        )
        return sparse.csr_array(parts, (len(starts) - 1, self._width))


def _tables(vectorizer: StyleVectorizer, vectors: Vectors) -> list[_Table]:
    tables = [_Table(len(buckets)) for buckets in vectorizer.buckets]
    for matrices in vectors:
        for table, rows in zip(tables, matrices, strict=True):
            table.append(rows)
    return tables


def _holders(rows: sparse.csr_array) -> Ints:
    """How many rows have each column. `bincount` would copy all the cells at twice their size."""
    parts = np.array_split(rows.indices, rows.nnz // _CELLS_AT_ONCE + 1)
    return np.array([np.bincount(part, minlength=rows.shape[1]) for part in parts]).sum(axis=0)


def _kept_squares(
    table: sparse.csr_array,
    holders: Ints,
    probes: sparse.csr_array,
    training_groups: Ints,
    groups: Ints,
) -> Floats:
    """Each probe's squared length in the n-grams that would be kept without its group.

    The others would not count in a new text, and would make the probe score lower than one.
    """
    fewest, kept = holders.min(initial=len(training_groups)), np.ones(probes.nnz, bool)
    starts, probe_starts, rows = (
        table.indptr.tolist(),
        probes.indptr.tolist(),
        members(training_groups),
    )
    for group, new in members(groups).items():
        cells = slice(probe_starts[new[0]], probe_starts[new[-1] + 1])
        columns = probes.indices[cells]
        of_rows = [table.indices[starts[at] : starts[at + 1]] for at in rows[group]]
        own = np.bincount(np.concatenate(of_rows, dtype=np.intp), minlength=len(holders))
        needed = max(fewest * (1 - len(of_rows) / len(training_groups)) - 0.5, 1)
        kept[cells] = holders.take(columns) - own.take(columns) >= needed
    squares = sparse.csr_array((probes.data**2 * kept, probes.indices, probes.indptr), probes.shape)
    return squares @ np.ones(len(holders), np.float32)
