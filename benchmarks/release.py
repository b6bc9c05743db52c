"""Whole commands beside those of the first release, which is exported from git for the run."""

import compileall
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from shutil import unpack_archive

from benchmarks import corpora
from benchmarks.corpora import PER_MEGABYTE
from benchmarks.harness import DATA, Race, command
from srstylo import Table, normalize
from srstylo.text.diacritics import stripped

COMMIT = "c6fd4af"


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
def models() -> tuple[Path, Path]:
    """Today's model of 1 MB of text, and the release's."""
    ours, theirs = (corpora.scratch() / f"{name}.srstylo" for name in ("today", COMMIT))
    known = corpora.corpus(PER_MEGABYTE, 20, seed=1)
    command("train", known, "-o", ours)()
    command("train", known, "-o", theirs, folder=exported())()
    return ours, theirs


def figures() -> Iterator[Table]:
    ours, theirs = (model.stat().st_size / 1e6 for model in models())
    columns = ["Today, MB", f"{COMMIT}, MB", "Ratio"]
    rows = [[ours, theirs, theirs / ours]]
    yield Table("A model of 1 MB of text", columns, rows, dict.fromkeys(columns, ".1f"))


def race(job: str, *words: object) -> Race:
    return Race(job, command(*words), COMMIT, command(*words, folder=exported()))


def races() -> Iterator[Race]:
    out = corpora.scratch()
    for size in (1, 10):
        corpus = corpora.corpus(size * PER_MEGABYTE, 20)
        yield race(
            f"`compare` with authors, {size} MB", "compare", corpus, "--strategy=naive,sonorant"
        )
        yield race(
            f"`compare` without authors, {size} MB", "compare", corpora.text(size * PER_MEGABYTE)
        )
        yield race(
            f"`frequencies` of words, {size} MB", "frequencies", corpus, "-o", out / "words.csv"
        )
        yield race(f"`train`, {size} MB", "train", corpus, "-o", out / "trained.srstylo")
    yield race(
        "`frequencies` of words, 30 novels",
        "frequencies",
        DATA / "eltec-srp",
        "-o",
        out / "words.csv",
    )
    ours, theirs = (("attribute", model, corpus) for model in models())
    yield Race(
        "`attribute` from a model, 10 MB",
        command(*ours),
        COMMIT,
        command(*theirs, folder=exported()),
    )
    (article := out / "stripped.txt").write_text(
        stripped(normalize(corpora.articles()[1500])), "utf-8"
    )
    yield race("`restore`, an article", "restore", article)
