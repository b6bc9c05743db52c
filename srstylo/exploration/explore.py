"""Which texts of a corpus resemble each other, and how far that picture can be trusted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from statistics import median
from typing import Any
from zlib import crc32

from srstylo.attribution.methods.delta.measures import Distance, delta_measures
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.exploration.counting import Counting, refuse_other_options
from srstylo.exploration.pooling import MOST_LEAVES, pool
from srstylo.exploration.resemblance import Resemblance, distances_at
from srstylo.exploration.results import Exploration
from srstylo.exploration.samples import (
    Sample,
    digest_of_samples,
    field_name,
    grouped,
    samples_of,
    with_evident_works,
)
from srstylo.exploration.trees import check_linkage
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import CHARACTER_UNITS, Splitter
from srstylo.messages import plural, tr
from srstylo.signature import signature
from srstylo.syllables.strategy import StrategyLike
from srstylo.tables import keeps_notes
from srstylo.text.diacritics import DiacriticLoss
from srstylo.text.words import WORD

# Comparing every text with every other takes time and memory by the square of their number.
MOST_TEXTS = 6000
MOST_CELLS = 60_000_000
MOST_TREES = 100

_FEWEST_TEXTS = 3
_TREES = 10
_SHORT_TEXT = 2500  # characters
# Among many texts, this share of damaged ones does less harm than folding them all would.
_TOLERATED_DAMAGE = 0.02


@keeps_notes
def explore(
    corpus: CorpusLike,
    *,
    by: str = "author",
    features: str | Splitter = "plain",
    n: int | None = None,
    size: int | Iterable[int] = 5000,
    measure: str | Distance = "cosine",
    strategy: StrategyLike | None = None,
    culling: float = 0,
    slice_size: int | str | None = None,
    linkage: str = "average",
    fold: bool = True,
    **reading: Any,
) -> Exploration:
    """Find which texts resemble each other: their neighbours, trees, maps and network.

    Args:
        corpus: The texts, with or without authors.
        by: The field to colour by.
        features: plain, words, lemmas, stems, pos, syllables, chars, bytes or a plug-in.
        n: The length of the n-grams: by default 4 for characters, and otherwise 1.
        size: How many of the commonest features to use. The consensus is of ten trees, from a
            tenth of this number up; or give the number for each tree.
        measure: cosine, burrows, eder, minmax or a plug-in.
        strategy: The syllabifier (default sonorant).
        culling: Keep only the features that this percentage of the texts have.
        slice_size: Cut the texts into slices of this size, such as "20kB".
        linkage: average, ward, complete or single.
        fold: Fold the diacritics of all the texts if some have lost theirs.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with its `summary`, `nearest`, `to_newick` and `to_gexf`.
    """
    documents = documents_of(corpus, **pop_reading_options(reading))
    refuse_other_options(reading)
    sizes, distance = _sizes(size), delta_measures.resolve(measure)
    n = (4 if features in CHARACTER_UNITS else 1) if n is None else n
    counting = Counting(features, n, sizes[-1], strategy, culling)
    check_linkage(linkage)
    by = field_name(by)
    given = grouped(samples_of(documents, slice_size), by)
    # One order for any order of the files, so that sums are rounded and ties broken alike.
    samples = sorted((s for s in given if WORD.search(s.text)), key=lambda s: (s.text, s.id))
    folding = _folding(samples) if fold else DiacriticLoss.NONE

    def compared(samples: list[Sample], sizes: list[int], is_shown: bool = True) -> Resemblance:
        vocabulary, frequencies = counting.matrix(samples, folding)
        if not (has_features := frequencies.sum(axis=1) > 0).all():
            samples, frequencies = [*compress(samples, has_features)], frequencies[has_features]
        if len(samples) < _FEWEST_TEXTS:
            raise CorpusError(
                plural(
                    "exploring needs at least {n} texts, and found {count}; add some, or cut them "
                    "up with {option}",
                    "exploring needs at least {n} texts, and found {count}; add some, or cut them "
                    "up with {option}",
                    _FEWEST_TEXTS,
                    count=len(samples),
                    option=option("slice_size", "20kB"),
                )
            )
        sizes = _within(sizes, len(vocabulary.names))
        kept = frequencies.copy() if is_shown else None
        tables = distances_at(frequencies, sizes, distance)
        del frequencies
        return Resemblance(samples, vocabulary.names, kept, sizes, list(tables), linkage)

    chosen = with_evident_works(_at_most(samples))
    if len(chosen) * sizes[-1] > MOST_CELLS:
        raise CorpusError(
            plural(
                "for {n:,} texts, {option} can be at most {n2:,}; lower it",
                "for {n:,} texts, {option} can be at most {n2:,}; lower it",
                len(chosen),
                option=option("size"),
                n2=MOST_CELLS // len(chosen),
            )
        )
    if len(samples) <= MOST_LEAVES:
        pooling, shown = None, (texts := compared(chosen, sizes))
    else:
        texts = compared(chosen, sizes[-1:], is_shown=False)
        pooling = pool(samples, by, texts)
        shown = compared(pooling.samples, sizes)
    settings = counting.settings() | {
        "size": sizes,
        "measure": measure,
        "linkage": linkage,
        "slice_size": slice_size,
        "fold": fold,
        "by": by,
        "corpus": digest_of_samples(given),
    }
    notes = [*_notes(given, samples, chosen, texts, folding), *counting.notes(samples)]
    result = Exploration(texts, shown, pooling, given, by, counting, folding, signature(settings))
    for message in [*result.confounds.values(), *notes]:
        note(message)
    return result


def _sizes(size: int | Iterable[int]) -> list[int]:
    given: list[Any] = (
        list(size) if isinstance(size, Iterable) and not isinstance(size, str) else [size]
    )
    for one in given or [None]:
        check_ngrams(1, one)
    sizes = sorted({int(one) for one in given})
    if len(sizes) > MOST_TREES:
        raise SrstyloError(
            plural(
                "{option} takes at most {n} numbers; add a step",
                "{option} takes at most {n} numbers; add a step",
                MOST_TREES,
                option=option("size"),
            )
        )
    return sizes if len(sizes) > 1 else _steps(sizes[0])


def _steps(size: int) -> list[int]:
    return sorted({max(size * step // _TREES, min(size, 2)) for step in range(1, _TREES + 1)})


def _within(sizes: list[int], found: int) -> list[int]:
    """Where the texts have fewer features than were asked for, no tree is counted twice."""
    if len(sizes) > 1 and sizes == _steps(sizes[-1]) and found < sizes[-1]:
        return _steps(found)
    return sorted({min(size, found) for size in sizes})


def _folding(samples: Sequence[Sample]) -> DiacriticLoss:
    tolerated = int(_TOLERATED_DAMAGE * len(samples)) if len(samples) > MOST_LEAVES else 0
    return max(
        sorted((one.damage for one in samples), reverse=True)[tolerated:], default=DiacriticLoss(0)
    )


def _at_most(samples: list[Sample]) -> list[Sample]:
    """A draw that depends on the texts alone."""
    if len(samples) <= MOST_TEXTS:
        return samples
    drawn = sorted(range(len(samples)), key=lambda at: crc32(samples[at].text.encode()))
    return [samples[at] for at in sorted(drawn[:MOST_TEXTS])]


def _notes(
    given: list[Sample],
    samples: list[Sample],
    chosen: list[Sample],
    texts: Resemblance,
    folding: DiacriticLoss,
) -> Iterator[str]:
    kept = {one.id for one in samples}.difference(one.id for one in chosen).union(texts.ids)
    if empty := [one.id for one in given if one.id not in kept]:
        yield tr("left out, having none of the features: {names}", names=listed(empty))
    if len(chosen) < len(samples):
        yield plural(
            "neighbours were sought among {count:,} of the {n:,} texts, drawn at random",
            "neighbours were sought among {count:,} of the {n:,} texts, drawn at random",
            len(samples),
            count=len(chosen),
        )
    stated = {one.id: one.work for one in samples}
    if authors := sorted({str(one.author) for one in chosen if one.work != stated[one.id]}):
        yield tr(
            "texts that seem to be parts of one book or story count as one work, for {names}",
            names=listed(authors),
        )
    if folding:
        damaged = [one.id for one in given if one.damage]
        yield tr(
            "diacritics were ignored in all texts, as some lack them: {names}",
            names=listed(damaged, 3),
        )
    if damaged := [one.id for one in given if one.damage > folding]:
        yield tr(
            "these texts lack diacritics, which may set them apart: {names}",
            names=listed(damaged, 3),
        )
    if copies := len(texts.originals):
        yield tr(
            "some texts are copies or excerpts of others ({copies:,}), and count as the same work",
            copies=copies,
        )
    if (middle := median(len(one.text) for one in samples)) < _SHORT_TEXT:
        yield plural(
            "half of the texts have {n:,.0f} character or fewer; at that length, a text's "
            "neighbours may share its topic rather than its author",
            "half of the texts have {n:,.0f} characters or fewer; at that length, a text's "
            "neighbours may share its topic rather than its author",
            middle,
        )
