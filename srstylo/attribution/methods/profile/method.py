"""The profile method of Zečević and Utvić 2012: the nearest author's profile wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import Clues, State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.profile.measures import (
    Measure,
    lowest_wins,
    measured,
    measures,
    relative_difference,
)
from srstylo.attribution.methods.profile.profiles import Candidates, Pairing, Profile, profiles
from srstylo.attribution.verdicts import Scores
from srstylo.errors import CorpusError, listed
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import Splitter, splitter, strategy_for
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.messages import tr
from srstylo.parallel import batches, parallel_map
from srstylo.syllables.strategy import StrategyLike

# The paper's best settings for bytes and for syllables. Other units follow the nearer of them.
_BYTES = {"n": 5, "size": 3000, "measure": "stamatatos"}
_DEFAULTS: dict[object, dict[str, Any]] = {
    "bytes": _BYTES,
    "chars": _BYTES,
    "syllables": {"n": 1, "size": 500, "measure": "scap"},
}
_TOKENS = {"n": 1, "size": 500, "measure": "stamatatos"}


class Scorer(NamedTuple):
    split: Splitter
    n: int
    size: int
    measure: Measure

    def scores(self, candidates: Candidates, texts: list[str]) -> Floats:
        pairings = (Pairing(candidates, self.profile(text), [self.size]) for text in texts)
        return np.concatenate([measured(self.measure, pairing) for pairing in pairings])

    def profile(self, text: str) -> Profile:
        return profiles([text], self.split, [self.n], self.size)[0]


@dataclass(eq=False, kw_only=True)
class ProfileAttributor(CalibratedAttributor):
    """Compares the `size` commonest n-grams of a text with each author's.

    An option left as None takes the paper's value for the chosen `features`.

    Args:
        features: bytes (default), chars, words, lemmas, stems, pos, syllables or a plug-in.
        n: The length of the n-grams.
        size: How many of the commonest n-grams to keep.
        measure: stamatatos, cng, scap or a plug-in.
        strategy: The syllabifier (default naive).
    """

    features: str | Splitter = "bytes"
    n: int | None = None
    size: int | None = None
    measure: str | Measure | None = None
    strategy: StrategyLike | None = None

    def settings(self) -> dict[str, Any]:
        defaults = _DEFAULTS.get(self.features, _TOKENS)
        given = super().settings()
        settings: dict[str, Any] = {
            key: defaults.get(key) if v is None else v for key, v in given.items()
        }
        settings["strategy"] = strategy_for(self.features, self.strategy, "naive")
        check_ngrams(settings["n"], settings["size"])
        measures.resolve(settings["measure"])
        splitter(self.features, settings["strategy"])
        return settings

    def for_workers(self, texts: Sequence[Prepared]) -> Self:
        split, n, size, measure = self.scorer()
        return replace(
            super().for_workers(texts),
            features=split,
            strategy=None,
            n=n,
            size=size,
            measure=measure,
        )

    def learn_candidates(self, known: Known) -> State:
        scorer = self.scorer()
        [candidates] = candidates_for(known, scorer.split, [scorer.n], scorer.size)
        return {"keys": candidates.keys, "frequencies": candidates.frequencies}

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        scorer = self.scorer(token_rules(state))
        candidates = Candidates(state["keys"], state["frequencies"])
        job = partial(scorer.scores, candidates)
        values = np.concatenate([*parallel_map(job, [*batches(texts)], tr("Attributing"))])
        return Scores(values, lowest_wins(scorer.measure))

    def clues(self, state: State, text: str) -> Clues:
        """How near each n-gram's frequency is to each author's, weighted by how common it is."""
        split, n, size, _ = self.scorer(token_rules(state))
        units = split(text)
        [vocabulary] = Vocabulary.commonest([units], [n], size)
        unknown = Profile(vocabulary.keys, vocabulary.frequencies([units])[0])
        cells, ranks = Candidates(state["keys"], state["frequencies"]).shared_with(unknown)
        known = np.zeros((len(unknown.keys), len(state["keys"])))
        known[ranks, cells // state["keys"].shape[1]] = state["frequencies"].take(cells)
        shares = unknown.frequencies[:, None]
        return Clues(vocabulary.names, -relative_difference(known, shares) * shares / shares.mean())

    def scorer(self, rules: TokenRules = CURRENT) -> Scorer:
        settings = self.settings()
        split = rules.splitter(self.features, settings["strategy"])
        return Scorer(split, settings["n"], settings["size"], measures.resolve(settings["measure"]))


def candidates_for(known: Known, split: Splitter, ns: Sequence[int], size: int) -> list[Candidates]:
    """The authors' profiles for each n."""
    job = partial(profiles, split=split, ns=ns, size=size)
    by_author = list(parallel_map(job, known.by_author(), tr("Counting")))
    pairs = zip(known.authors, by_author, strict=True)
    if empty := [str(name) for name, own in pairs if not all(len(one.keys) for one in own)]:
        raise CorpusError(
            "the texts of {names} are too short to give a single {ns}-gram; add more text or "
            "lower n",
            names=listed(empty),
            ns=max(ns),
        )
    return [Candidates.of(authors) for authors in zip(*by_author, strict=True)]
