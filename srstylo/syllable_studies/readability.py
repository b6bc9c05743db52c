"""The lengths of words and sentences, and the indices that are made of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Corpus
from srstylo.corpus.fields import date_or_year, field_key, field_values
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.features.ngrams.tokens import spaced_tokens
from srstylo.messages import tr
from srstylo.parallel import batches
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.syllable_studies.readability_results import Counts, Readability
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import plain
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.syllables.word_list import WordList
from srstylo.syllables.words import get_strategy
from srstylo.tables import keeps_notes
from srstylo.text.normalization.normalize import normalize
from srstylo.text.sentences import sentence_spans
from srstylo.text.words import letters, spaced_words

_LONGEST_SHORT_WORD = 6  # letters, for LIX
_BATCH_LENGTH = 16_000_000


@keeps_notes
def readability(
    corpus: CorpusLike,
    *,
    by: str = "text",
    window: int = 100,
    strategy: StrategyLike = "sonorant",
    **reading: Any,
) -> Readability:
    """Measure the lengths of words and sentences, LIX and MATTR, the same in both scripts.

    Args:
        corpus: The texts. If they have dates, each author's measures are tested for a trend.
        by: What each row is for: a text, an author, or a value of any field.
        window: The words in the moving window of MATTR. A shorter text has no MATTR.
        strategy: The syllabifier, as for `syllabify`.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with the `groups` and their `trends`.
    """
    if not (isinstance(window, Integral) and 2 <= window <= 10**6):
        raise SrstyloError(
            "{option} is a number of words, {n} or more", option=option("window"), n=2
        )
    chosen, documents = get_strategy(strategy), Corpus(documents_of(corpus, **reading))
    by = {"text": "text", "id": "text", "author": "author"}.get(field_key(by), by)
    names = documents.ids if by == "text" else field_values(documents, by)
    dates, digest, counts = [*map(date_or_year, documents)], Digest(), list[Counts]()

    def normalized(at: int) -> str:
        text = normalize(documents[at].text)
        digest.add(text, documents[at].author, (dates[at], by != "text" and names[at]))
        return text

    texts = map(normalized, track(range(len(documents)), tr("Counting")))
    for batch in batches(texts, _BATCH_LENGTH):
        counts += _count(batch, chosen, window)
    if not any(one.syllables for one in counts):
        raise CorpusError("there is no word with a syllable in it; give Serbian text")
    note(
        "LIX and MATTR have no norms for Serbian: compare texts with each other, and not with "
        "scales for other languages"
    )
    if short := sum(one.words < window for one in counts):
        note(
            "texts of under {window:,} words ({n:,}) are left out of MATTR; a smaller {option} "
            "takes them in",
            window=window,
            n=short,
            option=option("window"),
        )
    dated = defaultdict[str | None, list[tuple[str, Counts]]](list)
    for author, date, own in zip(documents.authors, dates, counts, strict=True):
        if date and own.words:
            dated[author].append((date, own))
    histories = {author: dict(sorted(_summed(own).items())) for author, own in dated.items()}
    settings = {"by": by, "window": window, "strategy": chosen, "corpus": digest}
    groups = _summed(zip(names, counts, strict=True))
    return Readability(by, groups, histories, signature(settings))


def _count(texts: Sequence[str], strategy: Strategy, window: int) -> Iterable[Counts]:
    distinct, numbers, lengths = spaced_tokens([*map(spaced_words, texts)])
    spellings = [*map(plain, distinct)]
    sizes = np.array([len(letters(word)) for word in spellings], int)
    syllables = _syllables(spellings, strategy)
    for text, own in zip(texts, np.split(numbers, lengths.cumsum()[:-1]), strict=True):
        yield Counts(
            texts=1,
            words=len(own),
            sentences=len(sentence_spans(text)),
            syllables=int(syllables[own].sum()),
            letters=int(sizes[own].sum()),
            long_words=int((sizes[own] > _LONGEST_SHORT_WORD).sum()),
            window_types=_types_in_windows(own, window),
            window_words=max(len(own) - window + 1, 0) * window,
        )


def _syllables(words: Sequence[str], strategy: Strategy) -> Ints:
    counts = np.zeros(len(words), int)
    if said := [at for at, word in enumerate(words) if find_syllable(word)]:
        counts[said] = Divisions.of(WordList([words[at] for at in said]), strategy).lengths
    return counts


def _types_in_windows(words: Ints, window: int) -> int:
    """The distinct words in each window, summed.

    A word counts in the windows that hold it and start after its last use.
    """
    places = words.argsort(kind="stable")
    is_again = np.diff(words[places], prepend=-1) == 0
    first = np.maximum(np.where(is_again, np.roll(places, 1) + 1, 0), places - window + 1)
    last = np.minimum(places, len(words) - window)
    return int(np.maximum(last - first + 1, 0).sum())


def _summed(named: Iterable[tuple[Any, Counts]]) -> dict[Any, Counts]:
    groups = defaultdict(list)
    for name, counts in named:
        groups[name].append(counts)
    return {name: Counts(*map(sum, zip(*own, strict=True))) for name, own in groups.items()}
