"""A method together with what it has learnt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from srstylo.attribution.contract import Method, State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.verdicts import Scores, Verdict
from srstylo.signature import signature
from srstylo.text.diacritics import Damage


@dataclass(frozen=True)
class Model:
    """`states` has one for each folding of diacritics. Those not yet needed wait in `known`."""

    method: Method
    authors: list[str]
    digest: str
    states: dict[Damage, State]
    known: Known | None = None

    @classmethod
    def learn(cls, method: Method, known: Known) -> Self:
        return cls(method, known.authors, known.digest, {known.folding: method.learn(known)}, known)

    @property
    def signature(self) -> str:
        method = self.method
        return signature({"method": method.method_name, **method.settings(), "known": self.digest})

    @property
    def foldings(self) -> list[Damage]:
        return foldings_from(min(self.states), self.method.folds_diacritics)

    def state(self, folding: Damage) -> State:
        if folding not in self.states:
            assert self.known, "a saved model has a state for every folding"
            self.states[folding] = self.method.learn(self.known.folded(folding))
        return self.states[folding]

    def weigh(self, texts: Sequence[Prepared]) -> Iterator[tuple[list[int], Damage, Scores]]:
        """For each folding that some texts need: their places, the folding and their scores."""
        for folding, places, folded in by_folding(texts, self.foldings):
            yield places, folding, self.method.weigh(self.state(folding), folded)

    def verdicts(self, texts: Sequence[Prepared], ids: Sequence[str]) -> list[Verdict]:
        verdicts: dict[int, Verdict] = {}
        for places, folding, scores in self.weigh(texts):
            found = scores.verdicts([ids[at] for at in places], self.authors, bool(folding))
            verdicts.update(zip(places, found, strict=True))
        return [verdicts[at] for at in range(len(texts))]

    def has_seen(self, text: Prepared) -> bool:
        """Whether this very text was trained on. A saved model does not remember."""
        return self.known is not None and hash(text.text) in self.known.hashes


def foldings_from(least: Damage, fold_diacritics: bool) -> list[Damage]:
    """Every folding that an unknown text may call for, given the one the training texts need."""
    return [level for level in Damage if level >= least] if fold_diacritics else [least]


def by_folding(
    prepared: Sequence[Prepared], foldings: Sequence[Damage]
) -> Iterator[tuple[Damage, list[int], list[str]]]:
    """Group texts by the finest of the foldings that hides their damage, and fold them."""
    needs = [min(max(one.damage, foldings[0]), foldings[-1]) for one in prepared]
    for folding in sorted(set(needs)):
        places = [at for at, need in enumerate(needs) if need == folding]
        yield folding, places, [prepared[at].folded(folding) for at in places]
