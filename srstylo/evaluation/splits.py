"""Which texts train and which are tested, so that no method is tested on what it has seen."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from srstylo.attribution.known import Known, Prepared, prepare, with_authors
from srstylo.attribution.verdicts import FOLDED, OUTSIDER
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key, work_key
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import CorpusError, SrstyloError, listed, note
from srstylo.features.ngrams.keys import Ints
from srstylo.progress import track
from srstylo.text.diacritics import Damage, fold

FOLDS = 5

_SPACING = bytes(range(33))


@dataclass(frozen=True)
class Sample:
    """A text with its author, normalised once for all the splits it takes part in."""

    id: str
    prepared: Prepared
    author: str
    work: str | None

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for two copies of a text, whatever their script, spacing or diacritics."""
        plain = fold(self.prepared.text, Damage.STRIPPED).encode().translate(None, _SPACING)
        return hashlib.sha256(plain).digest()


class Split(NamedTuple):
    train: list[Sample]
    test: list[Sample]

    def known(self, fold_diacritics: bool) -> Known:
        return Known.gather(
            ((one.prepared, one.author, one.work) for one in self.train), fold_diacritics
        )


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

    def texts(self) -> list[Prepared]:
        """Every text that takes part."""
        return [sample.prepared for side in self.splits[0] for sample in side]

    def truth(self) -> Ints:
        """The number of each tested text's author among the candidates, or OUTSIDER."""
        keys = sorted({author_key(sample.author) for sample in self.splits[0].train})
        number = {key: at for at, key in enumerate(keys)}
        return np.array([number.get(author_key(one.author), OUTSIDER) for one in self.tested])

    def input_order(self) -> list[int]:
        """Where each tested text stands among the splits' test texts, laid end to end."""
        in_splits = (sample for _, test in self.splits for sample in test)
        place = {id(sample): at for at, sample in enumerate(in_splits)}
        return [place[id(sample)] for sample in self.tested]

    def closing_notes(self, folded: bool) -> list[str]:
        return [*self.notes, f"some texts were {FOLDED}"] if folded else [*self.notes]

    def say(self, message: str, names: Sequence[str]) -> None:
        if names:
            self.notes.append(f"{message}: {listed(names)}")
            note(self.notes[-1])


def plan(
    known: CorpusLike, test: CorpusLike | None = None, folds: int | None = None, **reading: Any
) -> Experiment:
    """Test on `test`, or without it cross-validate on `known`."""
    train = _samples(documents_of(known, **reading))
    if test is None:
        return _cross_validation(train, FOLDS if folds is None else folds)
    if folds is not None:
        raise SrstyloError("folds are for cross-validation; leave out either them or the test set")
    return _hold_out(train, _samples(documents_of(test, **reading)))


def _samples(documents: Iterable[Document]) -> list[Sample]:
    named = with_authors(track(documents, "Reading"))
    return [Sample(one.id, prepare(one), str(one.author), work_key(one.work)) for one in named]


def _digest(samples: Iterable[Sample]) -> str:
    digest = Digest()
    for sample in samples:
        digest.add(sample.prepared.text, sample.author, sample.work)
    return str(digest)


def _hold_out(train: list[Sample], test: list[Sample]) -> Experiment:
    seen = {sample.fingerprint for sample in train}
    tested = [sample for sample in test if sample.fingerprint not in seen]
    if not tested:
        raise CorpusError(
            "every test text is also a training text; leave out the test set to cross-validate"
        )
    experiment = Experiment(
        [Split(train, tested)], tested, {"known": _digest(train), "test": _digest(tested)}
    )
    experiment.left_out = [sample.id for sample in test if sample.fingerprint in seen]
    experiment.say("left out of the test, being also in the training set", experiment.left_out)
    works = {(author_key(sample.author), sample.work) for sample in train if sample.work}
    shared = {one.work or "" for one in tested if (author_key(one.author), one.work) in works}
    experiment.say("accuracy is too high where a work is on both sides", sorted(shared))
    absent = {tested[at].author for at in np.flatnonzero(experiment.truth() == OUTSIDER)}
    experiment.say("counted as outsiders, having no training text", sorted(absent))
    return experiment


def _cross_validation(samples: list[Sample], folds: int) -> Experiment:
    if folds < 2:
        raise SrstyloError(f"cross-validation needs at least 2 folds, not {folds}")
    experiment = Experiment(settings={"folds": folds, "known": _digest(samples)})
    experiment.notes.append(f"cross-validated in {folds} folds")
    # Content decides the folds, so that the order of the files cannot.
    ordered = sorted(samples, key=lambda one: (one.fingerprint, one.author, one.work or ""))
    distinct = {sample.fingerprint: sample for sample in reversed(ordered)}
    experiment.left_out = [one.id for one in samples if distinct[one.fingerprint] is not one]
    experiment.say("left out, being copies of other texts", experiment.left_out)
    disputed = [
        one.id
        for one in samples
        if author_key(one.author) != author_key(distinct[one.fingerprint].author)
    ]
    experiment.say("check the authors of these, whose copies are given to someone else", disputed)
    fold_of = dict(_deal(list(distinct.values()), folds, experiment))
    kept = [sample for sample in samples if distinct[sample.fingerprint] is sample]
    experiment.tested = [sample for sample in kept if sample.fingerprint in fold_of]
    if not experiment.tested:
        raise CorpusError(
            "cross-validation needs an author with two texts; add texts or give a test corpus"
        )
    for number in sorted(set(fold_of.values())):
        train = [sample for sample in kept if fold_of.get(sample.fingerprint) != number]
        test = [sample for sample in kept if fold_of.get(sample.fingerprint) == number]
        experiment.splits.append(Split(train, test))
    return experiment


def _deal(samples: list[Sample], folds: int, experiment: Experiment) -> Iterator[tuple[bytes, int]]:
    """Deal each author's works round the folds like cards, so every fold leaves some to train."""
    authors: dict[str, dict[object, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        authors[author_key(sample.author)][sample.work or sample.fingerprint].append(sample)
    one_work, one_text, cards = [], [], list[list[Sample]]()
    for _, works in sorted(authors.items()):
        first, *others = works.values()
        if others:
            cards += works.values()
        elif len(first) > 1:
            one_work.append(first[0].author)
            cards += ([sample] for sample in first)
        else:
            one_text.append(first[0].author)
    experiment.say("accuracy is too high for authors whose only work had to be split", one_work)
    if cards:
        experiment.say("not tested, having only one text", one_text)
    for at, card in enumerate(cards):
        yield from ((sample.fingerprint, at % folds) for sample in card)
