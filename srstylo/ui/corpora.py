"""The user's corpora: one JSON Lines file each, which the command line reads too."""

import filecmp
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock, RLock

from srstylo.corpus.documents import Corpus, Document, Numbering
from srstylo.corpus.loading import read_corpus
from srstylo.errors import SrstyloError, note
from srstylo.files import whole_output
from srstylo.messages import stored
from srstylo.ui.storage import file_name, free_name, read_record, snapshot, write_record
from srstylo.ui.tasks import Task

_NAME_LETTERS = 60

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


class Corpora:
    """`NAME.jsonl` holds the texts, and `NAME.about.json` what was left out, and a summary."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = RLock()
        self.tasks: dict[str, Task] = {}  # the latest reading into each corpus
        folder.mkdir(exist_ok=True)

    def names(self) -> list[str]:
        """The corpora, the latest first."""
        paths = sorted(self._folder.glob("*.jsonl"), key=os.path.getmtime, reverse=True)
        return [path.stem for path in paths]

    def __contains__(self, name: str) -> bool:
        return name in self.names()

    def path(self, name: str) -> Path:
        if name not in self:
            raise SrstyloError("{name}: this corpus is no longer here; choose another", name=name)
        return self._file(name)

    def open(self, name: str) -> Corpus:
        return open_corpus(self.path(name))

    def preload(self) -> None:
        """Open the latest corpus before it is asked for."""
        for name in self.names()[:1]:
            with suppress(SrstyloError):
                self.open(name)

    def summary(self, name: str) -> Summary:
        about, version = read_record(self._about(name)), _version(self.path(name))
        if about.get("version") == version:
            with suppress(KeyError, TypeError):
                return Summary(**about["summary"])
        summary = Summary.of(self.open(name))
        self._remember(name, version=version, summary=asdict(summary))
        return summary

    def notes(self, name: str) -> list[str]:
        """What the readers said while the texts were added, such as what they left out."""
        return read_record(self._about(name)).get("notes", []) if name in self else []

    def new_name(self, wanted: str) -> str:
        """A free name like this one, with no character that a command would have to escape."""
        plain = re.sub(r"[^\w.,()–-]+", " ", file_name(wanted))[:_NAME_LETTERS].strip(" .-")
        reading = [name for name, task in self.tasks.items() if task.is_running]
        taken = {name.casefold() for name in [*self.names(), *reading]}
        return free_name(file_name(plain), lambda name: name.casefold() in taken)

    def start_adding(self, name: str, read: Callable[[], Iterable[Document]]) -> None:
        """Add texts in the background, after any that are still being added."""
        earlier = self.tasks.get(name)

        def add(task: Task) -> None:
            documents = list(read())
            if earlier:
                earlier.wait()
            task.stop_if_cancelled()
            self.add(name, documents)
            self._remember(name, notes=list(dict.fromkeys(self.notes(name) + task.notes)))

        self.tasks[name] = Task(add)

    def add(self, name: str, documents: Iterable[Document]) -> None:
        """Add texts to a corpus, or begin one. Dropping a file a second time adds nothing."""
        with self._lock:
            held = list(self.open(name)) if name in self else []
            seen = {(it.id, it.text) for it in held}
            ids = Numbering()
            for document in held:
                ids.unique(document.id)
            for document in documents:
                if (document.id, document.text) in seen:
                    note("some texts were in the corpus already, and were not added again")
                else:
                    held.append(replace(document, id=ids.unique(document.id)))
            self._write(name, held)

    def edit(self, name: str, change: Callable[[Document], Document | None]) -> None:
        """Replace each text by what `change` gives for it. None takes the text out."""
        with self._lock:
            documents = [it for it in map(change, self.open(name)) if it is not None]
            if not documents:
                raise SrstyloError("that would leave no texts; delete the whole corpus instead")
            self._write(name, documents)

    def adopt(self, wanted: str, path: Path) -> str:
        """Keep a corpus that a job wrote, unless it is kept already, and return its name."""
        with self._lock:
            for name in self.names():
                if name.startswith(wanted) and filecmp.cmp(path, self._file(name), shallow=False):
                    return name
            name = self.new_name(wanted)
            snapshot(path, self._file(name))
        self.summary(name)
        return name

    def holding(self, wanted: str, documents: Corpus) -> str:
        """The name of a corpus of exactly these texts, which is made if there is none."""
        with self._lock:
            for name in self.names():
                with suppress(SrstyloError):
                    if name.startswith(wanted) and list(self.open(name)) == list(documents):
                        return name
            self._write(name := self.new_name(wanted), documents)
        return name

    def rename(self, name: str, wanted: str) -> str:
        with self._lock:
            path, about = self.path(name), self._about(name)
            if wanted == name:
                return name
            path.rename(self._file(new := self.new_name(wanted)))
            if about.exists():
                about.replace(self._about(new))
        return new

    def delete(self, name: str) -> None:
        with self._lock:
            self.path(name).unlink()
            self._about(name).unlink(missing_ok=True)
            if task := self.tasks.pop(name, None):
                task.cancel()

    def _write(self, name: str, documents: Iterable[Document]) -> None:
        with (
            whole_output(self._file(name)) as draft,
            draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file,
        ):
            for it in documents:
                record = {"id": it.id, "author": it.author, **it.fields, "text": it.text}
                file.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")
        self.summary(name)

    def _remember(self, name: str, **facts: object) -> None:
        with self._lock:
            write_record(self._about(name), stored(read_record(self._about(name)) | facts))

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.jsonl"

    def _about(self, name: str) -> Path:
        return self._folder / f"{file_name(name)}.about.json"


def open_corpus(path: Path) -> Corpus:
    """The last few corpora stay in memory, for as long as their files do not change."""
    with _opening[path]:  # a second request waits for the first, and does not read it again
        return _read(path, _version(path))


def _version(path: Path) -> str:
    status = path.stat()
    return f"{status.st_mtime_ns}-{status.st_size}-{status.st_ino}"


@lru_cache(maxsize=4)
def _read(path: Path, _version: str) -> Corpus:
    return read_corpus(path)
