"""Each run of a job is a folder: its inputs, its report, its files and the command to repeat it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.files import patiently
from srstylo.messages import stored
from srstylo.ui.downloads import FILES, REPORT
from srstylo.ui.storage import (
    clear_discarded,
    discard,
    file_name,
    free_name,
    read_record,
    write_record,
)
from srstylo.ui.tasks import Task

# What the browser sent for one field.
Entry = list[str]

_RECORD = "run.json"
_DELETED = "deleted"


@dataclass
class Run:
    """What run.json holds. `kept` is for whatever a job's own screens need."""

    folder: Path
    job: str
    entries: dict[str, Entry]
    locale: str
    started: str
    command: list[str] = field(default_factory=list)
    output: str | None = None  # the name of the file that the job writes
    about: list[str] = field(default_factory=list)  # the names of its inputs
    state: str = "running"  # or done, failed or cancelled; interrupted if srstylo was closed
    error: str | None = None
    notes: list[str] = field(default_factory=list)
    signature: str = ""
    kept: dict[str, Any] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # for each field, its corpus in `inputs`
    earlier: str = ""  # the run that this one was made from

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def inputs(self) -> Path:
        return self.folder / "inputs"

    @property
    def files(self) -> Path:
        """Where the job writes. The command writes beside this, so a repeat replaces nothing."""
        return self.folder / FILES

    @property
    def has_report(self) -> bool:
        return (self.folder / REPORT).is_file()

    @property
    def is_deleted(self) -> bool:
        return (self.folder / _DELETED).exists()

    def texts_of(self, field: str) -> Path:
        """The run's own copy of a corpus. Version 0.2.0 entered a corpus by its file's name."""
        return self.inputs / (self.texts.get(field) or f"{file_name(self.entries[field][0])}.jsonl")

    def save(self) -> None:
        record = asdict(self)
        del record["folder"]
        write_record(self.folder / _RECORD, stored(record))


class Runs:
    """A deleted run keeps its folder, with a mark in it: a file that is open cannot be moved."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = Lock()
        self.tasks: dict[str, Task] = {}
        self._cancelled: set[str] = set()
        folder.mkdir(exist_ok=True)
        clear_discarded(folder)

    def ids(self) -> list[str]:
        """The runs, deleted ones too, the latest first."""
        return sorted({path.parent.name for path in self._folder.glob(f"[!.]*/{_RECORD}*")})[::-1]

    def latest(self, most: int | None = None, *, deleted: bool = False) -> list[Run]:
        ids = [id for id in self.ids() if (self._folder / id / _DELETED).exists() == deleted]
        found = []
        for id in ids[:most]:
            with suppress(PermissionError):  # one record that is held hides no other
                found.append(self._load(id))
        return sorted(filter(None, found), key=lambda run: run.started, reverse=True)

    def find(self, id: str) -> Run | None:
        return self._load(id) if id in self.ids() else None

    def new(self, job: str, entries: Mapping[str, Entry], locale: str) -> Run:
        """A run with an empty folder of its own. It is listed once it has begun."""
        now = datetime.now()
        with self._lock:
            id = free_name(f"{now:%Y-%m-%d-%H%M%S}-{job}", self._is_taken)
            (folder := self._folder / id).mkdir()
        return Run(folder, job, dict(entries), locale, now.isoformat())

    def begin(self, run: Run, work: Callable[[Task], None]) -> None:
        with self._lock:
            run.save()
            self.tasks[run.id] = Task(work)

    def cancel(self, run: Run) -> None:
        """Stop a job at the user's wish. One that is stopped in any other way is interrupted."""
        with self._lock:
            if run.state == "running" and (task := self.tasks.get(run.id)):
                task.cancel()
                self._cancelled.add(run.id)
                if (now := self._read(run.id)) and now.state == "running":
                    replace(now, state="cancelled").save()

    def end(self, run: Run) -> None:
        """Save how a job ended."""
        with self._lock:
            if run.state == "running":
                run.state = "cancelled" if run.id in self._cancelled else "interrupted"
            run.save()

    def delete(self, run: Run) -> None:
        self.cancel(run)
        (run.folder / _DELETED).touch()

    def restore(self, run: Run) -> None:
        patiently(lambda: (run.folder / _DELETED).unlink(missing_ok=True))

    def erase(self, run: Run) -> None:
        """Delete a deleted run for good: all of it, or nothing if one of its files is open."""
        if task := self.tasks.get(run.id):
            task.cancel()
            task.wait(5)
        try:
            discard(run.folder)
        except PermissionError:
            raise SrstyloError(
                "a file of this result is open in another program; close it, and try again"
            ) from None
        self.tasks.pop(run.id, None)
        self._cancelled.discard(run.id)

    def _is_taken(self, id: str) -> bool:
        return (self._folder / id).exists()

    def _load(self, id: str) -> Run | None:
        with self._lock:
            is_running = (task := self.tasks.get(id)) and task.is_running
            run = self._read(id)
        if run and run.state == "running" and not is_running:
            run.state = "interrupted"
        return run

    def _read(self, id: str) -> Run | None:
        try:
            return Run(self._folder / id, **read_record(self._folder / id / _RECORD))
        except TypeError:  # the record is damaged
            return None
