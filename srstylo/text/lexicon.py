"""Reading the files in dictionaries/."""

from functools import cache
from pathlib import Path

import srstylo.dictionaries as dictionaries


@cache
def entries(name: str) -> tuple[str, ...]:
    """The lines of a dictionary file, without blank lines and what follows a #."""
    # Not importlib.resources, which takes longer to import than this whole layer.
    lines = Path(dictionaries.__file__).with_name(name).read_text("utf-8-sig").splitlines()
    return tuple(entry for line in lines if (entry := line.partition("#")[0].strip()))


def terms(name: str) -> list[str]:
    """The entries of a dictionary file that has several to a line, with spaces between."""
    return [term for entry in entries(name) for term in entry.split()]


def rules(name: str) -> tuple[list[str], list[str]]:
    """The terms of a dictionary file, and their exceptions: those on lines that open with `!`."""
    general, exceptions = list[str](), list[str]()
    for entry in entries(name):
        (exceptions if entry.startswith("!") else general).extend(entry.lstrip("!").split())
    return general, exceptions
