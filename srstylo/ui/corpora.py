"""The user's corpora, each known by an id that outlives its name, and every change to them."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Literal

from srstylo.corpus.documents import Corpus, Document
from srstylo.errors import SrstyloError
from srstylo.files import patiently
from srstylo.messages import plural, tr
from srstylo.ui.history import Change
from srstylo.ui.storage import (
    clear_discarded,
    digest,
    discard,
    file_name,
    free_name,
    read_record,
    snapshot,
)
from srstylo.ui.stored_corpus import HISTORY, StoredCorpus, Summary, stamp
from srstylo.ui.tasks import Task

_NAME_LETTERS = 60


class Corpora:
    """`NAME.jsonl` is a corpus as it stands, and `.history/ID/` all that it has been.

    A file is changed before its record is, and whatever differs from the records is taken for the
    work of another program. So a crash between the two loses nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = RLock()
        self.tasks: dict[str, Task] = {}  # the latest reading into each corpus
        self.notices: dict[str, list[str]] = {}  # what became of the texts that were last added
        self._begun: dict[str, StoredCorpus] = {}  # those with no texts yet
        self._twins: dict[str, str] = {}  # those that turned out to be here already
        (history := folder / HISTORY).mkdir(parents=True, exist_ok=True)
        clear_discarded(history)
        found = map(StoredCorpus.load, history.glob("[!.]*/"))
        self._stored = {it.id: it for it in found if it}

    def all(self) -> list[StoredCorpus]:
        """Every corpus, deleted ones too, the latest first."""
        with self._lock:
            self._catch_up()
            return sorted(self._stored.values(), key=lambda it: it.changed, reverse=True)

    def listed(self) -> list[StoredCorpus]:
        return [it for it in self.all() if it.is_listed and not it.deleted]

    def by_id(self, id: str) -> StoredCorpus | None:
        """The corpus, even if it is deleted."""
        return next((it for it in self.all() if it.id == self._twins.get(id, id)), None)

    def find(self, id_or_name: str) -> StoredCorpus | None:
        """A corpus that is in use. An address may give its name, but only its id is ever kept."""
        if corpus := self.by_id(id_or_name):
            return None if corpus.deleted else corpus
        return next((it for it in self.listed() if it.name == id_or_name), None)

    def __getitem__(self, id: str) -> StoredCorpus:
        if corpus := self.find(id):
            return corpus
        raise SrstyloError("this corpus is no longer here; choose another, or restore it")

    def open(self, id: str) -> Corpus:
        return self[id].open()

    def summary(self, id: str) -> Summary:
        with self._lock:
            was_counted = bool((corpus := self[id]).counts)
            summary = corpus.summary()
            if not was_counted:
                corpus.save()
        return summary

    def preload(self) -> None:
        """Open the latest corpus before it is asked for."""
        for corpus in self.listed()[:1]:
            with suppress(SrstyloError):
                corpus.open()

    def snapshot(self, id: str, folder: Path) -> Path:
        """Keep the corpus as it is now among a result's inputs, where another may have its name."""
        with self._lock:
            corpus = self[id]

            def is_taken(name: str) -> bool:
                return (path := folder / f"{name}.jsonl").exists() and not corpus.has_same(path)

            return snapshot(corpus.frozen(), folder / f"{free_name(corpus.name, is_taken)}.jsonl")

    # Texts come in.

    def begin(self, name: str, *, is_listed: bool = True) -> StoredCorpus:
        """A corpus that is saved once it has texts."""
        folder = self._folder / HISTORY / secrets.token_hex(4)
        self._begun[folder.name] = StoredCorpus(folder, _plain(name), is_listed=is_listed)
        return self._begun[folder.name]

    def receiving(self, id: str) -> StoredCorpus | None:
        """A corpus that texts can be added to."""
        return self.find(id) or self._begun.get(id)

    def start_adding(
        self,
        corpus: StoredCorpus,
        read: Callable[[], Iterable[Document]],
        source: str,
        *,
        is_folder: bool = False,
        by_author: bool = False,
    ) -> None:
        """`add` in the background, after any texts that are still being added."""
        earlier = self.tasks.get(corpus.id)

        def add(task: Task) -> None:
            with task.interruptible():
                documents = list(read())
            if earlier:
                earlier.wait()
            task.stop_if_cancelled()
            self.add(
                corpus, documents, source, task.notes, is_folder=is_folder, by_author=by_author
            )

        self.tasks[corpus.id] = Task(add)

    def add(
        self,
        corpus: StoredCorpus,
        documents: Collection[Document],
        source: str,
        notes: Iterable[str] = (),
        *,
        is_folder: bool = False,
        by_author: bool = False,
    ) -> StoredCorpus:
        """Add the texts that the corpus does not know yet, and return the corpus that has them.

        Args:
            corpus: One in use, or one that was just begun.
            documents: The texts as they were read.
            source: What the user calls the files.
            notes: What the readers said.
            is_folder: Whether `source` is a lone folder. It names the author of texts that have
                none, once the corpus has authors or a second such folder.
            by_author: Whether it does so at once.
        """
        with self._lock:
            corpus = self.receiving(corpus.id) or self[corpus.id]
            if corpus.changes:
                by_author |= bool(corpus.summary().authors)  # and a damaged file is refused
            state = corpus.state()
            folder = source if is_folder and not any(it.author for it in documents) else None
            folders = list(dict.fromkeys(it.folder for it in state.texts.values() if it.folder))
            by_author |= bool(folder and folders and folders != [folder])
            by_author |= any(it.author for it in documents)
            if folder and by_author:
                documents = [replace(it, id=f"{folder}/{it.id}") for it in documents]
            reading = corpus.reading(file := corpus.keep_documents(documents))
            new = state.unknown(reading)
            said = plural(
                "Added {n:,} text from {source}", "Added {n:,} texts from {source}", len(new),
                source=source,
            )  # fmt: skip
            by_author &= bool(folder or folders)
            change = Change("added", said, file, value=folder, by_author=by_author, notes=[*notes])
            if not corpus.changes and (twin := self._twin(corpus, change)):
                self.notices[twin.id] = [tr("these texts were among your corpora already")]
                return twin
            if folder and corpus.name == _plain(", ".join(folders)):
                change = replace(change, name=", ".join(dict.fromkeys([*folders, folder])))
            if new:
                self._commit(corpus, change)
            known = [state.texts.get(key) for key in reading.keys() - new.keys()]
            removed = sum(bool(it and it.is_removed) for it in known)
            self.notices[corpus.id] = _not_added(len(known) - removed, removed)
            return corpus

    def holding(self, name: str, documents: Collection[Document]) -> StoredCorpus:
        """A corpus of exactly these texts, which is made if there is none."""
        with self._lock:
            file = (corpus := self.begin(name)).keep_documents(documents)
            return self._unless_held(corpus, Change("added", _count(len(documents)), file))

    def adopt(self, name: str, path: Path, *, is_built: bool = False) -> StoredCorpus:
        """Keep a corpus that a job wrote, unless it is kept already."""
        with self._lock:
            file = (corpus := self.begin(name)).keep(path)
            said = _count(len(corpus.reading(file)))
            return self._unless_held(corpus, Change("built" if is_built else "added", said, file))

    def rebuild(self, id: str, path: Path, earlier: Path) -> None:
        """Put a new build in the place of an `earlier` one. Corrections and added texts stay."""
        with self._lock:
            (corpus := self[id]).open()
            said = tr("Built again from the pages")
            self._commit(corpus, Change("built", said, corpus.keep(path), corpus.keep(earlier)))

    def copy_of(self, path: Path, original: str) -> StoredCorpus:
        """A result's own texts as a corpus, for a form to show. It is not among the listed ones."""
        with self._lock:
            for it in self.all():
                if (it.copy_of, it.name) == (original, path.stem) and it.has_same(path):
                    return it
            corpus = self.begin(path.stem, is_listed=False)
            corpus.name, corpus.copy_of = path.stem, original
            self._commit(corpus, Change("found", tr("Taken from a result"), corpus.keep(path)))
            return corpus

    # The user corrects them.

    def correct(
        self,
        id: str,
        kind: Literal["author", "removed", "returned"],
        ids: Collection[str],
        author: str | None = None,
    ) -> None:
        """Give the texts with these ids an author, take them out, or put them back."""
        with self._lock:
            shown = (corpus := self[id]).open().ids  # a file with no ids gives them by its name
            documents = corpus.state().documents(removed=kind == "returned")
            if kind == "returned":
                shown = [it.id for it in documents.values()]
            if not (keys := [key for key, it in zip(documents, shown, strict=True) if it in ids]):
                raise SrstyloError("no text is chosen; tick some first")
            if kind == "removed" and len(keys) == len(documents):
                raise SrstyloError("that would leave no texts; delete the whole corpus instead")
            said = _correction(kind, len(keys), author)
            self._commit(corpus, Change(kind, said, keys=keys, value=author))

    def take_authors(self, id: str, column: str) -> None:
        """Let a column name the authors. "" gives them the names that they had before."""
        with self._lock:
            (corpus := self[id]).open()
            said = tr("Took the authors from the column {column}", column=column)
            back = tr("Went back to the original authors")
            self._commit(corpus, Change("column", said if column else back, value=column))

    def rename(self, id: str, wanted: str) -> None:
        """A pasted text or a result's copy that is given a name joins the listed corpora."""
        with self._lock:
            if _plain(wanted) != (corpus := self[id]).name or not corpus.is_listed:
                name = self._free_name(wanted, corpus)
                self._move(corpus, name, is_listed=True)
                self._record(corpus, Change("renamed", tr("Renamed to “{name}”", name=name)))

    def return_to(self, id: str, step: int) -> None:
        """Make the corpus what it was after this step of its history."""
        with self._lock:
            if step not in range(len((corpus := self[id]).changes)):
                raise SrstyloError("there is nothing at this address; it may have been deleted")
            if (name := corpus.changes[step].name) != corpus.changes[corpus.head or 0].name:
                self._move(corpus, self._free_name(name, corpus), corpus.is_listed)
            corpus.write(corpus.line(step).values())
            corpus.head = step
            self.notices.pop(corpus.id, None)
            corpus.save()

    def delete(self, id: str) -> None:
        """The file goes, and the history stays, so that the corpus can be restored."""
        with self._lock:
            patiently((corpus := self[id]).path.unlink)
            self._mark_deleted(corpus)

    def restore(self, id: str) -> None:
        with self._lock:
            if (corpus := self.by_id(id)) and corpus.deleted:
                if corpus.is_listed:
                    corpus.name = self._free_name(corpus.name, corpus)
                corpus.write(corpus.steps.values())
                corpus.deleted = None
                corpus.save()

    def erase(self, id: str) -> None:
        """Delete a deleted corpus for good."""
        with self._lock:
            if (corpus := self.by_id(id)) and corpus.deleted:
                self._forget(corpus)

    def clear_copies(self) -> None:
        """Forget the copies of results' texts that nobody has changed. The results have them."""
        with self._lock:
            for corpus in self.all():
                if corpus.copy_of is not None and len(corpus.changes) == 1:
                    with suppress(PermissionError):
                        self._forget(corpus)

    # Files and records are kept in step.

    def _commit(self, corpus: StoredCorpus, change: Change) -> None:
        if not corpus.changes:
            corpus.name = self._free_name(corpus.name, corpus)
        elif change.name:
            self._move(corpus, self._free_name(change.name, corpus), corpus.is_listed)
        corpus.write([*corpus.steps.values(), change])
        self._record(corpus, change)

    def _record(self, corpus: StoredCorpus, change: Change) -> None:
        corpus.changes.append(replace(change, name=corpus.name, parent=corpus.head))
        corpus.head = len(corpus.changes) - 1
        corpus.save()
        self._stored[corpus.id] = corpus
        self._begun.pop(corpus.id, None)
        self.notices.pop(corpus.id, None)

    def _move(self, corpus: StoredCorpus, name: str, is_listed: bool) -> None:
        moved = replace(corpus, name=name, is_listed=is_listed)
        patiently(lambda: corpus.path.rename(moved.path))
        corpus.name, corpus.is_listed = name, is_listed

    def _mark_deleted(self, corpus: StoredCorpus) -> None:
        corpus.deleted = datetime.now().isoformat()
        corpus.save()
        if task := self.tasks.pop(corpus.id, None):
            task.cancel()

    def _forget(self, corpus: StoredCorpus) -> None:
        discard(corpus.folder)
        self._stored.pop(corpus.id, None)
        self._begun.pop(corpus.id, None)

    def _free_name(self, wanted: str, own: StoredCorpus) -> str:
        """Windows takes names that differ only in case for one."""
        if not (own.is_listed or own.changes):
            return wanted
        has_file = own.changes and not own.deleted
        files = self._folder.glob("*.jsonl")
        taken = {it.stem.casefold() for it in files if not (has_file and it == own.path)}
        plain = wanted if wanted == own.name else _plain(wanted)
        return free_name(plain, lambda name: name.casefold() in taken)

    def _twin(self, corpus: StoredCorpus, first: Change) -> StoredCorpus | None:
        """The corpus that began with the same files, and has since only had authors corrected."""
        for other in self.all():
            began, *later = other.steps.values()
            is_same = (began.reading, began.said) == (first.reading, first.said)
            is_in_use = not other.deleted and other.is_listed == corpus.is_listed
            if is_same and is_in_use and all(it.kind in ("author", "renamed") for it in later):
                self._forget(corpus)
                self._twins[corpus.id] = other.id
                return other
        return None

    def _unless_held(self, corpus: StoredCorpus, first: Change) -> StoredCorpus:
        for other in self.listed():
            is_namesake = other.changes[0].name.startswith(corpus.name)
            if is_namesake and other.content == first.reading.partition("/")[0]:
                self._forget(corpus)
                return other
        self._commit(corpus, first)
        return corpus

    def _catch_up(self) -> None:
        """Take in the files that another program has put here, changed, renamed or deleted."""
        files = {path.stem: path for path in self._folder.glob("*.jsonl") if path.is_file()}
        missing = []
        for corpus in self._stored.values():
            if corpus.deleted:
                continue
            if not (files.pop(corpus.name, None) if corpus.is_listed else corpus.path.exists()):
                missing.append(corpus)
                continue
            with suppress(OSError):  # it is being written, and will be seen next time
                if stamp(corpus.path) != corpus.stamp:
                    self._take_in(corpus, tr("Changed in another program"))
        for path in files.values():
            with suppress(OSError):
                content = digest(path)
                if moved := next((it for it in missing if it.content == content), None):
                    missing.remove(moved)
                    moved.name, moved.is_listed = path.stem, True
                    said = tr("Renamed to “{name}”", name=path.stem)
                    self._record(moved, Change("renamed", said))
                else:
                    self._take_in_new(path)
        for corpus in missing:
            self._mark_deleted(corpus)

    def _take_in_new(self, path: Path) -> None:
        """Version 0.2.0 kept notes beside the file, and linked the file itself into results."""
        corpus = StoredCorpus(self._folder / HISTORY / secrets.token_hex(4), path.stem)
        about = path.with_suffix(".about.json")
        self._take_in(corpus, tr("Found in the folder"), read_record(about).get("notes", []))
        about.unlink(missing_ok=True)
        if path.stat().st_nlink > 1:
            corpus.write(corpus.changes)
            corpus.save()

    def _take_in(self, corpus: StoredCorpus, said: str, notes: Iterable[str] = ()) -> None:
        status, seen = corpus.path.stat(), stamp(corpus.path)
        if digest(corpus.path) != corpus.content:
            file = corpus.keep(corpus.path)
            corpus.content, corpus.counts = file.partition("/")[0], {}
            time = datetime.fromtimestamp(status.st_mtime).isoformat()
            self._record(corpus, Change("found", said, file, notes=[*notes], time=time))
        corpus.stamp = seen
        corpus.save()


