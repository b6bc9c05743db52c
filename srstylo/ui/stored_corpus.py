"""One corpus on disk: the file that the command line reads, and the history behind it."""

import filecmp
import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from srstylo.corpus.documents import Corpus, Document
from srstylo.corpus.loading import read_corpus
from srstylo.files import patiently, whole_output
from srstylo.messages import stored
from srstylo.ui.history import Change, Reading, State, keyed
from srstylo.ui.storage import digest, read_record, write_record

HISTORY = ".history"
_RECORD = "corpus.json"
_KEYS = "keys.json"

_opening: defaultdict[Path, Lock] = defaultdict(Lock)


@dataclass(frozen=True)
class Summary:
    """What is shown of a corpus without opening it. `authors` counts texts, the most first."""

    texts: int
    characters: int
    authors: dict[str, int]
    fields: list[str]
    first_ids: list[str]

    @classmethod
    def of(cls, corpus: Corpus) -> "Summary":
        authors = Counter(sorted(filter(None, corpus.authors)))
        fields = {name: None for it in corpus for name, value in it.fields.items() if value}
        fields.pop("conllu", None)  # a text's tags, and nothing to group texts by
        characters = sum(map(len, corpus.texts))
        return cls(len(corpus), characters, dict(authors.most_common()), [*fields], corpus.ids[:5])

    @property
    def unsigned(self) -> int:
        return self.texts - sum(self.authors.values())


@dataclass(eq=False)
class StoredCorpus:
    """What `.history/ID/corpus.json` holds. Beside it lie the readings, which never change.

    Args:
        folder: Its history. The folder's name is its identity.
        name: What the user calls it, and its file.
        changes: Every step that was ever taken.
        head: The number of the step at which it stands.
        is_listed: False for a pasted text or a result's copy, whose file stays in the history.
        copy_of: For a result's own texts, the corpus that they came from, or "" if none is known.
        deleted: When it was deleted, if it was.
        content: The digest of its file as last seen.
        stamp: The file's time and size then, which spare reading it again.
        counts: Its `Summary`.
    """

    folder: Path
    name: str
    changes: list[Change] = field(default_factory=list)
    head: int | None = None
    is_listed: bool = True
    copy_of: str | None = None
    deleted: str | None = None
    content: str = ""
    stamp: str = ""
    counts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "StoredCorpus | None":
        record = read_record(folder / _RECORD)
        with suppress(KeyError, TypeError):
            record["changes"] = [Change(**it) for it in record["changes"]]
            return cls(folder, **record)
        return None

    def save(self) -> None:
        record = {name: value for name, value in vars(self).items() if name != "folder"}
        record["changes"] = list(map(vars, self.changes))
        write_record(self.folder / _RECORD, stored(record))

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def path(self) -> Path:
        return (self.folder.parents[1] if self.is_listed else self.folder) / f"{self.name}.jsonl"

    @property
    def changed(self) -> str:
        return self.changes[-1].time

    def line(self, head: int | None) -> dict[int, Change]:
        """The steps that lead to this one, by number, from the first."""
        numbers = []
        while head is not None:
            numbers.append(head)
            head = self.changes[head].parent
        return {number: self.changes[number] for number in reversed(numbers)}

    @property
    def steps(self) -> dict[int, Change]:
        return self.line(self.head)

    @property
    def undone(self) -> int | None:
        """The step that was last undone, if nothing has been done since."""
        later = [number for number, it in enumerate(self.changes) if it.parent == self.head]
        return max(later, default=None)

    @property
    def notes(self) -> list[str]:
        """What the readers said while the texts were added, such as what they left out."""
        return list(dict.fromkeys(note for it in self.steps.values() for note in it.notes))

    @property
    def build(self) -> str:
        """The digest of the build that it holds now, if it came of one."""
        builds = [it.reading for it in self.steps.values() if it.kind == "built"]
        return builds[-1].partition("/")[0] if builds else ""

    def open(self) -> Corpus:
        return open_corpus(self.path)

    def summary(self) -> Summary:
        with suppress(TypeError):
            return Summary(**self.counts)
        self.counts = asdict(summary := Summary.of(self.open()))
        return summary

    def state(self, changes: Iterable[Change] | None = None) -> State:
        return State(self.steps.values() if changes is None else changes, self.reading)

    def reading(self, file: str) -> Reading:
        return _reading(self.folder / file)

    def has_same(self, path: Path) -> bool:
        return not self.deleted and filecmp.cmp(self.path, path, shallow=False)

    def keep(self, path: Path) -> str:
        """Copy a file into the history under its digest. Its name stays: ids may come from it."""
        kept = self.folder / digest(path) / path.name
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            with whole_output(kept) as draft:
                shutil.copyfile(path, draft)
        return kept.relative_to(self.folder).as_posix()

    def keep_documents(self, documents: Iterable[Document]) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_documents(documents, draft := self.folder / "read")
        (folder := self.folder / digest(draft)).mkdir(exist_ok=True)
        patiently(lambda: draft.replace(folder / "texts.jsonl"))
        return f"{folder.name}/texts.jsonl"

    def frozen(self) -> Path:
        """The file as it is now, in a copy that a result may link to, since nobody edits it."""
        return self.folder / self.keep(self.path)

    def write(self, line: Iterable[Change]) -> None:
        """Make the file what these steps come to."""
        changes = [it for it in line if it.kind != "renamed"]
        is_as_read = changes[-1].kind == "found" or (len(changes) == 1 and not changes[0].by_author)
        counts = {}
        with whole_output(self.path) as draft:
            if is_as_read:
                shutil.copyfile(self.folder / changes[-1].reading, draft)
            else:
                corpus = Corpus(self.state(changes).documents().values())
                write_documents(corpus, draft)
                counts = asdict(Summary.of(corpus))
        self.content, self.stamp, self.counts = digest(self.path), stamp(self.path), counts
        # Results hold their own links to the frozen copies.
        readings = {file for it in [*self.changes, *changes] for file in (it.reading, it.earlier)}
        for folder in self.folder.glob("*/"):
            if folder.name not in {file.partition("/")[0] for file in readings}:
                shutil.rmtree(folder, ignore_errors=True)


def write_documents(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for it in documents:
            record = {"id": it.id, "author": it.author, **it.fields, "text": it.text}
            file.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def open_corpus(path: Path) -> Corpus:
    """The last few corpora stay in memory, for as long as their files do not change."""
    with _opening[path]:  # a second request waits for the first, and does not read it again
        return _read(path, stamp(path))


def stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_mtime_ns}-{status.st_size}-{status.st_ino}"


@lru_cache(maxsize=4)
def _read(path: Path, _stamp: str) -> Corpus:
    return read_corpus(path)


@lru_cache(maxsize=8)
def _reading(path: Path) -> Reading:
    """Its keys are saved, so that corrections fit even if a later version normalises otherwise."""
    documents, saved = read_corpus(path), path.with_name(_KEYS)
    if len(keys := read_record(saved).get("keys", [])) != len(documents):
        write_record(saved, {"keys": (keys := list(keyed(documents)))})
    return dict(zip(keys, documents, strict=True))
