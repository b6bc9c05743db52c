"""Long jobs: threads, processes or a cluster, whichever the job gains by."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import cache, partial
from itertools import chain, starmap
from pathlib import Path
from threading import Event, current_thread, main_thread
from time import perf_counter
from typing import Any, Literal, TypeVar
from warnings import filterwarnings

from srstylo.errors import SrstyloError, collected_notes, note, require
from srstylo.progress import ProgressHook, progress_hook, track

T = TypeVar("T")
R = TypeVar("R")

# Work that is over sooner than this does not repay starting worker processes.
WORTH_WORKERS_SECONDS = 2.0

# Between NumPy's calls only one thread can run, so more would mostly wait.
_MOST_THREADS = 4

# What shares out a job on this machine. "nothing" is for items that together would fill its memory.
Sharing = Literal["processes", "threads", "nothing"]

_place = ContextVar("place", default="alone")
# On a thread, the futures of the map that it serves.
_fellows = ContextVar[Iterable[Any]]("fellows", default=())


def parallel_map(
    job: Callable[[T], R], items: Iterable[T], label: str, sharing: Sharing = "processes"
) -> Iterable[R]:
    """`map(job, items)`, lazily and in order, with progress, on all cores if that pays.

    `job` and the items are pickled for the workers, which may have neither this machine's files
    nor its plug-ins: hand them data and functions, not paths and names.
    """
    total = len(items) if isinstance(items, Sized) else None
    if sharing == "processes" or _place.get() == "cluster":
        return track(_parallel_map(job, iter(items), total), label, total)
    return track((threaded_map if sharing == "threads" else map)(job, items), label, total)


def threaded_map(job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map(job, items)` for work that is mostly NumPy's. Threads start at once, and copy nothing.

    A user's plug-in may not be safe on threads, so `job` must call none.
    """
    count = min(int(os.environ.get("LOKY_MAX_CPU_COUNT") or os.cpu_count() or 1), _MOST_THREADS)
    # Inside another thread's job, more threads pay only once its fellows run out of work.
    fellows = sum(not one.done() for one in [*_fellows.get()])
    is_one = isinstance(items, Sized) and len(items) == 1
    if is_one or _place.get() == "worker" or count <= max(fellows, 1):
        return map(job, items)
    return _on_threads(job, items, count)


def _on_threads(job: Callable[[T], R], items: Iterable[T], count: int) -> Iterator[R]:
    from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

    threads, running = ThreadPoolExecutor(count), deque[Future[tuple[R, list[str]]]]()
    is_over = Event()

    def until_over(steps: Iterable[Any], *_: object) -> Iterator[Any]:
        for step in steps:
            if is_over.is_set():
                raise CancelledError
            yield step

    def run(item: T) -> tuple[R, list[str]]:
        _fellows.set(running)
        return _aside("thread", until_over, job, item)

    def oldest() -> R:
        result = _told(*running[0].result())
        running.popleft()
        return result

    # The matrix library's own threads would only compete with these.
    with _thread_pools().limit(limits=1):
        try:
            for item in items:
                running.append(threads.submit(copy_context().run, run, item))
                if len(running) > 2 * count:
                    yield oldest()
            while running:
                yield oldest()
        finally:
            is_over.set()
            threads.shutdown(cancel_futures=True)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _parallel_map(job: Callable[[T], R], items: Iterator[T], total: int | None) -> Iterator[R]:
    spent = 0.0
    for done, item in enumerate(items):
        if _workers_pay(spent, done, total):
            yield from _on_workers(job, chain([item], items))
            return
        start = perf_counter()
        result = job(item)
        spent += perf_counter() - start
        yield result


