"""The method of Ruseti and Rebedea (2012): linguistic features of slices, an SVM, and a vote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np

from srstylo.attribution.base import Attributor, State
from srstylo.attribution.known import Known, folded_alike, prepare
from srstylo.attribution.ruseti.classifiers import CLASSIFIERS
from srstylo.attribution.ruseti.voting import learn_slices, weigh_slices
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.documents import Document
from srstylo.errors import CorpusError, SrstyloError, listed, note
from srstylo.features.linguistic.extraction import CONLLU, Extractor, Recipe, column_names
from srstylo.features.linguistic.groups import PAPER_GROUPS, Matrix
from srstylo.text.diacritics import Damage, fold
from srstylo.text.language import language_code, wrong_language
from srstylo.text.normalization.normalize import normalize
from srstylo.text.sentences import opening

SMALLEST_SLICE = 100


@dataclass(eq=False, kw_only=True)
class RusetiAttributor(Attributor):
    """Scores are each author's share of the slices, or with `open_set` their mean probability.

    `annotator` is `udpipe:FILE`, `spacy:NAME` or `conllu`, the annotation that came with the
    documents. `annotator_digest` is filled in when a model is saved, and ties it to that annotator.
    """

    name = "ruseti"
    scoring_options = ("annotator",)

    language: str = "sr"
    annotator: str | None = None
    annotator_digest: str | None = None
    feature_groups: Sequence[str] = PAPER_GROUPS
    without: Sequence[str] = ()
    slice_size: int = 5000
    classifier: str = "svm"
    open_set: bool = False

    def __post_init__(self) -> None:
        self.extractor = Extractor()

    def recipe(self) -> Recipe:
        """The options that decide the features, checked."""
        chosen, dropped = _names(self.feature_groups), _names(self.without)
        syntactic = {name for name in chosen + dropped if self.extractor.group(name).syntactic}
        groups = tuple(name for name in chosen if name not in dropped)
        if not groups:
            raise SrstyloError("no feature group is left; keep at least one")
        if self.annotator and not syntactic.intersection(groups):
            raise SrstyloError("none of these feature groups uses --annotator; leave it out")
        if not isinstance(self.slice_size, Integral) or self.slice_size < SMALLEST_SLICE:
            raise SrstyloError(
                f"--slice-size is a whole number of bytes, at least {SMALLEST_SLICE}; 5 kB is 5000"
            )
        annotator = self.annotator or CONLLU if syntactic.intersection(groups) else None
        return Recipe(groups, language_code(self.language), self.slice_size, annotator)

    def settings(self) -> dict[str, Any]:
        if self.classifier not in CLASSIFIERS:
            choices = " or ".join(CLASSIFIERS)
            raise SrstyloError(f"no classifier is named '{self.classifier}'; choose {choices}")
        recipe = self.recipe()
        return self.get_params() | {
            "fold": self._folds,
            "language": recipe.language,
            "annotator": recipe.annotator,
            "annotator_digest": self.annotator_digest or self._digest(recipe),
            "feature_groups": list(recipe.groups),
            "without": _names(self.without) or None,
        }

    def receive(self, documents: Iterable[Document]) -> list[Document]:
        documents, halves = list(documents), self._halves()
        self.admit(documents)
        if not hasattr(self, "states_"):
            self.extractor.prepare(self.texts_of(documents), halves)
        return documents

    def admit(self, documents: Sequence[Document]) -> None:
        """Keep the documents' own annotation, and refuse them if none is in the language."""
        recipe = self.recipe()
        faults = (wrong_language(normalize(one.text), recipe.language) for one in documents)
        if (first := next(faults, None)) and all(faults):
            raise SrstyloError(f"{documents[0].id} {first}")
        if recipe.annotator == CONLLU:
            self.extractor.take_conllu(documents)

    def texts_of(self, documents: Sequence[Document]) -> list[str]:
        """The documents as they are measured: normalised, folded alike, and emptied if foreign."""
        texts, _ = folded_alike((document.text for document in documents), self._folds)
        return _in_language(texts, self.recipe().language)[0]

    def fit_known(self, known: Known) -> Self:
        return super().fit_known(known if self._folds else known.folded(Damage.NONE))

    def foldings(self) -> list[Damage]:
        return super().foldings() if self._folds else [Damage.NONE]

    def learn(self, known: Known) -> State:
        recipe = self._halves()
        texts, faults = _in_language(known.texts, recipe.language)
        names, values, sizes = self.extractor.measure(texts, recipe)
        labels = known.labels.repeat(sizes)
        if silent := sorted(set(range(len(known.authors))) - set(labels.tolist())):
            cause = f": {faults[0]}" if faults else "; add one, or leave that author out"
            raise CorpusError(
                f"no usable text by {listed([known.authors[a] for a in silent])}{cause}"
            )
        for fault in faults:
            note(f"left out: {fault}")
        classifier = CLASSIFIERS[self.classifier]
        return {"names": names, **learn_slices(values, labels, classifier, self.open_set)}

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        recipe = self._halves()
        texts, faults = _in_language(texts, recipe.language)
        for fault in faults:
            note(f"left out: {fault}")
        halves = self.extractor.measure(texts, recipe, state["names"])
        return weigh_slices(state, halves, CLASSIFIERS[self.classifier], self.open_set)

    def transform(self, texts: Iterable[str]) -> Matrix:
        """For a scikit-learn pipeline: each text's features, averaged over its slices."""
        folding = min(self.states_)
        folded = [fold(prepare(text).text, folding) for text in texts]
        own = self.extractor.measure(folded, self._halves(), self.state(folding)["names"]).by_text()
        return np.array([rows.sum(axis=0) / max(len(rows), 1) for rows in own])

    def get_feature_names_out(self, _input_features: object = None) -> np.ndarray:
        return np.array(column_names(self.state(min(self.states_))["names"]), object)

    @property
    def _folds(self) -> bool:
        """English has no diacritics to lose, and each folding costs another parse."""
        return self.fold and language_code(self.language) == "sr"

    def _digest(self, recipe: Recipe) -> str | None:
        if recipe.annotator is None or recipe.annotator == CONLLU:
            return recipe.annotator
        return self.extractor.annotator(recipe.annotator).digest

    def _halves(self) -> Recipe:
        """The recipe for half slices, if the annotator is the one that the model knows.

        Another annotator makes other mistakes, which would pass for another author's style.
        """
        recipe = self.recipe()
        if self.annotator_digest in (None, found := self._digest(recipe)):
            return recipe._replace(slice_size=recipe.slice_size // 2)
        raise SrstyloError(
            f"this model was trained with the annotator {self.annotator_digest}, and "
            f"{recipe.annotator} is another ({found}); give the first, or train again"
        )


def _names(names: str | Sequence[str] | None) -> list[str]:
    joined = names if isinstance(names, str) else ",".join(names or ())
    return list(dict.fromkeys(joined.replace(",", " ").split()))


def _in_language(texts: Iterable[str], language: str) -> tuple[list[str], list[str]]:
    """The texts with the foreign ones emptied, and what is wrong with each of those."""
    judged = [(text, wrong_language(text, language)) for text in texts]
    faults = [f"the text {opening(text)} {fault}" for text, fault in judged if fault]
    return ["" if fault else text for text, fault in judged], faults
