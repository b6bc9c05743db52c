"""Texts made ready for a method: normalised once, and kept on disk when there are many."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, overload

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.borrowed import Sources, copies_note
from srstylo.calibration.genre import GenreDistance
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document, author_key, shown_names, work_key
from srstylo.corpus.slices import equal_slices
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.features.annotated import annotated, conllu_of
from srstylo.memo import memoised
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.spool import Spool, joined
from srstylo.text.diacritics import DiacriticLoss, damage, fold
from srstylo.text.normalization.normalize import normalize
from srstylo.text.quoting import is_cyrillic

# A larger corpus waits on disk. Learning from it takes over 500 MB, so folds also take turns.
CHARACTERS_IN_MEMORY = 15_000_000
_MOST_READ, _PASSAGES, _PASSAGE = 1000, 30, 4000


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


def digest_of(texts: Iterable[Prepared]) -> str:
    digest = Digest()
    for one in texts:
        digest.add(one.text)
    return str(digest)


def folded_alike(
    texts: Iterable[str | Document | Prepared], fold_diacritics: bool
) -> tuple[list[str], DiacriticLoss]:
    """The texts normalised and folded as far as the worst of them needs, and how far that is."""
    prepared = [prepare(text) for text in texts]
    worst = max((one.damage for one in prepared if fold_diacritics), default=DiacriticLoss.NONE)
    return [one.folded(worst) for one in prepared], worst


def text_spool(texts: Iterable[str] = ()) -> Spool[str]:
    return Spool(texts, CHARACTERS_IN_MEMORY, _characters)


def _characters(text: str) -> int:
    return len(text) + len(conllu_of(text))


@dataclass(frozen=True)
class FoldedTexts(Sequence[str]):
    """Some of a spool's texts, with their diacritics folded as they are read."""

    spool: Spool[str]
    places: Sequence[int]
    folding: DiacriticLoss = DiacriticLoss.NONE

    @classmethod
    def of(cls, texts: Iterable[str], folding: DiacriticLoss = DiacriticLoss.NONE) -> Self:
        return cls(spool := text_spool(texts), range(len(spool)), folding)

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
        return _folded(self.spool[self.places[at]], self.folding)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker is sent these texts alone, not the whole spool.
        return FoldedTexts.of, ([self.spool[at] for at in self.places], self.folding)


def _folded(text: str, folding: DiacriticLoss) -> str:
    return annotated(fold(text, folding), conllu_of(text)) if folding else text


class KnownText(NamedTuple):
    id: str
    author: str
    characters: int