def _plain(name: str) -> str:
    """A name with no character that a command would have to escape."""
    plain = re.sub(r"[^\w.,()–-]+", " ", unicodedata.normalize("NFC", name))[:_NAME_LETTERS]
    return file_name(f"{plain.strip(' .,-') or '_'}.jsonl").removesuffix(".jsonl")


def _count(texts: int) -> str:
    return plural("Made with {n:,} text", "Made with {n:,} texts", texts)


def _correction(kind: str, n: int, author: str | None) -> str:
    if kind == "removed":
        return plural("Took out {n:,} text", "Took out {n:,} texts", n)
    if kind == "returned":
        return plural("Put back {n:,} text", "Put back {n:,} texts", n)
    if author is None:
        return plural("Erased the author of {n:,} text", "Erased the author of {n:,} texts", n)
    return plural(
        "Set {author} as the author of {n:,} text",
        "Set {author} as the author of {n:,} texts",
        n,
        author=author,
    )


def _not_added(held: int, removed: int) -> list[str]:
    again = plural(
        "{n:,} text was in the corpus already, and was not added again",
        "{n:,} texts were in the corpus already, and were not added again",
        held,
    )
    out = plural(
        "{n:,} text that you took out stays out; you can put it back under “Taken out”",
        "{n:,} texts that you took out stay out; you can put them back under “Taken out”",
        removed,
    )
    return [again] * bool(held) + [out] * bool(removed)
