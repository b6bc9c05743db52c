"""Counting n-grams inside Python, beside the usual ways."""

from collections.abc import Iterator
from functools import partial

import plain
from sklearn.feature_extraction.text import CountVectorizer

import srstylo
from benchmarks import corpora
from benchmarks.harness import Race
from srstylo.features.ngrams.counts import count_ngrams
from srstylo.features.ngrams.encoding import encode


def _five_grams(texts: list[bytes]) -> None:
    next(count_ngrams(encode(texts, bytes).joined(), [5]))


def races() -> Iterator[Race]:
    novels = [srstylo.normalize(novel) for novel in corpora.novels()]
    inputs = {
        "an article": corpora.articles()[:1],
        "2,019 articles": corpora.articles(),
        "a novel": [max(novels, key=len)],
        "30 novels as one text": ["".join(novels)],
    }
    for name, texts in inputs.items():
        encoded = [text.encode() for text in texts]
        ours, theirs = partial(_five_grams, encoded), partial(plain.count, encoded, 5)
        yield Race(f"Byte 5-grams, {name}", ours, "`Counter`", theirs)
    for name, texts in inputs.items():
        ours = partial(srstylo.NgramVectorizer(n=[2, 3, 4]).fit_transform, texts)
        counter = CountVectorizer(analyzer="char", ngram_range=(2, 4), lowercase=False)
        theirs = partial(counter.fit_transform, texts)
        yield Race(f"Matrix of character 2–4-grams, {name}", ours, "`CountVectorizer`", theirs)
