"""How often the check on the kind of a text flags its own genre, and how often another."""

import random
from functools import cache

import srstylo
from benchmarks.harness import DATA, best_times
from benchmarks.pan12 import problems
from srstylo import Table
from srstylo.calibration.domain import OutOfDomainCheck

GENRES = ["novels-a", "politika", "speeches"]
TASKS = [*GENRES, "novels-b", "news-en"]
PAIRS = 10


@cache
def _texts(task, part):
    corpus = srstylo.read_corpus(DATA / "tasks" / task / f"{part}.jsonl")
    return [(one.author, srstylo.normalize(one.text)) for one in corpus]


def _learnt(known):
    names = sorted({author for author, _ in known})
    return OutOfDomainCheck.learn([text for _, text in known], [names.index(a) for a, _ in known])


def _flagged(checks, texts, length):
    cut = [text[:length] for _, text in texts]
    return [sum(map(bool, check.mismatches(cut))) / len(cut) for check in checks]


def _rows(task):
    known = _texts(task, "train")
    own = _texts(task, "test") + _texts(task, "outsiders") if task != "news-en" else None
    own = own or _texts(task, "test")
    names, chance = sorted({author for author, _ in known}), random.Random(0)
    pairs = [chance.sample(names, 2) for _ in range(PAIRS)]
    for label, sets in ("all", [names]), ("pairs", pairs):
        checks = [_learnt([one for one in known if one[0] in chosen]) for chosen in sets]
        for length in 1000, None:
            false = _flagged(checks, own, length)
            others = [
                None
                if genre[:6] == task[:6]
                else sum(_flagged(checks, _texts(genre, "outsiders"), length)) / len(checks)
                for genre in GENRES
            ]
            size = "whole" if length is None else f"{length:,}"
            yield [task, label, size, sum(false) / len(false), max(false), *others]


def figures():
    shares = ["Own genre", "Worst set", *GENRES]
    yield Table(
        "Texts flagged as unlike the known ones",
        ["Known", "Writers", "Characters", *shares],
        [row for task in TASKS for row in _rows(task)],
        dict.fromkeys(shares, ".1%"),
    )
    rows = []
    for problem in problems():
        check = _learnt([(one.author, srstylo.normalize(one.text)) for one in problem.known])
        causes = check.mismatches([*map(srstylo.normalize, problem.test.texts)])
        rows.append([problem.name, len(causes), sum(map(bool, causes))])
    yield Table("PAN 2012", ["Problem", "Texts", "Flagged"], rows)
    known, texts = _texts("novels-a", "train"), [text for _, text in _texts("novels-a", "test")]
    check = _learnt(known)
    learning = best_times(lambda: _learnt(known))[1]
    judging = best_times(lambda: check.mismatches(texts))[1] / len(texts)
    rows = [["learn", 1000 * learning], ["judge 5,000 characters", 1000 * judging]]
    yield Table("Processor time on novels-a", ["Job", "ms"], rows, {"ms": ".2g"})
