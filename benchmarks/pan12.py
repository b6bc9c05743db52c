"""The six authorship problems of PAN 2012, as corpora."""

import csv
from dataclasses import replace
from typing import NamedTuple

import srstylo
from benchmarks.harness import DATA
from srstylo import Corpus, Document

FOLDER = DATA / "pan12"
# An open problem trains on the files of its closed twin.
TRAINS_ON = {"A": "A", "B": "A", "C": "C", "D": "C", "I": "I", "J": "I"}


class Problem(NamedTuple):
    """In `test`, an outsider's text has no author: the right answer to it is None."""

    name: str
    known: Corpus
    test: Corpus
    open_set: bool

    def right(self, model: srstylo.Attributor) -> int:
        """How many test texts the model answers rightly, once trained on the known ones."""
        verdicts = model.fit_corpus(self.known).attribute(self.test).results
        return sum(
            verdict.author == author and verdict.reason in (None, "outsider")
            for verdict, author in zip(verdicts, self.test.authors, strict=True)
        )


def known(name: str) -> Corpus:
    """A problem's training texts. In 12CtrainB1.txt, C is the problem and B the author."""
    paths = sorted(FOLDER.glob(f"train/12{TRAINS_ON[name]}train*"))
    return Corpus(_document(f"train/{path.name}", path.stem[-2]) for path in paths)


def problem(name: str) -> Problem:
    with (FOLDER / "ground-truth.csv").open(encoding="utf-8", newline="") as file:
        key = [row for row in csv.DictReader(file) if row["problem"] == name]
    test = Corpus(_document(f"test/{row['file']}", row["author"]) for row in key)
    return Problem(name, known(name), test, open_set=TRAINS_ON[name] != name)


def problems() -> list[Problem]:
    return [problem(name) for name in TRAINS_ON]


def _document(file: str, author: str) -> Document:
    [document] = srstylo.read_corpus(FOLDER / file)
    return replace(document, author=None if author == "None" else author)
