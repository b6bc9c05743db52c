"""How well copies and the chapters of one book are recognised, and how evaluation grows."""

import warnings
from collections import Counter
from collections.abc import Iterator
from random import Random

import srstylo
from benchmarks import corpora
from benchmarks.harness import DATA, command, seconds
from srstylo import Table
from srstylo.corpus.duplicates import TextIndex
from srstylo.corpus.works import find_works

TASKS = ["novels-b", "politika", "speeches", "news-en"]


def texts_of(task: str, half: str) -> tuple[list[str], srstylo.Corpus]:
    corpus = srstylo.read_corpus(DATA / "tasks" / task / f"{half}.jsonl")
    return list(map(srstylo.normalize, corpus.texts)), corpus


def changed(text: str, share: float, random: Random) -> str:
    return " ".join("novo" if random.random() < share else word for word in text.split())


def copies(task: str) -> list[object]:
    known, random = texts_of(task, "train")[0], Random(0)
    index = TextIndex(known)
    kinds = [
        *([changed(text, share, random) for text in known] for share in (0.1, 0.2)),
        [text[200:300] for text in known],
        texts_of(task, "test")[0],
    ]
    return [task, *(len(index.find_all(kind)) / len(kind) for kind in kinds)]


def joined(task: str) -> list[object]:
    texts, corpus = texts_of(task, "test")
    sizes = Counter(find_works(texts, corpus.authors).tolist())
    return [task, sum(size for size in sizes.values() if size > 1) / len(texts)]


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    kinds = ["10% of words changed", "20% changed", "100 characters", "Test texts"]
    formats = dict.fromkeys([*kinds, "Joined"], ".1%")
    yield Table("Taken for a known text", ["Task", *kinds], [*map(copies, TASKS)], formats)
    yield Table("Texts joined as one work", ["Task", "Joined"], [*map(joined, TASKS)], formats)
    times = {
        authors: seconds(
            command("evaluate", corpora.corpus(5 * authors, authors), "--method=profile")
        )
        for authors in (5, 50, 500)
    }
    rows = [[n, time, time / times[n // 10] if n > 5 else None] for n, time in times.items()]
    yield Table("evaluate --method profile", ["Authors", "Seconds", "Growth"], rows)
