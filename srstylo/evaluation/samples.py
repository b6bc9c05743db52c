"""The texts of an evaluation, and which of them belong together."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from srstylo.attribution.known import CHARACTERS_IN_MEMORY, Prepared, prepare, with_authors
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key, shown_names
from srstylo.corpus.fields import real_author
from srstylo.corpus.works import find_works, stated_work
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.spool import Lazy, Spool
from srstylo.text.diacritics import DiacriticLoss, fold

_SPACING = bytes(range(33))


@dataclass(eq=False)
class Sample:
    """A text with its author, normalised once for all the splits it takes part in.

    Where another field stands in for the author, `real_author` is who wrote it. Samples with the
    same `group` have one real author, or else are one work, whether stated or evident.
    """

    id: str
    spool: Spool[Prepared]
    place: int
    author: str
    work: str | None
    real_author: str | None = None
    is_dated: bool = False
    group: int = 0

    @property
    def prepared(self) -> Prepared:
        return self.spool[self.place]

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for two copies of a text, whatever their script, spacing or diacritics."""
        plain = fold(self.prepared.text, DiacriticLoss.STRIPPED).encode().translate(None, _SPACING)
        return hashlib.sha256(plain).digest()


def samples_of(documents: Iterable[Document]) -> list[Sample]:
    """With one spelling of each author, which a stream of documents does not have."""
    spool = Spool[Prepared](room=CHARACTERS_IN_MEMORY, size=_characters)
    samples = [
        Sample(
            one.id,
            spool,
            spool.append(prepare(one)),
            str(one.author),
            stated_work(one),
            real_author(one),
            bool(one.fields.get("date")),
        )
        for one in with_authors(track(documents, tr("Reading")))
    ]
    shown = shown_names(one.author for one in samples)
    for one in samples:
        one.author = shown[one.author]
    return samples


def _characters(prepared: Prepared) -> int:
    return len(prepared.text) + len(prepared.conllu)


def texts_of(samples: list[Sample]) -> Sequence[str]:
    return Lazy(lambda sample: sample.prepared.text, samples)


def authors_of(samples: Iterable[Sample]) -> list[str]:
    return sorted({author_key(one.author): one.author for one in samples}.values())


def by_content(samples: list[Sample]) -> list[Sample]:
    """Content decides the groups and the folds, so that the order of the files cannot."""
    return sorted(samples, key=lambda one: (one.fingerprint, one.author, one.work or ""))


def digest_of(samples: Iterable[Sample]) -> str:
    digest = Digest()
    for sample in samples:
        digest.add(sample.prepared.text, sample.author, sample.work)
    return str(digest)


def set_groups(samples: list[Sample], tested: Collection[Sample] = ()) -> None:
    """Number the groups. `tested` are those of the samples that are a test set."""
    writers = [author_key(one.real_author or one.author) for one in samples]
    stated = [one.work for one in samples]
    works = find_works(
        texts_of(samples), writers, stated, [one in tested for one in samples] if tested else None
    )
    for sample, work in zip(samples, works.tolist(), strict=True):
        sample.group = work
