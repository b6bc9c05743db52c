import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from systems import UNDER_WINE

import srstylo
from srstylo.errors import SrstyloNote

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--repin", action="store_true", help="Write tests/pinned anew.")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["SRSTYLO_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data():
    """The folder of other people's texts, which is not part of the project."""
    if not DATA.is_dir():
        pytest.skip("needs the outside data in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def sample():
    """The folder of the bundled, model-written sample."""
    return Path(srstylo.__file__).parent / "sample"


@pytest.fixture(scope="session")
def known(sample):
    return srstylo.read_corpus(sample / "known")


@pytest.fixture(scope="session")
def unknown(sample):
    return srstylo.read_corpus(sample / "unknown")


class Run:
    def __init__(self, arguments, stdin=b"", **options):
        done = subprocess.run(
            [sys.executable, "-m", "srstylo", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            **options,
        )
        self.status = done.returncode
        self.out = done.stdout.decode()
        self.err = done.stderr.decode()

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one line of a command that failed as it should."""
        assert self.status != 0
        [line] = [line for line in self.err.splitlines() if not line.startswith("srstylo: note:")]
        return line


@pytest.fixture(scope="session")
def cli():
    """Run the real command: `cli("syllabify", "reč").out`."""
    return lambda *arguments, **options: Run(arguments, **options)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _accounted_for((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _accounted_for((yield))


def _accounted_for(report):
    """Under Wine, a skip must say why Windows goes untested, or it is a failure."""
    if UNDER_WINE and isinstance(report.longrepr, tuple):
        file, line, reason = report.longrepr
        reason = reason.removeprefix("Skipped: ")
        if not reason.startswith(("POSIX only", "Wine", "needs", "could not import")):
            report.outcome = "failed"
            report.longrepr = f"start the reason with 'POSIX only', 'Wine' or 'needs': {reason}"
        elif not reason.startswith(("POSIX only", "Wine")):
            report.longrepr = (file, line, f"Wine: not in the rig: {reason}")
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_warning_recorded(warning_message):
    """A note holds a message, and pytest-xdist breaks down on any string but a plain one."""
    if isinstance(note := warning_message.message, SrstyloNote):
        note.args = (str.__str__(note.args[0]),)
