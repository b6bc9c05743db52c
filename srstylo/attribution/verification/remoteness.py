"""Telling that a background is of another genre or period than a text.

Against such a background, any two texts of one kind look like one author's. The sign is that a
text's word endings are much further from the background's than its writers' usually are.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from scipy import sparse

from srstylo.attribution.verdicts import Floats
from srstylo.features.style.tokens import bare_text
from srstylo.syllables.cache import BoundedCache

_NAME = re.compile(r"(?<=[a-zčćšžđ,] )[A-ZČĆŠŽĐ]\w+")
_ENDING, _BUCKETS = 3, 1 << 14
_RUN, _FEWEST_RUNS = 120, 3  # tokens, and runs of so many
_PIECE, _MOST_PIECES = 2500, 10
_FEWEST_WRITERS, _MOST_WRITERS = 3, 200
# A writer is this much nearer to the centre than one of their texts is.
_WRITER_PER_TEXT = 0.7

# The remoteness at which the ratio's bound starts to fall, and at which it reaches each of
# `_BOUNDS`. One text strays further than an author's several.
KNOWN_LIMITS, TEXT_LIMITS = (1.5, 2.4, 3.2), (2.4, 4.0, 5.0)
_BOUNDS = (5, 1.5)
_GENRE_MARGIN = 1.5

_endings: BoundedCache[str, int] = BoundedCache(
    lambda token: crc32(token[-_ENDING:].encode()) % _BUCKETS
)


class _Profile(NamedTuple):
    """The mean of a text's runs. `square` is its squared length without the part due to chance."""

    mean: Floats
    square: float


class Centre(NamedTuple):
    """The mean of the background's writers, and the squared distance of a middling one from it."""

    profile: _Profile
    usual: float

    @classmethod
    def learn(cls, writers: Iterable[str], nameless: float) -> Self | None:
        """From each writer's normalised text. A `nameless` share of them are single texts."""
        longest = sorted(writers, key=lambda text: (-len(text), text[:200]))[:_MOST_WRITERS]
        profiles = [*filter(None, map(_profile, longest))]
        if (count := len(profiles)) < _FEWEST_WRITERS:
            return None
        means, squares = map(np.array, zip(*profiles, strict=True))
        products = means @ means.T
        with_others = (products.sum(axis=1) - products.diagonal()) / (count - 1)
        usual = float(np.median(squares - 2 * with_others + with_others.mean()))
        usual *= 1 - nameless * (1 - _WRITER_PER_TEXT)
        return cls(_Profile(means.mean(axis=0), with_others.mean()), usual) if usual > 0 else None

    def remoteness(self, text: str) -> float | None:
        """A normalised text's distance, where a middling writer's is 1. A short text has none."""
        if not (own := _profile(text)):
            return None
        distance = own.square - 2 * own.mean @ self.profile.mean + self.profile.square
        return max(float(distance / self.usual), 0)


def lowered_bound(bound: float, remoteness: float, limits: tuple[float, ...]) -> float:
    return float(
        np.exp(np.interp(remoteness, limits, np.log(np.minimum([bound, *_BOUNDS], bound))))
    )


def genre_share(remoteness: float) -> float:
    """How much of what sets an author apart may be a genre, which any rival would share."""
    return _GENRE_MARGIN * (1 - 1 / max(remoteness, 1))


def _profile(text: str) -> _Profile | None:
    step = max(len(text) // _MOST_PIECES, _PIECE)
    sample = "".join(text[start : start + _PIECE] for start in range(0, len(text), step))
    tokens = bare_text(_NAME.sub("Xx", sample)).split()
    if (runs := len(tokens) // _RUN) < _FEWEST_RUNS:
        return None
    endings = np.fromiter(map(_endings.__getitem__, tokens), np.intp, runs * _RUN)
    places = np.arange(runs).repeat(_RUN), endings
    total = sparse.csr_array((np.ones(len(endings)), places), (runs, _BUCKETS)).sqrt().sum(axis=0)
    # A run's roots of counts have a squared length of exactly `_RUN`.
    return _Profile(total / runs, (total @ total - runs * _RUN) / (runs * (runs - 1)))
