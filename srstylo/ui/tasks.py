"""Long work in a thread of its own, which any tab can follow or cancel."""

import ctypes
import logging
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event, Lock, Thread
from time import monotonic
from traceback import walk_stack
from typing import Any

from srstylo.errors import SrstyloError, SrstyloNote, system_error
from srstylo.messages import tr
from srstylo.progress import progress_hook

_current: ContextVar["Task | None"] = ContextVar("task", default=None)
# How long a cancelled task has to stop by itself, before it is interrupted.
_GRACE_SECONDS = 0.5


class Cancelled(BaseException):
    """Stops a task. Like Ctrl+C, it passes through code that carries on after an error."""


@dataclass(eq=False)
class Step:
    """One of the library's long loops, and how far it has come."""

    label: str
    total: int | None
    done: int = 0


class Task:
    """Calls `work(task)` in the background, and keeps its progress, its notes and its error."""

    def __init__(self, work: Callable[["Task"], None]) -> None:
        self.notes: list[str] = []
        self.error: str | None = None
        self._steps: list[Step] = []
        self._started = monotonic()
        self._cancelled = Event()
        self._interrupting = Lock()
        self._is_interruptible = False
        self._thread = Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive() and not self.is_cancelled

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def seconds(self) -> int:
        return int(monotonic() - self._started)

    @property
    def step(self) -> Step | None:
        """The step that says most: the outermost whose length is known, or else the latest."""
        steps = self._steps[:]
        measured = [step for step in steps if step.total and step.total > 1]
        return next(iter(measured or steps[-1:]), None)

    def cancel(self) -> None:
        """The task counts as over at once. Its thread stops at the next item of any step.

        In an `interruptible` block it is stopped even if no step comes.
        """
        if not self.is_cancelled:
            self._cancelled.set()
            Thread(target=self._insist, daemon=True).start()

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """A block that may be cut short at any line, as by Ctrl+C. It must save nothing shared."""
        self._is_interruptible = True
        try:
            yield
        finally:
            with self._interrupting:
                self._is_interruptible = False
        self.stop_if_cancelled()

    def _insist(self) -> None:
        ident = self._thread.ident or 0
        while self._thread.is_alive():
            self.wait(_GRACE_SECONDS)
            with self._interrupting:
                if self._is_interruptible and not _is_importing(ident):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(ident), ctypes.py_object(Cancelled)
                    )
                    # Only once: a second would cut short its clearing up.
                    self._is_interruptible = False

    def stop_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise Cancelled

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _run(self, work: Callable[["Task"], None]) -> None:
        _current.set(self)
        warnings.simplefilter("always", SrstyloNote)
        warnings.showwarning = _keep_note
        try:
            with progress_hook(self._follow):
                work(self)
        except Cancelled:
            pass
        except Exception as error:
            self.error = message_of(error)

    def _follow(self, items: Iterable[Any], label: str, total: int | None) -> Iterator[Any]:
        self._steps.append(step := Step(label, total))
        try:
            for item in items:
                self.stop_if_cancelled()
                yield item
                step.done += 1
        finally:
            self._steps.remove(step)


def _is_importing(thread: int) -> bool:
    """A module that was stopped half way might never load again."""
    frame = sys._current_frames().get(thread)
    return not frame or any("importlib" in it.f_code.co_filename for it, _ in walk_stack(frame))


def message_of(error: Exception) -> str:
    """What to tell the user. A fault of our own also leaves its traceback in the terminal."""
    if isinstance(error, SrstyloError):
        return str(error)
    if isinstance(error, PermissionError):
        return tr(
            "{filename}: this file cannot be changed; close it in any other program",
            filename=error.filename,
        )
    if isinstance(error, OSError):
        return system_error(error, "srstylo")
    if isinstance(error, MemoryError):
        return tr("out of memory; try a smaller corpus")
    logging.getLogger(__name__).error("srstylo failed", exc_info=error)
    return tr(
        "srstylo failed, by no fault of yours ({error!r}); its window has the details", error=error
    )


def _keep_note(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    """Warnings are shared by all threads, so each note goes to the task that made it."""
    task = _current.get()
    if task and issubclass(category, SrstyloNote):
        if str(message) not in task.notes:
            task.notes.append(str(message))
    else:
        logging.getLogger(__name__).warning("%s", message)
