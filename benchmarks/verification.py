"""How well `verify` tells an author's other texts from outsiders', and how fast.

The calibration was designed with novels-a, politika and speeches in view.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

import srstylo
from benchmarks.harness import DATA, Race
from srstylo import Document, Table
from srstylo.evaluation.verification import Trial, VerificationEvaluation

CONFIRMING = ["novels-b", "politika", "speeches"]
KNOWN_PASSAGES = 4  # of 5 kB


class Question(NamedTuple):
    known: list[Document]
    own: list[Document]
    outsiders: list[Document]
    background: list[Document]


@cache
def read(task: str, part: str) -> list[Document]:
    return [*srstylo.read_corpus(DATA / "tasks" / task / f"{part}.jsonl")]


def by_author(documents: Iterable[Document]) -> dict[str, list[Document]]:
    texts = defaultdict(list)
    for document in documents:
        texts[str(document.author)].append(document)
    return texts


def questions(task: str) -> Iterator[Question]:
    """Of the novelists who are no candidates, half are the background and half the outsiders."""
    tests = by_author(read(task, "test"))
    outsiders = [] if task == "news-en" else read(task, "outsiders")
    novelists = srstylo.read_corpus(DATA / "novelists.jsonl")
    for at, (author, known) in enumerate(by_author(read(task, "train")).items()):
        if task == "news-en":  # which has no background but the other candidates
            others = [one for one in read(task, "train") if one.author != author]
            yield Question(known, tests[author], [], others[::3])
            continue
        if not task.startswith("novels"):
            background = read(task, "background")
            if task == "reviews":  # whose own has only seven writers
                background = background + [one for one in read(task, "train") if one not in known]
            yield Question(known, tests[author], outsiders, background)
            continue
        half = sorted(by_author(outsiders))[at % 2 :: 2]
        yield Question(
            known[:: len(known) // KNOWN_PASSAGES][:KNOWN_PASSAGES],
            tests[author],
            [one for one in outsiders if one.author not in half],
            [one for one in novelists if one.author in half],
        )


def asked(tasks: Iterable[Question], method: str | None = None) -> VerificationEvaluation:
    trials = []
    for known, own, outsiders, background in tasks:
        result = srstylo.verify(known, own + outsiders, background=background, method=method)
        trials += (Trial("", at < len(own), one) for at, one in enumerate(result.results))
    return VerificationEvaluation(trials, [])


def quality() -> Table:
    rows = []
    runs = [(task, "style") for task in ["novels-a", *CONFIRMING]] + [("speeches", "impostors")]
    for task, method in runs:
        result = asked(questions(task), method)
        figures = [result.auc, result.equal_error_rate, result.cllr, result.outsiders_over_100]
        own, others = result.verdicts(True), result.verdicts(False)
        verdicts = [own["same author"], own["different author"], others["same author"]]
        rows.append([task, method, *figures, *verdicts, others["different author"]])
    shares = ["Over 100", "Own: same", "Own: different", "Outsiders: same", "Outsiders: different"]
    columns = ["Task", "Method", "AUC", "EER", "Cllr", *shares]
    return Table("Verification", columns, rows, dict.fromkeys(["EER", *shares], ".1%"))


def other_genres() -> Table:
    rows = []
    for task, other in permutations(CONFIRMING, 2):
        background = next(questions(other)).background
        result = asked(
            Question(known, own[:5], outsiders[1::3], background)
            for known, own, outsiders, _ in [*questions(task)][::2]
        )
        undecided = np.mean([trial.finding.verdict == "undecided" for trial in result.trials])
        passed = result.verdicts(False)["same author"]
        rows.append([task, other, float(undecided), passed, result.outsiders_over_100])
    shares = ["Undecided", "Outsiders: same", "Over 100"]
    columns = ["Texts", "Background", *shares]
    return Table("A background of another genre", columns, rows, dict.fromkeys(shares, ".1%"))


def other_genre_texts() -> Table:
    """No author has texts in two of the genres, so others' stand in: none should be decided."""
    rows = []
    for task in CONFIRMING:
        others = [read(other, "test") for other in CONFIRMING if other != task]
        texts = [one for tests in others for one in tests[:: len(tests) // 6][:6]]
        result = asked(one._replace(own=[], outsiders=texts) for one in questions(task))
        rows.append([task, result.verdicts(False)["different author"]])
    columns = ["Known texts", "Called different"]
    return Table("A text of another genre", columns, rows, {columns[1]: ".1%"})


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    yield from (table() for table in (quality, other_genres, other_genre_texts))


def races() -> Iterator[Race]:
    for task in CONFIRMING:
        known, _, outsiders, background = next(questions(task))
        yield Race(
            f"Twenty questions: {task}",
            lambda k=known, o=outsiders, b=background: srstylo.verify(k, o[:20], background=b),
            "one `attribute` on the background",
            lambda o=outsiders, b=background: srstylo.attribute(b, o[:1]),
        )
