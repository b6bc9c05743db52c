"""Writing outputs whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from srstylo.errors import SrstyloError

PathLike = str | os.PathLike[str]

MODEL_HEADER = "srstylo-model.json"
# Where a ZIP file spells the name of its first member.
_FIRST_NAME = slice(30, 30 + len(MODEL_HEADER))


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse an output that cannot be written, or that would replace something being read."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise SrstyloError(
            "{path}: there is no folder {parent}; make it first",
            path=path,
            parent=Path(path).parent,
        )
    if not Path(path).exists():
        return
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
    target = Path(path).resolve()
    # Not a temporary directory: on Windows, files made in one stay private when moved out.
    drafts = target.with_name(f".srstylo-{os.urandom(4).hex()}")
    try:
        drafts.mkdir()
        yield (draft := drafts / target.name)
        if target.is_dir():
            target.rmdir()
        elif target.is_file() and draft.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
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
