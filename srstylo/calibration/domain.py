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
from itertools import chain, compress, repeat
from string import ascii_lowercase
from typing import Any, Self
from zlib import crc32

import numpy as np

from srstylo.arrays import Bools, Floats, evenly
from srstylo.calibration.constants import CONSTANTS
from srstylo.calibration.pieces import LONGEST, PIECE, AsBare, Pieces
from srstylo.features.style.tokens import bare_text
from srstylo.messages import tr
from srstylo.parallel import batches

OTHER_LANGUAGE = tr("another language, a list or gibberish")
REPETITIVE = tr("the same words over and over")
OTHER_KIND = tr("another kind of writing")

# The sample, which bounds the time: the pieces of a text and of a corpus.
TEXT_PIECES, CORPUS_PIECES = 4, 200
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

_CHARACTERS_AT_ONCE = 2_000_000
_A_LINE = 40  # characters: anything shorter without a word is just too short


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
    def learn(
        cls, texts: Sequence[str], writers: Sequence[int], as_bare: AsBare = bare_text
    ) -> Self:
        """Learn from an even sample of normalised `texts`. `writers` has a number for each."""
        places, shares, groups = _sample(texts, writers)
        pieces = Pieces.of(map(texts.__getitem__, places), shares, as_bare)
        present, rows = np.unique(np.take(groups, pieces.texts), return_inverse=True)
        cells = rows.take(pieces.holders), pieces.words
        counts = np.zeros((len(present), len(pieces.vocabulary)), np.float32)
        np.add.at(counts, cells, np.float32(1))
        if np.count_nonzero(counts) == len(pieces.vocabulary):  # no two writers share a word
            return cls({}, [], [], [], 0.0, 0.0, len(present))
        parts = counts.sum(axis=1) / counts.sum()
        without_writer = np.log1p((counts.sum(axis=0) - counts) / (1 - parts[:, None]))
        familiarity, lengths, sizes = without_writer[cells], pieces.lengths, pieces.sizes
        of_length = np.maximum(np.bincount(lengths, minlength=LONGEST + 1), 1)
        usual = np.bincount(lengths, familiarity, LONGEST + 1) / of_length
        expected, measures = usual[lengths], pieces.measures(familiarity, usual)
        centre = np.average(measures, axis=0, weights=sizes)
        spread = np.sqrt(np.average((measures - centre) ** 2, axis=0, weights=sizes))
        # A new text also meets the corpus less one writer, or it would seem too familiar.
        for_new_texts = (parts @ without_writer).astype(float).round(3).tolist()
        return cls(
            dict(zip(pieces.vocabulary, for_new_texts, strict=True)),
            usual.tolist(),
            centre.tolist(),
            np.maximum(spread, LEAST_SPREADS).tolist(),
            float(((familiarity - expected) * expected).std() / (expected**2).mean()),
            float(np.average(sizes, weights=sizes)),
            len(present),
        )

    def mismatches(self, texts: Sequence[str], as_bare: AsBare = bare_text) -> list[str | None]:
        """For each normalised text, None, or what it seems to be if it is unlike the corpus."""
        in_batches = batches(texts, _CHARACTERS_AT_ONCE)
        return [*chain.from_iterable(self._mismatches(batch, as_bare) for batch in in_batches)]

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

    def _mismatches(self, texts: list[str], as_bare: AsBare) -> list[str | None]:
        pieces = Pieces.of(texts, repeat(TEXT_PIECES), as_bare)
        causes = [OTHER_LANGUAGE if len(text.strip()) > _A_LINE else None for text in texts]
        is_foreign = is_far = np.zeros(len(pieces.worded), bool)
        if self.familiarity and len(pieces.worded):
            is_foreign, is_far = self._judged(pieces)
            is_foreign |= self._has_strange_letters(pieces)
        kinds = {
            OTHER_LANGUAGE: is_foreign,
            REPETITIVE: _are_repetitive(pieces),
            OTHER_KIND: is_far,
        }
        for at, *flags in zip(pieces.worded.tolist(), *kinds.values(), strict=True):
            causes[at] = next(compress(kinds, flags), None)
        return causes

    def _has_strange_letters(self, pieces: Pieces) -> Bools:
        """Even a corpus too small to know the language's words knows its alphabet."""
        is_strange = ~np.fromiter(map(self._letters.issuperset, pieces.vocabulary), bool)
        strange = pieces.by_text(pieces.by_piece(is_strange.take(pieces.words)))
        return strange > STRANGE_WORDS * pieces.by_text(pieces.sizes) + 2

    @cached_property
    def _letters(self) -> set[str]:
        return {*ascii_lowercase, *"".join(self.familiarity)}

    def _judged(self, pieces: Pieces) -> tuple[Bools, Bools]:
        """For each text, whether its words are foreign, and whether it strays past the limit."""
        familiarity = np.fromiter(map(self.familiarity.get, pieces.vocabulary, repeat(0)), float)
        measures = pieces.measures(familiarity.take(pieces.words), np.array(self.usual))
        words = pieces.by_text(pieces.sizes)
        strays = pieces.by_text(pieces.sizes[:, None] * measures) / words[:, None] - self.centre
        # The centre is itself uncertain, where the writers are few.
        variance = LASTING * (1 + 1 / self.writers) + (1 - LASTING) * self.piece_words / words
        is_foreign = strays[:, 0] > np.maximum(FOREIGN, CHANCE * self.word_spread / np.sqrt(words))
        return is_foreign, _summed(strays / self.spread) / np.sqrt(variance) > LIMIT


def _summed(strays: Floats) -> Floats:
    """To be more familiar than usual is no fault. In a plain sum, no one measure soon decides."""
    return np.maximum(strays[..., 0], 0) + abs(strays[..., 1:]).sum(axis=-1)


def _are_repetitive(pieces: Pieces) -> Bools:
    # Runs that start with different words are different, which settles it for most texts.
    flags = pieces.by_text(pieces.sizes - 3 - LEAST_VARIETY * pieces.running_sizes) < 0
    for at in flags.nonzero()[0]:
        words = pieces.running_words(pieces.worded[at])
        runs = [[*zip(*(own[first:] for first in range(4)), strict=False)] for own in words]
        flags[at] = sum(len(set(own)) for own in runs) < LEAST_VARIETY * sum(map(len, runs))
    return flags


def _sample(texts: Sequence[str], writers: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
    """Texts by each writer, whatever their order, with the pieces to take and the writer's number.

    The writers get equal shares.
    """
    by_writer = defaultdict(list)
    for at, (writer, text) in enumerate(zip(writers, texts, strict=True)):
        by_writer[writer].append((crc32(text[:PIECE].encode(errors="ignore")), at))
    groups = sorted(map(sorted, by_writer.values()))
    groups = [groups[at] for at in evenly(len(groups), CORPUS_PIECES)]
    places, shares, numbers = list[int](), list[int](), list[int]()
    for number, group in enumerate(groups):
        own = evenly(len(group), share := CORPUS_PIECES // len(groups))
        places += (group[at][1] for at in own)
        shares += [share // len(own)] * len(own)
        numbers += [number] * len(own)
    return places, shares, numbers
