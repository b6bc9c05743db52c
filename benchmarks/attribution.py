"""How often each method is right, and how it bears unequal and damaged corpora."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

import srstylo
from benchmarks import pan12
from benchmarks.harness import DATA
from benchmarks.recipe import BALANCED, recipe
from benchmarks.text import LOSE, STRIP
from srstylo import Document, Table
from srstylo.evaluation.results import Evaluation
from srstylo.evaluation.splits import Experiment, plan

NOVELS = ["novels-a", "novels-b"]
TASKS = {
    "Politika": (["politika"], "test"),
    "Speeches": (["speeches"], "test"),
    "Novels": (NOVELS, "test"),
    "Short": (NOVELS, "test-short"),
    "Reviews": (["reviews"], "test"),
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


def background(task: str) -> list[Document]:
    """Other writers of the task's kind. Of the novelists, every second one who is no candidate."""
    if task not in NOVELS:
        return read(task, "background")
    names = sorted({one.author for one in read(task, "outsiders")})[::2]
    return [one for one in srstylo.read_corpus(DATA / "novelists.jsonl") if one.author in names]


def run(name: str, train: Change = list, test: Change = list, **options) -> list[Evaluation]:
    tasks, part = TASKS[name]
    return [
        srstylo.evaluate(
            train(read(task, "train")),
            test(read(task, part)),
            **options | ({"background": background(task)} if options.get("background") else {}),
        )
        for task in tasks
    ]


def pooled(runs: list[Evaluation]) -> float:
    return float(np.concatenate([one.predictions.hits for one in runs]).mean())


def recipe_accuracy(experiments: Iterable[Experiment], **options) -> float:
    """On the very texts that `evaluate` trains and tests on."""
    hits = []
    for train, test in (split for experiment in experiments for split in experiment.splits):
        model = recipe(**options).fit(
            [one.prepared.text for one in train], [one.author for one in train]
        )
        answers = model.predict([one.prepared.text for one in test])
        hits += [answer == one.author for answer, one in zip(answers, test, strict=True)]
    return float(np.mean(hits))


def experiments(name: str, train: Change = list) -> list[Experiment]:
    tasks, part = TASKS[name]
    return [plan(train(read(task, "train")), read(task, part)) for task in tasks]


def half_the_authors(change: Change) -> Change:
    def changed(documents: list[Document]) -> list[Document]:
        authors = sorted({one.author for one in documents})
        own = [[one for one in documents if one.author == author] for author in authors]
        return [one for at, texts in enumerate(own) for one in (texts if at % 2 else change(texts))]

    return changed


def damaged(table: dict) -> Change:
    return lambda texts: [replace(one, text=one.text.translate(table)) for one in texts]


def accuracy() -> Table:
    journalists = read("politika", "train") + read("politika", "test")
    rows = [
        [
            label,
            *(pooled(run(name, **o)) for name in TASKS),
            srstylo.evaluate(journalists, **o).accuracy,
        ]
        for label, o in METHODS.items()
    ]
    aided = [None if name == "News-en" else pooled(run(name, background=True)) for name in TASKS]
    rows.insert(1, ["style, with a background", *aided, None])
    for label, options in {"recipe": {}, "balanced recipe": BALANCED}.items():
        planned = [*map(experiments, TASKS), [plan(journalists)]]
        rows.append([label, *(recipe_accuracy(one, **options) for one in planned)])
    columns = [*TASKS, "Politika, 5 folds"]
    return Table(
        "Texts given the right author", ["Method", *columns], rows, dict.fromkeys(columns, ".1%")
    )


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
            recipe_accuracy(experiments("Novels", change["train"])) if "cut" in label else None,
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
    for table in (accuracy, robustness, pan_2012):
        yield table()
