"""Transliteration, normalisation and lost diacritics. The races need srtools and cyrtranslit."""

import json
import re
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from lxml import etree

from benchmarks.harness import DATA, Race, command, python
from srstylo import Table, normalize, to_cyrillic, to_latin
from srstylo.text.decoding import decode
from srstylo.text.diacritics import DiacriticLoss, damage

STRIP = str.maketrans({"đ": "dj", "Đ": "Dj"} | dict(zip("čćšžČĆŠŽ", "ccszCCSZ", strict=True)))
LOSE = str.maketrans(dict.fromkeys("čćšžđČĆŠŽĐ", "?"))
LOSE_AS_1252 = str.maketrans(dict.fromkeys("čćđČĆĐ", "?"))


def texts_of(*paths: Path) -> list[str]:
    return [json.loads(line)["text"] for path in paths for line in path.read_bytes().splitlines()]


@cache
def collections(data: Path) -> dict[str, list[str]]:
    novels = sorted((data / "eltec-srp").rglob("*.xml"))
    english = sorted((data / "pan12").rglob("*.txt"))
    return {
        "eltec-srp": ["".join(etree.parse(path).find(".//{*}body").itertext()) for path in novels],
        "news-sr": texts_of(data / "news-sr" / "alo.jsonl"),
        "pan12": [decode(path.read_bytes(), path.name) for path in english],
    }


def false_digraphs_right(data: Path) -> float:
    rows = [line.split("\t") for line in (data / "digraphs.tsv").read_text("utf-8").splitlines()]
    return sum(to_cyrillic(latin) == cyrillic for cyrillic, latin in rows[1:]) / len(rows[1:])


def round_trip(data: Path) -> float:
    """The share of all-Cyrillic words that come back from Latin unchanged, in running text."""
    word, cyrillic = re.compile(r"[\w\u0300-\u036f]+"), re.compile("[Ѐ-ӿ]+")
    same = total = 0
    for novel in collections(data)["eltec-srp"]:
        pairs = zip(word.findall(novel), word.findall(to_cyrillic(to_latin(novel))), strict=True)
        kept = [before == after for before, after in pairs if cyrillic.fullmatch(before)]
        same, total = same + sum(kept), total + len(kept)
    return same / total


def damage_found(name: str, texts: list[str]) -> list[object]:
    sound = list(map(normalize, texts))
    copies = [({}, DiacriticLoss.NONE), (STRIP, DiacriticLoss.STRIPPED), (LOSE, DiacriticLoss.LOST)]
    shares = [
        sum(damage(text.translate(change)) == level for text in sound) / len(sound)
        for change, level in [*copies, (LOSE_AS_1252, DiacriticLoss.LOST)]
    ]
    return [name, len(sound), *shares]


def figures() -> Iterator[Table]:
    yield Table(
        "Into Cyrillic",
        ["Check", "Right"],
        [
            ["Word forms with a false digraph", false_digraphs_right(DATA)],
            ["Words of 30 novels, to Latin and back", round_trip(DATA)],
        ],
        {"Right": ".3%"},
    )
    tasks = DATA / "tasks"
    samples = {
        "Novels, 5,000 characters": texts_of(*tasks.glob("novels-*/test.jsonl")),
        "Novels, 1,000 characters": texts_of(*tasks.glob("novels-*/test-short.jsonl")),
        "Tabloid articles": collections(DATA)["news-sr"],
    }
    columns = ["As published", "Stripped", "All five lost", "č, ć, đ lost"]
    yield Table(
        "Texts whose damage is named rightly",
        ["Texts", "Count", *columns],
        [damage_found(name, texts) for name, texts in samples.items()],
        dict.fromkeys(columns, ".1%"),
    )


def races() -> Iterator[Race]:
    import cyrtranslit
    import srtools

    novels, news = ("\n".join(collections(DATA)[name]) for name in ("eltec-srp", "news-sr"))
    cyrillic = re.sub("  +", " ", novels)[-560_000:]
    latin = {"novel": srtools.cyrillic_to_latin(cyrillic * 2)[:970_000], "news": news[-970_000:]}
    single = re.findall(r"\w+", cyrillic)[:20_000]
    rival = srtools.cyrillic_to_latin
    yield Race("to_latin, 1 MB", partial(to_latin, cyrillic), "srtools", partial(rival, cyrillic))
    yield Race(
        "to_latin, single words",
        lambda: list(map(to_latin, single)),
        "srtools",
        lambda: list(map(rival, single)),
    )
    for kind, text in latin.items():
        theirs = partial(srtools.latin_to_cyrillic, text)
        yield Race(f"to_cyrillic, 1 MB of {kind}", partial(to_cyrillic, text), "srtools", theirs)
    for size, text in {"an article": cyrillic[-3000:], "1 MB": cyrillic}.items():
        theirs = partial(cyrtranslit.to_latin, text)
        yield Race(f"normalize, {size}", partial(normalize, text), "cyrtranslit", theirs)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "novels.txt")
        path.write_text(cyrillic * 100, "utf-8")
        theirs = python("-c", _SRTOOLS_SCRIPT, path)
        yield Race("srstylo normalize, 100 MB", command("normalize", path), "srtools", theirs)
        ours = command("transliterate", "--to", "latin", path)
        yield Race("srstylo transliterate, 100 MB", ours, "srtools", theirs)


_SRTOOLS_SCRIPT = """
import sys, srtools
for line in open(sys.argv[1], encoding="utf-8"):
    sys.stdout.buffer.write(srtools.cyrillic_to_latin(line).encode())
"""