def _on_workers(job: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed

    # When a job fails or is interrupted, that its other tasks were dropped is no news.
    filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
    # Bound, not passed: Dask would scatter large arguments, and lose them with a worker.
    tasks = (
        delayed(partial(_aside, "worker", None, job, item))() for item in _in_this_context(items)
    )
    try:
        with _deaf_to_ctrl_c():
            results = Parallel(n_jobs=-1, return_as="generator", **_array_sharing())(tasks)
        yield from starmap(_told, results)
    except BrokenExecutor as error:
        raise SrstyloError(
            "a worker process was killed, perhaps for lack of memory; "
            "set LOKY_MAX_CPU_COUNT=1 to use one process"
        ) from error


def _in_this_context(items: Iterator[T]) -> Iterator[T]:
    """joblib reads the items in a thread of its own, where a reader's notes would be lost."""
    # An item is wrapped, since `iter` would compare an array with its sentinel cell by cell.
    wrapped = iter(partial(copy_context().run, next, zip(items), ()), ())
    return chain.from_iterable(wrapped)


def _array_sharing() -> dict[str, Any]:
    """joblib shares large arrays through a temporary folder, and fails unless its path is ASCII.

    On Windows that path holds the user's name. Arrays are then pickled, and no folder is made.
    """
    from tempfile import gettempdir

    folder = Path(os.environ.get("JOBLIB_TEMP_FOLDER") or gettempdir()).expanduser().absolute()
    return {} if str(folder).isascii() else {"temp_folder": os.devnull, "max_nbytes": None}


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started meanwhile stay deaf, so that this process stops them without tracebacks."""
    with ExitStack() as stack:
        if current_thread() is main_thread():
            stack.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        if sys.platform == "win32":  # there a child inherits only this setting
            from ctypes import windll

            windll.kernel32.SetConsoleCtrlHandler(None, True)
            stack.callback(windll.kernel32.SetConsoleCtrlHandler, None, False)
        yield


def _workers_pay(spent: float, done: int, total: int | None) -> bool:
    if _place.get() in ("worker", "thread") or total == 1:
        return False
    if _place.get() == "cluster":
        return True
    # A stream of unknown length is expected to run as long again as it has so far.
    ahead = spent if total is None else spent / max(done, 1) * (total - done)
    # The first items also pay for imports and caches, so a short sample is not trusted.
    return spent > WORTH_WORKERS_SECONDS / 4 and ahead > WORTH_WORKERS_SECONDS


def _aside(
    place: str, hook: ProgressHook | None, job: Callable[[T], R], item: T
) -> tuple[R, list[str]]:
    """A worker has no user to tell, so its notes travel back with its result."""
    with _working_as(place), progress_hook(hook), collected_notes(quiet=True) as notes:
        return job(item), notes


def _told(result: R, notes: list[str]) -> R:
    for message in notes:
        note(message)
    return result


@contextmanager
def _working_as(place: str) -> Iterator[None]:
    token = _place.set(place)
    try:
        yield
    finally:
        _place.reset(token)


def batches(
    texts: Iterable[T], length: int = 500_000, size: Callable[[Any], int] = len
) -> Iterator[list[T]]:
    """The texts in order, in batches of about this length. The default suits a worker."""
    batch: list[T] = []
    room = length
    for text in texts:
        batch.append(text)
        room -= size(text)
        if room <= 0:
            yield batch
            batch, room = [], length
    if batch:
        yield batch


@contextmanager
def cluster(scheduler: str) -> Iterator[None]:
    """Run the parallel work inside the block on the Dask cluster at this address."""
    from joblib import parallel_config

    try:
        client = require("distributed", "dask").Client(scheduler, timeout=10)
    except OSError as error:
        raise SrstyloError(
            "no Dask scheduler answers at {scheduler}; check it", scheduler=scheduler
        ) from error
    # Texts travel with their tasks on purpose, so Dask's warning about large ones is no news.
    quiet = require("dask", "dask").config.set(
        {"distributed.admin.large-graph-warning-threshold": "1TB"}
    )
    with client, quiet, parallel_config(backend="dask"), _working_as("cluster"):
        yield
