"""Seconds and peak memory of the commands on an archive of 100 MB."""

from collections.abc import Iterator

from benchmarks.scale import input_for, measured
from srstylo import Table

COMMANDS = [
    *("normalize", "syllabify", "train", "attribute MODEL", "verify", "evaluate"),
    *("explore", "frequencies", "inventory", "compare"),
]


def figures() -> Iterator[Table]:
    rows = [[f"`{name}`", *measured(name, input_for(name, 100))] for name in COMMANDS]
    yield Table("On 100 MB", ["Command", "Seconds", "Memory, MB"], rows, {"Seconds": ".0f"})
