"""Texts with their authors, as every reader gives them and every method takes them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, overload

from srstylo.text.normalization.normalize import normalize


@dataclass(frozen=True, slots=True)
class Document:
    """One text, decoded but not yet normalised. `fields` holds whatever else its file says."""

    id: str
    text: str = field(repr=False)
    author: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)

    @property
    def work(self) -> str | None:
        """The book or series that the text is part of."""
        work = self.fields.get("work")
        return None if work in (None, "") else str(work)


class Corpus(Sequence[Document]):
    """Documents in memory, with one spelling of each author.

    `source` names them in messages. `notes` are from reading them, and go into every result.
    """

    notes: Sequence[str] = ()

    def __init__(self, documents: Iterable[Document], source: str = "") -> None:
        documents = list(documents)
        shown = shown_names(document.author for document in documents if document.author)
        self.source = source
        self._documents = [
            replace(document, author=shown[document.author])
            if document.author and document.author != shown[document.author]
            else document
            for document in documents
        ]

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self]

    @property
    def authors(self) -> list[str | None]:
        return [document.author for document in self]

    @property
    def ids(self) -> list[str]:
        return [document.id for document in self]

    @property
    def works(self) -> list[str | None]:
        return [document.work for document in self]

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> "Corpus": ...
    def __getitem__(self, index: int | slice) -> "Document | Corpus":
        if isinstance(index, slice):
            return Corpus(self._documents[index], self.source)
        return self._documents[index]

    def __iter__(self) -> Iterator[Document]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def __repr__(self) -> str:
        authors = len(set(self.authors) - {None})
        return f"<Corpus {self.source!r}: {len(self):,} texts, {authors:,} authors>"


class Numbering:
    """Makes names unique: the second `a` is `a#2`. Names with the same `key` count as one."""

    def __init__(self, mark: str = "#", key: Callable[[str], str] = str) -> None:
        self._mark, self._key = mark, key
        self._uses: dict[str, int] = {}

    def unique(self, name: str) -> str:
        key = self._key(name)
        uses = self._uses[key] = self._uses.get(key, 0) + 1
        return name if uses == 1 else self.unique(f"{name}{self._mark}{uses}")


@lru_cache(maxsize=1 << 16)
def author_key(name: str) -> str:
    """What all spellings of a name share, whatever their script, case and order of names.

    Diacritics count, as Šarić is not Sarić, and so does the order of initials and numbers.
    """
    if not any(map(str.isalpha, name)):  # a label such as -1 is not 1
        return name
    parts = re.findall(r"[^\s.,_-]+", normalize(name).casefold())
    parts.sort(key=lambda part: part if len(part) > 2 and part.isalpha() else "")
    return " ".join(parts)


def shown_names(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the one to show: in mixed case, in Latin, and then the commonest."""
    counts = Counter(names)

    def rank(name: str) -> tuple[bool, bool, bool, int, str]:
        return name.isupper(), name.islower(), normalize(name) != name, -counts[name], name

    best: dict[str, str] = {}
    return {name: best.setdefault(author_key(name), name) for name in sorted(counts, key=rank)}


def work_key(work: Hashable) -> str | None:
    """What the spellings of one work's name share."""
    return None if is_missing(work) else normalize(str(work)).casefold().strip()


def is_missing(name: object) -> bool:
    """Whether this is how Python or pandas leaves a cell empty."""
    return not name.strip() if isinstance(name, str) else str(name) in ("None", "nan", "<NA>")
