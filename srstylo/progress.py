"""The one hook through which a front end follows a long job, and cancels it."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

# Takes a step's items, its label, and their number if it is known. Gives the same items back.
ProgressHook = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


def progress_bar(items: Iterable[T], label: str, total: int | None) -> Iterable[T]:
    """The default hook: a bar on standard error, if a person is watching and the step is long."""
    if not ("ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())):
        return items
    from tqdm import tqdm

    bar = "{l_bar}{bar}| {elapsed} < {remaining}" if total else "{desc}: {n:,}, {elapsed}"
    return tqdm(items, label, total, leave=False, delay=0.5, bar_format=bar)


_hook: ContextVar[ProgressHook | None] = ContextVar("hook", default=progress_bar)


@contextmanager
def progress_hook(hook: ProgressHook | None) -> Iterator[None]:
    """Pass every long step inside the block through `hook(items, label, total)`.

    Args:
        hook: Yields the items, as `tqdm` does, and cancels the job by raising an exception.
            None shows no progress.
    """
    token = _hook.set(hook)
    try:
        yield
    finally:
        _hook.reset(token)


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """The items of a long step, by way of the hook."""
    hook = _hook.get()
    return hook(items, label, len(items) if isinstance(items, Sized) else total) if hook else items
