"""Writing outputs whole or not at all, and never over an input."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from srstylo.errors import SrstyloError

PathLike = str | os.PathLike[str]
T = TypeVar("T")

MODEL_HEADER = "srstylo-model.json"
# Where a ZIP file spells the name of its first member.
_FIRST_NAME = slice(30, 30 + len(MODEL_HEADER))
# Only Windows lets a program hold a file. Virus scanners and sync clients soon let go.
_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 1.0) if os.name == "nt" else ()
# Windows takes these for devices, and what follows a colon for a hidden part of a file.
_NOT_FOR_WINDOWS = re.compile(r'(?i)[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)')


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse an output that cannot be written, or that would replace something being read."""
    if _is_discarded(path):
        return
    if os.name == "nt" and not windows_allows(path):
        raise SrstyloError("{path}: Windows does not allow this name; choose another", path=path)
    if not Path(path).resolve().parent.is_dir():
        raise SrstyloError(
            "{path}: there is no folder {parent}; make it first",
            path=path,
            parent=Path(path).parent,
        )
    if Path(path).exists():
        _check_replaceable(path, inputs)


def _check_replaceable(path: PathLike, inputs: Iterable[PathLike]) -> None:
    target = Path(path).resolve()
    if not (target.is_file() or target.is_dir()):
        raise SrstyloError("{path}: this is a device or a pipe; name a file", path=path)
    if target.is_dir() and any(target.iterdir()):
        raise SrstyloError(
            "{path}: this is a folder with files in it; choose a new name", path=path
        )
    for source in _with_links(map(Path, map(os.path.expanduser, inputs))):
        if any(map(source.samefile, [target, *target.parents])):
            raise SrstyloError(
                "{path}: this would overwrite an input; choose another name", path=path
            )
    # Replacing a file needs no right to write to it, so the system would not object.
    if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise SrstyloError("{path}: this file is read-only; choose another name", path=path)
    if os.name == "nt" and target.is_file():  # one that is open in Word fails now, before the work
        os.close(patiently(lambda: os.open(path, os.O_WRONLY)))


def windows_allows(path: PathLike) -> bool:
    """Whether Windows would make an ordinary file of this name."""
    return not _NOT_FOR_WINDOWS.search(PureWindowsPath(path).name)


def _is_discarded(path: PathLike) -> bool:
    """Whether it is NUL on Windows, or /dev/null elsewhere."""
    return os.path.normcase(path) == os.devnull


def patiently(action: Callable[[], T]) -> T:
    """Do something to a file, and wait up to two seconds if another program holds it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _with_links(inputs: Iterable[Path]) -> Iterator[Path]:
    """The inputs that exist, and all the folders and links in them, each where it really is."""
    waiting, seen = list(inputs), set[Path]()
    while waiting:
        path = Path(os.path.realpath(waiting.pop()))
        if path not in seen and os.path.exists(path):  # noqa: PTH110 (Path raises on a long name)
            seen.add(path)
            yield path
            with suppress(OSError), os.scandir(path) as entries:
                waiting += [Path(it.path) for it in entries if it.is_symlink() or it.is_dir()]


@contextmanager
def whole_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Give a draft path for a file or a folder, which becomes `path` if the block succeeds."""
    check_output(path, inputs)
    if _is_discarded(path):
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder, "output")
        return
    target = Path(path).resolve()
    # Not a temporary directory: on Windows, files made in one stay private when moved out.
    drafts = target.with_name(f".srstylo-{os.urandom(4).hex()}")
    try:
        drafts.mkdir()
        yield (draft := drafts / target.name)
        if target.is_dir():
            patiently(target.rmdir)
        elif target.is_file() and draft.is_file():
            shutil.copymode(target, draft)
        patiently(lambda: draft.replace(target))
    except OSError as error:
        if not error.filename or drafts.name in str(error.filename):
            error.filename = os.fspath(path)
        raise
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def is_model(path: PathLike) -> bool:
    """Whether the file is meant as a model, even if it is damaged."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises on a name that is too long)
        return False
    with Path(path).open("rb") as file:
        first_name = file.read(_FIRST_NAME.stop)[_FIRST_NAME]
    return first_name == MODEL_HEADER.encode() or Path(path).suffix == ".srstylo"
