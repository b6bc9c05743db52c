"""How long the page in the browser keeps its user waiting, with 20,000 articles."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

from benchmarks import corpora
from srstylo import Table

ARTICLES, AUTHORS = 20_000, 200
SCREENS = {
    "The list of corpora": "corpora/",
    "The corpus, the first time after a start": "corpora/news/",
    "Its page 300": "corpora/news/?page=300",
    "One author's texts": "corpora/news/?author=A7",
    "One text": "corpora/news/text?text=19999",
    "A search of all the texts, in both scripts": "corpora/news/?search=pijaca",
}
CHANGES = {
    "The first correction after a start": ("author", b"id=1&new_author=Ana"),
    "The next": ("author", b"id=2&new_author=Ana"),
    "Undoing it": ("return", b"step=1"),
}

fetch = build_opener(ProxyHandler({})).open


@contextmanager
def served(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "srstylo", "ui", "--no-browser", "--folder", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def figures() -> Iterator[Table]:
    folder = corpora.scratch() / "browser"
    (folder / "corpora").mkdir(parents=True)
    shutil.copyfile(corpora.corpus(ARTICLES, AUTHORS), folder / "corpora" / "news.jsonl")
    with served(folder) as address:
        fetch(f"{address}corpora/").read()  # counts the corpus, as adding it on the page would
    rows, start = [], perf_counter()
    with served(folder) as address:
        for screen, path in {"From the command to the first screen": "", **SCREENS}.items():
            fetch(address + path).read()
            rows.append([screen, perf_counter() - start])
            start = perf_counter()
        for change, (path, form) in CHANGES.items():
            assert b"error" not in fetch(f"{address}corpora/news/{path}", form).read()
            fetch(f"{address}corpora/news/").read()
            rows.append([change, perf_counter() - start])
            start = perf_counter()
    caption = f"{ARTICLES:,} articles by {AUTHORS} authors. Each screen is asked for once, in turn."
    yield Table("Waiting for the page", ["Screen", "Seconds"], rows, {"Seconds": ".2f"}, caption)
