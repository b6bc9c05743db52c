"""Whole commands beside those of release 0.2.0, which is exported from git for the run."""

import compileall
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from shutil import unpack_archive

from benchmarks import corpora
from benchmarks.corpora import PER_MEGABYTE
from benchmarks.harness import Race, command

COMMIT = "d01162c"
COMMANDS = [
    "evaluate {corpus}",
    "train {corpus} -o {out}.srstylo",
    "attribute {model} {corpus}",
    "verify {corpus} {article} --author A1",
    "sweep {corpus} --n 3-5",
    "compare {corpus} --strategy naive,sonorant",
    "explore {corpus}",
    "contrast {corpus} --sides A1",
    "frequencies {corpus} -o {out}.csv",
]


@cache
def exported() -> Path:
    folder, archive = corpora.scratch() / COMMIT, corpora.scratch() / f"{COMMIT}.zip"
    subprocess.run(
        ["git", "archive", "-o", archive, COMMIT], cwd=Path(__file__).parents[1], check=True
    )
    unpack_archive(archive, folder)
    (folder / "dictionaries").rename(folder / "srstylo" / "dictionaries")  # as when installed
    compileall.compile_dir(folder, quiet=1)
    return folder


@cache
def _names(folder: Path | None) -> dict[str, Path]:
    """The files of the version in this folder, which trains its own model on 1 MB."""
    model = corpora.scratch() / f"{COMMIT if folder else 'today'}.srstylo"
    command("train", corpora.corpus(PER_MEGABYTE, 20, seed=1), "-o", model, folder=folder)()
    return {
        "corpus": corpora.corpus(10 * PER_MEGABYTE, 20),
        "article": corpora.text(1),
        "model": model,
        "out": corpora.scratch() / "result",
    }


def races() -> Iterator[Race]:
    for line in COMMANDS:
        ours, theirs = (
            command(*(word.format(**_names(folder)) for word in line.split()), folder=folder)
            for folder in (None, exported())
        )
        yield Race(f"`{line.split()[0]}`, 10 MB", ours, "0.2.0", theirs)
