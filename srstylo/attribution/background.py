"""Other writers' texts, which show a method what is common and what an outsider scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np

from srstylo.attribution.known import Known, prepare
from srstylo.calibration.domain import OutOfDomainCheck
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.duplicates import TextIndex
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.corpus.slices import equal_slices
from srstylo.corpus.works import stated_work
from srstylo.errors import listed, note
from srstylo.features.annotated import conllu_of, excerpts
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.diacritics import DiacriticLoss

# More teaches little, and would lengthen the candidates' own slices.
_MOST_CHARACTERS = 2_000_000
_PASSAGE = 5000


@dataclass(frozen=True)
class Background:
    """Normalised documents, with or without authors, and the digest of all that was given."""

    documents: list[Document]
    digest: str

    @classmethod
    def read(cls, corpus: CorpusLike, **reading: Any) -> Self:
        """Read a corpus, keeping an even sample of each writer's text if it is a large one."""
        digest, by_writer = Digest(), defaultdict[str | None, list[Document]](list)
        for document in track(documents_of(corpus, **reading), tr("Reading")):
            text = prepare(document).folded(DiacriticLoss.NONE)
            digest.add(text, document.author, document.work)
            pieces = equal_slices(text, 2 * _PASSAGE if len(text) < 10 * _PASSAGE else _PASSAGE)
            work = stated_work(document) or (document.id if len(pieces) > 1 else None)
            by_writer[document.author and author_key(document.author)] += (
                Document(
                    document.id, piece, document.author, {"work": work, "conllu": conllu_of(piece)}
                )
                for piece in excerpts(text, pieces)
            )
        return cls([*_even_sample(by_writer)], str(digest))

    def without(self, unwanted: Callable[[Document], object], why: str) -> Self:
        dropped = [bool(unwanted(document)) for document in self.documents]
        pairs = [*zip(self.documents, dropped, strict=True)]
        if names := sorted({one.author or one.id for one, drop in pairs if drop}):
            note("{why}: {names}", why=why, names=listed(names))
        return type(self)([one for one, drop in pairs if not drop], self.digest)

    def repeating(self, known: Known) -> list[Document]:
        """The documents that are in good part a known text, or take one in."""
        repeats = known.sources.repeated_by([one.text for one in self.documents])
        return [*compress(self.documents, repeats)]

    def without_candidates(self, known: Known) -> Self:
        """The writers who are not candidates, by their names and by any copy of a known text."""
        names = {author_key(str(author)) for author in known.authors}
        copies = {*map(id, self.repeating(known))}
        return self.without(
            lambda one: (one.author and author_key(one.author) in names) or id(one) in copies,
            tr("taken out of the background, being a candidate's"),
        )

    @cached_property
    def domain(self) -> OutOfDomainCheck:
        """What tells that a text is not of the kind that these are."""
        keys = [author_key(one.author) if one.author else one.id for one in self.documents]
        writers = np.unique(keys, return_inverse=True)[1].tolist()
        return OutOfDomainCheck.learn([one.text for one in self.documents], writers)

    def mismatch(self, known: Known) -> str | None:
        """What the known texts seem to be, if they are not of this kind."""
        return self.domain.mismatch_of_many(known.sample())

    def without_disputed(self, texts: Iterable[str]) -> Self:
        """Without the copies and excerpts of these normalised texts."""
        places = TextIndex(texts).find_all([one.text for one in self.documents])
        copies = {id(self.documents[at]) for at in places}
        return self.without(
            lambda one: id(one) in copies, tr("taken out of the background, being disputed")
        )


def _even_sample(by_writer: dict[str | None, list[Document]]) -> Iterator[Document]:
    """Writers with little text keep it all, and the others share what room is left."""
    sizes = {key: sum(len(one.text) for one in own) for key, own in by_writer.items()}
    room = _MOST_CHARACTERS
    for done, key in enumerate(sorted(sizes, key=lambda key: (sizes[key], key or ""))):
        own = sorted(by_writer[key], key=lambda one: one.text[100:200] + one.text[:100])
        share = min(room / (len(sizes) - done) / max(sizes[key], 1), 1)
        kept = own[: max(round(share * len(own)), 1)]
        room -= sum(len(one.text) for one in kept)
        yield from kept
        if room <= 0:
            return
