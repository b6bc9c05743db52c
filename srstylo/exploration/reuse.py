"""Which passages come from which other text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from numbers import Integral
from typing import Any

from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document
from srstylo.corpus.fields import date_or_year
from srstylo.corpus.loading import CorpusLike, columns_only, documents_of, pop_reading_options
from srstylo.corpus.passages import Passage, shared_passages
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.exploration.counting import refuse_other_options
from srstylo.exploration.reuse_results import Borrowing, Excerpt, Reuse
from srstylo.exploration.samples import Sample, samples_of
from srstylo.signature import signature
from srstylo.tables import keeps_notes
from srstylo.text.locating import Places

_FEWEST_WORDS = 8  # fewer leave too few fingerprints
_LETTERS_PER_WORD = 4  # of those that fingerprints keep
_SAME_PASSAGE = 0.9
_HOUR = re.compile(r"\d{4}-\d\d-\d\d[T ](\d\d:\d\d)")


@keeps_notes
def reuse(
    corpus: CorpusLike, sources: CorpusLike | None = None, *, shortest: int = 15, **reading: Any
) -> Reuse:
    """Find the passages that texts share, across scripts, lost diacritics and light edits.

    Args:
        corpus: The texts. Where they have a `date`, the earlier of two is the source.
        sources: Where their passages may come from. Without these, the texts are compared with
            each other.
        shortest: About the fewest words that a passage has in common with its source.
        **reading: The options of `read_corpus`. Only those for columns apply to the sources too.

    Returns:
        The result, with its `passages` and the `borrowed` share of each text.
    """
    options = pop_reading_options(reading)
    refuse_other_options(reading)
    if not (isinstance(shortest, Integral) and shortest >= _FEWEST_WORDS):
        raise SrstyloError(
            "{option} is a number of words, {n} or more", option=option("shortest"), n=_FEWEST_WORDS
        )
    texts = samples_of(documents_of(corpus, **options), as_written=True)
    others = None
    if sources is not None:
        others = samples_of(documents_of(sources, **columns_only(options)), as_written=True)
    if others is None and len(texts) < 2:
        raise CorpusError("there is only one text; give more, or the possible sources as well")
    passages = [*_borrowings(texts, others, shortest)]
    if others is None and (unsure := sum(not one.is_dated for one in passages)):
        note(
            "dates do not show who copied from whom in some passages ({n:,}); there the source is "
            "only the text that has a date, or comes first",
            n=unsure,
        )
    if later := sum(one.is_reversed for one in passages):
        note(
            "some passages ({n:,}) are older in the texts than in the sources, so they are listed "
            "the other way round",
            n=later,
        )
    digests = {"corpus": _digest(texts), "sources": others and _digest(others)}
    return Reuse(texts, passages, signature({"shortest": shortest, **digests}))


def _borrowings(
    texts: Sequence[Sample], others: Sequence[Sample] | None, shortest: int
) -> Iterator[Borrowing]:
    """In the order of the texts, and of the passages in each."""
    origins = sorted(texts if others is None else others, key=lambda it: _time(it.document) or "~")
    asked = origins if others is None else texts
    shared = shared_passages(
        [one.text for one in asked],
        None if others is None else [one.text for one in origins],
        shortest * _LETTERS_PER_WORD,
    )
    # A text may be among the sources too.
    apart = (it for it in shared if asked[it.text].document != origins[it.source].document)
    found = [one for _, own in groupby(apart, lambda it: it.text) for one in _earliest(own)]
    given = {one.id: at for at, one in enumerate(texts)}
    found.sort(key=lambda it: (given[asked[it.text].id], it.start))
    here = _excerpts(asked, [one[:3] for one in found])
    for text, source in zip(here, _excerpts(origins, [one[3:] for one in found]), strict=True):
        if _is_before(text.sample.document, source.sample.document):
            yield Borrowing(source, text, is_dated=True, is_reversed=True)
        else:
            yield Borrowing(text, source, _is_before(source.sample.document, text.sample.document))


def _earliest(passages: Iterable[Passage]) -> list[Passage]:
    """Of one text's passages, by source, those that no earlier source accounts for."""
    kept: list[Passage] = []
    for one in passages:
        overlaps = (min(one.end, it.end) - max(one.start, it.start) for it in kept)
        if max(overlaps, default=0) < _SAME_PASSAGE * (one.end - one.start):
            kept.append(one)
    return kept


def _excerpts(samples: Sequence[Sample], spans: Sequence[tuple[int, int, int]]) -> list[Excerpt]:
    """Text by text, so that the places of only one are held at a time."""
    found = {}
    for number, own in groupby(sorted(set(spans)), lambda span: span[0]):
        sample = samples[number]
        places = Places(sample.document.text, sample.text)
        for span in own:
            [(_, start, end)] = places.located([span[1:]])
            found[span] = Excerpt(sample, start, end, span[1:])
    return [found[span] for span in spans]


def _digest(samples: Iterable[Sample]) -> str:
    digest = Digest()
    for one in samples:
        digest.add(one.text, one.author, _time(one.document))
    return str(digest)


def _time(document: Document) -> str:
    """The date, with the hour if that is given too. Empty if unknown."""
    hour = _HOUR.match(str(document.fields.get("date")))
    return f"{date_or_year(document) or ''} {hour[1] if hour else ''}".strip()


def _is_before(first: Document, second: Document) -> bool:
    """The year 2021 is neither before nor after a day in it."""
    one, other = _time(first), _time(second)
    return one[: len(other)] < other[: len(one)]
