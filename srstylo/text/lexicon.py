"""Reading the files in dictionaries/."""

from functools import cache
from pathlib import Path

from srstylo import dictionaries


@cache
def entries(name: str) -> tuple[str, ...]:
    """The lines of a dictionary file, without blank lines and what follows a #."""
    # Not importlib.resources, which takes longer to import than this whole layer.
    lines = Path(dictionaries.__file__).with_name(name).read_text("utf-8-sig").splitlines()
    return tuple(entry for line in lines if (entry := line.partition("#")[0].strip()))
