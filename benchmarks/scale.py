"""Every command from a word to a gigabyte: seconds and peak memory. Takes about half an hour."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter, sleep

import psutil

from benchmarks import corpora
from srstylo import Table

SIZES = {"Article": 1, "1 MB": 330, "10 MB": 3300, "100 MB": 33_000}
GIGABYTE = 330_000

TEXT_COMMANDS = [
    "normalize",
    "transliterate --to latin",
    "transliterate --to cyrillic",
    "syllabify",
]
CORPUS_COMMANDS = [
    "train {} -o {out} --method profile",
    "train {} -o {out} --method delta",
    "train {} -o {out} --method ruseti --without pos,syntax",
    "train {} -o {out}",
    "attribute {model} {}",
    "evaluate {} --method profile",
    "sweep {} --n 3-5",
    "compare {} --strategy naive,sonorant",
    "frequencies {} -o {out}",
    "corpus build {} -o {out}.jsonl",
    "corpus stats {}",
]


def measured(template: str, path: object) -> tuple[float, int]:
    """Seconds, and the most megabytes that the command and its workers held at once."""
    out = corpora.scratch() / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    names = {"out": out / "result", "model": corpora.scratch() / "model.srstylo"}
    words = [word.format(path, **names) for word in template.split()]
    with open(path, "rb") as source:  # noqa: PTH123
        start, peak = perf_counter(), 0
        process = psutil.Popen(
            [sys.executable, "-m", "srstylo", *words],
            stdin=source,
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
    return perf_counter() - start, peak // 10**6


def row(template: str, paths: list[object]) -> list[object]:
    runs = [measured(template, path) if path else None for path in paths]
    cells = [run and f"{run[0]:.3g} s, {run[1]:,} MB" for run in runs]
    times = [run[0] for run in runs if run]
    return [f"`{shown(template)}`", *cells, times[-1] / times[-2]]


def shown(template: str) -> str:
    for part in (" -o {out}.jsonl", " -o {out}", " {}"):
        template = template.replace(part, "")
    return template.replace("{model}", "MODEL")


def figures() -> Iterator[Table]:
    texts = [corpora.text(count) for count in SIZES.values()]
    collections = [corpora.corpus(count, 20) if count > 1 else None for count in SIZES.values()]
    measured("train {} -o {model}", corpora.corpus(330, 20, seed=1))
    rows = [row(template, texts) for template in [*TEXT_COMMANDS, "restore"]]
    rows += [row(template, collections) for template in CORPUS_COMMANDS]
    yield Table("Growth", ["Command", *SIZES, "Last step"], rows, {"Last step": ".1f"})
    largest = [
        ("normalize", "1 GB of text", corpora.text(GIGABYTE)),
        ("syllabify", "1 GB of text", corpora.text(GIGABYTE)),
        (CORPUS_COMMANDS[0], "1 GB, 500 authors", corpora.corpus(GIGABYTE, 500)),
        ("train {} -o {model}", "50,000 articles, 500 authors", corpora.corpus(50_000, 500)),
        ("attribute {model} {}", "an article, 500 authors", corpora.text(1)),
    ]
    rows = [[f"`{shown(job)}`", size, *measured(job, path)] for job, size, path in largest]
    yield Table("At the largest", ["Command", "Input", "Seconds", "MB"], rows, {"Seconds": ".3g"})
