"""The profile method of Zečević and Utvić 2012: the nearest author's profile wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import CLUE_UNITS, Clues, State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.profile.grid import ProfileGrid
from srstylo.attribution.methods.profile.measures import (
    Measure,
    lowest_wins,
    measures,
    relative_difference,
)
from srstylo.attribution.methods.profile.profiles import Candidates
from srstylo.attribution.verdicts import Scores
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import Splitter, splitter, strategy_for
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.syllables.strategy import StrategyLike

# The paper's best settings for bytes and for syllables. Other units follow the nearer of them.
_BYTES = {"n": 5, "size": 3000, "measure": "stamatatos"}
_DEFAULTS: dict[object, dict[str, Any]] = {
    "bytes": _BYTES,
    "chars": _BYTES,
    "syllables": {"n": 1, "size": 500, "measure": "scap"},
}
_TOKENS = {"n": 1, "size": 500, "measure": "stamatatos"}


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
        split, [measure], [n], [size] = self.grid()
        return replace(
            super().for_workers(texts),
            features=split,
            strategy=None,
            n=n,
            size=size,
            measure=measure,
        )

    def learn_candidates(self, known: Known) -> State:
        [candidates] = self.grid().learn(known.by_author(), known.authors)
        return {"keys": candidates.keys, "frequencies": candidates.frequencies}

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        grid = self.grid(token_rules(state))
        [values] = grid.values([Candidates(state["keys"], state["frequencies"])], texts)
        return Scores(values, lowest_wins(grid.measures[0]))

    @property
    def clue_unit(self) -> str | None:
        return CLUE_UNITS.get(self.features)

    def clues(self, state: State, text: str) -> Clues:
        """How near each n-gram's frequency is to each author's, weighted by how common it is."""
        split, _, [n], [size] = self.grid(token_rules(state))
        vocabulary, [frequencies] = DocumentTermMatrix.of([text], split, n, size)
        known = Candidates(state["keys"], state["frequencies"]).frequencies_of(vocabulary.keys)
        shares = frequencies[:, None]
        return Clues(vocabulary.names, -relative_difference(known, shares) * shares / shares.mean())

    def grid(self, rules: TokenRules = CURRENT) -> ProfileGrid:
        """This method's one setting."""
        settings = self.settings()
        split = rules.splitter(self.features, settings["strategy"])
        measure = measures.resolve(settings["measure"])
        return ProfileGrid(split, [measure], [settings["n"]], [settings["size"]])
