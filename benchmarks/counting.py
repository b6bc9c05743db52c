"""Counting, sweeps, the default method and start-up, each beside its alternative."""

from collections.abc import Iterator
from functools import partial

from sklearn.feature_extraction.text import CountVectorizer

import srstylo
from benchmarks import corpora, plain_sweep
from benchmarks.harness import DATA, Race, command, python
from srstylo.features.ngrams.counts import count_ngrams
from tests import plain

PAPER_SIZE = [DATA / "tasks" / "paper-size" / part for part in ("train", "test")]
NEWS = [DATA / "tasks" / "news-en" / f"{part}.jsonl" for part in ("train", "test")]


def races() -> Iterator[Race]:
    yield from _counting()
    known, test = map(srstylo.read_corpus, PAPER_SIZE)
    theirs = partial(plain_sweep.accuracies, known, test)
    yield Race("The paper's grid", partial(srstylo.sweep, known, test), "plain Python", theirs, 20)
    theirs = python("-m", "benchmarks.plain_sweep", *PAPER_SIZE)
    yield Race(
        "`sweep`, the paper's grid", command("sweep", *PAPER_SIZE), "plain Python", theirs, 10
    )
    theirs = python("-m", "benchmarks.recipe", *NEWS)
    yield Race("`attribute`, news-en", command("attribute", *NEWS), "scikit-learn", theirs)
    yield from _start_up()


def _counting() -> Iterator[Race]:
    novels = [srstylo.normalize(novel) for novel in corpora.novels()]
    inputs = {
        "an article": corpora.articles()[:1],
        "2,019 articles": corpora.articles(),
        "a novel": [max(novels, key=len)],
        "30 novels as one text": ["".join(novels)],
    }
    for name, texts in inputs.items():
        encoded = [text.encode() for text in texts]
        ours, theirs = partial(count_ngrams, encoded, 5), partial(plain.count, encoded, 5)
        yield Race(f"Byte 5-grams, {name}", ours, "`Counter`", theirs, 20)
    for name, texts in inputs.items():
        ours = partial(srstylo.NgramVectorizer(n=[2, 3, 4]).fit_transform, texts)
        counter = CountVectorizer(analyzer="char", ngram_range=(2, 4), lowercase=False)
        theirs = partial(counter.fit_transform, texts)
        yield Race(f"Matrix of character 2–4-grams, {name}", ours, "`CountVectorizer`", theirs, 10)


def _start_up() -> Iterator[Race]:
    model = corpora.scratch() / "model.srstylo"
    command("train", PAPER_SIZE[0], "-o", model)()
    for job, words, times in [
        ("`--help`", ["--help"], 3),
        ("`syllabify reč`", ["syllabify", "reč"], 3),
        ("`attribute`, saved model, an article", ["attribute", model, corpora.text(1)], 8),
    ]:
        yield Race(job, command(*words), "`import numpy`", python("-c", "import numpy"), 1 / times)
