"""The words that one group of texts prefers and another avoids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.documents import author_key
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.exploration.contrast_results import Contrast, Opposition
from srstylo.exploration.counting import Counting, refuse_other_options, unfolded_notes
from srstylo.exploration.keyness import Side
from srstylo.exploration.names import proper_names
from srstylo.exploration.samples import Sample, digest_of_samples, field_name, grouped, samples_of
from srstylo.features.ngrams.encoding import EncodedTexts, encode_in_batches
from srstylo.features.ngrams.units import CHARACTER_UNITS, Splitter, splitter
from srstylo.features.term_counts import TermCounts
from srstylo.messages import tr
from srstylo.signature import signature
from srstylo.syllables.strategy import StrategyLike
from srstylo.tables import keeps_notes
from srstylo.text.diacritics import DiacriticLoss
from srstylo.text.words import WORD

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Rarer terms than these are too rare to be anyone's habit.
MOST_TERMS = 50_000
MOST_GROUPS = 20

_LONGEST_SEGMENT = 2000
_WORD_UNITS = ("words", "lemmas", "stems")


@keeps_notes
def contrast(
    a: CorpusLike,
    b: CorpusLike | None = None,
    *,
    by: str | None = None,
    sides: str | Sequence[str] | None = None,
    features: str | Splitter = "words",
    n: int = 1,
    strategy: StrategyLike | None = None,
    segment: int | None = None,
    top: int = 25,
    keep_all: bool = False,
    fold: bool = False,
    **reading: Any,
) -> Contrast:
    """Find the words that each side prefers and avoids, by Zeta and by log-likelihood.

    Args:
        a: One side's texts, or without `b` a corpus that is divided `by` a field.
        b: The other side's texts.
        by: The field (default author). Of more than two values, each is set against the rest.
        sides: Two values of the field to compare, or one to set against the rest.
        features: words, lemmas, stems, pos, syllables, plain, chars, bytes or a plug-in.
        n: The length of the n-grams.
        strategy: The syllabifier (default sonorant).
        segment: The words in a segment for Zeta: by default 2,000, or fewer for short texts.
        top: How many words each list has.
        keep_all: Also list proper names, and words that come from too few authors or works.
        fold: Fold the diacritics of all the texts if some have lost theirs.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with a pair of sides in each of its `oppositions`.
    """
    read = pop_reading_options(reading)
    refuse_other_options(reading)
    counting = Counting(features, n, MOST_TERMS, strategy)
    for name, value in [("top", top), ("segment", 1 if segment is None else segment)]:
        if not (isinstance(value, Integral) and int(value) > 0):
            raise SrstyloError(
                "{option} must be a whole number above 0, not {value!r}",
                option=option(name),
                value=value,
            )
    if b is None:
        by = field_name(by or "author")
        samples, pairs = _by_field(samples_of(documents_of(a, **read)), by, sides)
    elif by or sides:
        raise SrstyloError(
            "two corpora are the two sides; give one corpus with {option}", option=option("by")
        )
    else:
        samples, pairs = _two_corpora([a, b], read)
    samples.sort(key=lambda one: (one.text, one.id))
    folding = max((one.damage for one in samples if fold), default=DiacriticLoss.NONE)
    split, texts = splitter(features, strategy), [one.folded(folding) for one in samples]
    segment = segment or _segment(samples, texts, split, n, pairs)
    names = proper_names(texts, split) if features in _WORD_UNITS else set()
    terms, table, piece_lengths, owners = _counted(texts, split, n, segment)
    pieces = [samples[at] for at in owners.tolist()]

    def side(name: str, is_own: np.ndarray) -> Side:
        lengths, own = piece_lengths[is_own], list(compress(pieces, is_own))
        if not (lengths == segment).any():
            raise CorpusError(
                "no text of {name} fills a segment; lower {option}",
                name=name,
                option=option("segment"),
            )
        works, authors = [one.work for one in own], [one.author or one.work for one in own]
        return Side(
            name, table, np.flatnonzero(is_own), lengths, lengths == segment, works, authors
        )

    is_name = np.array([not names.isdisjoint(term.split(" ")) for term in terms], bool)
    if features in CHARACTER_UNITS:
        terms = [term.replace(" ", "␣").replace("\n", "¶") for term in terms]
    oppositions = []
    for first, second in pairs:
        is_first = np.array([one.group == first for one in pieces], bool)
        both = side(first, is_first), side(second, ~is_first)
        oppositions.append(Opposition(*both, terms, is_name, top, keep_all))
    settings = counting.settings() | {
        "size": None,
        "segment": segment,
        "by": by,
        "sides": list(pairs[0]) if len(pairs) == 1 else None,
        "keep_all": keep_all,
        "fold": fold,
        "corpus": digest_of_samples(samples),
    }
    notes = [*_notes(samples, oppositions, folding), *counting.notes(samples)]
    for message in notes:
        note(message)
    return Contrast(oppositions, segment, signature(settings))


def _two_corpora(
    corpora: list[CorpusLike], reading: dict[str, Any]
) -> tuple[list[Sample], list[tuple[str, str]]]:
    given = (
        one if isinstance(one, str | PathLike) else getattr(one, "source", "") for one in corpora
    )
    first, second = (Path(one).stem for one in given)
    names = (first, second) if first and second and first != second else ("A", "B")
    samples: list[Sample] = []
    for name, corpus in zip(names, corpora, strict=True):
        own = [one for one in samples_of(documents_of(corpus, **reading)) if WORD.search(one.text)]
        if not own:
            raise CorpusError("{name} has no words; give some texts", name=name)
        samples += (replace(one, group=name) for one in own)
    return samples, [names]


def _by_field(
    samples: list[Sample], by: str, sides: str | Sequence[str] | None
) -> tuple[list[Sample], list[tuple[str, str]]]:
    samples = [one for one in grouped(samples, by) if WORD.search(one.text)]
    if ungrouped := [one.id for one in samples if one.group is None]:
        note("left out, having no {by}: {names}", by=by, names=listed(ungrouped, 3))
    sizes = Counter(one.group for one in samples if one.group is not None)
    values = sorted(sizes, key=author_key)
    if len(values) < 2:
        raise CorpusError(
            "a contrast needs two groups, and {by} has fewer values; give a second corpus, or "
            "name another field with {option}",
            by=by,
            option=option("by"),
        )
    asked = [sides] if isinstance(sides, str) else list(sides or ())
    chosen = list(dict.fromkeys(_value(str(name), values, by) for name in asked))
    if len(chosen) > 2 or len(chosen) < len(asked):
        raise SrstyloError(
            "{option} takes one value, or two different ones", option=option("sides")
        )
    if len(values) == 2:
        chosen += [value for value in values if value not in chosen]
    if len(chosen) == 2:
        return [one for one in samples if one.group in chosen], [(chosen[0], chosen[1])]
    if not chosen and len(values) > MOST_GROUPS:
        note(
            "only the {most_groups} largest groups are listed; name others with {option}",
            most_groups=MOST_GROUPS,
            option=option("sides"),
        )
        values = sorted(values, key=lambda value: -sizes[value])[:MOST_GROUPS]
    pairs: list[tuple[str, str]] = [(value, tr("the rest")) for value in chosen or values]
    return [one for one in samples if one.group is not None], pairs


def _value(typed: str, values: list[str], by: str) -> str:
    for value in values:
        if author_key(value) == author_key(typed):
            return value
    raise CorpusError(
        "no text has {field}={value}; its values are {others}",
        field=by,
        value=typed,
        others="; ".join(values[:20]),
    )


def _segment(
    samples: list[Sample], texts: list[str], split: Splitter, n: int, pairs: list[tuple[str, str]]
) -> int:
    """A length that three quarters of the texts reach, and some text of every side."""
    # No unit takes more than a few dozen characters, so a long text need not be split.
    lengths = np.array(
        [
            _LONGEST_SEGMENT if len(t) > 30 * _LONGEST_SEGMENT else len(split(t)) - n + 1
            for t in texts
        ]
    )
    bounds = [_LONGEST_SEGMENT, np.sort(lengths)[len(lengths) // 4]]
    for first, _ in pairs:
        is_first = np.array([one.group == first for one in samples])
        bounds += lengths[is_first].max(), lengths[~is_first].max()
    return max(int(min(bounds)), 1)


def _counted(
    texts: list[str], split: Splitter, n: int, segment: int
) -> tuple[list[str], "csr_array", Ints, Ints]:
    """The commonest terms, their counts in runs of `segment`, and each run's length and text."""
    runs: list[Ints] = []

    def cut(batch: EncodedTexts) -> EncodedTexts:
        segments, counts = batch.segments(segment, n)
        runs.append(counts)
        return segments

    counts = TermCounts.of_encoded(map(cut, encode_in_batches(texts, split)), n)
    vocabulary, numbers = counts.commonest(MOST_TERMS)
    owners = np.arange(len(texts)).repeat(np.concatenate(runs))
    return vocabulary.names, counts.sparse(numbers), counts.lengths, owners


def _notes(
    samples: list[Sample], oppositions: list[Opposition], folding: DiacriticLoss
) -> Iterator[str]:
    yield from unfolded_notes(samples, folding)
    sides = {side.name: side for pair in oppositions for side in (pair.first, pair.second)}
    if single := [name for name, side in sides.items() if len(set(side.works)) == 1]:
        yield tr(
            "with one work on a side, its subject cannot be told from a habit: {names}",
            names=listed(single),
        )
