"""The method of Ruseti and Rebedea (2012): linguistic features of slices, an SVM, and a vote."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Self

import numpy as np

from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known, Prepared, folded_alike, prepare, text_spool
from srstylo.attribution.methods.ruseti.classifiers import CLASSIFIERS, Classifier
from srstylo.attribution.methods.ruseti.held_out import cross_validated_slices
from srstylo.attribution.methods.ruseti.voting import (
    learn_slices,
    margins,
    weigh_slices,
)
from srstylo.attribution.probing import HeldOut
from srstylo.attribution.results import Attribution
from srstylo.attribution.verdicts import Scores
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.corpus.documents import Document
from srstylo.corpus.sizes import parse_size
from srstylo.errors import CorpusError, SrstyloError, listed, note, option, several
from srstylo.features.linguistic.extraction import (
    CONLLU,
    Extractor,
    FeatureOptions,
    Features,
    column_names,
)
from srstylo.features.linguistic.groups import PAPER_GROUPS, Matrix
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.messages import joined, plural, tr
from srstylo.spool import Lazy
from srstylo.tables import keeps_notes
from srstylo.text.language import language_code, language_mismatch
from srstylo.text.normalization.normalize import normalize
from srstylo.text.sentences import opening

SMALLEST_SLICE = 100


@dataclass(eq=False, kw_only=True)
class RusetiAttributor(CalibratedAttributor):
    """Scores are each author's share of the slices, or with `open_set` their mean probability.

    Args:
        language: sr (default) or en.
        annotator: udpipe:FILE or spacy:NAME (default: the corpus's own CoNLL-U).
        feature_groups: Plug-ins, or some of trigrams, pos, suffixes, word-lengths, syntax, speech.
        without: Groups to leave out. pos and syntax are those that need an annotator.
        slice_size: The bytes in a slice (default 5000).
        classifier: svm (default) or bayes.
        open_set: Allow "none of them": by the paper's rule, or for a short text by the outsider
            rate.
    """

    scoring_options = ("annotator", "outsider_rate")
    # Windows would all be parsed again, and are shorter than the slices that were calibrated.
    finds_stretches = False

    language: str = "sr"
    annotator: str | None = None
    # Filled in when a model is saved, to tie it to its annotator.
    annotator_digest: str | None = field(default=None, repr=False)
    feature_groups: Sequence[str] = PAPER_GROUPS
    without: Sequence[str] = ()
    slice_size: int | str = 5000
    classifier: str = "svm"

    def __post_init__(self) -> None:
        self.extractor = Extractor()
        # A job that reads only the names turns this off. The open set calibrates all the same.
        self.calibrates = True

    def feature_options(self) -> FeatureOptions:
        """The options that decide the features, checked."""
        chosen, dropped = _names(self.feature_groups), _names(self.without)
        syntactic = {name for name in chosen + dropped if self.extractor.group(name).syntactic}
        groups = tuple(name for name in chosen if name not in dropped)
        if not groups:
            raise SrstyloError("no feature group is left; keep at least one")
        if self.annotator and not syntactic.intersection(groups):
            raise SrstyloError(
                "none of these feature groups uses {option}; leave it out",
                option=option("annotator"),
            )
        size = int(typed) if (typed := str(self.slice_size)).isdecimal() else parse_size(typed)
        if size < SMALLEST_SLICE:
            raise SrstyloError(
                plural(
                    "a slice has at least {n} bytes; 5 kB is 5000",
                    "a slice has at least {n} bytes; 5 kB is 5000",
                    SMALLEST_SLICE,
                )
            )
        annotator = self.annotator or CONLLU if syntactic.intersection(groups) else None
        return FeatureOptions(
            groups,
            language_code(self.language),
            size,
            annotator,
        )

    def settings(self) -> dict[str, Any]:
        if self.classifier not in CLASSIFIERS:
            choices = joined(CLASSIFIERS, tr(" or "))
            raise SrstyloError(
                "no classifier is named '{classifier}'; choose {choices}",
                classifier=self.classifier,
                choices=choices,
            )
        options = self.feature_options()
        return super().settings() | {
            "fold": self.folds_diacritics,
            "language": options.language,
            "slice_size": options.slice_size,
            "annotator": options.annotator,
            "annotator_digest": self.annotator_digest or self._digest(options),
            "feature_groups": list(options.groups),
            "without": _names(self.without) or None,
        }

    def for_workers(self, texts: Sequence[Prepared]) -> Self:
        self.extractor.prepare(self.measurable(texts), self._halves())
        sent = copy(self)  # which shares the extractor
        sent.background = self.read_background()
        return sent

    @keeps_notes
    def attribute(
        self, texts: Iterable[str | Document], ids: Iterable[str] | None = None
    ) -> Attribution:
        items = several(texts)
        self.check_language([item for item in items if isinstance(item, Document)])
        return super().attribute(items, ids)

    def check_language(self, documents: Sequence[Document]) -> None:
        """Refuse documents of which none is in the language."""
        language = language_code(self.language)
        faults = (language_mismatch(normalize(one.text), language) for one in documents)
        if (first := next(faults, None)) and all(faults):
            raise SrstyloError("{id} {first}", id=documents[0].id, first=first)

    def measurable(self, texts: Iterable[Document | Prepared]) -> Sequence[str]:
        """The texts normalised, folded alike, and emptied if they are in another language."""
        folded, _ = folded_alike(texts, self.folds_diacritics)
        as_read = text_spool(map(self.as_read, folded))
        return _in_language(as_read, self.feature_options().language)[0]

    def learn(self, known: Known) -> State:
        if self.calibrates or self.open_set:
            return super().learn(known)
        texts = Lazy(self.as_read, known.texts)
        domain = self.domain_check(texts, known.labels.tolist())
        return self._learn(known, texts)[0] | {"domain": domain.state(), "calibration": None}

    def learn_candidates(self, known: Known) -> State:
        return self._learn(known, known.texts)[0]

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOut | None]:
        state, halves = self._learn(holdout.known, holdout.known.texts)
        if background := holdout.texts[len(holdout.known.texts) :]:
            others = self._measure(state, background)
            values = np.vstack([halves.values, others.values])
            halves = Features(halves.names, values, np.append(halves.sizes, others.sizes))
        return state, cross_validated_slices(holdout, halves, self._halves(), self._classifier)

    def _learn(self, known: Known, texts: Sequence[str]) -> tuple[State, Features]:
        options = self._halves()
        texts, faults = _in_language(texts, options.language)
        halves = self.extractor.measure(texts, options)
        labels = known.labels.repeat(halves.sizes)
        if silent := sorted(set(range(len(known.authors))) - set(labels.tolist())):
            cure = tr("; add one, or leave that author out")
            cause = tr(": {fault}", fault=faults[0]) if faults else cure
            raise CorpusError(
                "no usable text by {names}{cause}",
                names=listed([known.authors[a] for a in silent]),
                cause=cause,
            )
        for fault in faults:
            note("left out: {fault}", fault=fault)
        state = learn_slices(halves.values, labels, self._classifier, self.open_set)
        return {"names": halves.names, **state}, halves

    def _measure(self, state: State, texts: Sequence[str]) -> Features:
        options = self._halves(token_rules(state))
        texts, faults = _in_language(texts, options.language)
        for fault in faults:
            note("left out: {fault}", fault=fault)
        return self.extractor.measure(texts, options, state["names"])

    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        halves = self._measure(state, texts).by_text()
        return weigh_slices(state, halves, self._classifier, self.open_set)

    def assess(self, state: State, texts: Sequence[str]) -> tuple[Scores, Likeness]:
        """A text is measured once, and only its subject is judged by windows."""
        halves = self._measure(state, texts).by_text()
        windows = [self.windows(text, Calibration.of(state).norms.longest) for text in texts]
        counts = np.array([*map(len, windows)])
        leads = np.repeat([margins(state, own, self._classifier) for own in halves], counts, axis=0)
        likeness = self.likeness(state, [*chain(*windows)], leads).means(counts)
        # The margins are those of one average slice, and grow no surer with more of them.
        likeness = likeness._replace(characters=likeness.lengths)
        return weigh_slices(state, halves, self._classifier, self.open_set), likeness

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        if self.open_set and not self.calibration(state):  # the paper's rule needs none
            return self.compare(state, self.counted(state, texts))
        return super().weigh(state, texts)

    def advice(self, state: State) -> list[str]:
        if self.classifier != "svm" or not self.calibration(state):
            return super().advice(state)
        too_high = tr("ruseti's probabilities tend to be too high, by about ten points")
        return [*super().advice(state), too_high]

    @property
    def _classifier(self) -> Classifier:
        return CLASSIFIERS[self.classifier]

    def transform(self, texts: Iterable[str]) -> Matrix:
        """For a scikit-learn pipeline: each text's features, averaged over its slices."""
        folding, state = min(self.model.states.items())
        folded = [self.as_read(prepare(text).folded(folding)) for text in texts]
        options = self._halves(token_rules(state))
        own = self.extractor.measure(folded, options, state["names"]).by_text()
        return np.array([rows.sum(axis=0) / max(len(rows), 1) for rows in own])

    def get_feature_names_out(self, _input_features: object = None) -> np.ndarray:
        return np.array(column_names(self.model.state(self.model.foldings[0])["names"]), object)

    @property
    def folds_diacritics(self) -> bool:
        """English has no diacritics to lose, and each folding costs another parse."""
        return self.fold and language_code(self.language) == "sr"

    def _digest(self, options: FeatureOptions) -> str | None:
        if options.annotator is None or options.annotator == CONLLU:
            return options.annotator
        return self.extractor.annotator(options.annotator).digest

    def _halves(self, rules: TokenRules = CURRENT) -> FeatureOptions:
        """The options for half slices, if the annotator is the one that the model knows.

        Another annotator makes other mistakes, which would pass for another author's style.
        """
        options = self.feature_options()
        if self.annotator_digest in (None, found := self._digest(options)):
            return options._replace(slice_size=options.slice_size // 2, words=rules.words)
        raise SrstyloError(
            "this model was trained with the annotator {annotator_digest}, and {annotator} is "
            "another ({found}); give the first, or train again",
            annotator_digest=self.annotator_digest,
            annotator=options.annotator,
            found=found,
        )


def _names(names: str | Sequence[str] | None) -> list[str]:
    joined = names if isinstance(names, str) else ",".join(names or ())
    return list(dict.fromkeys(joined.replace(",", " ").split()))


def _in_language(texts: Sequence[str], language: str) -> tuple[Sequence[str], list[str]]:
    """The texts with the foreign ones emptied, and what is wrong with each of those."""
    faults = {
        at: tr("the text {opening} {fault}", opening=opening(text), fault=fault)
        for at, text in enumerate(texts)
        if (fault := language_mismatch(text, language))
    }
    return Lazy(lambda at: "" if at in faults else texts[at], range(len(texts))), [*faults.values()]
