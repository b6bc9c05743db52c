"""One ridge regression for each candidate against all other writers, and its held-out scores."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

import numpy as np
from scipy import sparse

from srstylo.arrays import Floats, Ints
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.methods.style.packed import PackedRows
from srstylo.attribution.methods.style.ridge import KernelRidge, Pair, members, products
from srstylo.attribution.probing import HeldOut
from srstylo.errors import CorpusError, listed
from srstylo.features.style.tokens import has_enough_letters
from srstylo.features.style.vectors import StyleVectorizer, Vectors, shared_words
from srstylo.messages import tr
from srstylo.progress import track

_PROBE_LENGTHS, _PROBES = (100, 400, 1600, 6400), 400
_CHARACTERS_FOR_VOCABULARY = 5_000_000
_COMMON_WORDS = 3000
_PENALTY = 0.05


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

    def parts() -> Iterator[Pair]:
        """While other threads multiply a block's last parts, this one works out what is `kept`."""
        for table, others in track([*zip(tables, probed, strict=True)], tr("Learning")):
            holders = table.holders()
            yield from zip(table.by_column(holders), others.by_column(holders), strict=True)
            rows, unpacked = table.columns_by_row(), others.unpacked()
            kept[:] += [_kept_squares(rows, holders, unpacked, *groups) for groups in groupings]

    kernel, cross = products(parts())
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
        "weights": [(table.unpacked().T @ duals).astype(np.float16) for table in tables],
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


def _tables(vectorizer: StyleVectorizer, vectors: Vectors) -> list[PackedRows]:
    tables = [PackedRows(len(buckets)) for buckets in vectorizer.buckets]
    for matrices in vectors:
        for table, rows in zip(tables, matrices, strict=True):
            table.append(rows)
    return tables


def _kept_squares(
    columns_by_row: list[Ints],
    holders: Ints,
    probes: sparse.csr_array,
    training_groups: Ints,
    groups: Ints,
) -> Floats:
    """Each probe's squared length in the n-grams that would be kept without its group.

    The others would not count in a new text, and would make the probe score lower than one.
    """
    fewest, kept = holders.min(initial=len(training_groups)), np.ones(probes.nnz, bool)
    starts, rows = probes.indptr.tolist(), members(training_groups)
    for group, new in members(groups).items():
        cells = slice(starts[new[0]], starts[new[-1] + 1])
        columns = probes.indices[cells]
        of_rows = [columns_by_row[at] for at in rows[group]]
        own = np.bincount(np.concatenate(of_rows, dtype=np.intp), minlength=len(holders))
        needed = max(fewest * (1 - len(of_rows) / len(training_groups)) - 0.5, 1)
        kept[cells] = holders.take(columns) - own.take(columns) >= needed
    squares = sparse.csr_array((probes.data**2 * kept, probes.indices, probes.indptr), probes.shape)
    return squares @ np.ones(len(holders), np.float32)