@dataclass(frozen=True)
class Known:
    """Training texts as a method receives them, without the words that they borrow.

    `labels` gives each text's place in `authors`. Texts with the same number in `groups` come
    from one work; a text of no named work is a group by itself. The writers of a background
    are numbered on from the candidates in `background_labels`. `sources` knows all these texts as
    they were given, and `uncut` is the candidates' before anything was left out.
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
    background_documents: Sequence[Document] = ()
    sources: Sources = field(default_factory=lambda: Sources.of([], [], []))
    uncut: Self | None = None

    @classmethod
    def gather(
        cls,
        samples: Iterable[tuple[str | Document | Prepared, str, Hashable]],
        fold_diacritics: bool,
        given_ids: Sequence[str] = (),
    ) -> Self:
        """Read (text, author, work) triples once, folding as far as the worst text needs.

        Texts go by `given_ids`, or else by their own ids or their numbers.
        """
        spool, digest, worst = text_spool(), Digest(), DiacriticLoss.NONE
        names, groups, stated, ids, cyrillic = [], [], [], [], []
        works: dict[Hashable, int] = {}
        for at, (raw, author, work) in enumerate(track(samples, tr("Reading"))):
            text, harm, conllu = prepare(raw)
            key, work = author_key(str(author)), work_key(work)
            stated.append(work)
            ids.append(given_ids[at] if given_ids else getattr(raw, "id", str(at + 1)))
            cyrillic.append(memoised(is_cyrillic, raw if isinstance(raw, str) else raw.text))
            spool.append(annotated(text, conllu))
            digest.add(text, str(author), work)
            worst = max(worst, harm) if fold_diacritics else worst
            names.append(author.item() if isinstance(author, np.generic) else author)
            groups.append(at if work is None else works.setdefault((key, work), at))
        given = {str(name): name for name in names}  # scikit-learn may give numbers for names
        shown = sorted(set(shown_names(map(str, names)).values()), key=author_key)
        authors = [given[name] for name in shown]
        place = {author_key(name): at for at, name in enumerate(shown)}
        uncut = cls(
            FoldedTexts(spool, range(len(names)), worst),
            np.array([place[author_key(str(name))] for name in names]),
            authors,
            np.array(groups),
            stated,
            str(digest),
            ids,
            cyrillic,
        )
        sources = Sources.of(FoldedTexts(spool, range(len(ids))), ids, uncut.labels.tolist())
        known = uncut._own_words(sources)
        if sources.emptied:
            note(copies_note([*sources.emptied.values()]))
        return known

    def _own_words(self, sources: Sources) -> Self:
        """These texts, which are the first of the sources, without what they borrow."""
        kept = [at for at in range(len(self.texts)) if at not in sources.emptied]
        if lost := sorted({*self.labels.tolist()} - {*self.labels[kept].tolist()}):
            copies = [sources.emptied[at] for at in np.flatnonzero(self.labels == lost[0]).tolist()]
            raise CorpusError(
                "every text of {author} is also another writer's ({texts}); file each text under "
                "one name, or add texts of their own",
                author=str(self.authors[lost[0]]),
                texts=listed([f"{one.id} = {one.source}" for one in copies], 3),
            )
        spool, places = self.texts.spool, [self.texts.places[at] for at in kept]
        for number, at in enumerate(kept):
            if sources.borrows(at):
                places[number] = spool.append(sources.own_words(at, spool[places[number]]))
        return replace(
            self,
            texts=replace(self.texts, places=places),
            labels=self.labels[kept],
            groups=self.groups[kept],
            works=[self.works[at] for at in kept],
            ids=[self.ids[at] for at in kept],
            cyrillic=[self.cyrillic[at] for at in kept],
            sources=sources,
            uncut=self,
        )

    @property
    def folding(self) -> DiacriticLoss:
        return self.texts.folding

    def folded(self, folding: DiacriticLoss) -> Self:
        background = [_folded(text, folding) for text in self.background]
        return replace(self, texts=replace(self.texts, folding=folding), background=background)

    @cached_property
    def genre(self) -> GenreDistance | None:
        """What measures a text's distance from the background, if there is enough of one."""
        by_writer = defaultdict(list)
        for writer, text in zip(self.background_labels, self.background, strict=True):
            by_writer[writer].append(text)
        return GenreDistance.learn("\n".join(sorted(own)) for own in by_writer.values())

    @cached_property
    def remoteness(self) -> float | None:
        """The middling candidate's distance from the background, if it can be measured."""
        if not (genre := self.genre):
            return None
        each = (genre.remoteness("\n".join(_passages(own))) for own in self.by_author())
        measured = [one for one in each if one is not None]
        return float(np.median(measured)) if measured else None

    def sample(self) -> list[str]:
        return _passages(self.texts)

    def listing(self) -> list[KnownText]:
        rows = zip(self.ids, self.labels.tolist(), self.texts, strict=True)
        return [KnownText(id, self.authors[label], len(text)) for id, label, text in rows]

    def with_background(self, documents: Sequence[Document]) -> Self:
        """These texts and other writers', all without what any two of them share.

        A nameless text's writer is taken to have written nothing but its work.
        """
        uncut = (self.uncut or self).folded(self.folding)
        keys = [
            author_key(one.author) if one.author else f"\0{one.work or one.text}"
            for one in documents
        ]
        texts = [annotated(one.text, one.fields.get("conllu", "")) for one in documents]
        sources = Sources.of(
            joined(replace(uncut.texts, folding=DiacriticLoss.NONE), texts),
            [*uncut.ids, *(one.id for one in documents)],
            [*uncut.labels.tolist(), *_numbered(keys, len(self.authors))],
        )
        first = len(uncut.texts)
        kept = [at for at in range(len(documents)) if first + at not in sources.emptied]
        own = (sources.own_words(first + at, texts[at]) for at in kept)
        known = replace(
            uncut._own_words(sources),
            background=[_folded(text, self.folding) for text in own],
            background_labels=_numbered([keys[at] for at in kept], len(self.authors)),
            background_works=[documents[at].work for at in kept],
            background_documents=[documents[at] for at in kept],
        )
        if copies := [one for at, one in sources.emptied.items() if at not in self.sources.emptied]:
            note(copies_note(copies))
        return known

    def by_author(self) -> list[FoldedTexts]:
        order = self.labels.argsort(kind="stable")
        places = np.split(order, np.bincount(self.labels).cumsum()[:-1])
        return [replace(self.texts, places=own.tolist()) for own in places]


def _passages(texts: FoldedTexts) -> list[str]:
    """A few passages from all over the texts, whatever their order."""
    read = sorted(texts[:: len(texts) // _MOST_READ + 1])
    pieces = [piece for text in read for piece in equal_slices(text, _PASSAGE)]
    return pieces[:: len(pieces) // _PASSAGES + 1]


def _numbered(keys: list[str], first: int) -> list[int]:
    numbers = {key: at for at, key in enumerate(sorted(set(keys)), first)}
    return [numbers[key] for key in keys]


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
