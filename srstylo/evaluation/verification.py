"""How good `verify` is on a corpus, with each of its authors in turn as the one in question."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import log10
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.background import Background
from srstylo.attribution.known import Known
from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.loading import CorpusLike, columns_only, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, collected_notes, option
from srstylo.evaluation.samples import Sample
from srstylo.evaluation.splits import Experiment, plan
from srstylo.evaluation.verification_metrics import auc, cllr, equal_error_rate
from srstylo.messages import as_sentences, tr
from srstylo.parallel import parallel_map
from srstylo.progress import progress_hook
from srstylo.signature import signature
from srstylo.tables import Result, Table, keeps_notes
from srstylo.verification.findings import (
    DIFFERENT,
    SAME,
    STRONG_RATIO,
    UNDECIDED,
    Finding,
)
from srstylo.verification.job import method_named
from srstylo.verification.verifier import Verifier

_FOLDS = 2
_FEWEST_AUTHORS = 7  # with no background: the one in question, and three on either side


class Trial(NamedTuple):
    """A test text asked about one author."""

    author: str
    is_same: bool
    finding: Finding


@dataclass(frozen=True)
class VerificationEvaluation(Result):
    """A text that gave no ratio counts as no evidence, a ratio of 1."""

    trials: list[Trial]
    notes: list[str]
    signature: str = ""

    def log10_lrs(self, is_same: bool) -> Floats:
        """Style and subject together, since the other writers here may be on any subject."""
        findings = self._findings(is_same)
        return np.array([(one.log10_lr or 0) + (one.log10_lr_subject or 0) for one in findings])

    @property
    def summary(self) -> str:
        return tr(
            "With its threshold set so that both mistakes are equally common, verification errs in "
            "{rate:.1%} of the trials.",
            rate=self.equal_error_rate,
        )

    @property
    def auc(self) -> float:
        return auc(self.log10_lrs(True), self.log10_lrs(False))

    @property
    def equal_error_rate(self) -> float:
        return equal_error_rate(self.log10_lrs(True), self.log10_lrs(False))

    @property
    def cllr(self) -> float:
        return cllr(self.log10_lrs(True), self.log10_lrs(False))

    @property
    def outsiders_over_100(self) -> float:
        return float((self.log10_lrs(False) > log10(STRONG_RATIO)).mean())

    def verdicts(self, is_same: bool) -> dict[str, float]:
        """The share of each verdict in the trials of one kind."""
        given = [one.verdict for one in self._findings(is_same)]
        return {one: given.count(one) / len(given) for one in (SAME, UNDECIDED, DIFFERENT)}

    def _findings(self, is_same: bool) -> list[Finding]:
        return [trial.finding for trial in self.trials if trial.is_same == is_same]

    def to_dict(self) -> dict[str, Any]:
        figures = ["signature", "auc", "equal_error_rate", "cllr", "outsiders_over_100", "notes"]
        return {name: getattr(self, name) for name in figures} | {
            "same_author": self.verdicts(True),
            "different_author": self.verdicts(False),
            "trials": [
                {
                    "author": author,
                    "is_same": is_same,
                    "id": one.id,
                    "log10_lr": one.log10_lr,
                    "log10_lr_subject": one.log10_lr_subject,
                }
                for author, is_same, one in self.trials
            ],
        }

    def tables(self) -> list[Table]:
        columns = ["AUC", tr("Equal error rate"), tr("Cllr"), tr("Outsiders over 100")]
        figures = [self.auc, self.equal_error_rate, self.cllr, self.outsiders_over_100]
        formats = dict.fromkeys([tr("Equal error rate"), tr("Outsiders over 100")], ".1%")
        notes = [
            tr("a Cllr of 0 is perfect, and 1 is no better than giving no answer"),
            *self.notes,
        ]
        verdicts = [tr("Same author"), tr("Undecided"), tr("Different author")]
        rows = [
            [truth, len(self._findings(is_same)), *self.verdicts(is_same).values()]
            for truth, is_same in [(tr("the author"), True), (tr("someone else"), False)]
        ]
        return [
            Table(tr("Verification"), columns, [figures], formats, as_sentences(notes)),
            Table(
                tr("Verdicts"),
                [tr("Written by"), tr("Trials"), *verdicts],
                rows,
                dict.fromkeys(verdicts, ".1%"),
            ),
        ]


@keeps_notes
def evaluate_verification(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    background: CorpusLike | None = None,
    method: str | None = None,
    folds: int | None = None,
    **options: Any,
) -> VerificationEvaluation:
    """Measure `verify`, by asking about every test text and every author.

    Args:
        known: The authors' known texts.
        test: Their other texts, and any outsiders'. Without them, `known` is cross-validated.
        background: Other writers' texts. Without them, half the other authors stand in, and only
            the other half are asked about.
        method: `style` (the default) or `impostors`.
        folds: The number of folds in cross-validation (default 2).
        **options: Those of `read_corpus`.

    Returns:
        The trials, with their `auc`, `equal_error_rate` and `cllr`.
    """
    reading, method = pop_reading_options(options), method_named(method)
    if options:
        raise SrstyloError(
            "verifying has no {option}; leave it out", option=option(next(iter(options)))
        )
    experiment = plan(known, test, _FOLDS if test is None and folds is None else folds, **reading)
    others = None
    if background is not None:
        others = experiment.fair_background(Background.read(background, **columns_only(reading)))
    cases = [*_cases(experiment, others)]
    trials = [
        trial
        for own in parallel_map(partial(_ask, method), cases, tr("Evaluating"))
        for trial in own
    ]
    if len({trial.is_same for trial in trials}) < 2:
        raise CorpusError("the test needs texts both by a known author and by someone else")
    settings = {"verify": method, **experiment.settings, "background": others and others.digest}
    return VerificationEvaluation(trials, experiment.notes, signature(settings))


class _Case(NamedTuple):
    known: list[Sample]
    background: Background
    questioned: list[Sample]


def _cases(experiment: Experiment, given: Background | None) -> Iterator[_Case]:
    """No writer is both in an author's background and among those asked about."""
    for train, test in experiment.splits:
        keys = sorted({author_key(one.author) for one in train})
        if given is None and len(keys) < _FEWEST_AUTHORS:
            raise CorpusError(
                "under {n} authors cannot serve as their own background; give a {option} of other "
                "writers",
                n=_FEWEST_AUTHORS,
                option=option("background"),
            )
        for at, key in enumerate(keys):
            stand_ins = {*(keys[at:] + keys[:at])[1::2]}
            background = given or Background.read(
                Document(one.id, one.prepared.text, one.author, {"work": one.work})
                for one in train
                if author_key(one.author) in stand_ins
            )
            seen = {author_key(one.author) for one in background.documents if one.author} - {key}
            yield _Case(
                [one for one in train if author_key(one.author) == key],
                background,
                [one for one in test if author_key(one.author) not in seen],
            )


def _ask(method: str, case: _Case) -> list[Trial]:
    samples, background, questioned = case
    known = Known.gather(((one.prepared, one.author, one.work) for one in samples), True)
    [author] = known.authors
    # What each fit takes out of its background would be said once for every author.
    with progress_hook(None), collected_notes(quiet=True):
        try:
            verifier = Verifier.learn(known, background, method)
        except CorpusError as error:
            findings = [Finding(one.id, 0, objection=error.args[0]) for one in questioned]
        else:
            texts, ids = [one.prepared for one in questioned], [one.id for one in questioned]
            findings = verifier.findings(texts, ids)
    return [
        Trial(author, author_key(one.author) == author_key(author), finding)
        for one, finding in zip(questioned, findings, strict=True)
    ]
