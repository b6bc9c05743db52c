"""A method together with what it has learnt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from srstylo.attribution.contract import Method, State
from srstylo.attribution.known import Known, KnownText, Prepared
from srstylo.attribution.verdicts import Scores, Verdict
from srstylo.corpus.duplicates import TextIndex
from srstylo.errors import CorpusError, SrstyloError
from srstylo.signature import signature
from srstylo.text.diacritics import DiacriticLoss


@dataclass(frozen=True)
class Model:
    """`states` has one for each folding of diacritics. Those not yet needed wait in `known`."""

    method: Method
    authors: list[str]
    digest: str
    states: dict[DiacriticLoss, State]
    known: Known | None = None
    saved_index: TextIndex | None = None
    saved_listing: Sequence[KnownText] = ()

    @classmethod
    def learn(cls, method: Method, known: Known) -> Self:
        if len(known.authors) < 2:
            found = f"only {known.authors[0]}" if known.authors else "none"
            raise CorpusError(
                "attribution needs texts by at least two authors; found {found}; add another "
                "author's texts, or ask about this one with `srstylo verify`",
                found=found,
            )
        return cls(method, known.authors, known.digest, {known.folding: method.learn(known)}, known)

    def signature(self, **others: object) -> str:
        """`others` are settings of the job that are not the method's own."""
        settings = {"method": self.method.method_name, **self.method.settings(), **others}
        return signature({**settings, "known": self.digest})

    @property
    def foldings(self) -> list[DiacriticLoss]:
        return self.method.foldings(min(self.states))

    def state(self, folding: DiacriticLoss) -> State:
        if folding not in self.states:
            assert self.known, "a saved model has a state for every folding"
            self.states[folding] = self.method.learn(self.known.folded(folding))
        return self.states[folding]

    def weigh(self, texts: Sequence[Prepared]) -> Iterator[tuple[list[int], DiacriticLoss, Scores]]:
        """For each folding that some texts need: their places, the folding and their scores."""
        for folding, places, folded in by_folding(texts, self.foldings):
            try:
                scores = self.method.weigh(self.state(folding), folded)
            except (KeyError, TypeError) as error:
                if self.known:
                    raise
                raise SrstyloError(
                    "the saved model lacks a part ({error}); train again", error=error
                ) from error
            yield places, folding, scores

    def verdicts(self, texts: Sequence[Prepared], ids: Sequence[str]) -> list[Verdict]:
        verdicts: dict[int, Verdict] = {}
        for places, folding, scores in self.weigh(texts):
            found = scores.verdicts([ids[at] for at in places], self.authors)
            for at, verdict in zip(places, found, strict=True):
                folded = bool(folding or (self.method.folds_diacritics and texts[at].damage))
                verdicts[at] = replace(verdict, folded=folded)
        return [verdicts[at] for at in range(len(texts))]

    @property
    def index(self) -> TextIndex:
        """Fingerprints of the known texts. A model of format 1 has none."""
        if self.known:
            return TextIndex((self.known.uncut or self.known).texts, 16)
        return self.saved_index or TextIndex()

    @property
    def known_texts(self) -> Sequence[KnownText]:
        """What was trained on. A model of format 1 does not say."""
        return self.known.listing() if self.known else self.saved_listing

    @property
    def advice(self) -> list[str]:
        return self.method.advice(self.states[min(self.states)])


def by_folding(
    prepared: Sequence[Prepared], foldings: Sequence[DiacriticLoss]
) -> Iterator[tuple[DiacriticLoss, list[int], list[str]]]:
    """Group texts by the finest of the foldings that hides their damage, and fold them."""
    needs = [min(max(one.damage, foldings[0]), foldings[-1]) for one in prepared]
    for folding in sorted(set(needs)):
        places = [at for at, need in enumerate(needs) if need == folding]
        yield folding, places, [prepared[at].folded(folding) for at in places]
