"""Scoring with a model of format 1, which holds no calibration and other features.

The corpus is not in the file, so such a model cannot be turned into a new one. It ranks the
candidates, and refuses outsiders, exactly as it did.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from operator import itemgetter
from typing import ClassVar

import numpy as np

from srstylo.arrays import Bools, Floats
from srstylo.attribution.calibrated import TRAIN_AGAIN, CalibratedAttributor
from srstylo.attribution.contract import Clues, Method, State
from srstylo.attribution.methods.delta.method import DeltaAttributor
from srstylo.attribution.methods.profile.method import ProfileAttributor
from srstylo.attribution.methods.profile.profiles import Candidates, Pairing
from srstylo.attribution.methods.style.method import StyleAttributor
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.slices import equal_slices
from srstylo.features.ngrams.encoding import encode
from srstylo.features.ngrams.vocabulary import Vocabulary, count_matrix
from srstylo.features.style.tokens import has_enough_letters
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.parallel import batches
from srstylo.syllables.cache import BoundedCache
from srstylo.text.diacritics import DiacriticLoss

# Each view's two n-gram lengths, and its share of a vector's square.
_VIEWS = {"spelling": ((3, 5), 0.25), "frame": ((4, 6), 0.25), "words": ((1, 2), 0.5)}
_PLAIN_QUOTES = dict.fromkeys("“”„»«", '"') | dict.fromkeys("‘’‚`", "'")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^ ]")

_Views = tuple[str, str, tuple[str, ...]]


class _Format1(CalibratedAttributor):
    registered_name: ClassVar[str]
    scoring_options: ClassVar[tuple[str, ...]] = ()

    @property
    def method_name(self) -> str:
        return self.registered_name

    def foldings(self, least: DiacriticLoss) -> list[DiacriticLoss]:
        return Method.foldings(self, least)

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        return self.compare(state, texts)

    def window_scores(self, state: State, texts: Sequence[str]) -> Floats:
        return self.compare(state, texts).merits()

    def advice(self, state: State) -> list[str]:
        return [TRAIN_AGAIN]


@dataclass(eq=False, kw_only=True)
class _Delta(_Format1, DeltaAttributor):
    registered_name = "delta"

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return text


@dataclass(eq=False, kw_only=True)
class _Profile(_Format1, ProfileAttributor):
    registered_name = "profile"

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        scores = self.compare(state, texts)
        if not self.open_set:
            return scores
        candidates = Candidates(state["keys"], state["frequencies"])
        leads = np.array([self._lead(state, candidates, text) for text in texts])
        return replace(scores, outsiders=leads <= state["threshold"])

    def _lead(self, state: State, candidates: Candidates, text: str) -> float:
        """The nearest author's overlap with a text, as a share of it and the others' median."""
        grid = self.grid(token_rules(state))
        [profile], [measure] = grid.profile([text]), grid.measures
        actual, apart = (
            measure(Pairing(candidates, profile._replace(keys=keys), grid.sizes))[0]
            for keys in (profile.keys, ~profile.keys)
        )
        *others, best = np.sort(np.abs(actual - apart))
        return float(best / (best + np.median(others))) if best > 0 else 0.0


@dataclass(eq=False, kw_only=True)
class _Style(_Format1, StyleAttributor):
    registered_name = "style"
    scoring_options = ("open_set",)

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        scorer = _MaskedScorer(state)
        values = np.concatenate([*map(scorer.scores, batches(texts))])
        return Scores(values, threshold=state["threshold"] if self.open_set else None)

    def function_words(self, state: State) -> list[str]:
        return []

    def clues(self, state: State, text: str) -> Clues | None:  # type: ignore[override]
        return None


class _MaskedScorer:
    def __init__(self, state: State) -> None:
        self._state, self._runs = state, BoundedCache(self._masked)
        self._frame, self._common = set(state["shared_words"][:200]), set(state["shared_words"])
        self._no_names = set(state["uncapitalised_words"])
        self._vocabularies = {
            view: [Vocabulary(n, state[f"{view}_{n}"], []) for n in ns]
            for view, (ns, _) in _VIEWS.items()
        }

    def scores(self, texts: list[str]) -> Floats:
        flowed = (" ".join(text.split()) for text in texts)
        windows = [equal_slices(text, 5000) if has_enough_letters(text) else [] for text in flowed]
        sums, counted = self._windows([*chain(*windows)])
        owners = np.arange(len(texts)).repeat([*map(len, windows)])
        totals = np.zeros((len(texts), sums.shape[1]))
        np.add.at(totals, owners, sums)
        counts = np.bincount(owners, counted, len(texts))
        return totals / np.where(counts, counts, np.nan)[:, None] + self._state["offsets"]

    def _windows(self, windows: list[str]) -> tuple[Floats, Bools]:
        """Each window's scores, and whether it has any known n-gram."""
        views = [_joined(" ", [self._runs[run] for run in text.split(" ")]) for text in windows]
        weights, start = self._state["weights"], 0
        sums, counted = np.zeros((len(views), weights.shape[1])), np.zeros(len(views), bool)
        for at, (view, (_, share)) in enumerate(_VIEWS.items()):
            values = count_matrix(self._vocabularies[view], encode(views, itemgetter(at)))
            own = slice(start, start := start + values.shape[1])
            values.data = (1 + np.log(values.data)) * self._state["scales"][own][values.indices]
            squares = values.power(2).sum(axis=1)
            sums += values @ weights[own] * np.sqrt(share / np.where(squares, squares, 1))[:, None]
            counted |= squares > 0
        return sums, counted

    def _masked(self, run: str) -> _Views:
        lower, capital = run.lower(), run[:1].isupper()
        if run.isalpha():
            return (
                "*" if capital and lower not in self._no_names else run,
                run if lower in self._frame else "X" if capital else "*",
                (run if lower in self._common else f"*{run[-1]}",),
            )
        if run.isdigit():
            return "0", run if run in self._frame else "0" * len(run), ("0",)
        if len(tokens := _TOKEN.findall(run)) == 1:
            mark = _PLAIN_QUOTES.get(run, run)
            return mark, mark, (mark,)
        return _joined("", [self._runs[token] for token in tokens])


def _joined(space: str, parts: list[_Views]) -> _Views:
    return (
        space.join([part[0] for part in parts]),
        space.join([part[1] for part in parts]),
        tuple(chain.from_iterable([part[2] for part in parts])),
    )


FORMAT_1_METHODS = {kind.registered_name: kind for kind in (_Style, _Profile, _Delta)}


def migrated(state: State) -> State:
    """The state with its threshold kept, and marked as having no calibration."""
    return {**state.get("calibration", {}), **state, "calibration": None}
