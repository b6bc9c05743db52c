"""No English is left in the Serbian result of any job."""

import csv
import re

import pytest
from english import assert_serbian, words
from every_job import RUNS, lay_out_inputs
from lxml import html

from srstylo import to_latin

# Names of features, and the headings of the annotators' sheet, by which `compare` reads it back.
TYPED = {"sweep": "bytes", "sample-words": "word division context stratum uses weight"}


def text_of_inputs(folder):
    texts = [str(path.relative_to(folder)) for path in folder.rglob("*")]
    for path in filter(
        lambda path: path.suffix in (".txt", ".csv", ".html", ".jsonl"), folder.rglob("*")
    ):
        texts.append(re.sub("<[^>]*>", " ", path.read_text("utf-8", "replace")))
    return to_latin(" ".join(texts)).lower()


@pytest.mark.parametrize("name", RUNS)
def test_no_english_is_left(name, cli, tmp_path):
    lay_out_inputs(tmp_path)
    inputs, job = text_of_inputs(tmp_path), RUNS[name].split()
    has_page = "--report" in cli(*job[: 1 + (job[0] == "corpus")], "--help").out
    page = ["--report", "page.html"] * has_page
    run = cli(*job, "--locale", "sr-Cyrl", "--tables", "saved", *page, cwd=tmp_path)
    assert run.status == 0, run.err
    assert re.search("[а-ш]", run.out)

    shown = [*run.out.splitlines(), *run.err.splitlines()]
    for path in (tmp_path / "saved").glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            shown += [cell for row in csv.reader(file, delimiter=";") for cell in row]
    if has_page:
        shown += html.parse(tmp_path / "page.html").xpath("//text()[not(parent::style)]")

    # Syllables and n-grams are short pieces of the inputs, and some look like English words.
    pieces = {word for word in words(" ".join(shown)) if len(word) < 5 and word in inputs}
    assert_serbian(
        shown, words(inputs) | words(TYPED.get(name, "")) | pieces - {"the", "and", "of"}
    )
