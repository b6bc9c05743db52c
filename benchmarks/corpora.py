"""Inputs of any size, made by shuffling short phrases of real novels and news."""

import atexit
import json
import random
import shutil
import tempfile
from functools import cache
from pathlib import Path

import srstylo
from benchmarks.harness import DATA

ARTICLE_BYTES = 2900
PHRASE_WORDS, PARAGRAPH_PHRASES = 3, 10
PER_MEGABYTE = 330  # articles


@cache
def scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="srstylo-benchmark-"))
    atexit.register(shutil.rmtree, folder)
    return folder


@cache
def novels() -> list[str]:
    return srstylo.read_corpus(DATA / "eltec-srp").texts


@cache
def articles() -> list[str]:
    return srstylo.read_corpus(DATA / "news-sr" / "alo.jsonl").texts


@cache
def _sources() -> list[list[str]]:
    texts = [*novels(), *("\n".join(articles()[at::10]) for at in range(10))]
    return [text.split() for text in texts]


def article(author: int, chance: random.Random) -> str:
    """Each author mixes two sources, in their own scripts, so there is a style to learn."""
    own = random.Random(author).sample(_sources(), 2)
    lines, size = [], 0
    while size < ARTICLE_BYTES:
        lines.append(_paragraph(chance.choice(own), chance))
        size += len(lines[-1].encode())
    return "\n".join(lines)


def _paragraph(words: list[str], chance: random.Random) -> str:
    """Phrases are so short that no article is taken for a copy of another."""
    starts = chance.choices(range(len(words) - PHRASE_WORDS), k=PARAGRAPH_PHRASES)
    return " ".join([word for start in starts for word in words[start : start + PHRASE_WORDS]])


@cache
def corpus(count: int, authors: int, seed: int = 0) -> Path:
    """A JSON Lines file of so many articles. Its authors write alike whatever the seed."""
    path, chance = scratch() / f"corpus-{count}-{authors}-{seed}.jsonl", random.Random(seed)
    with path.open("w", encoding="utf-8") as file:
        for at in range(count):
            record = {"id": at, "author": f"A{at % authors}", "text": article(at % authors, chance)}
            print(json.dumps(record, ensure_ascii=False), file=file)
    return path


@cache
def text(count: int) -> Path:
    """A plain text file of so many articles."""
    path, chance = scratch() / f"text-{count}.txt", random.Random(count)
    with path.open("w", encoding="utf-8") as file:
        for at in range(count):
            print(article(at % 500, chance), file=file)
    return path
