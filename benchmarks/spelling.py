"""Restoring diacritics: how many words come out right, and how fast."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, Race, command, python
from benchmarks.plain_restore import plain_restore
from srstylo import Table, normalize, read_corpus, restore
from srstylo.text.diacritics import stripped

WORD = re.compile(r"[^\W\d_]+")


def share_right(texts: list[str], method: Callable[[str], str], dj: str = "dj") -> float:
    right = total = 0
    for text in texts:
        gold, ours = WORD.findall(text), WORD.findall(method(stripped(text, dj)))
        right += sum(a == b for a, b in zip(gold, ours, strict=True))
        total += len(gold)
    return right / total


def texts_in(path: str) -> list[str]:
    return list(map(normalize, read_corpus(DATA / path).texts))


def figures() -> Iterator[Table]:
    treebank, news = texts_in("treebank"), texts_in("news-sr/alo.jsonl")
    sets = {
        "Treebank": treebank,
        "Tabloid news": [text for text in dict.fromkeys(news[1000:]) if text not in news[:1000]],
        "Novels, 1850–1920, some in dialect": texts_in("tasks/novels-b/train.jsonl"),
    }
    columns = ["Text", "Words", "Nothing done", "Hunspell and wordfreq", "restore", "đ typed as d"]
    rows = [
        [
            name,
            sum(len(WORD.findall(text)) for text in texts),
            *(share_right(texts, method) for method in (str, plain_restore, restore)),
            share_right(texts, restore, "d"),
        ]
        for name, texts in sets.items()
    ]
    yield Table("Words right", columns, rows, dict.fromkeys(columns[2:], ".2%"))
    rows = [
        [name, len(texts), sum(restore(text) != text for text in texts)]
        for name, texts in sets.items()
    ]
    yield Table("Texts changed when not stripped", ["Text", "Texts", "Changed"], rows)


def races() -> Iterator[Race]:
    """Whole processes, since both sides remember the words that they have seen."""
    news = texts_in("news-sr/alo.jsonl")[1000:]
    samples = {
        "a sentence": "Rekao je da će više učiti.",
        "an article": news[0],
        "a novel": texts_in("eltec-srp/SRP19101_BorisavS_NecistaKrv.xml")[0],
        "1,000 articles": "\n".join(news),
    }
    with TemporaryDirectory() as folder:
        for name, text in samples.items():
            path = Path(folder, f"{name}.txt")
            path.write_text(stripped(text), "utf-8")
            rival = python(Path(__file__).with_name("plain_restore.py"), path)
            yield Race(f"restore {name}", command("restore", path), "Hunspell and wordfreq", rival)
