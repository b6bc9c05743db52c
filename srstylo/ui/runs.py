"""Each run of a job is a folder: its inputs, its report, its files and the command to repeat it."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from srstylo.messages import stored
from srstylo.ui.downloads import FILES, REPORT
from srstylo.ui.storage import free_name, read_record, write_record
from srstylo.ui.tasks import Task

# What the browser sent for one field.
Entry = list[str]

_RECORD = "run.json"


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

    def save(self) -> None:
        record = asdict(self)
        del record["folder"]
        write_record(self.folder / _RECORD, stored(record))


class Runs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = Lock()
        self.tasks: dict[str, Task] = {}
        folder.mkdir(exist_ok=True)

    def ids(self) -> list[str]:
        """The runs, the latest first."""
        return sorted(path.parent.name for path in self._folder.glob(f"*/{_RECORD}"))[::-1]

    def latest(self, most: int | None = None) -> list[Run]:
        return [run for id in self.ids()[:most] if (run := self._load(id))]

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
        if task := self.tasks.get(run.id):
            task.cancel()

    def delete(self, run: Run) -> None:
        if task := self.tasks.pop(run.id, None):
            task.cancel()
            task.wait(5)
        shutil.rmtree(run.folder)

    def _is_taken(self, id: str) -> bool:
        return (self._folder / id).exists()

    def _load(self, id: str) -> Run | None:
        with self._lock:
            task = self.tasks.get(id)
        # Asked before the record is read, since the task may end in between.
        is_running = task and task.is_running
        try:
            run = Run(self._folder / id, **read_record(self._folder / id / _RECORD))
        except TypeError:  # the record is damaged
            return None
        if run.state == "running" and not is_running:
            run.state = "cancelled" if task and task.is_cancelled else "interrupted"
        return run
