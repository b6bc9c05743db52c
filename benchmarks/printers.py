"""What a printer's habits cost, in the disputed texts alone and when one candidate shares them."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import replace

import pyphen

import srstylo
from benchmarks.attribution import read
from srstylo import Document, Table

_HYPHENATOR = pyphen.Pyphen(lang="sr_Latn")


def hyphenated(text: str, width: int = 45) -> str:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if len(line) + len(word) >= width:
                head, word = (word.isalpha() and _HYPHENATOR.wrap(word, width - len(line))) or (
                    "",
                    word,
                )
                lines.append(f"{line} {head}".strip())
                line = ""
            line = f"{line} {word}".strip()
        lines.append(line)
    return "\n".join(lines)


def paged(text: str) -> str:
    lines = [line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 65)]
    pages = ["\n".join(lines[at : at + 12]) for at in range(0, len(lines), 12)]
    return "".join(
        f"Sabrana dela, knjiga treća\n\n{page}\n\n{n}\n\f" for n, page in enumerate(pages, 41)
    )


HABITS = {
    "None": str,
    "Hyphenation": hyphenated,
    "Other dashes and ellipses": lambda text: re.sub(
        " ?[–—] ?| - ", " -- ", re.sub(r"…|\.{3}", " . . .", text)
    ),
    "Other quotation marks": lambda text: re.sub('[„“”"»«]', "'", text),
    "Space before punctuation": lambda text: re.sub("([,;:?!.])", r" \1", text),
    "Capitals throughout": str.upper,
    "Page numbers and running heads": paged,
}


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    tasks = {
        "Novels": ("novels-b", "test"),
        "Short": ("novels-b", "test-short"),
        "Speeches": ("speeches", "test"),
    }

    def printed(texts: list[Document], habit, only: str | None = None) -> list[Document]:
        return [
            replace(one, text=habit(one.text)) if only in (None, one.author) else one
            for one in texts
        ]

    rows = []
    for label, habit in HABITS.items():
        row = [label]
        for task, part in tasks.values():
            train, test = read(task, "train"), printed(read(task, part), habit)
            shared = printed(train, habit, train[0].author)
            texts, authors = [one.text for one in test], [one.author for one in test]
            row.append(min(srstylo.train(known).score(texts, authors) for known in (train, shared)))
        rows.append(row)
    yield Table(
        "Right, the worse of the two cases", ["Habit", *tasks], rows, dict.fromkeys(tasks, ".1%")
    )
