"""Building a corpus from pages, beside trafilatura alone on one core."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import corpus_tools
from benchmarks.harness import DATA, Race, command, python
from srstylo import Table, read_corpus, to_cyrillic
from srstylo.text.sentences import sentences

PAGES = 10_000
TABLOID = DATA / "news-sr" / "alo.jsonl"

TRAFILATURA = """
import pathlib, sys, trafilatura
with open(sys.argv[2], "w", encoding="utf-8") as out:
    for page in pathlib.Path(sys.argv[1]).iterdir():
        print(trafilatura.extract(page.read_bytes()), file=out)
"""
# The class of the text decides how it is found: by the danas.rs profile, by name, or by guess.
LAYOUTS = {
    "with a site profile": ("post-content", 2),
    "of another site": ("article-body", 1),
    "of a site whose classes say nothing": ("c7", 1),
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


def races() -> Iterator[Race]:
    for name, (body_class, target) in LAYOUTS.items():
        with TemporaryDirectory() as scratch:
            pages, output = Path(scratch, "pages"), Path(scratch, "out.jsonl")
            write_pages(pages, PAGES, body_class)
            yield Race(
                f"corpus build, {PAGES:,} pages {name}",
                command("corpus", "build", pages, "-o", output),
                "trafilatura, text only, one core",
                python("-c", TRAFILATURA, pages, output),
                target,
            )


def figures() -> Iterator[Table]:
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
