"""Running a parser in a process of its own, which is ended if it takes too much time or memory.

A parser in C can be neither interrupted nor given a budget from Python, and Windows has no limits
on resources that Python can set. So this process watches the other, which serves many files.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from srstylo.corpus import limits
from srstylo.errors import SrstyloError, collected_notes, note
from srstylo.messages import tr
from srstylo.progress import progress_hook, track

R = TypeVar("R")

_GLANCE_SECONDS = 0.05
_IDLE_BYTES = 300 * limits.MB  # a process that has grown past this is not kept for the next file
# Times the allowance, by the clock. After the first a process is ended, in case the system does
# not tell its processor time. After the second it ends itself.
_CLOCK_FACTOR, _ORPHAN_FACTOR = 6, 20

_idle: list["_Process"] = []
_is_watched = False


def within_limits(call: Callable[[], R], name: str, size: int, seconds: float | None = None) -> R:
    """Return `call()`, or raise a LimitError if it overruns the allowance for a file.

    Args:
        call: What to run. It and its result are pickled.
        name: The file, for messages.
        size: Its bytes, by which the allowance grows.
        seconds: The processor time to allow instead.
    """
    if _is_watched:
        return call()
    process = _idle_process() or _Process()
    try:
        result, error, notes = process.run(call, name, size, seconds)
    except BaseException:
        process.end()
        raise
    if process.memory() < _IDLE_BYTES:
        _idle.append(process)
    else:
        process.end()
    for message in notes:
        note(message)
    if error:
        raise error
    return result


def _idle_process() -> "_Process | None":
    with suppress(IndexError):
        while not (process := _idle.pop()).is_usable():
            pass
        return process
    return None


@atexit.register
def _end_idle() -> None:
    while process := _idle_process():
        process.end()


class _Process:
    def __init__(self) -> None:
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=sys.prefix,  # Windows could not delete the user's folder while a process is in it
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._owner = os.getpid()
        self._replies: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        import psutil

        # In a virtual environment on Windows, what was started is only the launcher of Python.
        self._watched = psutil.Process(self._replies.get() or self._popen.pid)

    def _listen(self) -> None:
        assert self._popen.stdout
        with suppress(Exception), self._popen.stdout as stream:
            while True:
                self._replies.put(pickle.load(stream))
        self._replies.put(None)

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._popen.poll() is None

    def run(self, call: Callable[[], Any], name: str, size: int, seconds: float | None) -> Any:
        import psutil

        assert self._popen.stdin
        usual_seconds, memory = limits.allowance(size)
        seconds = seconds or usual_seconds
        settings = {key: value for key, value in vars(limits).items() if key.isupper()}
        reply = None
        with suppress(OSError, psutil.Error):  # either means that the process has died
            start = self._seconds()
            pickle.dump((call, settings, seconds), self._popen.stdin)
            self._popen.stdin.flush()
            for glances in track(count(), tr("Reading")):  # the hook is where a job is cancelled
                with suppress(Empty):
                    reply = self._replies.get(timeout=_GLANCE_SECONDS)
                    break
                is_late = glances * _GLANCE_SECONDS > _CLOCK_FACTOR * max(seconds, 1)
                if is_late or self._seconds() - start > seconds or self.memory() > memory:
                    raise limits.overrun(name, size)
        if reply is None:
            raise SrstyloError("{name}: its reader broke down on it; save it again", name=name)
        if isinstance(reply[1], MemoryError):
            raise limits.overrun(name, size)
        return reply

    def _seconds(self) -> float:
        """Processor time, so that a busy machine refuses nothing more than an idle one."""
        return sum(self._watched.cpu_times()[:2])

    def memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return self._watched.memory_info().rss
        return 0

    def end(self) -> None:
        import psutil

        assert self._popen.stdin
        with suppress(psutil.Error):
            self._watched.kill()
        with suppress(OSError):
            self._popen.stdin.close()
        self._popen.wait()


def serve() -> None:
    """The other process: it answers calls until its input closes."""
    global _is_watched
    _is_watched = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the replies
    reply = pickle.dumps(os.getpid())
    with suppress(EOFError), progress_hook(None):
        while True:
            replies.write(reply)
            replies.flush()
            call, settings, seconds = pickle.load(sys.stdin.buffer)
            vars(limits).update(settings)
            # This timer needs no running Python, and holds even if the watcher was killed.
            faulthandler.dump_traceback_later(_ORPHAN_FACTOR * max(seconds, 1), exit=True)
            reply = _answer(call)
            faulthandler.cancel_dump_traceback_later()


def _answer(call: Callable[[], Any]) -> bytes:
    with collected_notes(quiet=True) as notes:
        try:
            return pickle.dumps((call(), None, notes))
        except (SrstyloError, OSError, MemoryError) as error:
            return pickle.dumps((None, error, notes))
        except Exception:
            return pickle.dumps((None, RuntimeError(traceback.format_exc()), notes))
