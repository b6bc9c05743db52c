"""The base class of every method: a scikit-learn classifier of texts.

scikit-learn's protocol is spelt out, because importing its base class takes over a second.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.contract import Method
from srstylo.attribution.known import Known, digest_of, prepare, with_authors
from srstylo.attribution.model import Model, own_words
from srstylo.attribution.results import Attribution
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.documents import Document, author_key, is_missing
from srstylo.corpus.works import stated_work
from srstylo.errors import SrstyloError, listed, several
from srstylo.tables import keeps_notes

if TYPE_CHECKING:
    from sklearn.utils import Tags

F = TypeVar("F", bound=Callable[..., Any])


def takes_x_and_y(function: F) -> F:
    """Let `texts` and `authors` also be given under scikit-learn's names."""
    ours = {"X": "texts", "y": "authors"}

    @wraps(function)
    def renaming(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{ours.get(key, key): v for key, v in keywords.items()})

    return cast(F, renaming)


@dataclass(eq=False, kw_only=True)
class Attributor(Method):
    """An attribution method. A subclass adds its options as fields, `learn` and `weigh`."""

    @takes_x_and_y
    def fit(
        self,
        texts: Iterable[str],
        authors: Iterable[str],
        groups: Iterable[Hashable] | None = None,
    ) -> Self:
        """Learn the authors.

        Args:
            texts: The training texts, in either script.
            authors: The author of each.
            groups: The work that each comes from, if some are parts of one.
        """
        texts, authors = several(texts), several(authors)
        works = [None] * len(texts) if groups is None else list(groups)
        if not len(texts) == len(authors) == len(works):
            raise SrstyloError("{n} texts need as many authors, and groups if any", n=len(texts))
        if any(map(is_missing, authors)):
            raise SrstyloError("a training text has no author; fit_corpus leaves such texts out")
        return self._fit(zip(texts, authors, works, strict=True))

    def fit_corpus(self, documents: Iterable[Document]) -> Self:
        """Learn from `documents`: a corpus, or a stream that is larger than memory."""
        return self._fit(
            (one, str(one.author), stated_work(one)) for one in with_authors(documents)
        )

    def _fit(self, samples: Iterable[tuple[str | Document, str, Hashable]]) -> Self:
        self.settings()
        self.model_ = Model.learn(self, Known.gather(samples, self.folds_diacritics))
        return self

    @property
    def model(self) -> Model:
        if not hasattr(self, "model_"):
            raise SrstyloError("this model has not been trained; call fit first")
        return replace(self.model_, method=self)  # a copy may have other scoring options

    @keeps_notes
    def attribute(
        self, texts: Iterable[str | Document], ids: Iterable[str] | None = None
    ) -> Attribution:
        """Say who wrote each text. No text has any bearing on another's answer.

        Args:
            texts: Strings or documents.
            ids: What to call them in the result, in place of their numbers or their own ids.
        """
        model, items = self.model, several(texts)
        names = [
            one.id if isinstance(one, Document) else str(at) for at, one in enumerate(items, 1)
        ]
        prepared = [*map(prepare, items)]
        verdicts = model.verdicts(prepared, names if ids is None else list(ids))
        written = [item if isinstance(item, str) else item.text for item in items]
        return Attribution(verdicts, model, prepared, model.signature(digest_of(prepared)), written)

    @takes_x_and_y
    def predict(self, texts: Iterable[str]) -> np.ndarray:
        """The author of each text, or None for a tie, an outsider or no evidence."""
        authors = [verdict.author for verdict in self.attribute(texts).results]
        return np.array(authors, object if None in authors else None)

    @takes_x_and_y
    def score(self, texts: Iterable[str], authors: Iterable[str]) -> float:
        """The share of the texts that are given the right author."""
        pairs = zip(self.predict(texts), authors, strict=True)
        hits = [a is not None and author_key(str(a)) == author_key(str(b)) for a, b in pairs]
        return sum(hits) / len(hits)

    @takes_x_and_y
    def decision_function(self, texts: Iterable[str]) -> Floats:
        """A column for each of `classes_`, highest best; of two, the second's lead."""
        merits = self._by_class(texts, Scores.merits)
        return merits[:, 1] - merits[:, 0] if merits.shape[1] == 2 else merits

    def _by_class(self, texts: Iterable[str], figure: Callable[[Scores], Floats]) -> Floats:
        model, prepared = self.model, [*map(prepare, several(texts))]
        table = np.empty((len(prepared), len(model.authors)))
        own = own_words(model.sources, prepared, [str(at + 1) for at in range(len(prepared))])
        for places, _, scores in model.weigh([one.prepared for one in own]):
            table[places] = figure(scores)[:, np.argsort(model.authors)]
        return table

    @property
    def classes_(self) -> np.ndarray:
        return np.array(sorted(self.model_.authors))

    @property
    def signature(self) -> str:
        return self.model.signature()

    def set_params(self, **options: Any) -> Self:
        if unknown := sorted(options.keys() - self.get_params().keys()):
            raise SrstyloError(
                "the {method_name} method has no option {names}",
                method_name=self.method_name,
                names=listed(unknown),
            )
        if options.keys() - set(self.scoring_options):
            vars(self).pop("model_", None)  # it was learnt with the old options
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
