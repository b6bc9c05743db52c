"""How far a writer is from a background, in the commonest words and endings.

Against a background of another genre or period, any two texts of one kind look like one author's.
No single text need give that away, but all of a writer's texts together do.
"""

import re
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.calibration.constants import CONSTANTS
from srstylo.features.style.tokens import bare_text
from srstylo.syllables.cache import BoundedCache

_NAME = re.compile(r"(?<=[a-zčćšžđ,] )[A-ZČĆŠŽĐ]\w+")
# For endings of each length, how many count. Rarer ones tell of the subject. The last are words.
_COMMONEST = {1: 40, 2: 150, 3: 400, 30: 150}
_COLUMNS, _BUCKETS = sum(_COMMONEST.values()), 1 << 16
_RUN, _FEWEST_RUNS = 120, 3  # tokens, and runs of so many
_PIECE, _MOST_PIECES = 2500, 10
_FEWEST_WRITERS, _MOST_WRITERS = 3, 200


def _hashed_endings(length: int, first: int) -> BoundedCache[str, int]:
    return BoundedCache(lambda token: first + crc32(token[-length:].encode()) % _BUCKETS)


_ENDINGS = [_hashed_endings(length, at * _BUCKETS) for at, length in enumerate(_COMMONEST)]


class _Profile(NamedTuple):
    """The mean of the roots of a text's counts in each run, and that mean's variance by chance."""

    mean: Floats
    noise: Floats


class GenreDistance(NamedTuple):
    """The centre of the background's writers, with weights by which a middling one is 1 away."""

    columns: Ints
    weights: Floats
    centre: _Profile

    @classmethod
    def learn(cls, writers: Iterable[str]) -> Self | None:
        """From each writer's normalised text, unless there is too little."""
        longest = sorted(writers, key=lambda text: (-len(text), text[:200]))[:_MOST_WRITERS]
        samples = [runs for runs in map(_runs, longest) if len(runs) >= _FEWEST_RUNS]
        if (count := len(samples)) < _FEWEST_WRITERS:
            return None
        columns = _commonest(samples)
        means, noises = map(
            np.array, zip(*(_profile(one, columns) for one in samples), strict=True)
        )
        centre = _Profile(means.mean(axis=0), noises.mean(axis=0) / count)
        # Each writer is measured from the centre of the others, as a stranger would be.
        squares = ((means - centre.mean) * count / (count - 1)) ** 2
        lengths = np.arange(len(_COMMONEST)).repeat([*_COMMONEST.values()])
        spreads = np.bincount(lengths, np.maximum(squares.mean(axis=0), 1e-9))
        weights = 1 / spreads[lengths]  # every length of ending counts the same
        usual = np.median((squares - noises - centre.noise) @ weights)
        return cls(columns, weights / usual, centre) if usual > 0 else None

    def remoteness(self, text: str) -> float | None:
        """A normalised text's distance, without the part due to chance. A short one has none."""
        if len(runs := _runs(text)) < _FEWEST_RUNS:
            return None
        mean, noise = _profile(runs, self.columns)
        squares = (mean - self.centre.mean) ** 2 - noise - self.centre.noise
        return max(float(squares @ self.weights), 0)


def weakening(remoteness: float, usual: float) -> float:
    """What to divide evidence by: 1 up to the usual remoteness, and soon the remoteness itself."""
    return max(min(remoteness, (remoteness / usual) ** 2), 1)


def for_a_remote_text(log10_ratio: float, text: float | None, author: float | None) -> float:
    """The ratio, given the text's remoteness. The author's has weakened it already."""
    of_text = weakening(text or 0, CONSTANTS.usual_text_remoteness)
    if log10_ratio < 0:  # the author's own text of another genre would score low too
        return log10_ratio / of_text
    # Its writer too may have peers whom the background lacks. But an author's own text is often
    # remote by its very style, so only the root of the excess counts.
    assumed = CONSTANTS.unchecked_remoteness if author is None else author
    return log10_ratio / sqrt(max(of_text / weakening(assumed, CONSTANTS.usual_remoteness), 1))


def _runs(text: str) -> Ints:
    """A row for each run in an even sample of the text, with its endings of every length."""
    step = max(len(text) // _MOST_PIECES, _PIECE)
    sample = "".join(text[start : start + _PIECE] for start in range(0, len(text), step))
    tokens = bare_text(_NAME.sub("Xx", sample)).split()
    count = len(tokens) // _RUN * _RUN
    endings = [np.fromiter(map(one.__getitem__, tokens), np.intp, count) for one in _ENDINGS]
    return np.hstack([one.reshape(-1, _RUN) for one in endings])


def _commonest(samples: list[Ints]) -> Ints:
    """A column for each of the endings that most writers use, and one more for all the rest."""
    users = np.zeros(len(_COMMONEST) * _BUCKETS)
    for runs in samples:
        endings, counts = np.unique(runs, return_counts=True)
        users[endings] += 1 + counts / runs.size  # the counts settle ties
    chosen = [
        at * _BUCKETS + (-row).argsort(kind="stable")[:most]
        for at, (row, most) in enumerate(
            zip(users.reshape(-1, _BUCKETS), _COMMONEST.values(), strict=True)
        )
    ]
    columns = np.full(len(users), _COLUMNS)
    columns[np.concatenate(chosen)] = np.arange(_COLUMNS)
    return columns


def _profile(runs: Ints, columns: Ints) -> _Profile:
    roots = np.sqrt([np.bincount(run, minlength=_COLUMNS + 1)[:-1] for run in columns[runs]])
    return _Profile(roots.mean(axis=0), roots.var(axis=0, ddof=1) / len(runs))
