"""Texts made ready for a method: normalised once, and kept on disk when there are many."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple, Self, overload
from weakref import finalize

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key, shown_names, work_key
from srstylo.corpus.duplicates import TextIndex
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.features.annotated import annotated, conllu_of
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.diacritics import DiacriticLoss, damage, fold
from srstylo.text.normalization.normalize import normalize
from srstylo.text.quoting import is_cyrillic

_BYTES_IN_MEMORY = 64 << 20


class Prepared(NamedTuple):
    """A normalised text, what has happened to its diacritics, and any annotation it came with."""

    text: str
    damage: DiacriticLoss
    conllu: str = ""

    def folded(self, folding: DiacriticLoss) -> str:
        """The text as a method receives it."""
        return annotated(fold(self.text, folding), self.conllu)


def prepare(text: str | Document | Prepared) -> Prepared:
    if isinstance(text, Prepared):
        return text
    if isinstance(text, Document):
        return prepare(text.text)._replace(conllu=str(text.fields.get("conllu") or ""))
    if not isinstance(text, str):
        raise SrstyloError("a text must be a string, not {name}", name=type(text).__name__)
    normal = normalize(text)
    return Prepared(normal, damage(normal))


def folded_alike(
    texts: Iterable[str | Document | Prepared], fold_diacritics: bool
) -> tuple[list[str], DiacriticLoss]:
    """The texts normalised and folded as far as the worst of them needs, and how far that is."""
    prepared = [prepare(text) for text in texts]
    worst = max((one.damage for one in prepared if fold_diacritics), default=DiacriticLoss.NONE)
    return [one.folded(worst) for one in prepared], worst


class Spool:
    """A list of texts that moves to a temporary file when it grows large."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        finalize(self, self._file.close)
        self._starts = [0]
        for text in texts:
            self.append(text)

    def append(self, text: str) -> None:
        self._file.seek(self._starts[-1])
        for part in (text, conllu_of(text)):
            self._starts.append(self._starts[-1] + self._file.write(part.encode()))

    def read(self, at: int, folding: DiacriticLoss = DiacriticLoss.NONE) -> str:
        start, middle, end = self._starts[2 * at : 2 * at + 3]
        self._file.seek(start)
        text, conllu = self._file.read(middle - start), self._file.read(end - middle)
        return annotated(fold(text.decode(), folding), conllu.decode())

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, ([self.read(at) for at in range(len(self._starts) // 2)],)


@dataclass(frozen=True)
class FoldedTexts(Sequence[str]):
    """Some of a spool's texts, with their diacritics folded as they are read."""

    spool: Spool
    places: Sequence[int]
    folding: DiacriticLoss = DiacriticLoss.NONE

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[str]:
        return (self[at] for at in range(len(self)))

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> Self: ...
    def __getitem__(self, at: int | slice) -> str | Self:
        if isinstance(at, slice):
            return replace(self, places=self.places[at])
        return self.spool.read(self.places[at], self.folding)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker is sent these texts alone, not the whole spool.
        texts = Spool(map(self.spool.read, self.places))
        return FoldedTexts, (texts, range(len(self)), self.folding)


class KnownText(NamedTuple):
    id: str
    author: str
    characters: int


@dataclass(frozen=True)
class Known:
    """Training texts as a method receives them.

    `labels` gives each text's place in `authors`. Texts with the same number in `groups` come
    from one work; a text of no named work is a group by itself. The writers of a background
    are numbered on from the candidates in `background_labels`.
    """

    texts: FoldedTexts
    labels: Ints
    authors: list[str]
    groups: Ints
    works: list[str | None]
    digest: str = ""
    ids: Sequence[str] = ()
    cyrillic: Sequence[bool] = ()
    background: Sequence[str] = ()
    background_labels: Sequence[int] = ()
    background_works: Sequence[str | None] = ()

    @classmethod
    def gather(
        cls,
        samples: Iterable[tuple[str | Document | Prepared, str, Hashable]],
        fold_diacritics: bool,
    ) -> Self:
        """Read (text, author, work) triples once, folding as far as the worst text needs."""
        spool, digest, worst = Spool(), Digest(), DiacriticLoss.NONE
        names, groups, stated, ids, cyrillic = [], [], [], [], []
        works: dict[Hashable, int] = {}
        for at, (raw, author, work) in enumerate(track(samples, tr("Reading"))):
            text, harm, conllu = prepare(raw)
            key, work = author_key(str(author)), work_key(work)
            stated.append(work)
            ids.append(getattr(raw, "id", str(at + 1)))
            cyrillic.append(is_cyrillic(raw if isinstance(raw, str) else raw.text))
            spool.append(annotated(text, conllu))
            digest.add(text, str(author), work)
            worst = max(worst, harm) if fold_diacritics else worst
            names.append(author.item() if isinstance(author, np.generic) else author)
            groups.append(at if work is None else works.setdefault((key, work), at))
        given = {str(name): name for name in names}  # scikit-learn may give numbers for names
        shown = sorted(set(shown_names(map(str, names)).values()), key=author_key)
        authors = [given[name] for name in shown]
        place = {author_key(name): at for at, name in enumerate(shown)}
        return cls(
            FoldedTexts(spool, range(len(names)), worst),
            np.array([place[author_key(str(name))] for name in names]),
            authors,
            np.array(groups),
            stated,
            str(digest),
            ids,
            cyrillic,
        )

    @property
    def folding(self) -> DiacriticLoss:
        return self.texts.folding

    def folded(self, folding: DiacriticLoss) -> Self:
        return replace(self, texts=replace(self.texts, folding=folding))

    @cached_property
    def index(self) -> TextIndex:
        """Fingerprints by which a copy or an excerpt of these texts is recognised."""
        return TextIndex(track(self.texts, tr("Fingerprinting")))

    def listing(self) -> list[KnownText]:
        rows = zip(self.ids, self.labels.tolist(), self.texts, strict=True)
        return [KnownText(id, self.authors[label], len(text)) for id, label, text in rows]

    def as_known(self, document: Document) -> str:
        """A normalised document's text, folded as the known texts are."""
        return annotated(fold(document.text, self.folding), document.fields.get("conllu", ""))

    def with_background(self, documents: Sequence[Document]) -> Self:
        """A nameless text's writer is taken to have written nothing but its work."""
        keys = [
            author_key(one.author) if one.author else f"\0{one.work or one.text}"
            for one in documents
        ]
        numbers = {key: at for at, key in enumerate(sorted(set(keys)), len(self.authors))}
        known = replace(
            self,
            background=[*map(self.as_known, documents)],
            background_labels=[numbers[key] for key in keys],
            background_works=[one.work for one in documents],
        )
        vars(known)["index"] = self.index
        return known

    def by_author(self) -> list[FoldedTexts]:
        order = self.labels.argsort(kind="stable")
        places = np.split(order, np.bincount(self.labels).cumsum()[:-1])
        return [replace(self.texts, places=own.tolist()) for own in places]


def with_authors(documents: Iterable[Document]) -> Iterator[Document]:
    """The documents that have an author. The others are named in a note."""
    anonymous, named = [], False
    for document in documents:
        if document.author is None:
            anonymous.append(document.id)
        else:
            named = True
            yield document
    if anonymous and not named:
        raise CorpusError(
            "no text has an author ({names}); put each author's texts in a folder of their own, "
            "or name their column with {option}",
            names=listed(anonymous, 3),
            option=option("author_column"),
        )
    if anonymous:
        note("left out, having no author: {names}", names=listed(anonymous))
