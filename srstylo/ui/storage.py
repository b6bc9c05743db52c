"""Plain files under names that every system allows, and that another program may be holding.

Windows refuses to replace, rename or delete a file while a sync client, a virus scanner or Word
has it open. So nothing here counts on being allowed to.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from srstylo.files import patiently
from srstylo.messages import restored

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
# Windows limits the letters of a whole path, and other systems the bytes of a name.
_NAME_LETTERS, _NAME_BYTES = 100, 200
_DISCARDED = ".discarded-"

# Windows cannot replace a file while another thread reads it.
_records = Lock()


def file_name(name: str) -> str:
    """One part of a path, as near to `name` as Windows allows. It never leads to another folder."""
    stem, ending = os.path.splitext(  # noqa: PTH122 (the name is not yet fit for a Path)
        _FORBIDDEN.sub("_", unicodedata.normalize("NFC", name)).strip().rstrip(". ")
    )
    name = stem[:_NAME_LETTERS].encode()[:_NAME_BYTES].decode(errors="ignore") + ending[:12]
    return f"_{name}" if not name or _DEVICE.match(name) else name


def free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself, or the first free one of `name (2)`, `name (3)` and so on."""
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if not is_taken(candidate))


def digest(path: Path) -> str:
    """What tells a file by its content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def digests(folder: Path) -> set[str]:
    return {digest(path) for path in folder.rglob("*") if path.is_file()}


def snapshot(source: Path, target: Path) -> Path:
    """Keep a file or a folder that is srstylo's own, and so is never edited in place.

    A hard link then does as well as a copy, and takes no room.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        for child in source.iterdir():
            snapshot(child, target / child.name)
    elif not target.exists():
        try:
            target.hardlink_to(source)
        except OSError:  # as on a memory stick
            shutil.copyfile(source, target)
    return target


def discard(folder: Path) -> None:
    """Delete a folder whole or not at all. It cannot be renamed while a file in it is held."""
    aside = folder.with_name(_DISCARDED + secrets.token_hex(4))
    patiently(lambda: folder.rename(aside))
    clear_discarded(folder.parent)


def clear_discarded(parent: Path) -> None:
    for folder in parent.glob(f"{_DISCARDED}*"):
        shutil.rmtree(folder, ignore_errors=True)


def read_record(path: Path) -> dict[str, Any]:
    """What `write_record` last saved, or nothing if the file is gone or damaged.

    A file that is held is an error, and not nothing: the next save would otherwise erase it.
    """
    with _records:
        for version in [*reversed(_waiting(path).values()), path]:
            with suppress(FileNotFoundError, NotADirectoryError, ValueError):
                record = json.loads(patiently(version.read_bytes), object_hook=restored)
                if isinstance(record, dict):
                    return record
    return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Save JSON whole. If the file is held, the record waits beside it as `NAME.1.new`."""
    text = json.dumps(record, ensure_ascii=False, indent=2)
    with _records:
        older = _waiting(path)
        new = path.with_name(f"{path.name}.{max(older, default=0) + 1}.new")
        with new.open("w", encoding="utf-8", errors="replace") as file:
            file.write(f"{text}\n")
            file.flush()
            os.fsync(file.fileno())
        with suppress(PermissionError):
            for version in older.values():  # first, or one of them would pass for the latest
                version.unlink()
            new.replace(path)


def _waiting(path: Path) -> dict[int, Path]:
    """The versions of a record that have not taken its place, the latest last."""
    found = {it.suffixes[-2][1:]: it for it in path.parent.glob(f"{path.name}.*.new")}
    return dict(sorted((int(number), it) for number, it in found.items() if number.isdecimal()))
