"""One author against a background: fitted and calibrated once, then asked about any text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from srstylo.attribution.background import Background
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.contract import State
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.style.method import StyleAttributor
from srstylo.attribution.model import own_words
from srstylo.calibration.calibration import FEWEST_WRITERS, Calibration
from srstylo.calibration.domain import OutOfDomainCheck
from srstylo.calibration.genre import for_a_remote_text
from srstylo.corpus.documents import author_key
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.features.style.tokens import has_enough_letters
from srstylo.messages import tr
from srstylo.verification import findings
from srstylo.verification.findings import Finding
from srstylo.verification.impostors import Impostors

NAMELESS = ""  # the author of known texts that name none
METHODS: dict[str, type[StyleAttributor]] = {"style": StyleAttributor, "impostors": Impostors}

_FEWEST_KNOWN_LETTERS = 200


@dataclass(frozen=True)
class Verifier:
    """`known` has the author's texts and the background, whose kind of writing `domain` knows.

    `known_seem` says what the known texts are, if they are not of that kind.
    """

    method: CalibratedAttributor
    known: Known
    state: State
    domain: OutOfDomainCheck
    known_seem: str | None

    @classmethod
    def learn(cls, known: Known, background: Background, method_name: str) -> Self:
        _check_known(known)
        method = METHODS[method_name]()
        background = _without_the_author(background, known).without_candidates(known)
        known, fit = method.joined(known, background)
        _check_writers(len(set(known.background_labels)))
        state, trials = fit or method.learn_and_try(known)
        if known.authors == [NAMELESS]:
            _point_out(known, method.writers_like_a_candidate(state, trials))
        return cls(method, known, state, background.domain, background.mismatch(known))

    @property
    def writers(self) -> int:
        """Those of the background."""
        return len(set(self.known.background_labels))

    def findings(self, texts: Sequence[Prepared], ids: Sequence[str]) -> list[Finding]:
        """The answer about each text, which the other texts play no part in."""
        own = own_words(self.known.sources, texts, ids)
        folded = [one.prepared.folded(self.known.folding) for one in own]
        calibration = Calibration.of(self.state)
        scores, likeness = self.method.assess(self.state, self.method.counted(self.state, folded))
        both = calibration.log10_ratios(likeness, np.zeros(len(ids), int))
        ratios = calibration.bounded(np.transpose(both)).tolist()
        curve = calibration.at(likeness.lengths).style
        leads = curve.lead(likeness.z[:, 0], likeness.subject[:, 0]).tolist()
        mismatches, genre = self.domain.mismatches(folded), self.known.genre
        distances = [genre.remoteness(text) if genre else None for text in folded]
        found = []
        for at, (id, text) in enumerate(zip(ids, own, strict=True)):
            finding = Finding(id, len(folded[at]), borrowed=text.borrowed, remoteness=distances[at])
            is_short = bool(np.isnan(scores.values[at, 0]))
            if objection := self._objection(text.is_copy, is_short, mismatches[at]):
                found.append(replace(finding, objection=objection))
                continue
            style = for_a_remote_text(ratios[at][0], distances[at], self.known.remoteness)
            found.append(
                replace(
                    finding,
                    log10_lr=style,
                    log10_lr_subject=ratios[at][1],
                    score=leads[at],
                    bound=calibration.bound,
                    own=curve.own[at],
                    outsiders=curve.outsiders[at],
                )
            )
        return found

    def _objection(self, is_copy: bool, is_short: bool, seems: str | None) -> str | None:
        """Why a text can be given no ratio."""
        if self.known_seem:
            return tr(
                "beside the background, the known text seems to be {seems}", seems=self.known_seem
            )
        if is_copy:
            return findings.COPY
        if is_short:
            return findings.TOO_SHORT
        return seems and tr("the text seems to be {seems}", seems=seems)


def _without_the_author(background: Background, known: Known) -> Background:
    # Known texts often come without a name, and the background then gives it away.
    if known.authors == [NAMELESS]:
        names = {author_key(one.author) for one in background.repeating(known) if one.author}
        background = background.without(
            lambda one: one.author and author_key(one.author) in names,
            tr("taken out of the background, having written a known text"),
        )
    return background.without(
        lambda one: not has_enough_letters(one.text),
        tr("taken out of the background, being too short"),
    )


def _point_out(known: Known, alike: set[int]) -> None:
    """Someone with a name may be the author's nearest rival, and must stay."""
    pairs = zip(known.background_documents, known.background_labels, strict=True)
    if rivals := sorted({one.author for one, writer in pairs if writer in alike and one.author}):
        note(
            "the known texts are much like those of {names} in the background; if that is their "
            "author, say so with {option}",
            names=listed(rivals),
            option=option("author"),
        )


def _check_known(known: Known) -> None:
    if sum(sum(map(str.isalpha, text[:10_000])) for text in known.texts) < _FEWEST_KNOWN_LETTERS:
        raise CorpusError(
            "the known text has under {n} letters, too few to learn from; add more",
            n=_FEWEST_KNOWN_LETTERS,
        )


def _check_writers(count: int) -> None:
    if count < FEWEST_WRITERS - 1:
        raise SrstyloError(
            "verifying needs at least {n} other writers, and found {count}; give a {option} of "
            "ten or more writers of the same genre and period",
            n=FEWEST_WRITERS - 1,
            count=count,
            option=option("background"),
        )
