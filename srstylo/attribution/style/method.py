"""The default method: ridge regression on views of the text that hide its names and topic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter
from typing import ClassVar

import numpy as np

from srstylo.attribution.base import Attributor, takes_x_and_y
from srstylo.attribution.calibration import Calibration
from srstylo.attribution.contract import Clues, State
from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Floats, Scores
from srstylo.corpus.slices import equal_slices
from srstylo.errors import CorpusError, listed
from srstylo.features.masked.vectors import StyleFeatures
from srstylo.progress import track

# Training slices are as short as they can be without there being many more than this.
_SLICES_WANTED = 2000
_SHORTEST_SLICE, _LONGEST_SLICE = 1000, 5000
_WINDOW = 5000
_FEWEST_LETTERS = 20
_PENALTY = 0.1

# The solver's table is slices by slices or features by features, so one of the two is kept small.
_FEW_SLICES = 8000
_NGRAMS_FOR_FEW, _NGRAMS_FOR_MANY = 10_000, 1500


@dataclass(eq=False, kw_only=True)
class StyleAttributor(Attributor):
    """A score is how many deviations a text stands above other authors' texts for a candidate.

    Args:
        open_set: Allow "none of them".
    """

    scoring_options: ClassVar[tuple[str, ...]] = ("open_set",)

    open_set: bool = False

    def learn(self, known: Known) -> State:
        from srstylo.attribution.style.ridge import ridge, stack  # SciPy is slow to import

        authors = _slices(known)
        sizes = np.array([len(own) for own in authors])
        if sizes.sum() <= _FEW_SLICES:
            features = StyleFeatures.learn(authors, _NGRAMS_FOR_FEW)
        else:
            step = -(-sizes.sum() // _FEW_SLICES)
            features = StyleFeatures.learn([own[::step] for own in authors], _NGRAMS_FOR_MANY)
        pieces = track(chain.from_iterable(authors), "Learning", int(sizes.sum()))
        table = stack(features.rows(pieces), features.width)
        own = np.eye(len(authors), dtype=np.float32).repeat(sizes, axis=0)
        # Every author weighs the same, however much text each has.
        sample_weight = (sizes.mean() / sizes).repeat(sizes).astype(np.float32)
        means, weights, held_out = ridge(table, own - 1 / len(authors), sample_weight, _PENALTY)
        centre, unit = _standard(held_out, (1 - own) * sample_weight[:, None])
        lengths = np.array([len(piece) for pieces in authors for piece in pieces])
        calibration = Calibration.learn((held_out - centre) / unit, own.argmax(axis=1), lengths)
        return features.state() | {
            "calibration": calibration._asdict(),
            "means": means,
            "weights": weights / unit,
            "offsets": -(means @ weights + centre) / unit,
        }

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        windows = [equal_slices(_flowed(text), _WINDOW) if _enough(text) else [] for text in texts]
        rows = StyleFeatures.from_state(state).rows(chain.from_iterable(windows))
        scores = np.full((len(texts), len(state["offsets"])), np.nan)
        for at, own in enumerate(track(windows, "Attributing")):
            found = [row for row in islice(rows, len(own)) if len(row.columns)]
            if found:
                sums = [values @ state["weights"].take(columns, 0) for columns, values in found]
                scores[at] = np.mean(sums, axis=0) + state["offsets"]
        calibration = Calibration(**state["calibration"])
        return Scores(
            scores,
            probabilities=calibration.probabilities(scores, np.array([*map(len, texts)])),
            threshold=calibration.threshold if self.open_set else None,
        )

    @takes_x_and_y
    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """A column for each of `classes_`, given that the author is one of them."""
        probabilities = self._by_class(texts, attrgetter("probabilities"))
        return np.nan_to_num(probabilities, nan=1 / probabilities.shape[1])

    def clues(self, state: State, text: str) -> Clues:
        text = _flowed(text)
        features, windows = StyleFeatures.from_state(state), equal_slices(text, _WINDOW)
        surplus = -state["means"]
        for columns, values in features.rows(windows):
            surplus[columns] += values / len(windows)
        names = {at: name for at, name in features.names(text).items() if surplus[at] > 0}
        return Clues([*names.values()], surplus[[*names], None] * state["weights"][[*names]])


def _slices(known: Known) -> list[list[str]]:
    """Each author's texts in slices. Neither the order of the files nor a copy plays any part."""
    size = sum(map(len, known.texts)) // _SLICES_WANTED
    size = min(max(size, _SHORTEST_SLICE), _LONGEST_SLICE)
    authors = [
        [piece for text in sorted({*map(_flowed, texts)}) for piece in equal_slices(text, size)]
        for texts in known.by_author()
    ]
    pairs = zip(known.authors, authors, strict=True)
    if short := [str(name) for name, own in pairs if not _enough("".join(own))]:
        raise CorpusError(f"the texts of {listed(short)} are too short to learn from; add more")
    return authors


def _flowed(text: str) -> str:
    """Where lines break says more about the file than about the author."""
    return " ".join(text.split())


def _enough(text: str) -> bool:
    return len([*islice(filter(str.isalpha, text), _FEWEST_LETTERS)]) == _FEWEST_LETTERS


def _standard(held_out: Floats, others: Floats) -> tuple[Floats, Floats]:
    """The mean and deviation of each author's score on other authors' slices.

    The deviation is taken below the mean alone, which one look-alike author cannot stretch. It has
    a floor that matters only when there are too few slices to measure it.
    """
    shares = others / others.sum(axis=0)
    centre = (shares * held_out).sum(axis=0)
    below = np.minimum(held_out - centre, 0)
    floor = 0.1 * np.square(shares).sum(axis=0)
    return centre, np.sqrt(2 * (shares * below**2).sum(axis=0) + floor**2)
