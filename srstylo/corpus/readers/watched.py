"""Reading a file under the watchdog's limits on time and memory."""

import io
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, TypeVar

from srstylo.corpus import limits
from srstylo.corpus.readers.sources import DiskSource, ReadContext, Source
from srstylo.corpus.watchdog import within_limits

R = TypeVar("R")


def read_watched(read: Callable[[Source], R], file: Source) -> R:
    """`read(file)`, with what it leaves out noted as if it had run in this process."""
    copy = _Copy(file)
    with copy.open() as stream:
        is_packed = stream.read(4) in (b"PK\3\4", b"%PDF")
    weight = file.size() * (limits.PACKING if is_packed else 1)
    result, reading = within_limits(partial(_read, read, copy), file.name, weight)
    file.reading.absorb(reading)
    return result


def _read(read: Callable[[Source], R], file: Source) -> tuple[R, ReadContext]:
    return read(file), file.reading


class _Copy(Source):
    """A file that another process can open: by its whole path, or else by its bytes."""

    is_folder = False

    def __init__(self, file: Source) -> None:
        super().__init__(file.name, file.id, file.label, file.reading.blank())
        self.archives, self.depth, self._size = file.archives, file.depth, file.size()
        is_on_disk = isinstance(file, DiskSource) and os.path.isfile(file.name)  # noqa: PTH113
        self._content = os.path.realpath(file.name) if is_on_disk else file.read_bytes()

    def open(self) -> IO[bytes]:
        if isinstance(self._content, bytes):
            return io.BytesIO(self._content)
        return open(self._content, "rb")  # noqa: PTH123

    def size(self) -> int:
        return self._size

    def _entries(self) -> Iterable[Source]:
        return []
