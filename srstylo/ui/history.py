"""A corpus as the changes that made it. What was read is one thing, and its corrections another."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from srstylo.corpus.documents import Document, Numbering, is_missing
from srstylo.errors import SrstyloError
from srstylo.text.normalization.normalize import normalize

# While a column names the authors, the names that they had before stand in this one.
FORMER_AUTHOR = "former_author"

# Documents as they were read, by their keys.
Reading = dict[str, Document]


@dataclass(frozen=True)
class Change:
    """One step of a history. Steps are only ever added, so whatever was undone can be had again.

    Args:
        kind: `added` texts; `built` them, in place of any that an earlier build gave; `found` the
            file as another program left it; set their `author`; took the authors from a
            `column`; `removed` texts, `returned` them; or `renamed` the corpus.
        said: The step in words.
        reading: The file of what was read, within the corpus's history.
        earlier: The file of the build that this one replaces, if the history does not tell.
        keys: The texts that were corrected.
        value: The author or the column. For added texts, the folder that held them.
        by_author: Whether, from here on, a folder names the author of texts that have none.
        notes: What the readers said, such as what they left out.
        name: The corpus's name after the step.
        parent: The number of the step that it followed.
    """

    kind: Literal["added", "built", "found", "author", "column", "removed", "returned", "renamed"]
    said: str
    reading: str = ""
    earlier: str = ""
    keys: Sequence[str] = ()
    value: str | None = None
    by_author: bool = False
    notes: Sequence[str] = ()
    name: str = ""
    parent: int | None = None
    time: str = field(default_factory=lambda: datetime.now().isoformat())


def keyed(documents: Iterable[Document]) -> Reading:
    """A text is known by its words, whatever its file's name, encoding, script or line ends.

    Copies within one reading all stay, as on the command line, and are numbered.
    """
    copies, reading = Counter[str](), {}
    for document in documents:
        words = " ".join(normalize(document.text).split()).encode(errors="replace")
        content = hashlib.blake2b(words, digest_size=8).hexdigest()
        copies[content] += 1
        reading[f"{content}-{copies[content]}"] = document
    return reading


@dataclass
class Text:
    """A document as it was read, and what the user has made of it.

    `column` names its author, or is "" if it keeps its own. `corrected` has the author that the
    user gave it under each such column.
    """

    read: Document
    folder: str | None = None
    column: str = ""
    corrected: dict[str, str | None] = field(default_factory=dict)
    is_removed: bool = False

    def document(self, by_author: bool) -> Document:
        own = self.corrected.get("", self.read.author or (self.folder if by_author else None))
        if not self.column:
            return self.read if own == self.read.author else replace(self.read, author=own)
        value = self.read.fields.get(self.column)
        author = self.corrected.get(self.column, None if is_missing(value) else str(value))
        return replace(self.read, author=author, fields={FORMER_AUTHOR: own, **self.read.fields})


class State:
    """The texts that a line of changes comes to. `read` gives the content of a history's file."""

    def __init__(self, changes: Iterable[Change], read: Callable[[str], Reading]) -> None:
        self.texts: dict[str, Text] = {}
        self.by_author = False
        self._read = read
        self._build = ""
        for change in changes:
            self.apply(change)

    def documents(self, *, removed: bool = False) -> Reading:
        """The corpus with its corrections, or else the texts that were taken out of it."""
        ids = Numbering()  # over all the texts, so that taking one out renames no other
        named = [(key, it, ids.unique(it.read.id)) for key, it in self.texts.items()]
        return {
            key: replace(it.document(self.by_author), id=id)
            for key, it, id in named
            if it.is_removed == removed
        }

    def unknown(self, reading: Reading) -> Reading:
        """Those of the documents whose words are in no text yet."""
        known = {key.partition("-")[0] for key in self.texts}
        return {key: it for key, it in reading.items() if key.partition("-")[0] not in known}

    def apply(self, change: Change) -> None:
        self.by_author |= change.by_author
        match change.kind:
            case "added":
                new = self.unknown(self._read(change.reading))
                self.texts |= {key: Text(it, change.value) for key, it in new.items()}
            case "built":
                self._rebuild(self._read(change.reading), self._build or change.earlier)
                self._build = change.reading
            case "found":
                with suppress(SrstyloError):  # a damaged file, which a later step may have mended
                    self._take_over(self._read(change.reading))
            case "author":
                for text in self._chosen(change):
                    text.corrected[text.column] = change.value
            case "column":
                for text in self.texts.values():
                    is_way_back = change.value == FORMER_AUTHOR not in text.read.fields
                    text.column = "" if is_way_back else change.value or ""
            case "removed" | "returned":
                for text in self._chosen(change):
                    text.is_removed = change.kind == "removed"

    def _chosen(self, change: Change) -> Iterator[Text]:
        return (self.texts[key] for key in change.keys if key in self.texts)

    def _take_over(self, reading: Reading) -> None:
        """The file is right. A text that it has as we wrote it keeps its corrections apart."""
        written, before = self.documents(), self.texts
        self.texts = {
            key: before[key] if written.get(key) == it else Text(it) for key, it in reading.items()
        }
        self.texts |= {
            key: it for key, it in before.items() if it.is_removed and key not in reading
        }

    def _rebuild(self, reading: Reading, earlier: str) -> None:
        """However a text differs from the earlier build, the user made it so, and that stays."""
        by_key, by_id = {}, {}
        for key, built in (self._read(earlier) if earlier else {}).items():
            text = self.texts.pop(key, None) or Text(built, is_removed=True)
            if text.read.author != built.author:
                text.corrected.setdefault("", text.read.author)
            by_key[key] = text
            if key not in reading:  # new settings may have cut its words otherwise
                by_id[built.id] = text
        built_anew = {
            key: replace(by_key.get(key) or by_id.get(it.id) or Text(it), read=it)
            for key, it in reading.items()
        }
        self.texts = built_anew | self.texts
