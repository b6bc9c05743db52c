"""The default method: ridge regression on n-grams of the text's characters, words and frame."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.calibration import Calibration, HeldOutScores
from srstylo.attribution.contract import Clues, Ngram, State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Floats, Scores
from srstylo.corpus.slices import equal_slices
from srstylo.features.style.tokens import (
    bare_text,
    has_enough_letters,
    lost_form,
    with_lost_letters_guessed,
)
from srstylo.parallel import batches, parallel_map
from srstylo.text.diacritics import Damage, damage

if TYPE_CHECKING:
    from srstylo.features.style.vectors import StyleVectorizer


@dataclass(eq=False, kw_only=True)
class StyleAttributor(CalibratedAttributor):
    """A score is how many deviations a text stands above what outsiders score for a candidate."""

    ranks_by_z: ClassVar[bool] = True

    def foldings(self, least: Damage) -> list[Damage]:
        """One state serves: it is learnt without diacritics, and lost letters are guessed."""
        return [least]

    def as_counted(self, text: str) -> str:
        return bare_text(text, self.fold)

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        return super().weigh(state, mended(texts, state["common_words"]) if self.fold else texts)

    def learn_candidates(self, known: Known) -> State:
        return self.learn(known)

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOutScores]:
        from srstylo.attribution.style.fitting import fit  # SciPy is slow to import

        return fit(holdout)

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        job = partial(_z_scores, state)
        found = parallel_map(job, [*batches(texts, 4_000_000)], "Attributing")
        means, parts = zip(*found, strict=True)
        return Scores(np.concatenate(means), parts=[*chain.from_iterable(parts)])

    def clues(self, state: State, text: str) -> Clues:
        from srstylo.features.style.vectors import BLOCKS

        vectorizer, calibration = _vectorizer(state), Calibration(**state["calibration"])
        bare = self.as_counted(*mended([text], state["common_words"]))
        windows = windows_of(bare, calibration.longest)
        matrices = zip(*vectorizer.vectors(windows), strict=True)
        names, weights = list[str](), []
        for block, parts, table, spelt in zip(
            BLOCKS, matrices, state["weights"], vectorizer.ngrams(bare), strict=True
        ):
            values = np.sum([part.sum(axis=0) for part in parts], axis=0) / len(windows)
            names += [Ngram.of(block.view, name) for name in spelt.values()]
            weights.append(values[[*spelt], None] * table[[*spelt]])
        return Clues(names, np.concatenate(weights) / calibration.deviations[-1])


def _z_scores(state: State, bare: list[str]) -> tuple[Floats, list[Floats]]:
    """A long text is scored in windows of the longest length that was calibrated."""
    calibration = Calibration(**state["calibration"])
    windows = [windows_of(text, calibration.longest) for text in bare]
    weights = [table.astype(np.float32) for table in state["weights"]]
    flat = [*chain.from_iterable(windows)]
    scores = [
        sum(matrix @ table for matrix, table in zip(matrices, weights, strict=True))
        for matrices in _vectorizer(state).vectors(flat)
    ]
    z = calibration.z(np.concatenate(scores), np.array([*map(len, flat)]))
    counts = np.array([*map(len, windows)])
    means = np.add.reduceat(z, counts.cumsum() - counts) / counts[:, None]
    means[[not has_enough_letters(text) for text in bare]] = np.nan
    return means, np.split(z, counts.cumsum()[:-1])


def mended(texts: Sequence[str], common_words: list[str]) -> Sequence[str]:
    """The texts with any letters that became question marks guessed."""
    lost = [bool(re.search(r"[?\ufffd]\w", text)) and damage(text) == Damage.LOST for text in texts]
    if not any(lost):
        return texts
    words = {lost_form(word): word for word in reversed(common_words)}
    pairs = zip(texts, lost, strict=True)
    return [with_lost_letters_guessed(text, words) if damaged else text for text, damaged in pairs]


def windows_of(bare: str, length: int) -> list[str]:
    """Equal pieces of about a length, and always at least one."""
    count = max(round(len(bare) / length), 1)
    return [piece.strip() for piece in equal_slices(bare, max(len(bare) // count, 1))] or [""]


def _vectorizer(state: State) -> "StyleVectorizer":
    from srstylo.features.style.vectors import StyleVectorizer

    return StyleVectorizer(**state["vectorizer"])
