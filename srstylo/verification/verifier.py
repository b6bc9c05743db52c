"""One author against a background: fitted and calibrated once, then asked about any text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from math import log10
from typing import Self

import numpy as np

from srstylo.attribution.background import Background
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.methods.style.method import mended, windows_of
from srstylo.attribution.prose import KnownProse
from srstylo.corpus.documents import author_key
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.features.style.tokens import bare_text, has_enough_letters
from srstylo.features.style.vectors import shared_words
from srstylo.messages import tr
from srstylo.parallel import batches
from srstylo.progress import track
from srstylo.verification import findings
from srstylo.verification.findings import DECISIVE_RATIO, Finding, is_decisive
from srstylo.verification.ratios import RatioCalibration, bounded, supported_ratio
from srstylo.verification.remoteness import (
    KNOWN_LIMITS,
    TEXT_LIMITS,
    Endings,
    Profile,
    genre_share,
    lowered_bound,
    suspect_lead,
)
from srstylo.verification.scorers import SCORERS, Scoring
from srstylo.verification.trials import AUTHOR, Slices, Trials, probes_of, run_trials
from srstylo.verification.vectors import Vectorizer

NAMELESS = ""  # the author of known texts that name none

_FEWEST_KNOWN_LETTERS = 200
_FEWEST_WRITERS = 3
# Nameless texts may be by fewer people than it seems, so each counts as this much of a writer.
_NAMELESS_SHARE = 0.25
# A nameless text with so high a log10 ratio is taken for the author's own.
_SUSPECT = 1.5
# The most that a ratio may be while a genre could account for it: short of a verdict.
_DOUBTFUL_RATIO = 8
_COMMON_WORDS = 3000


@dataclass(frozen=True)
class Verifier:
    """`known` has the author's texts and the background, of so many `writers`."""

    known: Known
    writers: int
    vectorizer: Vectorizer
    scoring: Scoring
    trials: Trials
    calibration: RatioCalibration
    authors_lead: float
    supported: float
    endings: Endings | None
    prose: KnownProse
    common_words: list[str]

    @classmethod
    def learn(cls, known: Known, background: Background, method: str) -> Self:
        """Fit, and fit again if the background has nameless texts in the author's style."""
        background = _without_the_author(background, known)
        first = cls._fit(known, background, method)
        pairs = [*zip(first.known.background_documents, first.known.background_labels, strict=True)]
        alike = {*first._like_the_author()}
        # Someone with a name may be the author's nearest rival, and must stay.
        rivals = sorted({one.author for one, writer in pairs if writer in alike and one.author})
        if rivals and known.authors == [NAMELESS]:
            note(
                "the known texts are much like those of {names} in the background; if that is "
                "their author, say so with {option}",
                names=listed(rivals),
                option=option("author"),
            )
        if not (suspects := {id(one) for one, by in pairs if by in alike and not one.author}):
            return first
        rest = background.without(
            lambda one: id(one) in suspects,
            tr("taken out of the background, having no name and the style of a candidate"),
        )
        return cls._fit(known, rest, method)

    @classmethod
    def _fit(cls, known: Known, background: Background, method: str) -> Self:
        known = known.with_background(background.documents)
        _check_enough(known)
        holdout = Holdout.of(known, bare_text)
        slices, probes = Slices.of(holdout), probes_of(holdout)
        others = [(slices.writers[at], slices.texts[at]) for at in slices.background()]
        words = shared_words(
            [text for _, text in own] for _, own in groupby(others, lambda pair: pair[0])
        )
        writers = np.pad(slices.writers, (0, len(slices.texts) - len(slices.writers)))
        vectorizer, vectors = Vectorizer.learn(track(slices.texts, tr("Learning")), writers, words)
        scorer = SCORERS[method](vectors, writers)
        probed = vectorizer.vectors(track([probe.text for probe in probes], tr("Probing")))
        trials = run_trials(scorer, slices, probes, probed)
        calibration = RatioCalibration.learn(trials, holdout.one_work)
        by_writer = defaultdict(list)
        for writer, text in zip(known.background_labels, known.background, strict=True):
            by_writer[writer].append(text)
        pairs = zip(known.background_documents, known.background_labels, strict=True)
        named = len({writer for one, writer in pairs if one.author})
        return cls(
            known,
            len(by_writer),
            vectorizer,
            scorer.fit([slices.references[0].rows], slices.background()),
            trials,
            calibration,
            calibration.authors_lead(trials, holdout.one_work),
            supported_ratio(named + _NAMELESS_SHARE * (len(by_writer) - named)),
            Endings.learn(map("\n".join, by_writer.values()), 1 - named / len(by_writer)),
            KnownProse.learn(text for _, text in others[:: len(others) // 100 + 1]),
            words[:_COMMON_WORDS],
        )

    def _like_the_author(self) -> Iterator[int]:
        trials = self.trials.where(self.trials.of_author)
        for writer in np.unique(trials.writers).tolist():
            score, length = trials.where(trials.writers == writer).longest_mean()
            if self.calibration.at(length).log10_ratio(score) > _SUSPECT:
                yield writer

    def findings(self, texts: Sequence[Prepared], ids: Sequence[str]) -> list[Finding]:
        """The answer about each text, which the other texts play no part in."""
        folded = [text.folded(self.known.folding) for text in texts]
        whole = mended(folded, self.common_words)
        bare = [*map(bare_text, whole)]
        windows = [windows_of(text, self.calibration.longest) for text in bare]
        scores = chain.from_iterable(
            self.scoring(self.vectorizer.vectors(batch))[:, AUTHOR].tolist()
            for batch in batches(track([*chain.from_iterable(windows)], tr("Verifying")), 2_000_000)
        )
        return [
            self._finding(id, text, own, float(np.mean([next(scores) for _ in own])))
            for id, text, own in zip(ids, whole, windows, strict=True)
        ]

    def _finding(self, id: str, text: str, windows: list[str], score: float) -> Finding:
        if reason := self._objection(text, " ".join(windows)):
            return Finding(id, len(text), reason=reason)
        distributions = self.calibration.at(sum(map(len, windows)) // len(windows))
        profile, of_known = self._profile(text), self.remoteness
        if of_known is None:  # too short, so the text must help to tell
            of_known = self._remoteness(self._profile("\n".join([*self.known.texts, text])))
        remoteness = self._remoteness(profile)
        bounds = self._bounds(of_known, remoteness)
        bound = min(bounds.values())
        discount = genre_share(of_known or 0) * self.authors_lead
        log10_lr = bounded(distributions.log10_ratio(score, discount), bound)
        if not is_decisive(log10_lr):
            reasons = [why for why, limit in bounds.items() if limit <= DECISIVE_RATIO]
            if (of_known or 0) > KNOWN_LIMITS[0] and is_decisive(distributions.log10_ratio(score)):
                reasons.append(findings.KNOWN_REMOTE)
            reason = next(iter(reasons), findings.WEAK)
        elif log10_lr > 0:
            rest = distributions.log10_ratio(score, suspect_lead(of_known or 0, self.authors_lead))
            log10_lr = min(log10_lr, max(rest, log10(_DOUBTFUL_RATIO)))
            reason = None if is_decisive(log10_lr) else findings.SHARED_GENRE
        elif reason := self._doubt_of_difference(profile):
            log10_lr = -log10(_DOUBTFUL_RATIO)
        return Finding(id, len(text), log10_lr, reason, score, bound, remoteness, distributions)

    def _doubt_of_difference(self, text: Profile | None) -> str | None:
        """Why a low score might come of a change of genre, and not of writer."""
        if not (self.endings and self._known_profile and text):
            return findings.UNCOMPARED
        return findings.OTHER_GENRE if self.endings.are_apart(self._known_profile, text) else None

    @cached_property
    def remoteness(self) -> float | None:
        """The known texts' distance from the background."""
        return self._remoteness(self._known_profile)

    @cached_property
    def _known_profile(self) -> Profile | None:
        return self._profile("\n".join(sorted(self.known.texts)))

    def _profile(self, text: str) -> Profile | None:
        return self.endings.profile(text) if self.endings else None

    def _remoteness(self, text: Profile | None) -> float | None:
        return self.endings.remoteness(text) if self.endings else None

    def _bounds(self, of_known: float | None, of_text: float | None) -> dict[str, float]:
        """How far the ratio may go, for each reason that there is to limit it."""
        return {
            findings.FEW_WRITERS: self.supported,
            findings.UNCHECKED: _DOUBTFUL_RATIO if of_known is None else self.supported,
            findings.KNOWN_REMOTE: lowered_bound(self.supported, of_known or 0, KNOWN_LIMITS),
            findings.TEXT_REMOTE: lowered_bound(self.supported, of_text or 0, TEXT_LIMITS),
        }

    @cached_property
    def _known_seems(self) -> str | None:
        return self.prose.mismatch(bare_text("\n".join(sorted(self.known.texts))[:100_000]))

    def _objection(self, text: str, bare: str) -> str | None:
        if self._known_seems:
            return tr(
                "beside the background, the known text seems to be {known_seems}",
                known_seems=self._known_seems,
            )
        if seems := self.prose.mismatch(bare):
            return tr("the text seems to be {seems}", seems=seems)
        if not has_enough_letters(bare):
            return findings.TOO_SHORT
        return findings.COPY if self.known.sources.repeated_by([text])[0] else None


def _without_the_author(background: Background, known: Known) -> Background:
    # Known texts often come without a name, and the background then gives it away.
    if known.authors == [NAMELESS]:
        copies = background.repeating(known)
        names = {author_key(one.author) for one in copies if one.author}
        background = background.without(
            lambda one: one.author and author_key(one.author) in names,
            tr("taken out of the background, having written a known text"),
        )
    return background.without_candidates(known).without(
        lambda one: not has_enough_letters(one.text),
        tr("taken out of the background, being too short"),
    )


def _check_enough(known: Known) -> None:
    if sum(sum(map(str.isalpha, text[:10_000])) for text in known.texts) < _FEWEST_KNOWN_LETTERS:
        raise CorpusError(
            "the known text has under {n} letters, too few to learn from; add more",
            n=_FEWEST_KNOWN_LETTERS,
        )
    if (count := len(set(known.background_labels))) < _FEWEST_WRITERS:
        raise SrstyloError(
            "verifying needs at least {fewest} other writers, and found {count}; give a {option} "
            "of ten or more writers of the same genre and period",
            fewest=_FEWEST_WRITERS,
            count=count,
            option=option("background"),
        )
