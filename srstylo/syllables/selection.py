"""The strategies that an option names: one, several, or a range of a parameter's values."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from srstylo.errors import SrstyloError, option
from srstylo.syllables.strategy import Strategy, StrategyLike, syllabifiers
from srstylo.syllables.words import get_strategy

Strategies = StrategyLike | Iterable[StrategyLike]

LEARNT = "learnt"

_RANGE = re.compile(r"(:[\w-]+=)(\d{1,2})[-–](\d{1,2})(?=:|$)")
_LABEL = re.compile(r"^[^=:/\\]+(?==)")


def strategies_from(given: Strategies | None) -> list[Strategy]:
    """A strategy for each one given, with names that differ. None means all that are installed."""
    if given is None:
        given = [name for name in syllabifiers.working() if name != LEARNT]
    if not (sources := dict.fromkeys(one for it in as_sources(given) for one in _expanded(it))):
        raise SrstyloError(
            "{option} is an empty list; give it at least one value", option=option("strategy")
        )
    strategies, uses = [], Counter[str]()
    for one in map(get_strategy, sources):
        uses[one.name] += 1
        again = uses[one.name] > 1
        strategies.append(Strategy(one, f"{one.name} ({uses[one.name]})") if again else one)
    return strategies


def as_sources(given: Strategies) -> list[StrategyLike]:
    is_one = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)  # type: ignore[arg-type, list-item]


def _expanded(source: StrategyLike) -> Iterator[StrategyLike]:
    """`sonority:distance=1-3` is three strategies. A label gets the number after it."""
    if not (isinstance(source, str) and (found := _RANGE.search(source))):
        yield source
        return
    first, last = sorted([int(found[2]), int(found[3])])
    for value in range(first, last + 1):
        one = f"{source[: found.start()]}{found[1]}{value}{source[found.end() :]}"
        yield from _expanded(_LABEL.sub(rf"\g<0> {value}", one))
