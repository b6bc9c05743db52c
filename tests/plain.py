"""The 2012 paper's formulas in plain Python, as the independent answer for tests and benchmarks."""

from collections import Counter


def count(sequences, n):
    counts = Counter()
    for units in sequences:
        counts.update(units[at : at + n] for at in range(len(units) - n + 1))
    return counts


def ranked(counts):
    total = sum(counts.values())
    best_first = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [(gram, times / total) for gram, times in best_first]


def distance(known, unknown, grams):
    total = 0.0
    for gram in grams:
        a, b = known.get(gram, 0.0), unknown.get(gram, 0.0)
        total += (2 * (a - b) / (a + b)) ** 2
    return total


MEASURES = {
    "stamatatos": lambda known, unknown: distance(known, unknown, unknown),
    "cng": lambda known, unknown: distance(known, unknown, known.keys() | unknown.keys()),
    "scap": lambda known, unknown: len(known.keys() & unknown.keys()),
}


def scores(by_author, unknown, n, sizes, measure):
    """For each size, each unknown text's scores by author. Counts and sorts once."""
    authors = {name: ranked(count(texts, n)) for name, texts in by_author.items()}
    texts = [ranked(count([text], n)) for text in unknown]
    for size in sizes:
        known = {name: dict(profile[:size]) for name, profile in authors.items()}
        heads = [dict(profile[:size]) for profile in texts]
        yield [{name: MEASURES[measure](known[name], head) for name in known} for head in heads]
