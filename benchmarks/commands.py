"""Authorship as whole commands, beside what a researcher would script, and their start-up."""

from collections.abc import Iterator

from benchmarks import corpora
from benchmarks.harness import DATA, Race, command, python, seconds
from srstylo import Table

TASKS = {"novels-b": "novels", "speeches": "speeches", "news-en": "news in English"}
PAPER_SIZE = [DATA / "tasks" / "paper-size" / part for part in ("train", "test")]


def figures() -> Iterator[Table]:
    model = corpora.scratch() / "paper-size.srstylo"
    command("train", PAPER_SIZE[0], "-o", model)()
    jobs = {
        "`--help`": command("--help"),
        "`syllabify reč`": command("syllabify", "reč"),
        "`attribute`, a saved model and an article": command("attribute", model, corpora.text(1)),
    }
    numpy = seconds(python("-c", "import numpy"))
    rows = [[name, time := seconds(job), time / numpy] for name, job in jobs.items()]
    columns = ["Command", "Seconds", "Times `import numpy`"]
    yield Table("Start-up", columns, rows, {columns[1]: ".2f", columns[2]: ".1f"})


def races() -> Iterator[Race]:
    for task, name in TASKS.items():
        halves = [DATA / "tasks" / task / f"{half}.jsonl" for half in ("train", "test")]
        ours, theirs = command("attribute", *halves), python("-m", "benchmarks.recipe", *halves)
        yield Race(f"Training and attributing, {name}", ours, "scikit-learn recipe", theirs)
    theirs = python("-m", "benchmarks.plain_sweep", *PAPER_SIZE)
    yield Race("`sweep`, the 2012 paper's grid", command("sweep", *PAPER_SIZE), "`Counter`", theirs)
