"""What the folds of an evaluation share: work on one text that no other text has a part in."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import Any, TypeVar

from srstylo.spool import Spool, SpooledMap

R = TypeVar("R")


class Memo:
    """Results by function, text and other arguments. Those of a large corpus wait on disk."""

    def __init__(self, is_large: bool = False) -> None:
        self.is_large = is_large
        self._results = SpooledMap[Hashable, Any](Spool(room=0 if is_large else inf))

    def result(self, function: Callable[..., R], text: str, *others: Hashable) -> R:
        # The texts themselves would fill the memory.
        if (key := (function, hash(text), len(text), *others)) in self._results:
            result: R = self._results[key]
        else:
            result = self._results[key] = function(text, *others)
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker starts afresh, since another process gives a text another hash."""
        return Memo, (self.is_large,)


_memo = ContextVar[Memo | None]("memo", default=None)


@contextmanager
def memoising(memo: Memo) -> Iterator[None]:
    """Inside the block `memoised` keeps its results here."""
    token = _memo.set(memo)
    try:
        yield
    finally:
        _memo.reset(token)


def memoised(function: Callable[..., R], text: str, *others: Hashable) -> R:
    """`function(text, *others)`, which must depend on nothing else and is not to be changed."""
    memo = _memo.get()
    return memo.result(function, text, *others) if memo else function(text, *others)
