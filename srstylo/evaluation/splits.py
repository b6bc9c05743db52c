"""Which texts train and which are tested, so that no method is tested on what it has seen."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from srstylo.arrays import Bools, Ints
from srstylo.attribution.background import Background
from srstylo.attribution.known import CHARACTERS_IN_MEMORY, Known, Prepared
from srstylo.attribution.verdicts import FOLDED, OUTSIDER
from srstylo.corpus.documents import author_key
from srstylo.corpus.duplicates import TextIndex, find_overlaps
from srstylo.corpus.fingerprints import sampling_for
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.evaluation.folds import deal
from srstylo.evaluation.samples import (
    Sample,
    authors_of,
    by_content,
    digest_of,
    samples_of,
    set_groups,
    texts_of,
)
from srstylo.memo import Memo, memoising
from srstylo.messages import joined, plural, tr
from srstylo.parallel import Sharing, parallel_map
from srstylo.progress import track
from srstylo.spool import Lazy

T = TypeVar("T")

FOLDS = 5

_NO_WORKS = tr(
    "no text names its work; if some are parts of one book, the figure cannot show whether the "
    "author or only the book is recognised"
)


class Split(NamedTuple):
    train: list[Sample]
    test: list[Sample]

    def known(self, fold_diacritics: bool) -> Known:
        samples = ((one.prepared, one.author, one.work) for one in self.train)
        return Known.gather(samples, fold_diacritics, [one.id for one in self.train])


@dataclass
class Experiment:
    """The splits of an evaluation: one with a test corpus, several in cross-validation.

    `tested` is in input order. Every candidate has training texts in every round.
    """

    splits: list[Split] = field(default_factory=list)
    tested: list[Sample] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    memo: Memo = field(default_factory=Memo)

    @property
    def by_real_authors(self) -> bool:
        return any(sample.real_author for sample in self.tested)

    def texts(self) -> Sequence[Prepared]:
        """Every text that takes part."""
        return Lazy(attrgetter("prepared"), [one for side in self.splits[0] for one in side])

    def map(self, job: Callable[[Split], T], sharing: Sharing) -> list[T]:
        """The job's result for each split."""
        job = partial(_with_memo, self.memo, job)
        return list(parallel_map(job, self.splits, tr("Evaluating"), self.affordable(sharing)))

    def affordable(self, sharing: Sharing) -> Sharing:
        """The splits of a large corpus would fill the memory if they ran side by side."""
        return "nothing" if self.memo.is_large else sharing

    def truth(self) -> Ints:
        """The number of each tested text's author among the candidates, or OUTSIDER."""
        keys = sorted({author_key(sample.author) for sample in self.splits[0].train})
        number = {key: at for at, key in enumerate(keys)}
        return np.array([number.get(author_key(one.author), OUTSIDER) for one in self.tested])

    def works(self) -> Ints:
        """For each tested text a number from 0, shared by the texts that stand or fall together."""
        return np.unique([sample.group for sample in self.tested], return_inverse=True)[1]

    def flattered(self) -> Bools:
        """For each tested text, whether another of its group is trained on."""
        flags = []
        for train, test in self.splits:
            trained = {sample.group for sample in train}
            flags += [sample.group in trained for sample in test]
        return np.array(flags)[self.input_order()]

    def input_order(self) -> list[int]:
        """Where each tested text stands among the splits' test texts, laid end to end."""
        in_splits = (sample for _, test in self.splits for sample in test)
        place = {sample: at for at, sample in enumerate(in_splits)}
        return [place[sample] for sample in self.tested]

    def fair_background(self, background: Background) -> Background:
        """Other writers' texts, less any that would give a tested text away."""
        candidates = {author_key(one.author) for one in self.splits[0].train}
        kept, copies = [], set()
        tested = self._tested_index.find_all(one.text for one in background.documents)
        for at, document in enumerate(background.documents):
            if at not in tested:
                kept.append(document)
            elif author_key(document.author or "") not in candidates:  # those go in any case
                copies.add(document.id)
        if not kept:
            raise SrstyloError(
                "every text of {option} is also a test text; give it other writers",
                option=option("background"),
            )
        self.say(
            tr("taken out of the background, being wholly or in good part test texts"),
            sorted(copies),
        )
        outsiders = {author_key(one.author) for one in kept if one.author} - candidates
        self.say(
            tr("outsiders are refused too easily where the background has other texts of theirs"),
            authors_of(one for one in self.tested if author_key(one.author) in outsiders),
        )
        return replace(background, documents=kept)

    @cached_property
    def _tested_index(self) -> TextIndex:
        return TextIndex(texts_of(self.tested), sampling_for(texts_of(self.tested)))

    def closing_notes(self, folded: bool) -> list[str]:
        return (
            [*self.notes, tr("some texts were {folded}", folded=FOLDED)]
            if folded
            else [*self.notes]
        )

    def say(self, message: str, names: Sequence[str]) -> None:
        if names and (line := joined([message, listed(names)], ": ")) not in self.notes:
            self.notes.append(line)
            note(line)


