"""How the library speaks to its user: an error stops the job, a note does not."""

import errno
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from srstylo.messages import listed as listed
from srstylo.messages import option as option
from srstylo.messages import tr

T = TypeVar("T")

_CAUSES: dict[int | None, str] = {
    errno.EACCES: tr("Permission denied"),
    errno.EISDIR: tr("Is a directory"),
    errno.ENOENT: tr("No such file or directory"),
    errno.ENOSPC: tr("No space left on device"),
}

# The lists that are collecting notes, and whether a note is also a warning.
_listeners = ContextVar[tuple[tuple[list[str], ...], bool]]("listeners", default=((), True))


class SrstyloError(ValueError):
    """A mistake the user can mend. Its message is one line: the file, the cause and the cure.

    It takes a template and its arguments, as `tr` does, or a finished message.
    """

    def __init__(self, message: str, /, **arguments: Any) -> None:
        super().__init__(tr(message, **arguments))


class CorpusError(SrstyloError):
    """A corpus that cannot do the job, found by code that does not know its file."""


class SrstyloNote(UserWarning):
    """Something the user should know about a job that goes on."""


def note(message: str, /, **arguments: Any) -> None:
    """Tell the user at once, and leave the note with the result of the job that is running."""
    message = tr(message, **arguments)
    carry_notes([message])
    if _listeners.get()[1]:
        warnings.warn(message, SrstyloNote, stacklevel=3)


def carry_notes(messages: Sequence[str]) -> None:
    """Leave with the running job's result some notes of which the user has been told already."""
    for notes in _listeners.get()[0]:
        notes.extend(messages)


@contextmanager
def collected_notes(*, quiet: bool = False) -> Iterator[list[str]]:
    """Gather the notes of a block. If `quiet`, they reach neither the user nor any outer block."""
    outer, aloud = ((), False) if quiet else _listeners.get()
    notes: list[str] = []
    token = _listeners.set(((*outer, notes), aloud))
    try:
        yield notes
    finally:
        _listeners.reset(token)


def system_cause(error: OSError) -> str:
    """What the system says. Its commonest complaints are messages, and so have Serbian."""
    return _CAUSES.get(error.errno) or error.strerror or str(error)


def system_error(error: OSError, otherwise: str) -> str:
    """The file, or `otherwise` if the error names none, and what the system says of it."""
    return tr("{path}: {cause}", path=error.filename or otherwise, cause=system_cause(error))


def several(items: Iterable[T]) -> list[T]:
    """The items as a list, refusing what would be taken apart by letter or by column."""
    if isinstance(items, str):
        raise SrstyloError("expected a list, but got one string; put it in square brackets")
    if getattr(items, "ndim", 1) != 1:
        raise SrstyloError("expected a list or one column, but got a table; pick the column")
    return list(items)


def printable(text: str) -> str:
    """One line in which nothing from a user's file can steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


@contextmanager
def about(*paths: object) -> Iterator[None]:
    """Put the names of these files in front of a CorpusError."""
    try:
        yield
    except CorpusError as error:
        names = listed([str(path) for path in paths if path])
        raise SrstyloError("{names}: {error}", names=names, error=error) from error


def require(module: str, extra: str) -> ModuleType:
    """Import a library that only one of the extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise SrstyloError(
            "this needs {name}, from the '{extra}' extra: run pip install \".[{extra}]\" in the "
            "srstylo folder",
            name=error.name,
            extra=extra,
        ) from error
