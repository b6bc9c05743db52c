"""How many planted passages the `reuse` command finds, and in what time and memory."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from random import Random

import srstylo
from benchmarks import corpora
from benchmarks.harness import DATA
from srstylo import Table

PLANTED, ARTICLES = 1000, 20_000


def planted(name: str, texts: list[str]) -> list[object]:
    """Put 60 words of an earlier text, with every fifteenth changed, into each of some texts.

    Each stays in the script of its source. A passage that touches no planted one is counted apart.
    """
    random, truth, half = Random(0), {}, len(texts) // 2
    for at in random.sample(range(half, len(texts)), min(PLANTED, half)):
        theirs, own = texts[source := random.randrange(half)].split(), texts[at].split(" ")
        words = theirs[(first := random.randrange(len(theirs) - 60)) : first + 60]
        words[7::15] = random.sample(own, 4)
        head = " ".join(own[: (place := random.randrange(1, len(own)))]) + " "
        texts[at] = head + " ".join([*words, *own[place:]])
        truth[str(at)] = str(source), len(head), len(head) + len(" ".join(words))
    path = corpora.scratch() / "planted.jsonl"
    path.write_text("".join(f"{json.dumps({'id': n, 'text': t})}\n" for n, t in enumerate(texts)))
    printed, seconds, megabytes = measured("reuse", str(path), "--json")
    covered, false = dict.fromkeys(truth, 0.0), 0
    for one in json.loads(printed)["passages"]:
        origin, start, end = truth.get(one["id"], ("", 0, 0))
        overlap = min(end, one["end"]) - max(start, one["start"])
        if overlap > 0 and origin == one["source"]:
            covered[one["id"]] += overlap / (end - start)
        false += overlap <= 0
    found = sum(share > 0.5 for share in covered.values()) / len(truth)
    return [name, len(texts), len(truth), found, false, seconds, megabytes]


def measured(*arguments: str) -> tuple[bytes, float, float]:
    """A command's output, processor seconds and peak megabytes, on Linux."""
    words = [sys.executable, "-m", "srstylo", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed, (_, _, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    return printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def figures() -> Iterator[Table]:
    random = Random(0)
    novels = [novel.split() for novel in corpora.novels()]
    pieces = [" ".join(it[at : at + 500]) for it in novels for at in range(0, len(it) - 500, 500)]
    random.shuffle(pieces)
    news = srstylo.reuse(DATA / "news-sr" / "alo.jsonl")
    copies = {side.id for one in news.passages for side in (one.copy, one.source)}
    articles = [one.document.text for one in news.samples if one.id not in copies]
    rows = [
        planted("pieces of novels", pieces),
        planted("news that shared nothing", [it for it in articles if len(it.split()) > 100]),
        planted("made of phrases", [corpora.article(at % 500, random) for at in range(ARTICLES)]),
    ]
    columns = ["Corpus", "Texts", "Planted", "Found", "Elsewhere", "Seconds", "MB"]
    yield Table("Planted passages", columns, rows, {"Found": ".1%", "Seconds": ".1f", "MB": ".0f"})
