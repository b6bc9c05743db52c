"""What the built-in methods share: probabilities, outsiders and a background."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Real
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.background import Background
from srstylo.attribution.base import Attributor, takes_x_and_y
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.probing import LEAST_KNOWN, HeldOut, centred, cross_validated, trials_of
from srstylo.attribution.verdicts import Scores, judged
from srstylo.calibration.calibration import (
    LOWEST_RATE,
    OUTSIDER_RATE,
    Calibration,
    Likeness,
    Writers,
)
from srstylo.calibration.constants import CONSTANTS
from srstylo.calibration.domain import OutOfDomainCheck
from srstylo.calibration.norms import Norms
from srstylo.calibration.trials import Trials
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.slices import equal_slices
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.features.style.tokens import bare_text
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.memo import memoised
from srstylo.messages import tr
from srstylo.text.ijekavian import fold_ijekavian

TRAIN_AGAIN = tr(
    "this model was saved by an earlier srstylo, which took a shared subject for a shared author; "
    "it only ranks the candidates, so train it again"
)

_MOST_WINDOWS = 8


class Fit(NamedTuple):
    """A state with its calibration, and the trials behind that, if there is enough text."""

    state: State
    trials: Trials | None


@dataclass(eq=False, kw_only=True)
class CalibratedAttributor(Attributor):
    """A subclass gives `learn_candidates` and `compare`, and its scores are calibrated here.

    Args:
        open_set: Allow "none of them".
        outsider_rate: The share of outsiders that may pass for a candidate (default 0.2).
        background: A corpus of other writers' texts, with or without their names.
        fold_ijekavian: Compare the texts as if ekavian and ijekavian were the same.
    """

    scoring_options: ClassVar[tuple[str, ...]] = ("open_set", "outsider_rate")
    is_calibrated: ClassVar[bool] = True
    # The characters that a candidate's only text needs, for a part of it to be held out.
    least_lone_text: ClassVar[int] = LEAST_KNOWN

    open_set: bool = False
    outsider_rate: float | None = None
    background: CorpusLike | Background | None = None
    fold_ijekavian: bool = False
    # All that a saved model keeps of its background.
    background_digest: str | None = field(default=None, repr=False)

    # What a subclass gives, or may do in its own way.

    @abstractmethod
    def learn_candidates(self, known: Known) -> State:
        """All that `compare` needs to know about the candidates."""

    @abstractmethod
    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        """The method's own scores for each text and candidate."""

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        """A text without what the method ignores. All the methods here receive it so."""
        return text

    def as_bare(self, counted: str) -> str:
        return memoised(bare_text, counted)

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOut | None]:
        """The state, and the scores of probes by cross-validation, unless the texts are too few."""

        def merits(known: Known, texts: list[str]) -> Floats:
            return self.compare(self.learn_candidates(known), texts).merits()

        state = self.learn_candidates(holdout.known)
        return state, cross_validated(holdout, merits, self.least_lone_text)

    def windows(self, text: str, length: int) -> list[str]:
        """The pieces by which a text is calibrated, since nothing longer was measured."""
        if (count := round(len(text) / length)) <= 1:
            return [text]
        pieces = excerpts(text, equal_slices(text, len(text) // count))
        return pieces[:: -(-len(pieces) // _MOST_WINDOWS)]

    def held_out_scale(self, state: State, windows: Sequence[str]) -> Floats:
        """Scores of the kind that `learn_and_hold_out` gave the probes."""
        return centred(self.compare(state, windows).merits())

    def ranking(self, norms: Norms, scores: Floats, lengths: Ints) -> Floats:
        """Such scores in deviations. A published method keeps its own order of the candidates."""
        return norms.in_deviations(scores, lengths)

    def assess(self, state: State, texts: Sequence[str]) -> tuple[Scores, Likeness]:
        """The method's own scores, and what a calibrated state makes of them."""
        scores = self.compare(state, texts)
        longest = Calibration.of(state).norms.longest
        windows = [self.windows(text, longest) for text in texts]
        counts = np.array([*map(len, windows)])
        values = centred(scores.merits()).repeat(counts, axis=0)
        if pieces := [piece for own in windows if len(own) > 1 for piece in own]:
            values[(counts > 1).repeat(counts)] = np.nan_to_num(self.held_out_scale(state, pieces))
        return scores, self.likeness(state, [*chain(*windows)], values).means(counts)

    # What they share.

    def likeness(self, state: State, windows: Sequence[str], scores: Floats) -> Likeness:
        from srstylo.features.subject import Subjects  # SciPy is slow to import

        subject = Subjects.from_state(state["subjects"]).likeness([*map(self.as_bare, windows)])
        lengths = np.array([*map(len, windows)])
        return Calibration.of(state).likeness(scores, subject, lengths, self.ranking)

    def as_read(self, text: str) -> str:
        return annotated(fold_ijekavian(text), conllu_of(text)) if self.fold_ijekavian else text

    def _counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return self.as_counted(self.as_read(text), rules)

    def counted(self, state: State, texts: Sequence[str]) -> list[str]:
        """Normalised texts as `compare` receives them."""
        return [self._counted(text, token_rules(state)) for text in texts]

    @property
    def overlooks_ijekavian(self) -> bool:
        return self.fold_ijekavian

    @property
    def allows_outsiders(self) -> bool:
        return self.open_set

    def settings(self) -> dict[str, Any]:
        rate = self.rate
        if not (isinstance(rate, Real) and LOWEST_RATE < rate < 1):
            raise SrstyloError(
                "{option} is a share between {lowest_rate} and 1, such as 0.05",
                option=option("outsider_rate"),
                lowest_rate=LOWEST_RATE,
            )
        background = self.read_background()
        return self.get_params() | {
            "outsider_rate": rate if self.open_set or rate != OUTSIDER_RATE else None,
            "fold_ijekavian": self.fold_ijekavian or None,
            "background": None,
            "background_digest": background.digest if background else self.background_digest,
        }

    @property
    def rate(self) -> float:
        return OUTSIDER_RATE if self.outsider_rate is None else self.outsider_rate

    def read_background(self) -> Background | None:
        """The background, read once. Copies of the method share it."""
        if self.background is None or isinstance(self.background, Background):
            return self.background
        if vars(self).get("_background", [None])[0] is not self.background:
            self._background = self.background, Background.read(self.background)
        return self._background[1]

    def for_workers(self, texts: Sequence[Prepared]) -> Self:
        return replace(self, background=self.read_background())

    def learn_with_background(self, known: Known) -> tuple[Known, State]:
        if not (background := self.read_background()):
            return known, self.learn(known)
        background = background.without_candidates(known)
        # Outsiders of another genre would score low, and make every answer look strong.
        if seems := background.mismatch(known):
            note(
                "the background is not used, since beside it the known texts seem to be {seems}",
                seems=seems,
            )
            return known, self.learn(known)
        known, fit = self.joined(known, background)
        return known, fit.state if fit else self.learn(known)

    def joined(self, known: Known, background: Background) -> tuple[Known, Fit | None]:
        """The known texts and the background, less its nameless texts in a candidate's style.

        To find those takes a fit, which is given too if there were none.
        """
        joined = known.with_background(background.documents)
        pairs = zip(joined.background_documents, joined.background_labels, strict=True)
        if not (nameless := {id(one): writer for one, writer in pairs if not one.author}):
            return joined, None
        alike = self.writers_like_a_candidate(*(fit := self.learn_and_try(joined)))
        if alike.isdisjoint(nameless.values()):
            return joined, fit
        rest = background.without(
            lambda one: nameless.get(id(one)) in alike,
            tr("taken out of the background, having no name and the style of a candidate"),
        )
        return known.with_background(rest.documents), None

    def writers_like_a_candidate(self, state: State, trials: Trials | None) -> set[int]:
        """Those whose longest probes score for some candidate as few outsiders do."""
        if trials is None:
            return set()
        calibration, alike = Calibration.of(state), set()
        count = calibration.candidates
        for writer in np.unique(trials.writers[trials.writers >= count]).tolist():
            own = trials.where(trials.writers == writer).by_length()[-1]
            likeness = calibration.likeness(
                own.as_outsider[:, :count], own.subject[:, :count], own.lengths, self.ranking
            ).means(np.array([len(own.lengths)]))
            z, _ = likeness.of(likeness.merits.argmax(axis=1))
            lead = calibration.at(likeness.lengths).closest_of_any.lead(z)
            if calibration.outsider_rates(lead) <= CONSTANTS.suspect_rate:
                alike.add(writer)
        return alike

    def learn(self, known: Known) -> State:
        return self.learn_and_try(known).state

    def learn_and_try(self, known: Known) -> Fit:
        holdout, candidates = Holdout.of(known, self._counted), len(known.authors)
        state, held_out = self.learn_and_hold_out(holdout)
        domain = self.domain_check(holdout.known.texts, known.labels.tolist())
        state |= {"domain": domain.state(), "calibration": None}
        if held_out is None:
            return Fit(state, None)
        trials, subjects = trials_of(holdout, held_out, self.as_bare)
        calibration = Calibration.learn(trials, _writers(known), self.ranking)
        return Fit(state | {**calibration.state(), "subjects": subjects.state(candidates)}, trials)

    def domain_check(self, texts: Sequence[str], labels: Sequence[int]) -> OutOfDomainCheck:
        """What tells that a text is unlike these known ones, which are as the method counts."""
        return OutOfDomainCheck.learn(texts, labels, self.as_bare)

    def calibration(self, state: State) -> Calibration | None:
        return Calibration.of(state) if state["calibration"] else None

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        texts = self.counted(state, texts)
        if calibration := self.calibration(state):
            scores = judged(*self.assess(state, texts), calibration, self.rate, self.open_set)
        elif self.open_set and not state.get("is_migrated"):
            raise CorpusError("the known texts are too few to show what an outsider scores")
        else:
            scores = replace(
                self.compare(state, texts), outsiders=np.full(len(texts), self.open_set)
            )
        mismatches = OutOfDomainCheck.from_state(state["domain"]).mismatches(texts, self.as_bare)
        return replace(scores, mismatches=mismatches)

    def window_scores(self, state: State, texts: Sequence[str]) -> Floats:
        if not self.calibration(state):
            return self.compare(state, self.counted(state, texts)).merits()
        return self.window_likeness(state, texts).z

    def window_likeness(self, state: State, texts: Sequence[str]) -> Likeness:
        return self.assess(state, self.counted(state, texts))[1]

    def advice(self, state: State) -> list[str]:
        if not (calibration := self.calibration(state)):
            too_few = tr("the known texts are too few to give a probability")
            return [TRAIN_AGAIN if state.get("is_migrated") else too_few]
        if calibration.knows_outsiders:
            return []
        return [
            tr(
                "so few writers cannot show what an outsider scores, so an answer says only who "
                "is closer; to rule out others, add a {option} of ten or more writers of this kind",
                option=option("background"),
            )
        ]

    @takes_x_and_y
    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """A column for each of `classes_`, given that the author is one of them."""
        closed = copy(self).set_params(open_set=False)
        if not all(map(self.calibration, closed.model.states.values())):
            raise SrstyloError("this model has no probabilities; train it again, on more text")
        probabilities = closed._by_class(texts, attrgetter("probabilities"))
        return np.nan_to_num(probabilities, nan=1 / probabilities.shape[1])


def _writers(known: Known) -> Writers:
    pairs = zip(known.background_documents, known.background_labels, strict=True)
    named = len({writer for one, writer in pairs if one.author})
    nameless = len(set(known.background_labels)) - named
    people = len(known.authors) + named + CONSTANTS.nameless_share * nameless
    remoteness = CONSTANTS.unchecked_remoteness if known.remoteness is None else known.remoteness
    return Writers(len(known.authors), people, remoteness)
