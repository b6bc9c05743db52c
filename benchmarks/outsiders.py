"""How many outsiders the default method refuses, over many sizes of task."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import mean

import srstylo
from benchmarks import pan12
from benchmarks.harness import DATA
from srstylo import Table

CANDIDATES = [2, 3, 5, 8, 11]
CHARACTERS_EACH = [15_000, 50_000, 150_000, 1_000_000]
PASSAGES = [5000] * 4 + [20_000] * 2 + [100_000]
OUTSIDERS = 8


def by_author(corpus: srstylo.Corpus) -> list[list[str]]:
    texts = defaultdict(list)
    for document in corpus:
        texts[document.author].append(srstylo.normalize(document.text))
    return [texts[author] for author in sorted(texts)]


def first(texts: list[str], characters: int) -> list[str]:
    taken = []
    for text in texts:
        if (room := characters - sum(map(len, taken))) > 0:
            taken.append(text[:room])
    return taken


def passages(texts: list[str], chance: random.Random) -> Iterator[str]:
    """Of a novel, or as many whole articles."""
    for length in PASSAGES:
        text = chance.choice(texts)
        start = chance.randrange(max(len(text) - length, 1))
        yield text[start : start + length]


def refused(authors: list[list[str]], candidates: int, size: int, chance: random.Random) -> float:
    authors = chance.sample(authors, len(authors))
    known = [(text, at) for at, own in enumerate(authors[:candidates]) for text in first(own, size)]
    model = srstylo.StyleAttributor(open_set=True, fold=False).fit(*zip(*known, strict=True))
    texts = [text for own in authors[candidates:][:OUTSIDERS] for text in passages(own, chance)]
    return mean(verdict.reason == "outsider" for verdict in model.attribute(texts).results)


def figures() -> Iterator[Table]:
    chance = random.Random(0)
    corpora = {
        "Serbian novels": srstylo.read_corpus(DATA / "eltec-srp"),
        "English novels": pan12.known("I"),
        "English news": srstylo.read_corpus(DATA / "tasks" / "news-en" / "train.jsonl"),
    }
    row = [
        mean(refused(authors, *task, chance) for task in product(CANDIDATES, CHARACTERS_EACH))
        for authors in map(by_author, corpora.values())
    ]
    yield Table("Outsiders refused", list(corpora), [row], dict.fromkeys(corpora, ".0%"))
