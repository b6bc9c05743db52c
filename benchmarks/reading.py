"""Reading one corpus of 2,000 articles in each format, beside the usual way to read that format."""

import csv
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.harness import DATA, Race
from srstylo import read_corpus


def saved_every_way(folder: Path) -> None:
    import docx
    import pandas

    texts = read_corpus(DATA / "news-sr/alo.jsonl").texts
    frame = pandas.DataFrame({"author": [f"A{n % 50}" for n in range(len(texts))], "text": texts})
    frame.to_json(folder / "c.jsonl", orient="records", lines=True, force_ascii=False)
    frame.to_csv(folder / "c.csv", index=False)
    frame.to_excel(folder / "c.xlsx", index=False)
    document = docx.Document()
    for number, author, text in frame.itertuples():
        (folder / "authors" / author).mkdir(parents=True, exist_ok=True)
        (folder / "authors" / author / f"{number}.txt").write_text(text, "utf-8")
        document.add_paragraph(text)
    document.save(folder / "c.docx")


def json_lines(path: Path) -> list[object]:
    with path.open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def csv_rows(path: Path) -> list[object]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def races() -> Iterator[Race]:
    import conllu
    import docx
    import pandas
    from lxml import etree
    from sklearn.datasets import load_files

    def paragraphs(path: Path) -> list[str]:
        return [paragraph.text for paragraph in docx.Document(path).paragraphs]

    def bodies(path: Path) -> list[str]:
        found = (etree.parse(file).find(".//{*}body") for file in path.iterdir())
        return [" ".join("".join(body.itertext()).split()) for body in found]

    saved_every_way(folder := Path(mkdtemp()))
    rivals = [
        (folder / "authors", "sklearn load_files", partial(load_files, encoding="utf-8")),
        (folder / "c.jsonl", "pandas", partial(pandas.read_json, lines=True)),
        (folder / "c.jsonl", "json.loads loop", json_lines),
        (folder / "c.csv", "pandas", pandas.read_csv),
        (folder / "c.csv", "csv.DictReader", csv_rows),
        (folder / "c.xlsx", "pandas", partial(pandas.read_excel, engine="calamine")),
        (folder / "c.docx", "python-docx", paragraphs),
        (DATA / "eltec-srp", "lxml itertext", bodies),
        (
            DATA / "treebank/sr_set-ud-dev.conllu",
            "conllu",
            lambda it: conllu.parse(it.read_text("utf-8")),
        ),
    ]
    for path, name, rival in rivals:
        yield Race(f"read {path.name}", partial(read_corpus, path), name, partial(rival, path))
