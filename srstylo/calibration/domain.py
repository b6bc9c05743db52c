"""Whether a text is of the kind that was calibrated.

A piece of text has five measures: how familiar its distinct words are to the corpus, how long
they are, and how many numbers, marks, and marks of speech (? ! …) it has. The corpus's own pieces,
each measured without its writer, show how far these stray within one kind of writing.

Familiarity is judged against words of the same length, and short words weigh most. Another genre
or language brings short words that the corpus lacks, whereas another subject brings long ones.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, filterfalse, repeat
from math import sqrt
from string import ascii_lowercase
from typing import Any, NamedTuple, Self, TypeVar
from zlib import crc32

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.calibration.constants import CONSTANTS
from srstylo.features.style.tokens import ELLIPSIS, NUMBER, bare_text
from srstylo.messages import tr

OTHER_LANGUAGE = tr("another language, a list or gibberish")
REPETITIVE = tr("the same words over and over")
OTHER_KIND = tr("another kind of writing")

# The sample, which bounds the time: characters in a piece, and pieces of a text and of a corpus.
PIECE, TEXT_PIECES, CORPUS_PIECES = 1000, 4, 200
# Longer words count as this long, since a corpus has too few of each such length.
LONGEST = 10
# The standard deviations that a text may stray, summed over the measures.
LIMIT = 7.2
# The share of a piece's variance that is its writer's and its subject's, so stays in a long text.
LASTING = 0.6
# The least standard deviation of each measure within a genre. A few writers may show less.
LEAST_SPREADS = (0.07, 0.33, 0.75, 0.75, 0.75)
# A close language, such as Slovene, lacks at least this share of the usual familiarity. A short
# text, or any text against a small corpus, must also lack so many standard errors.
FOREIGN, CHANCE = 0.25, 2.5
# Prose has hardly any run of four words twice. A text needs this share of new ones.
LEAST_VARIETY = 0.5

# Names and quotations bring letters that the corpus lacks, but into fewer words than this share.
STRANGE_WORDS = 0.1

_A_LINE = 40  # characters: anything shorter without a word is just too short

T = TypeVar("T")


class _Piece(NamedTuple):
    """Its words, the distinct ones with their lengths, and the three measures that are counts."""

    running: list[str]
    words: list[str]
    lengths: Ints
    signs: Floats

    def measures(self, familiarity: Floats, usual: Floats) -> list[float]:
        expected = usual.take(self.lengths)
        lack = 1 - familiarity @ expected / square if (square := expected @ expected) else 0.0
        return [float(lack), self.lengths.sum() / len(self.lengths), *self.signs.tolist()]


@dataclass(frozen=True)
class OutOfDomainCheck:
    """What the texts of a corpus are like. With under two writers it flags only repetition."""

    familiarity: dict[str, float]  # the logarithm of how many pieces have each word
    usual: list[float]  # familiarity, by the length of a word
    centre: list[float]
    spread: list[float]
    word_spread: float  # of the lack of familiarity, were a text one word
    piece_words: float
    writers: int

    @classmethod
    def learn(cls, texts: Sequence[str], writers: Sequence[int]) -> Self:
        """Learn from an even sample of normalised `texts`. `writers` has a number for each."""
        sample = _sample(texts, writers)
        pieces = [*chain(*sample)]
        vocabulary = dict.fromkeys(chain(*(piece.words for piece in pieces)))
        columns = {word: at for at, word in enumerate(vocabulary)}
        rows = [at for at, own in enumerate(sample) for _ in own]
        cells = [
            (row, [columns[word] for word in p.words]) for row, p in zip(rows, pieces, strict=True)
        ]
        counts = np.zeros((len(sample), len(columns)), np.float32)
        for cell in cells:
            counts[cell] += 1
        if np.count_nonzero(counts) == len(columns):  # no two writers share a word
            return cls({}, [], [], [], 0.0, 0.0, len(sample))
        shares = counts.sum(axis=1) / counts.sum()
        without_writer = np.log1p((counts.sum(axis=0) - counts) / (1 - shares[:, None]))
        held_out = [without_writer[cell] for cell in cells]
        familiarity = np.concatenate(held_out)
        lengths = np.concatenate([piece.lengths for piece in pieces])
        of_length = np.maximum(np.bincount(lengths, minlength=LONGEST + 1), 1)
        usual = np.bincount(lengths, familiarity, LONGEST + 1) / of_length
        expected = usual[lengths]
        measures = np.array([*map(_Piece.measures, pieces, held_out, repeat(usual))])
        sizes = [len(piece.words) for piece in pieces]
        centre = np.average(measures, axis=0, weights=sizes)
        spread = np.sqrt(np.average((measures - centre) ** 2, axis=0, weights=sizes))
        spread = np.maximum(spread, LEAST_SPREADS)
        return cls(
            # A new text also meets the corpus less one writer, or it would seem too familiar.
            dict(
                zip(columns, (shares @ without_writer).astype(float).round(3).tolist(), strict=True)
            ),
            usual.tolist(),
            centre.tolist(),
            spread.tolist(),
            float(((familiarity - expected) * expected).std() / (expected**2).mean()),
            float(np.average(sizes, weights=sizes)),
            len(sample),
        )

    def mismatches(self, texts: Sequence[str]) -> list[str | None]:
        """For each normalised text, None, or what it seems to be if it is unlike the corpus."""
        return [*map(self._mismatch, texts)]

    def mismatch_of_many(self, texts: Sequence[str]) -> str | None:
        """What a whole collection seems to be. One text of another kind may pass, but not all."""
        causes = Counter(filter(None, self.mismatches(texts)))
        is_other = causes.total() > CONSTANTS.other_kind_share * len(texts)
        return causes.most_common(1)[0][0] if is_other else None

    def state(self) -> dict[str, Any]:
        """JSON values from which `from_state` makes the same check."""
        return {field.name: vars(self)[field.name] for field in fields(self)}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        """The check whose `state` this is."""
        return cls(**state)

    def _mismatch(self, text: str) -> str | None:
        if not (pieces := _pieces(text, TEXT_PIECES)):
            return OTHER_LANGUAGE if len(text.strip()) > _A_LINE else None
        is_foreign, distance = self._judged(pieces) if self.familiarity else (False, 0.0)
        if is_foreign or self._has_strange_letters(pieces):
            return OTHER_LANGUAGE
        return REPETITIVE if _is_repetitive(pieces) else OTHER_KIND if distance > LIMIT else None

    def _has_strange_letters(self, pieces: list[_Piece]) -> bool:
        """Even a corpus too small to know the language's words knows its alphabet."""
        words = [*chain(*(piece.words for piece in pieces))]
        strange = sum(not self._letters.issuperset(one) for one in filterfalse(str.isascii, words))
        return bool(self.familiarity) and strange > STRANGE_WORDS * len(words) + 2

    @cached_property
    def _letters(self) -> set[str]:
        return {*ascii_lowercase, *"".join(self.familiarity)}

    def _judged(self, pieces: list[_Piece]) -> tuple[bool, float]:
        """Whether the words are foreign, and the standard deviations by which the text strays."""
        usual, sizes = np.array(self.usual), np.array([len(piece.words) for piece in pieces])
        familiarities = (
            np.fromiter(map(self.familiarity.get, one.words, repeat(0)), float) for one in pieces
        )
        measures = [*map(_Piece.measures, pieces, familiarities, repeat(usual))]
        strays = sizes @ measures / (words := sizes.sum()) - self.centre
        # The centre is itself uncertain, where the writers are few.
        variance = LASTING * (1 + 1 / self.writers) + (1 - LASTING) * self.piece_words / words
        is_foreign = strays[0] > max(FOREIGN, CHANCE * self.word_spread / sqrt(words))
        return is_foreign, float(_summed(strays / self.spread)) / sqrt(variance)


