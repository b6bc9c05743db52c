"""How often a change of hands is found, and how often one is seen where there is none."""

import random
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

import srstylo
from benchmarks.harness import DATA
from srstylo import Table

TASKS = {
    "novels-a": "designed on",
    "novels-b": "seen once before",
    "speeches": "seen once before",
    "news-en": "seen once before",
}
WHOLE, INSERT, TOLERANCE = 50_000, 10_000, 2500
TRIALS = 150


class Trial(NamedTuple):
    text: str
    author: str | None = None
    start: int = 0
    end: int = 0


def _sources(task: str, name: str) -> list[tuple[str, str]]:
    """Each novel's passages, or each writer's articles or speeches, end to end."""
    texts = defaultdict(list)
    for one in srstylo.read_corpus(DATA / "tasks" / task / f"{name}.jsonl"):
        work = one.work if task.startswith("novels") else None
        texts[one.author, work].append(srstylo.normalize(one.text))
    return [(author, "\n".join(own)) for (author, _), own in texts.items()]


def _cut(text: str, length: int, chance: random.Random) -> str:
    start = text.find(" ", chance.randrange(len(text) - length + 1)) + 1
    return text[start : start + length]


def trials(task: str, guests: str | None) -> list[Trial]:
    """Texts with an insert from the file `guests`, or by one author."""
    chance, length = random.Random(0), WHOLE - INSERT if guests else WHOLE
    hosts = [one for one in _sources(task, "test") if len(one[1]) >= WHOLE - INSERT]
    others = [one for one in _sources(task, guests or "test") if len(one[1]) >= INSERT]
    made = []
    for at in range(TRIALS):
        host, text = hosts[at % len(hosts)]
        text = _cut(text, min(length, len(text)), chance)
        if not guests:
            made.append(Trial(text))
            continue
        guest, source = chance.choice([one for one in others if one[0] != host])
        start = text.rfind(" ", 0, chance.randrange(len(text))) + 1
        text = f"{text[:start]}{_cut(source, INSERT, chance)} {text[start:]}"
        made.append(Trial(text, guest if guests == "test" else None, start, start + INSERT))
    return made


def _found(model: srstylo.Attributor, made: list[Trial]) -> float:
    result = model.attribute([trial.text for trial in made])
    return sum(
        any(
            one.author == trial.author
            and max(abs(one.start - trial.start), abs(one.end - trial.end)) <= TOLERANCE
            for one in stretches
        )
        for trial, stretches in zip(made, result.stretches, strict=True)
    ) / len(made)


def _called_mixed(model: srstylo.Attributor, texts: list[str]) -> float:
    return sum(map(bool, model.attribute(texts).stretches)) / len(texts)


def _on_outsiders(task: str, model: srstylo.Attributor) -> list[float | None]:
    if not (DATA / "tasks" / task / "outsiders.jsonl").exists():
        return [None, None]
    whole = [text for _, text in _sources(task, "outsiders") if len(text) >= INSERT]
    open_set = copy(model).set_params(open_set=True)
    return [_found(open_set, trials(task, "outsiders")), _called_mixed(model, whole)]


def figures() -> Iterator[Table]:
    rows = []
    for task, role in TASKS.items():
        model = srstylo.train(DATA / "tasks" / task / "train.jsonl")
        found = _found(model, trials(task, "test"))
        mixed = _called_mixed(model, [trial.text for trial in trials(task, None)])
        rows.append([task, role, found, mixed, *_on_outsiders(task, model)])
    shares = [
        "Candidate's insert found",
        "One candidate called mixed",
        "Outsider's insert found, open set",
        "One outsider called mixed",
    ]
    caption = (
        f"{TRIALS} texts of 50 kB each, with 10 kB put in. An insert is found if it gets the right "
        "author and both its ends are within 2.5 kB. The texts are cut from few works, and overlap."
    )
    columns = ["Task", "Role", *shares]
    yield Table("A change of hands", columns, rows, dict.fromkeys(shares, ".1%"), caption)
