"""How often a change of hands is found, and how often one is seen where there is none."""

import random
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import NamedTuple

import srstylo
from benchmarks.harness import DATA
from srstylo import Table

TASKS = ["novels-a", "speeches", "novels-b", "news-en", "politika"]
SHORT, LONG, TOLERANCE = 10_000, 50_000, 2500
TRIALS, PAIRS = 100, 10

# A writer, and a text of theirs.
Written = tuple[str, str]


class Insert(NamedTuple):
    text: str
    author: str | None
    start: int


@cache
def _read(task: str, name: str) -> list[srstylo.Document]:
    path = DATA / "tasks" / task / f"{name}.jsonl"
    return [*srstylo.read_corpus(path)] if path.exists() else []


@cache
def _collections(task: str, name: str) -> list[Written]:
    """Each novel's passages, or each writer's articles or speeches, end to end."""
    texts = defaultdict(list)
    for one in _read(task, name):
        work = one.work if task.startswith("novels") else None
        texts[one.author, work].append(srstylo.normalize(one.text))
    joined = [(author, "\n".join(own)) for (author, _), own in texts.items()]
    return [one for one in joined if len(one[1]) >= SHORT]


def _wholes(task: str) -> list[str]:
    if not task.startswith("novels"):
        return [text for _, text in _collections(task, "test")]
    works = sorted({one.work for one in _read(task, "test")})
    paths = (path for work in works for path in (DATA / "eltec-srp").glob(f"{work}*"))
    return [srstylo.read_corpus(path).texts[0] for path in paths]


def _cut(text: str, length: int, chance: random.Random) -> str:
    start = text.rfind(" ", 0, chance.randrange(max(len(text) - length, 0) + 1)) + 1
    return text[start : start + length]


def _cuts(sources: list[Written], length: int, count: int) -> list[Written]:
    """Of this length where the sources allow, and at least half of it."""
    chance, long = random.Random(0), [one for one in sources if 2 * len(one[1]) >= length]
    chosen = (long * count)[:count]
    return [(author, _cut(text, length, chance)) for author, text in chosen]


def _inserts(hosts: list[Written], guests: list[Written], count: int) -> list[Insert]:
    chance, made = random.Random(0), []
    for host, text in _cuts(hosts, LONG - SHORT, count) if guests else []:
        guest, source = chance.choice([one for one in guests if one[0] != host])
        start = text.rfind(" ", 0, chance.randrange(len(text))) + 1
        text = f"{text[:start]}{_cut(source, SHORT, chance)} {text[start:]}"
        made.append(Insert(text, guest if guests is hosts else None, start))
    return made


def _found(model: srstylo.Attributor, made: list[Insert]) -> list[bool]:
    found = model.attribute([insert.text for insert in made]).stretches if made else []
    return [
        any(
            one.author == insert.author
            and max(abs(one.start - insert.start), abs(one.end - insert.start - SHORT)) <= TOLERANCE
            for one in stretches
        )
        for insert, stretches in zip(made, found, strict=True)
    ]


def _mixed(model: srstylo.Attributor, texts: list[str]) -> list[bool]:
    return [*map(bool, model.attribute(texts).stretches)] if texts else []


def _of_candidates(model: srstylo.Attributor, own: list[Written], count: int) -> list[list[bool]]:
    cuts = ([text for _, text in _cuts(own, length, count)] for length in (SHORT, LONG))
    return [_found(model, _inserts(own, own, count)), *(_mixed(model, texts) for texts in cuts)]


def _share(outcomes: list[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None


def _count(outcomes: list[bool]) -> str | None:
    return f"{sum(outcomes)} of {len(outcomes)}" if outcomes else None


def row(task: str) -> list:
    model = srstylo.train(_read(task, "train"))
    own, outsiders = _collections(task, "test"), _collections(task, "outsiders")
    open_set = copy(model).set_params(open_set=True)
    return [
        task,
        *map(_share, _of_candidates(model, own, TRIALS)),
        _count(_mixed(model, _wholes(task))),
        _count(_mixed(model, [text for _, text in outsiders])),
        _share(_found(open_set, _inserts(own, outsiders, TRIALS))),
    ]


def row_of_pairs(task: str) -> list:
    chance, own, outcomes = random.Random(0), _collections(task, "test"), [[], [], []]
    for _ in range(PAIRS):
        pair = chance.sample(sorted({author for author, _ in own}), 2)
        model = srstylo.train([one for one in _read(task, "train") if one.author in pair])
        theirs = [one for one in own if one[0] in pair]
        for kept, new in zip(outcomes, _of_candidates(model, theirs, TRIALS // PAIRS), strict=True):
            kept += new
    return [task, *map(_share, outcomes)]


def figures() -> Iterator[Table]:
    shares = ["Insert found", "Mixed, 10 kB", "Mixed, 50 kB"]
    columns = ["Task", *shares, "Mixed, whole", "Outsiders mixed", "Outsider's insert found"]
    formats = dict.fromkeys([*shares, columns[-1]], ".0%")
    caption = (
        f"{TRIALS} texts for each share. An insert of 10 kB is found if it gets the right author "
        "and both its ends are within 2.5 kB. The texts are cut from few works, and overlap."
    )
    yield Table("A change of hands", columns, [*map(row, TASKS)], formats, caption)
    yield Table("With two candidates", ["Task", *shares], [*map(row_of_pairs, TASKS)], formats)
