"""The default method: ridge regression on n-grams of the text's characters, words and frame."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import ClassVar

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import Clues, Ngram, State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known
from srstylo.attribution.probing import HeldOut
from srstylo.attribution.verdicts import Scores
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.calibration.norms import Norms
from srstylo.corpus.slices import equal_slices
from srstylo.features.style.tokens import has_enough_letters, lost_form, with_lost_letters_guessed
from srstylo.features.style.vectors import BLOCKS, StyleVectorizer
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.memo import memoised
from srstylo.messages import tr
from srstylo.parallel import Sharing
from srstylo.text.diacritics import DiacriticLoss, damage, fold


@dataclass(eq=False, kw_only=True)
class StyleAttributor(CalibratedAttributor):
    """A score is how many deviations a text stands above what outsiders score for a candidate."""

    score_legend: ClassVar[str] = tr(
        "zero is what other writers' texts usually score for that candidate, and each point is "
        "one standard deviation of their scores"
    )
    sharing: ClassVar[Sharing] = "threads"

    def foldings(self, least: DiacriticLoss) -> list[DiacriticLoss]:
        """One state serves: it is learnt without diacritics, and lost letters are guessed."""
        return [least]

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return memoised(rules.bare_text, text, self.fold)

    def as_bare(self, counted: str) -> str:
        return counted if self.fold else fold(counted, DiacriticLoss.STRIPPED)

    def counted(self, state: State, texts: Sequence[str]) -> list[str]:
        return super().counted(state, mended(texts, state["common_words"]) if self.fold else texts)

    def word_as_counted(self, state: State, word: str) -> str:
        return self.as_counted(word, token_rules(state))

    def function_words(self, state: State) -> list[str]:
        return [word for word in state["vectorizer"]["frame"] if word.isalpha()]

    def learn_candidates(self, known: Known) -> State:
        return self.learn(known)

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOut]:
        from srstylo.attribution.methods.style.fitting import fit  # SciPy is slow to import

        return fit(holdout)

    def windows(self, text: str, length: int) -> list[str]:
        count = max(round(len(text) / length), 1)
        return [piece.strip() for piece in equal_slices(text, max(len(text) // count, 1))] or [""]

    def held_out_scale(self, state: State, windows: Sequence[str]) -> Floats:
        weights = [table.astype(np.float32) for table in state["weights"]]
        return StyleVectorizer(**state["vectorizer"]).scores(windows, weights)

    def ranking(self, norms: Norms, scores: Floats, lengths: Ints) -> Floats:
        return norms.z(scores, lengths)

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        return self._by_window(state, texts)[0]

    def assess(self, state: State, texts: Sequence[str]) -> tuple[Scores, Likeness]:
        scores, windows, values = self._by_window(state, texts)
        likeness = self.likeness(state, [*chain(*windows)], values)
        scores.values[~Calibration.of(state).is_measured(np.array([*map(len, texts)]))] = np.nan
        counts = np.array([*map(len, windows)])
        parts = map(Likeness, *(np.split(column, counts.cumsum()[:-1]) for column in likeness))
        return replace(scores, parts=[*parts]), likeness.means(counts)

    def _by_window(
        self, state: State, texts: Sequence[str]
    ) -> tuple[Scores, list[list[str]], Floats]:
        """Each text's mean z over its windows, the windows, and the regression's own scores."""
        norms = _norms(state)
        windows = [self.windows(text, norms.longest) for text in texts]
        flat, counts = [*chain(*windows)], np.array([*map(len, windows)])
        values = self.held_out_scale(state, flat)
        z = norms.z(values, np.array([*map(len, flat)]))
        means = np.add.reduceat(z, counts.cumsum() - counts) / counts[:, None]
        means[[not has_enough_letters(text) for text in texts]] = np.nan
        return Scores(means, in_deviations=True), windows, values

    def clues(self, state: State, text: str) -> Clues:
        vectorizer = StyleVectorizer(**state["vectorizer"])
        norms = _norms(state)
        bare = self.as_counted(mended([text], state["common_words"])[0], token_rules(state))
        windows = self.windows(bare, norms.longest)
        matrices = zip(*vectorizer.vectors(windows), strict=True)
        names, weights = list[str](), []
        for block, parts, table, spelt in zip(
            BLOCKS, matrices, state["weights"], vectorizer.ngrams(bare), strict=True
        ):
            values = np.sum([part.sum(axis=0) for part in parts], axis=0) / len(windows)
            names += [Ngram.of(block.view, name) for name in spelt.values()]
            weights.append(values[[*spelt], None] * table[[*spelt]])
        return Clues(names, np.concatenate(weights) / norms.deviations[-1])


def _norms(state: State) -> Norms:
    """A model of format 2 has its norms, by which it ranks, and no more of its calibration."""
    return Norms(*(state["calibration"] or state)["norms"])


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
