"""The paper's grid in plain Python: `python -m benchmarks.plain_sweep TRAIN TEST`."""

import sys

import plain

import srstylo

SIZES = [20, 100, 500, 1000, 2000, 3000, 4000, 5000]


def accuracies(known: srstylo.Corpus, test: srstylo.Corpus) -> list[float]:
    by_author: dict[str | None, list[bytes]] = {}
    for document in known:
        by_author.setdefault(document.author, []).append(srstylo.normalize(document.text).encode())
    unknown = [srstylo.normalize(text).encode() for text in test.texts]
    return [
        sum(min(row, key=row.get) == author for row, author in zip(rows, test.authors, strict=True))
        / len(test)
        for n in range(1, 11)
        for rows in plain.scores(by_author, unknown, n, SIZES, "stamatatos")
    ]


if __name__ == "__main__":
    print(accuracies(*map(srstylo.read_corpus, sys.argv[1:])))
