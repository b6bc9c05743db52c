"""Telling that a text is of another genre or period than the background or the known texts.

Against such a background, any two texts of one kind look like one author's, and one author's texts
of two kinds look like two people's. The sign is that the commonest words and endings differ much
more than they usually do among the background's writers.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.features.style.tokens import bare_text
from srstylo.syllables.cache import BoundedCache

_NAME = re.compile(r"(?<=[a-zčćšžđ,] )[A-ZČĆŠŽĐ]\w+")
# For endings of each length, how many count. Rarer ones tell of the subject. The last are words.
_COMMONEST = {1: 40, 2: 150, 3: 400, 30: 150}
_COLUMNS, _BUCKETS = sum(_COMMONEST.values()), 1 << 16
_RUN, _FEWEST_RUNS = 120, 3  # tokens, and runs of so many
_PIECE, _MOST_PIECES = 2500, 10
_FEWEST_WRITERS, _MOST_WRITERS = 3, 200
# A writer is this much nearer to the centre than one of their texts is.
_WRITER_PER_TEXT = 0.7
# The nearest writers stand for the known texts' genre, in a background that has several.
_NEIGHBOURS = 0.25

# The remoteness at which the ratio's bound starts to fall, and at which it reaches each of
# `_BOUNDS`. One text strays further than an author's several.
KNOWN_LIMITS, TEXT_LIMITS = (1.5, 2.0, 3.2), (2.4, 4.0, 5.0)
_BOUNDS = (7, 4)
# Over this range of remoteness, an unusually large lead comes under suspicion.
_SUSPICION, _EXCESS_MARGIN = (0.5, 1), 2
# A text so many times as far from the known texts as their neighbours are may be of another genre.
_GENRE_GAP = 2


def _hashed_endings(length: int, first: int) -> BoundedCache[str, int]:
    return BoundedCache(lambda token: first + crc32(token[-length:].encode()) % _BUCKETS)


_ENDINGS = [_hashed_endings(length, at * _BUCKETS) for at, length in enumerate(_COMMONEST)]


class Profile(NamedTuple):
    """The mean of the roots of a text's counts in each run, and that mean's variance by chance."""

    mean: Floats
    noise: Floats

    def squares(self, other: "Profile") -> Floats:
        """The squared differences, without the part due to chance."""
        return (self.mean - other.mean) ** 2 - self.noise - other.noise


class Endings(NamedTuple):
    """The background's writers by their endings, weighted so that a middling one is 1 away."""

    columns: Ints
    weights: Floats
    centre: Profile
    writers: Profile

    @classmethod
    def learn(cls, writers: Iterable[str], nameless: float) -> Self | None:
        """From each writer's normalised text. A `nameless` share of them are single texts."""
        longest = sorted(writers, key=lambda text: (-len(text), text[:200]))[:_MOST_WRITERS]
        samples = [runs for runs in map(_runs, longest) if len(runs) >= _FEWEST_RUNS]
        if (count := len(samples)) < _FEWEST_WRITERS:
            return None
        columns = _commonest(samples)
        profiles = [_profile(runs, columns) for runs in samples]
        means, noises = map(np.array, zip(*profiles, strict=True))
        centre = Profile(means.mean(axis=0), noises.mean(axis=0) / count)
        # Each writer is measured from the centre of the others, as a stranger would be.
        squares = ((means - centre.mean) * count / (count - 1)) ** 2
        lengths = np.arange(len(_COMMONEST)).repeat([*_COMMONEST.values()])
        spreads = np.bincount(lengths, np.maximum(squares.mean(axis=0), 1e-9))
        weights = 1 / spreads[lengths]  # every length of ending counts the same
        usual = np.median((squares - noises - centre.noise) @ weights)
        usual *= 1 - nameless * (1 - _WRITER_PER_TEXT)
        return cls(columns, weights / usual, centre, Profile(means, noises)) if usual > 0 else None

    def profile(self, text: str) -> Profile | None:
        """That of a normalised text. A short text has none."""
        runs = _runs(text)
        return _profile(runs, self.columns) if len(runs) >= _FEWEST_RUNS else None

    def remoteness(self, text: Profile | None) -> float | None:
        """The distance from the background, where a middling writer's is 1."""
        return None if text is None else max(float(text.squares(self.centre) @ self.weights), 0)

    def are_apart(self, known: Profile, text: Profile) -> bool:
        """Whether the text is further from the known ones than a change of writer would put it."""
        neighbours = np.quantile(known.squares(self.writers) @ self.weights, _NEIGHBOURS)
        return bool(known.squares(text) @ self.weights > _GENRE_GAP * neighbours)


def lowered_bound(bound: float, remoteness: float, limits: tuple[float, ...]) -> float:
    return float(
        np.exp(np.interp(remoteness, limits, np.log(np.minimum([bound, *_BOUNDS], bound))))
    )


def genre_share(remoteness: float) -> float:
    """How much of what sets an author apart may be a genre, which any rival would share."""
    return 1 - 1 / max(remoteness, 1)


def suspect_lead(remoteness: float, authors_lead: float) -> float:
    """What a rival of the author's genre might score, in leads, if the background lacks it.

    Where the background's writers differ much, another genre is hardly more remote than they are.
    But it adds its own lead to the author's, who then stands out more than any of them would.
    """
    suspicion = float(np.interp(remoteness, _SUSPICION, (0, 1)))
    return suspicion * _EXCESS_MARGIN * max(authors_lead - 1, 0)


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


def _profile(runs: Ints, columns: Ints) -> Profile:
    roots = np.sqrt([np.bincount(run, minlength=_COLUMNS + 1)[:-1] for run in columns[runs]])
    return Profile(roots.mean(axis=0), roots.var(axis=0, ddof=1) / len(runs))
