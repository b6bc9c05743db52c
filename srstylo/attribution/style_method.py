"""The default method: ridge regression on views of the text that hide its names and topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import ClassVar

import numpy as np

from srstylo.attribution.base import Attributor, Clues, State
from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Floats, Scores
from srstylo.errors import CorpusError, listed
from srstylo.features.style import StyleFeatures
from srstylo.parallel import track

# Training slices are as short as they can be without there being many more than this.
_SLICES_WANTED = 2000
_SHORTEST_SLICE, _LONGEST_SLICE = 1000, 5000
_WINDOW = 5000
_PENALTY = 0.1

# The solver's table is slices by slices or features by features, so one of the two is kept small.
_FEW_SLICES = 8000
_NGRAMS_FOR_FEW, _NGRAMS_FOR_MANY = 10_000, 1500


@dataclass(eq=False, kw_only=True)
class StyleAttributor(Attributor):
    """A score is how many deviations a text stands above other authors' texts for a candidate."""

    name: ClassVar[str] = "style"

    def learn(self, known: Known) -> State:
        from srstylo.attribution.ridge import ridge, stack  # SciPy is slow to import

        authors = _slices(known)
        sizes = np.array([len(slices) for slices in authors])
        if sizes.sum() <= _FEW_SLICES:
            features = StyleFeatures.learn(authors, _NGRAMS_FOR_FEW)
        else:
            step = -(-sizes.sum() // _FEW_SLICES)
            features = StyleFeatures.learn([own[::step] for own in authors], _NGRAMS_FOR_MANY)
        slices = track(chain.from_iterable(authors), "Learning", int(sizes.sum()))
        table = stack(features.rows(slices), features.width)
        own = np.eye(len(authors), dtype=np.float32).repeat(sizes, axis=0)
        # Every author weighs the same, however much text each has.
        emphasis = (sizes.mean() / sizes).repeat(sizes).astype(np.float32)
        means, weights, held_out = ridge(table, own - 1 / len(authors), emphasis, _PENALTY)
        centre, unit = _standard(held_out, (1 - own) * emphasis[:, None])
        return features.state() | {
            "means": means,
            "weights": weights / unit,
            "offsets": -(means @ weights + centre) / unit,
        }

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        windows = [_cut(text, _WINDOW) for text in texts]
        rows = StyleFeatures.from_state(state).rows(chain.from_iterable(windows))
        scores = np.full((len(texts), len(state["offsets"])), np.nan)
        for at, own in enumerate(track(windows, "Attributing")):
            found = [row for row in islice(rows, len(own)) if len(row.columns)]
            if found:
                sums = [values @ state["weights"].take(columns, 0) for columns, values in found]
                scores[at] = np.mean(sums, axis=0) + state["offsets"]
        return Scores(scores)

    def clues(self, state: State, text: str) -> Clues:
        features, windows = StyleFeatures.from_state(state), _cut(text, _WINDOW)
        surplus = -state["means"]
        for columns, values in features.rows(windows):
            surplus[columns] += values / len(windows)
        names = {at: name for at, name in features.names(text).items() if surplus[at] > 0}
        return Clues([*names.values()], surplus[[*names], None] * state["weights"][[*names]])


def _slices(known: Known) -> list[list[str]]:
    """Each author's texts in slices, sorted so that the order of the files plays no part."""
    size = sum(map(len, known.texts)) // _SLICES_WANTED
    size = min(max(size, _SHORTEST_SLICE), _LONGEST_SLICE)
    authors = [
        [piece for text in sorted(texts) for piece in _cut(text, size)]
        for texts in known.by_author()
    ]
    if empty := [str(name) for name, own in zip(known.authors, authors, strict=True) if not own]:
        raise CorpusError(f"the texts of {listed(empty)} are empty; add some text")
    return authors


def _cut(text: str, size: int) -> list[str]:
    """Equal pieces of `size` to twice `size` characters. A shorter text stays whole."""
    count = max(len(text) // size, 1)
    marks = [len(text) * at // count for at in range(1, count)]
    cuts = [max(text.find(" ", mark, mark + size // 10), mark) for mark in marks]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if end > start]


def _standard(held_out: Floats, others: Floats) -> tuple[Floats, Floats]:
    """The mean and deviation of each author's score on other authors' slices.

    The deviation is taken below the mean alone, which one look-alike author cannot stretch.
    """
    shares = others / others.sum(axis=0)
    centre = (shares * held_out).sum(axis=0)
    below = np.minimum(held_out - centre, 0)
    return centre, np.sqrt(2 * (shares * below**2).sum(axis=0)) + 1e-6
