"""Whether stated probabilities and outsider rates come true."""

import random
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

import srstylo
from benchmarks.attribution import NOVELS, TASKS, background, read
from srstylo import Document, Table

METHODS = ["style", "profile", "delta"]


@cache
def model(task: str, method: str, aided: bool = False) -> srstylo.Attributor:
    return srstylo.train(
        read(task, "train"), method=method, background=background(task) if aided else None
    )


def ruseti(task: str, classifier: str) -> srstylo.Attributor:
    options = {"without": "pos,syntax", "classifier": classifier, "fold": False}
    return srstylo.train(read(task, "train"), method="ruseti", **options)


def answers(trained: srstylo.Attributor, texts: list[Document]) -> np.ndarray:
    """For each text: whether it is right, its probability and its outsider rate."""
    pairs = zip(trained.attribute(texts).results, texts, strict=True)
    return np.array(
        [[v.author == one.author, v.probability or 0, v.outsider_rate or 1] for v, one in pairs]
    )


def snippets(texts: list[Document]) -> list[Document]:
    chance = random.Random(0)
    starts = [chance.randrange(len(one.text) - 100) for one in texts]
    return [
        replace(one, text=one.text[at : at + 100]) for one, at in zip(texts, starts, strict=True)
    ]


def among(
    count: int, most: int, tasks: list[str] = NOVELS
) -> Iterator[tuple[srstylo.Attributor, list[Document], list[Document]]]:
    """Small tasks: a model, its candidates' texts and outsiders'."""
    for task in tasks:
        train, test = read(task, "train"), read(task, "test")
        choices = [*combinations(sorted({one.author for one in train}), count)]
        for names in random.Random(0).sample(choices, min(most, len(choices))):
            trained = srstylo.train([one for one in train if one.author in names])
            yield (
                trained,
                [one for one in test if one.author in names],
                read(task, "outsiders")[::2],
            )


def probabilities() -> Table:
    def row(label: str, found: list[np.ndarray]) -> list:
        right, stated, _ = np.concatenate(found).T
        sure = right[stated >= 0.99]
        return [label, right.mean(), stated.mean(), len(sure), sure.mean() if len(sure) else None]

    rows = []
    for method in METHODS:
        for name, (tasks, part) in TASKS.items():
            rows.append(
                row(f"{method}: {name}", [answers(model(t, method), read(t, part)) for t in tasks])
            )
            if method == "style" and name != "Short":
                found = [answers(model(task, method), snippets(read(task, part))) for task in tasks]
                rows.append(row(f"{method}: {name}, 100 characters", found))
    for classifier in ("svm", "bayes"):
        for name in ("Politika", "Speeches", "Novels", "Reviews"):
            found = [
                answers(ruseti(task, classifier), read(task, "test")) for task in TASKS[name][0]
            ]
            given = [one[one[:, 1] > 0] for one in found]  # a short text gets no probability
            rows.append(row(f"ruseti, {classifier}: {name}", given))
    rows.append(row("style: pairs of novelists", [answers(m, own) for m, own, _ in among(2, 15)]))
    columns = ["Texts", "Right", "Mean probability", "Stated at 99%", "Of those right"]
    return Table("Probabilities", columns, rows, dict.fromkeys([*columns[1:3], columns[4]], ".1%"))


def outsiders() -> Table:
    def row(label: str, trials) -> list:
        own, others = map(
            np.concatenate,
            zip(*[(answers(m, a), answers(m, b)) for m, a, b in trials], strict=True),
        )
        passing = [(others[:, 2] <= rate).mean() for rate in (0.2, 0.05)]
        return [label, (own[:, 0] * (own[:, 2] <= 0.2)).mean(), *passing]

    def trial(task: str, method: str, aided: bool):
        inside = {one.author for one in background(task)} if aided else ()
        others = [one for one in read(task, "outsiders") if one.author not in inside]
        return model(task, method, aided), read(task, "test"), others

    rows = [
        row(
            f"{method}{' with a background' * aided}: {name}",
            [trial(task, method, aided) for task in TASKS[name][0]],
        )
        for method, aided in [
            ("style", False),
            ("style", True),
            ("profile", False),
            ("delta", False),
        ]
        for name in ("Politika", "Speeches", "Novels", "Reviews")
    ]
    for count in (3, 4, 5):
        rows.append(row(f"style: {count} novelists", among(count, 6)))
        rows.append(row(f"style: {count} speakers", among(count, 12, ["speeches"])))
    columns = ["Candidates' texts right", "Outsiders pass at 0.2", "At 0.05"]
    return Table("The open set", ["Task", *columns], rows, dict.fromkeys(columns, ".1%"))


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    yield probabilities()
    yield outsiders()
