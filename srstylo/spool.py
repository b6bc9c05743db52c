"""Lists and maps whose items need not all be in memory."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, Any, Generic, TypeVar, overload
from weakref import finalize

K = TypeVar("K")
T = TypeVar("T")


class _Offset(int):
    """Where an item lies in the file."""


def _one(_: object) -> int:
    return 1


class Spool(Sequence[T]):
    """Items stay in memory until their sizes fill the `room`. Threads may share it.

    The others go to a temporary file, or to the `file` that is given.
    """

    def __init__(
        self,
        items: Iterable[T] = (),
        room: float = 0,
        size: Callable[[T], int] = _one,
        file: IO[bytes] | None = None,
    ) -> None:
        if file:
            self._file = file
        self._entries: list[T | _Offset] = []
        self._room, self._size, self._used, self._lock = room, size, 0, Lock()
        for item in items:
            self.append(item)

    def append(self, item: T) -> int:
        """Add an item, and return its place."""
        with self._lock:
            self._used += self._size(item)
            if self._used <= self._room:
                self._entries.append(item)
            else:
                self._entries.append(_Offset(self._file.seek(0, os.SEEK_END)))
                pickle.dump(item, self._file)
            return len(self._entries) - 1

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...
    def __getitem__(self, place: int | slice) -> Any:
        if isinstance(place, slice):
            return Lazy(self.__getitem__, range(len(self))[place])
        if not isinstance(entry := self._entries[place], _Offset):
            return entry
        with self._lock:
            self._file.seek(entry)
            return pickle.load(self._file)

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, ([*self], self._room, self._size)

    @cached_property
    def _file(self) -> IO[bytes]:
        finalize(self, (file := TemporaryFile()).close)  # noqa: SIM115
        return file


class SpooledMap(Generic[K, T]):
    """Values by key, which wait in a spool."""

    def __init__(self, spool: Spool[T]) -> None:
        self._spool, self._places = spool, dict[K, int]()

    def __contains__(self, key: K) -> bool:
        return key in self._places

    def __setitem__(self, key: K, value: T) -> None:
        self._places[key] = self._spool.append(value)

    def __getitem__(self, key: K) -> T:
        return self._spool[self._places[key]]


class Lazy(Sequence[T]):
    """`map(read, keys)` as a list, of which an item is read whenever it is needed."""

    def __init__(self, read: Callable[[Any], T], keys: Sequence[Any]) -> None:
        self._read, self._keys = read, keys

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[T]:
        return map(self._read, self._keys)

    def __getitem__(self, at: Any) -> Any:
        key = self._keys[at]
        return Lazy(self._read, key) if isinstance(at, slice) else self._read(key)


def joined(first: Sequence[T], second: Sequence[T]) -> Lazy[T]:
    """One list after another."""
    size = len(first)
    return Lazy(lambda at: first[at] if at < size else second[at - size], range(size + len(second)))
