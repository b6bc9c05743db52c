"""Processor time and peak memory of the commands on an archive of 100 MB."""

from collections.abc import Iterator

from benchmarks.scale import CORPUS_COMMANDS, TEXT_COMMANDS, input_for, measured
from srstylo import Table


def figures() -> Iterator[Table]:
    columns = ["Command", "Processor time, s", "Memory, MB"]
    costs = {name: measured(name, input_for(name, 100)) for name in TEXT_COMMANDS | CORPUS_COMMANDS}
    rows = [[f"`{name}`", one.processor_seconds, one.megabytes] for name, one in costs.items()]
    yield Table("On 100 MB", columns, rows, {columns[1]: ".0f"})
