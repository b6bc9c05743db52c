"""Mending misread encodings, a sentence at a time, and leaving sound text alone.

The rule was designed on `DESIGN`. The published figures are of `HELD_OUT`.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from benchmarks.harness import DATA
from benchmarks.text import collections, texts_of
from srstylo import Table, explain_normalization, find_sentences, normalize, to_cyrillic

DESIGN = ("news-sr/alo.jsonl", "tasks/novels-a/train.jsonl")
HELD_OUT = ("tasks/politika/test.jsonl", "tasks/speeches/test.jsonl", "tasks/novels-b/test.jsonl")
LATIN, CYRILLIC = ("cp1250", "iso8859-2", "cp852"), ("cp1251", "iso8859-5", "cp855")
READ_AS = (*LATIN, *CYRILLIC, "cp1252", "latin-1")
YUSCII = str.maketrans("žŽšŠćĆčČđĐ", "`@{[}]~^|\\")
# What a typist writes for the marks that a code page lacks.
TYPED = str.maketrans("„“”«»‘’‚–—…", '"""""\'\'\'--.')
SENTENCES = 1000


@cache
def sentences(files: tuple[str, ...]) -> list[str]:
    """As many from each file, in a seeded order."""
    rng, found = random.Random(0), []
    for name in files:
        texts = texts_of(DATA / name)
        some = (normalize(it) for it in rng.sample(texts, min(len(texts), 100)))
        found.append([it.text for text in some for it in find_sentences(text)])
        rng.shuffle(found[-1])
    return [sentence for group in zip(*found, strict=False) for sentence in group]


def misread(text: str, saved: str, read: str) -> str:
    """As a browser does it: a byte that the code page lacks becomes a control character."""
    if saved == "yuscii":
        return text.translate(YUSCII)
    return "".join(bytes([b]).decode(read, "ignore") or chr(b) for b in text.encode(saved))


def garbled(
    files: tuple[str, ...], saved: str, read: str, is_cyrillic: bool
) -> Iterator[tuple[str, str]]:
    """The sentences that the pair changes reversibly, before and after."""
    for sentence in sentences(files):
        sentence = to_cyrillic(sentence) if is_cyrillic else sentence
        if saved == "yuscii":
            if sentence.translate(YUSCII) != sentence and not set(sentence) & {*"`@{[}]~^|\\"}:
                yield sentence, sentence.translate(YUSCII)
            continue
        for form in sentence, sentence.translate(TYPED):
            if form.encode(saved, "ignore").decode(saved) == form:
                if (damaged := misread(form, saved, read)) != form:
                    yield form, damaged
                break


def pairs() -> Iterator[tuple[str, str, bool]]:
    yield from ((a, b, a in CYRILLIC) for a, b in permutations(READ_AS, 2) if a in LATIN + CYRILLIC)
    yield from (("utf-8", read, script) for script in (False, True) for read in READ_AS)
    yield "yuscii", "ascii", False


def missed(
    files: tuple[str, ...], pair: tuple[str, str, bool], count: int = SENTENCES
) -> list[tuple[str, str]]:
    some = [it for it, _ in zip(garbled(files, *pair), range(count), strict=False)]
    assert len(some) == count
    return [(sound, damaged) for sound, damaged in some if normalize(damaged) != normalize(sound)]


def sound_texts() -> dict[str, list[str]]:
    files = [*DATA.glob("tasks/*/*.jsonl"), *DATA.glob("pages/*.jsonl"), DATA / "novelists.jsonl"]
    issues = [it.read_text("utf-8") for it in DATA.glob("issues/*.xml")]
    found = {**collections(DATA), "issues": issues}
    for path in sorted(files):
        name = path.stem if path.parent == DATA else path.parent.name
        found.setdefault(name, []).extend(texts_of(path))
    return found


def is_mended(text: str) -> bool:
    return any("read as" in kind or kind == "YUSCII" for kind in explain_normalization(text))


def figures() -> Iterator[Table]:
    rows: dict[str, dict[str, float]] = {}
    for saved, read, is_cyrillic in pairs():
        name = saved + (", Cyrillic" if is_cyrillic else ", Latin") * (saved == "utf-8")
        misses = missed(HELD_OUT, (saved, read, is_cyrillic))
        rows.setdefault(name, {})[read] = 1 - len(misses) / SENTENCES
    columns = [*READ_AS, "ascii"]
    yield Table(
        "Single sentences mended",
        ["Saved as", *columns],
        [[name, *map(shares.get, columns)] for name, shares in rows.items()],
        dict.fromkeys(columns, ".1%"),
    )
    yield Table(
        "Texts as published in which an encoding is mended",
        ["Texts", "Count", "Changed"],
        [[name, len(it), sum(map(is_mended, it))] for name, it in sound_texts().items()],
    )