def _with_memo(memo: Memo, job: Callable[[Split], T], split: Split) -> T:
    with memoising(memo):
        return job(split)


def plan(
    known: CorpusLike, test: CorpusLike | None = None, folds: int | None = None, **reading: Any
) -> Experiment:
    """Test on `test`, or without it cross-validate on `known`."""
    if test is not None and folds is not None:
        raise SrstyloError("folds are for cross-validation; leave out either them or the test set")
    train = samples_of(documents_of(known, **reading))
    tested = [] if test is None else samples_of(documents_of(test, **reading))
    memo = Memo(is_large=sum(map(len, texts_of(train + tested))) > CHARACTERS_IN_MEMORY)
    with memoising(memo):
        if test is None:
            experiment = _cross_validation(train, FOLDS if folds is None else folds)
        else:
            experiment = _hold_out(train, tested)
    experiment.memo = memo
    if experiment.by_real_authors:
        experiment.settings["groups"] = "authors"
    elif not any(sample.work or sample.is_dated for sample in experiment.tested):
        experiment.notes.append(_NO_WORKS)
    return experiment


def _hold_out(train: list[Sample], test: list[Sample]) -> Experiment:
    known = TextIndex(
        track(texts_of(train), tr("Fingerprinting")), sampling_for(texts_of(train + test))
    )
    copies = {test[at] for at in known.find_all(texts_of(test))}
    tested = [sample for sample in test if sample not in copies]
    if not tested:
        raise CorpusError(
            "every test text is also a training text, or a near copy or an excerpt of one "
            "({names}); leave out the test set to cross-validate",
            names=listed([one.id for one in test]),
        )
    settings: dict[str, object] = {"known": digest_of(train), "test": digest_of(tested)}
    experiment = Experiment([Split(train, tested)], tested, settings)
    experiment.left_out = [sample.id for sample in test if sample in copies]
    experiment.say(
        tr("left out of the test, being wholly or in good part also in the training set"),
        experiment.left_out,
    )
    set_groups(by_content(train + tested), set(tested))
    _note_shared_groups(experiment)
    _group_copies(by_content(tested))
    absent = [tested[at] for at in np.flatnonzero(experiment.truth() == OUTSIDER)]
    experiment.say(tr("counted as outsiders, having no training text"), authors_of(absent))
    return experiment


def _group_copies(samples: list[Sample]) -> None:
    """A test text that repeats another is no new evidence, and must not narrow the interval."""
    sizes = Counter(sample.group for sample in samples)
    for at, overlap in find_overlaps(texts_of(samples)).items():
        if sizes[samples[at].group] == 1:
            samples[at].group = samples[overlap.known].group


def _note_shared_groups(experiment: Experiment) -> None:
    [(train, tested)] = experiment.splits
    shared = [tested[at] for at in np.flatnonzero(experiment.flattered())]
    experiment.say(
        tr("accuracy is too high where a real author is on both sides"),
        sorted({one.real_author for one in shared if one.real_author}),
    )
    shared = [one for one in shared if not one.real_author]
    stated = {(one.group, one.work) for one in train if one.work}
    experiment.say(
        tr("accuracy is too high where a work is on both sides"),
        sorted({str(one.work) for one in shared if (one.group, one.work) in stated}),
    )
    experiment.say(
        tr("accuracy is too high for authors who seem to have one book or story on both sides"),
        authors_of(one for one in shared if (one.group, one.work) not in stated),
    )


def _cross_validation(samples: list[Sample], folds: int) -> Experiment:
    if folds < 2:
        raise SrstyloError("cross-validation needs at least 2 folds, not {folds}", folds=folds)
    experiment = Experiment(settings={"folds": folds, "known": digest_of(samples)})
    experiment.notes.append(
        plural("cross-validated in {n} folds", "cross-validated in {n} folds", folds)
    )
    ordered = by_content(samples)
    overlaps = find_overlaps(texts_of(ordered))
    originals = {ordered[at]: ordered[overlap.known] for at, overlap in overlaps.items()}
    copies = [sample for sample in samples if sample in originals]
    experiment.left_out = [sample.id for sample in copies]
    experiment.say(
        tr("left out, being copies, near copies or excerpts of other texts"), experiment.left_out
    )
    experiment.say(
        tr("check the authors of these, whose copies are given to someone else"),
        [one.id for one in copies if author_key(one.author) != author_key(originals[one].author)],
    )
    ordered = [sample for sample in ordered if sample not in originals]
    set_groups(ordered)
    fold_of = deal(ordered, folds, experiment.say)
    kept = [sample for sample in samples if sample not in originals]
    experiment.tested = [sample for sample in kept if sample in fold_of]
    for number in sorted(set(fold_of.values())):
        train = [sample for sample in kept if fold_of.get(sample) != number]
        test = [sample for sample in kept if fold_of.get(sample) == number]
        experiment.splits.append(Split(train, test))
    return experiment
