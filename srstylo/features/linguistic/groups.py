"""Feature groups: the plug-ins that turn a slice of text into named numbers.

The simplest plug-in is a function from a `Slice` to a dictionary of numbers. One that reads
`Slice.parse`, or picks its features from the training texts, is a `FeatureGroup`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srstylo.errors import SrstyloError
from srstylo.features.linguistic.parses import Parse
from srstylo.plugins import Registry
from srstylo.text.words import words

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Slice:
    """Normalised `text`, found at `start` in the `whole` that it was cut from."""

    text: str
    language: str
    whole: str
    start: int
    annotation: Parse | None = None
    tokeniser: Callable[[str], list[str]] = words

    @cached_property
    def words(self) -> list[str]:
        return self.tokeniser(self.text)

    @property
    def parse(self) -> Parse:
        if self.annotation is None:
            raise SrstyloError("a group that reads the parse must be FeatureGroup(syntactic=True)")
        return self.annotation


def every_name(readings: Sequence[Mapping[str, float]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(readings)))


def look_up(readings: Sequence[Mapping[str, float]], names: Sequence[str]) -> Matrix:
    table = np.zeros((len(readings), len(names)))
    for row, reading in zip(table, readings, strict=True):
        row[:] = [reading.get(name, 0.0) for name in names]
    return table


class FeatureGroup(NamedTuple):
    """`read` looks at one slice, `choose` names the features from the readings of the training
    slices, and `tabulate` gives a row of those features for each reading."""

    read: Callable[[Slice], Any]
    choose: Callable[[Sequence[Any]], list[str]] = every_name
    tabulate: Callable[[Sequence[Any], Sequence[str]], Matrix] = look_up
    syntactic: bool = False


_PAPERS = {
    "trigrams": "srstylo.features.linguistic.ruseti_groups:trigrams",
    "pos": "srstylo.features.linguistic.ruseti_groups:pos",
    "suffixes": "srstylo.features.linguistic.ruseti_groups:suffixes",
    "word-lengths": "srstylo.features.linguistic.ruseti_groups:word_lengths",
    "syntax": "srstylo.features.linguistic.ruseti_groups:syntax",
    "speech": "srstylo.features.linguistic.ruseti_groups:speech",
}
PAPER_GROUPS = tuple(_PAPERS)

feature_groups: Registry[FeatureGroup | Callable[[Slice], Mapping[str, float]]] = Registry(
    "feature_group", _PAPERS
)
