"""Timing two ways of doing one job side by side, in one run."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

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


def seconds(job: Job, budget: float = 2.0) -> float:
    """The best of as many runs as fit the budget: noise only ever adds time."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 20:
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return min(times)
