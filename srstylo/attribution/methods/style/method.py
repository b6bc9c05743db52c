"""The default method: ridge regression on n-grams of the text's characters, words and frame."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

import numpy as np

from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.calibration import Calibration, HeldOutScores
from srstylo.attribution.contract import Clues, Ngram, State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.slices import equal_slices
from srstylo.features.style.tokens import has_enough_letters, lost_form, with_lost_letters_guessed
from srstylo.features.style.vectors import BLOCKS, StyleVectorizer
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.text.diacritics import DiacriticLoss, damage


@dataclass(eq=False, kw_only=True)
class StyleAttributor(CalibratedAttributor):
    """A score is how many deviations a text stands above what outsiders score for a candidate."""

    ranks_by_z: ClassVar[bool] = True

    def foldings(self, least: DiacriticLoss) -> list[DiacriticLoss]:
        """One state serves: it is learnt without diacritics, and lost letters are guessed."""
        return [least]

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return rules.bare_text(text, self.fold)

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        return super().weigh(state, mended(texts, state["common_words"]) if self.fold else texts)

    def learn_candidates(self, known: Known) -> State:
        return self.learn(known)

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOutScores]:
        from srstylo.attribution.methods.style.fitting import fit  # SciPy is slow to import

        return fit(holdout)

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        """A long text is scored in windows of the longest length that was calibrated."""
        calibration = Calibration(**state["calibration"])
        windows = [windows_of(text, calibration.longest) for text in texts]
        flat, counts = [*chain.from_iterable(windows)], np.array([*map(len, windows)])
        weights = [table.astype(np.float32) for table in state["weights"]]
        scores = StyleVectorizer(**state["vectorizer"]).scores(flat, weights)
        z = calibration.z(scores, np.array([*map(len, flat)]))
        means = np.add.reduceat(z, counts.cumsum() - counts) / counts[:, None]
        means[[not has_enough_letters(text) for text in texts]] = np.nan
        return Scores(means, parts=np.split(z, counts.cumsum()[:-1]))

    def clues(self, state: State, text: str) -> Clues:
        vectorizer = StyleVectorizer(**state["vectorizer"])
        calibration = Calibration(**state["calibration"])
        bare = self.as_counted(mended([text], state["common_words"])[0], token_rules(state))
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


def mended(texts: Sequence[str], common_words: list[str]) -> Sequence[str]:
    """The texts with any letters that became question marks guessed."""
    lost = [
        any(mark in text and re.search(rf"[{mark}]\w", text) for mark in "?\ufffd")
        and damage(text) == DiacriticLoss.LOST
        for text in texts
    ]
    if not any(lost):
        return texts
    words = {lost_form(word): word for word in reversed(common_words)}
    pairs = zip(texts, lost, strict=True)
    return [with_lost_letters_guessed(text, words) if damaged else text for text, damaged in pairs]


def windows_of(bare: str, length: int) -> list[str]:
    """Equal pieces of about a length, and always at least one."""
    count = max(round(len(bare) / length), 1)
    return [piece.strip() for piece in equal_slices(bare, max(len(bare) // count, 1))] or [""]
