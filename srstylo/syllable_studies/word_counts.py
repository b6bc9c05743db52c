"""A corpus's words, counted once for every strategy, with those that are no Serbian words apart."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.digest import Digest
from srstylo.errors import CorpusError
from srstylo.features.ngrams.tokens import spaced_tokens
from srstylo.messages import tr
from srstylo.parallel import batches, parallel_map
from srstylo.syllable_studies.word_kinds import KINDS, ORDINARY, classified, headline_words
from srstylo.syllables.word_list import WordList, numbered
from srstylo.text.marks import APOSTROPHE
from srstylo.text.normalization.normalize import normalize
from srstylo.text.words import spaced_words

_BATCH_LENGTH = 8_000_000
# Apostrophes are not said. Two of them are accents to Unicode.
_SILENT = f"{APOSTROPHE}\u0313\u0315"


class Uses(NamedTuple):
    """The numbers of the words that some texts use, in rising order, and how often they do."""

    numbers: Ints
    counts: Ints


@dataclass(frozen=True)
class WordCounts:
    """`words` are plain and have a syllable. The commonest is first, and equals are in order.

    `apart` has the abbreviations, the foreign words and the words with no syllable, as written.
    """

    words: WordList
    whole: Uses
    groups: dict[str, Uses]
    apart: dict[str, dict[str, int]]
    digest: Digest

    @classmethod
    def of(cls, texts: Iterable[tuple[str, str]], are_normalized: bool = False) -> Self:
        """Count texts in either script, each given after the name of its group."""
        forms, counted, digest = _Numbering(), dict[str, Uses](), Digest()
        of_ready = Digest()  # apart, since another thread may be drawing the batches
        in_headlines = Counter[str]()
        in_batches = batches(_texts(texts, are_normalized, of_ready), _BATCH_LENGTH)
        for batch in parallel_map(_count, in_batches, tr("Counting")):
            digest += batch.digest
            in_headlines += batch.in_headlines
            numbers = forms.numbers(batch.forms)
            for group, own in batch.groups.items():
                uses = Uses(numbers.take(own.numbers), own.counts)
                counted[group] = _merged([counted[group], uses]) if group in counted else uses
        digest += of_ready
        return cls._of_forms(forms.listed(), counted, in_headlines, digest)

    @classmethod
    def _of_forms(
        cls,
        forms: list[str],
        counted: Mapping[str, Uses],
        in_headlines: Mapping[str, int],
        digest: Digest,
    ) -> Self:
        uses = _merged(list(counted.values())).counts if forms else np.zeros(0, np.int64)
        spellings, kinds = classified(forms, uses, in_headlines)
        if not (ordinary := kinds == ORDINARY).any():
            raise CorpusError("there is no word with a syllable in it; give Serbian text")
        distinct, numbers = numbered(spellings)
        totals = np.bincount(numbers, uses * ordinary).astype(np.int64)
        order = np.array(sorted(np.flatnonzero(totals).tolist(), key=distinct.__getitem__))
        order = order.take((-totals.take(order)).argsort(kind="stable"))
        rank = np.empty(len(distinct), np.intp)
        rank[order] = np.arange(len(order))

        def of_words(own: Uses) -> Uses:
            kept = ordinary.take(own.numbers)
            return _merged([Uses(rank.take(numbers.take(own.numbers[kept])), own.counts[kept])])

        apart = {kind: Counter[str]() for kind in KINDS}
        for at in np.flatnonzero(~ordinary).tolist():
            if kind := int(kinds[at]):
                shown = forms[at] if KINDS[kind - 1] == "abbreviations" else forms[at].rstrip(".")
                apart[KINDS[kind - 1]][shown] += int(uses[at])
        return cls(
            WordList(list(map(distinct.__getitem__, order.tolist()))),
            Uses(np.arange(len(order)), totals.take(order)),
            {group: of_words(own) for group, own in counted.items() if group},
            {kind: commonest_first(own) for kind, own in apart.items()},
            digest,
        )

    @property
    def total(self) -> int:
        """The number of running words."""
        return int(self.whole.counts.sum())


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: counts[key] for key in sorted(counts, key=lambda key: (-counts[key], key))}


class _Numbering:
    """Numbers written forms. The first lot, which is often the only one, needs no looking up."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._number: dict[str, int] = {}

    def numbers(self, distinct: Collection[str]) -> Ints:
        if not self._first:
            self._first = list(distinct)
            return np.arange(len(distinct))
        if not self._number:
            following = count(len(self._first)).__next__
            self._number = defaultdict(following, zip(self._first, count()))
        return np.fromiter(map(self._number.__getitem__, distinct), np.int32, len(distinct))

    def listed(self) -> list[str]:
        return list(self._number or self._first)


@dataclass(frozen=True)
class _Text:
    """`is_ready` if it is normalised and in the digest already."""

    group: str
    text: str
    is_ready: bool

    def __len__(self) -> int:
        return len(self.text)


def _texts(
    given: Iterable[tuple[str, str]], are_normalized: bool, digest: Digest
) -> Iterator[_Text]:
    """A text that is longer than a batch is normalised here, so that workers can share it."""
    for group, text in given:
        if are_normalized or len(text) > _BATCH_LENGTH:
            normal = text if are_normalized else normalize(text)
            digest.add(normal, work=group or None)
            yield from (_Text(group, piece, True) for piece in _pieces(normal, _BATCH_LENGTH))
        else:
            yield _Text(group, text, False)


class _Batch(NamedTuple):
    """The distinct written forms of some texts, and each group's uses of them."""

    forms: list[str]
    groups: dict[str, Uses]
    in_headlines: Counter[str]
    digest: Digest


def _count(texts: list[_Text]) -> _Batch:
    digest, separated, in_headlines = Digest(), [], Counter[str]()
    for one in texts:
        text = one.text if one.is_ready else normalize(one.text)
        if not one.is_ready:
            digest.add(text, work=one.group or None)
        in_headlines.update(headline_words(text))
        separated.append(_spaced_forms(text))
    forms, running, lengths = spaced_tokens(separated)
    by_group = defaultdict(list)
    for one, numbers in zip(texts, np.split(running, lengths.cumsum()[:-1]), strict=True):
        by_group[one.group].append(numbers)
    groups = {
        group: Uses(*np.unique(np.concatenate(own), return_counts=True))
        for group, own in by_group.items()
    }
    return _Batch(forms, groups, in_headlines, digest)


def _pieces(text: str, length: int) -> Iterator[str]:
    """At least one piece, each cut at the first space past this length."""
    start = 0
    while end := text.find(" ", start + length) + 1:
        yield text[start:end]
        start = end
    yield text[start:]


def _spaced_forms(text: str) -> str:
    """The words as written, each with the stop that follows it, and without apostrophes."""
    forms = spaced_words(text, as_written=True)
    for mark in _SILENT:
        forms = forms.replace(mark, "")
    return forms


def _merged(parts: list[Uses]) -> Uses:
    numbers, counts = map(np.concatenate, zip(*parts, strict=True))
    if len(numbers) < numbers.max(initial=0) // 16:  # a short text among many words
        distinct, places = np.unique(numbers, return_inverse=True)
        return Uses(distinct, np.bincount(places, counts).astype(np.int64))
    totals = np.bincount(numbers, counts).astype(np.int64)
    return Uses(used := np.flatnonzero(totals), totals.take(used))
