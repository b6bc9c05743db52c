"""How each command's processor time grows with ten times the text, or ten times the authors."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter, process_time, sleep
from typing import NamedTuple

import psutil

from benchmarks import corpora
from benchmarks.corpora import PER_MEGABYTE
from benchmarks.harness import command, processor_seconds
from srstylo import Table

# Each command as it is shown, and the rest of its words.
TEXT_COMMANDS = {
    "normalize": "{input}",
    "transliterate --to cyrillic": "{input}",
    "restore": "{input}",
    "syllabify": "-i {input}",
    "hyphenate": "{input}",
}
CORPUS_COMMANDS = {
    "train": "{input} -o {out}",
    "train --method profile": "{input} -o {out}",
    "train --method delta": "{input} -o {out}",
    "train --method ruseti": "{input} -o {out} --without pos,syntax",
    "attribute MODEL": "{input}",
    "verify": "{input} {article} --author A1",
    "evaluate": "{input}",
    "evaluate --method profile": "{input}",
    "sweep": "{input} --n 3-5",
    "explore": "{input}",
    "contrast": "{input} --sides A1",
    "concordance": "{input} kuća",
    "reuse": "{input}",
    "frequencies": "{input} -o {out}.csv",
    "inventory": "{input} --by author",
    "readability": "{input} --by author",
    "compare": "{input} --strategy naive,sonorant",
    "corpus build": "{input} -o {out}.jsonl",
    "corpus stats": "{input}",
}
FEW_AUTHORS, ARTICLES_EACH = 20, 5


class Cost(NamedTuple):
    """`megabytes` is the most that the command and its workers held at once."""

    processor_seconds: float
    megabytes: int


@cache
def _model() -> Path:
    path = corpora.scratch() / "model.srstylo"
    command("train", corpora.corpus(PER_MEGABYTE, 20, seed=1), "-o", path)()
    return path


def measured(name: str, path: Path) -> Cost:
    out = corpora.scratch() / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    names = {"input": path, "out": out / "result", "article": corpora.text(1)}
    words = [
        str(_model()) if word == "MODEL" else word.format(**names)
        for word in f"{name} {(TEXT_COMMANDS | CORPUS_COMMANDS)[name]}".split()
    ]
    start, before, peak = perf_counter(), _children_seconds(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "srstylo", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        sleep(min(0.005 + (perf_counter() - start) / 100, 0.1))
    if process.returncode:
        raise SystemExit(f"srstylo {' '.join(words)} failed")
    return Cost(_children_seconds() - before, peak // 10**6)


def _children_seconds() -> float:
    return processor_seconds() - process_time()


def input_for(name: str, megabytes: int) -> Path:
    count = megabytes * PER_MEGABYTE
    return corpora.text(count) if name in TEXT_COMMANDS else corpora.corpus(count, 20)


def row(name: str) -> list[object]:
    small, large = (measured(name, input_for(name, size)).processor_seconds for size in (1, 10))
    by_authors = None
    if name in CORPUS_COMMANDS and "MODEL" not in name:
        few, many = (
            measured(name, corpora.corpus(ARTICLES_EACH * authors, authors)).processor_seconds
            for authors in (FEW_AUTHORS, 10 * FEW_AUTHORS)
        )
        by_authors = many / few
    return [f"`{name}`", small, large, large / small, by_authors]


def figures() -> Iterator[Table]:
    columns = ["Command", "1 MB, s", "10 MB, s", "Ten times the text", "Ten times the authors"]
    rows = [*map(row, TEXT_COMMANDS | CORPUS_COMMANDS)]
    yield Table("Growth", columns, rows, dict.fromkeys(columns[1:], ".1f"))
