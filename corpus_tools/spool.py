"""Articles wait on disk until all have been seen, so that memory does not follow their text."""

import os
import pickle
from typing import IO, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Spool(Generic[K, V]):
    """Values by key, in a file of our own."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets: dict[K, int] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._offsets

    def __setitem__(self, key: K, value: V) -> None:
        self._offsets[key] = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file)

    def __getitem__(self, key: K) -> V:
        self._file.seek(self._offsets[key])
        return pickle.load(self._file)
