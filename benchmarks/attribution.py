"""How often each method is right, and the default method's open set, calibration and robustness."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

import srstylo
from benchmarks import pan12
from benchmarks.harness import DATA
from benchmarks.recipe import recipe
from benchmarks.text import LOSE, STRIP
from srstylo import Document, Table
from srstylo.evaluation.metrics import calibration_error
from srstylo.evaluation.results import Evaluation

NOVELS = ["novels-a", "novels-b"]
TASKS = {
    "Novels": (NOVELS, "test"),
    "Short": (NOVELS, "test-short"),
    "News-en": (["news-en"], "test"),
}
METHODS = {
    "style": {},
    "profile": {"method": "profile"},
    "profile, syllables": {"method": "profile", "features": "syllables"},
    "delta": {"method": "delta"},
    "delta, cosine, 3,000 words": {"method": "delta", "measure": "cosine", "size": 3000},
}

Change = Callable[[list[Document]], list[Document]]


@cache
def read(task: str, part: str) -> list[Document]:
    documents = srstylo.read_corpus(DATA / "tasks" / task / f"{part}.jsonl")
    return [replace(one, text=srstylo.normalize(one.text)) for one in documents]


def run(name: str, train: Change = list, test: Change = list, **options) -> list[Evaluation]:
    tasks, part = TASKS[name]
    return [
        srstylo.evaluate(train(read(task, "train")), test(read(task, part)), **options)
        for task in tasks
    ]


def pooled(runs: list[Evaluation]) -> float:
    return float(np.concatenate([one.predictions.hits for one in runs]).mean())


def recipe_accuracy(name: str, train: Change = list) -> float:
    tasks, part = TASKS[name]
    hits = []
    for task in tasks:
        known, test = (
            srstylo.Corpus(one) for one in (train(read(task, "train")), read(task, part))
        )
        hits += list(recipe().fit(known.texts, known.authors).predict(test.texts) == test.authors)
    return float(np.mean(hits))


def half_the_authors(change: Change) -> Change:
    def changed(documents: list[Document]) -> list[Document]:
        authors = sorted({one.author for one in documents})
        own = [[one for one in documents if one.author == author] for author in authors]
        return [one for at, texts in enumerate(own) for one in (texts if at % 2 else change(texts))]

    return changed


def damaged(table: dict) -> Change:
    return lambda texts: [replace(one, text=one.text.translate(table)) for one in texts]


def accuracy() -> Table:
    rows = [[label, *(pooled(run(name, **o)) for name in TASKS)] for label, o in METHODS.items()]
    rows.append(["the scikit-learn recipe", *map(recipe_accuracy, TASKS)])
    return Table(
        "Texts given the right author", ["Method", *TASKS], rows, dict.fromkeys(TASKS, ".1%")
    )


def calibration() -> Table:
    def error(runs: list[Evaluation]) -> float:
        stated = [verdict.probability for one in runs for verdict in one.results]
        return calibration_error(
            np.array(stated), np.concatenate([one.predictions.hits for one in runs])
        )

    return Table("Calibration error", list(TASKS), [[error(run(name)) for name in TASKS]])


def open_set() -> Table:
    def shares(method: str) -> list[float]:
        counts = [
            srstylo.evaluate(
                read(task, "train"),
                read(task, "test") + read(task, "outsiders"),
                method=method,
                open_set=True,
            ).open_set()
            for task in NOVELS
        ]
        total = {key: sum(one[key] for one in counts) for key in counts[0]}
        refused, right = total["outsiders_refused"], total["insiders_right"]
        return [refused / total["outsiders"], right / total["insiders"]]

    columns = ["Outsiders refused", "Candidates' texts right"]
    rows = [[method, *shares(method)] for method in ("style", "profile")]
    return Table("Open set, novels", ["Method", *columns], rows, dict.fromkeys(columns, ".1%"))


def robustness() -> Table:
    quarter = half_the_authors(lambda texts: texts[::4])
    changes: dict[str, dict[str, Change]] = {
        "Half the authors cut to a quarter": {"train": quarter},
        "Half the authors cut to one text in twenty": {"train": half_the_authors(lambda t: t[:1])},
        "Half the authors without diacritics": {"train": half_the_authors(damaged(STRIP))},
        "Test texts without diacritics": {"test": damaged(STRIP)},
        "Test texts with `?` for them": {"test": damaged(LOSE)},
    }
    rows = [
        [
            label,
            *(pooled(run("Novels", method=method, **change)) for method in ("style", "profile")),
            recipe_accuracy("Novels", change["train"]) if "cut" in label else None,
        ]
        for label, change in changes.items()
    ]
    columns = ["style", "profile", "recipe"]
    return Table("Novels, harmed", ["Change", *columns], rows, dict.fromkeys(columns, ".1%"))


def pan_2012() -> Table:
    problems = pan12.problems()
    right = [one.right(srstylo.StyleAttributor(open_set=one.open_set)) for one in problems]
    cells = [f"{n}/{len(one.test)}" for n, one in zip(right, problems, strict=True)]
    total = f"{sum(right)}/{sum(len(one.test) for one in problems)}"
    return Table("PAN 2012", [*(one.name for one in problems), "All"], [[*cells, total]])


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    for table in (accuracy, calibration, open_set, robustness, pan_2012):
        yield table()
