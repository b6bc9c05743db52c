"""A stranger's job, in a few lines, gets all that a built-in one has."""

import json
import os
import shlex
import subprocess
import sys

import pytest

PLUG_IN = """
from collections import Counter
from dataclasses import dataclass

import srstylo
from srstylo.jobs import Job, Number, corpus_field

@dataclass
class Endings(srstylo.Result):
    counts: Counter

    def tables(self):
        rows = self.counts.most_common()
        return [srstylo.Table("Endings", ["ending", "words"], rows, name="endings")]

def endings(corpus, letters=2):
    texts = srstylo.read_corpus(corpus).texts
    return Endings(Counter(word[-letters:] for text in texts for word in text.split()))

JOB = Job(name="endings", function=endings, title="Endings", summary="Counts how words end.",
          topic="syllables", fields=[corpus_field(), Number("letters", "Letters to keep")])
"""

# In a process of its own, since what is installed is looked up once.
ON_THE_PAGE = """
import json, pathlib
from srstylo.ui.app import create_app
from srstylo.ui.workspace import Workspace

workspace = Workspace(pathlib.Path("page"))
workspace.choose_locale("en")
client = create_app(workspace).test_client()
client.post("/intake/paste", data={"text": "mama tama reka", "title": "Reči", "author": ""})
address = client.post("/jobs/endings", data={"corpus": "Reči", "letters": "1"}).json["go"]
[task] = workspace.runs.tasks.values()
task.wait()
print(json.dumps([client.get(it).text for it in ["/jobs/endings", "/jobs/metre", address]]))
"""


@pytest.fixture
def installed(tmp_path):
    """How to start a process in a folder where the plug-in is installed."""
    (tmp_path / "endings.py").write_text(PLUG_IN, "utf-8")
    (about := tmp_path / "endings-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: endings\nVersion: 1\n")
    points = "endings = endings:JOB\nmetre = endings:JOB\nbroken = endings:MISSING"
    (about / "entry_points.txt").write_text(f"[srstylo.jobs]\n{points}\n", "utf-8")
    (tmp_path / "a.txt").write_text("mama tama reka")
    return {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}


def test_it_gets_a_command_with_tables_and_a_report(installed, cli, tmp_path):
    assert "Letters to keep.  [default: 2]" in cli("endings", "--help", **installed).out
    files = ["--report", "page.html", "--tables", "tables.tex"]
    printed = cli("endings", "a.txt", "--json", *files, **installed).json
    assert printed["endings"] == [{"ending": "ma", "words": 2}, {"ending": "ka", "words": 1}]
    assert ">ka<" in (tmp_path / "page.html").read_text("utf-8")
    assert "ma & 2" in (tmp_path / "tables.tex").read_text("utf-8")
    assert "overwrite an input" in cli("endings", "a.txt", "--tables", "a.txt", **installed).error


def test_it_displaces_no_built_in_and_a_broken_one_breaks_nothing(installed, cli):
    listing = cli("--help", **installed)
    assert "Counts how words end." in listing.out
    assert "Find the metre" in listing.out
    assert "'metre' is taken by srstylo" in listing.err
    assert "'broken' from endings is broken" in listing.err


def test_it_gets_a_form_and_a_line_that_repeats_the_run(installed, cli, tmp_path):
    pytest.importorskip("flask")
    printed = subprocess.check_output([sys.executable, "-c", ON_THE_PAGE], **installed)
    form, neighbour, result = json.loads(printed)
    assert "Letters to keep" in form
    assert 'name="letters" value="" placeholder="2"' in form
    assert 'href="/jobs/endings"' in neighbour
    assert "Tables for Word" in result

    [folder] = (tmp_path / "page" / "results").iterdir()
    command = json.loads((folder / "run.json").read_bytes())["command"]
    assert command == shlex.split("srstylo endings inputs/Reči.jsonl --letters 1")
    repeated = cli(*command[1:], "--json", **installed | {"cwd": folder}).json
    assert repeated == json.loads((folder / "result.json").read_bytes())
    assert repeated["endings"] == [{"ending": "a", "words": 3}]
