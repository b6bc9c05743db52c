"""Plain files under names that every system allows."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from srstylo.files import whole_output
from srstylo.messages import restored

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
# Windows limits the letters of a whole path, and other systems the bytes of a name.
_NAME_LETTERS, _NAME_BYTES = 100, 200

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
    """The name itself, or the first free one of `name 2`, `name 3` and so on."""
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if not is_taken(candidate))


def snapshot(source: Path, target: Path) -> Path:
    """Keep a file or a folder as it is now.

    A hard link takes no room, and is enough since srstylo replaces files and never edits them.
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


def read_record(path: Path) -> dict[str, Any]:
    """What `write_record` saved, or nothing if the file is gone or damaged."""
    with _records, suppress(OSError, ValueError):
        if isinstance(record := json.loads(path.read_bytes(), object_hook=restored), dict):
            return record
    return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    with _records, whole_output(path) as draft:
        text = json.dumps(record, ensure_ascii=False, indent=2)
        draft.write_text(f"{text}\n", "utf-8", errors="replace")
