"""Time, busy cores and peak memory of the commands on an archive of 100 MB."""

from collections.abc import Iterator

from benchmarks.scale import COMMANDS, input_for, measured, shown
from srstylo import Table


def row(name: str) -> list[object]:
    processor, megabytes, clock = measured(name, input_for(name, 100))
    return [shown(name), clock, processor, processor / clock, megabytes]


def figures() -> Iterator[Table]:
    formats = {"On the clock, s": ".0f", "Processor time, s": ".0f", "Cores busy": ".1f"}
    caption = "Cores busy is processor time over time on the clock, so it needs an idle machine."
    columns = ["Command", *formats, "Memory, MB"]
    yield Table("On 100 MB", columns, [*map(row, COMMANDS)], formats, caption)