def _summed(strays: Floats) -> Floats:
    """To be more familiar than usual is no fault. In a plain sum, no one measure soon decides."""
    return np.maximum(strays[..., 0], 0) + abs(strays[..., 1:]).sum(axis=-1)


def _is_repetitive(pieces: list[_Piece]) -> bool:
    # Runs that start with different words are different, which settles it for most texts.
    if sum(len(one.words) - 3 - LEAST_VARIETY * len(one.running) for one in pieces) >= 0:
        return False
    runs = [[*zip(*(one.running[at:] for at in range(4)), strict=False)] for one in pieces]
    return sum(len(set(own)) for own in runs) < LEAST_VARIETY * sum(map(len, runs))


def _sample(texts: Sequence[str], writers: Sequence[int]) -> list[list[_Piece]]:
    """Pieces by each writer, in equal shares, whatever the order of the texts."""
    by_writer = defaultdict(list)
    for at, (writer, text) in enumerate(zip(writers, texts, strict=True)):
        by_writer[writer].append((crc32(text[:PIECE].encode(errors="ignore")), at))
    groups = _evenly(sorted(map(sorted, by_writer.values())), CORPUS_PIECES)
    sample = []
    for group in groups:
        own = _evenly(group, share := CORPUS_PIECES // len(groups))
        sample.append([*chain(*(_pieces(texts[at], share // len(own)) for _, at in own))])
    return [pieces for pieces in sample if pieces]


def _evenly(items: list[T], most: int) -> list[T]:
    count = min(len(items), most)
    return [items[at * len(items) // count] for at in range(count)]


def _pieces(text: str, most: int) -> list[_Piece]:
    """The middles of equal parts of a text, so no title page. Those without a word are left out."""
    count = min(max(round(len(text) / PIECE), 1), most)
    size, pieces = min(len(text) // count, PIECE), []
    for at in range(count):
        start = ((2 * at + 1) * len(text) // count - size) // 2
        bare = bare_text(text[start : start + size])
        tokens = bare.split()
        if running := [*filter(str.isalpha, tokens)]:
            words, numbers = [*dict.fromkeys(running)], bare.count(NUMBER)
            lengths = np.minimum(np.fromiter(map(len, words), np.intp), LONGEST)
            speech = sum(map(bare.count, ("?", "!", ELLIPSIS)))
            signs = np.array([numbers, len(tokens) - len(running) - numbers, speech])
            # The root of a count varies by chance as much when it is small as when it is large.
            pieces.append(_Piece(running, words, lengths, np.sqrt(signs * PIECE / size)))
    return pieces
