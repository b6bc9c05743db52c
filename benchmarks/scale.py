"""How each command's processor time grows with ten times the text, or ten times the authors.

Every command that reads texts is here, but for `train-annotator`, whose time is UDPipe's.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path
from time import perf_counter, process_time, sleep
from typing import NamedTuple

import psutil

from benchmarks import corpora
from benchmarks.corpora import PER_MEGABYTE
from benchmarks.harness import command, processor_seconds
from benchmarks.issues import ISSUES
from benchmarks.newspapers import write_pages
from srstylo import Table, normalize
from srstylo.text.diacritics import stripped

# Each command as it is shown, and the rest of its words.
TEXT_COMMANDS = {
    "normalize": "{input}",
    "transliterate --to cyrillic": "{input}",
    "transliterate --to latin": "{input}",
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
    "features": "{input} -o {out}.csv --without pos,syntax",
    "ablate": "{input} --without pos,syntax --folds 2",
    "inventory": "{input} --by author",
    "readability": "{input} --by author",
    "compare": "{input} --strategy naive,sonorant",
    "sample-words": "{input} -o {out}.csv",
    "metre": "{input}",
    "omissions": "{input}",
    "corpus build": "{input} -o {out}.jsonl",
    "corpus stats": "{input}",
    "corpus select": "{input} -o {out}.jsonl --size 5kB",
    "corpus split": "{input} -o {out}",
    "corpus export --to csv": "{input} -o {out}.csv",
    "corpus export --to xlsx": "{input} -o {out}.xlsx",
    "corpus export --to conllu": "{input} -o {out}.conllu",
}
# After the comma stands the folder that is read. `distances` has a cell for every two texts, so
# its texts grow in length and not in number.
FOLDER_COMMANDS = {
    "distances, books": "{input} -o {out}.csv",
    "corpus build, pages": "{input} -o {out}.jsonl",
    "corpus build, issues": "{input} -o {out}.jsonl",
}
COMMANDS = TEXT_COMMANDS | CORPUS_COMMANDS | FOLDER_COMMANDS
BOOKS, PAGES_PER_MEGABYTE, ISSUES_PER_MEGABYTE = 100, 45, 4
FEW_AUTHORS, ARTICLES_EACH = 20, 5


class Cost(NamedTuple):
    """`megabytes` is the most that the command and its workers held at once."""

    processor_seconds: float
    megabytes: int
    clock_seconds: float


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
        for word in f"{name.partition(', ')[0]} {COMMANDS[name]}".split()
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
    return Cost(_children_seconds() - before, peak // 10**6, perf_counter() - start)


def _children_seconds() -> float:
    return processor_seconds() - process_time()


def input_for(name: str, megabytes: int) -> Path:
    count = megabytes * PER_MEGABYTE
    if name in FOLDER_COMMANDS:
        return _folder(name.partition(", ")[2], megabytes)
    if name == "restore":
        return _without_diacritics(count)
    return corpora.text(count) if name in TEXT_COMMANDS else corpora.corpus(count, 20)


@cache
def _without_diacritics(count: int) -> Path:
    path = corpora.scratch() / f"stripped-{count}.txt"
    path.write_text(stripped(normalize(corpora.text(count).read_text("utf-8"))), "utf-8")
    return path


@cache
def _folder(kind: str, megabytes: int) -> Path:
    """Books, saved pages, or the real issues over and over."""
    folder = corpora.scratch() / f"{kind}-{megabytes}"
    if kind == "pages":
        write_pages(folder, megabytes * PAGES_PER_MEGABYTE, "article-body")
        return folder
    folder.mkdir()
    if kind == "issues":
        for at, issue in zip(range(megabytes * ISSUES_PER_MEGABYTE), cycle(ISSUES)):
            shutil.copyfile(issue, folder / f"{issue.stem} {at}.xml")
    else:
        lines = corpora.text(megabytes * PER_MEGABYTE).read_text("utf-8").splitlines(keepends=True)
        for at in range(BOOKS):
            (folder / f"{at}.txt").write_text("".join(lines[at::BOOKS]), "utf-8")
    return folder


def shown(name: str) -> str:
    words, comma, kind = name.partition(", ")
    return f"`{words}`{comma}{kind}"


def row(name: str) -> list[object]:
    small, large = (measured(name, input_for(name, size)).processor_seconds for size in (1, 10))
    by_authors = None
    if name in CORPUS_COMMANDS and "MODEL" not in name:
        few, many = (
            measured(name, corpora.corpus(ARTICLES_EACH * authors, authors)).processor_seconds
            for authors in (FEW_AUTHORS, 10 * FEW_AUTHORS)
        )
        by_authors = many / few
    return [shown(name), small, large, large / small, by_authors]


def figures() -> Iterator[Table]:
    columns = ["Command", "1 MB, s", "10 MB, s", "Ten times the text", "Ten times the authors"]
    rows = [*map(row, COMMANDS)]
    yield Table("Growth", columns, rows, dict.fromkeys(columns[1:], ".1f"))
