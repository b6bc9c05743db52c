"""Building a corpus from pages, beside trafilatura: the right text, and the speed on one core."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from zlib import crc32

import corpus_tools
from benchmarks.harness import DATA, Race, python
from srstylo import SrstyloError, Table, read_corpus, to_cyrillic
from srstylo.text.sentences import sentences

PAGES = 2_000
COPIES = 10  # of each real page
TABLOID = DATA / "news-sr" / "alo.jsonl"

TRAFILATURA = """
import pathlib, sys, trafilatura
with open(sys.argv[2], "w", encoding="utf-8") as out:
    for page in pathlib.Path(sys.argv[1]).iterdir():
        print(trafilatura.extract(page.read_bytes()), file=out)
"""
ON_ONE_CORE = """
import os, runpy
os.environ["LOKY_MAX_CPU_COUNT"] = "1"
runpy.run_module("srstylo", run_name="__main__")
"""
# The class of the text decides how it is found: by the danas.rs profile, by name, or by guess.
LAYOUTS = {
    "with a site profile": "post-content",
    "of another site": "article-body",
    "of a site whose classes say nothing": "c7",
}


def page(number: int, body_class: str, news: list[str]) -> str:
    """An article of some 3 kB in a frame of menus, teasers and scripts."""
    random = Random(number)
    text = "".join(f"<p>{''.join(random.sample(news, 3))}</p>" for _ in range(7))
    menu = "".join(f'<li class="menu-item"><a href="/{n}">Rubrika {n}</a></li>' for n in range(60))
    teasers = "".join(
        f'<article class="card"><img src="{n}.jpg"><h3><a href="/{n}">{line}</a></h3></article>'
        for n, line in enumerate(random.sample(news, 20))
    )
    return f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>Naslov {number}</title>
    <meta property="og:type" content="article">
    <meta property="article:published_time" content="2021-03-{number % 28 + 1:02}T10:00:00">
    <script>{"var slot = window.slots || [];" * 200}</script></head><body><nav><ul>{menu}</ul></nav>
    <main><article><h1 class="post-title">Naslov {number}</h1><div class="post-author">
    <span class="author-name"><a href="/a">Petar Petrović</a></span></div><div class="{body_class}">
    {text}<div class="tags"><a href="/t">Oznaka</a></div><p>Stavovi u tekstu nisu stavovi lista.</p>
    </div></article><div class="sidebar">{teasers}</div></main><footer>{menu}</footer>
    </body></html>"""


def write_pages(folder: Path, count: int, body_class: str) -> None:
    news = [line for text in read_corpus(TABLOID).texts for line in sentences(text + " ")]
    news[::3] = map(to_cyrillic, news[::3])
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.html").write_text(page(number, body_class, news), "utf-8")


def race(name: str, pages: Path) -> Race:
    output = pages.with_name("out.jsonl")
    return Race(
        f"corpus build on one core, {name}",
        python("-c", ON_ONE_CORE, "corpus", "build", pages, "-o", output),
        "trafilatura, text only, one core",
        python("-c", TRAFILATURA, pages, output),
    )


def races() -> Iterator[Race]:
    with TemporaryDirectory() as scratch:
        (pages := Path(scratch, "pages")).mkdir()
        real = list((DATA / "pages").glob("*/*.html"))
        for copy, path in product(range(COPIES), real):
            (pages / f"{copy}-{path.name}").write_bytes(path.read_bytes())
        yield race(f"{len(real)} real pages {COPIES} times over", pages)
    for name, body_class in LAYOUTS.items():
        with TemporaryDirectory() as scratch:
            write_pages(Path(scratch, "pages"), PAGES, body_class)
            yield race(f"{PAGES:,} pages {name}", Path(scratch, "pages"))


def f1(found: str, gold: str) -> float:
    """Over runs of four words, as in Scrapinghub's article extraction benchmark."""

    def runs(text: str) -> Counter[tuple[str, ...]]:
        words = re.findall(r"\w+", text)
        return Counter(tuple(words[at : at + 4]) for at in range(max(len(words) - 3, 1)))

    ours, theirs = runs(found), runs(gold)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def built(source: Path) -> dict[str, str]:
    with TemporaryDirectory() as scratch, suppress(SrstyloError):
        corpus_tools.build(source, output=Path(scratch, "out.jsonl"))
        return {it.id: it.text for it in read_corpus(Path(scratch, "out.jsonl"))}
    return {}


def halves(pages: list[Path]) -> tuple[list[Path], list[Path]]:
    """Whole sites drawn by a hash of their host, until the first half is full."""
    sites = defaultdict(list)
    for path in pages:
        address = re.search(rb"<(?:link[^>]*canonical|meta[^>]*og:url)[^>]*", path.read_bytes())
        host = address and re.search(rb"//(?:www\.)?([^/\"']+)", address[0])
        sites[crc32(host[1] if host else path.name.encode())].append(path)
    first: list[Path] = []
    second: list[Path] = []
    for lot in sorted(sites, key=lambda lot: (lot % 2, lot)):
        (first if 2 * len(first) < len(pages) else second).extend(sites[lot])
    return first, second


def extraction() -> Table:
    import trafilatura

    scores: dict[Path, list[float]] = {}
    for name in "world", "serbian":
        folder = DATA / "pages" / name
        together = built(folder)
        for gold in map(json.loads, folder.with_suffix(".jsonl").read_bytes().splitlines()):
            path = folder / gold["id"]
            rival = trafilatura.extract(path.read_bytes(), include_comments=False)
            texts = built(path).get(path.name), together.get(path.name), rival
            scores[path] = [f1(text or "", gold["text"]) for text in texts]
    world = [path for path in scores if path.parent.name == "world"]
    groups = dict(zip(["world, first half", "world, second half"], halves(world), strict=True))
    groups |= {"world, all": world, "Serbian": [path for path in scores if path not in world]}
    rows = []
    for name, pages in groups.items():
        worse = sum(scores[path][1] < scores[path][0] for path in pages)
        rows.append(
            [name, len(pages), *map(mean, zip(*map(scores.get, pages), strict=True)), worse]
        )
    columns = ["Pages", "Count", "One at a time", "Together", "trafilatura", "Worse together"]
    return Table("Mean F1 of the extracted text", columns, rows)


def figures() -> Iterator[Table]:
    yield extraction()
    with TemporaryDirectory() as scratch:
        result = corpus_tools.build(TABLOID, output=Path(scratch, "out.jsonl"))
    corpus = read_corpus(TABLOID)
    reasons = {item.source: item.reason for item in result.left_out}
    kept = Counter(it.text for it in corpus if reasons.get(it.id) != "duplicate")
    repeats = len(corpus) - len(set(corpus.texts))
    rows = [
        ["articles", len(corpus)],
        ["exact repeats in the file", repeats],
        ["of those, found", repeats - (kept.total() - len(kept))],
        *([f"left out as {reason}", n] for reason, n in Counter(reasons.values()).most_common()),
    ]
    yield Table("Duplicates in a tabloid's articles", ["What", "Count"], rows)
