"""A method together with what it has learnt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

from srstylo.attribution.borrowed import Borrowing, Sources, passages_note
from srstylo.attribution.contract import Method, State
from srstylo.attribution.known import Known, KnownText, Prepared
from srstylo.attribution.verdicts import Scores, Verdict
from srstylo.errors import CorpusError, SrstyloError, note
from srstylo.features.annotated import annotated, conllu_of
from srstylo.messages import tr
from srstylo.parallel import batches, threaded_map
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.text.diacritics import DiacriticLoss

# Weighing takes several times the memory of its texts.
_CHARACTERS_AT_ONCE = 5_000_000


class OwnWords(NamedTuple):
    """A disputed text without what it borrows. A copy, of which nothing would stay, is whole."""

    prepared: Prepared
    borrowed: list[Borrowing]
    is_copy: bool


# A text's own words, the whole of it, and its id.
_Disputed = tuple[OwnWords, Prepared, str]


def _characters(disputed: _Disputed) -> int:
    return len(disputed[1].text)


def own_words(sources: Sources, texts: Sequence[Prepared], ids: Sequence[str]) -> list[OwnWords]:
    """The texts without the passages that they share with the sources. A note names those."""
    numbers = [*map(str, range(len(texts)))]  # ids may repeat
    rests, found = sources.cut([annotated(one.text, one.conllu) for one in texts], numbers)
    borrowed: list[list[Borrowing]] = [[] for _ in texts]
    for one in found:
        borrowed[int(one.id)].append(one._replace(id=ids[int(one.id)]))
    own = [
        OwnWords(text._replace(text=str(rest), conllu=conllu_of(rest)), passages, False)
        if rest and passages
        else OwnWords(text, passages, bool(passages))
        for text, rest, passages in zip(texts, rests, borrowed, strict=True)
    ]
    if passages := [passage for one in own if not one.is_copy for passage in one.borrowed]:
        note(passages_note(passages))
    return own


@dataclass(frozen=True)
class Model:
    """`states` has one for each folding of diacritics. Those not yet needed wait in `known`."""

    method: Method
    authors: list[str]
    digest: str
    states: dict[DiacriticLoss, State]
    sources: Sources
    known: Known | None = None
    saved_listing: Sequence[KnownText] = ()

    @classmethod
    def learn(cls, method: Method, known: Known) -> Self:
        if len(known.authors) < 2:
            found = tr("only {name}", name=known.authors[0]) if known.authors else tr("none")
            raise CorpusError(
                "attribution needs texts by at least two authors; found {found}; add another "
                "author's texts, or ask about this one with `srstylo verify`",
                found=found,
            )
        known, state = method.learn_with_background(known)
        return cls(
            method, known.authors, known.digest, {known.folding: state}, known.sources, known
        )

    def signature(self, unknown: str | None = None, **others: object) -> str:
        """`unknown` is the disputed texts' digest, and `others` are the job's own settings."""
        settings = {"method": self.method.method_name, **self.method.settings(), **others}
        return signature({**settings, "known": self.digest, "unknown": unknown})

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
        own = own_words(self.sources, texts, ids)
        parts = [*batches(zip(own, texts, ids, strict=True), _CHARACTERS_AT_ONCE, _characters)]
        found = (threaded_map if self.method.sharing == "threads" else map)(self._verdicts, parts)
        return [*chain.from_iterable(track(found, tr("Attributing"), len(parts)))]

    def _verdicts(self, disputed: list[_Disputed]) -> list[Verdict]:
        own, texts, ids = zip(*disputed, strict=True)
        verdicts = dict[int, Verdict]()
        for places, folding, scores in self.weigh([one.prepared for one in own]):
            found = scores.verdicts([ids[at] for at in places], self.authors)
            for at, verdict in zip(places, found, strict=True):
                folded = bool(folding or (self.method.folds_diacritics and texts[at].damage))
                verdict = replace(verdict, folded=folded, borrowed=own[at].borrowed)
                verdicts[at] = verdict.as_copy() if own[at].is_copy else verdict
        return [verdicts[at] for at in range(len(texts))]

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
