"""Each run of a job is a folder: its inputs, its report, its files and the command to repeat it."""

import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from srstylo.errors import SrstyloError
from srstylo.messages import stored
from srstylo.ui.downloads import (
    FILES,
    REPORT,
    not_in_report,
    save_downloads,
    save_report,
    zip_folders,
)
from srstylo.ui.fields import Entry
from srstylo.ui.jobs import Job, Values
from srstylo.ui.storage import free_name, read_record, snapshot, write_record
from srstylo.ui.tasks import Task, message_of

if TYPE_CHECKING:
    from srstylo.ui.workspace import Workspace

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

    def start(
        self,
        job: Job,
        entries: Mapping[str, Entry],
        workspace: "Workspace",
        repeating: Run | None = None,
    ) -> Run:
        """Keep the inputs as they are now, or as they were for an earlier run, and begin."""
        now = datetime.now()
        with self._lock:
            id = free_name(f"{now:%Y-%m-%d-%H%M%S}-{job.name}", self._is_taken)
            (folder := self._folder / id).mkdir()
        run = Run(folder, job.name, dict(entries), workspace.locale_name, now.isoformat())
        try:
            if repeating and repeating.inputs.exists():
                snapshot(repeating.inputs, run.inputs)
            values = job.values(entries, workspace, run.inputs)
        except (SrstyloError, OSError):
            shutil.rmtree(folder)
            raise
        run.command = job.words(values, folder)
        run.output = job.output(values) if job.output else None
        paths = [value for value in values.values() if isinstance(value, Path)]
        run.about = [path.name.removesuffix(".jsonl") for path in paths]
        with self._lock:
            run.save()
            self.tasks[id] = Task(partial(_work, run, job, values, workspace))
        return run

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


def _work(run: Run, job: Job, values: Values, workspace: "Workspace", task: Task) -> None:
    """The report is shown as soon as it is written, while the downloads are still being made."""
    try:
        if run.output:
            run.files.mkdir()
            values = values | {"output": run.files / run.output}
        result = job.call(values)
        zip_folders(run.files)
        if job.has_report:
            save_report(result, run.folder, run.locale)
        task.stop_if_cancelled()
        if job.finish:
            job.finish(run, result, workspace)
        run.state = "done"
        run.signature = getattr(result, "signature", "") or job.signature(values)
    except Exception as error:
        run.state, run.error = "failed", message_of(error)
        return
    finally:
        run.state = "cancelled" if run.state == "running" else run.state
        run.notes = not_in_report(task.notes, run.folder, run.locale)
        run.save()
    if job.has_report:
        save_downloads(result, run.folder, run.locale)
