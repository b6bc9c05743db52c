"""What every attribution method shares. A method itself only learns and weighs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from srstylo.attribution.known import Known, Prepared, prepare
from srstylo.attribution.verdicts import Attribution, Floats, Scores, Verdict
from srstylo.corpus.documents import Document, author_key, is_missing
from srstylo.errors import CorpusError, SrstyloError, listed, note, several
from srstylo.signature import signature
from srstylo.text.diacritics import Damage, fold

if TYPE_CHECKING:
    from sklearn.utils import Tags

# NumPy arrays and JSON values only, so that a model is saved without pickle.
State = dict[str, Any]


class Clues(NamedTuple):
    """Features of one text, and by feature and author how much each speaks for that author."""

    names: Sequence[str]
    weights: Floats


@dataclass(eq=False, kw_only=True)
class Attributor(ABC):
    """An attribution method, and a scikit-learn classifier of texts.

    A subclass is a dataclass whose fields are its options. Its `learn` and `weigh` receive
    normalised text. Where diacritics were lost, both receive it folded, and a state is learnt
    for each kind of folding as it is first needed.
    """

    name: ClassVar[str]
    # Options that may be changed on a trained model, because only `weigh` reads them.
    scoring_options: ClassVar[tuple[str, ...]] = ()

    fold: bool = True

    @abstractmethod
    def learn(self, known: Known) -> State:
        """All that `weigh` needs to know about the candidates."""

    @abstractmethod
    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        """Score each text, by itself, against every candidate."""

    def clues(self, state: State, text: str) -> Clues | None:
        """The features that bear on one text, if the method can tell."""
        return None

    def settings(self) -> dict[str, Any]:
        """The options with their defaults filled in. Raises an error for one that is wrong."""
        return self.get_params()

    def receive(self, documents: Iterable[Document]) -> Iterable[Document]:
        """Pass on the documents of a job, which come by here before any work is shared out.

        A method that needs their fields, or this machine's files, keeps what it needs on
        itself: `evaluate` trains shallow copies of it.
        """
        return documents

    def resolved(self) -> Self:
        """This method with its plug-ins in place of their names, which a worker may not know."""
        return self

    def fit(
        self,
        texts: Iterable[str | Prepared],
        authors: Iterable[str],
        groups: Iterable[Hashable] | None = None,
    ) -> Self:
        """Learn the authors. `groups` names the work that each text comes from."""
        texts, authors = several(texts), several(authors)
        works = [None] * len(texts) if groups is None else list(groups)
        if not len(texts) == len(authors) == len(works):
            raise SrstyloError(f"{len(texts)} texts need as many authors, and groups if any")
        if any(map(is_missing, authors)):
            raise SrstyloError("a training text has no author; fit_corpus leaves such texts out")
        return self._fit(zip(texts, authors, works, strict=True))

    def fit_corpus(self, documents: Iterable[Document]) -> Self:
        """Learn from a corpus, or from a stream of documents larger than memory."""
        named = self.receive(with_authors(documents))
        return self._fit((one.text, str(one.author), one.work) for one in named)

    def attribute(
        self, texts: Iterable[str | Prepared | Document], ids: Iterable[str] | None = None
    ) -> Attribution:
        """Say who wrote each text. No text has any bearing on another's answer."""
        items = several(texts)
        names = [getattr(item, "id", str(at)) for at, item in enumerate(items, 1)]
        names = names if ids is None else list(ids)
        verdicts: dict[int, Verdict] = {}
        lowest_wins = False
        prepared = self._prepared(items)
        for places, folding, scores in self._weigh_by_folding(prepared):
            found = scores.verdicts([names[at] for at in places], self.authors_, bool(folding))
            verdicts.update(zip(places, found, strict=True))
            lowest_wins = scores.lowest_wins
        in_order = [verdicts[at] for at in range(len(items))]
        return Attribution(in_order, self, prepared, lowest_wins, self.signature)

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        """The author of each text, or None for a tie, an outsider or no evidence."""
        authors = [verdict.author for verdict in self.attribute(texts).results]
        return np.array(authors, object if None in authors else None)

    def score(self, texts: Iterable[str], authors: Iterable[str]) -> float:
        """The share of the texts that are given the right author."""
        pairs = zip(self.predict(texts), authors, strict=True)
        hits = [a is not None and author_key(str(a)) == author_key(str(b)) for a, b in pairs]
        return sum(hits) / len(hits)

    @property
    def classes_(self) -> np.ndarray:
        return np.array(sorted(self.authors_))

    @property
    def signature(self) -> str:
        return signature({"method": self.name, **self.settings(), "known": self.digest_})

    def state(self, folding: Damage) -> State:
        if folding not in self.states_:
            assert self._known, "a saved model has a state for every folding"
            self.states_[folding] = self.learn(self._known.folded(folding))
        return self.states_[folding]

    def has_seen(self, text: Prepared) -> bool:
        """Whether this very text was trained on. A saved model does not remember."""
        return self._known is not None and hash(text.text) in self._known.hashes

    def foldings(self) -> list[Damage]:
        if not hasattr(self, "states_"):
            raise SrstyloError("this model has not been trained; call fit first")
        return foldings_from(min(self.states_), self.fold)

    def adopt(self, authors: list[str], digest: str, states: dict[Damage, State]) -> Self:
        """Become the fitted model that these describe."""
        self.authors_, self.digest_, self.states_ = authors, digest, states
        self._known: Known | None = None
        return self

    def _fit(self, samples: Iterable[tuple[str | Prepared, str, Hashable]]) -> Self:
        self.settings()
        return self.fit_known(Known.gather(samples, self.fold))

    def fit_known(self, known: Known) -> Self:
        self.adopt(known.authors, known.digest, {known.folding: self.learn(known)})
        self._known = known
        return self

    def _prepared(self, items: Sequence[str | Prepared | Document]) -> list[Prepared]:
        self.foldings()  # an untrained model is refused before any work
        list(self.receive(item for item in items if isinstance(item, Document)))
        return [prepare(item.text if isinstance(item, Document) else item) for item in items]

    def _weigh_by_folding(
        self, prepared: Sequence[Prepared]
    ) -> Iterator[tuple[list[int], Damage, Scores]]:
        for folding, places, texts in by_folding(prepared, self.foldings()):
            yield places, folding, self.weigh(self.state(folding), texts)

    # scikit-learn's protocol, spelt out because importing its base class takes over a second.

    def decision_function(self, texts: Iterable[str]) -> Floats:
        """A column for each of `classes_`, highest best; of two, the second's lead."""
        merits = self._by_class(texts, Scores.merits)
        return merits[:, 1] - merits[:, 0] if len(self.authors_) == 2 else merits

    def _by_class(self, texts: Iterable[str], figure: Callable[[Scores], Floats]) -> Floats:
        prepared = self._prepared(several(texts))
        table = np.empty((len(prepared), len(self.authors_)))
        for places, _, scores in self._weigh_by_folding(prepared):
            table[places] = figure(scores)[:, np.argsort(self.authors_)]
        return table

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}

    def set_params(self, **options: Any) -> Self:
        if unknown := sorted(options.keys() - self.get_params().keys()):
            raise SrstyloError(f"the {self.name} method has no option {listed(unknown)}")
        if options.keys() - set(self.scoring_options):
            vars(self).pop("states_", None)  # they were learnt with the old options
        vars(self).update(options)
        return self

    def __sklearn_tags__(self) -> "Tags":
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            "classifier",
            TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(two_d_array=False, string=True),
        )


def foldings_from(least: Damage, folds: bool) -> list[Damage]:
    """Every folding that an unknown text may call for, given the one the training texts need."""
    return [level for level in Damage if level >= least] if folds else [least]


def by_folding(
    prepared: Sequence[Prepared], foldings: Sequence[Damage]
) -> Iterator[tuple[Damage, list[int], list[str]]]:
    """Group texts by the finest of the foldings that hides their damage, and fold them."""
    needs = [min(max(one.damage, foldings[0]), foldings[-1]) for one in prepared]
    for folding in sorted(set(needs)):
        places = [at for at, need in enumerate(needs) if need == folding]
        yield folding, places, [fold(prepared[at].text, folding) for at in places]


def with_authors(documents: Iterable[Document]) -> Iterator[Document]:
    """The documents that have an author. The others are named in a note."""
    anonymous, named = [], False
    for document in documents:
        if document.author is None:
            anonymous.append(document.id)
        else:
            named = True
            yield document
    if anonymous and not named:
        raise CorpusError(
            f"no text has an author ({listed(anonymous, 3)}); put each author's texts in a "
            "folder of their own, or name their column with --author-column"
        )
    if anonymous:
        note(f"left out, having no author: {listed(anonymous)}")
