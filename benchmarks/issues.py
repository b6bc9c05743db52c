"""Cutting whole issues into articles, and mending a scanner's slips."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from textwrap import fill

import corpus_tools
import srstylo
from benchmarks.harness import DATA
from srstylo import Document, Table, read_corpus, to_cyrillic
from srstylo.text.spelling.slips import mend_slips
from srstylo.text.wording import plain

ISSUES = sorted((DATA / "issues").glob("*.xml"))
HALVES = {"design": ISSUES[::2], "held out": ISSUES[1::2]}
# An article from its headline, text and writer, and what stands between two articles.
LAYOUTS = {
    "a paragraph to a line": (lambda h, t, w: f"{h}\n\n{t}\n\n{w}", "\n\n"),
    "narrow columns": (lambda h, t, w: f"{wrap(h, 24)}\n\n{wrap(t, 34)}\n{w}", "\n\n"),
    "signature run in": (lambda h, t, w: f"{h}\n\n{wrap(f'{t} {w}', 40)}", "\n\n"),
    "no empty lines": (lambda h, t, w: f"{h}\n{wrap(t, 70)}\n{w}", "\n"),
    "bylines on top": (lambda h, t, w: f"{h.upper()}\nPiše: {w}\n\n{t}", "\n\n"),
    "bare names on top": (lambda h, t, w: f"{h}\n{w}\n\n{wrap(t, 60)}", "\n\n\n"),
    "Cyrillic": (lambda h, t, w: to_cyrillic(f"{h}\n\n{wrap(t, 45)}\n\n{w.upper()}"), "\n\n"),
}


def wrap(text: str, width: int) -> str:
    lines = text.split("\n")
    return "\n".join(
        fill(it, width, break_on_hyphens=False, break_long_words=False) for it in lines
    )


def built(*paths: Path) -> list[Document]:
    with TemporaryDirectory() as folder:
        corpus_tools.build(*paths, output=Path(folder, "all.jsonl"))
        return list(read_corpus(Path(folder, "all.jsonl")))


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", plain(text))


def alike(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def is_found(signed: dict[str, str], article: Document) -> bool:
    """The list gives full names where the paper printed an initial, or a scanner misread one."""
    if not article.author or article.fields["date"] != signed["date"]:
        return False
    ours, theirs = (plain(name).split() for name in (article.author, signed["author"]))
    ending = letters(signed["ending"])
    is_writer = ours[0][0] == theirs[0][0] and alike(ours[-1], theirs[-1]) > 0.8
    return is_writer and alike(letters(article.text)[-len(ending) :], ending) > 0.85


def missed(paths: list[Path], articles: list[Document]) -> tuple[list[dict[str, str]], int]:
    listed = map(json.loads, (DATA / "issues-signed.jsonl").read_text("utf-8").splitlines())
    signed = [it for it in listed if any(path.name.startswith(it["date"]) for path in paths)]
    return [it for it in signed if not any(is_found(it, one) for one in articles)], len(signed)


def rejoined(task: str, layout: str, unsigned: float = 0) -> list[tuple[Document, Document | None]]:
    """Known articles, twenty to an issue, each with the article that it came back as."""
    draw = Random(0)
    known = [
        Document(it.id, re.sub(r"\AOd našeg.*\n", "", it.text), it.author)
        for it in read_corpus(DATA / "tasks" / task)
    ]
    known = [it for it in draw.sample(known, len(known)) if re.search(r"[.!?…]\W*$", it.text)]
    known = [Document(it.id, it.text, None) if draw.random() < unsigned else it for it in known]
    article, between = LAYOUTS[layout]
    with TemporaryDirectory() as folder:
        for start in range(0, len(known), 20):
            texts = [
                article(headline(it.text, draw), it.text, it.author or "").rstrip()
                for it in known[start : start + 20]
            ]
            Path(folder, f"2001-03-{start // 20 + 1:02}.txt").write_text(
                between.join(texts), "utf-8"
            )
        found = {letters(it.text): it for it in built(Path(folder))}
    return [(it, found.get(letters(it.text))) for it in known]


def headline(text: str, draw: Random) -> str:
    words = re.findall(r"\b[a-zčćšžđ]{4,}\b", text)
    return " ".join(draw.sample(words, draw.randint(2, 5))).capitalize()


def exact_share(pairs: list[tuple[Document, Document | None]]) -> float:
    right = sum(bool(b) and plain(a.author or "") == plain(b.author or "") for a, b in pairs)
    return right / len(pairs)


def figures() -> Iterator[Table]:
    rows = []
    for half, paths in HALVES.items():
        articles = built(*paths)
        lost, total = missed(paths, articles)
        extents = Counter(it.fields["extent"] for it in articles if it.author)
        rows.append(
            [half, total, total - len(lost), len(articles), extents.total(), extents["whole"]]
        )
    columns = ["Issues", "Listed", "Found", "Articles", "With a writer", "Of those, whole"]
    yield Table("Scanned issues of Danas", columns, rows)

    tasks = ["politika/train.jsonl", "politika/test.jsonl"]
    rows = [[it, *(exact_share(rejoined(task, it)) for task in tasks)] for it in LAYOUTS]
    shares = (exact_share(rejoined(task, "narrow columns", 1 / 3)) for task in tasks)
    rows.append(["a third unsigned", *shares])
    formats = dict.fromkeys(["Design", "Held out"], ".0%")
    yield Table("Joined articles that come apart exactly", ["Layout", *formats], rows, formats)

    rows = []
    for task in ("politika", "speeches", "novels-b", "news-en", "reviews"):
        texts = read_corpus(DATA / "tasks" / task / "test.jsonl").texts
        rows.append([task, len(texts), sum(mend_slips(it).words.total() for it in texts)])
    yield Table("Words mended", ["Task", "Texts", "Words"], rows)

    sets = [read_corpus(DATA / "tasks/reviews" / f"{it}.jsonl") for it in ("train", "test")]
    mended = [
        [Document(it.id, mend_slips(it.text).text, it.author, it.fields) for it in texts]
        for texts in sets
    ]
    rows = [[name, srstylo.evaluate(*it).accuracy] for name, it in (("no", sets), ("yes", mended))]
    yield Table("Accuracy on reviews", ["Mended", "Accuracy"], rows, {"Accuracy": ".1%"})
