"""The examples in the docs run, each page in an empty folder, and print what the page shows.

Every `python` block runs, and every `$` command in a `console` block. An example's output is the
lines under its command, or a `text` block that follows with no prose between. The README's first
`text` block is an excerpt from what `srstylo demo` prints.

Output that is shown must be the whole output, word for word, with `…` on a line of its own for any
lines left out. Numbers may differ a little, as they do between versions of the libraries, and so
may the widths of columns. A long line may be wrapped. An example that shows no output only has to
succeed. To see all that a page's examples print:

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
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$(?:\s*^```text\n(.*?)^```$)?", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
README_OUTPUT = re.compile(r"```text\n(.*?)\n```", re.S)
NUMBER = re.compile(r"([(+-]*)(\d{1,3}(?:,\d{3})+|\d+)(?:[.,](\d+))?([%).,;]*)")
NEEDS = {
    "python": "spacy",
    "newspapers": "hunspell",
    "text": "hunspell",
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


def words(text):
    return re.sub("─+", "─", text).split()


def same_word(shown, printed):
    """Equal, or numbers within 2%. A fraction may also be off by two in its last digit."""
    ours, theirs = NUMBER.fullmatch(shown), NUMBER.fullmatch(printed)
    if not (ours and theirs):
        return shown == printed
    if re.sub(r"\d", "", shown) != re.sub(r"\d", "", printed):
        return False
    if len(ours[3] or "") != len(theirs[3] or ""):
        return False
    if not ours[3] and "," not in ours[2]:  # a small count, a year or a setting
        return shown == printed
    one, other = (int(re.sub(r"\D", "", word)) for word in (shown, printed))
    return abs(one - other) <= max(2, 0.02 * other)


def agrees(shown, printed):
    real = words(printed)
    reached = {0}
    for line in lines(shown):
        if line == "…":
            reached = set(range(min(reached), len(real) + 1))
            continue
        for word in words(line):
            reached = {at + 1 for at in reached if at < len(real) and same_word(word, real[at])}
        if not reached:
            return False
    return len(real) in reached


def difference(example, printed):
    shown = lines(example.shown)
    forgiven = [line for line in shown if line != "…"]
    real = [next((one for one in forgiven if agrees(one, line)), line) for line in lines(printed)]
    diff = difflib.unified_diff(shown, real, "the page shows", "it prints", lineterm="")
    return "\n".join([example.source, *diff])


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="POSIX only: uses bash")
@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    if page.stem in NEEDS:
        pytest.importorskip(NEEDS[page.stem])
    markdown = page.read_text(encoding="utf-8")
    if page.stem == "README":
        markdown = README_OUTPUT.sub(r"```console\n$ srstylo demo\n…\n\1\n…\n```", markdown, 1)
    examples = examples_in(markdown)
    differences = [
        difference(example, printed)
        for example, printed in zip(examples, printed_by(examples, tmp_path), strict=True)
        if example.shown.strip() and not agrees(example.shown, printed)
    ]
    if differences:
        pytest.fail("\n\n".join(differences), pytrace=False)


PRINTED = """\
Author    Texts  Bytes   Score  Sure
─────────────────────────────────────
Satirist      4  2,652  -9.990  95.8%
Gaps are 0.052 at most.
srstylo:0.3.0|n:5
"""


@pytest.mark.parametrize(
    ("real", "shown"),
    [
        ("-9.990", "-10.012"),
        ("95.8%", "95.1%"),
        ("0.052", "0.054"),
        ("2,652", "2,660"),
        ("Author  ", "Author"),
        ("────", "──"),
        (" at most", "\nat most"),
        ("Gaps are 0.052 at most.", "…"),
    ],
)
def test_small_differences_are_forgiven(real, shown):
    assert real in PRINTED
    assert agrees(PRINTED.replace(real, shown), PRINTED)


@pytest.mark.parametrize(
    ("real", "shown"),
    [
        ("-9.990", "9.990"),
        ("-9.990", "-9.500"),
        ("-9.990", "-99.90"),
        ("95.8%", "91.0%"),
        ("95.8%", "95.8"),
        ("95.8%", "9…%"),
        (" 4 ", " 5 "),
        ("Satirist", "Analyst"),
        ("0.3.0", "0.3.1"),
        ("Gaps are 0.052 at most.\n", ""),
        ("srstylo:0.3.0|n:5\n", ""),
        ("n:5\n", "n:5\nDone.\n"),
    ],
)
def test_any_other_difference_fails(real, shown):
    assert real in PRINTED
    assert not agrees(PRINTED.replace(real, shown), PRINTED)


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


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_leads_to_every_page():
    links = re.findall(r"\]\((docs/[^)#]+)", PAGES[0].read_text(encoding="utf-8"))
    assert {name_of(page) for page in PAGES[1:]} <= set(links)
