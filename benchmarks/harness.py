"""Timing two ways of doing one job side by side, in one run."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, process_time

DATA = Path(os.environ.get("SRSTYLO_DATA", Path(__file__).parents[2] / "shared" / "data"))

Job = Callable[[], object]


@dataclass(frozen=True)
class Race:
    """One job, done by us and by an alternative."""

    job: str
    ours: Job
    rival_name: str
    rival: Job


def python(*arguments: object, folder: Path | None = None) -> Job:
    """A whole Python process as a job."""
    words = [sys.executable, *map(str, arguments)]
    return lambda: subprocess.run(words, check=True, capture_output=True, cwd=folder)


def command(*arguments: object, folder: Path | None = None) -> Job:
    """A whole `srstylo` command as a job. A `folder` may hold another version of the package."""
    return python("-m", "srstylo", *arguments, folder=folder)


def processor_seconds() -> float:
    """Of this process and of those that it has seen to their end."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


def best_times(job: Job, budget: float = 1.5) -> tuple[float, float]:
    """By the clock and by the processor, the best of as many runs as fit the budget.

    The first may pay for imports, so it stands alone only if it is far longer than those.
    """
    clock, processor = list[float](), list[float]()
    while sum(processor[1:]) < budget and sum(processor) < 4 * budget and len(clock) < 20:
        start, before = perf_counter(), processor_seconds()
        job()
        clock.append(perf_counter() - start)
        processor.append(processor_seconds() - before)
    return min(clock), min(processor)


def seconds(job: Job) -> float:
    return best_times(job)[0]
