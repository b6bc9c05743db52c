"""What `style`, `profile` and `delta` share: probabilities, outsiders and a background."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Real
from operator import attrgetter
from typing import Any, ClassVar, Self

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.background import Background
from srstylo.attribution.base import Attributor, takes_x_and_y
from srstylo.attribution.calibration import FEW_WRITERS, LOWEST_RATE, Calibration, HeldOutScores
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.probing import LEAST_KNOWN, centred, cross_validated
from srstylo.attribution.prose import KnownProse, passages_in_turn
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.slices import equal_slices
from srstylo.errors import CorpusError, SrstyloError, option
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.features.token_rules import CURRENT, TokenRules, token_rules
from srstylo.messages import tr
from srstylo.text.ijekavian import fold_ijekavian

OUTSIDER_RATE = 0.2

_MOST_PIECES = 8
# The share of its lead that a winner keeps when it loses in the pieces, so as to stay the winner.
_LEAST_LEAD = 0.001
# A nameless background text is taken for a candidate's if outsiders score as high this seldom.
_SUSPECT_RATE = 0.05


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
    # Whether the highest z wins. A published method keeps its own order of the candidates.
    ranks_by_z: ClassVar[bool] = False
    # The characters that a candidate's only text needs, for a part of it to be held out.
    least_lone_text: ClassVar[int] = LEAST_KNOWN

    open_set: bool = False
    outsider_rate: float | None = None
    background: CorpusLike | Background | None = None
    fold_ijekavian: bool = False
    # All that a saved model keeps of its background.
    background_digest: str | None = field(default=None, repr=False)

    @abstractmethod
    def learn_candidates(self, known: Known) -> State:
        """All that `compare` needs to know about the candidates."""

    @abstractmethod
    def compare(self, state: State, texts: Sequence[str]) -> Scores:
        """The method's own scores for each text and candidate."""

    def as_counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        """A text without what the method ignores. The two methods above receive it so."""
        return text

    def in_one_pronunciation(self, text: str) -> str:
        return annotated(fold_ijekavian(text), conllu_of(text)) if self.fold_ijekavian else text

    def _counted(self, text: str, rules: TokenRules = CURRENT) -> str:
        return self.as_counted(self.in_one_pronunciation(text), rules)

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

    def learn(self, known: Known) -> State:
        holdout = Holdout.of(self._with_background(known), self._counted)
        state, held_out = self.learn_and_hold_out(holdout)
        return state | {
            "calibration": held_out and Calibration.learn(held_out, self.ranks_by_z)._asdict(),
            "prose": self.domain_check(
                holdout.known.texts, holdout.known.labels.tolist()
            )._asdict(),
        }

    def domain_check(self, texts: Sequence[str], labels: Sequence[int]) -> KnownProse:
        """What tells that a text is unlike these known ones, which are as the method counts."""
        return KnownProse.learn(passages_in_turn(texts, labels))

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOutScores | None]:
        """The state, and the scores of probes by cross-validation, unless the texts are too few."""

        def merits(known: Known, texts: list[str]) -> Floats:
            return self.compare(self.learn_candidates(known), texts).merits()

        state = self.learn_candidates(holdout.known)
        return state, cross_validated(holdout, merits, self.least_lone_text)

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        texts = [self._counted(text, token_rules(state)) for text in texts]
        scores = self.compare(state, texts)
        scores = replace(scores, mismatches=KnownProse(**state["prose"]).mismatches(texts))
        if state["calibration"] is None:
            if self.open_set:
                raise CorpusError("the known texts are too few to show what an outsider scores")
            return scores
        calibration = Calibration(**state["calibration"])
        lengths = np.array([*map(len, texts)])
        if self.ranks_by_z:
            merits, z = scores.values, scores.values.max(axis=1)
        else:
            leads = self._on_the_probes_scale(state, texts, scores, calibration.longest)
            merits, z = (
                calibration.merits(leads, lengths),
                calibration.winners_z(leads, lengths),
            )
        probabilities = calibration.probabilities(merits, lengths)
        rates = calibration.outsider_rates(z, lengths)
        scores = replace(
            scores, probabilities=probabilities, outsider_rates=rates, weak=rates > self.rate
        )
        if not self.open_set:
            return scores
        return replace(
            scores,
            probabilities=probabilities * calibration.insider_probabilities(z, lengths)[:, None],
            outsiders=scores.weak,
            threshold=calibration.thresholds(self.rate, lengths) if self.ranks_by_z else None,
        )

    def _on_the_probes_scale(
        self, state: State, texts: Sequence[str], scores: Scores, longest: int
    ) -> Floats:
        """The merits less their mean, as they would be for a text no longer than the probes.

        Distances grow with length, so a longer text would stand out whoever wrote it. Its
        closest candidate leads by as much as in its pieces, and the order stays the method's.
        """
        leads = centred(scores.merits())
        counts = {at: round(len(text) / longest) for at, text in enumerate(texts)}
        pieces = {at: _pieces(texts[at], count) for at, count in counts.items() if count > 1}
        if not pieces:
            return leads
        scored = centred(self.compare(state, [*chain(*pieces.values())]).merits())
        ends = np.cumsum([*map(len, pieces.values())])
        for at, own in zip(pieces, np.split(np.nan_to_num(scored), ends[:-1]), strict=True):
            if (lead := leads[at].max()) > 0:
                leads[at] *= max(own[:, leads[at].argmax()].mean() / lead, _LEAST_LEAD)
        return leads

    def advice(self, state: State) -> list[str]:
        if state["calibration"] is None:
            return [tr("the known texts are too few to give a probability")]
        if state["calibration"]["writers"] <= FEW_WRITERS + 0.5:
            return [
                tr(
                    "so few writers cannot show what an outsider scores, and the answers are "
                    "cautious; a {option} of ten or more other writers of this kind would help",
                    option=option("background"),
                )
            ]
        return []

    @takes_x_and_y
    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """A column for each of `classes_`, given that the author is one of them."""
        closed = copy(self).set_params(open_set=False)
        if any(state["calibration"] is None for state in closed.model.states.values()):
            raise SrstyloError("this model has no probabilities; train it again, on more text")
        probabilities = closed._by_class(texts, attrgetter("probabilities"))
        return np.nan_to_num(probabilities, nan=1 / probabilities.shape[1])

    def _with_background(self, known: Known) -> Known:
        if not (background := self.read_background()):
            return known
        background = background.without_candidates(known)
        if len(known.authors) > 1 and (
            nameless := [one for one in background.documents if not one.author]
        ):
            alone = replace(self, background=None, outsider_rate=_SUSPECT_RATE, open_set=False)
            scores = alone.weigh(alone.learn(known), [known.as_known(one) for one in nameless])
            weak = [True] * len(nameless) if scores.weak is None else scores.weak
            suspects = {
                id(one) for one, doubtful in zip(nameless, weak, strict=True) if not doubtful
            }
            background = background.without(
                lambda one: id(one) in suspects,
                tr("taken out of the background, having no name and the style of a candidate"),
            )
        return known.with_background(background.documents)


def _pieces(text: str, count: int) -> list[str]:
    """A text in so many pieces, or an even sample of them."""
    pieces = excerpts(text, equal_slices(text, len(text) // count))
    return pieces[:: -(-len(pieces) // _MOST_PIECES)]
