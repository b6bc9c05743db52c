"""No English is left in the Serbian result of any job.

In Cyrillic, whatever is in Latin letters must come from the inputs or be a name that is typed.
"""

import csv
import re
from functools import cache

import pytest
from every_job import RUNS, lay_out_inputs
from lxml import html

from tools import messages

# Names of methods and strategies, and the like, which users type and cite as they are.
NAMES = {"srstylo"}
TYPED = re.compile(
    r"srstylo:\d.*|`[^`]*`|--?[a-z][\w-]*(?: [\w,-]+)?|[\w/*-]*\.[a-z]\w+|https?://\S+"
)
DECIMAL_POINT = re.compile(r"(?<![\w.])(?:0\.\d+|\d+\.\d\d?)(?![\w.])")


def words(text):
    return set(re.findall(r"\b[a-z]{2,}\b", text.lower()))


@cache
def english():
    """The words of our messages that no Serbian entry keeps."""
    entries = [entry for entry in messages.updated() if entry.id]
    bare = re.compile(r"\{\w+(?:[!:][^{}]*)?\}")
    return words(bare.sub(" ", " ".join(str(entry.id) for entry in entries)))


@pytest.mark.parametrize("name", RUNS)
def test_no_english_is_left(name, cli, tmp_path):
    lay_out_inputs(tmp_path)
    given = [path for path in tmp_path.rglob("*") if path.suffix in (".txt", ".csv")]
    inputs = " ".join(f"{path.relative_to(tmp_path)} {path.read_text('utf-8')}" for path in given)
    job = RUNS[name].split()
    has_page = "--report" in cli(*job[: 1 + (job[0] == "corpus")], "--help").out
    page = ["--report", "page.html"] * has_page
    run = cli(*job, "--locale", "sr-Cyrl", "--tables", "saved", *page, cwd=tmp_path)
    assert run.status == 0, run.err

    shown = [*run.out.splitlines(), *run.err.splitlines()]
    for path in (tmp_path / "saved").glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            shown += [cell for row in csv.reader(file, delimiter=";") for cell in row]
    if has_page:
        shown += html.parse(tmp_path / "page.html").xpath("//text()[not(parent::style)]")
    assert re.search("[а-ш]", run.out)

    unexpected = english() - words(inputs) - NAMES
    lines = {TYPED.sub(" ", line).strip() for line in shown}
    left = {line: words(line) & unexpected or DECIMAL_POINT.findall(line) for line in lines}
    report = "\n".join(f"{sorted(found)} in: {line}" for line, found in left.items() if found)
    assert not report, report
