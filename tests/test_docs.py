"""The examples in the docs run, each page in an empty folder, and print what the page shows.

Every `python` block runs, and every `$` command in a `console` block. An example's output is the
lines under its command, or a `text` block that follows with no prose between. The README's first
`text` block is an excerpt from what `srstylo demo` prints.

Output that is shown must be the whole output, with `…` for any lines or part of a line left out.
An example that shows none only has to succeed. To see all that a page's examples print:

    pytest tests/test_docs.py -s -k authorship
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$(?:\s*^```text\n(.*?)^```$)?", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
README_OUTPUT = re.compile(r"```text\n(.*?)\n```", re.S)
NEEDS = {
    "pipelines": "spacy",
    "newspapers": "w3lib",
    "corpus-tools": "w3lib",
    "spelling": "hunspell",
}

# One script runs a whole page, because later examples use the names and servers of earlier ones.
# It prints a NUL before each example. A command's notes count as output, as in a terminal.
PRELUDE = """\
import subprocess as _subprocess

def _shell(command):
    _subprocess.run(["bash", "-ec", command], stderr=_subprocess.STDOUT, check=True)
"""


@dataclass
class Example:
    source: str
    python: str
    shown: str


def examples_in(markdown):
    examples = []
    for language, block, text in BLOCK.findall(markdown):
        if language == "python":
            examples.append(Example(block.rstrip(), block, text))
        else:
            for command, shown in COMMAND.findall(block + text):
                examples.append(Example(f"$ {command}", f"_shell({command!r})", shown))
    return examples


def printed_by(examples, folder):
    steps = [f"print(end='\\0', flush=True)\n{example.python}" for example in examples]
    script = folder / "examples.py"
    script.write_text("\n".join([PRELUDE, *steps]), encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, script],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    outputs = done.stdout.split("\0")[1:]
    for example, output in zip(examples, outputs, strict=False):
        print(f"\n{example.source}\n{output}", end="")
    if done.returncode:
        pytest.fail(f"The last example printed below failed.\n{done.stderr}", pytrace=False)
    return outputs


def lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def agrees(shown, printed):
    parts = "\n".join(lines(shown)).split("…")
    return bool(re.fullmatch(".*".join(map(re.escape, parts)), "\n".join(lines(printed)), re.S))


def difference(example, printed):
    shown = lines(example.shown)
    # A line that is shortened rightly is no difference.
    shortened = [line for line in shown if line.strip(" …") and "…" in line]
    real = [next((one for one in shortened if agrees(one, line)), line) for line in lines(printed)]
    diff = difflib.unified_diff(shown, real, "the page shows", "it prints", lineterm="")
    return "\n".join([example.source, *diff])


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="POSIX only: uses bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    if page.stem in NEEDS:
        pytest.importorskip(NEEDS[page.stem])
    markdown = page.read_text(encoding="utf-8")
    if page.stem == "README":
        markdown = README_OUTPUT.sub(r"```console\n$ srstylo demo\n…\1…\n```", markdown, 1)
    examples = examples_in(markdown)
    differences = [
        difference(example, printed)
        for example, printed in zip(examples, printed_by(examples, tmp_path), strict=True)
        if example.shown.strip() and not agrees(example.shown, printed)
    ]
    if differences:
        pytest.fail("\n\n".join(differences), pytrace=False)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("Score\n1.5  \nDone.\n", True),
        ("Score\n…\n", True),
        ("…\n1.…\nDone.\n", True),
        ("Score\n1.5\n", False),
        ("Score\n1.6\n…\n", False),
        ("Score\n...\nDone.\n", False),
    ],
)
def test_only_an_ellipsis_leaves_output_out(shown, expected):
    assert agrees(shown, "Score\n1.5\nDone.\n") == expected


def test_output_belongs_to_the_example_above_it():
    examples = examples_in(
        "```console\n$ true\n$ echo a\na\n```\n"
        "```python\nprint('b')\n```\n\n```text\nb\n```\n"
        "```python\npass\n```\nA file:\n```text\nc\n```\n"
    )
    assert [example.shown for example in examples] == ["", "a\n", "b\n", ""]


def anchors_of(page):
    prose = re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link, page)] == []
