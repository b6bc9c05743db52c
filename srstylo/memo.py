"""What the folds of an evaluation share: work on one text that no other text has a part in."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

R = TypeVar("R")

# Results by function and arguments. It can be pickled, and so travels to workers with their job.
Memo = dict[tuple[Hashable, ...], Any]

_memo = ContextVar[Memo | None]("memo", default=None)


@contextmanager
def memoising(memo: Memo | None) -> Iterator[None]:
    """Inside the block `memoised` keeps its results here, or with None keeps nothing."""
    token = _memo.set(memo)
    try:
        yield
    finally:
        _memo.reset(token)


def memoised(function: Callable[..., R], *arguments: Hashable) -> R:
    """`function(*arguments)`, which must depend on nothing else and is not to be changed."""
    if (memo := _memo.get()) is None:
        return function(*arguments)
    if (result := memo.get(key := (function, *arguments))) is None:
        result = memo[key] = function(*arguments)
    return result
